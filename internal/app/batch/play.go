// Package batch plays many unattended drills at once, and sets one advisor against another on the
// same seeds. Its results compare options; they forecast nothing.
package batch

import (
	"context"
	"math/rand/v2"
	"sync"

	"crisisdrill/internal/safe"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
)

// Moves says what to publish in each round: an option's letter, a wording, or [Random].
type Moves []string

// Random is the move that lets the drill's seed choose between A and B. No statement is empty.
const Random = ""

func (m Moves) decide(_ context.Context, s *sim.State) (sim.Decision, error) {
	move := m[s.Current-1]
	if move == Random {
		move = sim.Advised[rand.New(rand.NewPCG(s.Seed, uint64(s.Current))).IntN(len(sim.Advised))]
	}
	return sim.Play(move), nil
}

// Play plays one drill in memory, with a round for each move. If the model fails it, the error is a
// [sim.Reason].
func Play(ctx context.Context, e *engine.Engine, header sim.Header, scenario *presets.Scenario, moves Moves) (*sim.State, error) {
	// Nobody waits at a ballot, and nobody reads a scoreboard.
	lean := *e
	lean.LookAhead, lean.Keywords = nil, nil
	header.Settings.Rounds = len(moves)
	s, err := sim.Unstored(header, scenario)
	if err != nil {
		return nil, err
	}
	return lean.Play(ctx, engine.InMemory(s, e.Now), moves.decide)
}

// Progress is told each time that a drill ends. Calls never overlap.
type Progress func(done, total int)

// atOnce is enough drills to keep over a hundred calls in flight, if the model's limit allows it.
const atOnce = 24

// Each plays drills 0 to total-1, several at once, and stops at the first error. Progress may be nil.
func Each(ctx context.Context, total int, progress Progress, play func(ctx context.Context, i int) error) error {
	var counting sync.Mutex
	done := 0
	group, playing := safe.WithContext(ctx)
	group.SetLimit(atOnce)
	for i := 0; i < total && playing.Err() == nil; i++ {
		group.Go(func() error {
			err := play(playing, i)
			counting.Lock()
			defer counting.Unlock()
			if done++; err == nil && progress != nil {
				progress(done, total)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
