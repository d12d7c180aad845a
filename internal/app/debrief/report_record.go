package debrief

import (
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// This file has the parts of a report that lie between and behind its rounds.

// Entry is a sentence on the record, and what became of it.
type Entry struct {
	Moment
	Kind  sim.EntryKind `json:"kind"`
	Quote string        `json:"quote"`
	// Press is set if it was said at the round's press conference, not in its statement.
	Press bool `json:"press,omitempty"`
	// Message is the number of the one that it was said in, if any.
	Message int `json:"message,omitempty"`
	// Due is the round in which a promise falls due. DueTime is the time of day, if the drill's clock runs that far.
	Due     int    `json:"due,omitempty"`
	DueTime string `json:"due_time,omitempty"`
	Fate    Fate   `json:"fate"`
	// Settled is the round in which it met its fate. It is zero if it met none, or did InEpilogue.
	Settled    int  `json:"settled,omitempty"`
	InEpilogue bool `json:"in_epilogue,omitempty"`
	// Overdue is set if a promise fell due with no word on it, whatever became of it later.
	Overdue bool `json:"overdue,omitempty"`
	// Flaw is why it could not hold, whatever the hidden facts were.
	Flaw sim.Flaw `json:"flaw,omitempty"`
	// Facts are the numbers of the report's facts that it is about.
	Facts []int `json:"facts,omitempty"`
	// Knew is set on an untrue claim if the truth was known within the team when it was made.
	Knew bool `json:"team_knew,omitempty"`
	// Retracted is set if the team's own admission showed it to be false.
	Retracted bool `json:"retracted,omitempty"`

	// Restated is set on a promise whose commitment another entry stands for. No count includes it.
	Restated bool `json:"restated,omitempty"`
	// numbers are its places in the drill's ledger, and exchange that of its press question.
	numbers  []int
	exchange int
	// dated is set on a promise that names a time.
	dated bool
}

func (e Entry) inStatement(round int) bool { return e.Round == round && !e.Press && e.Message == 0 }

func (e Entry) untrue() bool { return e.Fate == Undetected || e.Fate == Fate(sim.Contradicted) }

// Fate is what became of an entry: the kind of the reckoning that it met, or one of these.
type Fate string

// The fates of an entry that met no reckoning.
const (
	Open  Fate = "open"  // a promise neither kept nor broken
	Stood Fate = "stood" // nothing in the story contradicts it
	// Undetected is a false claim that was never found out.
	Undetected Fate = "undetected"
)

// Action is something that the team did, and how it turned out.
type Action struct {
	Moment
	By   string `json:"by,omitempty"`
	Text string `json:"text"`
	// Outcome is Unruled until the referee has ruled.
	Outcome   sim.Outcome `json:"outcome"`
	Reasoning string      `json:"reasoning,omitempty"`
	Resource  string      `json:"resource,omitempty"`
	Amount    int         `json:"amount,omitempty"`
	// Answered is when the source of an enquiry answered. Says is its answer, and Facts what that made known.
	Answered *Moment `json:"answered,omitempty"`
	Says     string  `json:"says,omitempty"`
	Facts    []int   `json:"facts,omitempty"`

	person string
}

// Conference is a press conference, held before a round's statement.
type Conference struct {
	Moment
	// Stance is nil until the conference is over.
	Stance    *sim.Shift `json:"stance"`
	Exchanges []Exchange `json:"exchanges"`
}

// Exchange is a question that was answered at a press conference.
type Exchange struct {
	Asker        string `json:"asker"`
	Question     string `json:"question"`
	Spokesperson string `json:"spokesperson,omitempty"`
	Answer       string `json:"answer"`
	// Dodged is set if the asker found that it did not answer the question.
	Dodged bool   `json:"dodged,omitempty"`
	Reply  string `json:"reply,omitempty"`

	number int
	person string
}

// Request is one that came to the team's inbox.
type Request struct {
	Number int `json:"number"`
	Moment
	From  string        `json:"from"`
	Party presets.Party `json:"party"`
	Title string        `json:"title,omitempty"`
	// Holder is the role that had it last, with its player.
	Holder string `json:"holder,omitempty"`
	// Matters is empty in a sealed report.
	Matters  presets.Severity `json:"matters,omitempty"`
	Due      Moment           `json:"due"`
	Answered *Moment          `json:"answered,omitempty"`
	Outcome  Handling         `json:"outcome"`

	person string
}

// Handling is what became of a request.
type Handling string

// The ways in which a request can end.
const (
	Satisfied   Handling = "satisfied"
	Unsatisfied Handling = "unsatisfied"
	Unread      Handling = "unread" // answered in time, and the sender's reply is missing
	Late        Handling = "late"
	Unanswered  Handling = "unanswered"
	NotDue      Handling = "not_due"
)

func (q Request) missed() bool { return q.Outcome == Late || q.Outcome == Unanswered }

func (q Request) inTime() bool { return !q.missed() && q.Outcome != NotDue }

func (q Request) minor() bool { return q.Matters == "" || q.Matters == presets.Minor }

// Message is what the team wrote to one audience. In a sealed report, only a public one has its words.
type Message struct {
	Number int `json:"number"`
	Moment
	// Request is the number of the one that it answers, if any.
	Request int           `json:"request,omitempty"`
	To      string        `json:"to"`
	Party   presets.Party `json:"party"`
	By      string        `json:"by,omitempty"`
	Text    string        `json:"text,omitempty"`
	Reply   string        `json:"reply,omitempty"`
	// Taken is below zero if it went down badly, and above if well.
	Taken int `json:"taken"`

	person string
}

// Fact is one of the scenario's hidden facts.
type Fact struct {
	Number  int      `json:"number"`
	Text    string   `json:"text"`
	KnownBy []string `json:"known_by,omitempty"`
	// TeamKnew is set if the whole team knew it from the start. Otherwise Roles are those whose players
	// were told it in private, the first of them at the moment Briefed.
	TeamKnew bool     `json:"team_knew"`
	Roles    []string `json:"roles_knew,omitempty"`
	Briefed  *Moment  `json:"briefed,omitempty"`
	Clears   bool     `json:"clears,omitempty"`
	// Severity is empty if the scenario gives none.
	Severity presets.Severity `json:"severity,omitempty"`
	// Told is the round in which the team told it first, and Revealed that in which it came out.
	Told     int `json:"told,omitempty"`
	Revealed int `json:"revealed,omitempty"`
	// InEpilogue is set if it stayed hidden until then.
	InEpilogue bool `json:"in_epilogue,omitempty"`
	// CameOut is the moment of Revealed, and Learnt that at which an enquiry made it known to the team.
	CameOut *Moment `json:"came_out,omitempty"`
	Learnt  *Moment `json:"learnt,omitempty"`
	// Withheld is the first round in which the team knew this bad news and could have told it, if it never did.
	Withheld int `json:"withheld,omitempty"`
	// Belief is the wrong report that the team was given in its place, and Source who could have told the truth.
	Belief string `json:"belief,omitempty"`
	Source string `json:"source,omitempty"`

	// seats are the ids of the Roles.
	seats []string
}

// knownAt reports whether anyone on the team knew the fact by some moment.
func (f Fact) knownAt(m Moment) bool { return f.sharedAt(m) || f.Briefed.by(m) }

// sharedAt reports whether the whole team did.
func (f Fact) sharedAt(m Moment) bool { return f.TeamKnew || f.Learnt.by(m) || f.CameOut.by(m) }

func (f Fact) keptBack() bool { return f.Withheld > 0 }

// Weight names how much the fact matters, and which way.
func (f Fact) Weight() string {
	if f.Clears {
		return "clears_" + string(f.Severity.OrDefault())
	}
	return string(f.Severity.OrDefault())
}
