package sim

import (
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// An enquiry is an action whose result is what one of the scenario's sources knows.

// Sources lists those that the team has yet to ask.
func (s *State) Sources() []presets.Source { return lists.Without(s.Scenario.Sources, s.asked) }

// Source finds one of the scenario's sources.
func (s *State) Source(id string) (presets.Source, bool) {
	return lists.Find(s.Scenario.Sources, func(source presets.Source) bool { return source.ID == id })
}

// EnquiryOf finds the action with which a source was asked.
func (s *State) EnquiryOf(source presets.Source) (Action, bool) {
	return lists.Find(s.Actions, func(a Action) bool { return a.Ruling != nil && a.Ruling.Source == source.ID })
}

func (s *State) asked(source presets.Source) bool {
	_, asked := s.EnquiryOf(source)
	return asked
}

// RoundOfAnswer is the round in which a source that is asked now would answer, in a drill with no clock.
func (s *State) RoundOfAnswer(source presets.Source) int {
	round, _ := s.after(s.Current, minutes(source.Minutes))
	return round
}

// Enquire asks a source. It needs no referee.
func (s *State) Enquire(by Person, sourceID string) ([]Body, error) {
	source, known := s.Source(sourceID)
	switch err := s.mustBeRunning(); {
	case err != nil:
		return nil, err
	case !known:
		return nil, i18n.NewProblem("enquiry.no_source")
	case s.asked(source):
		return nil, i18n.NewProblem("enquiry.asked")
	case s.mustBeIn(Voting, Tied, InReview) != nil:
		return nil, i18n.NewProblem("enquiry.mid_round")
	}
	attempt := ActionAttempted{Number: len(s.Actions) + 1, Round: s.Current, By: by, Text: source.Name, Enquiry: true}
	return []Body{attempt, s.enquiry(attempt, source)}, nil
}

func (s *State) enquiry(action ActionAttempted, source presets.Source) ActionRuled {
	ruled := ActionRuled{Action: action.Number, Outcome: Enquiring, Assessment: Assessment{Source: source.ID}}
	ruled.Round, ruled.At = s.after(action.Round, minutes(source.Minutes))
	return ruled
}

func (s *State) enquiriesBack() (bodies []Body) {
	for _, a := range s.Actions {
		if a.Ruling == nil || a.Ruling.Outcome != Enquiring || a.Learnt != nil || a.Ruling.Round > s.Current {
			continue
		}
		// The branch of a drill that was still being played does not hold the source.
		if source, held := s.Source(a.Ruling.Source); held {
			bodies = append(bodies, Learnt{Action: a.Number, Says: source.Says, Facts: source.Finds, At: s.Now()})
		}
	}
	return bodies
}

// Learnt is a source's answer. From now on the whole team knows its facts.
type Learnt struct {
	Action int      `json:"action"`
	Says   string   `json:"says"`
	Facts  []string `json:"facts,omitempty"`
	// At is the simulated time.
	At time.Duration `json:"at"`
}

func (e Learnt) apply(s *State, _ time.Time) {
	s.Actions = slices.Clone(s.Actions)
	s.Actions[e.Action-1].Learnt = &e
	known := *s.Scenario
	known.Facts = slices.Clone(known.Facts)
	for i, fact := range known.Facts {
		if slices.Contains(e.Facts, fact.ID) && !slices.Contains(fact.KnownBy, presets.Company) {
			known.Facts[i].KnownBy = lists.Plus(fact.KnownBy, presets.Company)
		}
	}
	s.Scenario = &known
	s.revision++
}

// Beliefs lists the reports that the team still holds. Nothing that shows them may say which are wrong.
func (s *State) Beliefs() []string {
	texts := slices.Clone(s.Scenario.Reports)
	for _, fact := range s.Scenario.Facts {
		if fact.Belief.Text != "" && !slices.Contains(fact.KnownBy, presets.Company) && !s.Revealed(fact.ID) {
			texts = append(texts, fact.Belief.Text)
		}
	}
	return texts
}
