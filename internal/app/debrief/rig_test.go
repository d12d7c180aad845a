package debrief_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"crisisdrill/charts"
	"crisisdrill/internal/account"
	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/app/directory"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/llm"
	"crisisdrill/internal/modeltest"
	"crisisdrill/internal/store/storetest"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/prompt"
	"crisisdrill/sim/voice"
)

const (
	denial  = "We are sorry for any concern this has caused. We have had no earlier complaints. We will publish an independent inspection report within 24 hours."
	apology = "We were wrong, and we are sorry. We know that you were hurt and frightened. We will refund every order by Friday. We have recalled every lid, and an independent lab will publish its findings."
)

var (
	ada     = sim.Person{ID: "u1", Name: "Ada"}
	painter = charts.New("")
)

// A rig is a desk, with an engine to play drills for it.
type rig struct {
	debrief.Reporter
	t       testing.TB
	model   *modeltest.Server
	elapsed atomic.Int64
	// luck changes the seed of the drills that it starts.
	luck uint64
}

func offlineRig(t testing.TB) *rig {
	g, st := &rig{t: t}, storetest.SQLite(t)
	voices := &voice.Source{Book: &account.Book{Store: st, Now: time.Now}, Prompts: prompt.Builtin()}
	g.Reporter = debrief.Reporter{Store: st, Voices: voices, Painter: painter, Engine: &engine.Engine{
		Voice: voices.For, Retriever: sim.NoMaterial{}, Log: slog.New(slog.DiscardHandler),
		Now: func() time.Time {
			return time.Date(2030, 3, 4, 9, 0, 0, 0, time.UTC).Add(time.Duration(g.elapsed.Load()))
		},
	}}
	return g
}

// connect sets a model, for what is done from now on.
func (g *rig) connect(options modeltest.Options) *rig {
	g.model = modeltest.New(g.t, options)
	client, err := llm.New(g.model.Config(), g.Engine.Log)
	require.NoError(g.t, err)
	g.Voices.Book.Model, g.Voices.Model = client, client.Name()
	return g
}

func modelRig(t testing.TB) *rig { return offlineRig(t).connect(modeltest.Options{}) }

// tea returns a copy of the tea scenario, which a test may change.
func tea(t testing.TB, l lang.Lang) *presets.Scenario { return copyOf(t, "tea_safety", l) }

func copyOf(t testing.TB, key string, l lang.Lang) *presets.Scenario {
	builtin, _ := presets.Builtin(key, l)
	data, err := json.Marshal(builtin)
	require.NoError(t, err)
	var scenario presets.Scenario
	require.NoError(t, json.Unmarshal(data, &scenario))
	return &scenario
}

// withSecret is the tea scenario with only its first fact, the earlier complaints, which comes out
// in a given round and no sooner.
func withSecret(t testing.TB, l lang.Lang, round int) *presets.Scenario {
	scenario := tea(t, l)
	scenario.Facts = scenario.Facts[:1]
	scenario.Facts[0].Chance, scenario.Facts[0].Severity = new(0.0), presets.Grave
	scenario.Injects = []presets.Inject{{ID: "leak", Title: scenario.Title, Text: scenario.Facts[0].Text, When: presets.Trigger{Round: round}, Reveals: []string{scenario.Facts[0].ID}}}
	return scenario
}

func (g *rig) drill(id string) *engine.Log { return engine.Open(g.Store, id, g.Engine.Now) }

// do makes a decision, and lets the drill run until it waits again.
func (g *rig) do(id string, decide sim.Decision) *sim.State {
	g.t.Helper()
	d := g.drill(id)
	_, err := engine.Do(g.t.Context(), d, "", decide)
	if errors.Is(err, sim.ErrNoDrill) {
		opening, startErr := decide(nil)
		require.NoError(g.t, startErr)
		_, err = d.Create(g.t.Context(), sim.Stamp(opening, g.Engine.Now(), ""))
	}
	require.NoError(g.t, err)
	_, err = g.Engine.Advance(g.t.Context(), d, logOf{g, id}, nil)
	require.NoError(g.t, err)
	s, _ := d.Known()
	return s.(*sim.State)
}

type logOf struct {
	*rig
	id string
}

