package sim

import (
	"fmt"
	"math"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/crowd"
)

const (
	// rumourChance is how likely an open question is to start its rumour in a round's time, at the usual heat.
	rumourChance = 0.25
	// rumourHarm is what believing one does to a stranger's stance.
	rumourHarm = -0.15
)

// Rumour is one that has started.
type Rumour struct {
	Question string `json:"question"`
	Text     string `json:"text"`
	// Stopped is the round in which it was answered, or overtaken by the news. It is zero while it goes round.
	Stopped  int  `json:"stopped,omitempty"`
	Answered bool `json:"answered,omitempty"`
	// Reached is how many have seen it, and Corrected how many of them have seen it stopped.
	Reached   int `json:"reached"`
	Corrected int `json:"corrected"`

	// tellings are its first story, and one for each time that it came round again.
	tellings []crowd.Story
}

// answersIn lists the rumours whose questions some findings answer.
func answersIn(findings []Finding) (ids []string) {
	for _, f := range findings {
		if f.Answers != "" && !slices.Contains(ids, f.Answers) {
			ids = append(ids, f.Answers)
		}
	}
	return ids
}

// stopOf finds the first story that puts an end to a rumour, whether or not it has started.
func (n *narrator) stopOf(rumour presets.Rumour) (stop crowd.Story, round int) {
	ends := func(key string) bool {
		var told bool
		stop, told = lists.Find(n.Stories, func(s crowd.Story) bool { return s.Key == key })
		return told
	}
	for _, r := range n.Rounds {
		for _, fact := range n.Scenario.Facts {
			settles := fact.ID == rumour.SettledBy || fact.Clears && fact.Severity == presets.Grave
			if settles && n.publicSince(fact, r.Number+1, n.inTheOpen()) == r.Number && (ends("fact "+fact.Text) || ends(answerKey(r.Number))) {
				return stop, r.Number
			}
		}
		for _, m := range n.Mail {
			if m.Audit != nil && m.Audit.Round == r.Number && slices.Contains(m.Audit.Answers, rumour.ID) && ends(messageKey(m.Number)) {
				return stop, r.Number
			}
		}
		for i, c := range n.conferences {
			if c.Round == r.Number && slices.Contains(c.Answers, rumour.ID) && ends(pressKey(i)) {
				return stop, r.Number
			}
		}
		if r.Audit != nil && slices.Contains(r.Audit.Answers, rumour.ID) && ends(answerKey(r.Number)) && stop.Kind == crowd.Answer {
			return stop, r.Number
		}
	}
	return crowd.Story{}, 0
}

// rumours lists those that have started before some time. Their reach is read from a course, which may be empty.
func (n *narrator) rumours(until time.Duration, course crowd.Course) (started []Rumour) {
	// A drill holds its own rumours. One from before there were any has none, since nobody noted its answers.
	for _, given := range n.Scenario.Crowd.Rumours {
		key := "rumour " + given.ID
		stop, round := n.stopOf(given)
		rumour := Rumour{Question: given.Question, Text: given.Text, Stopped: round, Answered: stop.Kind == crowd.Answer || stop.Kind == crowd.Reply}
		for i := 0; ; i++ {
			dice := n.dice(key, i)
			at := time.Duration((float64(i) + 0.3 + 0.6*dice.Float64()) * float64(n.Period()))
			if at >= until || round > 0 && at >= stop.At {
				break
			}
			story := crowd.Story{Key: key, Kind: crowd.Rumour, Title: n.words.T("crowd.story.rumour", headline(given.Text)), At: at, Weight: rumourWeight}
			switch {
			case len(rumour.tellings) > 0:
				story.Key, story.Retells = fmt.Sprint(key, " ", i), key
			case dice.Float64() < rumourChance*math.Sqrt(n.SpellAt(at).Heat):
				story.Moves, story.CorrectedBy = slices.Repeat([]float64{rumourHarm}, len(n.segments)), stop.Key
			default:
				continue
			}
			rumour.tellings = append(rumour.tellings, story)
		}
		if len(rumour.tellings) > 0 {
			rumour.Reached, rumour.Corrected = course.Story(key).Reached, course.Story(key).Corrected
			started = append(started, rumour)
		}
	}
	return started
}

func (n *narrator) spreadRumours(until time.Duration) {
	for _, rumour := range n.rumours(until, crowd.Course{}) {
		n.Stories = append(n.Stories, rumour.tellings...)
	}
}

// Rumours lists all that started in the rounds that have been played.
func (s *State) Rumours() []Rumour {
	played := len(s.Played())
	if played == 0 {
		return nil
	}
	n, end := s.crisis(played), s.endOf(played)
	return n.rumours(end, n.simulate(end))
}

// rumoursBefore lists those that are going round as a round is decided.
func (s *State) rumoursBefore(round int) []Rumour {
	return lists.Without(s.crisis(round).rumours(s.timeOf(round), crowd.Course{}), func(r Rumour) bool { return r.Stopped > 0 })
}
