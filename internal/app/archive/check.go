package archive

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// A fault is what is wrong with an event, as the key of its sentence. The rules trust their own logs,
// so one from a file is held here to all that they and their readers take for granted.
type fault string

const (
	outOfOrder fault = "archive.out_of_order"
	dangling   fault = "archive.dangling"
	impossible fault = "archive.impossible"
)

func (f fault) unless(holds bool) fault {
	if holds {
		return ""
	}
	return f
}

// fold is State.With for events that may be wrong.
func fold(events []sim.Event) (*sim.State, error) {
	c := checker{State: &sim.State{}, retrying: map[int]bool{}}
	for i, event := range events {
		if f := c.take(i, event); f != "" {
			return nil, i18n.NewProblem(string(f), i+1, event.Type())
		}
	}
	c.Events = events
	return c.State, nil
}

type checker struct {
	*sim.State
	// retrying holds the scored rounds that are open again for their missing personas.
	retrying map[int]bool
}

func (c *checker) take(i int, event sim.Event) (f fault) {
	// Every number that is an index is used as one, by a check or by the event itself. Catching the
	// miss covers all kinds of event, where a list of bounds would fall behind the rules.
	defer func() {
		if recover() != nil {
			f = dangling
		}
	}()
	_, opens := event.Body.(sim.Opened)
	_, stages := event.Body.(sim.ScenarioSet)
	if opens != (i == 0) || stages != (i == 1) {
		return outOfOrder
	}
	if f := cmp.Or(c.frame(event.Body), c.ballot(event.Body), c.round(event.Body), c.talk(event.Body), c.timed(event.Body)); f != "" {
		return f
	}
	c.State = c.With(event)
	c.Events = nil // or each event would copy all before it
	return impossible.unless(!strings.HasPrefix(event.Type(), "council_") && len(c.Cast) <= presets.MaxPersonas)
}

