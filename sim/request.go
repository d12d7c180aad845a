package sim

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Request is an inject that has come to one of the team's roles, and wants an answer in time.
// Its To is the role that has it now. In a copy of the drill that may not hold its words, it has no Text, and is in nobody's inbox.
type Request struct {
	Requested
	// Told is set once the team has been told of it. Until then it has no deadline.
	Told bool
	// MissedIn is the round in which its deadline passed with no answer, or zero.
	MissedIn int
	// Answers counts the team's messages to its sender, and Satisfied is set once one has been enough.
	Answers   int
	Satisfied bool
}

// RequestState is where a request stands.
type RequestState string

// The states of a request. One that was answered late is answered, and still counts as missed.
const (
	RequestOpen     RequestState = "open"
	RequestAnswered RequestState = "answered"
	RequestOverdue  RequestState = "overdue"
)

// State says where the request stands.
func (r Request) State() RequestState {
	switch {
	case r.Answers > 0:
		return RequestAnswered
	case r.MissedIn > 0:
		return RequestOverdue
	default:
		return RequestOpen
	}
}

// MaxAnswers is how often the team can try again with a sender who is not satisfied.
const MaxAnswers = 3

// TakesAnswer reports whether its sender would still read one.
func (r Request) TakesAnswer() bool { return !r.Satisfied && r.Answers < MaxAnswers }

// Requested brings a request. Only the facilitator's view of the log has it; a player reads it in their inbox.
type Requested struct {
	// Number counts from 1 through the drill.
	Number int    `json:"number"`
	Inject string `json:"inject"`
	Title  string `json:"title"`
	Text   string `json:"text"`
	presets.Request
	// At and Due are simulated times.
	At  time.Duration `json:"at"`
	Due time.Duration `json:"due"`
}

func (e Requested) apply(s *State, _ time.Time) {
	s.Requests = lists.Plus(s.Requests, Request{Requested: e})
}

// Notified tells the team who now has a request, without saying what it is.
type Notified struct {
	Request int    `json:"request"`
	To      string `json:"to,omitempty"`
	// Player is nil if the request is open to the whole team.
	Player *Person `json:"player,omitempty"`
	// By is who passed it on, if anyone did.
	By *Person `json:"by,omitempty"`
}

func (e Notified) apply(s *State, _ time.Time) {
	r := s.requestToChange(e.Request)
	if !r.Told && !s.Settings.Timed() { // it may have waited unnoticed for some rounds
		r.Due = max(r.Due, s.Now()+minutes(r.Minutes))
	}
	r.To, r.Told = e.To, true
}

func (s *State) requestToChange(number int) *Request {
	s.Requests = slices.Clone(s.Requests)
	return &s.Requests[number-1]
}

// UsesInbox reports whether the team is told of requests, and held to their deadlines. In a plain drill
// they wait unnoticed, until someone takes a role or writes to anyone.
func (s *State) UsesInbox() bool {
	return s.Settings.Timed() || len(s.Team.Seats) > 0 || len(s.Mail) > 0
}

// request returns the events with which one of the scenario's requests arrives before a round's statement.
func (s *State) request(round int, inject presets.Inject) []Body {
	arrived := Requested{Number: len(s.Requests) + 1, Inject: inject.ID, Title: inject.Title, Text: inject.Text, Request: *inject.Request, At: s.timeOf(round)}

	if arrived.Due = arrived.At + minutes(arrived.Minutes); !s.UsesInbox() {
		return []Body{arrived}
	}
	return []Body{arrived, s.notice(arrived.Number, arrived.To)}
}

func (s *State) notice(request int, seat string) Notified {
	notice := Notified{Request: request, To: seat}
	if player, seated := s.Team.Seats[seat]; seated {
		notice.Player = &player
	}
	return notice
}

// untold tells the team of the requests that came while it was not using its inbox.
func (s *State) untold() (bodies []Body) {
	for _, r := range s.Requests {
		if s.UsesInbox() && !r.Told && r.Text != "" && r.State() == RequestOpen {
			bodies = append(bodies, s.notice(r.Number, r.To))
		}
	}
	return bodies
}

// LastRoundFor is the round before whose statement a request must be answered, in a drill with no clock.
func (s *State) LastRoundFor(r Request) int { return int((r.Due + s.Period() - 1) / s.Period()) }

