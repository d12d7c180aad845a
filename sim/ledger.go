package sim

import (
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
)

// EntryKind is what a sentence of a statement does.
type EntryKind string

// What the ledger records.
const (
	Claim     EntryKind = "claim"     // asserts something that could be checked
	Denial    EntryKind = "denial"    // rejects the accusation or the blame
	Admission EntryKind = "admission" // concedes a fault or a fact
	Promise   EntryKind = "promise"   // commits to something that someone would want done
	Delivery  EntryKind = "delivery"  // reports a remedy as done, whether or not it was promised
	Scrutiny  EntryKind = "scrutiny"  // opens records or premises to outsiders
)

// EntryKinds lists what the ledger records.
var EntryKinds = []EntryKind{Claim, Denial, Admission, Promise, Delivery, Scrutiny}

// Flaw is why an entry cannot hold, whatever the hidden facts are.
type Flaw string

// The flaws.
const (
	AgainstRecord Flaw = "against_record" // it contradicts what everyone knows
	Unfunded      Flaw = "unfunded"       // it costs more than is left
	TooSoon       Flaw = "too_soon"       // it takes longer than there is
)

// Entry is one line of the ledger of claims and promises.
type Entry struct {
	// Number counts from 1 through the drill.
	Number int       `json:"number"`
	Round  int       `json:"round"`
	Kind   EntryKind `json:"kind"`
	// Quote is the words, exactly as they were said. A bare "yes" is followed by its question.
	Quote string `json:"quote"`
	// Venues is where it was said; none means everywhere.
	Venues []string `json:"venues,omitempty"`
	// Fact is the fact that the entry is about. A damaging one is told by an admission and
	// contradicts anything else; one that clears disproves an admission and bears out anything else.
	// While the fact is hidden, so is this.
	Fact string `json:"fact,omitempty"`
	// Flaw is never set beside Fact, so that an entry has one fate.
	Flaw Flaw `json:"flaw,omitempty"`
	// Due is the round by whose statement a promise must be kept, or zero if it names no time.
	Due int `json:"due,omitempty"`
	// Ready is the first round in which a promise can truly be reported as kept.
	Ready int `json:"ready,omitempty"`
	// In a timed drill those two are [NotYet] until the clock reaches DueAt and ReadyAt. So is Lapses, the
	// last round in which the promise can be kept, until a period after DueAt.
	DueAt   time.Duration `json:"due_at,omitempty"`
	ReadyAt time.Duration `json:"ready_at,omitempty"`
	Lapses  int           `json:"lapses,omitempty"`
	// Keeps is the number of the promise that a delivery reports on.
	Keeps int `json:"keeps,omitempty"`
	// Repeats is the number of the first promise that made the same commitment, to other people or with no date.
	Repeats int `json:"repeats,omitempty"`
	Cost
}

// foundOutIn is the round in which a flawed claim is shown to be false. Those who were not paid
// notice by the next day.
func (e Entry) foundOutIn() int {
	if e.Flaw == AgainstRecord {
		return e.Round
	}
	return e.Round + 1
}

// Audited enters a statement in the ledger, or says why it could not be.
type Audited struct {
	Round   int     `json:"round"`
	Entries []Entry `json:"entries,omitempty"`
	// Answers are the ids of the rumours whose questions it answers.
	Answers []string `json:"answers,omitempty"`
	Failed  Reason   `json:"failed,omitempty"`
}

func (e Audited) apply(s *State, _ time.Time) {
	s.Round(e.Round).Audit = &e
	s.enter(e.Entries)
}

func (s *State) enter(entries []Entry) {
	for _, entry := range entries {
		entry.Number = len(s.Ledger) + 1
		s.Ledger = lists.Plus(s.Ledger, entry)
	}
}

