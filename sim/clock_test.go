package sim_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// seatTimed opens a drill of four one-hour periods, in which a real second is a simulated minute.
func seatTimed(t *testing.T, changes ...func(*presets.Scenario)) *table {
	sc := scenario(t, append(changes, func(sc *presets.Scenario) { sc.HoursPerRound, sc.LiveHours = 1, 4 })...)
	require.NoError(t, sc.Check())
	return seat(t, sc, func(h *sim.Header) {
		var err error
		h.Settings, err = h.Settings.OnTheClock(sc, 60, 0)
		require.NoError(t, err)
	})
}

func (tb *table) skipTo(at time.Duration) *sim.State {
	tb.t.Helper()
	return tb.do(func(s *sim.State) ([]sim.Body, error) { return s.Skip(at - s.Now()) })
}

func newsTimes(s *sim.State) map[string]time.Duration {
	times := map[string]time.Duration{}
	for _, r := range s.Rounds {
		for _, news := range r.News {
			times[news.Inject] = news.At
		}
	}
	return times
}

func TestATimedDrillWithNoAnswersRunsToItsEnd(t *testing.T) {
	t.Parallel()
	timed := func(sc *presets.Scenario) {
		sc.Facts[1].Chance = new(0.0)
		sc.Injects[4].When = presets.Trigger{Hour: 1, Minute: 25}
	}
	waited := seatTimed(t, timed).wait(5 * time.Minute)
	require.Equal(t, sim.StatusFinished, waited.Status)
	assert.Equal(t, 4*time.Minute, waited.LastEventAt().Sub(waited.Began()))
	require.Len(t, waited.Played(), 4)
	for i, r := range waited.Played() {
		assert.True(t, r.Statement.Silent())
		assert.Equal(t, time.Duration(i+1)*time.Hour, r.Said)
	}
	assert.Equal(t, 85*time.Minute, newsTimes(waited)["late"])
	assert.Equal(t, 2*time.Hour, newsTimes(waited)["leak"], "round 3 begins after two periods")
	assert.Less(t, waited.WholeTimeline().Mean().Change(), -0.2)
	assert.GreaterOrEqual(t, len(waited.Crowd().Hours()), 168)

	skipped := seatTimed(t, timed).skipTo(4 * time.Hour)
	assert.Equal(t, newsTimes(waited), newsTimes(skipped))
	assert.Equal(t, waited.Epilogue(), skipped.Epilogue(), "skipping is the same as waiting")
}

func TestNothingIsRedraftedAsTimeRunsOut(t *testing.T) {
	t.Parallel()
	redrafts := func(leak presets.Trigger) bool {
		s := seatTimed(t, func(sc *presets.Scenario) {
			sc.Facts[1].Chance = new(0.0)
			sc.Injects[slices.IndexFunc(sc.Injects, func(i presets.Inject) bool { return i.ID == "leak" })].When = leak
		}).wait(5 * time.Minute)
		require.Contains(t, newsTimes(s), "leak")
		_, redrafted := sim.CausedBy[sim.Redrafted](s, "")
		return redrafted
	}
	assert.True(t, redrafts(presets.Trigger{Hour: 1, Minute: 30}))
	assert.False(t, redrafts(presets.Trigger{Hour: 2}), "silence falls at that moment")
	assert.False(t, redrafts(presets.Trigger{Hour: 4}), "the drill ends at that moment")
}

func TestAPauseAndAnOutageStopTheClock(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t)
	assert.Equal(t, 10*time.Minute, tb.wait(10*time.Second).Now())

	tb.do((*sim.State).Pause)
	assert.Zero(t, tb.wait(time.Hour).Due())
	assert.Equal(t, 10*time.Minute, tb.do((*sim.State).Resume).Now())
	assert.Equal(t, 14*time.Minute, tb.wait(4*time.Second).Now())

	assert.Equal(t, 14*time.Minute, tb.beDown(time.Hour).Now())
	assert.Equal(t, 16*time.Minute, tb.wait(2*time.Second).Now())

	tb.do(func(s *sim.State) ([]sim.Body, error) { return s.SetSpeed(120) })
	assert.Equal(t, 24*time.Minute, tb.wait(4*time.Second).Now())
	assert.Error(t, tb.try(func(s *sim.State) ([]sim.Body, error) { return s.SetSpeed(0) }))
	assert.ErrorIs(t, seat(t, scenario(t)).try(func(s *sim.State) ([]sim.Body, error) { return s.Skip(0) }), sim.ErrNotTimed)
}

func TestASpeedThatIsSetDuringAPauseHoldsFromItsEnd(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t)
	tb.do((*sim.State).Pause)
	tb.wait(time.Hour)
	tb.do(func(s *sim.State) ([]sim.Body, error) { return s.SetSpeed(120) })
	tb.do((*sim.State).Resume)
	assert.Equal(t, 8*time.Minute, tb.wait(4*time.Second).Now())
}

func TestASkipGoesToTheNextThingThatHappens(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t, func(sc *presets.Scenario) {
		sc.Facts[1].Chance = new(0.0)
		sc.Injects[3].When = presets.Trigger{Minute: 10, After: presets.Denial}
		sc.Injects[4].When = presets.Trigger{Minute: 25}
	})
	next := func(s *sim.State) ([]sim.Body, error) { return s.Skip(0) }
	assert.Equal(t, 25*time.Minute, tb.do(next).Now(), "nobody has denied anything")
	assert.True(t, tb.do(next).Round(1).Statement.Silent())
}

