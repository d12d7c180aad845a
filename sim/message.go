package sim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// MaxMessages is how many a team can send in one drill, besides its answers to requests.
const MaxMessages = 60

// Message is a statement to a narrower audience: an answer to a request, a note to staff, a letter to
// the regulator or a reply to one post. It enters the same ledger, and it can leak.
type Message struct {
	// Number counts from 1 through the drill. Request is the number of the one that it answers, if any.
	Number  int           `json:"number"`
	Request int           `json:"request,omitempty"`
	Party   presets.Party `json:"party"`
	// Persona is the id of the one that it is for, if any.
	Persona string `json:"persona,omitempty"`
	By      Person `json:"by"`
	Text    string `json:"text"`
	// At is the simulated time.
	At time.Duration `json:"at"`
}

// Mail is a message, and what has come of it.
type Mail struct {
	Message
	// Reply and Audit are nil until they have come.
	Reply *ReplyCame
	Audit *MessageAudited

	repliedIn int
}

// Public reports whether a party's messages are on the public record.
func Public(party presets.Party) bool { return party == presets.Press || party == presets.Post }

// indiscretion is how likely a party is to pass on something that it was told in private.
var indiscretion = map[presets.Party]float64{
	presets.Customer: 0.7, presets.Staff: 0.6, presets.Partner: 0.4, presets.Regulator: 0.15, presets.Board: 0.1,
}

// roleOf is the role of the personas who read what a party is told.
var roleOf = map[presets.Party]presets.RoleID{presets.Regulator: "regulator", presets.Staff: "employee"}

// An address stands among an entry's venues for a private audience. It cannot be a venue's id.
const addressMark = "@"

// addressOf names a party, and then any role and persona that hear what it is told.
func addressOf(party presets.Party, persona string) (addresses []string) {
	for _, name := range []string{"party:" + string(party), string(roleOf[party]), persona} {
		if name != "" {
			addresses = append(addresses, addressMark+name)
		}
	}
	return addresses
}

// partyIn returns the party that some venues address, if they are private.
func partyIn(venues []string) (presets.Party, bool) {
	if len(venues) == 0 {
		return "", false
	}
	if party, private := strings.CutPrefix(venues[0], addressMark+"party:"); private {
		return presets.Party(party), true
	}
	return "", false
}

// Private reports whether it was said to one party alone.
func (e Entry) Private() bool {
	_, private := partyIn(e.Venues)
	return private
}

// passedOn reports whether those who were told something false in private say so, once they know.
func (s *State) passedOn(e Entry) bool {
	party, private := partyIn(e.Venues)
	return private && s.IsFalse(e) && s.dice("passed on", e.Number).Float64() < indiscretion[party]
}

// Recipient names whom a message is for.
func (s *State) Recipient(m Message) string {
	if p, present := s.Persona(m.Persona); present && m.Request == 0 {
		return p.Name
	}
	return cmp.Or(s.Request(m.Request).From, i18n.In(s.Lang).T("party."+string(m.Party)))
}

func (s *State) message(by Person, party presets.Party, persona, text string) (Message, error) {
	text, err := CheckText(text)
	return Message{Number: len(s.Mail) + 1, Party: party, Persona: persona, By: by, Text: text, At: s.Now()}, cmp.Or(s.mustBeRunning(), err)
}

// AnswersTo lists the team's messages to a request's sender, oldest first.
func (s *State) AnswersTo(request int) []Mail {
	return lists.Without(s.Mail, func(m Mail) bool { return m.Request != request })
}

// Answerable finds a request that a person can answer now, or says why they cannot.
func (s *State) Answerable(personID string, number int) (Request, error) {
	r, err := s.RequestFor(personID, number)
	switch {
	case err != nil:
		return r, err
	case !r.TakesAnswer():
		return r, i18n.NewProblem("inbox.closed")
	case slices.ContainsFunc(s.AnswersTo(number), func(m Mail) bool { return m.Reply == nil }):
		return r, i18n.NewProblem("inbox.just_answered")
	}
	return r, s.mustBeRunning()
}

