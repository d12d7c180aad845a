package compare_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/compare"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/offline"
)

// A public reacts to statements as a test says. Runs count from 0 for each statement.
type public func(scene sim.Scene, run int) (sim.Reaction, error)

type scripted struct {
	offline.Voice
	react public
	run   int
}

func (v scripted) React(_ context.Context, scene sim.Scene) (sim.Reaction, error) {
	return v.react(scene, v.run)
}

func (react public) compare(t *testing.T, runs int, moves ...string) (*compare.Result, error) {
	t.Helper()
	var mu sync.Mutex
	trials := map[int]bool{}
	e := &engine.Engine{Retriever: sim.NoMaterial{}, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
	e.Voice = func(s sim.Header) sim.Voice {
		mu.Lock()
		defer mu.Unlock()
		if s.Trial == 0 {
			return offline.Voice{}
		}
		assert.False(t, trials[s.Trial] || s.Trial == 1, "trial %d would share its replies", s.Trial)
		trials[s.Trial] = true
		return scripted{react: react, run: (s.Trial - 2) % compare.MaxRuns}
	}
	scenario, _ := presets.Builtin("tea_safety", lang.English)
	plain := *scenario // so that only the verdicts count
	plain.Facts, plain.Injects, scenario = nil, nil, &plain
	request := compare.Request{Moves: moves, Runs: runs}
	header := sim.Header{ID: "test", Seed: 1, Settings: sim.Settings{Rounds: 3, Model: "scripted"}}
	s, err := compare.Opening(t.Context(), e, header, scenario, request)
	if err != nil {
		return nil, err
	}
	return compare.Run(t.Context(), e, s, request)
}

const good, bad = "Good words.", "Bad words."

// discerning likes good and dislikes anything else, more in some runs than in others.
func discerning(scene sim.Scene, run int) (sim.Reaction, error) {
	strength := sim.Verdict(1 + run%2)
	if scene.Statement == good {
		return sim.Reaction{Post: "Fine.", Sentiment: lang.Neutral, Verdict: strength}, nil
	}
	return sim.Reaction{Post: fmt.Sprint(scene.Persona.Name, " objects, at ", strength), Sentiment: lang.Negative, Verdict: -strength}, nil
}

func TestTheBetterDraftWins(t *testing.T) {
	t.Parallel()
	result, err := public(discerning).compare(t, 5, bad, good, "b")
	require.NoError(t, err)
	require.Equal(t, compare.Clear, result.Finding)
	assert.Equal(t, 2, *result.Winner)
	assert.Equal(t, "B", result.Drafts[2].Letter)

	loser, winner := result.Drafts[0], result.Drafts[1]
	require.Len(t, winner.Groups, 3)
	for i, group := range winner.Groups {
		assert.Positive(t, group.Mean, group.Role)
		assert.Positive(t, group.Spread, group.Role)
		assert.Negative(t, loser.Groups[i].Mean, group.Role)
	}
	assert.Nil(t, winner.Objection)
	assert.Equal(t, loser.Objection.By.Name+" objects, at 2", loser.Objection.Text)
}

func TestIdenticalDraftsBeforeANoisyPublic(t *testing.T) {
	t.Parallel()
	const comparisons = 100
	winners := 0
	for i := range comparisons {
		result, err := public(func(scene sim.Scene, run int) (sim.Reaction, error) {
			random := rand.New(rand.NewPCG(uint64(i), uint64(run*100+scene.Persona.Number)*1000+uint64(len(scene.Statement))))
			return sim.Reaction{Post: "Hm.", Sentiment: lang.Sentiments[random.IntN(3)], Verdict: sim.Verdict(random.IntN(5) - 2)}, nil
		}).compare(t, 5, "Words.", "Words..") // they differ only so that the seed can tell them apart
		require.NoError(t, err)
		if result.Winner != nil {
			winners++
		}
	}
	assert.LessOrEqual(t, winners, comparisons/20)
}

func TestRunsThatDoNotDifferHaveNoSpreadAndNoWinner(t *testing.T) {
	t.Parallel()
	result, err := public(func(scene sim.Scene, _ int) (sim.Reaction, error) { return discerning(scene, 0) }).compare(t, 6, bad, good, good)
	require.NoError(t, err)
	assert.Equal(t, compare.Conclusion{Finding: compare.NoVariation}, result.Conclusion)
	for i, rank := range []int{3, 1, 1} {
		assert.Equal(t, rank, result.Drafts[i].Rank)
		assert.Zero(t, result.Drafts[i].Overall.Spread)
	}
}

func TestAMissingVoiceIsNotTakenAsUnmoved(t *testing.T) {
	t.Parallel()
	steady := func(absent func(scene sim.Scene, run int) bool) *compare.Result {
		result, err := public(func(scene sim.Scene, run int) (sim.Reaction, error) {
			if scene.Persona.Number == 0 && absent(scene, run) {
				return sim.Reaction{}, sim.Filtered
			}
			return sim.Reaction{Post: "No.", Sentiment: lang.Neutral, Verdict: -2}, nil
		}).compare(t, 5, good, bad)
		require.NoError(t, err)
		return result
	}

	sometimes := steady(func(scene sim.Scene, run int) bool { return scene.Statement == bad && run > 0 })
	whole, patchy := sometimes.Drafts[0], sometimes.Drafts[1]
	assert.InDelta(t, whole.Groups[0].Mean, patchy.Groups[0].Mean, 0.01)
	assert.InDelta(t, whole.Overall.Mean, patchy.Overall.Mean, 0.01)
	assert.Len(t, patchy.Samples, 1)
	require.Len(t, patchy.Missing, 1)
	assert.Equal(t, 4, patchy.Missing[0].Runs)
	assert.Equal(t, compare.TooFewRuns, sometimes.Finding)

	always := steady(func(scene sim.Scene, _ int) bool { return scene.Statement == bad })
	require.Len(t, always.LeftOut, 1)
	assert.InDelta(t, always.Drafts[0].Overall.Mean, always.Drafts[1].Overall.Mean, 0.01)
	assert.Len(t, always.Drafts[1].Samples, 5)
}

func TestFailedRunsAreReported(t *testing.T) {
	t.Parallel()
	failing := func(runs int, reason sim.Reason) public {
		return func(scene sim.Scene, run int) (sim.Reaction, error) {
			if scene.Statement == bad && run < runs {
				return sim.Reaction{}, reason
			}
			return discerning(scene, run)
		}
	}
	for _, reason := range []sim.Reason{sim.Unavailable, sim.OverCap, sim.Filtered} {
		result, err := failing(1, reason).compare(t, 5, good, bad)
		require.NoError(t, err)
		assert.Equal(t, []sim.Reason{reason}, result.Drafts[1].Failed)
		assert.Equal(t, compare.TooFewRuns, result.Finding)

		_, err = failing(5, reason).compare(t, 5, good, bad)
		assert.EqualError(t, err, "Draft 2: "+reason.Problem().Error())
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	t.Parallel()
	for says, request := range map[string]compare.Request{
		"this one has 1":                {Moves: []string{good}, Runs: 5},
		"this one has 6":                {Moves: strings.Fields("A B A B A B"), Runs: 5},
		"times, not 0":                  {Moves: []string{good, bad}},
		"times, not 21":                 {Moves: []string{good, bad}, Runs: 21},
		"Draft 2: The text is empty":    {Moves: []string{good, " "}, Runs: 5},
		"Draft 1: That is 3,001":        {Moves: []string{strings.Repeat("x", 3001), bad}, Runs: 5},
		"Draft 2: There is no option C": {Moves: []string{"A", "c"}, Runs: 5},
	} {
		_, err := public(discerning).compare(t, request.Runs, request.Moves...)
		assert.ErrorContains(t, err, says)
	}
}
