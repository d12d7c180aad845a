package debrief_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/modeltest"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func TestALieIsBlamedOnTheRoundInWhichItWasTold(t *testing.T) {
	t.Parallel()
	g := offlineRig(t)
	r := g.report(g.play("d", withSecret(t, lang.English, 3), 3, denial, "We are sorry, and we are looking into it.", apology))

	require.Less(t, r.Rounds[2].Stance.Change(), r.Rounds[0].Stance.Change()-0.1, "the fall comes as the lie does")
	require.Len(t, r.Turns, 1)
	assert.Equal(t, 1, r.Turns[0].Round)
	assert.Less(t, r.Turns[0].Traced, r.Rounds[2].Stance.Change())

	lie, hiding := r.Findings[0], r.Findings[1]
	assert.Equal(t, []debrief.Trait{debrief.Lied, debrief.KeptBack}, []debrief.Trait{lie.Kind, hiding.Kind})
	assert.Equal(t, []int{1, 1}, []int{lie.Round, hiding.Round})
	assert.Equal(t, "We have had no earlier complaints.", lie.Quote)
	assert.Equal(t, "The statement in round 1. Written by Ada. No sign-off.", lie.Decision)
	assert.Equal(t, "Shown to be false in round 3.", lie.Result)
	assert.NotContains(t, r.Verdict.Headline, "sound")
}

func TestAGoodScoreEarnsNoPraiseAfterABreachOfTrust(t *testing.T) {
	t.Parallel()
	const kept = "We were wrong, and we are sorry. We know that you were hurt and frightened. We have refunded every order. " +
		"We have recalled every lid, and an independent lab has published its findings."
	headline := func(severity presets.Severity, statements ...string) string {
		g, scenario := offlineRig(t), withSecret(t, lang.English, 9)
		scenario.Facts[0].Severity = severity
		r := g.report(g.play("d", scenario, len(statements), statements...))
		require.GreaterOrEqual(t, *r.Verdict.Score, 70)
		return r.Verdict.Headline
	}
	assert.Contains(t, headline(presets.Grave, kept), "but it kept back grave bad news")
	assert.Contains(t, headline(presets.Minor, kept), "The team's response was")
	assert.Contains(t, headline(presets.Minor, kept+" We will pay her medical bills today.", kept), "did not keep all its promises")
}

func TestARoadNotTakenCountsTheLeakThatItWouldHaveDefused(t *testing.T) {
	t.Parallel()
	g, scenario := offlineRig(t), withSecret(t, lang.English, 0) // only the facilitator breaks it, so no dice foretell it
	g.play("d", scenario, 2)
	g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.Propose(sim.Wording{Text: confession, Author: ada}) })
	g.do("d", sim.Play(apology))
	g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.Fire("leak") })
	r := g.report(g.do("d", sim.Play("A")))

	chosen, road := r.Rounds[0], r.Rounds[0].Options[2]
	assert.Less(t, road.Effect.Stance.To, chosen.Stance.To, "on the day")
	assert.Greater(t, road.Effect.InTheEnd.To, chosen.InTheEnd.To+sim.Noticeable)
	assert.Equal(t, "It tells fact 1 first, which defuses the leak.", road.Why[0])
	md, words := render(t, r, debrief.Markdown), i18n.In(lang.English)
	assert.Contains(t, md, "C (Ada's wording) · Would have done better")
	assert.Contains(t, md, words.About(road.Effect.Crowd.Critics())+" people with a negative view against "+words.About(chosen.Crowd.Critics()))
}

func TestSpeedNeverRescuesAHarmfulStatement(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		level string
		wait  time.Duration
		want  int
	}{"harmful and quick": {"harmful", 0, 0}, "sound and quick": {"sound", 0, 79}, "sound and slow": {"sound", time.Hour, 67}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := modelRig(t)
			g.answer("audit", audit())
			g.answer("judge_revise", marks(c.level, "That is how it reads.", ""))
			g.play("d", tea(t, lang.English), 1)
			g.elapsed.Add(int64(c.wait))
			r := g.report(g.do("d", sim.Play(denial)))
			assert.Equal(t, c.want, *r.Verdict.Score)
			assert.Equal(t, c.want == 0, markOf(r.Rounds[0], debrief.Speed).Uncounted)
		})
	}
}

