package reading

import (
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/memo"
)

// A Mention is how a text speaks of something.
type Mention int

// The ways to speak of something.
const (
	Unmentioned Mention = iota
	Affirmed
	Negated
)

// Mentions tells how text first speaks of a phrase. An English phrase must begin a word, so that
// "audit" is found in "auditors" but not in "plaudits", and "leave out" is found in "leave it out".
func Mentions(text, phrase string) Mention {
	sought := newSentence(phrase).text
	if sought == "" {
		return Unmentioned
	}
	forms := formsOf(sought)
	for _, s := range sentencesOf(text) {
		at := strings.Index(s.text, sought)
		if s.lang == lang.English {
			for _, form := range forms {
				if at = strings.Index(" "+s.text, " "+form); at >= 0 {
					break
				}
			}
		}
		switch {
		case at < 0:
		case s.negates([]int{at, at}):
			return Negated
		default:
			return Affirmed
		}
	}
	return Unmentioned
}

var sentencesOf = memo.Of(1024, func(text string) (sentences []sentence) {
	for _, original := range lang.Sentences(text) {
		sentences = append(sentences, newSentence(original))
	}
	return sentences
})

// formsOf returns a phrase and, if it is a verb such as "take down", its forms with a pronoun inside.
func formsOf(phrase string) []string {
	forms := []string{phrase}
	if verb, particle, _ := strings.Cut(phrase, " "); slices.Contains([]string{"out", "back", "down", "off", "up", "away"}, particle) {
		for _, pronoun := range []string{"it", "that", "this", "them", "him", "her", "you"} {
			forms = append(forms, verb+" "+pronoun+" "+particle)
		}
	}
	return forms
}

// A Phrasing is a sort of wording that matters to the ledger or the advisor, and not to a statement's merit. Each
// is the grammar's named words of the same name.
type Phrasing string

// The phrasings.
const (
	Confessing Phrasing = "confessing" // takes the blame for the affair as a whole
	Concealing Phrasing = "concealing" // says that the organisation knew
	Opening    Phrasing = "opening"    // opens records, premises or evidence to outsiders
	Unsure     Phrasing = "unsure"     // leaves a matter open
	Unaware    Phrasing = "unaware"    // says that the organisation does not know yet
	Harmed     Phrasing = "harmed"     // says that something was stolen, unsafe or broken
	Unharmed   Phrasing = "unharmed"   // says that it was not
	Yes        Phrasing = "yes"
	No         Phrasing = "no"
)

var phrasings = []Phrasing{Confessing, Concealing, Opening, Unsure, Unaware, Harmed, Unharmed, Yes, No}

// In reports whether a sentence has the phrasing, and does not negate it.
func (p Phrasing) In(text string) bool {
	s := newSentence(text)
	return slices.ContainsFunc(s.phrasings[p].matches(s.text), func(match []int) bool { return !s.negates(match) })
}
