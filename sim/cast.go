package sim

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Persona is a member of the public during a drill. The Stance of its profile is its current one.
type Persona struct {
	presets.Persona
	// Number is unique in the drill, and counts from 0 in order of joining.
	Number int
	// Opening is the stance that it joined with, or that the facilitator last gave it.
	Opening float64
	// Trust in the organisation runs from 0 to 1.
	Trust   float64
	Feeling Feeling
}

// Persona finds a member of the current cast.
func (s *State) Persona(id string) (Persona, bool) { return personaIn(s.Cast, id) }

func personaIn(cast []Persona, id string) (Persona, bool) {
	for i := range cast { // by index, since this is called very often and a persona is large to copy
		if cast[i].ID == id {
			return cast[i], true
		}
	}
	return Persona{}, false
}

func (s *State) castIndex(id string) int {
	return slices.IndexFunc(s.Cast, func(p Persona) bool { return p.ID == id })
}

// MeanStance is the average stance of some personas.
func MeanStance(cast []Persona) float64 {
	sum := 0.0
	for _, p := range cast {
		sum += p.Stance
	}
	return sum / float64(max(len(cast), 1))
}

func (s *State) join(profile presets.Persona) {
	s.Cast = append(s.Cast, Persona{
		Persona: profile,
		Number:  s.joined,
		Opening: profile.Stance,
		Trust:   openingTrust(profile.Stance),
		Feeling: FeelingOf(profile.Emotion, profile.Stance),
	})
	s.joined++
}

// ChangePersona changes the persona with the profile's id, for this drill only; one with no id joins.
func (s *State) ChangePersona(profile presets.Persona) ([]Body, error) {
	if err := s.mustBeBetweenRounds(); err != nil {
		return nil, err
	}
	joins := profile.ID == ""
	switch {
	case joins && len(s.Cast) >= presets.MaxPersonas:
		return nil, i18n.NewProblem("sim.cast_full", presets.MaxPersonas)
	case joins:
		profile.ID = s.freshPersonaID()
	case s.castIndex(profile.ID) < 0:
		return nil, ErrNoPersona
	}
	if profile.Venue == "" && len(s.Scenario.Venues) > 0 {
		profile.Venue = s.Scenario.Venues[0].ID
	}
	if err := profile.Check(); err != nil {
		return nil, err
	}
	if profile.Venue != "" {
		if err := s.checkVenues(profile.Venue); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(s.Cast, func(p Persona) bool { return p.ID != profile.ID && strings.EqualFold(p.Name, profile.Name) }) {
		return nil, i18n.NewProblem("sim.name_taken", profile.Name)
	}
	if current, _ := s.Persona(profile.ID); profile.Stance != current.Stance {
		profile.Stance = opening(profile.Stance)
	}
	return []Body{PersonaChanged{Profile: profile, Joins: joins}}, nil
}

// ErrNoPersona means that a persona is not, or no longer, in the cast.
var ErrNoPersona = i18n.NewProblem("sim.no_persona")

// freshPersonaID avoids the scenario's ids too, since a secret may still name one who has left.
func (s *State) freshPersonaID() string {
	for n := s.joined + 1; ; n++ {
		id := fmt.Sprint("added", n)
		taken := slices.ContainsFunc(s.Scenario.Personas, func(p presets.Persona) bool { return p.ID == id })
		if !taken && s.castIndex(id) < 0 {
			return id
		}
	}
}

// PersonaChanged replaces a persona's profile, or adds a persona.
type PersonaChanged struct {
	Profile presets.Persona `json:"profile"`
	Joins   bool            `json:"joins,omitempty"`
}

func (e PersonaChanged) apply(s *State, _ time.Time) {
	s.revision++
	i := s.castIndex(e.Profile.ID)
	if i < 0 {
		s.join(e.Profile)
		return
	}
	p := &s.Cast[i]
	if e.Profile.Emotion != p.Emotion {
		p.Feeling = FeelingOf(e.Profile.Emotion, e.Profile.Stance)
	}
	p.Trust = clamp(p.Trust+openingTrust(e.Profile.Stance)-openingTrust(p.Stance), 0, 1)
	if math.Abs(e.Profile.Stance-p.Stance) >= Noticeable {
		p.Opening = e.Profile.Stance
	}
	p.Persona = e.Profile
}

// RemovePersona takes a persona out of this drill.
func (s *State) RemovePersona(id string) ([]Body, error) {
	if err := s.mustBeBetweenRounds(); err != nil {
		return nil, err
	}
	p, ok := s.Persona(id)
	switch {
	case !ok:
		return nil, ErrNoPersona
	case len(s.Cast) == 1:
		return nil, i18n.NewProblem("sim.cast_empty")
	}
	return []Body{PersonaRemoved{Persona: id, Name: p.Name}}, nil
}

// PersonaRemoved removes a persona from the cast.
type PersonaRemoved struct {
	Persona string `json:"persona"`
	Name    string `json:"name"`
}

func (e PersonaRemoved) apply(s *State, _ time.Time) {
	s.revision++
	s.Cast = lists.Without(s.Cast, func(p Persona) bool { return p.ID == e.Persona })
}

// KnowledgeChanged says that the team's documents or comments have changed.
type KnowledgeChanged struct{}

func (KnowledgeChanged) apply(s *State, _ time.Time) { s.revision++ }
