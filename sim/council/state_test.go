package council_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"crisisdrill/internal/lang"
	_ "crisisdrill/internal/seeded"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/council"
	"crisisdrill/sim/engine"
)

type decision = func(*council.State) ([]sim.Body, error)

var ada, ben = sim.Person{ID: "ada", Name: "Ada"}, sim.Person{ID: "ben", Name: "Ben"}

func (*script) Retrieve(context.Context, sim.Room, *presets.Scenario, ...string) (sim.Material, error) {
	return sim.Material{}, nil
}

// script is a council's voice, library and web. Each remark differs from all the others.
type script struct {
	sim.Voice
	// fails says which calls fail, by kind or name and by speaker.
	fails    func(call, speaker string) error
	mu       sync.Mutex
	views    []council.View
	searches int
}

func (*script) Usage(context.Context) (sim.Usage, error) { return sim.Usage{}, nil }

func (c *script) Assemble(_ context.Context, agenda council.Agenda) (advisors []council.Advisor, _ error) {
	for _, name := range strings.Fields("Ann Bo Cy Di Ed Flo")[:agenda.Seats] {
		advisors = append(advisors, council.Advisor{Name: name, Emotion: presets.Joy})
	}
	return advisors, c.fails("assemble", "")
}

func (*script) Queries(_ context.Context, agenda council.Agenda) ([]string, error) {
	return slices.Repeat([]string{agenda.Me.Name}, 5), nil
}

func (c *script) Search(_ context.Context, query string, _ lang.Lang) ([]sim.Page, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.searches++
	return []sim.Page{{URL: "https://example.org/" + query, Excerpt: "On " + query}}, c.fails("search", query)
}

func (c *script) Remark(_ context.Context, kind council.Kind, view council.View) (council.Remark, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.views = append(c.views, view)
	remark := council.Remark{Text: fmt.Sprint("Point ", len(c.views)), Cites: []int{1, 2, 3, 4, 5, 99}}
	if kind == council.Reply {
		remark.To, remark.Attitude = 1, council.Disputes
	}
	return remark, c.fails(string(kind), view.Me.Name)
}

func (c *script) Judge(_ context.Context, view council.View) (council.Map, error) {
	if view.Draft == nil {
		return council.Map{Consensus: []string{"draft"}}, c.fails("draft", "")
	}
	return council.Map{Consensus: []string{fmt.Sprint("reviewed after ", len(view.Remarks))}}, c.fails("review", "")
}

func (*script) Word(context.Context, council.View) (presets.Strategy, error) {
	return presets.Strategy{}, errors.ErrUnsupported
}

// rig is a council in memory.
type rig struct {
	*script
	t      require.TestingT
	drill  *engine.Log
	engine *engine.Engine
}

func convene(t require.TestingT, convened council.Convened, fails func(call, speaker string) error) (*rig, *council.State) {
	c := &rig{script: &script{fails: fails}, t: t, drill: engine.InMemory(&sim.State{}, time.Now)}
	c.engine = &engine.Engine{
		Voice: func(sim.Header) sim.Voice { return c.script }, Retriever: c.script, Web: c.script,
		Now: time.Now, Log: slog.New(slog.DiscardHandler),
	}
	convened.Question = "Recall or wait?"
	opening, err := council.Convene(sim.Header{Lang: lang.English, Settings: sim.Settings{Model: "script"}}, convened)
	require.NoError(t, err)
	_, err = c.drill.Create(context.Background(), sim.Stamp(opening, time.Now(), ""))
	require.NoError(t, err)
	return c, c.do(func(*council.State) ([]sim.Body, error) { return nil, nil })
}

func (c *rig) do(decide decision) *council.State {
	_, err := engine.Do(context.Background(), c.drill, "", decide)
	require.NoError(c.t, err)
	_, err = c.engine.Advance(context.Background(), c.drill, c.drill, nil)
	require.NoError(c.t, err)
	s, err := engine.Load[*council.State](context.Background(), c.drill)
	require.NoError(c.t, err)
	return s
}

func failing(calls ...string) func(call, speaker string) error {
	return func(call, speaker string) error {
		if slices.Contains(calls, call+speaker) {
			return sim.Unusable
		}
		return nil
	}
}

func directing(d council.Direction) decision {
	return func(s *council.State) ([]sim.Body, error) { return s.Direct(ada, d) }
}

