package sim_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/store"
	"crisisdrill/internal/store/storetest"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
)

const testScenario = `
key: test
title: Test
organisation: Acme
briefing: Something broke.
personas:
  - {id: vic, name: Vic, role: victim, description: Was hurt., stance: -0.4, influence: 0.5}
  - {id: kim, name: Kim, role: kol, description: Comments., stance: 0, influence: 1}
  - {id: sue, name: Sue, role: supporter, description: A fan., stance: 0.4, influence: 0.5}
facts:
  - {id: knew, text: Acme knew., known_by: [company]}
  - {id: clean, text: The rest is clean., clears: true}
injects:
  - {id: leak, title: Leak, text: A memo leaks., when: {round: 3}, reveals: [knew]}
  - {id: lab, title: Lab, text: A lab reports., reveals: [clean]}
  - {id: anger, title: Anger, text: People are angry., when: {after: denial}}
  - {id: slump, title: Slump, text: Shares fall., when: {stance_below: -0.25}}
  - {id: late, title: Late, text: Days go by., when: {hour: 72}}
resources:
  - {id: cash, name: Cash, amount: 100}
team:
  - {id: legal, name: Legal, briefing: Be careful.}
`

func scenario(t testing.TB, changes ...func(*presets.Scenario)) *presets.Scenario {
	sc, err := presets.Load([]byte(testScenario))
	require.NoError(t, err)
	for _, change := range changes {
		change(sc)
	}
	return sc
}

// puppet is a voice that reads its answers from words in the statement, so that a test states the
// model's part in a move such as "good promise".
type puppet struct {
	sim.Voice
	mu     sync.Mutex
	scenes []sim.Scene
	// react, if set, may replace a reaction.
	react func(context.Context, sim.Scene, *sim.Reaction) error
	// audit, if set, replaces the findings.
	audit func(sim.AuditView) []sim.Finding
}

func (*puppet) Usage(context.Context) (sim.Usage, error) { return sim.Usage{}, nil }

func (*puppet) Advise(_ context.Context, c sim.AdvisorView) (presets.Strategy, error) {
	return c.Template, nil
}

func (p *puppet) React(ctx context.Context, scene sim.Scene) (sim.Reaction, error) {
	p.mu.Lock()
	p.scenes = append(p.scenes, scene)
	react := p.react
	p.mu.Unlock()
	reaction := sim.Reaction{Post: scene.Persona.Name + " on: " + scene.Statement, Sentiment: lang.Neutral}
	switch {
	case strings.Contains(scene.Statement, "good"):
		reaction.Verdict = 1
	case strings.Contains(scene.Statement, "bad"):
		reaction.Verdict = -1
	}
	if react == nil {
		return reaction, nil
	}
	err := react(ctx, scene, &reaction)
	return reaction, err
}

func (*puppet) FollowUp(context.Context, sim.FollowUpView) (sim.FollowUp, error) {
	return sim.FollowUp{Reply: "Quite.", Sentiment: lang.Neutral}, nil
}

func (*puppet) Comment(_ context.Context, view sim.CommentsView) (texts []string, _ error) {
	for i, wanted := range view.Wanted {
		texts = append(texts, fmt.Sprint("Stranger ", i, " in round ", view.Round, ": ", wanted.Type))
	}
	return texts, nil
}

func (*puppet) Reflect(context.Context, sim.ReflectionView) (string, error) { return "Noted.", nil }

