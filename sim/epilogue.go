package sim

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Epilogue is what becomes of all that was still hidden or promised when a drill ended. Without it
// a short drill would reward hiding. Like a score, it is stored.
type Epilogue struct {
	Consequences []Consequence `json:"reckonings,omitempty"`
	Changes      StanceChanges `json:"moves"`
	Stakes       []Settlement  `json:"stakes,omitempty"`
}

// EpiloguePlayed follows the last score. After a retry it comes again, and replaces the first.
type EpiloguePlayed struct {
	// Round is the last that was played.
	Round int `json:"round"`
	Epilogue
}

func (e EpiloguePlayed) apply(s *State, _ time.Time) { s.Round(e.Round).Epilogue = &e.Epilogue }

// Epilogue is nil while a drill is live, if no round was played, and in a drill from before there were any.
func (s *State) Epilogue() *Epilogue {
	if played := s.Played(); len(played) > 0 {
		return played[len(played)-1].Epilogue
	}
	return nil
}

// Stop ends the drill early, and plays out what it leaves open.
func (s *State) Stop(usage Usage) ([]Body, error) {
	ended, err := s.Base.Stop(usage)
	return append(s.playEpilogue(), ended...), err
}

// playEpilogue plays one more round, in which nobody speaks and everything falls due.
func (s *State) playEpilogue() []Body {
	last := len(s.Played())
	if last == 0 {
		return nil
	}
	after := *s

	after.Rounds = append(slices.Clone(s.Rounds[:last]), Round{Number: last + 1, Cast: s.Cast})
	if last < len(s.Rounds) {
		after.Rounds[last].News = s.Rounds[last].News
	}
	after.Rounds[last].News = lists.Plus(after.Rounds[last].News, News{Reveals: after.laterFacts()})

	epilogue := Epilogue{Consequences: inRound(after.finalRecord(everyone), last+1)}
	for _, p := range s.Cast {
		record := after.finalRecord(after.listenerFor(p))
		w := s.swingOf(p, record)
		w.suffer(s.feltBy(p, inRound(record, last+1)), func(c Consequence) (Verdict, bool) {
			fact, _ := lists.Find(s.Scenario.Facts, func(f presets.Fact) bool { return f.Text == c.Fact })
			if written := fact.Reactions.Of(p.Persona).Verdict; written != nil {
				return Verdict(*written), true
			}
			return 0, false
		})
		epilogue.Changes = append(epilogue.Changes, w.finish())
	}
	epilogue.Stakes = after.settleStakes(after.finalRecord(everyone), epilogue.Changes)
	return []Body{EpiloguePlayed{last, epilogue}}
}

// laterFacts lists the facts that come out in the weeks after the state's last round begins.
func (s *State) laterFacts() (ids []string) {
	// The dice are thrown up to the same round however short the drill was.
	const horizon = 12
	first, _ := s.periodOf(len(s.Rounds))
	for period := first; period <= max(horizon, first+3); period++ {
		ids = append(ids, s.leaks(period, 1, s.Cast)...)
	}
	for _, inject := range s.UnfiredInjects() {
		when := inject.When
		if when.Round, when.Hour, when.Minute = 0, 0, 0; inject.When != (presets.Trigger{}) && s.holds(when, len(s.Rounds), s.Cast) {
			ids = append(ids, inject.Reveals...)
		}
	}
	return ids
}

// finalRecord is a listener's record in the epilogue, where no promise is left open: one that can be
// met is taken to be, unless it was already overdue.
func (s *State) finalRecord(hears listener) []Consequence {
	end := len(s.Rounds)
	record := lists.Without(s.consequences(end+1, hears), func(c Consequence) bool { return c.Round == end && c.Kind == Unreported })
	for _, promise := range s.openPromises(end+1, hears) {
		record = append(record, promise.playedOut(end))
	}
	return record
}

// playedOut is the fate of a promise that is still open in the epilogue.
func (e Entry) playedOut(epilogue int) Consequence {
	if e.Flaw != "" {
		return e.meets(Broken, epilogue)
	}
	return e.meets(Kept, epilogue)
}

// FateUnseen is what became of a promise that no scoreboard shows: one to a single party, or one that was
// restated. It has no kind while the promise is open. The round after the last that was played is the epilogue.
func (s *State) FateUnseen(promise Entry) Consequence {
	next := len(s.Played()) + 1
	if s.Epilogue() == nil {
		return s.fateOfPromise(promise, next)
	}
	return cmp.Or(s.fateOfPromise(promise, next+1), promise.playedOut(next))
}
