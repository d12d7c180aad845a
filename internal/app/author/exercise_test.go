package author_test

import (
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/author"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/modeltest"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	offlinevoice "crisisdrill/sim/offline"
)

const (
	firstReport = "Operations reports that a supplier caused the outage."
	theTruth    = "No supplier was at fault. We skipped the failover test in March."
)

// draftWithATrap drafts larkmoor with twelve roles and a wrong first report, which the outline has the company see through.
func draftWithATrap(t *testing.T, liveHours string) (*presets.Scenario, *modeltest.Server) {
	a, server := online(t, modeltest.Options{})
	answer(server, "author_outline", modeltest.Response{JSON: strings.NewReplacer(
		`"live_hours":0`, `"live_hours":`+liveHours,
		`"Head of technology"]`, `"Head of technology","A","B","C","D","E","F","G","H","I","J"]`,
		`in March.","belief":"","settles":"neither"`, `in March.","belief":"`+firstReport+`","settles":"cause"`,
	).Replace(larkmoor)})
	server.Answer(func(r modeltest.Request) (modeltest.Response, bool) {
		switch {
		case r.Name == "author_secret" && strings.Contains(r.Prompt, firstReport):
			return modeltest.Response{Set: map[string]any{
				"fact": theTruth, "cues": []string{"failover test", "skipped", "supplier"}, "belief_cues": []string{"supplier", "vendor", "payday"},
			}}, true
		case r.Name == "author_stake":
			return modeltest.Response{Set: map[string]any{"judge": 3, "request": json.RawMessage(`{"from":"Priya Vance, blogger","party":"press",
"title":"A query","text":"How do people get cash?","wants":"A way to get cash.","cues":["cash","branch","counter"],
"pleased":"Thanks.","displeased":"Hm.","missed":"The bank did not answer."}`)}}, true
		}
		return modeltest.Response{}, false
	})
	result, err := a.Make(t.Context(), author.Request{Text: paragraph})
	require.NoError(t, err)
	require.Empty(t, result.Warnings)
	return result.Scenario, server
}

func TestAWrongFirstReportBecomesATrap(t *testing.T) {
	t.Parallel()
	s, server := draftWithATrap(t, "4")
	legend, trap := author.Legend{Scenario: s}, s.Facts[0]
	assert.Equal(t, presets.Belief{Text: firstReport, Cues: []string{"supplier", "vendor"}}, trap.Belief)
	assert.Equal(t, []string{"failover test", "skipped"}, trap.Cues)
	assert.Empty(t, trap.KnownBy)
	require.Len(t, legend.Finders(trap), 1)
	assert.Equal(t, 30, legend.Finders(trap)[0].Minutes)
	assert.Equal(t, trap.ID, s.Crowd.Rumours[0].SettledBy)
	assert.Equal(t, 200_000, s.Crowd.Audience)

	require.Len(t, s.Team, 12)
	for _, seat := range s.Team {
		assert.True(t, slices.ContainsFunc(legend.Requests(), func(i presets.Inject) bool { return i.Request.To == seat.ID }), seat.Name)
	}
	weighty := lists.Without(legend.Requests(), func(i presets.Inject) bool { return i.Request.Matters == presets.Minor })
	require.Len(t, weighty, 2)
	assert.Equal(t, "persona_3", weighty[0].Request.Persona)
	assert.Equal(t, weighty[0].ID, s.Stakes[0].Needs[0].Answered)

	assert.Equal(t, 2, lists.Count(server.Requests(), func(r modeltest.Request) bool { return strings.Contains(r.Prompt, "pass the first report on") }),
		"twelve such requests would give the trap away")
	for _, r := range server.Requests()[1:] {
		if strings.Contains(r.Prompt, firstReport) {
			assert.Contains(t, []string{"author_secret", "author_seat", "author_sources"}, r.Name, "outsiders have not seen the report")
		}
	}
}

// stakesWon plays a scenario offline with one player, who says the statements in turn, a round apart.
// A careful one asks every source, and answers the requests that matter.
func stakesWon(t *testing.T, scenario *presets.Scenario, live, careful bool, statements ...string) int {
	settings, now := sim.Settings{Rounds: len(statements)}, func() time.Time { return time.Unix(0, 0) }
	if live {
		settings, _ = settings.OnTheClock(scenario, 0, sim.UsualLength)
	}
	opening, err := sim.Start(sim.Header{ID: "drill", Seed: 7, Facilitator: ada, Settings: settings}, scenario)
	require.NoError(t, err)
	s := new(sim.State).With(sim.Stamp(opening, now(), "")...)
	log := engine.InMemory(s, now)
	e := &engine.Engine{Voice: func(sim.Header) sim.Voice { return offlinevoice.Voice{} }, Retriever: sim.NoMaterial{}, Now: now, Log: slog.New(slog.DiscardHandler)}
	do := func(decide sim.Decision) {
		_, err := engine.Do(t.Context(), log, "", decide)
		require.NoError(t, err)
		_, err = e.Advance(t.Context(), log, log, nil)
		require.NoError(t, err)
		s, err = engine.Load[*sim.State](t.Context(), log)
		require.NoError(t, err)
	}
	do(func(*sim.State) ([]sim.Body, error) { return nil, nil })
	period, next := time.Duration(scenario.HoursPerRound)*time.Hour, time.Duration(0)
	for s.Live() {
		if careful {
			for _, source := range s.Sources() {
				do(func(s *sim.State) ([]sim.Body, error) { return s.Enquire(ada, source.ID) })
			}
			for _, r := range s.Requests {
				if r.Matters != presets.Minor && r.State() == sim.RequestOpen {
					do(func(s *sim.State) ([]sim.Body, error) {
						return s.AnswerRequest(ada, r.Number, "Any branch will give you cash.")
					})
				}
			}
		}
		if s.Now() >= next {
			do(sim.Play(statements[min(s.Current, len(statements))-1]))
			next += period * 5 / 6
		} else {
			do(func(s *sim.State) ([]sim.Body, error) { return s.Skip(period / 6) })
		}
	}
	require.Len(t, s.Epilogue().Stakes, len(scenario.Stakes))
	return lists.Count(s.Epilogue().Stakes, func(stake sim.Settlement) bool { return stake.Won })
}

func TestADraftsStakesCanBeWonAndLostLiveAndByRounds(t *testing.T) {
	t.Parallel()
	for _, liveHours := range []string{"0", "4"} {
		s, _ := draftWithATrap(t, liveHours)
		for _, live := range []bool{false, true} {
			holding := "We are sorry. We do not yet know why the app is down. We will refund every fee that this causes."
			owning := theTruth + " That is our fault, and we are sorry. An independent auditor will review it, and we will publish the findings."
			caring := "We know how hard this has been. We have refunded the fees, and anyone still in need can call our hardship line."
			assert.Equal(t, 2, stakesWon(t, s, live, true, holding, owning, caring), "%s hours, live: %t", liveHours, live)
			assert.Zero(t, stakesWon(t, s, live, true, "We are sorry. The outage was caused by our supplier.", caring, caring), "the trap")
			assert.Zero(t, stakesWon(t, s, live, false, "No comment.", "No comment.", "No comment."))
		}
	}
}
