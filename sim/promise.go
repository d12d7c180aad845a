package sim

import (
	"cmp"
	"math"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// schedule gives a promise the date that it names, and notes whether it is bound to miss that.
func (s *State) schedule(promise *Entry, f Finding) {
	allowed := hours(f.Hours)
	if promise.Flaw == Unfunded {
		allowed = cmp.Or(allowed, s.Period()) // people soon ask for money that does not come
	}
	if allowed == 0 {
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

// repeat makes a promise part of an earlier one's commitment, at no further cost. It reports whether
// there is anything to enter: new people who were told, or a first date. A date is never put off.
func (s *State) repeat(promise *Entry, f Finding, first Entry, left []presets.Resource) bool {
	promise.Repeats, promise.Ready, promise.ReadyAt = first.commitment(), first.Ready, first.ReadyAt
	if first.Flaw != "" { // nothing was set aside for it
		promise.pay(first.Cost, left)
	}
	s.schedule(promise, f)
	return !slices.ContainsFunc(s.Ledger, func(e Entry) bool {
		return e.commitment() == promise.Repeats && e.reaches(*promise) && (e.Due > 0 || promise.Due == 0)
	})
}

// commitment is the same for all the promises that make one.
func (e Entry) commitment() int { return cmp.Or(e.Repeats, e.Number) }

// covers reports whether keeping the promise with a number also keeps this one.
func (s *State) covers(number int, promise Entry) bool {
	return number > 0 && lists.Numbered(s.Ledger, number).commitment() == promise.commitment()
}

// binding leaves one promise for each commitment among some entries: the one that falls due first.
func binding(entries []Entry) []Entry {
	due := func(e Entry) time.Duration { return cmp.Or(e.DueAt, time.Duration(e.Due), math.MaxInt64) }
	first := map[int]Entry{}
	for _, e := range entries {
		if rival, found := first[e.commitment()]; !found || due(e) < due(rival) {
			first[e.commitment()] = e
		}
	}
	return lists.Without(entries, func(e Entry) bool { return first[e.commitment()].Number != e.Number })
}

// Restated reports whether another promise stands for this one's commitment, when the team's are counted.
// One that the public heard comes first.
func (s *State) Restated(promise Entry) bool {
	alike := lists.Without(s.Ledger, func(e Entry) bool { return e.commitment() != promise.commitment() })
	if public := lists.Without(alike, Entry.Private); len(public) > 0 {
		alike = public
	}
	return binding(alike)[0].Number != promise.Number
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
		if a.doneBy(before) && slices.ContainsFunc(a.Ruling.Keeps, func(number int) bool { return s.covers(number, promise) }) {
			fates = append(fates, promise.meets(Kept, a.Ruling.Round))
		}
	}
	for _, e := range s.Ledger {
		switch {
		case !s.covers(e.Keeps, promise) || e.Round >= before:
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
	reported := slices.ContainsFunc(s.Ledger, func(e Entry) bool { return s.covers(e.Keeps, promise) && e.Round <= promise.Due })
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
	heard := lists.Without(s.Ledger, func(e Entry) bool { return e.Kind != Promise || e.Round >= round || !hears(e.Round, e.Venues) })
	return lists.Without(binding(heard), func(e Entry) bool { return s.settledBefore(e, round) })
}

func (s *State) settledBefore(promise Entry, round int) bool {
	shown, settled := s.ConsequenceOf(promise.Number) // a stored fate stands, whatever the rules now say
	return settled && shown.Round < round || s.fateOfPromise(promise, round).Kind != ""
}

// promisesOnRecord lists the commitments that anyone still waits on, with those made since a round began.
func (s *State) promisesOnRecord(round int) []Entry {
	return binding(lists.Without(s.Ledger, func(e Entry) bool { return e.Kind != Promise || e.Round > round || s.settledBefore(e, round) }))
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
