package sim

import (
	"cmp"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

const (
	// leakGrowth is how much a fact's chance of coming out grows with each round, as a share of the first.
	leakGrowth = 0.25
	// A denial provokes those who know better, and outsiders who are let in find proof sooner.
	denialFactor, scrutinyFactor = 2.0, 2.0
	firstLeakRound               = 2
)

// leaks lists the hidden facts that have come out by themselves once some share of a period has passed,
// given the cast by then.
func (s *State) leaks(period int, passed float64, cast []Persona) (ids []string) {
	for _, fact := range s.Scenario.Facts {
		if s.Revealed(fact.ID) {
			continue
		}
		// Each fact has one throw for each period, so two drills with one seed differ only by what the team did.
		if s.dice("secret "+fact.ID, period).Float64() < passed*(s.leakChance(fact, period, cast)+s.chanceOfGossip(fact)) {
			ids = append(ids, fact.ID)
		}
	}
	return ids
}

// confided finds where the organisation has admitted a fact in private, to the least discreet party.
func (s *State) confided(fact presets.Fact) (loosest Entry, party presets.Party) {
	for _, e := range s.Ledger {
		if to, private := partyIn(e.Venues); private && e.Kind == Admission && e.Fact == fact.ID && !fact.Clears && indiscretion[to] > indiscretion[party] {
			loosest, party = e, to
		}
	}
	return loosest, party
}

// chanceOfGossip is how likely a private admission is to get out in a period. It is likelier if
// others have been told something else.
func (s *State) chanceOfGossip(fact presets.Fact) float64 {
	switch _, party := s.confided(fact); {
	case s.Told(fact):
		return 0
	case s.denied(fact):
		return indiscretion[party]
	default:
		return indiscretion[party] / denialFactor
	}
}

// denied reports whether the organisation has said anything, to anyone, that a fact bears on, short of admitting it.
func (s *State) denied(fact presets.Fact) bool {
	return slices.ContainsFunc(s.Ledger, func(e Entry) bool { return e.Fact == fact.ID && e.Kind != Admission })
}

func (s *State) leakChance(fact presets.Fact, round int, cast []Persona) float64 {

	switch {
	case s.Told(fact):
		return 0
	case s.postedAbout(fact):
		return 1
	case fact.Clears && fact.KnownToTeam() &&
		slices.ContainsFunc(s.Ledger, func(e Entry) bool { return e.Fact == fact.ID && e.Kind != Admission && !e.Private() }):
		return 1 // the team has cited proof that it holds, and reporters check it
	}

	chance, earliest := s.Scenario.ChanceOf(fact), cmp.Or(fact.Earliest, firstLeakRound)
	if fact.Clears && s.entered(Scrutiny) {
		chance, earliest = chance*scrutinyFactor, earliest-1
	}
	if round < earliest {
		return 0
	}
	chance *= 1 + leakGrowth*float64(round-earliest)
	if fact.Clears {
		return chance
	}
	if s.entered(Denial) || s.denied(fact) {
		chance *= denialFactor
	}
	hostility := 0.0
	for _, p := range cast {
		if fact.KnownTo(p.Persona) {
			hostility = max(hostility, -p.Stance)
		}
	}
	return chance * (1 + hostility)
}

// entered reports whether the organisation has said some kind of thing in public. Outsiders can be let in by letter.
func (s *State) entered(kind EntryKind) bool {
	return slices.ContainsFunc(s.Ledger, func(e Entry) bool { return e.Kind == kind && (kind == Scrutiny || !e.Private()) })
}

// Told reports whether the organisation has admitted a fact in any venue.
func (s *State) Told(fact presets.Fact) bool {
	return !fact.Clears && slices.ContainsFunc(s.Ledger, func(e Entry) bool { return e.Kind == Admission && e.Fact == fact.ID && !e.Private() })
}

// postedAbout reports whether a persona who knows a fact has given it away.
func (s *State) postedAbout(fact presets.Fact) bool {
	return slices.ContainsFunc(s.Rounds, func(r Round) bool {
		return slices.ContainsFunc(r.Posts, func(p Post) bool { return p.Tells == fact.ID })
	})
}

// newsOfLeak tells a fact through a message that admitted it, or an inject that waits only for time, or else in the fact's own words.
// An inject that waits for more may speak of things that have not happened.
func (s *State) newsOfLeak(factID string) News {
	fact, _ := s.Fact(factID)
	words := i18n.In(s.Lang)
	if said, party := s.confided(fact); party != "" {
		text := words.T("inbox.leaked", words.T("party."+string(party)), said.Quote)
		if s.denied(fact) {
			text += words.T("inbox.two_stories", s.Scenario.Organisation)
		}
		return News{Title: words.T("inbox.leak"), Text: text, Reveals: []string{factID}}
	}
	inject, written := lists.Find(s.UnfiredInjects(), func(i presets.Inject) bool {
		return slices.Contains(i.Reveals, factID) && i.When.After == "" && i.When.StanceBelow == nil
	})
	if written {
		return newsOf(inject)
	}
	return News{Title: words.T("sim.leak"), Text: fact.Text, Reveals: []string{factID}}
}
