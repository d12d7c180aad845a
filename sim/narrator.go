package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/crowd"
)

// This file tells package crowd what has happened in a drill. The crowd is derived, never stored, and
// takes its opinions from the personas without moving them.

// How large each sort of story usually is, where the accusation is 1.
const (
	statementWeight = 0.3
	injectWeight    = 0.35
	caughtWeight    = 0.9
	rumourWeight    = 0.15
	messageWeight   = 0.02
)

var (
	factWeight = map[presets.Severity]float64{presets.Minor: 0.25, presets.Serious: 0.8, presets.Grave: 1.6}
	// shock is how much worse a stranger, who knows only the accusation, thinks of it than a persona does.
	shock = map[presets.Severity]float64{presets.Minor: 0.05, presets.Serious: 0.15, presets.Grave: 0.25}
	// provocation is what each thing that catches up with the organisation does to the heat.
	provocation = map[Cause]float64{Contradicted: 1.7, Broken: 1.3, Silence: 1.3}
)

const (
	// An answer with the usual verdict leaves the heat at 1, and each step worse multiplies it by heatPerStep.
	usualVerdict, heatPerStep = 0.5, 1.75
	leastHeat                 = 0.3
	// clearedHeat is what proof of innocence does to it.
	clearedHeat = 0.6
	// aftermath is how long the crowd is followed after the last round, and for a week at least.
	aftermath = 96 * time.Hour
)

// A narrator turns a drill into a crowd's crisis, one round after another.
type narrator struct {
	*State
	crowd.Crisis
	words    i18n.Words
	segments []presets.Segment
	// cleared is set once the accusation has been disproved.
	cleared bool
}

// crisis is what the crowd has seen of the first few rounds. One that has no score yet counts as far as
// it has got: its news, and once it has settled, its first reactions.
func (s *State) crisis(rounds int) *narrator {
	public := s.Scenario.FullCrowd()
	n := &narrator{State: s, words: i18n.In(s.Lang), segments: public.Segments}
	n.Crisis = crowd.Crisis{
		Seed: s.Seed, Audience: public.Audience, Opens: s.Opens(), Mood: s.Settings.OpeningMood,
		Stories: []crowd.Story{{Key: "accusation", Kind: crowd.Accusation, Title: s.Scenario.Title, Weight: 1}},
	}
	n.warm(0, 1)
	cast, total := s.Round(1).Cast, 0.0
	if cast == nil {
		cast = s.Cast
	}
	for _, segment := range n.segments {
		total += segment.Share
	}
	for i, stance := range n.bySegment(cast, func(p Persona) float64 { return p.Stance }) {
		n.Segments = append(n.Segments, crowd.Segment{Share: n.segments[i].Share / total, Stance: stance - shock[s.Scenario.Severity.OrDefault()]})
	}
	for i := range rounds {
		n.round(&s.Rounds[i])
	}
	return n
}

// bySegment averages some figure over the personas that each segment follows, or over all if those have left.
func (n *narrator) bySegment(cast []Persona, figure func(Persona) float64) (means []float64) {
	for _, segment := range n.segments {
		like := lists.Without(cast, func(p Persona) bool { return !segment.Follows(p.Persona) })
		if len(like) == 0 {
			like = cast
		}
		mean := 0.0
		for _, p := range like {
			mean += figure(p) / float64(len(like))
		}
		means = append(means, mean)
	}
	return means
}

func (n *narrator) warm(from time.Duration, heat float64) {
	angles := "crowd.angles.open"
	if n.cleared {
		angles = "crowd.angles.cleared"
	} else if heat > 1.5 {
		angles = "crowd.angles.hot"
	}
	n.Spells = append(n.Spells, crowd.Spell{From: from, Heat: clamp(heat, leastHeat, crowd.MaxHeat), Angles: strings.Split(n.words.T(angles), " | ")})
}

// provoke sets the heat from some time on. The factor is for the answer, and what went before counts half.
func (n *narrator) provoke(from time.Duration, factor float64, consequences []Consequence) {
	for _, cause := range []Cause{Contradicted, Broken, Silence} {
		if slices.ContainsFunc(consequences, func(c Consequence) bool { return c.Kind == cause }) {
			factor *= provocation[cause]
		}
	}
	if slices.ContainsFunc(consequences, func(c Consequence) bool { return c.Kind == Exonerated && c.Severity == presets.Grave }) {
		n.cleared, factor = true, factor*clearedHeat
	}
	n.warm(from, factor*math.Sqrt(n.SpellAt(from).Heat))
}

// news returns the stories of what broke before a round's statement.
func (n *narrator) news(r *Round) (news []crowd.Story) {
	for i, item := range r.News {
		story := crowd.Story{
			Key: "news " + cmp.Or(item.Inject, fmt.Sprint(r.Number, ".", i)), Kind: crowd.News,
			Title: cmp.Or(item.Title, headline(item.Text)), At: item.At, Weight: injectWeight,
		}
		for _, id := range item.Reveals {
			// What the organisation has already told is ordinary news.
			if fact, _ := n.Fact(id); n.publicSince(fact, r.Number, n.inTheOpen()) == r.Number && story.Kind != crowd.Leak {
				story.Key, story.Kind, story.Weight = "fact "+fact.Text, crowd.Leak, factWeight[fact.Severity.OrDefault()]
			}
		}
		if item.Missed == presets.Minor {
			story.Weight = messageWeight
		}
		if item.Inject == "" && len(item.Reveals) > 0 || item.Missed != "" { // its title is a general one
			story.Title = headline(item.Text)
		}
		if n.inTheOpen()(r.Number, venueList(item.Venue)) {
			news = append(news, story)
		}
	}
	return news
}

