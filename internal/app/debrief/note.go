package debrief

import (
	"cmp"
	"context"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// Note is one player's own part in a drill. It is worked out when they ask, for them alone, and never stored.
type Note struct {
	// Points are at most a few, and Advice follows from the gravest.
	Points []Point
	Advice string
}

// Point is one thing that a player did, with their words if it is about some.
type Point struct {
	Text, Quote string

	// lesson names the advice that it calls for, if it was a mistake.
	lesson string
}

// lessons are in order, the gravest first.
var lessons = []string{"false", "approved", "kept_back", "unchecked", "missed", "dodged", "voted"}

// Note returns a person's note, in the given words. It needs a report with no seal.
func (d Reporter) Note(ctx context.Context, s *sim.State, r *Report, person string, words i18n.Words) (Note, error) {
	const most = 6
	if r.Sealed {
		return Note{}, i18n.NewProblem("debrief.still_live")
	}
	n := noter{r.layout(), person}
	n.words = words
	votes := map[int]string{}
	for _, round := range s.Played() {
		cast, err := d.Store.Votes(ctx, s.ID, round.Ballot.ID)
		if err != nil {
			return Note{}, err
		}
		if cast[person] != "" {
			votes[round.Number] = cast[person]
		}
	}
	seat, _ := s.SeatOf(person)
	points := slices.Concat(n.untrue(), n.secrets(seat.ID), n.wordings(), n.reviews(), n.inbox(), n.enquiries(), n.podium(), n.votes(votes))
	gravity := func(p Point) int {
		if p.lesson == "" {
			return len(lessons)
		}
		return slices.Index(lessons, p.lesson)
	}
	slices.SortStableFunc(points, func(a, b Point) int { return cmp.Compare(gravity(a), gravity(b)) })
	if len(points) == 0 {
		return Note{}, i18n.NewProblem("note.none")
	}
	return Note{lists.First(points, most), words.T("note.advice." + cmp.Or(points[0].lesson, "none"))}, nil
}

// A noter finds one person's part in a report.
type noter struct {
	layout
	person string
}

func (n noter) point(lesson, key string, args ...any) []Point {
	return []Point{{Text: n.t(key, args...), lesson: lesson}}
}

func (n noter) wrote(o Option) bool { return o.person == n.person }

// untrue finds the first untrue claim that the person made, and the first by another that they approved.
func (n noter) untrue() (points []Point) {
	for _, e := range n.untrueClaims() {
		round := lists.Numbered(n.Rounds, e.Round)
		point := Point{Quote: e.Quote, lesson: "unchecked"}
		if e.Knew {
			point.lesson = "false"
		}
		switch {
		case e.Message > 0 && n.Messages[e.Message-1].person == n.person, e.Press && n.exchange(e.exchange).person == n.person,
			e.inStatement(e.Round) && slices.ContainsFunc(round.Options, func(o Option) bool { return o.Chosen && n.wrote(o) }):
			point.Text = n.t("note."+point.lesson, n.at(e.Moment))
		case e.inStatement(e.Round) && slices.ContainsFunc(round.SignOffs, func(s SignOff) bool { return s.Final && s.person == n.person }):
			point.Text, point.lesson = n.t("note.approved", n.at(e.Moment)), "approved"
		default:
			continue
		}
		if !slices.ContainsFunc(points, func(p Point) bool { return p.lesson == point.lesson }) {
			points = append(points, point)
		}
	}
	return points
}

func (n noter) secrets(seat string) []Point {
	if f, found := lists.Find(n.Facts, func(f Fact) bool { return f.keptBack() && slices.Contains(f.seats, seat) }); found {
		return []Point{{Text: n.t("note.kept_back"), Quote: shorten(f.Text, 200), lesson: "kept_back"}}
	}
	return nil
}

func (n noter) wordings() (points []Point) {
	var written, published int
	for _, r := range n.Rounds {
		for _, o := range lists.Without(r.Options, func(o Option) bool { return !n.wrote(o) }) {
			if written++; o.Chosen {
				published++
			} else if n.didBetter(r, o) && points == nil {
				points = n.point("", "note.wording_better", n.at(r.moment()))
			}
		}
	}
	if written == 0 {
		return nil
	}
	return append(n.point("", "note.wordings", written, published), points...)
}

func (noter) didBetter(r Round, o Option) bool {
	return o.Effect != nil && sim.Shift{From: r.whole().To, To: o.Effect.whole().To}.Trend() == "rose"
}

func (n noter) reviews() []Point {
	var own []SignOff
	for _, r := range n.Rounds {
		own = append(own, lists.Without(r.SignOffs, func(s SignOff) bool { return s.person != n.person })...)
	}
	if len(own) == 0 {
		return nil
	}
	accepted, slowest := lists.Count(own, func(s SignOff) bool { return s.Accepted }), slices.MaxFunc(own, func(a, b SignOff) int { return cmp.Compare(a.Waited, b.Waited) })
	return n.point("", "note.reviews", accepted, len(own)-accepted, n.words.Span(seconds(slowest.Waited)))
}

func (n noter) inbox() (points []Point) {
	own := lists.Without(n.Requests, func(q Request) bool {
		answered := slices.ContainsFunc(n.Messages, func(m Message) bool { return m.Request == q.Number && m.person == n.person })
		return q.Outcome == NotDue || q.person != n.person && !answered
	})
	if len(own) > 0 {
		points = n.point("", "note.requests", lists.Count(own, Request.inTime), len(own), lists.Count(own, func(q Request) bool { return q.Outcome == Satisfied }))
	}
	if q, found := lists.Find(own, func(q Request) bool { return q.missed() && !q.minor() && q.person == n.person }); found {
		points = append(points, n.point("missed", "note.missed", q.From, n.at(q.Due))...)
	}
	if sent := lists.Count(n.Messages, func(m Message) bool { return m.Request == 0 && m.person == n.person }); sent > 0 {
		points = append(points, n.point("", "note.messages", sent)...)
	}
	return points
}

func (n noter) enquiries() []Point {
	own := lists.Without(n.Actions, func(a Action) bool { return a.person != n.person })
	if a, found := lists.Find(own, func(a Action) bool { return len(a.Facts) > 0 }); found {
		return []Point{{Text: n.t("note.found_out", n.at(a.Moment)), Quote: shorten(a.Says, 200)}}
	}
	if len(own) > 0 {
		return n.point("", "note.actions", len(own))
	}
	return nil
}

func (n noter) podium() []Point {
	var own []Exchange
	for _, c := range n.Conferences {
		own = append(own, lists.Without(c.Exchanges, func(x Exchange) bool { return x.person != n.person })...)
	}
	switch dodged := lists.Count(own, func(x Exchange) bool { return x.Dodged }); {
	case dodged > 0:
		return n.point("dodged", "note.dodged", dodged, len(own))
	case len(own) > 0:
		return n.point("", "note.podium", len(own))
	}
	return nil
}

// votes are by round. They are in no report, since a ballot shows only its tally.
func (n noter) votes(votes map[int]string) (points []Point) {
	var right, wrong []Point
	for _, r := range n.Rounds {
		switch o, voted := lists.Find(r.Options, func(o Option) bool { return o.Letter == votes[r.Number] }); {
		case !voted:
		case o.Chosen && slices.ContainsFunc(n.Ledger, func(e Entry) bool { return e.inStatement(r.Number) && e.untrue() }):
			wrong = append(wrong, n.point("voted", "note.voted_untrue", n.at(r.moment()))...)
		case !o.Chosen && n.didBetter(r, o) && !n.wrote(o):
			right = append(right, n.point("", "note.voted_better", n.at(r.moment()), n.optionName(o))...)
		}
	}
	if len(votes) > 0 {
		points = n.point("", "note.votes", len(votes), len(n.Rounds))
	}
	return slices.Concat(lists.First(wrong, 1), lists.First(right, 1), points)
}