func (l logOf) Append(ctx context.Context, length int, events [][]byte) error {
	return l.Store.Append(ctx, l.id, length, events)
}

func wait(*sim.State) ([]sim.Body, error) { return nil, nil }

// play starts a drill of some rounds, and makes some moves in it.
func (g *rig) play(id string, scenario *presets.Scenario, rounds int, moves ...string) *sim.State {
	g.t.Helper()
	s := g.start(id, scenario, sim.Settings{Rounds: rounds})
	for _, move := range moves {
		s = g.do(id, sim.Play(move))
	}
	return s
}

func (g *rig) start(id string, scenario *presets.Scenario, settings sim.Settings) *sim.State {
	g.t.Helper()
	settings.MemoryWindow, settings.VoteTime = 5, time.Minute
	require.NoError(g.t, directory.Directory{Store: g.Store, Now: g.Engine.Now}.NoteUnattended(g.t.Context(), sim.Room{}, id))
	return g.do(id, func(*sim.State) ([]sim.Body, error) {
		return sim.Start(sim.Header{ID: id, Facilitator: ada, Seed: 7 + g.luck, Settings: g.Voices.Stamp(settings)}, scenario)
	})
}

// branch replays a round of a drill with another statement.
func (g *rig) branch(id string, s *sim.State, round int, text string) *sim.State {
	events, err := s.Branch(id, ada, round, sim.Statement{Text: text}, nil, g.Engine.Now())
	require.NoError(g.t, err)
	_, err = g.drill(id).Create(g.t.Context(), events)
	require.NoError(g.t, err)
	return g.do(id, wait)
}

func (g *rig) report(s *sim.State) *debrief.Report {
	g.t.Helper()
	report, err := g.Report(g.t.Context(), s, debrief.Order{FillGaps: true})
	require.NoError(g.t, err)
	return report
}

func render(t testing.TB, report *debrief.Report, format debrief.Format) string {
	t.Helper()
	data, err := report.Render(debrief.Whole, format)
	require.NoError(t, err)
	return string(data)
}

func brief(t testing.TB, report *debrief.Report, format debrief.Format) string {
	t.Helper()
	data, err := report.Render(debrief.Brief, format)
	require.NoError(t, err)
	return string(data)
}

// everything is a report in all its formats.
func everything(t testing.TB, report *debrief.Report) (all string) {
	for _, format := range debrief.Formats {
		all += render(t, report, format)
	}
	return all
}

// judging returns the judge's requests so far.
func (g *rig) judging() (requests []modeltest.Request) {
	for _, request := range g.model.Requests() {
		if strings.HasPrefix(request.Name, "judge") || strings.HasPrefix(request.Name, "verdict") {
			requests = append(requests, request)
		}
	}
	return requests
}

// answer scripts the model's response to one question.
func (g *rig) answer(name string, response modeltest.Response) {
	g.model.Answer(func(r modeltest.Request) (modeltest.Response, bool) { return response, r.Name == name })
}

// A finding is what the auditor says of a sentence. Sentences and facts count from 1.
type finding struct {
	sentence int
	kind     sim.EntryKind
	fact     int
}

// audit is an auditor's answer.
func audit(findings ...finding) modeltest.Response {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprintf(`{"sentence":%d,"words":"","kind":%q,"fact":%d,"keeps":0,"hours":0,"takes":0,"resource":0,"amount":0}`, f.sentence, f.kind, f.fact))
	}
	return modeltest.Response{JSON: `{"findings":[` + strings.Join(all, ",") + `],"answers":[]}`}
}

// marks is a judge's answer that says the same on every criterion.
func marks(level, reason, better string) modeltest.Response {
	all := map[string]any{}
	for _, criterion := range []string{"responsibility", "empathy", "remedy", "evidence", "consistency"} {
		all[criterion] = map[string]any{"sentence": 2, "post": 1, "level": level, "reason": reason, "better": better}
	}
	return modeltest.Response{Set: map[string]any{"marks": all}}
}

func markOf(round debrief.Round, criterion debrief.Criterion) (found debrief.Mark) {
	for _, mark := range round.Assessment.Marks {
		if mark.Criterion == criterion {
			found = mark
		}
	}
	return found
}
