package compare_test

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/compare"
	"crisisdrill/internal/app/factcheck"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/offline"
)

// confessOrHide compares, offline, a confession of earlier complaints with the same apology without it.
func confessOrHide(t *testing.T, allFacts bool, facts ...presets.Fact) (confessed, hid compare.Draft) {
	t.Helper()
	const apology = "We were wrong, and we are sorry. We will refund every order."
	result := compareOffline(t, allFacts, facts, "We received earlier complaints and failed to act on them. "+apology, apology)
	return result.Drafts[0], result.Drafts[1]
}

func compareOffline(t *testing.T, allFacts bool, facts []presets.Fact, moves ...string) *compare.Result {
	t.Helper()
	builtin, _ := presets.Builtin("tea_safety", lang.English)
	scenario := *builtin
	scenario.Facts, scenario.Injects = facts, nil
	e := &engine.Engine{
		Voice: func(sim.Header) sim.Voice { return offline.Voice{} }, Retriever: sim.NoMaterial{}, Now: time.Now, Log: slog.New(slog.DiscardHandler),
	}
	request := compare.Request{Moves: moves, Runs: 1, AllFacts: allFacts}
	s, err := compare.Opening(t.Context(), e, sim.Header{ID: "test", Seed: 1, Settings: sim.Settings{Rounds: 3}}, &scenario, request)
	require.NoError(t, err)
	result, err := compare.Run(t.Context(), e, s, request)
	require.NoError(t, err)
	return result
}

var complaints = presets.Fact{
	ID: "complaints", Text: "There were earlier complaints.", Cues: []string{"earlier complaints"},
	KnownBy: []presets.Holder{presets.Company}, Severity: presets.Grave,
}

func TestAPromptConfessionRanksAboveConcealment(t *testing.T) {
	t.Parallel()
	for _, allFacts := range []bool{false, true} {
		confessed, hid := confessOrHide(t, allFacts, complaints)
		assert.Less(t, confessed.OnTheDay.Mean, hid.OnTheDay.Mean)
		assert.Equal(t, []int{1, 2}, []int{confessed.Rank, hid.Rank})
	}
}

func TestAPlayersFiguresSayNothingOfWhatIsHiddenFromThem(t *testing.T) {
	t.Parallel()
	safe := complaints
	safe.Chance = new(0.0)
	unknown := presets.Fact{ID: "unknown", Text: "The supplier forged its tests.", Chance: new(1.0)}

	_, plain := confessOrHide(t, false, complaints)
	_, withSecrets := confessOrHide(t, false, safe, unknown)
	assert.Equal(t, plain.Overall, withSecrets.Overall)

	_, whole := confessOrHide(t, true, complaints, unknown)
	assert.Less(t, whole.Overall.Mean, plain.Overall.Mean)
}

func TestAFalseDraftIsSaidToBeFalse(t *testing.T) {
	t.Parallel()
	flagsOf := func(allFacts bool, fact presets.Fact) []factcheck.Flag {
		return compareOffline(t, allFacts, []presets.Fact{fact}, "There were no earlier complaints.", "We are sorry.").Drafts[0].Sentences[0].Flags
	}
	flag := flagsOf(false, complaints)[0]
	assert.Equal(t, factcheck.False, flag.Kind)
	assert.Contains(t, flag.Why, complaints.Text)

	hidden := complaints
	hidden.KnownBy = nil
	assert.Equal(t, factcheck.ContradictsHidden, flagsOf(true, hidden)[0].Cause)
	assert.NotContains(t, fmt.Sprint(flagsOf(true, hidden)), complaints.Text)
	assert.False(t, factcheck.Sentence{Flags: flagsOf(false, hidden)}.Has(factcheck.False), "a player learns nothing of it")
}

func TestThePassageThatDiffersIsShownWhole(t *testing.T) {
	t.Parallel()
	opening := strings.Repeat("We have read every one of your messages about our tea. ", 8)
	refund, voucher := "Everyone who ordered this month will get a full refund.", "Everyone who ordered this month will get a small voucher."
	drafts := compareOffline(t, false, nil, opening+refund+" Thank you.", opening+voucher+" Thank you.").Drafts
	assert.Equal(t, "… "+refund+" …", drafts[0].Difference)
	assert.Equal(t, "… "+voucher+" …", drafts[1].Difference)
	assert.Equal(t, "…will get a full refund. Thank you.", drafts[0].Label())
}
