package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Simulated times run from the opening of the crisis. In an ordinary drill each round takes one period.
// In a timed one, which users call live, a clock runs while the team decides, and a round takes as long as it does.

// Limits on a timed drill's clock, in simulated seconds to a real one.
const (
	MinSpeed = 1
	MaxSpeed = 100_000
	// UsualLength is how long a timed drill takes in real time, unless its facilitator says otherwise.
	UsualLength = 45 * time.Minute
)

// ErrNotTimed is the answer to anything about the clock in a drill that has none.
var ErrNotTimed = i18n.NewProblem("clock.not_timed")

// Timed reports whether the drill has a running clock.
func (s Settings) Timed() bool { return s.Speed > 0 }

// OnTheClock makes the settings those of a timed drill. It runs at a speed or, if that is zero, at
// the one that makes it last some real time.
func (s Settings) OnTheClock(scenario *presets.Scenario, speed float64, lasting time.Duration) (Settings, error) {
	s.Length = time.Duration(cmp.Or(scenario.LiveHours, s.Rounds*scenario.HoursPerRound)) * time.Hour
	s.Rounds, s.Speed = MaxRounds, cmp.Or(speed, max(s.Length.Seconds()/lasting.Seconds(), MinSpeed))
	return s, checkSpeed(s.Speed)
}

// ParseSpeed reads a speed as a person types it, such as "10", "2.5" or "10x".
func ParseSpeed(typed string) (float64, error) {
	speed, _ := strconv.ParseFloat(strings.Trim(width.Narrow.String(typed), " xX×倍"), 64) // no number is out of range too
	return speed, checkSpeed(speed)
}

func checkSpeed(speed float64) error {
	if speed >= MinSpeed && speed <= MaxSpeed {
		return nil
	}
	return i18n.NewProblem("clock.speed", MinSpeed, MaxSpeed)
}

// Period is the simulated time that a round stands for. In a timed drill, the rules that count
// rounds count these instead.
func (s *State) Period() time.Duration { return time.Duration(s.Scenario.HoursPerRound) * time.Hour }

// Now is the simulated time.
func (s *State) Now() time.Duration { return s.timeOf(s.Current) }

// timeOf is the simulated time at which a round's statement is, or would now be, decided.
func (s *State) timeOf(round int) time.Duration {
	switch {
	case !s.Settings.Timed():
		return time.Duration(round-1) * s.Period()
	case round <= len(s.Rounds) && s.Round(round).Statement != nil:
		return s.Round(round).Said
	default:
		return s.clock
	}
}

// periodOf counts, from 1, the period in which a round's statement is decided, and says how much of it has passed.
func (s *State) periodOf(round int) (period int, passed float64) {
	if !s.Settings.Timed() {
		return round, 1
	}
	period = int(max(s.timeOf(round)-1, 0)/s.Period()) + 1
	return period, float64(s.timeOf(round))/float64(s.Period()) - float64(period-1)
}

// timeToAnswer is how long after it is decided a statement is taken to go out.
func (s *State) timeToAnswer() time.Duration {
	if s.Settings.Timed() {
		return 0
	}
	return s.Period() / 6
}

// endOf is the simulated time up to which a round's scoreboard counts.
func (s *State) endOf(round int) time.Duration {
	if s.Settings.Timed() {
		return s.timeOf(round).Truncate(s.tick()) + s.tick()
	}
	return s.timeOf(round + 1)
}

// tick is the step in which the crowd is worked out.
func (s *State) tick() time.Duration {
	if s.Period() < 6*time.Hour {
		return 5 * time.Minute
	}
	return time.Hour
}

// isLast reports whether a round that has its statement ends the drill.
func (s *State) isLast(round int) bool { return round == s.Settings.Rounds || s.timeIsUp() }

func (s *State) timeIsUp() bool { return s.Settings.Timed() && s.clock >= s.Settings.Length }