func TestOnTheClockAPromiseFallsDueByTheHourHoweverManyStatementsThereAre(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t)
	tb.voice.audit = func(view sim.AuditView) []sim.Finding {
		if view.Round == 1 {
			return []sim.Finding{{Kind: sim.Promise, Hours: 1}}
		}
		return nil
	}
	s := tb.play("We will explain in an hour.", "Two.", "Three.", "Four.")
	assert.Len(t, s.OpenPromises(s.Current), 1)
	assert.Empty(t, reckoned(s, 4))

	tb.skipTo(40 * time.Minute)
	tb.play("Five.")
	tb.skipTo(70 * time.Minute)
	assert.Equal(t, []sim.Cause{sim.Unreported}, reckoned(tb.play("Six."), 6))
	assert.Empty(t, reckoned(tb.play("Seven."), 7), "it has a whole period of grace")
	tb.skipTo(125 * time.Minute)
	assert.Contains(t, reckoned(tb.play("Eight."), 8), sim.Broken)
}

func TestOnTheClockTheCostOfDelayCountsHoursNotStatements(t *testing.T) {
	t.Parallel()
	cost := func(statementsBefore int, at time.Duration) float64 {
		tb := seatTimed(t)
		for range statementsBefore {
			tb.play("Hello.")
		}
		tb.skipTo(50 * time.Minute)
		tb.play("Hello.")
		tb.skipTo(at)
		s := tb.play("We admit it.")
		push, _ := lists.Find(moveOf(s, s.Current-1, "kim").Pushes, func(p sim.Push) bool { return p.Cause == sim.ToldFirst })
		return push.By
	}
	assert.InDelta(t, cost(0, 55*time.Minute), cost(3, 55*time.Minute), 1e-9)
	assert.Less(t, cost(0, 100*time.Minute), cost(0, 55*time.Minute))
}

func TestWordingsOutliveARoundThatRunsOut(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t)
	tb.do(func(s *sim.State) ([]sim.Body, error) { return s.Propose(sim.Wording{Text: "Our draft.", Author: ada}) })
	s := tb.skipTo(61 * time.Minute)
	assert.True(t, s.Round(1).Statement.Silent())
	carried, _ := s.CurrentRound().Ballot.Option("C")
	assert.Equal(t, "Our draft.", carried.Statement)
}

func TestEachApproverInAChainIsAwaitedInTurnAndTimed(t *testing.T) {
	t.Parallel()
	legal, chief := sim.Person{ID: "legal"}, sim.Person{ID: "chief"}
	tb := seat(t, scenario(t))
	tb.do(func(s *sim.State) ([]sim.Body, error) {
		return s.SetBallotRules(sim.BallotRules{Approver: &legal, Then: []sim.Person{chief}})
	})
	approve := func(by sim.Person, submission int, after time.Duration) *sim.State {
		require.Equal(t, &by, tb.wait(after).Awaited())
		return tb.do(func(s *sim.State) ([]sim.Body, error) { return s.Approve(by, submission) })
	}
	tb.play("First wording.")
	assert.Nil(t, approve(legal, 1, time.Minute).Round(1).Statement)
	tb.do(func(s *sim.State) ([]sim.Body, error) { return s.Reword("Second wording.") })
	approve(legal, 2, 2*time.Minute)
	r := approve(chief, 2, 3*time.Minute).Round(1)
	assert.Equal(t, "Second wording.", r.Statement.Text)
	assert.Equal(t, []sim.SignOff{
		{Submission: 1, By: legal, Accepted: true, Waited: time.Minute},
		{Submission: 2, By: legal, Accepted: true, Waited: 2 * time.Minute},
		{Submission: 2, By: chief, Accepted: true, Waited: 3 * time.Minute},
	}, r.SignOffs)
}

func TestWriteFirstHoldsBackTheAdvisorInEveryRound(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t), func(h *sim.Header) { h.Settings.WriteFirst = true })
	for range 2 {
		assert.Empty(t, tb.state().CurrentRound().Ballot.Options)
		assert.ErrorContains(t, tb.state().CanVote("A"), "held back")
		s := tb.do(func(s *sim.State) ([]sim.Body, error) { return s.Propose(sim.Wording{Text: "Ours.", Author: ada}) })
		assert.Len(t, s.CurrentRound().Ballot.Options, 3)
		tb.play("B")
	}
}

func TestAFactThatBreaksInALongPressConferenceOutdatesTheOptions(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t, func(sc *presets.Scenario) {
		sc.Facts[1].Chance = new(0.0)
		sc.Injects = lists.Without(sc.Injects, func(i presets.Inject) bool { return i.ID != "leak" })
		sc.Injects[0].When = presets.Trigger{Hour: 1, Minute: 5}
	}).withMail()
	tb.do(openPress)
	tb.do(answering("A good answer."))
	s := tb.skipTo(70 * time.Minute)
	require.Contains(t, newsTimes(s), "leak")
	_, redrafted := sim.CausedBy[sim.Redrafted](s, "")
	assert.True(t, redrafted)
}

func TestAPressConferenceThatOutlastsTheClockIsStillScored(t *testing.T) {
	t.Parallel()
	answered := func() *table {
		tb := seatTimed(t, quiet).withMail()
		tb.do(openPress)
		tb.do(answering("A good answer."))
		return tb
	}
	tb := answered()
	tb.skipTo(70 * time.Minute)
	s := tb.do((*sim.State).ClosePress)
	assert.Nil(t, s.Round(1).Statement, "the team could not vote meanwhile")
	assert.Equal(t, 85*time.Minute, tb.skipTo(90*time.Minute).Round(1).Said)

	s = answered().skipTo(4 * time.Hour)
	assert.Equal(t, sim.StatusFinished, s.Status)
	assert.NotEmpty(t, s.Conference(1).Changes)
	assert.NotNil(t, s.Epilogue())
}
