package sim

import (
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/lists"
)

// BallotOpened starts a round. Its options may arrive before or after.
type BallotOpened struct {
	Round int `json:"round"`
}

func (e BallotOpened) apply(s *State, at time.Time) {
	s.Current, s.tickedAt = e.Round, at
	s.reopen(at)
}

// reopen starts the current round's vote afresh, with the same options.
func (s *State) reopen(at time.Time) {
	id := 1
	for _, r := range s.Rounds {
		id = max(id, r.Ballot.ID+1)
	}
	b := &s.CurrentRound().Ballot
	*b = Ballot{ID: id, Phase: Voting, Options: b.Options, Opened: b.Opened, Submissions: b.Submissions, withdrawn: b.withdrawn, drafts: b.drafts}
	if b.Opened.IsZero() {
		b.Opened = at
	}
	s.setDeadline(at)
}

// setDeadline starts the silence clock, which runs only once there is something to vote on.
func (s *State) setDeadline(at time.Time) {
	b := &s.CurrentRound().Ballot
	b.Deadline = time.Time{}
	if s.Team.Deadline > 0 && (b.Complete() || s.Team.WriteFirst) && !s.inConference() {
		b.Deadline = s.unpaused(at).Add(s.Team.Deadline)
	}
}

// Offered puts an option on a ballot.
type Offered struct {
	Round  int    `json:"round"`
	Option Option `json:"option"`
}

func (e Offered) apply(s *State, at time.Time) {
	b := &s.Round(e.Round).Ballot
	b.Options = lists.Plus(b.Options, e.Option)
	slices.SortFunc(b.Options, func(x, y Option) int { return strings.Compare(x.Letter, y.Letter) })
	if b.Phase == Voting && b.Deadline.IsZero() {
		s.setDeadline(at)
	}
}

// CountdownStarted follows the first vote.
type CountdownStarted struct{}

func (CountdownStarted) apply(s *State, at time.Time) {
	s.CurrentRound().Ballot.Closes = at.Add(s.Settings.VoteTime)
}

// outageAfter is how late a step must be to show that the bot was not running, or not reachable.
const outageAfter = 2 * time.Second

// whenDue returns the event that a clock calls for, if it has run out. One that ran out in an
// outage starts again instead, since nobody knows for how much of it the team could act.
func whenDue(due, now time.Time, then Body) []Body {
	switch late := now.Sub(due); {
	case due.IsZero() || late < 0:
		return nil
	case late > outageAfter:
		return []Body{ClocksRestarted{Late: late}}
	}
	return []Body{then}
}

// ClocksRestarted gives the team its time again after an outage.
type ClocksRestarted struct {
	// Late is how long ago the clock ran out. It does not count as time taken to decide.
	Late time.Duration `json:"late"`
}

func (e ClocksRestarted) apply(s *State, at time.Time) {
	b := &s.CurrentRound().Ballot
	b.postpone(e.Late)
	if !b.Closes.IsZero() {
		CountdownStarted{}.apply(s, at)
	}
	s.setDeadline(at)
}

// Closed ends the voting. The votes are counted next, even when the facilitator has picked.
type Closed struct {
	Pick string `json:"pick,omitempty"`
}

func (e Closed) apply(s *State, _ time.Time) {
	b := &s.CurrentRound().Ballot
	b.Phase, b.Pick = Counting, e.Pick
}

// Counted records the final tally.
type Counted struct {
	Round int   `json:"round"`
	Tally Tally `json:"tally"`
	// Tied leaves the choice to the facilitator.
	Tied bool `json:"tied,omitempty"`
}

func (e Counted) apply(s *State, _ time.Time) {
	b := &s.CurrentRound().Ballot
	b.Tally, b.Phase = e.Tally, Chosen
	if e.Tied {
		b.Phase = Tied
	}
}

// Withdrawn takes a wording off the open ballot.
type Withdrawn struct {
	Letter string `json:"letter"`
	By     Person `json:"by"`
	// Votes is how many it had. If any, the countdown starts again, so that their voters can choose again.
	Votes int `json:"votes,omitempty"`
}

func (e Withdrawn) apply(s *State, _ time.Time) {
	b := &s.CurrentRound().Ballot
	b.Options = lists.Without(b.Options, func(o Option) bool { return o.Letter == e.Letter })
	if b.withdrawn++; e.Votes > 0 {
		b.Closes = time.Time{}
	}
}