// Inbox lists the requests that are a person's to answer, in the order of their arrival: those for
// their role, and those for a role that nobody has taken.
func (s *State) Inbox(personID string) []Request {
	return lists.Without(s.Requests, func(r Request) bool {
		player, seated := s.Team.Seats[r.To]
		return seated && player.ID != personID || r.Text == ""
	})
}

// Readable lists the requests that a person may read: those in their inbox or, for the facilitator, all.
func (s *State) Readable(personID string) []Request {
	if personID == s.Facilitator.ID {
		return lists.Without(s.Requests, func(r Request) bool { return r.Text == "" })
	}
	return s.Inbox(personID)
}

// ErrNotInInbox is the answer about a request that is someone else's, or that does not exist.
var ErrNotInInbox = i18n.NewProblem("inbox.not_yours")

// RequestFor finds one of the requests that a person may read.
func (s *State) RequestFor(personID string, number int) (Request, error) {
	if r, found := lists.Find(s.Readable(personID), func(r Request) bool { return r.Number == number }); found {
		return r, nil
	}
	return Request{}, ErrNotInInbox
}

// Request finds any request by its number.
func (s *State) Request(number int) Request {
	r, _ := lists.Find(s.Requests, func(r Request) bool { return r.Number == number })
	return r
}

// PassOn gives a request to another role. Its deadline stays.
func (s *State) PassOn(by Person, number int, seatID string) ([]Body, error) {
	r, err := s.RequestFor(by.ID, number)
	switch err = cmp.Or(s.mustBeRunning(), err); {
	case err != nil:
		return nil, err
	case !r.TakesAnswer():
		return nil, i18n.NewProblem("inbox.closed")
	case !slices.ContainsFunc(s.Scenario.Team, func(seat presets.Seat) bool { return seat.ID == seatID }):
		return nil, i18n.NewProblem("sim.no_seat")
	case r.To == seatID:
		return nil, nil
	}
	notice := s.notice(number, seatID)
	notice.By = &by
	return []Body{notice}, nil
}

// Overdue says that a request's deadline has passed with no answer.
type Overdue struct {
	Request int `json:"request"`
	Round   int `json:"round"`
}

func (e Overdue) apply(s *State, _ time.Time) {
	s.requestToChange(e.Request).MissedIn = e.Round
	s.revision++
}

// overdue lists the deadlines that have passed by the time that a round is decided.
func (s *State) overdue(round int) (bodies []Body) {
	for _, r := range s.Requests {
		if s.UsesInbox() && r.Told && r.Text != "" && r.State() == RequestOpen && r.Due <= s.timeOf(round) {
			bodies = append(bodies, Overdue{r.Number, round})
		}
	}
	return bodies
}

// newsOfMissed is what the public hears of some missed deadlines.
func (s *State) newsOfMissed(overdue []Body) (bodies []Body) {
	words := i18n.In(s.Lang)
	for _, body := range overdue {
		r := s.Request(body.(Overdue).Request)
		if r.Missed == "" && r.Party == presets.Press {
			r.Missed = words.T("inbox.no_comment", r.From, s.Scenario.Organisation)
		}
		if r.Missed != "" {
			bodies = append(bodies, NewsPublished{s.Current, News{Title: words.T("inbox.missed", s.Scenario.Organisation), Text: r.Missed, Missed: r.Matters}})
		}
	}
	return bodies
}

// consequencesOfInbox weighs the deadlines missed and the answers given before a round's statement. Word of
// those that matter gets round; the rest touch only their senders.
func (s *State) consequencesOfInbox(before int, hears listener) (all []Consequence) {
	add := func(c Consequence, party presets.Party, persona string) {
		if c.Round > 0 && c.Round <= before && (c.Severity != presets.Minor || hears(c.Round, addressOf(party, persona))) {
			all = append(all, c)
		}
	}
	for _, r := range s.Requests {
		add(Consequence{Round: r.MissedIn, Kind: Ignored, Quote: r.From, Severity: r.Matters}, r.Party, r.Persona)
	}
	for _, m := range s.Mail {
		if r := s.Request(m.Request); m.Reply != nil && m.Reply.Verdict.Step() != 0 && r.MissedIn == 0 {
			add(Consequence{Round: m.repliedIn, Kind: Handled, Quote: s.Recipient(m.Message), Severity: cmp.Or(r.Matters, presets.Minor), Merit: m.Reply.Verdict}, m.Party, m.Persona)
		}
	}
	return all
}
