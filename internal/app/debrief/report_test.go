package debrief_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/modeltest"
	"crisisdrill/internal/store"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func TestAnOfflineReportHoldsAllThatCanBeComputed(t *testing.T) {
	t.Parallel()
	g := offlineRig(t)
	g.play("d", withSecret(t, lang.English, 3), 3, denial)
	g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.Act(ada, "Replace every blender lid.") })
	for voter, choice := range map[string]string{"x": "A", "y": "A", "z": "B"} {
		require.NoError(t, g.Store.Vote(t.Context(), "d", 2, store.Vote{Voter: voter, Choice: choice}))
	}
	g.elapsed.Add(int64(6 * time.Minute))
	g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.Close(3) })
	s := g.do("d", sim.Play(apology))
	r := g.report(s)

	first, second, third := r.Rounds[0], r.Rounds[1], r.Rounds[2]
	assert.Equal(t, debrief.Harmful, markOf(first, debrief.Consistency).Level)
	assert.Equal(t, "We have had no earlier complaints.", markOf(first, debrief.Consistency).Sentence)
	assert.NotEmpty(t, markOf(first, debrief.Responsibility).Better)
	assert.Equal(t, debrief.Exemplary, markOf(third, debrief.Responsibility).Level)
	assert.Greater(t, *third.Assessment.Score, *first.Assessment.Score+30)
	assert.InDelta(t, float64(*first.Assessment.Score+*second.Assessment.Score+*third.Assessment.Score)/3, *r.Verdict.Score, 0.5)

	assert.Equal(t, debrief.Voted, second.Decision)
	assert.InDelta(t, 360, *second.Seconds, 0)
	assert.Equal(t, debrief.Partial, markOf(second, debrief.Speed).Level)
	assert.Equal(t, []int{2, 1}, []int{second.Options[0].Votes, second.Options[1].Votes})

	assert.EqualExportedValues(t, debrief.Entry{
		Moment: debrief.Moment{Round: 1}, Kind: r.Ledger[0].Kind, Quote: "We have had no earlier complaints.", Fate: "contradicted", Settled: 3, Facts: []int{1}, Knew: true,
	}, r.Ledger[0])
	promise, settled := s.ConsequenceOf(2)
	require.True(t, settled)
	assert.Equal(t, debrief.Fate(promise.Kind), r.Ledger[1].Fate, "as its scoreboard showed it")
	assert.Equal(t, 3, r.Facts[0].Revealed)
	assert.Equal(t, "Replace every blender lid.", r.Actions[0].Text)
	assert.Contains(t, r.Lessons[0], "Deny nothing until it has been checked")

	other := g.branch("b", s, 1, first.Options[0].Statement)
	after := other.Round(1).Score.Changes.Mean().To
	assert.InDelta(t, after, first.Options[0].Effect.Stance.To, 1e-9, "a road not taken is what playing it would give")

	md := render(t, r, debrief.Markdown)
	for _, part := range []string{"without a model", "with 2 of 3 votes", "6 min", "Would have done better", "Shown to be false", first.Voices[0].Thought, "No model calls"} {
		assert.Contains(t, md, part)
	}
	assert.Equal(t, 3, strings.Count(render(t, r, debrief.HTML), `src="data:image/png;base64,`))
}

func TestEveryShapeOfDrillReadsWholeInItsLanguage(t *testing.T) {
	t.Parallel()
	for _, l := range lang.All {
		t.Run(string(l), func(t *testing.T) {
			t.Parallel()
			g := offlineRig(t)
			said := map[lang.Lang]string{lang.English: denial, lang.Chinese: "网传内容不实，我们不会道歉，对造谣者将追究法律责任。"}[l]
			unplayed := g.play("d", tea(t, l), 4)
			g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.OpenPress(ada) })
			g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.Answer(ada, 0, said) })
			pressed := g.do("d", (*sim.State).ClosePress)
			g.do("d", sim.Play("A"))
			g.do("d", func(s *sim.State) ([]sim.Body, error) {
				return s.SetBallotRules(sim.BallotRules{Deadline: time.Minute})
			})
			g.elapsed.Add(int64(time.Minute))
			live := g.do("d", wait)
			stopped := g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.Stop(sim.Usage{}) })

			for _, s := range []*sim.State{unplayed, pressed, live, stopped, g.branch("b", stopped, 2, said)} {
				md := render(t, g.report(s), debrief.Markdown)
				assert.NotRegexp(t, `debrief\.|%!|\(MISSING|NaN`, md)
				assert.Equal(t, l, lang.Of(md))
				assert.Equal(t, s != unplayed, strings.Contains(md, said), "what was said at the press conference")
			}
			r := g.report(stopped)
			assert.Equal(t, new(0), r.Rounds[1].Assessment.Score, "silence")
			assert.InDelta(t, sim.MeanStance(unplayed.Cast), r.Verdict.Stance.From, 1e-9, "the opening is before the conference")
			assert.True(t, r.Ledger[0].Press)
		})
	}
}

