package sim_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func (*talkingPuppet) Correspond(_ context.Context, view sim.MailView) (sim.PressReply, error) {
	if strings.Contains(view.Text, "good") {
		return sim.PressReply{Reply: "Thanks.", Verdict: 1}, nil
	}
	return sim.PressReply{Reply: "Hm."}, nil
}

func (tb *table) withMail() *table {
	tb.engine.Voice = func(sim.Header) sim.Voice { return &talkingPuppet{puppet: tb.voice} }
	return tb
}

var lee, kit = sim.Person{ID: "lee", Name: "Lee"}, sim.Person{ID: "kit", Name: "Kit"}

func withRequest(sc *presets.Scenario) {
	sc.Team = append(sc.Team, presets.Seat{ID: "press", Name: "Press", Briefing: "Be quick."})
	sc.Injects = []presets.Inject{{
		ID: "query", Title: "MARKER title", Text: "MARKER question", When: presets.Trigger{Minute: 5},
		Request: &presets.Request{From: "The Gazette", Party: presets.Press, To: "legal", Minutes: 20, Matters: presets.Grave, Wants: "MARKER wants"},
	}}
	sc.Stakes = []presets.Stake{{Title: "Coverage", Won: "Fair.", Lost: "Hostile.", Needs: []presets.Condition{{Answered: "query"}, {Never: presets.FalseClaim}}}}
	for i := range sc.Facts {
		sc.Facts[i].Chance = new(0.0)
	}
}

func (tb *table) take(player sim.Person, seat string) *sim.State {
	return tb.do(func(s *sim.State) ([]sim.Body, error) { return s.TakeRole(player, seat) })
}

func answer(by sim.Person, text string) sim.Decision {
	return func(s *sim.State) ([]sim.Body, error) { return s.AnswerRequest(by, 1, text) }
}

func (tb *table) stop() *sim.State {
	return tb.do(func(s *sim.State) ([]sim.Body, error) { return s.Stop(sim.Usage{}) })
}

func TestARequestIsItsRolesAloneOnceSomeoneHasTheRole(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t, withRequest).withMail()
	assert.Empty(t, tb.skipTo(4*time.Minute).Requests)
	assert.Len(t, tb.skipTo(5*time.Minute).Inbox(kit.ID), 1, "an empty role's requests are anyone's")

	s := tb.take(lee, "legal")
	assert.Empty(t, s.Inbox(kit.ID))
	assert.Len(t, s.Inbox(lee.ID), 1)
	assert.Error(t, tb.try(answer(kit, "good")))

	tb.take(kit, "press")
	s = tb.do(func(s *sim.State) ([]sim.Body, error) { return s.PassOn(lee, 1, "press") })
	assert.Empty(t, s.Inbox(lee.ID))
	assert.Equal(t, 25*time.Minute, s.Inbox(kit.ID)[0].Due)

	assert.True(t, tb.do(answer(kit, "We hear you.")).Request(1).TakesAnswer())
	assert.True(t, tb.do(answer(kit, "A good answer.")).Request(1).Satisfied)
	assert.Error(t, tb.try(answer(kit, "good again")))
	s = tb.play("Hello.")
	assert.Equal(t, []sim.Cause{sim.Handled}, reckoned(s, 1))

	for _, audience := range []sim.Audience{sim.ForTeam, sim.ForPublic} {
		seen, err := json.Marshal(s.SeenBy(audience).Events)
		require.NoError(t, err)
		assert.NotContains(t, string(seen), "MARKER")
	}
	assert.Equal(t, []sim.Settlement{{Title: "Coverage", Won: true, Outcome: "Fair.", Reasons: []string{
		"Answered in time, and well: The Gazette.", "Nothing that the team said was shown to be false.",
	}}}, tb.stop().Epilogue().Stakes)
}

