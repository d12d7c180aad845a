package sim

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// The kinds of consequence.
const (
	Exposed      Cause = "exposed"      // a damaging fact came out that the organisation had not told
	ToldFirst    Cause = "told_first"   // the organisation told its own bad news
	Contradicted Cause = "contradicted" // a claim was shown to be false
	Exonerated   Cause = "exonerated"   // a fact came out that speaks for the organisation
	Vindicated   Cause = "vindicated"   // such a fact bears out a denial that was about it
	Needless     Cause = "needless"     // such a fact shows that a confession was wrong
	Kept         Cause = "kept"         // a promise was kept
	Unreported   Cause = "unreported"   // a promise fell due, and nothing was said of it
	Broken       Cause = "broken"       // a round later, it was still not kept
	Silence      Cause = "silence"      // the deadline passed
	Acted        Cause = "acted"        // an action took effect
	Botched      Cause = "botched"      // an action failed
	Ignored      Cause = "ignored"      // a request's deadline passed
	Handled      Cause = "handled"      // someone took a message well, or badly
)

// Consequence is the record catching up with the organisation, for better or worse. Code works these
// out from the ledger and the news; no model decides them. They hold nothing that is still hidden.
type Consequence struct {
	Round int   `json:"round"`
	Kind  Cause `json:"kind"`
	// Entry is the number of the ledger entry concerned, if any.
	Entry int `json:"entry,omitempty"`
	// Quote is what the organisation said or did, or whom it ignored or wrote to.
	Quote string `json:"quote,omitempty"`
	// To is whom that was said to, if it was said in private.
	To presets.Party `json:"to,omitempty"`
	// Fact is the text of the fact that came out, or what went wrong with an action.
	Fact string `json:"fact,omitempty"`
	// Severity is that of the fact concerned, if there is one.
	Severity presets.Severity `json:"severity,omitempty"`
	// Flaw is why a claim or a promise could not hold, if no fact says so.
	Flaw Flaw `json:"flaw,omitempty"`
	// Retracted is set if the organisation corrected a false claim itself.
	Retracted bool `json:"retracted,omitempty"`
	// Period is set in a timed drill, where it takes the place of Round in the cost of delay.
	Period int `json:"period,omitempty"`
	// Merit is how an action or a message was received.
	Merit Verdict `json:"merit,omitempty"`
}

// damaging reports whether this is a damaging fact becoming known, which happens once for each.
func (c Consequence) damaging() bool { return c.Kind == Exposed || c.Kind == ToldFirst }

// IsFate reports whether this settles a ledger entry for good.
func (c Consequence) IsFate() bool { return c.Entry > 0 && c.Kind != Unreported }

func (e Entry) meets(fate Cause, round int) Consequence {
	to, _ := partyIn(e.Venues)
	return Consequence{Round: round, Kind: fate, Entry: e.Number, Quote: e.Quote, To: to}
}

// consequences lists, oldest first, all that a listener holds for and against the organisation as a
// round's statement is made: earlier rounds in full, and that round's news and actions.
func (s *State) consequences(before int, hears listener) []Consequence {
	heard := lists.Without(s.Ledger, func(e Entry) bool { return e.Round >= before || !hears(e.Round, e.Venues) && !s.passedOn(e) })
	var all []Consequence
	for _, fact := range s.Scenario.Facts {
		revealed := s.revealedIn(fact.ID, hears)
		if revealed > before {
			revealed = 0
		}
		said := lists.Without(heard, func(e Entry) bool { return e.Fact != fact.ID })
		if fact.Clears {
			all = append(all, consequencesOfProof(fact, revealed, said)...)
		} else {
			all = append(all, consequencesOfSecret(fact, revealed, said)...)
		}
	}
	for _, e := range binding(heard) {
		switch {
		case e.Kind == Promise:
			all = append(all, s.consequencesOfPromise(e, before)...)
		case e.Flaw != "" && e.foundOutIn() <= before:
			lie := e.meets(Contradicted, e.foundOutIn())
			lie.Flaw = e.Flaw
			all = append(all, lie)
		}
	}
	for _, a := range s.Actions {
		switch {
		case a.doneBy(before):
			all = append(all, Consequence{Round: a.Ruling.Round, Kind: Acted, Quote: a.Text, Merit: a.Ruling.Merit})
		case a.Ruling != nil && a.Ruling.Outcome == Failed && a.Round <= before:
			all = append(all, Consequence{Round: a.Round, Kind: Botched, Quote: a.Text, Fact: a.Ruling.Setback, Merit: a.Ruling.Merit})
		}
	}
	for _, r := range s.Rounds {
		if r.Number < before && r.Statement != nil && r.Statement.Silent() {
			all = append(all, Consequence{Round: r.Number, Kind: Silence})
		}
	}
	for i, c := range all {
		if c.Kind == ToldFirst && s.Settings.Timed() {
			all[i].Period, _ = s.periodOf(c.Round)
		}
	}
	all = append(all, s.consequencesOfInbox(before, hears)...)
	slices.SortStableFunc(all, func(a, b Consequence) int { return cmp.Compare(a.Round, b.Round) })
	return all
}

