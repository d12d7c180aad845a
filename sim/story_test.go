package sim_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/presets"
	"crisisdrill/sim"
)

func injectsOf(s *sim.State, round int) (ids []string) {
	for _, news := range s.Round(round).News {
		ids = append(ids, news.Inject)
	}
	return ids
}

func act(text string) sim.Decision {
	return func(s *sim.State) ([]sim.Body, error) { return s.Act(ada, text) }
}

func callOuts(s *sim.State) (all []sim.CalledOut) {
	for _, event := range s.Events {
		if called, is := event.Body.(sim.CalledOut); is {
			all = append(all, called)
		}
	}
	return all
}

func TestInjectsFireOnceByRoundTimeOrCondition(t *testing.T) {
	t.Parallel()
	calm := seat(t, scenario(t)).play("good", "good too", "very good")
	assert.Empty(t, injectsOf(calm, 2))
	assert.Equal(t, []string{"leak"}, injectsOf(calm, 3))
	assert.Equal(t, []string{"late"}, injectsOf(calm, 4))

	rough := seat(t, scenario(t, func(sc *presets.Scenario) { sc.Injects[3].When.StanceBelow = new(-0.2) })).play("bad, we deny it", "bad, we deny it")
	assert.Equal(t, []string{"anger"}, injectsOf(rough, 2))
	assert.Equal(t, []string{"leak", "slump"}, injectsOf(rough, 3))
}

func TestAStoryTellsEachThingOnce(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t, func(sc *presets.Scenario) {
		sc.Facts = append(sc.Facts, presets.Fact{ID: "paid", Text: "Acme paid for silence.", KnownBy: sc.Facts[0].KnownBy})
		sc.Injects = sc.Injects[:1]
		sc.Injects[0].Text, sc.Injects[0].When.Round, sc.Injects[0].Reveals = "Acme knew.", 2, []string{"knew", "paid"}
	}))
	tb.voice.audit = auditing([]sim.Finding{{Kind: sim.Denial, Fact: "knew"}, {Kind: sim.Denial, Fact: "paid"}}).audit
	tb.play("None of it is true.", "Nothing.", "Still nothing.")
	assert.Len(t, tb.voice.sceneOf("vic", 2).News, 1, "on the day, it is news")
	later := tb.voice.sceneOf("vic", 3)
	assert.Empty(t, later.News)
	assert.Equal(t, []string{"Acme knew.", "Acme paid for silence."}, later.Facts)
	require.Len(t, later.Record, 1)
	assert.Equal(t, "None of it is true.", later.Record[0].Quote)
}

func TestADenialIsCalledOutOnlyWhenTheFactComesOut(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t))
	s := tb.play("We deny it.", "Nothing.")
	assert.Empty(t, append(reckoned(s, 1), reckoned(s, 2)...))
	assert.Empty(t, tb.voice.sceneOf("vic", 2).Facts)

	s = tb.play("Still nothing.")
	assert.Equal(t, []sim.Cause{sim.Exposed, sim.Contradicted}, reckoned(s, 3))
	require.Len(t, callOuts(s), 1)
	assert.Equal(t, "We deny it.", callOuts(s)[0].Quote)
	assert.Equal(t, "We deny it.", tb.voice.sceneOf("vic", 3).Record[0].Quote, "personas remember")

	tb = seat(t, scenario(t))
	honest := tb.play("We admit it.", "Nothing.", "Still nothing.")
	assert.Equal(t, []string{"We admit it."}, tb.voice.sceneOf("vic", 3).Admitted, "people remember who told them first")
	assert.Equal(t, []sim.Cause{sim.ToldFirst}, reckoned(honest, 1))
	assert.Empty(t, reckoned(honest, 3), "what was told cannot be exposed")
	assert.Greater(t, sim.MeanStance(honest.Cast), sim.MeanStance(s.Cast)+0.2)
	assert.Greater(t, honest.Cast[0].Trust, s.Cast[0].Trust+0.3)
}

