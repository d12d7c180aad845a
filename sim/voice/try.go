package voice

import (
	"context"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/llm"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Try has a model react for two personas of a built-in scenario, as in a drill: one could not show
// that it says the same for everyone. Nothing is stored.
func (src *Source) Try(ctx context.Context, model llm.Model, l lang.Lang) error {
	scenario, _ := presets.Builtin(presets.Keys[0], l)
	s, err := sim.Unstored(sim.Header{ID: "try", Settings: src.Stamp(sim.Settings{Rounds: 1})}, scenario)
	if err != nil {
		return err
	}
	v := src.voice(s.Header)
	v.asker.Model = model
	for _, p := range s.Cast[:2] {
		scene := s.Memory(p.ID)
		scene.Statement, scene.Passages = scenario.Strategies[0].Statement, lists.First(scenario.Knowledge, 3)
		if _, err := v.React(ctx, scene); err != nil {
			return err
		}
	}
	return nil
}
