package sim

import (
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// A listener reports whether it heard what was said in some venues in a round. No venues means all.
type listener func(round int, venues []string) bool

// everyone hears all that was said in any venue, as the team does, but not a private message.
func everyone(_ int, venues []string) bool {
	_, private := partyIn(venues)
	return !private
}

// listenerFor hears what reached a persona, wherever it was at the time.
func (s *State) listenerFor(p Persona) listener {
	return func(round int, venues []string) bool {
		if _, private := partyIn(venues); private {
			return slices.Contains(venues, addressMark+p.ID) || slices.Contains(venues, addressMark+string(p.Role))
		}
		venue := p.Venue
		if then, present := personaIn(s.Round(round).Cast, p.ID); present {
			venue = then.Venue
		}
		return len(venues) == 0 || slices.Contains(s.Reach(round, venues), venue)
	}
}

// Reach returns the venues that hear what is said in these ones in a round: they themselves, and
// those that it leaks to. Each line of leaks is open or shut for a whole round, by seeded chance.
func (s *State) Reach(round int, venues []string) []string {
	reached := slices.Clone(venues)
	for i := 0; i < len(reached); i++ {
		for _, leak := range s.venue(reached[i]).Leaks {
			if !slices.Contains(reached, leak.To) && s.dice("leak "+reached[i]+">"+leak.To, round).Float64() < leak.Chance {
				reached = append(reached, leak.To)
			}
		}
	}
	return reached
}

// Audience returns the personas that a round's statement reached.
func (s *State) Audience(r *Round) []Persona {
	return lists.Without(r.Cast, func(p Persona) bool { return !s.listenerFor(p)(r.Number, r.Statement.To) })
}

func (s *State) venue(id string) presets.Venue {
	venue, _ := lists.Find(s.Scenario.Venues, func(v presets.Venue) bool { return v.ID == id })
	return venue
}

// VenueName is empty where the scenario declares no venues.
func (s *State) VenueName(id string) string { return s.venue(id).Name }

func venueList(id string) []string {
	if id == "" {
		return nil
	}
	return []string{id}
}

func (s *State) checkVenues(ids ...string) error {
	for _, id := range ids {
		if s.venue(id).ID != "" {
			continue
		}
		if len(s.Scenario.Venues) == 0 {
			return i18n.NewProblem("sim.one_venue")
		}
		var known []string
		for _, venue := range s.Scenario.Venues {
			known = append(known, venue.ID)
		}
		return i18n.NewProblem("sim.no_venue", id, strings.Join(known, ", "))
	}
	return nil
}

// openVenue is where strangers are: the scenario's first venue, if it has any.
func (s *State) openVenue() string {
	if len(s.Scenario.Venues) == 0 {
		return ""
	}
	return s.Scenario.Venues[0].ID
}

// inTheOpen hears what a stranger does.
func (s *State) inTheOpen() listener {
	return s.listenerFor(Persona{Persona: presets.Persona{Venue: s.openVenue()}})
}
