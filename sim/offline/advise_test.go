package offline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// offeredIn lists a round's options over several seeds, since each seed has its own order of postures.
func offeredIn(t *testing.T, scenario *presets.Scenario, wanted func(s *sim.State, round int) bool, moves ...string) (options []presets.Strategy) {
	t.Helper()
	for seed := range uint64(3) {
		s := play(t, scenario, seed, moves...)
		for _, r := range s.Played() {
			for _, option := range r.Ballot.Options {
				if option.Author == nil && wanted(s, r.Number) {
					options = append(options, option.Strategy)
				}
			}
		}
	}
	require.NotEmpty(t, options)
	return options
}

func TestNothingPublicIsOfferedAsADisclosure(t *testing.T) {
	t.Parallel()
	inEveryEdition(t, func(t *testing.T, scenario *presets.Scenario) {
		disclosure, _ := lists.Find(scenario.Strategies, func(s presets.Strategy) bool { return s.Posture == "disclose" })
		hold := say[scenario.Lang].hold
		for _, option := range offeredIn(t, scenario, func(_ *sim.State, round int) bool { return round == 1 }, hold) {
			assert.Contains(t, scenario.Strategies, option, "the opening's are as they were written")
		}
		for _, option := range offeredIn(t, scenario, func(_ *sim.State, round int) bool { return round > 1 }, disclosure.Statement, hold, hold, hold) {
			assert.NotEqual(t, disclosure.Title, option.Title)
		}
		answer := play(t, scenario, 1, i18n.In(scenario.Lang).T("template.answer.statement", scenario.Organisation))
		assert.False(t, slices.ContainsFunc(answer.Ledger, answer.IsFalse))
		assert.NotContains(t, reckoned(answer), sim.ToldFirst)
	})
}

func TestAPublishedStrategyIsNotOfferedAgain(t *testing.T) {
	t.Parallel()
	scenario := builtin(t, "data_breach", lang.English)
	explanation, _ := lists.Find(scenario.Strategies, func(s presets.Strategy) bool { return s.Posture == "explain" })
	hold := say[scenario.Lang].hold
	later := offeredIn(t, scenario, func(_ *sim.State, round int) bool { return round > 1 }, explanation.Statement, hold, hold, hold)
	assert.NotContains(t, later, explanation)
	assert.True(t, slices.ContainsFunc(later, func(s presets.Strategy) bool { return s.Posture == "explain" }))
}

func TestNoStrategyPleadsIgnoranceOnceTheCauseIsKnown(t *testing.T) {
	t.Parallel()
	for l, plea := range map[lang.Lang]string{lang.English: "not yet know", lang.Chinese: "还不清楚"} {
		scenario := builtin(t, "payday_outage", l)
		pleads := func(causeIsOut bool) bool {
			return slices.ContainsFunc(offeredIn(t, scenario, func(s *sim.State, round int) bool {
				return causeIsOut == slices.Contains(s.Situation(round).Facts, scenario.Facts[0].Text)
			}, slices.Repeat([]string{say[l].hold}, 7)...), func(option presets.Strategy) bool { return strings.Contains(option.Statement, plea) })
		}
		assert.True(t, pleads(false))
		assert.False(t, pleads(true))
	}
}
