package council

import (
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/turn"
)

const (
	// MaxRemarks is the most that is said in one council.
	MaxRemarks = 200
	// answerers is how many advisors answer a human.
	answerers = 2
)

// State is a council at one point in its log. It never changes: [State.With] returns a new one.
type State struct {
	sim.Base
	Convened
	// Advisors are in the order of their seats. Until Seated is set they are still being picked.
	Advisors []Advisor
	Seated   bool
	Sources  []Source
	Remarks  []Remark
	// Passes counts the passes of debate that have begun.
	Passes    int
	Narrowing bool
	// Map is the latest that the judge has delivered, if any.
	Map *Map

	feelings []sim.Feeling
	// turns leaves out the openings, which are written side by side. run is the table's.
	turns []turn.Turn
	run   int
	draft *Map
	// mapped is how many remarks the latest map, or its draft, takes in.
	mapped int
	// floorGiven is set while the humans have been told that the floor is theirs.
	floorGiven bool

	researched, wantsMap, wantsRecap bool
}

// With returns the state after more events.
func (s *State) With(events ...sim.Event) *State {
	next := *s
	next.Events = lists.Plus(s.Events, events...)
	for _, e := range events {
		next.ApplyLifecycle(e)
		if own, is := e.Body.(event); is {
			own.apply(&next)
		}
	}
	return &next
}

// Extend implements [sim.Session].
func (s *State) Extend(events ...sim.Event) sim.Session { return s.With(events...) }

// Title implements [sim.Session].
func (s *State) Title() string {
	const longest = 80
	return lang.Clip(i18n.In(s.Lang).T("council.heading", lang.Sentences(s.Question)[0]), longest)
}

// Convene returns the events that open a council.
func Convene(header sim.Header, convened Convened) (_ []sim.Body, err error) {
	if header.Settings.Offline() {
		return nil, ErrOffline
	}
	if convened.Question, err = sim.CheckText(convened.Question); err != nil {
		return nil, err
	}
	bodies := []sim.Body{sim.Opened{Header: header}, convened}
	if advisors := convened.Panel.Advisors; len(advisors) > 0 {
		bodies = append(bodies, AdvisorsSeated{Advisors: advisors})
	}
	return bodies, nil
}

// Why a council refuses something.
var (
	ErrOffline = i18n.NewProblem("council.offline")
	ErrClosed  = i18n.NewProblem("council.adjourned")
)

// Picking reports whether the council waits for its advisors to be picked.
func (s *State) Picking() bool { return !s.Seated && s.Panel.Made == 0 }

// Floor reports whether the advisors have finished, and wait for the humans.
func (s *State) Floor() bool { return s.floorGiven }

func (s *State) mustBeRunning() error {
	switch {
	case !s.Live():
		return ErrClosed
	case s.Status == sim.StatusPaused:
		return i18n.NewProblem("council.paused")
	}
	return nil
}

// PickAdvisors replaces the advisors picked so far or, with begin, seats them.
func (s *State) PickAdvisors(advisors []Advisor, begin bool) ([]sim.Body, error) {
	switch err := s.mustBeRunning(); {
	case err != nil:
		return nil, err
	case !s.Picking():
		return nil, i18n.NewProblem("council.seated")
	case !begin:
		return []sim.Body{AdvisorsPicked{Advisors: advisors}}, nil
	case len(advisors) == 0:
		return nil, i18n.NewProblem("council.nobody")
	}
	return []sim.Body{AdvisorsSeated{Advisors: advisors}}, nil
}

// CanSpeak says why the council would not hear a human now, if it would not.
func (s *State) CanSpeak() error {
	switch err := s.mustBeRunning(); {
	case err != nil:
		return err
	case !s.Seated:
		return i18n.NewProblem("council.not_seated")
	case len(s.Remarks) >= MaxRemarks:
		return i18n.NewProblem("council.full", MaxRemarks)
	}
	return nil
}

// Interject lets a human speak at any moment, to the advisor in one seat or, with zero, to all.
func (s *State) Interject(by sim.Person, seat int, text string) ([]sim.Body, error) {
	if err := s.CanSpeak(); err != nil {
		return nil, err
	}
	if seat < 0 || seat > len(s.Advisors) {
		return nil, i18n.NewProblem("council.no_advisor")
	}
	text, err := sim.CheckText(text)
	return []sim.Body{Remarked{Remark: Remark{Kind: Interjection, Name: by.Name, To: seat, Text: text}}}, err
}

// Direction is a way in which humans steer a council.
type Direction string

// The directions.
const (
	AnotherPass Direction = "pass"
	Explore     Direction = "explore"
	Narrow      Direction = "narrow"
	SumUp       Direction = "recap"
	DrawMap     Direction = "map"
)

// Direct steers the council.
func (s *State) Direct(by sim.Person, direction Direction) ([]sim.Body, error) {
	// A full council can still be mapped.
	if err := s.CanSpeak(); err != nil && (direction != DrawMap || s.mustBeRunning() != nil || !s.Seated) {
		return nil, err
	}
	var busy bool
	switch direction {
	case AnotherPass:
		busy = !s.opened() || s.next() != turn.Human
	case SumUp:
		busy = !s.opened() || s.wantsRecap
	case DrawMap:
		if busy = s.wantsMap; !busy && s.Map != nil && !slices.ContainsFunc(s.Remarks[s.mapped:], isArgument) {
			return nil, i18n.NewProblem("council.nothing_new")
		}
	case Explore, Narrow:
		if s.Narrowing == (direction == Narrow) {
			return nil, nil
		}
	default:
		return nil, i18n.NewProblem("error.unknown_command")
	}
	if busy {
		return nil, i18n.NewProblem("council.busy")
	}
	directed := Directed{By: by, Direction: direction}
	if direction == AnotherPass {
		directed.Pass = s.Passes + 1
	}
	return []sim.Body{directed}, nil
}

func isArgument(r Remark) bool { return r.Text != "" && r.Kind != Recap }

// Suggestions lists the latest few remarks that suggest a question which nobody has put yet, by
// their places in Remarks.
func (s *State) Suggestions() (places []int) {
	const most = 3
	seen := map[string]bool{"": true}
	for i, remark := range slices.Backward(s.Remarks) {
		if !seen[remark.Suggests] && len(places) < most {
			places = append(places, i)
		}
		seen[remark.Suggests], seen[remark.Text] = true, true
	}
	return places
}

// Reconvene reopens a council where it left off.
func (s *State) Reconvene(by sim.Person) ([]sim.Body, error) {
	if s.Live() {
		return nil, nil
	}
	return []sim.Body{Reconvened{By: by}}, nil
}
