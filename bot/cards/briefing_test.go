package cards

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func TestNewsSaysWhetherItsFactWasHidden(t *testing.T) {
	t.Parallel()
	note := func(text string, ledger ...sim.Entry) string {
		scenario := &presets.Scenario{Facts: []presets.Fact{{ID: "lids", Text: "The lids crack."}}}
		v := View{State: &sim.State{Scenario: scenario, Ledger: ledger}, session: session{base: &sim.Base{}, reads: lang.English}}
		return v.news(sim.News{Text: text, Reveals: []string{"lids"}}, 0).Card.Sections[1].Note
	}
	assert.Contains(t, note("A memo leaks."), "Now public: The lids crack.")
	assert.Contains(t, note("A memo leaks. The lids crack."), "Hidden until now")
	assert.Contains(t, note("A memo leaks.", sim.Entry{Kind: sim.Denial, Fact: "lids"}), "Now public")
	assert.Contains(t, note("A memo leaks.", sim.Entry{Kind: sim.Admission, Fact: "lids"}), "already told this yourselves")
}
