package debrief

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// times is what only the order of a drill's events tells. Each map is by the number of its subject.
type times struct {
	// staged is the scenario before any enquiry changed who knew what.
	staged                                          *presets.Scenario
	published, attempted, learnt, requested, mailed map[int]Moment
	// seated is when each team role was taken, by its id.
	seated map[string]Moment
	// said says where and when each entry of the ledger was said.
	said []Entry
	// reviews match each round's sign-offs.
	reviews        map[int][]review
	end            Moment
	lateObjectives bool
}

// A review is how long a wording waited on the drill's clock, and why it was returned.
type review struct {
	waited time.Duration
	note   string
}

func momentIn(s *sim.State, round int, elapsed time.Duration) Moment {
	if s.Settings.Timed() {
		return Moment{round, s.TimeOfDay(elapsed), elapsed}
	}
	return Moment{Round: round, Elapsed: elapsed}
}

func (c recorder) at(round int, elapsed time.Duration) Moment {
	return momentIn(c.State, round, elapsed)
}

func timesOf(s *sim.State) times {
	t := times{
		published: map[int]Moment{}, attempted: map[int]Moment{}, learnt: map[int]Moment{}, requested: map[int]Moment{}, mailed: map[int]Moment{},
		reviews: map[int][]review{}, seated: map[string]Moment{},
	}
	var clock, sent time.Duration
	round, over := 1, false
	reviewed := func(note string) {
		t.reviews[round], sent = append(t.reviews[round], review{clock - sent, note}), clock
	}
	enter := func(entries []sim.Entry, said Entry) {
		t.said = append(t.said, slices.Repeat([]Entry{said}, len(entries))...)
	}
	for _, event := range s.Events {
		now := func() Moment {
			if s.Settings.Timed() {
				return momentIn(s, round, clock)
			}
			return momentIn(s, round, elapsedWithoutClock(s, round, event.At))
		}
		switch e := event.Body.(type) {
		case sim.ScenarioSet:
			t.staged = e.Scenario
		case sim.Ticked:
			clock = e.To
		case sim.Scored:
			round = max(round, e.Round+1)
		case sim.Submitted:
			sent = clock
		case sim.Approved:
			reviewed("")
		case sim.Returned:
			reviewed(e.Note)
		case sim.Published:
			t.published[e.Round] = now()
		case sim.ActionAttempted:
			t.attempted[e.Number] = now()
		case sim.Learnt:
			t.learnt[e.Action] = momentIn(s, round, e.At)
		case sim.Requested:
			t.requested[e.Number] = momentIn(s, round, e.At)
		case sim.Sent:
			t.mailed[e.Number] = now()
		case sim.RequestAnsweredWith:
			t.mailed[e.Number] = now()
		case sim.Audited:
			enter(e.Entries, Entry{Moment: t.published[e.Round]})
		case sim.AnswerAudited:
			enter(e.Entries, Entry{Moment: now(), Press: true, exchange: e.Exchange})
		case sim.MessageAudited:
			enter(e.Entries, Entry{Moment: t.mailed[e.Message], Message: e.Message})
		case sim.RoleTaken:
			at := now()
			if said, late := t.published[round]; late { // a clock stands still while the personas answer
				at.Round, at.Elapsed = round+1, max(at.Elapsed, said.Elapsed+1)
			}
			t.seated[e.Seat] = cmp.Or(t.seated[e.Seat], at)
		case sim.Ended:
			over = true
		case sim.ObjectivesSet:
			t.lateObjectives = over
		}
	}
	if !s.Settings.Timed() {
		clock = time.Duration(round-1) * s.Period()
	}
	t.end = momentIn(s, round, clock)
	return t
}

func elapsedWithoutClock(s *sim.State, round int, at time.Time) time.Duration {
	period := s.Period()
	var open time.Duration
	if round <= len(s.Rounds) && !s.Round(round).Ballot.Opened.IsZero() {
		open = min(max(at.Sub(s.Round(round).Ballot.Opened), 0), period-time.Second)
	}
	return time.Duration(round-1)*period + open
}

func (c recorder) signOffs(r *sim.Round) (all []SignOff) {
	for i, given := range r.SignOffs {
		seat, _ := c.SeatOf(given.By.ID)
		review := lists.Numbered(c.reviews[r.Number], i+1)
		if !c.Settings.Timed() {
			review.waited = given.Waited
		}
		signOff := SignOff{By: nameOf(given.By), Role: seat.Name, Accepted: given.Accepted, Waited: max(review.waited, 0).Seconds(), person: given.By.ID}
		signOff.Final = given.Accepted && given.Submission == r.Ballot.Submissions && !r.Statement.Silent() && r.Ballot.Draft.Text == r.Statement.Text
		if !c.sealed { // it is about words that were not published
			signOff.Note = review.note
		}
		all = append(all, signOff)
	}
	return all
}

// requests has none for a drill whose team was never told of them.
func (c recorder) requests() (all []Request) {
	if !c.UsesInbox() {
		return nil
	}
	for _, q := range c.Requests {
		request := Request{
			Number: q.Number, Moment: c.requested[q.Number], From: q.From, Party: q.Party, Title: q.Title,
			Due: c.at(cmp.Or(q.MissedIn, c.requested[q.Number].Round), q.Due), Outcome: c.handling(q),
		}
		if !c.Settings.Timed() { // the rules notice a missed deadline only as the next round opens
			request.Due.Round = 1 + int(q.Due.Hours())/c.Scenario.HoursPerRound
		}
		if !c.sealed {
			request.Matters = q.Matters
		}
		seat, _ := lists.Find(c.Scenario.Team, func(seat presets.Seat) bool { return seat.ID == q.To })
		if player, seated := c.Team.Seats[q.To]; seated {
			seat.Name, request.person = c.who(player), player.ID
		}
		request.Holder = seat.Name
		if first, answered := lists.Find(c.Mail, func(m sim.Mail) bool { return m.Request == q.Number }); answered {
			request.Answered = new(c.mailed[first.Number])
		}
		all = append(all, request)
	}
	return all
}

func (c recorder) handling(q sim.Request) Handling {
	switch unread := func(m sim.Mail) bool { return m.Request == q.Number && (m.Reply == nil || m.Reply.Failed != "") }; {
	case q.State() == sim.RequestOpen:
		return NotDue
	case q.State() == sim.RequestOverdue:
		return Unanswered
	case q.MissedIn > 0:
		return Late
	case q.Satisfied:
		return Satisfied
	case slices.ContainsFunc(c.Mail, unread):
		return Unread
	}
	return Unsatisfied
}

func (c recorder) messages() (all []Message) {
	for _, m := range c.Mail {
		message := Message{
			Number: m.Number, Moment: c.mailed[m.Number], Request: m.Request, To: c.Recipient(m.Message), Party: m.Party,
			By: c.who(m.By), Text: m.Text, person: m.By.ID,
		}
		if m.Reply != nil {
			message.Reply, message.Taken = m.Reply.Text, m.Reply.Verdict.Step()
		}
		all = append(all, message)
	}
	return all
}
