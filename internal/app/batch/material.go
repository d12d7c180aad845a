package batch

import (
	"context"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"crisisdrill/presets"
	"crisisdrill/sim"
)

// sharedMaterial lets the drills of a batch, which have one scenario and room and so mostly ask the
// same questions, search once for each.
type sharedMaterial struct {
	retriever sim.Retriever
	found     *lru.Cache[string, sim.Material]
}

func shareMaterial(retriever sim.Retriever) sharedMaterial {
	const recentSearches = 4096
	found, _ := lru.New[string, sim.Material](recentSearches) // fails only for a size below one
	return sharedMaterial{retriever, found}
}

// Retrieve implements [sim.Retriever].
func (m sharedMaterial) Retrieve(ctx context.Context, room sim.Room, scenario *presets.Scenario, queries ...string) (material sim.Material, err error) {
	key := strings.Join(queries, "\x00")
	if material, known := m.found.Get(key); known {
		return material, nil
	}
	if material, err = m.retriever.Retrieve(ctx, room, scenario, queries...); err == nil {
		m.found.Add(key, material)
	}
	return material, err
}
