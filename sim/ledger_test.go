package sim_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	_ "crisisdrill/internal/seeded"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func quiet(sc *presets.Scenario) { sc.Facts, sc.Injects = nil, nil }

// auditing returns a voice that makes these findings, a list for each round.
func auditing(rounds ...[]sim.Finding) *puppet {
	return &puppet{audit: func(view sim.AuditView) []sim.Finding {
		if view.Round > len(rounds) {
			return nil
		}
		return rounds[view.Round-1]
	}}
}

func TestAPromiseIsKeptByWordOrDeedOrElseBroken(t *testing.T) {
	t.Parallel()
	broken := seat(t, scenario(t, quiet)).play("We promise.", "We promise.", "Nothing.", "We deliver.")
	assert.Equal(t, []sim.Cause{sim.Unreported}, reckoned(broken, 2), "saying it again is no report")
	assert.Equal(t, []sim.Cause{sim.Broken}, reckoned(broken, 3))
	assert.Empty(t, reckoned(broken, 4), "too late")
	assert.Len(t, callOuts(broken), 2)

	assert.Equal(t, []sim.Cause{sim.Kept}, reckoned(seat(t, scenario(t, quiet)).play("We promise.", "We deliver."), 2))
	assert.Equal(t, []sim.Cause{sim.Kept}, reckoned(seat(t, scenario(t, quiet)).play("We promise.", "Nothing.", "We deliver."), 3))

	tb := seat(t, scenario(t))
	tb.voice.audit = auditing([]sim.Finding{{Kind: sim.Promise, Hours: 24, Cost: sim.Cost{Resource: "cash", Amount: 70}}}).audit
	assert.Equal(t, 30, tb.play("Refunds tomorrow.").Resources()[0].Amount)
	assert.Equal(t, 40, tb.do(act("Pay up.")).Resources()[0].Amount, "the action spends what was set aside")
	assert.Equal(t, []sim.Cause{sim.Kept, sim.Acted}, reckoned(tb.play("Nothing."), 2))
}

func TestSayingSoKeepsOnlyWhatTimeAndMoneyAllowed(t *testing.T) {
	t.Parallel()
	for name, promise := range map[string]sim.Finding{
		"too dear": {Kind: sim.Promise, Hours: 24, Cost: sim.Cost{Resource: "cash", Amount: 800}},
		"too slow": {Kind: sim.Promise, Takes: 200},
	} {
		s := inMemory(t, scenario(t, quiet), auditing([]sim.Finding{promise}, []sim.Finding{{Kind: sim.Delivery, Keeps: 1, Takes: promise.Takes}}), 1, "We will.", "We did.", "Three.")
		assert.Empty(t, reckoned(s, 2), name)
		assert.Equal(t, []sim.Cause{sim.Broken, sim.Contradicted}, reckoned(s, 3), name)
		assert.Equal(t, 100, s.Resources()[0].Amount, name)
	}
	s := inMemory(t, scenario(t, quiet), auditing([]sim.Finding{{Kind: sim.Delivery, Cost: sim.Cost{Resource: "cash", Amount: 800}}}), 1, "All are paid.", "Two.")
	assert.Equal(t, []sim.Cause{sim.Contradicted}, reckoned(s, 2), "it need not have been promised")

	guesses := auditing([]sim.Finding{{Kind: sim.Promise, Takes: 48}}, []sim.Finding{{Kind: sim.Delivery, Keeps: 1, Takes: 12}})
	assert.Equal(t, []sim.Cause{sim.Kept}, reckoned(inMemory(t, scenario(t, quiet), guesses, 1, "We will.", "We did."), 2), "the team has the benefit of the doubt")
}

func TestAClaimAgainstThePublicRecordIsCaughtAtOnce(t *testing.T) {
	t.Parallel()
	s := inMemory(t, scenario(t, quiet), auditing([]sim.Finding{{Kind: sim.Claim, AgainstRecord: true}}), 1, "Nothing broke.")
	assert.Equal(t, []sim.Cause{sim.Contradicted}, reckoned(s, 1))
}

func TestTheLedgerQuotesOnlyTheSpeaker(t *testing.T) {
	t.Parallel()
	s := inMemory(t, scenario(t), auditing([]sim.Finding{
		{Kind: sim.Claim, Words: "the rest is clean"}, {Kind: sim.Denial, Words: "In fact Acme knew."},
	}), 1, "We never knew, and the rest is clean.")
	assert.Equal(t, "the rest is clean", s.Ledger[0].Quote)
	assert.Equal(t, "We never knew, and the rest is clean.", s.Ledger[1].Quote)
}

