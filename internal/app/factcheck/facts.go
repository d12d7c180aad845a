// Package factcheck holds a draft against what is known: it has the auditor read the draft, and turns
// the findings into flags. A pre-test and a comparison both use it.
package factcheck

import (
	"fmt"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Facts are what a draft is held against.
type Facts struct {
	// Public is what has been reported, and what the organisation has said.
	Public []presets.Fact
	// Private is what the team knows.
	Private []presets.Fact
	// Hidden are a scenario's facts that the reader may not see. A flag says only that one is contradicted.
	Hidden []presets.Fact
}

// OfDrill gives what a drill's whole team knows as it stands. With allFacts, the rest is there as hidden.
func OfDrill(s *sim.State, allFacts bool) (facts Facts) {
	facts.AddPublic(s.Scenario.Briefing)
	for _, r := range s.Rounds {
		for _, news := range r.News {
			facts.AddPublic(news.Text)
		}
		if r.Number < s.Current && r.Statement != nil {
			facts.addSaid(s.Scenario.Organisation, r.Statement.Text)
		}
	}
	for _, fact := range s.Scenario.Facts {
		if s.Revealed(fact.ID) || slices.Contains(fact.KnownBy, presets.Company) {
			facts.Private = append(facts.Private, fact)
		} else if allFacts {
			facts.Hidden = append(facts.Hidden, fact)
		}
	}
	return facts
}

// AddPublic adds a text, in pieces that can be cited.
func (f *Facts) AddPublic(text string) { f.Public = withPieces(f.Public, "public", "", text) }

// AddPrivate is AddPublic for what only the team knows.
func (f *Facts) AddPrivate(text string) { f.Private = withPieces(f.Private, "known", "", text) }

func (f *Facts) addSaid(by, text string) { f.Public = withPieces(f.Public, "public", by+": ", text) }

// Briefing is all that is public, as one text.
func (f Facts) Briefing() string { return strings.Join(Texts(f.Public), "\n") }

// Texts gives the words of some facts.
func Texts(facts []presets.Fact) (texts []string) {
	for _, fact := range facts {
		texts = append(texts, fact.Text)
	}
	return texts
}

// withPieces adds a fact for each line. A long one is cut between sentences, but a short one is not,
// since its second sentence often says nothing without the first.
func withPieces(facts []presets.Fact, prefix, speaker, text string) []presets.Fact {
	const short = 240 // bytes: about 40 words, or 80 Chinese characters
	for line := range strings.Lines(lang.Unwrap(text)) {
		pieces := []string{strings.TrimSpace(lang.ListMark.ReplaceAllString(line, ""))}
		if len(pieces[0]) > short {
			pieces = lang.Sentences(pieces[0])
		}
		for _, piece := range pieces {
			for part := range slices.Chunk([]rune(piece), presets.MaxShortText) {
				// A scenario's own ids have no slash.
				facts = lists.Plus(facts, presets.Fact{ID: fmt.Sprint(prefix, "/", len(facts)+1), Text: speaker + string(part)})
			}
		}
	}
	return facts
}