func TestAMissedDeadlineIsReportedAndALateAnswerDoesNotUndoIt(t *testing.T) {
	t.Parallel()
	tb := seatTimed(t, withRequest).withMail()
	s := tb.skipTo(25 * time.Minute)
	assert.Equal(t, sim.RequestOverdue, s.Request(1).State())
	require.Len(t, s.Round(1).News, 1)
	assert.Contains(t, s.Round(1).News[0].Text, "Acme did not respond")

	tb.do(answer(kit, "A good answer."))
	s = tb.play("Hello.")
	assert.Equal(t, []sim.Cause{sim.Ignored}, reckoned(s, 1))
	assert.Negative(t, moveOf(s, 1, "sue").Change())
	assert.Equal(t, []string{"Not answered in time: The Gazette."}, tb.stop().Epilogue().Stakes[0].Reasons)
}

func TestAnOrdinaryDrillIsHeldToItsRequestsOnlyOnceSomeoneTakesARole(t *testing.T) {
	t.Parallel()
	plain := seat(t, scenario(t, withRequest)).play("One.", "Two.", "Three.", "Four.")
	assert.Equal(t, sim.RequestOpen, plain.Request(1).State())
	assert.Zero(t, plain.WholeTimeline().Mean().Change())
	assert.True(t, plain.Epilogue().Stakes[0].Won)

	tb := seat(t, scenario(t, withRequest))
	tb.take(lee, "legal")
	assert.Equal(t, []sim.Cause{sim.Ignored}, reckoned(tb.play("One.", "Two."), 2))
}

func TestTellingStaffOneThingAndThePublicAnotherCanComeOut(t *testing.T) {
	t.Parallel()
	leaked := 0
	const seeds = 8
	for seed := range uint64(seeds) {
		tb := seat(t, scenario(t, withRequest, func(sc *presets.Scenario) { sc.Injects, sc.Stakes = nil, nil }), func(h *sim.Header) { h.Seed = seed }).withMail()
		tb.do(func(s *sim.State) ([]sim.Body, error) {
			return s.Send(ada, presets.Staff, "", "Between us, we admit it.")
		})
		s := tb.play("We deny it.")
		assert.Empty(t, reckoned(s, 1), "the public has not heard the note")
		assert.Empty(t, tb.voice.sceneOf("kim", 1).News)
		if news := s.Round(2).News; len(news) > 0 {
			leaked++
			assert.Contains(t, news[0].Text, "Between us, we admit it.")
			assert.Equal(t, []sim.Cause{sim.Exposed, sim.Contradicted}, reckoned(tb.play("Well."), 2))
		}
	}
	assert.Positive(t, leaked)
	assert.Less(t, leaked, seeds)
}

func TestARegulatorReadsLettersAndWritesThem(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t, withRequest, func(sc *presets.Scenario) {
		sc.Injects, sc.Stakes, sc.Personas[0].Role = nil, nil, "regulator"
	})).withMail()
	tb.do(func(s *sim.State) ([]sim.Body, error) {
		return s.Send(ada, presets.Regulator, "", "In confidence, we admit it.")
	})
	s := tb.play("Hello.", "Again.")
	letter, _ := s.Round(1).Reaction("vic")
	assert.True(t, letter.Letter)
	assert.Equal(t, sim.ToldFirst, moveOf(s, 1, "vic").MainCause())
	assert.Zero(t, moveOf(s, 1, "kim").Change())
	assert.Contains(t, tb.voice.sceneOf("vic", 1).News[0].Text, "In confidence")
	assert.Empty(t, tb.voice.sceneOf("kim", 1).News)
	for _, post := range tb.voice.sceneOf("kim", 2).Feed {
		assert.NotEqual(t, "vic", post.Speaker.ID)
	}
}

