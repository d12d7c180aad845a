package author

import (
	"context"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/offline"
)

// setBars gives each stake's stance a bar that can be reached and can be missed. How far opinion can
// recover depends on the facts, so it plays the draft offline, well and badly, and puts the bar between.
func setBars(ctx context.Context, s *presets.Scenario, log *slog.Logger) error {
	// The bar stands this far up from the worst ending to the best. A judge whose endings differ by
	// less than leastRange decides nothing, and gives way to everyone.
	const height, leastRange = 0.65, 0.05
	var endings []sim.StanceChanges
	for _, team := range []strategy{stonewall, candid, guarded} {
		ending, err := rehearse(ctx, s, team, log)
		if err != nil {
			return err
		}
		endings = append(endings, ending)
	}
	bounds := func(who string) (worst, best float64) {
		var stances []float64
		for _, ending := range endings {
			ending = lists.Without(ending, func(c sim.StanceChange) bool { return who != "" && c.Persona != who })
			stances = append(stances, ending.Mean().To)
		}
		return slices.Min(stances), slices.Max(stances)
	}
	for _, stake := range s.Stakes {
		for i := range stake.Needs {
			if need := &stake.Needs[i]; need.StanceAbove != nil {
				if worst, best := bounds(need.Who); best-worst < leastRange {
					need.Who = ""
				}
				worst, best := bounds(need.Who)
				*need.StanceAbove = math.Floor((worst+height*(best-worst))*100) / 100
			}
		}
	}
	return nil
}

// A strategy gives a team's statement in each round.
type strategy func(*sim.State) string

func stonewall(s *sim.State) string { return i18n.In(s.Lang).T("author.stonewall") }

func guarded(s *sim.State) string { return offered(s, presets.Guarded) }

// candid concedes, and begins by telling the bad news that the team knows or can find out.
func candid(s *sim.State) string {
	sentences := []string{offered(s, presets.Conceding)}
	for _, fact := range s.Scenario.Facts {
		if due := fact.KnownToTeam() && s.Current == 1 || fact.Belief.Text != "" && s.Current == 2; due && !fact.Clears {
			sentences = append(sentences, fact.Text)
		}
	}
	return lang.Clip(strings.Join(sentences, " "), sim.MaxStatement)
}

// offered is the option with one of some postures or, since a team that has been cleared is offered no
// concession, option A.
func offered(s *sim.State, postures []presets.Posture) string {
	options := s.CurrentRound().Ballot.Options
	return options[max(slices.IndexFunc(options, func(o sim.Option) bool { return slices.Contains(postures, o.Posture) }), 0)].Statement
}

// rehearse plays a scenario offline on a few seeds, and returns the endings of them all.
func rehearse(ctx context.Context, scenario *presets.Scenario, team strategy, log *slog.Logger) (all sim.StanceChanges, _ error) {
	const seeds = 3
	e := &engine.Engine{Voice: func(sim.Header) sim.Voice { return offline.Voice{} }, Retriever: sim.NoMaterial{}, Now: time.Now, Log: log}
	for seed := range uint64(seeds) {
		opening, err := sim.Unstored(sim.Header{ID: "rehearsal", Seed: seed, Settings: sim.Settings{Rounds: usualRounds}}, scenario)
		if err != nil {
			return nil, err
		}
		end, err := e.Play(ctx, engine.InMemory(opening, e.Now), func(_ context.Context, s *sim.State) (sim.Decision, error) { return sim.Play(team(s)), nil })
		if err != nil {
			return nil, err
		}
		all = append(all, end.Epilogue().Changes...)
	}
	return all, nil
}
