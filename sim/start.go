package sim

import (
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/presets"
)

// ErrRounds means that a drill was asked to have too few rounds, or too many.
var ErrRounds = i18n.NewProblem("sim.rounds", MaxRounds)

// Start returns the events that open a drill.
func Start(header Header, scenario *presets.Scenario) ([]Body, error) {
	if header.Settings.Rounds < 1 || header.Settings.Rounds > MaxRounds {
		return nil, ErrRounds
	}
	header.Lang = scenario.Lang
	staged := *scenario
	staged.Personas, staged.Crowd = slices.Clone(staged.Personas), scenario.FullCrowd()
	staged.Crowd.OpeningHour = new(openingHour(header.Seed, scenario))
	for i := range staged.Personas {
		staged.Personas[i].Stance = opening(staged.Personas[i].Stance)
	}
	bodies := []Body{Opened{header}, ScenarioSet{&staged}, Briefed{}}
	s := new(State).Assuming(bodies...)
	return append(bodies, s.openBallot(1, s.breaking(1, s.Cast))...), nil
}

// Unstored returns a drill at its first ballot, to be played or read in memory.
func Unstored(header Header, scenario *presets.Scenario) (*State, error) {
	bodies, err := Start(header, scenario)
	return new(State).Assuming(bodies...), err
}

// ScenarioSet holds the whole scenario, secrets and all, so that the log stands alone.
type ScenarioSet struct {
	Scenario *presets.Scenario `json:"scenario"`
}

func (e ScenarioSet) apply(s *State, _ time.Time) {
	s.Scenario, s.Current, s.Team.WriteFirst = e.Scenario, 1, s.Settings.WriteFirst
	s.addRound()
	for _, profile := range e.Scenario.Personas {
		s.join(profile)
	}
}

// Briefed marks the team being shown the briefing.
type Briefed struct{}

func (Briefed) apply(*State, time.Time) {}

// mustBeBetweenRounds guards what would otherwise change a round while the personas answer it.
func (s *State) mustBeBetweenRounds() error {
	switch {
	case !s.Live():
		return ErrOver
	case s.CurrentRound().Statement != nil:
		return i18n.NewProblem("sim.mid_round")
	default:
		return nil
	}
}