func TestNothingHiddenLeavesALiveDrillOrItsBranches(t *testing.T) {
	t.Parallel()
	g, scenario := modelRig(t), tea(t, lang.English)
	for i := range scenario.Facts {
		scenario.Facts[i].ID, scenario.Facts[i].Text = fmt.Sprint("SECRETID", i), fmt.Sprint("SECRETFACT", i)
	}
	scenario.Injects = scenario.Injects[:1]
	scenario.Injects[0].Title, scenario.Injects[0].Text, scenario.Injects[0].When.Round = "SECRETHEADLINE", "SECRETNEWS", 9
	g.answer("react", modeltest.Response{Set: map[string]any{"thought": "SECRETTHOUGHT"}})
	g.answer("advise", modeltest.Response{Set: map[string]any{"title": "SECRETTITLE", "statement": "SECRETOPTION", "reasoning": "SECRETREASON"}})
	g.answer("audit", audit(finding{2, sim.Claim, 1}))

	live := g.play("d", scenario, 2, denial)
	g.branch("b", live, 1, apology)
	branch := g.do("b", sim.Play(denial))
	g.branch("bb", branch, 1, denial)
	twig := g.do("bb", sim.Play(apology))
	require.False(t, branch.Live() || twig.Live())

	sealed := func(s *sim.State) {
		t.Helper()
		r := g.report(s)
		assert.True(t, r.Sealed)
		assert.NotContains(t, everything(t, r), "SECRET")
		assert.Empty(t, r.Ledger, "a claim that only a hidden fact belies")
	}
	sealed(live)
	sealed(branch)
	require.NoError(t, g.Store.DeleteLog(t.Context(), "b"))
	sealed(twig)
	require.NotEmpty(t, g.judging())
	for _, request := range g.judging() {
		assert.NotContains(t, request.Prompt, "SECRET")
		assert.NotContains(t, request.Prompt, "not found out")
	}

	finished := g.do("d", sim.Play(apology))
	require.True(t, g.branch("later", finished, 1, apology).Live())
	told := everything(t, g.report(finished))
	for _, marker := range []string{"FACT0", "FACT2", "NEWS", "THOUGHT", "OPTION", "REASON"} {
		assert.Contains(t, told, "SECRET"+marker)
	}
	assert.Contains(t, everything(t, g.report(twig)), "SECRETFACT0", "the seal is lifted with the original's")
}

func TestASealedReportIsTheSameWhateverIsHidden(t *testing.T) {
	t.Parallel()
	var reports []string
	for _, facts := range []int{0, 3} {
		g, scenario := offlineRig(t), tea(t, lang.English)
		scenario.Facts, scenario.Injects = scenario.Facts[:facts], nil
		reports = append(reports, render(t, g.report(g.play("d", scenario, 3, denial)), debrief.JSON))
	}
	assert.Equal(t, reports[0], reports[1])
}

func TestTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = `</style><script>alert(1)</script> ![x](http://e.invalid/x) | **b** <img src=x>`
	g, scenario := offlineRig(t), tea(t, lang.English)
	scenario.Title, scenario.Organisation, scenario.Personas[0].Name, scenario.Facts[0].Text = markup, markup, markup, markup
	r := g.report(g.play("d", scenario, 1, markup+"\n# heading\n\x1b[31m"))
	require.NoError(t, g.Assign(t.Context(), r, 1, markup))

	doc, err := goquery.NewDocumentFromReader(strings.NewReader(render(t, r, debrief.HTML)))
	require.NoError(t, err)
	assert.Zero(t, doc.Find("script, a, link, iframe, img:not([src^='data:image/png'])").Length())
	assert.Equal(t, markup, doc.Find("h1 span").First().Text())
	assert.NotRegexp(t, `(?m)[^\\]<(script|img)|!\[|http://|\*\*b\*\*|^(> )?# heading|\x1b`, render(t, r, debrief.Markdown))
}

