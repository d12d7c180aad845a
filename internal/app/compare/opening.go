package compare

import (
	"context"
	"errors"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
)

// Opening returns a scenario as it stands at its first ballot, without storing a drill. The advisor
// is asked for A and B only if one of the request's moves needs them.
func Opening(ctx context.Context, e *engine.Engine, header sim.Header, scenario *presets.Scenario, request Request) (*sim.State, error) {
	if err := request.Check(); err != nil {
		return nil, err
	}
	advised := false
	for i, move := range request.Moves {
		letter, is := sim.AsLetter(move)
		if is && !slices.Contains(sim.Advised, letter) {
			return nil, inDraft(i, i18n.NewProblem("compare.letter", letter))
		}
		advised = advised || is
	}
	s, err := sim.Unstored(header, scenario)
	if err != nil || !advised {
		return s, err
	}
	advisor := *e
	advisor.LookAhead = nil
	drafted := errors.New("both options are drafted")
	s, err = advisor.Play(ctx, engine.InMemory(s, e.Now), func(context.Context, *sim.State) (sim.Decision, error) { return nil, drafted })
	if !errors.Is(err, drafted) {
		return nil, err
	}
	return s, nil
}
