package sim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/sim/turn"
)

// PressView is what a persona knows when it has the floor at a press conference.
type PressView struct {
	Scene
	// Earlier are the conference's last few exchanges.
	Earlier []Exchange
	// Point, if it has a Kind, is what the persona's question is to take up.
	Point Point
	// Mine is the exchange whose answer is to be weighed.
	Mine Exchange
	// MayPress lets the persona ask again if that answer was a dodge.
	MayPress bool
}

// PressReply is a persona's response to the answer that it was given.
type PressReply struct {
	Reply   string
	Verdict Verdict
	Dodged  bool
}

// next returns who has the floor. Each question hands it to the spokesperson, so the run need only
// allow for personas whose calls fail.
func (c Conference) next() string {
	table := turn.Table{Run: MaxQuestioners + 1}
	for _, p := range c.Cast {
		table.Speakers = append(table.Speakers, p.ID)
	}
	return table.Next(c.turns)
}

func (c Conference) allCalled() bool { return c.called >= min(len(c.Cast), MaxQuestioners) }

func (s *State) pressTasks() (tasks []Task) {
	c, pressing := s.OpenConference()
	if !pressing {
		return nil
	}
	// One audit at a time, so that each sees what the one before entered.
	if x, pending := lists.Find(c.Answered(), func(x Exchange) bool { return !x.audited }); pending {
		tasks = append(tasks, s.auditAnswerTask(c, x))
	}
	if x, pending := lists.Find(c.Answered(), func(x Exchange) bool { return !x.weighed }); pending {
		return append(tasks, s.weighTask(c, x))
	}
	if p, called := personaIn(c.Cast, c.next()); called && !c.Closed && !c.allCalled() {
		tasks = append(tasks, s.questionTask(c, p))
	}
	return tasks
}

func (s *State) pressStep() []Body {
	c, pressing := s.OpenConference()
	_, questioned := s.OpenQuestion()
	weighing := slices.ContainsFunc(c.Answered(), func(x Exchange) bool { return !x.weighed })
	switch {
	case !pressing || questioned || weighing:
		return nil
	case c.Closed && len(s.pressTasks()) == 0:
		return []Body{PressScored{Conference: len(s.conferences), Changes: s.pressChanges(c)}}
	case c.Closed:
		return nil
	case c.allCalled() || c.next() == turn.Human:
		return []Body{PressClosed{}}
	case c.next() == turn.Moderator:
		return []Body{MovedOn{Count: 1 + lists.Count(c.turns, func(t turn.Turn) bool { return t.By == turn.Moderator })}}
	}
	return nil
}

// pressView shows a persona the conference so far, which has already had its effect on its mood.
func (s *State) pressView(c Conference, p Persona, before int) PressView {
	const recalled = 6
	earlier := lists.Without(c.Answered(), func(x Exchange) bool { return x.Number >= before })
	if heard, moved := s.pressVerdict(earlier, p); moved {
		p.Feeling = p.Feeling.After(heard)
	}
	view := PressView{Scene: s.scene(c.Round, p), Earlier: lists.Last(earlier, recalled)}
	for i := range view.Earlier {
		view.Earlier[i].Entries = nil // they point at hidden facts
	}
	view.Script = s.talkScript(view.Script)
	return view
}

// point picks the gravest thing that a persona knows of and that nobody has yet raised.
func (c Conference) point(story Story) Point {
	var points []Point
	raise := func(cause Cause, kind PointKind) {
		for _, known := range slices.Backward(story.Record) {
			if known.Kind == cause {
				points = append(points, Point{kind, known.Quote})
			}
		}
	}
	raise(Contradicted, FalseClaim)
	raise(Broken, BrokenPromise)
	for i, x := range c.Exchanges {
		if x.Pressed && x.Dodged && c.Exchanges[i-1].Point.Kind != Evasion {
			points = append(points, Point{Evasion, c.Exchanges[i-1].Question})
		}
	}
	for _, promise := range story.Promises {
		points = append(points, Point{OpenPromise, promise.Quote})
	}
	// Every other question at most, so that people also get to ask what they came to ask.
	if asked := lists.Without(c.Exchanges, func(x Exchange) bool { return x.Pressed }); len(asked) > 0 && asked[len(asked)-1].Point.Kind != "" {
		return Point{}
	}
	point, _ := lists.Find(points, func(p Point) bool {
		return !slices.ContainsFunc(c.Exchanges, func(x Exchange) bool { return x.Point == p })
	})
	return point
}

func (s *State) questionTask(c Conference, p Persona) Task {
	number := s.nextExchange()
	return VoiceTask(fmt.Sprintf("question/%d/%d", len(s.conferences), c.called),
		func(ctx context.Context, voice Voice) (Body, error) {
			view := s.pressView(c, p, number)
			view.Point = c.point(view.Story)
			text, err := voice.Question(ctx, view)
			return Questioned{Exchange: number, By: p.Speaker(), Text: text, Point: view.Point, Mood: view.Persona.Feeling.Emotion()}, err
		},
		func(reason Reason) Body { return Questioned{By: p.Speaker(), Failed: reason} },
	)
}