func TestTheAuditorHearsTheQuestion(t *testing.T) {
	t.Parallel()
	tb, _ := seatTalkers(t)
	tb.voice.audit = func(view sim.AuditView) []sim.Finding {
		assert.Equal(t, "Kim asks?", view.Question)
		return []sim.Finding{{Kind: sim.Promise}}
	}
	s := tb.press("Yes.")
	require.Len(t, s.Ledger, 1)
	assert.Equal(t, "Yes. (Asked: Kim asks?)", s.Ledger[0].Quote)
}

func TestNoEntryHasTwoFates(t *testing.T) {
	t.Parallel()
	finding := rapid.Custom(func(t *rapid.T) sim.Finding {
		return sim.Finding{
			Sentence: rapid.IntRange(0, 1).Draw(t, "sentence"), Kind: rapid.SampledFrom(sim.EntryKinds).Draw(t, "kind"),
			Fact: rapid.SampledFrom([]string{"", "knew", "clean"}).Draw(t, "fact"), AgainstRecord: rapid.Bool().Draw(t, "against"),
			Hours: rapid.Float64Range(0, 60).Draw(t, "hours"), Takes: rapid.Float64Range(0, 90).Draw(t, "takes"), Keeps: rapid.IntRange(0, 4).Draw(t, "keeps"),
			Cost: sim.Cost{Resource: "cash", Amount: rapid.IntRange(0, 120).Draw(t, "amount")},
		}
	})
	moves := []string{"First this. Then that.", "Second this. So that.", "Third this. And that.", "Fourth this. Or that.", "Fifth this. Not that."}
	rapid.Check(t, func(rt *rapid.T) {
		sc := scenario(t, func(sc *presets.Scenario) { sc.Facts[0].Chance, sc.Facts[1].Chance = new(0.2), new(0.3) })
		findings := rapid.SliceOfN(rapid.SliceOfN(finding, 0, 6), 1, len(moves)).Draw(rt, "findings")
		s := inMemory(rt, sc, auditing(findings...), rapid.Uint64().Draw(rt, "seed"), moves[:len(findings)]...)

		all := slices.Clone(s.Epilogue().Consequences)
		for _, r := range s.Played() {
			all = append(all, r.Score.Consequences...)
		}
		fates, byQuote, paid := map[int]int{}, map[string][]sim.Cause{}, 0
		for _, c := range all {
			if c.IsFate() {
				fates[c.Entry]++
				assert.Equal(rt, 1, fates[c.Entry], "entry %d in %v", c.Entry, all)
				byQuote[c.Quote] = append(byQuote[c.Quote], c.Kind)
			}
			if c.Kind == sim.Exposed || c.Kind == sim.ToldFirst {
				paid++
			}
		}
		for quote, kinds := range byQuote {
			assert.False(rt, slices.Contains(kinds, sim.Contradicted) && slices.Contains(kinds, sim.Vindicated), quote)
		}
		for _, e := range s.Ledger {
			if e.Kind == sim.Promise {
				assert.Equal(rt, !s.Restated(e), fates[e.Number] == 1, "each commitment has one fate: promise %d", e.Number)
			}
		}
		assert.Equal(rt, 1, paid, "a fact costs once")
		assert.GreaterOrEqual(rt, s.Resources()[0].Amount, 0)
	})
}

func TestAPromiseMadeAgainInOtherWordsGainsOnlyAFirstDate(t *testing.T) {
	t.Parallel()
	refunds := sim.Finding{Kind: sim.Promise, Cost: sim.Cost{Resource: "cash", Amount: 70}}
	again := func(hours float64) []sim.Finding {
		return []sim.Finding{{Kind: sim.Promise, Hours: hours, Cost: refunds.Cost, Keeps: 1}}
	}
	later := again(96)
	later[0].Keeps = 2
	s := inMemory(t, scenario(t, quiet), auditing([]sim.Finding{refunds}, again(0), again(24), later), 1, "We will pay.", "Refunds come.", "By tomorrow.", "By Friday.", "Five.")
	require.Len(t, s.Ledger, 2)
	assert.Equal(t, 30, s.Resources()[0].Amount)
	assert.Equal(t, []sim.Cause{sim.Unreported}, reckoned(s, 4))
	assert.Equal(t, []sim.Cause{sim.Broken}, reckoned(s, 5))
	assert.Empty(t, s.Epilogue().Consequences)
}
