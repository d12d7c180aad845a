package sim

import (
	"cmp"
	"slices"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// schedule gives a promise its dates and its cost, and notes whether it is bound to break.
func (s *State) schedule(promise *Entry, f Finding, left []presets.Resource) {
	allowed := hours(f.Hours)
	if promise.pay(f.Cost, left); promise.Flaw != "" {
		allowed = cmp.Or(allowed, s.Period()) // people soon ask for money that does not come
	}
	if promise.Ready, promise.ReadyAt = s.after(promise.Round, hours(f.Takes)); allowed == 0 {
		return
	}
	promise.Due, promise.DueAt = s.after(promise.Round, allowed)
	tooSoon := promise.Ready > promise.lastChance()
	if s.Settings.Timed() {
		promise.Lapses, tooSoon = NotYet, promise.ReadyAt > promise.DueAt+s.Period()
	}
	if tooSoon {
		promise.Flaw = cmp.Or(promise.Flaw, TooSoon)
	}
}

// lastChance is the last round in which a promise that names a time can be kept.
func (e Entry) lastChance() int { return cmp.Or(e.Lapses, e.Due+1) }

// flawIn says why it would be false, in some round, to report a promise as kept.
func (e Entry) flawIn(round int) Flaw {
	if e.Flaw == "" && round < e.Ready {
		return TooSoon
	}
	return e.Flaw
}

// fateOfPromise is [Kept] or [Broken], or has no kind while the promise is open. It counts what was
// said before one round's statement, and done up to it.
func (s *State) fateOfPromise(promise Entry, before int) Consequence {
	var fates []Consequence
	for _, a := range s.Actions {
		if a.doneBy(before) && slices.Contains(a.Ruling.Keeps, promise.Number) {
			fates = append(fates, promise.meets(Kept, a.Ruling.Round))
		}
	}
	for _, e := range s.Ledger {
		switch {
		case e.Keeps != promise.Number || e.Round >= before:
		case e.Flaw == "":
			fates = append(fates, promise.meets(Kept, e.Round))
		case e.foundOutIn() <= before:
			fates = append(fates, promise.meets(Broken, e.foundOutIn()))
		}
	}
	if promise.Due > 0 && promise.lastChance() < before {
		fates = append(fates, promise.meets(Broken, promise.lastChance()))
	}
	if len(fates) == 0 {
		return Consequence{}
	}
	return slices.MinFunc(fates, func(a, b Consequence) int { return cmp.Compare(a.Round, b.Round) })
}

func (s *State) consequencesOfPromise(promise Entry, before int) (all []Consequence) {
	fate := s.fateOfPromise(promise, before)
	reported := slices.ContainsFunc(s.Ledger, func(e Entry) bool { return e.Keeps == promise.Number && e.Round <= promise.Due })
	if promise.Due > 0 && promise.Due < before && !reported && (fate.Kind == "" || fate.Round > promise.Due) {
		all = append(all, promise.meets(Unreported, promise.Due))
	}
	if fate.Kind != "" {
		all = append(all, fate)
	}
	return all
}

// openPromises lists the promises that a listener still waits on as a round's statement is made.
func (s *State) openPromises(round int, hears listener) []Entry {
	return lists.Without(s.Ledger, func(e Entry) bool {
		if e.Kind != Promise || e.Round >= round || !hears(e.Round, e.Venues) {
			return true
		}
		shown, settled := s.ConsequenceOf(e.Number) // a stored fate stands, whatever the rules now say
		return settled && shown.Round < round || s.fateOfPromise(e, round).Kind != ""
	})
}

// OpenPromises lists the promises that are neither kept nor broken as a round's statement is made.
func (s *State) OpenPromises(round int) []Entry { return s.openPromises(round, everyone) }

// Commitment is an open promise as the team knows it.
type Commitment struct {
	Quote string
	// Obstacle is why it cannot be reported as kept, or empty if it has been met.
	Obstacle Flaw
}

func (s *State) commitments(round int) (all []Commitment) {
	for _, promise := range lists.Last(s.OpenPromises(round), commitmentsRecalled) {
		all = append(all, Commitment{promise.Quote, promise.flawIn(round)})
	}
	return all
}