// TimeOfDay writes a simulated time as a clock would show it, with the day unless the drill fits in one.
func (s *State) TimeOfDay(at time.Duration) string {
	const day = 24 * time.Hour
	at += s.Opens()
	clock := fmt.Sprintf("%02d:%02d", int(at.Hours())%24, int(at.Minutes())%60)
	if at < day && s.Settings.Timed() && s.Opens()+s.Settings.Length <= day {
		return clock
	}
	return i18n.In(s.Lang).T("clock.day", int(at/day)+1, clock)
}

// NotYet stands for the round in which something falls due, in a timed drill whose clock has yet to get there.
const NotYet = 1000

// after is the round in which some time will have passed since a round's statement was decided. In a
// timed drill that is [NotYet], and the time itself is returned too.
func (s *State) after(round int, wait time.Duration) (int, time.Duration) {
	if s.Settings.Timed() && wait > 0 {
		return NotYet, s.timeOf(round) + wait
	}
	return round + int((wait+s.Period()-1)/s.Period()), 0
}

// hours keeps a model's wild figure from overflowing.
func hours(n float64) time.Duration { return minutes(int(math.Round(60 * min(max(n, 0), 365*24)))) }

func minutes(n int) time.Duration { return time.Duration(n) * time.Minute }

// ripen gives the current round to all that the clock has now reached.
func (s *State) ripen() {
	reach := func(round *int, at time.Duration) {
		if *round == NotYet && s.clock >= at {
			*round = s.Current
		}
	}
	s.Ledger, s.Actions = slices.Clone(s.Ledger), slices.Clone(s.Actions)
	for i := range s.Ledger {
		e := &s.Ledger[i]
		reach(&e.Ready, e.ReadyAt)
		reach(&e.Due, e.DueAt)
		reach(&e.Lapses, e.DueAt+s.Period())
	}
	for i, a := range s.Actions {
		if a.Ruling != nil {
			s.Actions[i].Ruling = new(*a.Ruling)
			reach(&s.Actions[i].Ruling.Round, a.Ruling.At)
		}
	}
}

// ClockRuns is false while personas answer a statement, so that nothing changes under them, and while
// the drill is paused or waits for its model.
func (s *State) ClockRuns() bool {
	return s.Settings.Timed() && s.Status == StatusRunning && s.Halt == "" && s.CurrentRound().Statement == nil && !s.timeIsUp()
}

// nextHappening is the next simulated time at which the rules have something to do.
func (s *State) nextHappening() time.Duration {
	times := []time.Duration{s.Settings.Length, s.SilenceAt(), s.clock.Truncate(s.Period()) + s.Period()}
	for _, inject := range s.UnfiredInjects() {
		times = append(times, s.ScheduleOf(inject.When))
	}
	for _, r := range s.Requests {
		if r.State() == RequestOpen {
			times = append(times, r.Due)
		}
	}
	for _, a := range s.Actions {
		if a.Ruling != nil {
			times = append(times, a.Ruling.At)
		}
	}
	return slices.Min(lists.Without(times, func(at time.Duration) bool { return at <= s.clock }))
}

// SilenceAt is when, in a timed drill, the team's silence is taken as its answer. Nobody can vote during
// a press conference, so some time is always left after one.
func (s *State) SilenceAt() time.Duration {
	at := s.CurrentRound().Began + s.Period()
	for _, c := range s.conferences {
		if c.Round == s.Current && c.Scored && len(c.Answered()) > 0 {
			at = max(at, c.ended+s.Period()/4)
		}
	}
	return at
}

// nextTick is where the clock next moves to, and when. The time is zero while it stands still.
func (s *State) nextTick() (to time.Duration, due time.Time) {
	// Enough ticks to watch the clock move, and few enough for a chat platform to show each.
	const ticks, shortest, longest = 180, 2 * time.Second, time.Minute
	if !s.ClockRuns() {
		return 0, time.Time{}
	}
	if s.skipTo > s.clock {
		return min(s.nextHappening(), s.skipTo), s.tickedAt
	}
	beat := min(max(s.RealTime(s.Settings.Length)/ticks, shortest), longest)
	// People read the clock in whole minutes.
	step := max(time.Duration(float64(beat)*s.Settings.Speed).Round(time.Minute), time.Minute)
	to = min(s.nextHappening(), s.clock+step)
	return to, s.tickedAt.Add(s.RealTime(to - s.clock))
}

