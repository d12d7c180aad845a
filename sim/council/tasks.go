package council

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/turn"
)

// table seats the advisors in the order in which their openings came, so that the last to open is
// not the first to debate.
func (s *State) table() turn.Table {
	table := turn.Table{Run: s.run}
	var seats []int
	for _, remark := range s.Remarks {
		if remark.Kind == Opening {
			seats = append(seats, remark.Advisor)
		}
	}
	for _, seat := range append(seats, s.unopened()...) {
		table.Speakers = append(table.Speakers, strconv.Itoa(seat))
	}
	return table
}

func (s *State) next() string { return s.table().Next(s.turns) }

// unopened lists the seats whose openings are still to come.
func (s *State) unopened() (seats []int) {
	for seat := 1; seat <= len(s.Advisors); seat++ {
		if !slices.ContainsFunc(s.Remarks, func(r Remark) bool { return r.Kind == Opening && r.Advisor == seat }) {
			seats = append(seats, seat)
		}
	}
	return seats
}

func (s *State) opened() bool { return s.Seated && len(s.unopened()) == 0 }

// debated reports whether the first pass has begun. One advisor has nobody to debate with.
func (s *State) debated() bool { return s.Passes > 0 || len(s.Advisors) == 1 }

// patience is how long a council may lie untouched before it is closed.
const patience = 24 * time.Hour

// Step implements [sim.Session].
func (s *State) Step(ctx context.Context, world sim.World) ([]sim.Body, error) {
	if due := s.Due(); !due.IsZero() && !world.Now().Before(due) {
		usage, err := world.Usage(ctx)
		return []sim.Body{sim.Ended{Usage: usage}}, err
	}
	return s.nextStage(), nil
}

func (s *State) nextStage() []sim.Body {
	switch {
	case s.Status != sim.StatusRunning || !s.Seated || s.floorGiven || len(s.Tasks()) > 0:
		return nil
	case !s.debated():
		return []sim.Body{Directed{Direction: AnotherPass, Pass: 1}}
	default:
		return []sim.Body{FloorGiven{}}
	}
}

// Due implements [sim.Session].
func (s *State) Due() time.Time {
	if s.Status != sim.StatusRunning {
		return time.Time{}
	}
	return s.LastEventAt().Add(patience)
}

// Waiting implements [sim.Session].
func (s *State) Waiting() bool { return s.Halt != "" || len(s.nextStage())+len(s.Tasks()) == 0 }

// Tasks implements [sim.Session]. A turn's key counts the turns before it, so that a human who
// interrupts is answered at once.
func (s *State) Tasks() (tasks []sim.Task) {
	switch {
	case s.Status != sim.StatusRunning || s.Picking():
		return nil
	case !s.Seated:
		return []sim.Task{s.assembleTask()}
	case !s.researched:
		tasks = append(tasks, s.researchTask())
	default:
		for _, seat := range s.unopened() {
			tasks = append(tasks, s.remarkTask(fmt.Sprint("opening/", seat), Opening, seat))
		}
	}

	key := fmt.Sprint("turn/", len(s.turns), s.Narrowing)
	switch next := s.next(); next {
	case turn.Human:
		if s.draft != nil {
			tasks = append(tasks, s.reviewTask())
		}
	case turn.Moderator:
		tasks = append(tasks, s.remarkTask(key, Nudge, 0))
	default:
		seat, _ := strconv.Atoi(next) // as the table wrote it
		tasks = append(tasks, s.remarkTask(key, Reply, seat))
	}
	if s.wantsRecap {
		tasks = append(tasks, s.remarkTask("recap", Recap, 0))
	}
	if s.wantsMap && s.draft == nil && s.opened() && s.debated() {
		tasks = append(tasks, s.draftTask())
	}
	return tasks
}

func (s *State) assembleTask() sim.Task {
	return sim.VoiceTask("assemble",
		func(ctx context.Context, voice Voice) (sim.Body, error) {
			advisors, err := voice.Assemble(ctx, s.agenda())
			return AdvisorsSeated{Advisors: advisors}, err
		},
		func(reason sim.Reason) sim.Body {
			standIns := AdvisorsSeated{Fallback: reason}
			for _, archetype := range Archetypes[:s.Panel.Made] {
				standIns.Advisors = append(standIns.Advisors, archetype.In(s.Lang))
			}
			return standIns
		},
	)
}

// remarkTask has the advisor in a seat speak or, with zero, the moderator.
func (s *State) remarkTask(key string, kind Kind, seat int) sim.Task {
	blank := Remark{Kind: kind, Advisor: seat}
	if seat > 0 {
		blank.Name = s.Advisors[seat-1].Name
	}
	return sim.VoiceTask(key,
		func(ctx context.Context, voice Voice) (sim.Body, error) {
			view := s.view(seat)
			if kind == Opening {
				view.Remarks = nil // so that openings do not herd
			}
			said, err := voice.Remark(ctx, kind, view)
			said.Kind, said.Advisor, said.Name, said.Mood = kind, seat, blank.Name, view.Me.Emotion
			said.Cites = lists.Without(slices.Compact(slices.Sorted(slices.Values(said.Cites))), func(number int) bool {
				return !slices.ContainsFunc(view.Reading, func(read Source) bool { return read.Number == number })
			})
			if said.To == seat || said.To < 0 || said.To > len(s.Advisors) {
				said.To = 0
			}
			return Remarked{Remark: said}, err
		},
		func(reason sim.Reason) sim.Body {
			lost := blank
			lost.Lost = string(reason)
			return Remarked{Remark: lost}
		},
	)
}

// draftTask runs beside the debate, so that only the review is left when the last advisor has spoken.
func (s *State) draftTask() sim.Task {
	return sim.VoiceTask("draft",
		func(ctx context.Context, voice Voice) (sim.Body, error) {
			if !slices.ContainsFunc(s.Remarks, func(r Remark) bool { return r.Advisor > 0 && r.Text != "" }) {
				return nil, fmt.Errorf("%w: no advisor has spoken", sim.Unusable)
			}
			draft, err := voice.Judge(ctx, s.view(0))
			return MapDrafted{Map: draft, Remarks: len(s.Remarks)}, err
		},
		func(reason sim.Reason) sim.Body { return MapDelivered{Failed: reason} },
	)
}

func (s *State) reviewTask() sim.Task {
	return sim.VoiceTask(fmt.Sprint("review/", len(s.turns)),
		func(ctx context.Context, voice Voice) (sim.Body, error) {
			view := s.view(0)
			view.Draft = s.draft
			reviewed, err := voice.Judge(ctx, view)
			return MapDelivered{Map: &reviewed, Remarks: len(s.Remarks)}, err
		},
		func(reason sim.Reason) sim.Body { return MapDelivered{Map: s.draft, Failed: reason} },
	)
}
