// Package offline speaks for a drill without a model. It judges a statement by package reading and
// answers in written lines, so the same views always give the same words.
package offline

import (
	"context"

	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Voice is a [sim.Voice] that never fails and costs nothing. The zero value serves any number of drills.
type Voice struct{}

var _ sim.Voice = Voice{}

// Usage is always zero.
func (Voice) Usage(context.Context) (sim.Usage, error) { return sim.Usage{}, nil }

// Advise offers the written strategy for the posture.
func (Voice) Advise(_ context.Context, view sim.AdvisorView) (presets.Strategy, error) {
	return view.Template, nil
}