func TestActionsSpendResourcesAndRollSeededDice(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t))
	tb.do(act("Recall batch 12."))
	s := tb.do(act("Recall batch 13."))
	assert.Equal(t, []sim.Outcome{sim.Done, sim.Unaffordable}, []sim.Outcome{s.Actions[0].Ruling.Outcome, s.Actions[1].Ruling.Outcome})
	assert.Equal(t, 40, s.Resources()[0].Amount)

	gamble := func(seed uint64) sim.Outcome {
		return seat(t, scenario(t), func(h *sim.Header) { h.Seed = seed }).do(act("A gamble.")).Actions[0].Ruling.Outcome
	}
	outcomes := map[sim.Outcome]bool{}
	for seed := range uint64(10) {
		outcomes[gamble(seed)] = true
		assert.Equal(t, gamble(seed), gamble(seed))
	}
	assert.Equal(t, map[sim.Outcome]bool{sim.Done: true, sim.Failed: true}, outcomes)

	for seed := range uint64(10) {
		tb := seat(t, scenario(t), func(h *sim.Header) { h.Seed = seed })
		if ruling := tb.do(act("A gamble.")).Actions[0].Ruling; ruling.Outcome == sim.Done {
			assert.Empty(t, ruling.Setback)
			continue
		}
		assert.Equal(t, []sim.Cause{sim.Botched}, reckoned(tb.play("Nothing."), 1))
		assert.Equal(t, "The van broke down.", tb.voice.sceneOf("vic", 1).Record[0].Fact, "people hear of a failure")
	}
}

func TestWordCrossesVenuesOnlyAlongDeclaredLines(t *testing.T) {
	t.Parallel()
	venues := func(leak float64) *presets.Scenario {
		return scenario(t, func(sc *presets.Scenario) {
			sc.Venues = []presets.Venue{{ID: "staff", Leaks: []presets.Leak{{To: "press", Chance: leak}}}, {ID: "press"}, {ID: "social"}}
			sc.Personas[0].Venue, sc.Personas[1].Venue, sc.Personas[2].Venue = "social", "press", "staff"
			sc.Injects = []presets.Inject{{ID: "quits", Text: "Sue quits.", When: presets.Trigger{Round: 2}, Move: &presets.Move{Persona: "sue", Venue: "social"}}}
		})
	}
	address := func(text, venue string) sim.Decision {
		return func(s *sim.State) ([]sim.Body, error) {
			return s.PickWording(sim.Wording{Text: text, To: []string{venue}})
		}
	}
	speakers := func(r *sim.Round) (ids []string) {
		for _, post := range r.Reactions() {
			ids = append(ids, post.Persona)
		}
		return ids
	}

	tight := seat(t, venues(0))
	s := tight.do(address("A bad memo.", "staff"))
	assert.Equal(t, []string{"sue"}, speakers(s.Round(1)))
	assert.Zero(t, moveOf(s, 1, "kim").Change())
	s = tight.do(address("Hello.", "social"))
	assert.Equal(t, []string{"vic", "sue"}, speakers(s.Round(2)), "the inject moved her")
	assert.Empty(t, tight.voice.sceneOf("vic", 2).Statements)
	assert.Empty(t, tight.voice.sceneOf("vic", 2).Feed)
	assert.Len(t, tight.voice.sceneOf("sue", 2).Statements, 1, "she takes the memo with her")

	leaky := seat(t, venues(1))
	assert.Equal(t, []string{"kim", "sue"}, speakers(leaky.do(address("A bad memo.", "staff")).Round(1)))
	assert.True(t, leaky.voice.sceneOf("kim", 1).Leaked)
}

func TestAFactThatTheFacilitatorBreaksOutdatesTheOptions(t *testing.T) {
	t.Parallel()
	redrafts := func(inject string) bool {
		s := seat(t, scenario(t)).do(func(s *sim.State) ([]sim.Body, error) { return s.Fire(inject) })
		require.True(t, s.CurrentRound().Ballot.Complete())
		_, redrafted := sim.CausedBy[sim.Redrafted](s, "")
		return redrafted
	}
	assert.True(t, redrafts("leak"))
	assert.False(t, redrafts("anger"))
}
