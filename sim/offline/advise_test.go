package offline_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/offline"
)

// adviceOn asks for a scenario's strategy, with what the team knows at the opening and then any change.
func adviceOn(t *testing.T, scenario *presets.Scenario, strategy presets.Strategy, change func(*sim.AdvisorView)) presets.Strategy {
	t.Helper()
	view := sim.AdvisorView{Posture: strategy.Posture, Template: strategy}
	view.Setting, view.Time = sim.Setting{Lang: scenario.Lang, Organisation: scenario.Organisation, Briefing: scenario.Briefing}, "08:00"
	for _, fact := range scenario.Facts {
		if slices.Contains(fact.KnownBy, presets.Company) {
			view.Secrets = append(view.Secrets, fact.Text)
		} else if fact.Belief.Text != "" {
			view.Beliefs = append(view.Beliefs, fact.Belief.Text)
		}
	}
	change(&view)
	advice, err := offline.Voice{}.Advise(t.Context(), view)
	require.NoError(t, err)
	return advice
}

func TestStrategiesOpenAsTheyWereWritten(t *testing.T) {
	t.Parallel()
	inEveryEdition(t, func(t *testing.T, scenario *presets.Scenario) {
		for _, strategy := range scenario.Strategies {
			assert.Equal(t, strategy, adviceOn(t, scenario, strategy, func(*sim.AdvisorView) {}))
		}
	})
}

func TestNothingPublicIsOfferedAsADisclosure(t *testing.T) {
	t.Parallel()
	inEveryEdition(t, func(t *testing.T, scenario *presets.Scenario) {
		disclosure, _ := lists.Find(scenario.Strategies, func(s presets.Strategy) bool { return s.Posture == "disclose" })
		told := play(t, scenario, 1, disclosure.Statement, say[scenario.Lang].hold)
		var instead presets.Strategy
		for _, fact := range scenario.Facts {
			hide := func(v *sim.AdvisorView) {
				v.Secrets = lists.Without(v.Secrets, func(text string) bool { return text == fact.Text })
			}
			leaked := adviceOn(t, scenario, disclosure, func(v *sim.AdvisorView) { hide(v); v.Facts = []string{fact.Text} })
			if !slices.ContainsFunc(told.Ledger, func(e sim.Entry) bool { return e.Kind == sim.Admission && e.Fact == fact.ID }) {
				assert.Equal(t, disclosure.Title, leaked.Title, "%s is another matter", fact.ID)
				continue
			}
			instead = adviceOn(t, scenario, disclosure, func(v *sim.AdvisorView) { hide(v); v.Admitted = told.Situation(2).Admitted })
			assert.NotEqual(t, disclosure.Title, instead.Title, fact.ID)
			assert.Equal(t, instead, leaked, fact.ID)
		}
		require.Equal(t, scenario.Lang, lang.Of(instead.Statement))
		after := play(t, scenario, 1, instead.Statement)
		assert.False(t, slices.ContainsFunc(after.Ledger, after.IsFalse))
		assert.NotContains(t, reckoned(after), sim.ToldFirst)
	})
}

func TestNoStrategyPleadsIgnoranceOnceTheCauseIsKnown(t *testing.T) {
	t.Parallel()
	for l, plea := range map[lang.Lang]string{lang.English: "not yet know", lang.Chinese: "还不清楚"} {
		scenario := builtin(t, "payday_outage", l)
		cause := scenario.Facts[0].Text
		for _, strategy := range scenario.Strategies {
			for _, learn := range []func(*sim.AdvisorView){
				func(v *sim.AdvisorView) { v.Beliefs, v.Facts = nil, []string{cause} },
				func(v *sim.AdvisorView) { v.Beliefs, v.Secrets = nil, append(v.Secrets, cause) },
			} {
				advice := adviceOn(t, scenario, strategy, learn)
				assert.NotContains(t, advice.Statement, plea)
				assert.GreaterOrEqual(t, len(lang.Sentences(advice.Statement)), len(lang.Sentences(strategy.Statement))-1)
			}
		}
	}
}
