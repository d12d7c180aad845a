package offline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/offline"
)

// withNews returns a scenario whose only news is one fact, which comes out in a round.
func withNews(scenario *presets.Scenario, fact presets.Fact, round int) *presets.Scenario {
	changed := *scenario
	changed.Facts = []presets.Fact{fact}
	changed.Injects = []presets.Inject{{ID: "news", Title: "News", Text: fact.Text, When: presets.Trigger{Round: round}, Reveals: []string{fact.ID}}}
	return &changed
}

func assertNoneOf(t *testing.T, lines []string, text string) {
	t.Helper()
	for _, line := range lines {
		assert.NotContains(t, text, line)
	}
}

func TestAGraveFactMakesABadDayWhateverIsSaid(t *testing.T) {
	t.Parallel()
	inEveryEdition(t, func(t *testing.T, scenario *presets.Scenario) {
		w := say[scenario.Lang]
		// Every cast also meets a grave fact for which no reactions were written.
		bare := presets.Fact{ID: "bare", Text: scenario.Title, Severity: presets.Grave}
		for _, fact := range lists.Without(lists.Plus(scenario.Facts, bare), func(f presets.Fact) bool { return f.Clears || f.Severity != presets.Grave }) {
			drills := []*sim.State{
				play(t, withNews(scenario, fact, 1), 1, w.admit, w.promise, w.deliver),
				play(t, withNews(scenario, fact, 1), 2, w.deny),
			}
			if fact.KnownToTeam() {
				disclose, _ := lists.Find(scenario.Strategies, func(s presets.Strategy) bool { return s.Posture == "disclose" })
				confessed := play(t, withNews(scenario, fact, 9), 3, disclose.Statement, w.promise)
				require.Contains(t, reckoned(confessed), sim.ToldFirst)
				drills = append(drills, confessed)
			}
			for _, s := range drills {
				posts := s.Round(1).Posts
				count := func(tone lang.Sentiment) int {
					return lists.Count(posts, func(p sim.Post) bool { return p.Sentiment == tone })
				}
				assert.GreaterOrEqual(t, count(lang.Negative)*100, 40*len(posts), s.Round(1).Statement.Text)
				assert.Greater(t, count(lang.Negative), count(lang.Positive))
				for _, r := range s.Played()[1:] {
					for _, post := range r.Posts {
						p := r.Persona(post.Persona)
						assertNoneOf(t, p.Lines.Better, post.Text)
						assert.False(t, post.Sentiment == lang.Positive && p.Opening <= 0.2, post.Text)
					}
				}
			}
		}
	})
}

func TestAConfessionIsQuotedInTheTeamsOwnWords(t *testing.T) {
	t.Parallel()
	const confession = "We had earlier complaints about plastic."
	scenario := *builtin(t, "tea_safety", lang.English)
	secret := presets.Fact{
		ID: "secret", Text: "Head office buried 11 complaints to save $400,000.", Cues: []string{"earlier complaints"},
		Severity: presets.Grave, KnownBy: company,
	}
	var posts string
	for seed := range uint64(5) {
		s := play(t, withNews(&scenario, secret, 9), seed, confession)
		require.Contains(t, reckoned(s), sim.ToldFirst)
		for _, post := range s.Round(1).Posts {
			posts += post.Text + "\n"
		}
	}
	assert.Contains(t, posts, "earlier complaints about plastic")
	assert.NotContains(t, posts, "buried", "the public has only what the team said")
}

func TestProofRetiresTheLinesThatPresumeTheAccusation(t *testing.T) {
	t.Parallel()
	// As in a version 1 file, the fact has no severity and no reactions.
	proof := presets.Fact{ID: "planted", Text: "Police prove that she planted the shard.", Clears: true}
	tea := builtin(t, "tea_safety", lang.English)
	scenario := withNews(tea, proof, 1)
	scenario.Facts = append(scenario.Facts, tea.Facts[0])
	scenario.Injects = append(scenario.Injects, presets.Inject{ID: "later", When: presets.Trigger{Round: 4}, Reveals: []string{tea.Facts[0].ID}})
	w := say[lang.English]
	s := play(t, scenario, 1, w.hold, w.attack, w.admit, w.deny)
	harm := []string{"happened to", "I was hurt", "let down a second time", "my complaint", "receiving end"}
	for _, r := range s.Played() {
		for _, post := range r.Posts {
			p := r.Persona(post.Persona)
			assertNoneOf(t, slices.Concat(p.Lines.Worse, p.Lines.Same, p.Lines.Better, p.Lines.ToCritic, p.Lines.ToDefender), post.Text)
			if p.Role == presets.Victim {
				assertNoneOf(t, slices.Concat(harm, tea.Facts[0].Reactions.Of(p.Persona).Lines), post.Text)
			}
		}
	}
	for _, post := range s.Round(1).Reactions() {
		assert.Positive(t, post.News)
		assert.NotEqual(t, lang.Negative, post.Sentiment, post.Text)
	}

	scene := s.Memory("student")
	for _, question := range []string{"How do you feel?", "What do you want?", "Do you trust us?", "Well?"} {
		answer, err := offline.Voice{}.Answer(t.Context(), sim.InterviewView{Scene: scene, Question: question})
		require.NoError(t, err)
		assertNoneOf(t, append(harm, "angry", "your fault"), answer)
	}
	question, err := offline.Voice{}.Question(t.Context(), sim.PressView{Scene: scene})
	require.NoError(t, err)
	assert.Regexp(t, `findings|evidence|learnt|differently`, question)
}