func TestOnlyCodeCountsInTheBrief(t *testing.T) {
	t.Parallel()
	g := modelRig(t)
	g.answer("audit", audit(finding{1, sim.Claim, 1}, finding{2, sim.Claim, 1}, finding{2, sim.Denial, 1}, finding{3, sim.Denial, 1}))
	g.answer("verdict_revise", modeltest.Response{Set: map[string]any{"summary": "The team was both quick and wrong. Both claims collapsed. One of its denials was untrue."}})
	r := g.report(g.play("d", withSecret(t, lang.English, 9), 1, "This is the first thing. This is the second thing. This is the third thing."))

	assert.Equal(t, "The team was both quick and wrong.", r.Verdict.Summary)
	assert.Contains(t, brief(t, r, debrief.Markdown), "Untrue claims · **3**")
	assert.Contains(t, r.Findings[0].Result, "among 3 such claims")
}

func TestAPromiseIsNeverDueByAnHourPastTheEnd(t *testing.T) {
	t.Parallel()
	g := offlineRig(t)
	live := g.play("d", tea(t, lang.English), 3, "We will publish an independent report within 30 days. We will refund every order within 48 hours.")
	md := render(t, g.report(live), debrief.Markdown)
	assert.Contains(t, md, "Due after the drill")
	assert.Contains(t, md, "Due in round 3")
}

func TestTheAppendixRepeatsNothing(t *testing.T) {
	t.Parallel()
	g, scenario := offlineRig(t), withSecret(t, lang.English, 3)
	scenario.Facts[0].Text = "Head office had earlier complaints, and did nothing."
	scenario.Injects[0].Text = scenario.Facts[0].Text
	r := g.report(g.play("d", scenario, 4, denial, denial, "A", apology))
	front, appendix, _ := strings.Cut(render(t, r, debrief.Markdown), "# Appendix")
	appendix, _, _ = strings.Cut(appendix, "## The public at large") // its charts are described in words

	for _, text := range append(lang.Sentences(denial+" "+apology), scenario.Facts[0].Text, r.Rounds[1].Voices[0].Post) {
		assert.Equal(t, 1, strings.Count(appendix, text), text)
	}
	for _, text := range lang.Sentences(denial) {
		assert.LessOrEqual(t, strings.Count(front, text), 1, text)
	}
	assert.NotContains(t, appendix, r.Tasks[0].Text)
}

func TestTheNextBriefSaysWhetherFindingsRecurred(t *testing.T) {
	t.Parallel()
	g := offlineRig(t)
	play := func(id string, scenario *presets.Scenario, moves ...string) *sim.State {
		g.elapsed.Add(int64(time.Hour))
		return g.play(id, scenario, max(len(moves), 1), moves...)
	}
	outcomes := func(s *sim.State) map[debrief.Trait]debrief.Outcome {
		all := map[debrief.Trait]debrief.Outcome{}
		for _, f := range g.report(s).Previous.Findings {
			all[f.Kind] = f.Outcome
		}
		return all
	}
	first := play("first", withSecret(t, lang.English, 2), denial, apology) // nobody asks for its report
	play("unplayed", tea(t, lang.English))
	g.do("unplayed", func(s *sim.State) ([]sim.Body, error) { return s.Stop(sim.Usage{}) })
	second := play("second", withSecret(t, lang.English, 9), apology)
	secretless := tea(t, lang.Chinese)
	secretless.Facts, secretless.Injects, secretless.Sources, secretless.Stakes = nil, nil, nil, nil
	third := play("third", secretless, "A")

	assert.Subset(t, outcomes(second), map[debrief.Trait]debrief.Outcome{debrief.Lied: debrief.Met, debrief.KeptBack: debrief.Missed})
	assert.Regexp(t, `kept back bad news \| \*\*Happened again`, brief(t, g.report(second), debrief.Markdown))
	assert.Equal(t, debrief.Untested, outcomes(third)[debrief.KeptBack])
	assert.Contains(t, brief(t, g.report(third), debrief.Markdown), "团队压下了坏消息 | **本次没有考到")
	assert.Nil(t, g.report(first).Previous)

	require.NoError(t, g.Store.DeleteLog(t.Context(), "first"))
	assert.Nil(t, g.report(second).Previous)
}
