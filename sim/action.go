package sim

import (
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Action is something that the team did rather than said.
type Action struct {
	ActionAttempted
	// Ruling is nil until the referee has ruled.
	Ruling *ActionRuled
	// Learnt is nil unless it was an enquiry, and has been answered.
	Learnt *Learnt
}

// doneBy reports whether the action succeeded in time for a round's statement.
func (a Action) doneBy(round int) bool {
	return a.Ruling != nil && a.Ruling.Outcome == Done && a.Ruling.Round <= round
}

// Outcome is how an action turned out.
type Outcome string

// The outcomes. Only a done or failed action spends anything.
const (
	Done         Outcome = "done"
	Failed       Outcome = "failed"
	Impossible   Outcome = "impossible"
	Unaffordable Outcome = "unaffordable"
	// Enquiring means that a source has been asked.
	Enquiring Outcome = "enquiring"
	// Unruled means that the referee's call failed, and the action can be tried again.
	Unruled Outcome = "unruled"
)

// Act puts an action to the referee.
func (s *State) Act(by Person, text string) ([]Body, error) {
	if err := s.mustBeIn(Voting, Tied, InReview); err != nil {
		return nil, err
	}
	text, err := CheckText(text)
	if err != nil {
		return nil, err
	}
	if lists.Count(s.Actions, func(a Action) bool { return a.Round == s.Current && (a.Ruling == nil || a.Ruling.Outcome != Enquiring) }) >= MaxActions {
		return nil, i18n.NewProblem("sim.too_many_actions", MaxActions)
	}
	if slices.ContainsFunc(s.Actions, func(a Action) bool { return a.Text == text && (a.Ruling == nil || a.Ruling.Outcome == Done) }) {
		return nil, i18n.NewProblem("sim.same_action")
	}
	return []Body{ActionAttempted{Number: len(s.Actions) + 1, Round: s.Current, By: by, Text: text}}, nil
}

// ActionAttempted begins an action.
type ActionAttempted struct {
	Number int    `json:"number"`
	Round  int    `json:"round"`
	By     Person `json:"by"`
	Text   string `json:"text"`
	// Enquiry is set if it named a source, and so goes to no referee.
	Enquiry bool `json:"enquiry,omitempty"`
}

func (e ActionAttempted) apply(s *State, _ time.Time) {
	s.Actions = lists.Plus(s.Actions, Action{ActionAttempted: e})
}

// ActionRuled is the result of an action.
type ActionRuled struct {
	Action  int     `json:"action"`
	Outcome Outcome `json:"outcome"`
	Assessment
	// Round is when a done action takes effect, which is later for one that takes long, or when a source
	// answers. In a timed drill it is [NotYet] until the clock reaches At.
	Round int           `json:"round"`
	At    time.Duration `json:"at,omitempty"`
}

func (e ActionRuled) apply(s *State, _ time.Time) {
	s.revision++
	s.Actions = slices.Clone(s.Actions)
	s.Actions[e.Action-1].Ruling = &e
}

func (s *State) unruledAction() (Action, bool) {
	return lists.Find(s.Actions, func(a Action) bool { return a.Ruling == nil })
}

// rule turns the referee's assessment into a result: code checks the purse and rolls the dice.
func (s *State) rule(action Action, a Assessment) ActionRuled {
	if source, asks := lists.Find(s.Sources(), func(source presets.Source) bool { return source.ID == a.Source }); asks {
		return s.enquiry(action.ActionAttempted, source)
	}
	var afforded bool
	a.Cost, afforded = a.drawOn(s.resourcesKeeping(a.Keeps))
	a.Chance, a.Merit = clamp(a.Chance, 0, 1), a.Merit.bounded()
	ruled := ActionRuled{Action: action.Number, Assessment: a}
	ruled.Source = ""
	if ruled.Round, ruled.At = s.after(action.Round, hours(float64(a.Hours))); ruled.At == 0 {
		ruled.Round = max(ruled.Round-1, action.Round) // what takes no longer than a round is done within it
	}
	switch {
	case a.Chance == 0:
		ruled.Outcome = Impossible
	case !afforded:
		ruled.Outcome = Unaffordable
	case s.dice("action", action.Number).Float64() < a.Chance:
		ruled.Outcome = Done
	default:
		ruled.Outcome = Failed
	}
	if ruled.Outcome != Failed {
		ruled.Setback = ""
	}
	return ruled
}