// AnswerRequest sends a person's own words to a request's sender.
func (s *State) AnswerRequest(by Person, number int, text string) ([]Body, error) {
	r, err := s.Answerable(by.ID, number)
	if err != nil {
		return nil, err
	}
	m, err := s.message(by, r.Party, r.Persona, text)
	m.Request = number
	return []Body{RequestAnsweredWith{m}}, err
}

// RequestAnsweredWith is a message that is as private as its request.
type RequestAnsweredWith struct{ Message }

func (e RequestAnsweredWith) apply(s *State, _ time.Time) {
	s.Mail = lists.Plus(s.Mail, Mail{Message: e.Message})
	s.requestToChange(e.Request).Answers++
}

// Send writes to a party that has not asked. A reply to a post names the persona who wrote it.
func (s *State) Send(by Person, party presets.Party, personaID, text string) ([]Body, error) {
	p, present := s.Persona(personaID)
	switch {
	case !slices.Contains(presets.Parties, party):
		return nil, i18n.NewProblem("inbox.no_party")
	case party == presets.Post && (!present || p.Role.Role().Writes):
		return nil, ErrNoPersona
	case party != presets.Post:
		p, _ = lists.Find(s.Cast, func(p Persona) bool { return p.Role == roleOf[party] })
	}
	if lists.Count(s.Mail, func(m Mail) bool { return m.Request == 0 }) >= MaxMessages {
		return nil, i18n.NewProblem("inbox.too_many", MaxMessages)
	}
	m, err := s.message(by, party, p.ID, text)
	return []Body{Sent{m}}, err
}

// Sent is a message that answers no request. The whole team sees it.
type Sent struct{ Message }

func (e Sent) apply(s *State, _ time.Time) { s.Mail = lists.Plus(s.Mail, Mail{Message: e.Message}) }

// MailCausedBy returns the message that an action sent, if it sent one.
func (s *State) MailCausedBy(cause string) (_ Mail, found bool) {
	answer, _ := CausedBy[RequestAnsweredWith](s, cause)
	sent, _ := CausedBy[Sent](s, cause)
	return lists.Find(s.Mail, func(m Mail) bool { return m.Number == cmp.Or(answer.Number, sent.Number) })
}

// LastPostOf returns the post that a reply to a persona would stand under.
func (s *State) LastPostOf(personaID string) (_ Post, found bool) {
	for _, r := range slices.Backward(s.Rounds) {
		for _, post := range slices.Backward(r.Posts) {
			if post.Persona == personaID && post.Text != "" && !post.Letter {
				return post, true
			}
		}
	}
	return Post{}, false
}

// ReplyCame is what a message's recipient says back, or why they say nothing.
type ReplyCame struct {
	Message int     `json:"message"`
	Text    string  `json:"text,omitempty"`
	Verdict Verdict `json:"verdict"`
	Failed  Reason  `json:"failed,omitempty"`
}

func (e ReplyCame) apply(s *State, _ time.Time) {
	s.Mail = slices.Clone(s.Mail)
	m := &s.Mail[e.Message-1]
	if m.Reply, m.repliedIn = &e, s.Current; s.CurrentRound().Statement != nil {
		m.repliedIn++ // the personas are already answering this round's
	} else {
		s.revision++
	}
	if m.Request > 0 && e.Verdict.Step() > 0 {
		s.requestToChange(m.Request).Satisfied = true
	}
}

// MessageAudited enters a message in the ledger, or says why it could not be.
type MessageAudited struct {
	Message int `json:"message"`
	Audited
}

func (e MessageAudited) apply(s *State, _ time.Time) {
	s.enter(e.Entries)
	s.Mail = slices.Clone(s.Mail)
	s.Mail[e.Message-1].Audit = &e
	s.revision++
}

// MailView is what someone knows when a message reaches them.
type MailView struct {
	Story
	// From is who they are, and Persona the same in full, if they are one of the cast.
	From    string
	Persona *Persona
	Party   presets.Party
	// Request has no text if they had not asked anything. Late is set if its deadline has passed.
	Request Requested
	Late    bool
	// Own is a persona's last post, which the message may answer.
	Own []Heard
	// Earlier are the last few messages to them.
	Earlier []Correspondence
	Text    string
}