func TestACouncilOpensDebatesAndIsMapped(t *testing.T) {
	t.Parallel()
	c, s := convene(t, council.Convened{Panel: council.Panel{Made: 5}, Web: true}, failing())
	assert.Equal(t, []string{"reviewed after 10"}, s.Map.Consensus)
	assert.Equal(t, 5*council.MaxSearches, c.searches)
	require.Len(t, s.Remarks, 10)
	for i, remark := range s.Remarks {
		assert.Equal(t, []int{remark.Advisor}, remark.Cites, "each cites its own reading, and nothing else")
		if i < 5 {
			assert.Empty(t, c.views[i].Remarks, "openings are independent")
		} else {
			assert.Equal(t, s.Remarks[:i], c.views[i].Remarks, "each hears all before it")
		}
	}
	_, err := s.Direct(ada, council.DrawMap)
	require.ErrorContains(t, err, "Nothing has been said")

	c.do(directing(council.Narrow))
	s = c.do(func(s *council.State) ([]sim.Body, error) { return s.Interject(ben, 1, "And the cost?") })
	answer, heard := s.Remarks[11], c.views[10]
	assert.Equal(t, "Ann", answer.Name)
	assert.NotEqual(t, presets.Joy, answer.Mood, "being disputed by everyone tells")
	assert.True(t, heard.Narrowing)
	assert.Equal(t, "And the cost?", heard.Asked.Text)
}

func TestAFailureCostsACouncilOnlyThatContribution(t *testing.T) {
	t.Parallel()
	five := council.Convened{Panel: council.Panel{Made: 5}, Web: true}
	_, s := convene(t, five, failing("openingBo", "replyBo", "searchCy"))
	for _, remark := range s.Remarks {
		assert.Equal(t, remark.Name == "Bo", remark.Text == "")
		assert.Equal(t, remark.Name == "Bo" || remark.Name == "Cy", len(remark.Cites) == 0)
	}
	researched, _ := sim.CausedBy[council.Researched](s, "")
	assert.Equal(t, []int{3}, researched.Unsearched)
	assert.NotNil(t, s.Map)

	c, s := convene(t, council.Convened{Panel: five.Panel}, failing("assemble", "review"))
	assert.Zero(t, c.searches, "the web is searched only on request")
	assert.Equal(t, council.Archetypes[0], s.Advisors[0].Archetype)
	assert.Equal(t, []string{"draft"}, s.Map.Consensus)
	c.fails = failing()
	assert.Equal(t, []string{"reviewed after 10"}, c.do(directing(council.DrawMap)).Map.Consensus, "a draft that missed the debate can be redrawn")

	c, s = convene(t, five, failing("draft"))
	assert.Nil(t, s.Map)
	c.fails = failing()
	assert.NotNil(t, c.do(directing(council.DrawMap)).Map)
}

// TestACouncilKeepsTheTurnRules also cuts the log short anywhere, as a crash or an impatient human would.
func TestACouncilKeepsTheTurnRules(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		seats := rapid.IntRange(council.MinMade, council.MaxMade).Draw(t, "seats")
		lost := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("replyAnn replyBo replyCy openingDi nudge recap")), 0, 3).Draw(t, "lost")
		c, s := convene(t, council.Convened{Panel: council.Panel{Made: seats}}, failing(lost...))
		for range rapid.IntRange(1, 4).Draw(t, "moves") {
			c.drill = engine.InMemory(&sim.State{}, time.Now)
			_, err := c.drill.Create(context.Background(), s.Events[:rapid.IntRange(3, len(s.Events)).Draw(t, "cut")])
			require.NoError(t, err)
			seat, direction := rapid.IntRange(0, seats).Draw(t, "seat"), rapid.SampledFrom([]council.Direction{"", "", council.AnotherPass, council.SumUp, council.DrawMap}).Draw(t, "direction")
			s = c.do(func(s *council.State) ([]sim.Body, error) {
				if bodies, err := s.Direct(ada, direction); err == nil {
					return bodies, nil
				}
				return s.Interject(ben, seat, "Why?")
			})
		}
		require.True(t, s.Waiting())
		require.NotNil(t, s.Map)

		var previous, called, run int
		heard := map[int]bool{}
		for _, event := range s.Events {
			if directed, is := event.Body.(council.Directed); is && directed.Direction == council.AnotherPass {
				run = 0
			}
			switch e, _ := event.Body.(council.Remarked); e.Kind {
			case council.Interjection:
				previous, called, run = 0, e.To, 0
			case council.Reply:
				require.NotEqual(t, previous, e.Advisor)
				require.True(t, e.Advisor == called || called == 0 && (!heard[e.Advisor] || len(heard) == seats))
				run++
				require.LessOrEqual(t, run, seats)
				previous, called, heard[e.Advisor] = e.Advisor, 0, true
			}
		}
		require.Len(t, heard, seats)
	})
}
