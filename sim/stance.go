package sim

import (
	"cmp"
	"math"
	"slices"

	"crisisdrill/internal/lists"
)

// Verdict is how a persona took something, from -2 (much worse than before) to 2 (much better).
// A model gives whole steps; the offline reader also gives fractions.
type Verdict float64

func (v Verdict) bounded() Verdict { return Verdict(clamp(float64(v), -2, 2)) }

// Step rounds the verdict to its place on the scale.
func (v Verdict) Step() int { return int(math.Round(float64(v))) }

// Band is a stance in words.
type Band string

// BandOf puts a stance into words.
func BandOf(stance float64) Band {
	switch {
	case stance < -0.6:
		return "hostile"
	case stance < -0.2:
		return "unhappy"
	case stance <= 0.2:
		return "undecided"
	case stance <= 0.6:
		return "sympathetic"
	default:
		return "defender"
	}
}

// A stance is stored and shown between -1 and 1, but moves on an open scale. So there is no floor:
// even a furious persona tells a bad statement from a worse one.
const (
	// stanceLimit is what a shown stance comes near and never reaches.
	stanceLimit = 0.99
	// openingLimit is what a given stance of 1 counts as.
	openingLimit = 0.95
)

func squash(open float64) float64 { return stanceLimit * open / math.Hypot(1, open) }

func unsquash(stance float64) float64 {
	if math.Abs(stance) >= stanceLimit {
		stance = opening(stance)
	}
	share := stance / stanceLimit
	return share / math.Sqrt(1-share*share)
}

func opening(stance float64) float64 { return clamp(stance, -openingLimit, openingLimit) }

func openingTrust(stance float64) float64 { return 0.5 + 0.35*stance }

// Cause is why a stance moved.
type Cause string

// The causes that a persona's own verdicts or its peers decide. The others are kinds of [Consequence].
const (
	TheStatement Cause = "statement"
	TheNews      Cause = "news" // news that reveals none of the scenario's facts
	ThePress     Cause = "press"
	OtherPosts   Cause = "posts"
)

// StanceChange is what a round did to one persona.
type StanceChange struct {
	Persona string  `json:"persona"`
	From    float64 `json:"from"`
	To      float64 `json:"to"`
	// Pushes explain the move. Their sum is the move.
	Pushes  []Push  `json:"pushes,omitempty"`
	Trust   float64 `json:"trust"`
	Feeling Feeling `json:"feeling"`
}

// Push is one cause's part in a move.
type Push struct {
	Cause Cause   `json:"cause"`
	By    float64 `json:"by"`
}

// Shift is the stance before and after.
func (m StanceChange) Shift() Shift { return Shift{m.From, m.To} }

// Change is how far the stance moved.
func (m StanceChange) Change() float64 { return m.To - m.From }

// mainPushes returns the strongest push in the direction of the move, and any close second.
func (m StanceChange) mainPushes() []Push {
	pushes := lists.Without(m.Pushes, func(p Push) bool { return p.By*m.Change() <= 0 })
	slices.SortStableFunc(pushes, func(a, b Push) int { return cmp.Compare(math.Abs(b.By), math.Abs(a.By)) })
	if len(pushes) > 1 && pushes[1].By/pushes[0].By >= 0.5 {
		return pushes[:2]
	}
	return lists.First(pushes, 1)
}

// MainCause is that of the strongest push in the direction of the move, if there was a move.
func (m StanceChange) MainCause() Cause {
	if pushes := m.mainPushes(); len(pushes) > 0 {
		return pushes[0].Cause
	}
	return ""
}