func (n *narrator) round(r *Round) {
	news := n.news(r)
	for _, m := range n.Mail {
		if m.Audit != nil && m.Audit.Round == r.Number && Public(m.Party) {
			title := n.words.T("crowd.story.message", n.Scenario.Organisation, n.Recipient(m.Message))
			n.Stories = append(n.Stories, crowd.Story{Key: messageKey(m.Number), Kind: crowd.Reply, Title: title, At: m.At, Weight: messageWeight})
		}
	}
	for i, c := range n.conferences {
		if c.Round == r.Number && len(c.Changes) > 0 {
			held := crowd.Story{Key: pressKey(i), Kind: crowd.Answer, Title: n.words.T("crowd.story.press", n.Scenario.Organisation), At: c.At, Weight: statementWeight}
			n.tell(c.Cast, c.Changes, nil, &held, nil)
		}
	}
	if r.Settled == nil && r.Score == nil {
		n.Stories = append(n.Stories, news...)
		return
	}

	score := r.Score
	if score == nil {
		score = new(n.firstScore(r))
	}
	verdict, reactions := 0.0, r.Reactions()
	for _, post := range reactions {
		verdict += (float64(post.Verdict) - usualVerdict) / float64(len(reactions))
	}
	n.provoke(r.Said, math.Pow(heatPerStep, -verdict), score.Consequences)
	said := crowd.Story{
		Key: answerKey(r.Number), Kind: crowd.Answer, Title: n.words.T("crowd.story.answer", n.Scenario.Organisation), At: r.Said,
		Weight: statementWeight * n.SpellAt(r.Said).Heat,
	}
	for _, c := range score.Consequences {
		if c.Kind == ToldFirst { // less of a story than if someone else had told it
			said.Weight += toldShare * factWeight[c.Severity.OrDefault()]
		}
	}
	if r.Statement.Silent() || !n.inTheOpen()(r.Number, r.Statement.To) {
		said.Kind, said.Title = crowd.Silence, n.words.T("crowd.story.silence", n.Scenario.Organisation)
	}
	n.tell(r.Cast, score.Changes, news, &said, n.caught(r.Number, r.Said+n.Period()/12, score.Consequences))
}

func answerKey(round int) string { return fmt.Sprint("answer ", round) }

func messageKey(number int) string { return fmt.Sprint("message ", number) }

func pressKey(index int) string { return fmt.Sprint("press ", index) }

// caught is the story of a false claim or a broken promise, or nil.
func (n *narrator) caught(round int, at time.Duration, consequences []Consequence) *crowd.Story {
	for _, cause := range []Cause{Contradicted, Broken} {
		if slices.ContainsFunc(consequences, func(c Consequence) bool { return c.Kind == cause }) {
			title := n.words.T("crowd.story."+string(cause), n.Scenario.Organisation)
			return &crowd.Story{Key: fmt.Sprint("caught ", round), Kind: crowd.Caught, Title: title, At: at, Weight: caughtWeight * provocation[cause] / provocation[Contradicted]}
		}
	}
	return nil
}

// tell adds some stories, and gives each push on the personas to the one that would carry it to a stranger.
func (n *narrator) tell(cast []Persona, changes StanceChanges, news []crowd.Story, said, caught *crowd.Story) {
	var largest *crowd.Story
	for i := range news {
		if largest == nil || news[i].Weight > largest.Weight {
			largest = &news[i]
		}
	}
	carrier := func(cause Cause) *crowd.Story {
		switch cause {
		case OtherPosts:
			return nil
		case Exposed, Exonerated, Vindicated, Needless, TheNews, Ignored:
			return cmp.Or(largest, said)
		case Contradicted, Broken:
			return cmp.Or(caught, said)
		}
		return said
	}
	for _, story := range []*crowd.Story{largest, said, caught} {
		if story == nil {
			continue
		}
		story.Moves = n.bySegment(cast, func(p Persona) (move float64) {
			change, _ := changes.Of(p.ID)
			for _, push := range change.Pushes {
				if carrier(push.Cause) == story {
					move += push.By
				}
			}
			return move
		})
		if story != largest {
			n.Stories = append(n.Stories, *story)
		}
	}
	n.Stories = append(n.Stories, news...)
}

// epilogue lets what was still hidden or promised come out in the days after the last round.
func (n *narrator) epilogue(e *Epilogue, end time.Duration) {
	at := end + time.Duration(n.dice("aftermath", 0).Float64()*float64(aftermath)*2/3)
	var news []crowd.Story
	if played := len(n.Played()); played < len(n.Rounds) {
		news = n.news(&n.Rounds[played])
	}
	for _, c := range e.Consequences {
		key := "fact " + c.Fact
		if (c.Kind == Exposed || c.Kind == Exonerated) && !slices.ContainsFunc(slices.Concat(n.Stories, news), func(s crowd.Story) bool { return s.Key == key }) {
			news = append(news, crowd.Story{Key: key, Kind: crowd.Leak, Title: headline(c.Fact), At: at, Weight: factWeight[c.Severity.OrDefault()]})
		}
	}
	n.provoke(at, 1, e.Consequences)
	n.tell(n.Cast, e.Changes, news, nil, n.caught(0, at+2*time.Hour, e.Consequences))
}

// headline shortens some news to the length of a title.
func headline(text string) string { return strings.TrimRight(lang.Excerpt(text, 70), ".。") }