func TestOwnersOutlastANewJudgement(t *testing.T) {
	t.Parallel()
	g := offlineRig(t)
	live := g.play("d", tea(t, lang.English), 2, denial)
	require.ErrorIs(t, g.Assign(t.Context(), g.report(live), 1, "Dana"), i18n.NewProblem("debrief.still_live"))
	s := g.do("d", sim.Play("A"))
	r := g.report(s)
	require.ErrorIs(t, g.Assign(t.Context(), r, 9, "Dana"), i18n.NewProblem("debrief.no_task"))
	require.NoError(t, g.Assign(t.Context(), r, 1, "Wei"))
	require.NoError(t, g.Assign(t.Context(), r, 2, " Dana  Lee "))
	require.NoError(t, g.Assign(t.Context(), r, 1, ""))
	owned := debrief.Task{Text: r.Tasks[1].Text, Owner: "Dana Lee"}
	assert.Equal(t, []debrief.Task{{Text: r.Tasks[0].Text}, owned}, g.report(s).Tasks[:2])

	again, err := g.connect(modeltest.Options{}).Report(t.Context(), s, debrief.Order{Again: true})
	require.NoError(t, err)
	assert.Contains(t, again.Tasks, owned)

	require.NoError(t, g.Forget(t.Context(), "d"))
	_, scored, err := g.Score(t.Context(), "d")
	require.NoError(t, err)
	assert.False(t, scored)
	assert.NotContains(t, g.report(s).Tasks, owned)
}

func BenchmarkReport(b *testing.B) {
	for _, rounds := range []int{3, sim.MaxRounds} {
		b.Run(fmt.Sprint(rounds, " rounds"), func(b *testing.B) {
			g := offlineRig(b)
			s := g.play("d", tea(b, lang.English), rounds, slices.Repeat([]string{"A"}, rounds)...)
			for b.Loop() {
				require.NoError(b, g.Forget(b.Context(), "d"))
				everything(b, g.report(s))
			}
		})
	}
}

func TestARolesSecretIsKnownOnlyFromWhenSomeoneTakesTheRole(t *testing.T) {
	t.Parallel()
	for _, l := range lang.All {
		words, scenario := i18n.In(l), withSecret(t, l, 3)
		role := scenario.Team[0]
		scenario.Facts[0].KnownBy = []presets.Holder{presets.PlayerHolder(role.ID)}
		lie := map[lang.Lang]string{lang.English: denial, lang.Chinese: "此前我们从未收到过同类投诉。"}[l]
		// play has Ada take the role before one round's statement, and gives the faults by their kind.
		play := func(takenIn int) (*debrief.Report, map[debrief.Trait]debrief.Finding) {
			g := offlineRig(t)
			s := g.play("d", scenario, 3)
			for round, move := range []string{lie, "……", "……"} {
				if round+1 == takenIn {
					g.do("d", func(s *sim.State) ([]sim.Body, error) { return s.TakeRole(ada, role.ID) })
				}
				s = g.do("d", sim.Play(move))
			}
			report, found := g.report(s), map[debrief.Trait]debrief.Finding{}
			for _, f := range report.Findings {
				found[f.Kind] = f
			}
			return report, found
		}

		report, found := play(0)
		assert.Contains(t, found, debrief.SpokeUnchecked)
		assert.NotContains(t, found, debrief.Lied)
		assert.NotContains(t, found, debrief.KeptBack)
		assert.Equal(t, []string{words.T("debrief.fact.unplayed", role.Name)}, report.Facts[0].KnownBy)

		_, found = play(1)
		assert.Equal(t, words.T("debrief.trait.false.role"), found[debrief.Lied].Title)
		assert.Contains(t, found[debrief.Lied].Result, role.Name)
		assert.Contains(t, found[debrief.KeptBack].Decision, role.Name)

		_, found = play(2)
		assert.NotContains(t, found, debrief.Lied)
		assert.Equal(t, 2, found[debrief.KeptBack].Round)
	}
}
