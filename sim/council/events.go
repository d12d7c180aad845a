package council

import (
	"cmp"
	"slices"
	"strconv"

	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/turn"
)

// An event changes a fresh copy of the state. It must replace any slice, which earlier states share.
type event interface{ apply(*State) }

func init() {
	sim.Register(
		sim.KindOf[Convened]("council_convened", sim.ForTeam),
		sim.KindOf[AdvisorsPicked]("council_shortlisted", sim.ForTeam),
		sim.KindOf[AdvisorsSeated]("council_empanelled", sim.ForTeam),
		sim.KindOf[Researched]("council_researched", sim.ForTeam),
		sim.KindOf[Remarked]("council_remark", sim.ForTeam),
		sim.KindOf[Directed]("council_directed", sim.ForTeam),
		sim.KindOf[MapDrafted]("council_drafted", sim.ForTeam),
		sim.KindOf[MapDelivered]("council_map", sim.ForTeam),
		sim.KindOf[FloorGiven]("council_yielded", sim.ForTeam),
		sim.KindOf[Reconvened]("council_reconvened", sim.ForTeam),
	)
}

// Convened puts the question.
type Convened struct {
	sim.External
	Question string `json:"question"`
	Panel    Panel  `json:"panel"`
	// Web lets the advisors search it.
	Web bool `json:"web,omitempty"`
	// Brief is nil for a council that stands alone.
	Brief *Brief `json:"brief,omitempty"`
}

func (e Convened) apply(s *State) {
	s.Convened, s.wantsMap = e, true
	if e.Brief != nil {
		s.Payer = e.Brief.Drill
	}
}

// AdvisorsPicked holds the advisors picked so far.
type AdvisorsPicked struct {
	sim.External
	Advisors []Advisor `json:"advisors"`
}

func (e AdvisorsPicked) apply(s *State) { s.Advisors = e.Advisors }

// AdvisorsSeated seats the advisors, who introduce themselves.
type AdvisorsSeated struct {
	sim.External
	Advisors []Advisor `json:"advisors"`
	// Fallback is why archetypes stand in for advisors made for the question, if they do.
	Fallback sim.Reason `json:"fallback,omitempty"`
}

func (e AdvisorsSeated) apply(s *State) {
	s.Advisors, s.Seated, s.feelings = e.Advisors, true, nil
	for _, advisor := range e.Advisors {
		s.feelings = append(s.feelings, sim.FeelingOf(advisor.Emotion, 0))
	}
}

// Researched gives each advisor its reading.
type Researched struct {
	sim.External
	Sources []Source `json:"sources,omitempty"`
	// Unsearched are the seats of those for whom a search failed.
	Unsearched []int `json:"unsearched,omitempty"`
}

func (e Researched) apply(s *State) {
	s.Sources, s.researched = e.Sources, true
}

// Remarked is something said in a council, or a turn that was lost.
type Remarked struct {
	sim.External
	Remark
}

func (e Remarked) apply(s *State) {
	s.Remarks, s.floorGiven = lists.Plus(s.Remarks, e.Remark), false
	switch e.Kind {
	case Interjection:
		// A pass that is interrupted still runs its course, even if one who has spoken is called on.
		left := s.table().Left(s.turns)
		if e.To > 0 {
			left++
		}
		s.run = min(max(left, answerers), len(s.Advisors))
		s.turns = lists.Plus(s.turns, turn.Turn{By: turn.Human, To: strconv.Itoa(e.To), Text: e.Text})
	case Reply:
		idle := e.Lost != "" || e.Attitude == Repeats
		s.turns = lists.Plus(s.turns, turn.Turn{By: strconv.Itoa(e.Advisor), Text: e.Text, Idle: idle})
		if verdict, felt := attitudeEffects[e.Attitude]; felt && e.To > 0 {
			s.feelings = slices.Clone(s.feelings)
			s.feelings[e.To-1] = s.feelings[e.To-1].After(verdict)
		}
	case Nudge:
		s.turns = lists.Plus(s.turns, turn.Turn{By: turn.Moderator, Text: e.Text})
	case Recap:
		s.wantsRecap = false
	}
}

// Directed steers a council. The first pass is nobody's doing.
type Directed struct {
	sim.External
	By        sim.Person `json:"by,omitzero"`
	Direction Direction  `json:"direction"`
	// Pass is the number of the pass that it calls, if it calls one.
	Pass int `json:"pass,omitempty"`
}

func (e Directed) apply(s *State) {
	s.floorGiven = false
	switch e.Direction {
	case AnotherPass:
		s.Passes, s.run, s.turns = e.Pass, len(s.Advisors), lists.Plus(s.turns, turn.Turn{By: turn.Human})
	case Explore, Narrow:
		s.Narrowing = e.Direction == Narrow
	case SumUp:
		s.wantsRecap = true
	case DrawMap:
		s.wantsMap = true
	}
}

// MapDrafted is the judge's first go at a map, which takes in so many remarks.
type MapDrafted struct {
	sim.External
	Map     Map `json:"map"`
	Remarks int `json:"remarks"`
}

func (e MapDrafted) apply(s *State) {
	s.draft, s.mapped = &e.Map, e.Remarks
}

// MapDelivered delivers a map. If a call failed, it is the draft as it stood, or there is none.
type MapDelivered struct {
	sim.External
	Map *Map `json:"map,omitempty"`
	// Remarks is how many the review took in.
	Remarks int        `json:"remarks,omitempty"`
	Failed  sim.Reason `json:"failed,omitempty"`
}

func (e MapDelivered) apply(s *State) {
	s.Map, s.draft, s.wantsMap = cmp.Or(e.Map, s.Map), nil, false
	s.mapped = max(s.mapped, e.Remarks)
}

// FloorGiven gives the humans the floor.
type FloorGiven struct {
	sim.External
}

func (FloorGiven) apply(s *State) { s.floorGiven = true }

// Reconvened undoes a council's end.
type Reconvened struct {
	sim.External
	By sim.Person `json:"by"`
}

func (Reconvened) apply(s *State) {
	s.Status, s.floorGiven = sim.StatusRunning, false
}

// attitudeEffects is how an advisor takes being answered.
var attitudeEffects = map[Attitude]sim.Verdict{Disputes: -1, Adds: 0.5, Concedes: 1}