// RealTime is how long some simulated time takes at the present speed.
func (s *State) RealTime(simulated time.Duration) time.Duration {
	return time.Duration(float64(simulated) / s.Settings.Speed)
}

// stepClock moves the clock if a tick is due. One that was missed in an outage is not made up, so the
// clock stood still meanwhile.
func (s *State) stepClock(now time.Time) []Body {
	switch to, due := s.nextTick(); {
	case due.IsZero() || now.Before(due):
		return nil
	case s.skipTo > s.clock:
		return []Body{Ticked{To: to}}
	case now.Sub(due) > outageAfter:
		return []Body{Ticked{To: s.clock}}
	default:
		return []Body{Ticked{To: to, Late: now.Sub(due)}}
	}
}

// Ticked moves a timed drill's clock. Nothing else does.
type Ticked struct {
	To time.Duration `json:"to"`
	// Late is how long after it was due this came. The next tick makes that up.
	Late time.Duration `json:"late,omitempty"`
}

func (e Ticked) apply(s *State, at time.Time) {
	s.clock, s.tickedAt = e.To, at.Add(-e.Late)
	s.ripen()
}

// TimeAt is what a timed drill's clock showed when the event with an index happened.
func (s *State) TimeAt(event int) time.Duration {
	for _, e := range slices.Backward(s.Events[:event+1]) {
		if tick, is := e.Body.(Ticked); is {
			return tick.To
		}
	}
	return 0
}

// unpaused is a real time or, during a pause, when that began. Resuming adds the rest.
func (s *State) unpaused(at time.Time) time.Time {
	if s.Status == StatusPaused {
		return s.pausedAt
	}
	return at
}

// MustBeTimed says why the clock cannot be changed, if it cannot.
func (s *State) MustBeTimed() error {
	if !s.Settings.Timed() {
		return ErrNotTimed
	}
	if !s.Live() {
		return ErrOver
	}
	return nil
}

// SetSpeed changes how fast the clock runs.
func (s *State) SetSpeed(speed float64) ([]Body, error) {
	return []Body{SpeedSet{speed}}, cmp.Or(s.MustBeTimed(), checkSpeed(speed))
}

// SpeedSet changes the speed in a drill's settings.
type SpeedSet struct {
	Speed float64 `json:"speed"`
}

func (e SpeedSet) apply(s *State, at time.Time) {
	s.Settings.Speed, s.tickedAt = e.Speed, s.unpaused(at)
}

// Skip lets some simulated time pass at once or, given none, goes to the next thing that happens.
// All that would have happened in that time still does, in order.
func (s *State) Skip(by time.Duration) ([]Body, error) {
	if err := cmp.Or(s.MustBeTimed(), s.mustBeRunning()); err != nil || s.timeIsUp() {
		return nil, err
	}
	if by <= 0 {
		return []Body{Skipped{s.nextNews()}}, nil
	}
	from := max(s.clock, s.skipTo) // a second skip adds to one that is under way
	return []Body{Skipped{from + min(by, s.Settings.Length-from)}}, nil
}

// nextNews is the next time at which the team will see something happen, if it does nothing. The rules
// also look at times that bring nothing, as when an inject's condition does not hold.
func (s *State) nextNews() time.Duration {
	for {
		s = s.Assuming(Ticked{To: s.nextHappening()})
		if s.clock >= min(s.SilenceAt(), s.Settings.Length) || s.CurrentRound().Statement != nil || len(s.happenings()) > 0 {
			return s.clock
		}
	}
}

// JustSkipped reports whether the clock stands where a skip has left it.
func (s *State) JustSkipped() bool { return s.skipTo > 0 && s.clock == s.skipTo }

// Skipped hurries the clock on to some time.
type Skipped struct {
	To time.Duration `json:"to"`
}

func (e Skipped) apply(s *State, _ time.Time) { s.skipTo = e.To }
