package presets

import (
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
)

// references checks that no id or persona's name is used twice, and that every id referred to exists.
func (r *checker) references(s *Scenario) {
	personas := declare(r, "personas", "id", s.Personas, func(p Persona) string { return p.ID })
	facts := declare(r, "facts", "id", s.Facts, func(f Fact) string { return f.ID })
	venues := declare(r, "venues", "id", s.Venues, func(v Venue) string { return v.ID })
	seats := declare(r, "team", "id", s.Team, func(s Seat) string { return s.ID })
	declare(r, "personas", "name", s.Personas, func(p Persona) string { return p.Name })
	declare(r, "injects", "id", s.Injects, func(i Inject) string { return i.ID })
	declare(r, "sources", "id", s.Sources, func(s Source) string { return s.ID })
	declare(r, "crowd.rumours", "id", s.Crowd.Rumours, func(r Rumour) string { return r.ID })
	declare(r, "resources", "id", s.Resources, func(r Resource) string { return r.ID })
	requests := declared{checker: r, list: "injects.request"}

	speakers := personas
	speakers.ids = slices.Clone(personas.ids)
	for _, role := range Roles() {
		speakers.ids = append(speakers.ids, string(role.ID))
	}
	needSpeakers := func(path string, reactions Reactions) {
		for i, reaction := range reactions {
			speakers.need(reaction.Who, entry(path+".reactions", i)+".who")
		}
	}

	for i, p := range s.Personas {
		venues.need(p.Venue, entry("personas", i)+".venue")
	}
	for i, passage := range s.Knowledge {
		for j, reader := range passage.For {
			if reader != Advisor {
				speakers.need(reader, entry(entry("knowledge", i)+".for", j))
			}
		}
	}
	for i, fact := range s.Facts {
		needSpeakers(entry("facts", i), fact.Reactions)
		for j, holder := range fact.KnownBy {
			path := entry(entry("facts", i)+".known_by", j)
			switch kind, id, _ := strings.Cut(string(holder), ":"); {
			case holder == Company:
			case kind == "persona" && id != "":
				personas.need(id, path)
			case kind == "player" && id != "":
				seats.need(id, path)
			default:
				r.reject(path, i18n.NewProblem("presets.bad_holder", excerpt(string(holder))))
			}
		}
	}
	for i, inject := range s.Injects {
		path := entry("injects", i)
		needSpeakers(path, inject.Reactions)
		venues.need(inject.Venue, path+".venue")
		facts.needAll(inject.Reveals, path+".reveals")
		if inject.Move != nil {
			personas.need(inject.Move.Persona, path+".move.persona")
			venues.need(inject.Move.Venue, path+".move.venue")
		}
		if request := inject.Request; request != nil {
			requests.ids = append(requests.ids, inject.ID)
			personas.need(request.Persona, path+".request.persona")
			seats.need(request.To, path+".request.to")
			if len(inject.Reveals) > 0 || inject.Move != nil || inject.Venue != "" {
				r.reject(path+".request", i18n.NewProblem("presets.private_request"))
			}
		}
	}
	for i, segment := range s.Crowd.Segments {
		speakers.needAll(segment.Like, entry("crowd.segments", i)+".like")
	}
	for i, rumour := range s.Crowd.Rumours {
		facts.need(rumour.SettledBy, entry("crowd.rumours", i)+".settled_by")
	}
	for i, source := range s.Sources {
		facts.needAll(source.Finds, entry("sources", i)+".finds")
	}
	for i, stake := range s.Stakes {
		for j, c := range stake.Needs {
			path := entry(entry("stakes", i)+".needs", j)
			requests.need(c.Answered, path+".answered")
			speakers.need(c.Who, path+".who")
			given := []bool{c.Answered != "", c.Did != "", c.Never != "", c.StanceAbove != nil}
			if lists.Count(given, func(is bool) bool { return is }) != 1 || c.Who != "" && c.StanceAbove == nil {
				r.reject(path, i18n.NewProblem("presets.one_condition"))
			}
		}
	}
	for i, venue := range s.Venues {
		leaks := entry("venues", i) + ".leaks"
		declare(r, leaks, "to", venue.Leaks, func(l Leak) string { return l.To })
		for j, leak := range venue.Leaks {
			if leak.To == venue.ID {
				r.reject(entry(leaks, j)+".to", i18n.NewProblem("presets.leaks_to_itself"))
			}
			venues.need(leak.To, entry(leaks, j)+".to")
		}
	}
}

// declared is the ids that one of a scenario's lists defines.
type declared struct {
	checker *checker
	list    string
	ids     []string
}

// declare collects one field of each entry in a list, and reports the values that repeat.
func declare[T any](r *checker, list, field string, entries []T, valueOf func(T) string) declared {
	d := declared{checker: r, list: list}
	first := map[string]int{}
	for i, e := range entries {
		value := valueOf(e)
		if earlier, seen := first[fold(value)]; seen {
			r.reject(join(entry(list, i), field), i18n.NewProblem("presets.duplicate", excerpt(value), entry(list, earlier)))
		} else if value != "" {
			first[fold(value)] = i
			d.ids = append(d.ids, value)
		}
	}
	return d
}

// need reports a reference to an id that was not declared. It ignores an empty reference.
func (d declared) need(id, path string) {
	switch {
	case id == "" || slices.Contains(d.ids, id):
	case len(d.ids) == 0:
		d.checker.reject(path, i18n.NewProblem("presets.none_declared", excerpt(id), d.list))
	default:
		var known []string
		for _, id := range d.ids[:min(len(d.ids), MaxPersonas)] {
			known = append(known, excerpt(id))
		}
		d.checker.reject(path, i18n.NewProblem("presets.not_declared", excerpt(id), d.list, strings.Join(known, ", ")))
	}
}

func (d declared) needAll(ids []string, path string) {
	for i, id := range ids {
		d.need(id, entry(path, i))
	}
}