func TestAnEnquiryTakesTimeAndReplacesAWrongReport(t *testing.T) {
	t.Parallel()
	mistaken := func(sc *presets.Scenario) {
		sc.Injects, sc.Facts[0].KnownBy, sc.Facts[0].Chance, sc.Facts[0].Belief.Text = nil, nil, new(0.0), "It was the supplier."
		sc.Sources = []presets.Source{{ID: "engineers", Name: "Engineers", Minutes: 30, Says: "It was us.", Finds: []string{"knew"}}}
	}
	ask := func(s *sim.State) ([]sim.Body, error) { return s.Enquire(ada, "engineers") }

	tb := seatTimed(t, mistaken)
	tb.do(ask)
	assert.Error(t, tb.try(ask))
	assert.Equal(t, []string{"It was the supplier."}, tb.skipTo(29*time.Minute).SecretsOf(presets.Company))
	assert.Empty(t, reckoned(tb.play("We admit it."), 1), "nobody can confess what they do not know")
	events, err := tb.state().Branch("branch", ben, 1, sim.Statement{Text: "Hello."}, nil, tb.clock)
	require.NoError(t, err)
	branch := new(sim.State).With(events...)
	assert.Equal(t, []string{"It was the supplier."}, branch.SecretsOf(presets.Company), "a branch does not give the trap away")
	assert.Empty(t, branch.Scenario.Facts)
	assert.Empty(t, branch.SeenBy(sim.ForPublic).Beliefs())
	assert.Equal(t, []string{"Acme knew."}, tb.skipTo(30*time.Minute).SecretsOf(presets.Company))
	assert.True(t, tb.state().CurrentRound().Ballot.Complete(), "the advisor has drafted again")
	assert.Equal(t, []sim.Cause{sim.ToldFirst}, reckoned(tb.play("Now we admit it."), 2))

	ordinary := seat(t, scenario(t, mistaken))
	assert.NotEmpty(t, ordinary.do(ask).Beliefs())
	assert.Empty(t, ordinary.play("Hello.").Beliefs())
}

func TestADeadlineStartsWhenTheTeamIsToldOfTheRequest(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t, withRequest))
	tb.play("One.")
	s := tb.take(lee, "legal")
	assert.Equal(t, sim.RequestOpen, s.Request(1).State())
	assert.Equal(t, s.Now()+20*time.Minute, s.Request(1).Due)
	assert.Equal(t, 2, s.LastRoundFor(s.Request(1)))
	assert.Equal(t, sim.RequestOverdue, tb.play("Two.").Request(1).State())
}

func TestOneCommitmentMadeInPrivateAndInPublicCountsOnce(t *testing.T) {
	t.Parallel()
	promised := func(hoursInPublic float64) *table {
		tb := seat(t, scenario(t, quiet, func(sc *presets.Scenario) { sc.Personas[0].Role = "regulator" })).withMail()
		tb.voice.audit = func(view sim.AuditView) []sim.Finding {
			refunds, open := sim.Cost{Resource: "cash", Amount: 70}, lists.Numbered(view.Promises, 1).Number
			return map[string][]sim.Finding{
				"We shall repay them.": {{Kind: sim.Promise, Hours: 24, Cost: refunds}},
				"Refunds are coming.":  {{Kind: sim.Promise, Hours: hoursInPublic, Cost: refunds, Keeps: open}},
				"All are paid.":        {{Kind: sim.Delivery, Keeps: open}},
			}[view.Sentences[0]]
		}
		tb.do(func(s *sim.State) ([]sim.Body, error) {
			return s.Send(ada, presets.Regulator, "", "We shall repay them.")
		})
		s := tb.play("Refunds are coming.")
		assert.Equal(t, 30, s.Resources()[0].Amount, "it is paid for once")
		assert.Empty(t, s.Ledger[1].Flaw)
		assert.True(t, s.Restated(s.Ledger[0]) && !s.Restated(s.Ledger[1]), "the public one stands for both")
		return tb
	}
	record := func(tb *table, persona string) (kinds []sim.Cause) {
		for _, c := range tb.voice.sceneOf(persona, 4).Record {
			kinds = append(kinds, c.Kind)
		}
		return kinds
	}

	kept, broken, late := promised(24), promised(24), promised(72)
	kept.play("All are paid.", "Three.", "Four.")
	broken.play("Two.", "Three.", "Four.")
	for _, persona := range []string{"vic", "kim"} {
		assert.Equal(t, []sim.Cause{sim.Kept}, record(kept, persona))
		assert.Equal(t, []sim.Cause{sim.Broken}, record(broken, persona))
	}
	assert.Equal(t, []sim.Cause{sim.Kept}, reckoned(late.play("Two.", "Three.", "All are paid."), 4), "the public was given a later date")
	assert.Equal(t, []sim.Cause{sim.Broken}, record(late, "vic"), "which does not put off the regulator's")
}