// An id becomes a key in the store, and is typed into a shell.
var plainID = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,63}$`)

// frame checks the events that open, shape and close a drill.
func (c *checker) frame(body sim.Body) fault {
	switch e := body.(type) {
	case sim.Opened:
		return impossible.unless(plainID.MatchString(e.ID) && e.Parent == "" && slices.Contains(lang.All, e.Lang) &&
			within(e.Settings.Rounds, 1, sim.MaxRounds) && e.Settings.MemoryWindow >= 0 && possibleClock(e.Settings) &&
			(e.Settings.OpeningMood == lang.Shares{} || isMood(e.Settings.OpeningMood)))
	case sim.ScenarioSet:
		return impossible.unless(e.Scenario != nil && e.Scenario.Lang == c.Lang && e.Scenario.Check() == nil)
	case sim.Branched:
		return cmp.Or(impossible.unless(plainID.MatchString(e.ID)), dangling.unless(e.Parent == c.ID && e.Round == c.Current),
			outOfOrder.unless(c.Live() && c.CurrentRound().Statement == nil))
	case sim.Replied:
		return dangling.unless(slices.ContainsFunc(c.Interviews, func(i sim.Interview) bool { return i.Number == e.Interview }))
	case sim.MoodSet:
		return cmp.Or(outOfOrder.unless(c.CanSetOpeningMood()), impossible.unless(isMood(e.Mood)))
	case sim.Paused, sim.Resumed:
		return outOfOrder.unless(c.Live())
	case sim.Ended:
		return outOfOrder.unless(c.Live() && (e.Early || len(c.Played()) == c.Settings.Rounds || c.Settings.Timed() && c.Now() >= c.Settings.Length))
	case sim.PersonaChanged:
		return impossible.unless(e.Profile.Check() == nil)
	case sim.PersonaRemoved:
		return dangling.unless(c.inCast(e.Persona) && len(c.Cast) > 1)
	case sim.NewsPublished:
		return cmp.Or(outOfOrder.unless(c.Round(e.Round).Statement == nil), dangling.unless(all(e.Reveals, c.isFact)))
	case sim.ActionAttempted:
		return outOfOrder.unless(e.Round == c.Current && e.Number == len(c.Actions)+1)
	case sim.ActionRuled:
		return outOfOrder.unless(c.Actions[e.Action-1].Ruling == nil && e.Round >= c.Actions[e.Action-1].Round)
	}
	return ""
}

// ballot checks the events up to a round's statement.
func (c *checker) ballot(body sim.Body) fault {
	deciding := func(round int) fault {
		r := c.Round(round)
		return outOfOrder.unless(c.Live() && round == c.Current && r.Ballot.ID > 0 && r.Statement == nil)
	}
	offered := func(letter string) fault {
		_, is := c.CurrentRound().Ballot.Option(letter)
		return dangling.unless(is || letter == "")
	}
	switch e := body.(type) {
	case sim.BallotOpened:
		return outOfOrder.unless(c.Round(e.Round).Ballot.ID == 0 && e.Round == len(c.Played())+1)
	case sim.Offered:
		_, twice := c.Round(e.Round).Ballot.Option(e.Option.Letter)
		named := e.Option.Letter != "" && (e.Option.Title != "" || e.Option.Author != nil)
		return cmp.Or(outOfOrder.unless(!twice && c.Round(e.Round).Statement == nil), impossible.unless(named))
	case sim.Withdrawn:
		option, _ := c.CurrentRound().Ballot.Option(e.Letter)
		return cmp.Or(deciding(c.Current), dangling.unless(option.Author != nil))
	case sim.CountdownStarted, sim.Approved:
		return deciding(c.Current)
	case sim.Closed:
		return cmp.Or(deciding(c.Current), offered(e.Pick))
	case sim.Counted:
		return cmp.Or(deciding(e.Round), outOfOrder.unless(c.CurrentRound().Ballot.Phase == sim.Counting))
	case sim.Submitted:
		return deciding(e.Round)
	case sim.Returned:
		return deciding(e.Round)
	case sim.Published:
		return cmp.Or(deciding(e.Round), offered(e.Statement.Letter))
	}
	return ""
}

// round checks the events from a round's statement to its score.
func (c *checker) round(body sim.Body) fault {
	open := func(round int) fault {
		r := c.Round(round)
		return outOfOrder.unless(r.Statement != nil && (r.Score == nil || c.retrying[round]))
	}
	by := func(round int, persona string) fault {
		return cmp.Or(open(round), dangling.unless(persona != "" && c.Round(round).Persona(persona).ID == persona))
	}
	switch e := body.(type) {
	case sim.Thought:
		return by(e.Round, e.Persona)
	case sim.Missed:
		return by(e.Round, e.Persona)
	case sim.Posted:
		r := c.Round(e.Round)
		_, answerable := r.Reaction(e.ReplyTo)
		twice := slices.ContainsFunc(r.Posts, func(p sim.Post) bool { return p.Persona == e.Persona && p.FollowUp() == e.FollowUp() })
		return cmp.Or(by(e.Round, e.Persona), outOfOrder.unless(!twice), dangling.unless(answerable || !e.FollowUp()),
			impossible.unless(slices.Contains(lang.Sentiments, e.Sentiment) && within(e.Verdict, -2, 2) && within(e.News, -2, 2)))
	case sim.Audited:
		return cmp.Or(open(e.Round), outOfOrder.unless(c.Round(e.Round).Audit == nil), c.entries(e.Round, e.Entries),
			dangling.unless(all(e.Entries, func(entry sim.Entry) bool { return entry.Fact == "" || c.isFact(entry.Fact) })))
	case sim.Settled:
		r := c.Round(e.Round)
		return cmp.Or(open(e.Round), outOfOrder.unless(r.Settled == nil && r.Audit != nil))
	case sim.CalledOut:
		return cmp.Or(by(e.Round, e.By.ID), dangling.unless(within(e.Entry, 1, len(c.Ledger))))
	case sim.Reflected:
		return cmp.Or(open(e.Round), outOfOrder.unless(c.Round(e.Round).Settled != nil))
	case sim.Commented:
		return cmp.Or(open(e.Round), outOfOrder.unless(c.Round(e.Round).Commented == nil),
			impossible.unless(all(e.Comments, func(k sim.Comment) bool { return slices.Contains(lang.Sentiments, k.Sentiment) && k.Likes >= 0 })))
	case sim.EpiloguePlayed:
		return cmp.Or(outOfOrder.unless(e.Round == len(c.Played()) && e.Round > 0),
			dangling.unless(coversCast(e.Changes, c.Cast)), impossible.unless(all(e.Changes, possible)),
			dangling.unless(all(e.Consequences, func(k sim.Consequence) bool { return within(k.Entry, 0, len(c.Ledger)) })))
	case sim.Retried:
		c.retrying[e.Round] = true
		return outOfOrder.unless(c.Round(e.Round).Score != nil)
	case sim.Scored:
		defer delete(c.retrying, e.Round)
		return cmp.Or(open(e.Round), outOfOrder.unless(c.Round(e.Round).Reflection != nil), c.score(c.Round(e.Round), e.Score))
	}
	return ""
}

func (c *checker) entries(round int, entries []sim.Entry) fault {
	return dangling.unless(all(entries, func(e sim.Entry) bool {
		return e.Round == round && within(e.Keeps, 0, len(c.Ledger)) && within(e.Repeats, 0, len(c.Ledger)) && (e.Due == 0 || e.Due > round)
	}))
}

func (c *checker) score(r *sim.Round, score sim.Score) fault {
	shares := []float64{score.Shares.Positive, score.Shares.Neutral, score.Shares.Negative}
	return cmp.Or(
		dangling.unless(coversCast(score.Changes, r.Cast)),
		impossible.unless(slices.EqualFunc(score.Changes, r.Cast, func(m sim.StanceChange, p sim.Persona) bool { return math.Abs(m.From-p.Stance) < 1e-6 })),
		dangling.unless(all(score.Consequences, func(k sim.Consequence) bool { return k.Round == r.Number && within(k.Entry, 0, len(c.Ledger)) })),
		impossible.unless(all(shares, func(share float64) bool { return within(share, 0, 1) }) && all(score.Changes, possible)),
	)
}

func isMood(m lang.Shares) bool {
	return all([]float64{m.Positive, m.Neutral, m.Negative}, func(share float64) bool { return within(share, 1e-9, 1) })
}

func coversCast(changes sim.StanceChanges, cast []sim.Persona) bool {
	return slices.EqualFunc(changes, cast, func(m sim.StanceChange, p sim.Persona) bool { return m.Persona == p.ID })
}

func possible(m sim.StanceChange) bool {
	return math.Abs(m.From) <= 1 && math.Abs(m.To) <= 1 && within(m.Trust, 0, 1)
}

// talk checks the events of interviews and press conferences.
func (c *checker) talk(body sim.Body) fault {
	switch e := body.(type) {
	case sim.Asked:
		return dangling.unless(e.Round == c.Current && c.inCast(e.Persona.ID))
	case sim.PressOpened:
		return dangling.unless(e.Round == c.Current)
	case sim.AnswerWeighed:
		return impossible.unless(within(e.Verdict, -2, 2))
	case sim.AnswerAudited:
		return c.entries(c.Current, e.Entries)
	case sim.PressScored:
		return cmp.Or(dangling.unless(c.Conference(e.Conference).Round == c.Current),
			dangling.unless(len(e.Changes) == 0 || coversCast(e.Changes, c.Cast)), impossible.unless(all(e.Changes, possible)))
	}
	return ""
}

func (c *checker) inCast(id string) bool {
	_, is := c.Persona(id)
	return is
}

func (c *checker) isFact(id string) bool {
	_, is := c.Fact(id)
	return is
}

func within[T cmp.Ordered](x, low, high T) bool { return low <= x && x <= high }

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(item T) bool { return !holds(item) })
}