func (s *State) weighTask(c Conference, x Exchange) Task {
	mayPress := !x.Pressed && !c.Closed
	return VoiceTask(fmt.Sprint("weigh/", x.Number, mayPress),
		func(ctx context.Context, voice Voice) (Body, error) {
			p, _ := personaIn(c.Cast, x.Asker.ID)
			view := s.pressView(c, p, x.Number)
			view.Mine, view.MayPress = x, mayPress
			view.Secrets, view.Mine.Entries = nil, nil // an answer could be worded to draw them out
			reply, err := voice.Weigh(ctx, view)
			verdict := reply.Verdict.bounded()
			if reply.Dodged {
				verdict = min(verdict, 0)
			}
			return AnswerWeighed{
				Exchange: x.Number, By: x.Asker, Text: reply.Reply, Verdict: verdict, Dodged: reply.Dodged,
				Presses: reply.Dodged && mayPress, Mood: view.Persona.Feeling.After(verdict).Emotion(),
			}, err
		},
		func(reason Reason) Body { return AnswerWeighed{Exchange: x.Number, By: x.Asker, Failed: reason} },
	)
}

func (s *State) auditAnswerTask(c Conference, x Exchange) Task {
	return VoiceTask(fmt.Sprint("minute/", x.Number),
		func(ctx context.Context, voice Voice) (Body, error) {
			view := s.auditView(c.Round, x.Answer)
			view.Question = x.Question
			findings, err := voice.Audit(ctx, view)
			return AnswerAudited{Exchange: x.Number, Entries: s.entriesOf(nil, view, findings), Answers: answersIn(findings)}, err
		},
		func(reason Reason) Body { return AnswerAudited{Exchange: x.Number, Failed: reason} },
	)
}

const (
	// pressWeight is how much a whole conference counts beside a statement with the same verdict.
	pressWeight = 0.6
	// ownAnswerWeight is how much more the answer to one's own question counts than any other.
	ownAnswerWeight = 3
)

// pressVerdict is how a persona took some answers: the weighted mean of their askers' verdicts. So a
// long conference moves nobody further than a short one could, and one overheard answer moves little.
func (s *State) pressVerdict(answered []Exchange, p Persona) (_ Verdict, weighed bool) {
	var sum, weights float64
	var said []string
	for _, r := range s.Played() {
		said = append(said, r.Statement.Text)
	}
	for _, x := range answered {
		verdict, weight, echo := float64(x.Verdict), 1.0, 0.0
		for _, earlier := range said {
			echo = max(echo, turn.Echo(x.Answer, earlier))
		}
		if said = append(said, x.Answer); x.Unweighed != "" {
			continue
		}
		if verdict > 0 {
			verdict *= 1 - repetitionCost*echo
		}
		if x.Asker.ID == p.ID {
			weight = ownAnswerWeight
		}
		sum, weights = sum+weight*verdict, weights+weight
	}
	return Verdict(sum / max(weights, ownAnswerWeight)), weights > 0
}

func (s *State) pressChanges(c Conference) (moves StanceChanges) {
	for _, p := range s.Cast {
		verdict, weighed := s.pressVerdict(c.Answered(), p)
		if !weighed {
			return nil
		}
		w := s.swingOf(p, s.consequences(c.Round, s.listenerFor(p)))
		w.Feeling = p.Feeling.After(verdict)
		w.feel(ThePress, verdictEffect(verdict).times(pressWeight))
		moves = append(moves, w.finish())
	}
	return moves
}

// withPress adds to the news the answers that people remember from the conferences up to a round:
// those of the latest conference, and of those the ones that went on the record.
func (s *State) withPress(news []Heard, round int) []Heard {
	const recalled = 4
	var passing, recorded []Heard
	for _, c := range s.conferences {
		if !c.Scored || c.Round > round {
			continue
		}
		for _, x := range c.Answered() {
			heard := Heard{Round: c.Round, Text: i18n.In(s.Lang).T("press.news", x.Answer, x.Asker.Name, x.Question)}
			if len(x.Entries) > 0 {
				recorded = append(recorded, heard)
			} else {
				passing = append(passing, heard)
			}
		}
	}
	byRound := func(a, b Heard) int { return cmp.Compare(a.Round, b.Round) }
	answers := slices.Concat(passing, recorded)
	slices.SortStableFunc(answers, byRound)
	news = slices.Concat(lists.Last(answers, recalled), news)
	slices.SortStableFunc(news, byRound)
	return news
}

// PressPatience is how long a question may go unanswered before its press conference is closed.
const PressPatience = 10 * time.Minute

// pressDue is when the open question will have waited too long, or zero.
func (s *State) pressDue() time.Time {
	if _, asked := s.OpenQuestion(); !asked || s.Status != StatusRunning {
		return time.Time{}
	}
	for _, event := range slices.Backward(s.Events) {
		if _, ticked := event.Body.(Ticked); !ticked {
			return event.At.Add(PressPatience)
		}
	}
	return time.Time{}
}