// entriesOf turns an auditor's findings into entries, dropping whatever points at nothing.
func (s *State) entriesOf(venues []string, view AuditView, findings []Finding) (entries []Entry) {
	thisRound := lists.Without(s.Ledger, func(e Entry) bool { return e.Round != view.Round }) // from a press conference
	// "Here is our update, and another follows at noon" makes a new promise.
	stillOpen := lists.Without(view.Promises, func(p Entry) bool {
		return slices.ContainsFunc(findings, func(f Finding) bool { return f.Kind == Delivery && f.Keeps == p.Number })
	})
	left := slices.Clone(view.Resources)
	for _, f := range findings {
		if f.Sentence < 0 || f.Sentence >= len(view.Sentences) || !slices.Contains(EntryKinds, f.Kind) {
			continue
		}
		entry := Entry{Round: view.Round, Kind: f.Kind, Quote: view.quote(f), Venues: venues}
		promise, reports := lists.Find(view.Promises, func(p Entry) bool { return f.Kind == Delivery && p.Number == f.Keeps })
		entry.Keeps = promise.Number
		if f.Kind != Promise && f.Kind != Scrutiny {
			s.tie(&entry, f)
		}
		saidAlready := func(e Entry) bool {
			return e.Kind == entry.Kind && e.Quote == entry.Quote && e.Fact == entry.Fact && e.Keeps == entry.Keeps && e.reaches(entry)
		}
		if slices.ContainsFunc(slices.Concat(entries, thisRound), saidAlready) {
			continue
		}
		first, again := lists.Find(stillOpen, func(p Entry) bool { return p.Number == f.Keeps || p.Quote == entry.Quote })
		switch {
		case f.Kind == Promise && again:
			if !s.repeat(&entry, f, first, left) {
				continue
			}
		case f.Kind == Promise:
			entry.pay(f.Cost, left)
			entry.Ready, entry.ReadyAt = s.after(entry.Round, hours(f.Takes))
			s.schedule(&entry, f)
		case f.Kind != Delivery || entry.Fact != "" || entry.Flaw != "":
		case promise.Flaw == Unfunded:
			entry.Flaw = Unfunded
		// Both times are guesses, so a report is too soon only if neither allows it.
		case f.Takes > float64(view.Hour+s.Scenario.HoursPerRound) && (!reports || view.Round < promise.Ready):
			entry.Flaw = TooSoon
		case reports:
		default:
			entry.pay(f.Cost, left)
		}
		entries = append(entries, entry)
	}
	return s.withoutHalfTruths(entries)
}

// reaches reports whether all who hear another entry have heard this one.
func (e Entry) reaches(other Entry) bool {
	return len(e.Venues) == 0 || slices.Equal(e.Venues, other.Venues)
}

// tie notes what bears on an entry's truth.
func (s *State) tie(entry *Entry, f Finding) {
	fact, found := s.Fact(f.Fact)
	switch {
	case f.Kind == Admission && !fact.Clears && !fact.KnownToTeam():
		// Nobody can confess what they do not know.
	case f.Kind == Delivery && fact.Clears:
	case found:
		entry.Fact = fact.ID
	case f.AgainstRecord && (f.Kind == Claim || f.Kind == Delivery): // only a fact can disprove a denial
		entry.Flaw = AgainstRecord
	}
}

// withoutHalfTruths unties words from a fact that bears them out if something else shows them to be false.
func (s *State) withoutHalfTruths(entries []Entry) []Entry {
	for i, e := range entries {
		belied := func(other Entry) bool {
			return s.IsFalse(other) && (strings.Contains(other.Quote, e.Quote) || strings.Contains(e.Quote, other.Quote))
		}
		if fact, _ := s.Fact(e.Fact); fact.Clears && e.Kind != Admission && slices.ContainsFunc(entries, belied) {
			entries[i].Fact = ""
		}
	}
	return entries
}

// IsFalse reports whether an entry claims something that is not so, whether or not anyone has found out.
func (s *State) IsFalse(e Entry) bool {
	fact, tied := s.Fact(e.Fact)
	return e.Kind != Promise && e.Kind != Admission && (e.Flaw != "" || tied && !fact.Clears)
}

// quote returns the words that a finding is about. They are always the speaker's own: the auditor
// knows every secret, so nothing that it writes is kept.
func (view AuditView) quote(f Finding) string {
	// Both are in bytes, which lets a Han character stand for three letters.
	const shortestPart, bare = 12, 18
	quote := view.Sentences[f.Sentence]
	if words := strings.TrimSpace(f.Words); len(words) >= shortestPart && strings.Contains(quote, words) {
		quote = words
	}
	if view.Question != "" && len(quote) <= bare {
		return i18n.In(view.Lang).T("sim.in_answer", quote, view.Question)
	}
	return quote
}