// Correspondence is a message and its reply.
type Correspondence struct{ Message, Reply string }

func (s *State) mailTasks() (tasks []Task) {
	for _, m := range s.Mail {
		if m.Reply == nil {
			tasks = append(tasks, s.replyTask(m.Message))
		}
	}
	// One audit at a time, so that each sees what the one before entered, and none under the personas' feet.
	if m, pending := lists.Find(s.Mail, func(m Mail) bool { return m.Audit == nil }); pending && s.CurrentRound().Statement == nil {
		tasks = append(tasks, s.auditMessageTask(m.Message))
	}
	return tasks
}

func (s *State) replyTask(m Message) Task {
	return VoiceTask(fmt.Sprint("reply/", m.Number),
		func(ctx context.Context, voice Voice) (Body, error) {
			reply, err := voice.Correspond(ctx, s.mailView(m))
			return ReplyCame{Message: m.Number, Text: reply.Reply, Verdict: reply.Verdict.bounded()}, err
		},
		func(reason Reason) Body { return ReplyCame{Message: m.Number, Failed: reason} },
	)
}

func (s *State) mailView(m Message) MailView {
	const recalled = 3
	r := s.Request(m.Request)
	view := MailView{From: s.Recipient(m), Party: m.Party, Request: r.Requested, Late: r.MissedIn > 0, Text: m.Text}
	if view.Story = s.story(s.Current, s.inTheOpen()); m.Persona != "" {
		if p, present := s.Persona(m.Persona); present {
			scene := s.scene(s.Current, p)
			view.Story, view.Persona, view.Own = scene.Story, &p, lists.Last(scene.Own, 1)
		}
	}
	for _, earlier := range s.Mail[:m.Number-1] {
		if earlier.Request == m.Request && earlier.Party == m.Party && earlier.Persona == m.Persona && earlier.Reply != nil {
			view.Earlier = append(view.Earlier, Correspondence{earlier.Text, earlier.Reply.Text})
		}
	}
	view.Earlier = lists.Last(view.Earlier, recalled)
	return view
}

func (s *State) auditMessageTask(m Message) Task {
	return VoiceTask(fmt.Sprint("file/", m.Number, "/", s.Current),
		func(ctx context.Context, voice Voice) (Body, error) {
			view := s.auditView(s.Current, m.Text)
			view.Question, view.Aside = s.Request(m.Request).Text, m.Request > 0
			findings, err := voice.Audit(ctx, view)
			// A quotation may be shown to the whole team, and the request may not.
			view.Question = ""
			audited := Audited{Round: s.Current, Entries: s.entriesOf(nil, view, findings), Answers: answersIn(findings)}
			if !Public(m.Party) {
				audited = Audited{Round: s.Current, Entries: s.entriesOf(addressOf(m.Party, m.Persona), view, findings)}
			}
			return MessageAudited{m.Number, audited}, err
		},
		func(reason Reason) Body { return MessageAudited{m.Number, Audited{Round: s.Current, Failed: reason}} },
	)
}

// withMail adds to the news the last few messages that a listener has read before a round's statement.
func (s *State) withMail(news []Heard, round int, hears listener) []Heard {
	const recalled, room = 3, 300
	var read []Heard
	for _, m := range s.Mail {
		if m.Text != "" && m.Audit != nil && m.Audit.Round <= round && (Public(m.Party) || hears(m.Audit.Round, addressOf(m.Party, m.Persona))) {
			read = append(read, Heard{Round: m.Audit.Round, Text: i18n.In(s.Lang).T("inbox.news", s.Recipient(m.Message), lang.Clip(m.Text, room))})
		}
	}
	news = slices.Concat(lists.Last(read, recalled), news)
	slices.SortStableFunc(news, func(a, b Heard) int { return cmp.Compare(a.Round, b.Round) })
	return news
}
