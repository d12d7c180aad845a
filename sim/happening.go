package sim

import (
	"context"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// happenings returns the next things that time has brought while the team decides, if any.
func (s *State) happenings() []Body {
	if s.Status != StatusRunning || s.CurrentRound().Statement != nil {
		return nil
	}
	if notices := s.untold(); len(notices) > 0 {
		return notices
	}
	if overdue := s.overdue(s.Current); len(overdue) > 0 {
		return slices.Concat(overdue, s.newsOfMissed(overdue))
	}
	if learnt := s.enquiriesBack(); len(learnt) > 0 {
		return append(learnt, s.redraft()...)
	}
	if !s.Settings.Timed() { // its news breaks as a ballot opens
		return nil
	}
	return s.interrupt(s.breaking(s.Current, s.Cast))
}

// interrupt breaks news while the team decides.
func (s *State) interrupt(breaking Breaking) []Body {
	bodies := s.breakNews(s.Current, breaking)
	if slices.ContainsFunc(bodies, func(b Body) bool { news, is := b.(NewsPublished); return is && len(news.Reveals) > 0 }) {
		return append(bodies, s.redraft()...)
	}
	return bodies
}

// redraft has the advisor write its options again, since the facts have changed, unless someone has
// voted on them or no time is left to.
func (s *State) redraft() []Body {
	tooLate := s.timeIsUp() || s.Settings.Timed() && s.clock >= s.SilenceAt() && !s.inConference()
	if b := s.CurrentRound().Ballot; b.Phase != Voting || !b.Closes.IsZero() || tooLate {
		return nil
	}
	return []Body{Redrafted{}}
}

// Redrafted takes the advisor's options off the open ballot.
type Redrafted struct{}

func (Redrafted) apply(s *State, at time.Time) {
	b := &s.CurrentRound().Ballot
	b.Options, b.drafts = b.Wordings(), b.drafts+1
	s.setDeadline(at)
}

// runOut ends a timed drill's round in silence, or the drill itself, if the time for that has come. It
// lets a vote that is under way finish.
func (s *State) runOut(ctx context.Context, world World) ([]Body, error) {
	b := s.CurrentRound().Ballot
	waiting := b.Phase == Voting && b.Closes.IsZero() || b.Phase == Tied || b.Phase == InReview
	if !s.Settings.Timed() || s.Status != StatusRunning || !waiting || !s.caughtUp() {
		return nil, nil
	}
	if c, pressing := s.OpenConference(); pressing {
		if s.timeIsUp() && !c.Closed { // so that its answers are scored
			return []Body{PressClosed{}}, nil
		}
		return nil, nil
	}
	if s.clock >= s.SilenceAt() || s.timeIsUp() && s.Current == 1 {
		return []Body{Published{Round: s.Current}}, nil
	}
	if !s.timeIsUp() {
		return nil, nil
	}
	usage, err := world.Usage(ctx)
	return append(s.playEpilogue(), Ended{Usage: usage}), err
}

// unpublished offers again the team's own wordings from a round of a timed drill that ran out of time.
func (s *State) unpublished(r *Round) (bodies []Body) {
	if !s.Settings.Timed() || !r.Statement.Silent() {
		return nil
	}
	wordings := r.Ballot.Wordings()
	if draft := r.Ballot.Draft; draft.Text != "" && !slices.ContainsFunc(wordings, func(o Option) bool { return o.Statement == draft.Text }) {
		wordings = append(wordings, Option{Strategy: presets.Strategy{Title: draft.Title, Statement: draft.Text}, To: draft.To, Author: new(s.Facilitator)})
	}
	for i, option := range lists.Last(wordings, MaxOptions-len(Advised)) {
		option.Letter = string(rune('A' + len(Advised) + i))
		bodies = append(bodies, Offered{r.Number + 1, option})
	}
	return bodies
}