func sceneFor(stake presets.Concern, l lang.Lang, statement string, known ...presets.Fact) (scene sim.Scene) {
	scene.Lang, scene.Round, scene.Statement, scene.Script.Known = l, 2, statement, known
	scene.Persona.Role, scene.Persona.Stake, scene.Persona.Trust = "kol", stake, 0.5
	return scene
}

func TestEachStakeReadsAStatementItsOwnWay(t *testing.T) {
	t.Parallel()
	proof := presets.Fact{Clears: true, Severity: presets.Grave}
	for l, w := range say {
		verdict := func(stake presets.Concern, statement string, known ...presets.Fact) float64 {
			reaction, err := offline.Voice{}.React(t.Context(), sceneFor(stake, l, statement, known...))
			require.NoError(t, err)
			return float64(reaction.Verdict)
		}
		assert.Greater(t, verdict(presets.Harm, w.admit), 1.0)
		assert.Negative(t, verdict(presets.Money, w.admit))
		assert.Less(t, verdict(presets.Job, w.scapegoat), verdict(presets.Harm, w.scapegoat))
		assert.Greater(t, verdict(presets.Truth, w.other), verdict(presets.Harm, w.other))
		assert.InDelta(t, 0, verdict(presets.Amusement, w.admit), 0.5)

		assert.InDelta(t, -1, verdict(presets.Harm, w.deny), 0.25)
		assert.InDelta(t, 0, verdict(presets.Truth, w.deny), 0.3)
		assert.Positive(t, verdict(presets.Loyalty, w.deny))
		for _, stake := range []presets.Concern{presets.Harm, presets.Truth, presets.Loyalty, presets.Money, presets.Job} {
			assert.Greater(t, verdict(stake, w.deny, proof), 0.5, stake)
			assert.Less(t, verdict(stake, w.deny, presets.Fact{Severity: presets.Grave}), -1.0, stake)
			assert.Less(t, verdict(stake, w.attack, proof), -1.0, stake)
			assert.LessOrEqual(t, verdict(stake, w.admit, proof), 0.0, stake)
		}
	}
}

func TestSomeBringUpWhatIsOverdueOrHasFailed(t *testing.T) {
	t.Parallel()
	const promise, action = "We will refund everyone", "Recall batch 12"
	mentions := func(words, statement string, story sim.Story) (n int) {
		for number := range 7 {
			scene := sceneFor(presets.Truth, lang.English, statement)
			scene.Promises, scene.Record, scene.Persona.Number = story.Promises, story.Record, number
			reaction, err := offline.Voice{}.React(t.Context(), scene)
			require.NoError(t, err)
			if strings.Contains(reaction.Post, "“"+words+"”") {
				n++
			}
		}
		return n
	}
	w := say[lang.English]
	due := sim.Story{Promises: []sim.Entry{{Number: 1, Quote: promise, Due: 2}}}
	assert.Equal(t, 2, mentions(promise, w.hold, due))
	assert.Zero(t, mentions(promise, w.deliver, due))
	assert.Equal(t, 2, mentions(action, w.hold, sim.Story{Record: []sim.Consequence{{Round: 2, Kind: sim.Botched, Quote: action}}}))
}

func TestReflectionDoesNotCallAConfessionAMistake(t *testing.T) {
	t.Parallel()
	scenario := builtin(t, "data_breach", lang.English)
	disclose, _ := lists.Find(scenario.Strategies, func(s presets.Strategy) bool { return s.Posture == "disclose" })
	reflection := play(t, scenario, 1, disclose.Statement).Round(1).Reflection.Text
	assert.Contains(t, reflection, "the cost of the fact and not of your answer")
	assert.NotContains(t, reflection, "The damage came from")
}

func TestNobodyIsAdvisedToConfessWhatHasBeenDisproved(t *testing.T) {
	t.Parallel()
	hoax, ballots := builtin(t, "tamper_hoax", lang.English), 0
	for seed := range uint64(12) {
		cleared := false
		for _, r := range play(t, hoax, seed, "A", "B", "A", "B").Rounds {
			cleared = cleared || slices.ContainsFunc(r.News, func(n sim.News) bool { return n.Title == "The video was staged" })
			if cleared {
				ballots++
				a, b := r.Ballot.Options[0].Posture, r.Ballot.Options[1].Posture
				assert.NotEqual(t, a, b)
				assert.Subset(t, append([]presets.Posture{"disclose"}, presets.Guarded...), []presets.Posture{a, b})
			}
		}
	}
	assert.Greater(t, ballots, 12)
}

func TestNobodyReadsAStatementThatWasNeverMade(t *testing.T) {
	t.Parallel()
	inEveryEdition(t, func(t *testing.T, scenario *presets.Scenario) {
		for _, p := range play(t, scenario, 1, "A").Cast {
			reaction, err := offline.Voice{}.React(t.Context(), sim.Scene{Story: sim.Story{Setting: sim.Setting{Lang: scenario.Lang}, Round: 2}, Persona: p})
			require.NoError(t, err)
			assert.NotEmpty(t, reaction.Post)
			assertNoneOf(t, slices.Concat(p.Lines.Worse, p.Lines.Same), reaction.Post)
		}
	})
}
