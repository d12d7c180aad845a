package sim

import (
	"maps"
	"regexp"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/reading"
)

// Ballot is a round's decision. Until it closes, its votes are kept beside the log, not in it.
type Ballot struct {
	// ID is unique in the drill, and changes if the ballot is reopened. It is zero before it opens.
	ID      int
	Phase   Phase
	Options []Option
	// Opened, Closes and Deadline all move on by the length of any pause.
	Opened time.Time
	// Closes is set by the first vote.
	Closes time.Time
	// Deadline, if set, is when silence becomes the team's answer.
	Deadline time.Time
	Tally    Tally
	// Pick is the option that the facilitator chose, if they overrode the vote or broke a tie.
	Pick string
	// Draft is the wording that awaits sign-off, and Submissions counts those sent for it.
	Draft       Statement
	Submissions int
	// withdrawn counts the wordings that were taken back. Their letters are not used again.
	withdrawn int
	// drafts counts the times that the advisor has had to start again.
	drafts int
	// approvals are those of the wording under review. It reached the present approver at the real time
	// sentAt, and the simulated time sentOnClock.
	approvals   []string
	sentAt      time.Time
	sentOnClock time.Duration
}

// Phase is how far a ballot has come.
type Phase string

// The phases, in order. A ballot is tied or in review only if it needs to be.
const (
	Voting   Phase = "voting"
	Counting Phase = "counting"
	Tied     Phase = "tied"
	Chosen   Phase = "chosen"
	InReview Phase = "in_review"
	Cleared  Phase = "cleared"
	Decided  Phase = "decided"
)

// Option is one choice on a ballot. A and B are the advisor's; the rest are the team's.
type Option struct {
	Letter string `json:"letter"`
	presets.Strategy
	// To lists the venues that it is addressed to; none means all.
	To     []string `json:"to,omitempty"`
	Author *Person  `json:"author,omitempty"`
	// ReadAs is as in [Statement].
	ReadAs []reading.Override `json:"read_as,omitempty"`
	// Fallback is why a template stands in for the advisor's own work, if one does.
	Fallback Reason `json:"fallback,omitempty"`
}

// Advised are the letters of the advisor's options.
var Advised = []string{"A", "B"}

// Tally counts votes by letter.
type Tally map[string]int

// Count counts each voter's choice, except those for a wording that has been withdrawn.
func (b Ballot) Count(votes map[string]string) Tally {
	tally := Tally{}
	for _, letter := range votes {
		if _, offered := b.Option(letter); offered {
			tally[letter]++
		}
	}
	return tally
}

// Total counts all votes.
func (t Tally) Total() (total int) {
	for _, votes := range t {
		total += votes
	}
	return total
}

// Leaders returns the letters with the most votes, in order.
func (t Tally) Leaders() []string {
	most := 0
	for _, votes := range t {
		most = max(most, votes)
	}
	return lists.Without(slices.Sorted(maps.Keys(t)), func(letter string) bool { return t[letter] < most })
}

// Option finds an option by its letter.
func (b Ballot) Option(letter string) (Option, bool) {
	return lists.Find(b.Options, func(o Option) bool { return o.Letter == letter })
}

// Wordings returns the team's own options.
func (b Ballot) Wordings() []Option {
	return lists.Without(b.Options, func(o Option) bool { return o.Author == nil })
}

// twinOf finds an option that says the same thing to the same venues.
func (b Ballot) twinOf(text string, to []string) (Option, bool) {
	return lists.Find(b.Options, func(o Option) bool { return o.Statement == text && slices.Equal(o.To, to) })
}

// Complete reports whether both of the advisor's options have arrived.
func (b Ballot) Complete() bool {
	return !slices.ContainsFunc(Advised, func(letter string) bool { _, ok := b.Option(letter); return !ok })
}

// Due is when the ballot closes by itself, or zero if it waits.
func (b Ballot) Due() time.Time {
	switch {
	case b.Phase != Voting:
		return time.Time{}
	case b.Closes.IsZero() || !b.Deadline.IsZero() && b.Deadline.Before(b.Closes):
		return b.Deadline
	default:
		return b.Closes
	}
}

func (b *Ballot) postpone(by time.Duration) {
	for _, clock := range []*time.Time{&b.Opened, &b.Closes, &b.Deadline, &b.sentAt} {
		if !clock.IsZero() {
			*clock = clock.Add(by)
		}
	}
}

// winner returns the statement that a counted ballot chose: silence, if nobody chose anything.
func (b Ballot) winner() Statement {
	letter := b.Pick
	if leaders := b.Tally.Leaders(); letter == "" && len(leaders) > 0 {
		letter = leaders[0]
	}
	option, _ := b.Option(letter)
	return option.asStatement()
}

func (o Option) asStatement() Statement {
	return Statement{Letter: o.Letter, Title: o.Title, Text: o.Statement, To: o.To, ReadAs: o.ReadAs}
}

var typedLetter = regexp.MustCompile(`^(?:(?:I |I['’](?:D|LL) |LET['’]S )?(?:VOTE|PICK|CHOOSE|PREFER|GO|\+1) (?:FOR |WITH )?|我?(?:选择?|投给?|支持|赞成))?` +
	`(?:OPTION |方案|选项)? ?\(?([A-Z])\)?(?:,? PLEASE| FOR ME| ?\+1| ?(?:方案|选项)?(?:一票)?吧?)[.!｡]*$`)
