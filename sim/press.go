package sim

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/turn"
)

// MaxQuestioners is how many personas get a question at one press conference.
const MaxQuestioners = 8

// Conference is a press conference. It is held while a round's ballot is open, and heard in every venue.
type Conference struct {
	// Round is the one whose statement it came before.
	Round int
	// By is who called it, and At the simulated time.
	By Person
	At time.Duration
	// Cast is the personas in the order in which they are called, and once it is scored, those that it moved.
	Cast      []Persona
	Exchanges []Exchange
	// Closed is set once it takes no more answers, and Scored once its effect is known.
	Closed, Scored bool
	// Changes is its effect on each persona. There are none if nothing was answered.
	Changes StanceChanges
	// Answers is as in [Audited].
	Answers []string

	turns []turn.Turn
	// called counts the personas who have had their question, or lost it.
	called int
	// deciding is how long the ballot had been open.
	deciding time.Duration
	// ended is when it was scored, on a timed drill's clock.
	ended time.Duration
}

// Exchange is one question, and what came of it.
type Exchange struct {
	// Number counts from 1 through the drill.
	Number   int
	Asker    Speaker
	Question string
	// Point is what the question holds the organisation to, if anything.
	Point Point
	// Pressed is set if it puts the question before it again.
	Pressed bool

	// Answer is empty if there was none.
	Answer       string
	Spokesperson Person

	// Reply is what the asker said to the answer, unless that was to press it.
	Reply   string
	Verdict Verdict
	Dodged  bool
	// Unweighed is why there is no verdict, and Unrecorded why no entries, if a call failed.
	Unweighed, Unrecorded Reason
	// Entries are what the answer put in the ledger. Their Fact may still be hidden.
	Entries []Entry

	weighed, audited bool
}

// Point is something on the record that a question takes up. Code chooses it and quotes it.
type Point struct {
	Kind  PointKind `json:"kind"`
	Quote string    `json:"quote"`
}

// PointKind is why a point is worth a question.
type PointKind string

// The kinds of point.
const (
	FalseClaim    PointKind = "false_claim"
	BrokenPromise PointKind = "broken_promise"
	OpenPromise   PointKind = "open_promise"
	Evasion       PointKind = "evasion" // someone else's question, dodged twice
)

// Conferences lists, oldest first, the press conferences at which anything was answered.
func (s *State) Conferences() []Conference {
	return lists.Without(s.conferences, func(c Conference) bool { return len(c.Answered()) == 0 })
}

// Answered returns the exchanges in which the spokesperson said something.
func (c Conference) Answered() []Exchange {
	return lists.Without(c.Exchanges, func(x Exchange) bool { return x.Answer == "" })
}

// Conference returns a press conference by its number, which counts from 1 through all that were opened.
func (s *State) Conference(number int) Conference { return s.conferences[number-1] }

// Exchange finds an exchange of any conference by its number.
func (s *State) Exchange(number int) Exchange {
	for _, c := range s.conferences {
		if x, found := lists.Find(c.Exchanges, func(x Exchange) bool { return x.Number == number }); found {
			return x
		}
	}
	return Exchange{}
}

// OpenConference returns the press conference that is under way, if one is. A branch can publish a
// statement over one, which ends it.
func (s *State) OpenConference() (Conference, bool) {
	if len(s.conferences) == 0 {
		return Conference{}, false
	}
	c := s.Conference(len(s.conferences))
	return c, s.Live() && !c.Scored && s.Round(c.Round).Statement == nil
}

func (s *State) inConference() bool {
	_, pressing := s.OpenConference()
	return pressing
}

// OpenQuestion returns the question that awaits the spokesperson's answer, if one does.
func (s *State) OpenQuestion() (Exchange, bool) {
	c, pressing := s.OpenConference()
	if !pressing || c.Closed || len(c.Exchanges) == 0 {
		return Exchange{}, false
	}
	x := c.Exchanges[len(c.Exchanges)-1]
	return x, x.Answer == ""
}

// Why a press conference refuses something.
var (
	ErrInConference = i18n.NewProblem("press.under_way")
	ErrNoPress      = i18n.NewProblem("press.none")
)

func (s *State) mustNotBeInConference() error {
	if s.inConference() {
		return ErrInConference
	}
	return nil
}

