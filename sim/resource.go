package sim

import (
	"slices"

	"crisisdrill/presets"
)

// Cost is what a promise, a remedy or an action spends.
type Cost struct {
	// Resource is the id of one of the scenario's resources, or empty if it spends nothing.
	Resource string `json:"resource,omitempty"`
	Amount   int    `json:"amount,omitempty"`
}

// drawOn takes a cost out of what is left, if it can be afforded. It returns the cost as it is to be
// recorded, which is none if it names no resource.
func (c Cost) drawOn(left []presets.Resource) (_ Cost, afforded bool) {
	i := slices.IndexFunc(left, func(r presets.Resource) bool { return r.ID == c.Resource })
	switch {
	case i < 0 || c.Amount <= 0:
		return Cost{}, true
	case c.Amount > left[i].Amount:
		return c, false
	}
	left[i].Amount -= c.Amount
	return c, true
}

func (e *Entry) pay(cost Cost, left []presets.Resource) {
	var afforded bool
	if e.Cost, afforded = cost.drawOn(left); !afforded {
		e.Flaw = Unfunded
	}
}

// Resources returns the scenario's resources, less what actions have spent and promises have set aside.
func (s *State) Resources() []presets.Resource { return s.resourcesKeeping(nil) }

// resourcesKeeping is what an action that keeps some promises can spend: what was set aside for
// them is its to use.
func (s *State) resourcesKeeping(promises []int) []presets.Resource {
	left := slices.Clone(s.Scenario.Resources)
	for _, a := range s.Actions {
		if r := a.Ruling; r != nil && (r.Outcome == Done || r.Outcome == Failed) {
			r.drawOn(left)
			if r.Outcome == Done {
				promises = slices.Concat(promises, r.Keeps)
			}
		}
	}
	for _, e := range s.Ledger {
		if e.Flaw == "" && !slices.ContainsFunc(promises, func(number int) bool { return s.covers(number, e) }) {
			e.drawOn(left)
		}
	}
	return left
}
