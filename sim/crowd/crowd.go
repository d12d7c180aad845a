// Package crowd works out what the public at large does in a crisis: how much it posts, in what mood,
// and who has seen what. It counts in shares of an audience, not in people, so its cost does not depend
// on the audience's size. The same crisis always gives the same course, and nothing in it changes what
// came before. docs/simulation.md explains the figures.
package crowd

import (
	"time"

	"crisisdrill/internal/lang"
)

// Every time in this package runs from the opening of the crisis.

// Crisis is all that a crowd responds to.
type Crisis struct {
	Seed     uint64
	Audience int
	// Opens is the time of day at the opening.
	Opens    time.Duration
	Segments []Segment
	// Mood, if set, is that of real posts at the opening. None of its shares may be zero.
	Mood lang.Shares
	// Stories begin with the accusation.
	Stories []Story
	// Spells are in order, and the first is from the opening.
	Spells []Spell
}

// Segment is a part of the audience, and its stance at the opening. The shares add up to 1.
type Segment struct{ Share, Stance float64 }

// Story is one thing that people talk about for a few hours.
type Story struct {
	// Key names its dice, so that it has the same luck in every crisis with the same seed.
	Key   string        `json:"-"`
	Kind  Kind          `json:"kind"`
	Title string        `json:"title"`
	At    time.Duration `json:"-"`
	// Weight is its usual size, where the accusation's is 1.
	Weight float64 `json:"-"`
	// Moves is what seeing it does to each segment's stance, if anything.
	Moves []float64 `json:"-"`
	// Retells is the key of an earlier story, if this one only spreads that further.
	Retells string `json:"-"`
	// CorrectedBy is the key of a later story. Those who see both are no longer moved by this one.
	CorrectedBy string `json:"-"`
}

// Kind is what sort of story something is.
type Kind string

// The kinds of story.
const (
	Accusation Kind = "accusation"
	Answer     Kind = "answer" // a statement or a press conference
	Reply      Kind = "reply"  // to one journalist, or under one post
	Silence    Kind = "silence"
	Leak       Kind = "leak" // a hidden fact comes out, for better or worse
	News       Kind = "news"
	Caught     Kind = "caught" // a false claim or a broken promise is found out
	Rumour     Kind = "rumour"
	FollowUp   Kind = "follow_up" // bred by chance from another story
)

// Spell is how readily stories breed, from some time on.
type Spell struct {
	From time.Duration
	// Heat is 1 in a usual crisis, and at most [MaxHeat].
	Heat float64
	// Angles are titles for the follow-ups.
	Angles []string
}

// SpellAt returns the spell that holds at some time.
func (c Crisis) SpellAt(at time.Duration) (spell Spell) {
	for _, s := range c.Spells {
		if s.From <= at {
			spell = s
		}
	}
	return spell
}