func (p *puppet) Audit(_ context.Context, h sim.AuditView) (findings []sim.Finding, _ error) {
	if p.audit != nil {
		return p.audit(h), nil
	}
	for word, finding := range map[string]sim.Finding{
		"deny":    {Kind: sim.Denial, Fact: "knew"},
		"dispute": {Kind: sim.Denial, Fact: "clean"},
		"confess": {Kind: sim.Admission, Fact: "clean"},
		"open up": {Kind: sim.Scrutiny},
		"admit":   {Kind: sim.Admission, Fact: "knew"},
		"promise": {Kind: sim.Promise, Hours: 24},
		"deliver": {Kind: sim.Delivery, Keeps: 1},
	} {
		if strings.Contains(h.Sentences[0], word) {
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

func (*puppet) Rule(_ context.Context, p sim.ActionView) (sim.Assessment, error) {
	a := sim.Assessment{Chance: 1, Cost: sim.Cost{Resource: "cash", Amount: 60}, Hours: 2, Keeps: []int{1}}
	if strings.Contains(p.Action, "gamble") {
		a.Chance, a.Amount, a.Setback = 0.5, 1, "The van broke down."
	}
	return a, nil
}

// sceneOf returns what a persona last saw in a round.
func (p *puppet) sceneOf(persona string, round int) (found sim.Scene) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, scene := range p.scenes {
		if scene.Persona.ID == persona && scene.Round == round {
			found = scene
		}
	}
	return found
}

var (
	ada = sim.Person{ID: "ada", Name: "Ada"}
	ben = sim.Person{ID: "ben", Name: "Ben"}
)

// A table is a drill on a real store, with a clock that the test moves.
type table struct {
	t      *testing.T
	store  store.Store
	drill  *engine.Log
	engine *engine.Engine
	voice  *puppet
	clock  time.Time
}

func seat(t *testing.T, sc *presets.Scenario, changes ...func(*sim.Header)) *table {
	tb := &table{t: t, store: storetest.SQLite(t), voice: &puppet{}, clock: time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)}
	now := func() time.Time { return tb.clock }
	tb.drill = engine.Open(tb.store, "drill", now)
	tb.engine = &engine.Engine{
		Voice: func(sim.Header) sim.Voice { return tb.voice }, Retriever: sim.NoMaterial{}, Now: now, Log: slog.New(slog.DiscardHandler),
	}
	header := sim.Header{ID: "drill", Facilitator: ada, Settings: sim.Settings{Rounds: 4, MemoryWindow: 5, VoteTime: time.Minute, Model: "puppet"}}
	for _, change := range changes {
		change(&header)
	}
	opening, err := sim.Start(header, sc)
	require.NoError(t, err)
	_, err = tb.drill.Create(t.Context(), sim.Stamp(opening, tb.clock, ""))
	require.NoError(t, err)
	tb.advance()
	return tb
}

// Append makes the table its drill's sim.Appender.
func (tb *table) Append(ctx context.Context, length int, events [][]byte) error {
	return tb.store.Append(ctx, "drill", length, events)
}

func (tb *table) advance() *sim.State {
	tb.t.Helper()
	_, err := tb.engine.Advance(tb.t.Context(), tb.drill, tb, nil)
	require.NoError(tb.t, err)
	return tb.state()
}

func (tb *table) state() *sim.State {
	known, _ := tb.drill.Known()
	return known.(*sim.State)
}

func (tb *table) try(decide sim.Decision) error {
	_, err := engine.Do(tb.t.Context(), tb.drill, "", decide)
	return err
}

func (tb *table) do(decide sim.Decision) *sim.State {
	tb.t.Helper()
	require.NoError(tb.t, tb.try(decide))
	return tb.advance()
}

func (tb *table) play(moves ...string) (s *sim.State) {
	tb.t.Helper()
	for _, move := range moves {
		s = tb.do(sim.Play(move))
	}
	return s
}

func (tb *table) vote(voter, letter string) *sim.State {
	tb.t.Helper()
	s := tb.state()
	require.NoError(tb.t, tb.store.Vote(tb.t.Context(), "drill", s.CurrentRound().Ballot.ID, store.Vote{Voter: voter, Choice: letter, Cause: voter + letter}))
	return tb.advance()
}

// wait lets time pass, with each step taken when it is due.
func (tb *table) wait(d time.Duration) *sim.State {
	end := tb.clock.Add(d)
	for due := tb.state().Due(); !due.IsZero() && due.Before(end); due = tb.advance().Due() {
		tb.clock = due
	}
	return tb.beDown(end.Sub(tb.clock))
}

// beDown lets time pass with no step taken until its end.
func (tb *table) beDown(d time.Duration) *sim.State {
	tb.clock = tb.clock.Add(d)
	return tb.advance()
}

// inMemory plays moves with no store, which is quick enough for many seeds. The drill ends with them.
func inMemory(t require.TestingT, sc *presets.Scenario, voice *puppet, seed uint64, moves ...string) *sim.State {
	ctx, now := context.Background(), func() time.Time { return time.Time{} }
	opening, err := sim.Start(sim.Header{ID: "drill", Seed: seed, Settings: sim.Settings{Rounds: len(moves), Model: "puppet"}}, sc)
	require.NoError(t, err)
	log := engine.InMemory(&sim.State{}, now)
	_, err = log.Create(ctx, sim.Stamp(opening, now(), ""))
	require.NoError(t, err)
	e := &engine.Engine{Voice: func(sim.Header) sim.Voice { return voice }, Retriever: sim.NoMaterial{}, Now: now, Log: slog.New(slog.DiscardHandler)}
	s, err := e.Play(ctx, log, inTurn(moves))
	require.NoError(t, err)
	return s
}

func inTurn(moves []string) func(context.Context, *sim.State) (sim.Decision, error) {
	return func(_ context.Context, s *sim.State) (sim.Decision, error) { return sim.Play(moves[s.Current-1]), nil }
}

func moveOf(s *sim.State, round int, persona string) sim.StanceChange {
	move, _ := s.Round(round).Score.Changes.Of(persona)
	return move
}

func reckoned(s *sim.State, round int) (kinds []sim.Cause) {
	for _, reckoning := range s.Round(round).Score.Consequences {
		kinds = append(kinds, reckoning.Kind)
	}
	return kinds
}