// OpenPress opens a press conference. A round has at most one.
func (s *State) OpenPress(by Person) ([]Body, error) {
	if err := cmp.Or(s.mustBeRunning(), s.mustNotBeInConference()); err != nil {
		return nil, err
	}
	if s.CurrentRound().Ballot.Phase != Voting {
		return nil, i18n.NewProblem("press.not_now")
	}
	if slices.ContainsFunc(s.Conferences(), func(c Conference) bool { return c.Round == s.Current }) {
		return nil, i18n.NewProblem("press.once")
	}
	return []Body{PressOpened{Round: s.Current, By: by}}, nil
}

// PressOpened begins a press conference, and stops the ballot's clocks.
type PressOpened struct {
	Round int    `json:"round"`
	By    Person `json:"by"`
}

func (e PressOpened) apply(s *State, at time.Time) {
	b := &s.CurrentRound().Ballot
	b.Closes, b.Deadline = time.Time{}, time.Time{}
	s.conferences = lists.Plus(s.conferences, Conference{Round: e.Round, By: e.By, At: s.Now() + s.timeToAnswer()/2, Cast: criticsFirst(s.Cast), deciding: at.Sub(b.Opened)})
}

// conferenceToChange returns the latest conference, for an event to change.
func (s *State) conferenceToChange() *Conference {
	s.conferences = slices.Clone(s.conferences)
	c := &s.conferences[len(s.conferences)-1]
	c.Exchanges = slices.Clone(c.Exchanges)
	return c
}

func (c *Conference) exchange(number int) *Exchange {
	return &c.Exchanges[number-c.Exchanges[0].Number]
}

func (s *State) nextExchange() int {
	number := 1
	for _, c := range s.conferences {
		number += len(c.Exchanges)
	}
	return number
}

// Questioned is a persona's question, or why it has lost its turn.
type Questioned struct {
	Exchange int             `json:"exchange"`
	By       Speaker         `json:"by"`
	Text     string          `json:"text,omitempty"`
	Point    Point           `json:"point,omitzero"`
	Mood     presets.Emotion `json:"mood,omitempty"`
	Failed   Reason          `json:"failed,omitempty"`
}

func (e Questioned) apply(s *State, _ time.Time) {
	c := s.conferenceToChange()
	c.called++
	if e.Failed != "" {
		c.turns = lists.Plus(c.turns, turn.Turn{By: e.By.ID, Idle: true})
		return
	}
	c.Exchanges = append(c.Exchanges, Exchange{Number: e.Exchange, Asker: e.By, Question: e.Text, Point: e.Point})
	c.turns = lists.Plus(c.turns, turn.Turn{By: e.By.ID, To: turn.Human, Text: e.Text})
}

// CanAnswer returns the open question, or says why it takes no answer. Zero stands for any number.
func (s *State) CanAnswer(number int) (Exchange, error) {
	x, open := s.OpenQuestion()
	switch err := s.mustBeRunning(); {
	case err != nil:
		return x, err
	case !s.inConference():
		return x, ErrNoPress
	case number != 0 && (!open || number != x.Number):
		return x, i18n.NewProblem("press.answered")
	case !open:
		return x, i18n.NewProblem("press.no_question")
	}
	return x, nil
}

// Answer puts the spokesperson's answer to a question on the record.
func (s *State) Answer(by Person, number int, text string) ([]Body, error) {
	x, err := s.CanAnswer(number)
	if err != nil {
		return nil, err
	}
	text, err = CheckText(text)
	return []Body{Answered{Exchange: x.Number, By: by, Text: text}}, err
}

// Answered is the spokesperson speaking.
type Answered struct {
	Exchange int    `json:"exchange"`
	By       Person `json:"by"`
	Text     string `json:"text"`
}

func (e Answered) apply(s *State, _ time.Time) {
	c := s.conferenceToChange()
	x := c.exchange(e.Exchange)
	x.Answer, x.Spokesperson = e.Text, e.By
	c.turns = lists.Plus(c.turns, turn.Turn{By: turn.Human, To: x.Asker.ID, Text: e.Text})
}