// consequencesOfSecret weighs a damaging fact, revealed in some round or not yet, against what the
// organisation said about it.
func consequencesOfSecret(fact presets.Fact, revealed int, said []Entry) []Consequence {
	out := Consequence{Round: revealed, Kind: Exposed, Fact: fact.Text}
	if telling, told := lists.Find(said, func(e Entry) bool { return e.Kind == Admission && (revealed == 0 || e.Round < revealed) }); told {
		out = telling.meets(ToldFirst, telling.Round)
	}
	if out.Round == 0 {
		return nil
	}
	out.Severity = fact.Severity.OrDefault()
	all := []Consequence{out}
	for _, e := range said {
		lie := e.meets(Contradicted, max(e.Round, out.Round))
		// Several lies about one fact that are found out together count as one.
		if last := all[len(all)-1]; e.Kind == Admission || last.Kind == Contradicted && last.Round == lie.Round {
			continue
		}
		if lie.Fact = out.Fact; e.Round < out.Round { // a lie that hid nothing costs only as a lie
			lie.Severity, lie.Retracted = out.Severity, out.Kind == ToldFirst
		}
		all = append(all, lie)
	}
	return all
}

// consequencesOfProof does the same for a fact that clears.
func consequencesOfProof(fact presets.Fact, revealed int, said []Entry) []Consequence {
	if revealed == 0 {
		return nil
	}
	all := []Consequence{{Round: revealed, Kind: Exonerated}}
	before := lists.Without(said, func(e Entry) bool { return e.Round >= revealed })
	if confession, confessed := lists.Find(said, func(e Entry) bool { return e.Kind == Admission }); confessed {
		all = append(all, confession.meets(Needless, max(confession.Round, revealed)))
	} else if len(before) > 0 {
		all = append(all, before[0].meets(Vindicated, revealed))
	}
	for i := range all {
		all[i].Fact, all[i].Severity = fact.Text, fact.Severity.OrDefault()
	}
	return all
}

func inRound(all []Consequence, round int) []Consequence {
	return lists.Without(all, func(c Consequence) bool { return c.Round != round })
}

// consequencesIn lists what catches up with the organisation in one round, for a listener.
func (s *State) consequencesIn(round int, hears listener) []Consequence {
	return inRound(s.consequences(round+1, hears), round)
}

// CalledOut is a persona naming a false claim, or a promise that is overdue or broken. Code writes it, quoting the ledger.
type CalledOut struct {
	Consequence
	By Speaker `json:"by"`
}

func (CalledOut) apply(*State, time.Time) {}

// callOuts gives each of a round's false claims and missed promises to the most influential critic
// who knows of it.
func (s *State) callOuts(r *Round) (bodies []Body) {
	named := map[int]bool{}
	for _, critic := range criticsFirst(r.Cast) {
		for _, c := range s.consequencesIn(r.Number, s.listenerFor(critic)) {
			if slices.Contains([]Cause{Contradicted, Broken, Unreported}, c.Kind) && !named[c.Entry] {
				named[c.Entry] = true
				bodies = append(bodies, CalledOut{c, critic.Speaker()})
				break // one each, so that the thread does not become one voice
			}
		}
	}
	return bodies
}

// criticsFirst orders personas by how much harm they can and would do.
func criticsFirst(cast []Persona) []Persona {
	return slices.SortedStableFunc(slices.Values(cast), func(a, b Persona) int {
		return cmp.Compare(b.Influence*(1-b.Stance), a.Influence*(1-a.Stance))
	})
}

// ConsequenceOf returns the fate that a scoreboard showed for a ledger entry, if one did.
func (s *State) ConsequenceOf(entry int) (Consequence, bool) {
	for _, r := range s.Played() {
		if c, found := lists.Find(r.Score.Consequences, func(c Consequence) bool { return c.Entry == entry && c.IsFate() }); found {
			return c, true
		}
	}
	return Consequence{}, false
}