// AnswerWeighed is the asker's response to an answer, or why there is none.
type AnswerWeighed struct {
	Exchange int     `json:"exchange"`
	By       Speaker `json:"by"`
	Text     string  `json:"text,omitempty"`
	Verdict  Verdict `json:"verdict"`
	Dodged   bool    `json:"dodged,omitempty"`
	// Presses makes the text the question of the next exchange.
	Presses bool            `json:"presses,omitempty"`
	Mood    presets.Emotion `json:"mood,omitempty"`
	Failed  Reason          `json:"failed,omitempty"`
}

func (e AnswerWeighed) apply(s *State, _ time.Time) {
	c := s.conferenceToChange()
	x := c.exchange(e.Exchange)
	x.weighed, x.Verdict, x.Dodged, x.Unweighed = true, e.Verdict, e.Dodged, e.Failed
	taken := turn.Turn{By: e.By.ID, Text: e.Text, Idle: e.Dodged || e.Failed != ""}
	if e.Presses {
		taken.To = turn.Human
		c.Exchanges = append(c.Exchanges, Exchange{Number: e.Exchange + 1, Asker: e.By, Question: e.Text, Pressed: true})
	} else {
		x.Reply = e.Text
	}
	c.turns = lists.Plus(c.turns, taken)
}

// AnswerAudited enters an answer in the ledger, or says why it could not be.
type AnswerAudited struct {
	Exchange int     `json:"exchange"`
	Entries  []Entry `json:"entries,omitempty"`
	// Answers is as in [Audited].
	Answers []string `json:"answers,omitempty"`
	Failed  Reason   `json:"failed,omitempty"`
}

func (e AnswerAudited) apply(s *State, _ time.Time) {
	s.enter(e.Entries)
	c := s.conferenceToChange()
	c.Answers = lists.Plus(c.Answers, e.Answers...)
	x := c.exchange(e.Exchange)
	x.audited, x.Entries, x.Unrecorded = true, lists.Last(s.Ledger, len(e.Entries)), e.Failed
}

// MovedOn is the moderator cutting short a line of questions that has stalled or is circling.
type MovedOn struct {
	// Count is how many times that has now happened in this conference.
	Count int `json:"count"`
}

func (MovedOn) apply(s *State, _ time.Time) {
	c := s.conferenceToChange()
	c.turns = lists.Plus(c.turns, turn.Turn{By: turn.Moderator})
}

// ClosePress ends the press conference. What was answered still counts.
func (s *State) ClosePress() ([]Body, error) {
	if c, pressing := s.OpenConference(); !pressing || c.Closed {
		return nil, ErrNoPress
	}
	return []Body{PressClosed{}}, nil
}

// PressClosed ends the questions.
type PressClosed struct {
	// Abandoned is set if the spokesperson let one go unanswered for too long.
	Abandoned bool `json:"abandoned,omitempty"`
}

func (PressClosed) apply(s *State, _ time.Time) { s.conferenceToChange().Closed = true }

// PressScored is a conference's effect. The ballot's clocks then start afresh.
type PressScored struct {
	Conference int           `json:"conference"`
	Changes    StanceChanges `json:"moves,omitempty"`
}

func (e PressScored) apply(s *State, at time.Time) {
	c := s.conferenceToChange()
	c.Scored, c.Changes, c.Cast, c.ended = true, e.Changes, slices.Clone(s.Cast), s.clock
	for _, m := range e.Changes {
		p := &s.Cast[s.castIndex(m.Persona)]
		p.Stance, p.Trust, p.Feeling = m.To, m.Trust, m.Feeling
	}
	if len(c.Answered()) > 0 {
		s.revision++
	}
	s.CurrentRound().Ballot.Opened = at.Add(-c.deciding)
	s.setDeadline(at)
}

// shiftConferences corrects a persona's stances in a round's press conferences, after the round
// before was scored again.
func (s *State) shiftConferences(round int, persona string, by float64) {
	s.conferences = slices.Clone(s.conferences)
	for i, c := range s.conferences {
		if at := slices.IndexFunc(c.Changes, func(m StanceChange) bool { return m.Persona == persona }); at >= 0 && c.Round == round {
			c.Changes = slices.Clone(c.Changes)
			c.Changes[at].From, c.Changes[at].To = clamp(c.Changes[at].From+by, -1, 1), clamp(c.Changes[at].To+by, -1, 1)
			s.conferences[i] = c
		}
	}
}
