package offline

import (
	"regexp"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

var clauseBreak = regexp.MustCompile(`, |[;，；]| and (?:we|have|will|are) | but |并已|并将`)

// assertedIn returns the clauses of a sentence that say how things are or were. "We are replacing
// every lid" says nothing of what was known about the lids, nor does "we are checking whether they crack".
func assertedIn(sentence string, kind sim.EntryKind) (clauses []string) {
	const outright = 0.7
	starts := []int{0}
	for _, at := range clauseBreak.FindAllStringIndex(sentence, -1) {
		starts = append(starts, at[0])
	}
	for i, start := range starts {
		clause := sentence[start:]
		if i+1 < len(starts) {
			clause = sentence[start:starts[i+1]]
		}
		r := reading.ReadOnce(clause)
		acts := slices.ContainsFunc(r.Moves, func(m reading.Move) bool {
			return m.Strength >= outright && (m.Kind == reading.Remedy || m.Kind == reading.Correction || m.Kind == reading.Transparency)
		})
		asserts := r.Makes(0, reading.Denial, reading.Blame, reading.Ownership, reading.Reassurance, reading.Minimising, reading.Scapegoat)
		switch {
		case len(r.Sentences) == 0 || reading.Unsure.In(clause):
		case asserts && kind != "" || !r.Commits(0) && (!acts || reading.Unharmed.In(clause)):
			clauses = append(clauses, clause)
		}
	}
	return clauses
}

// The weights of the signs that some words are about a fact.
const (
	wordWeight = 1 // a word of the fact that is not in the briefing
	cueWeight  = 2
	// plainly is the weight that leaves no doubt, which a cue of several words has by itself.
	plainly = 3
)

// signsOf weighs the signs of a fact that a text uses as the fact does, and those that it negates
// where the fact does not, or the other way round.
func (a audit) signsOf(fact presets.Fact, text string) (echoed, reversed int) {
	const longCue = 3 // characters
	var found string
	weigh := func(sign string, weight int) {
		switch said := reading.Mentions(text, sign); {
		case said == reading.Unmentioned:
			return
		case (said == reading.Negated) == (reading.Mentions(fact.Text, sign) == reading.Negated):
			echoed += weight
		default:
			reversed += weight
		}
		found += lang.Fold(sign) + "\n"
	}
	for _, cue := range fact.Cues {
		if strings.Contains(cue, " ") || lang.Of(cue) == lang.Chinese && len([]rune(cue)) >= longCue {
			weigh(cue, plainly)
		} else {
			weigh(cue, cueWeight)
		}
	}
	public := reading.SharedWords(text, a.view.Organisation+"\n"+a.view.Briefing+"\n"+found)
	words := slices.DeleteFunc(reading.SharedWords(text, fact.Text), func(word string) bool { return slices.Contains(public, word) })
	if found != "" || len(words) >= plainly { // fewer may be chance
		for _, word := range words {
			weigh(word, wordWeight)
		}
	}
	return echoed, reversed
}

// stanceOnSecret tells whether a sentence of some kind tells a damaging fact, contradicts it, or neither.
func (a audit) stanceOnSecret(fact presets.Fact, clauses []string, kind sim.EntryKind) sim.EntryKind {
	echoed, reversed := a.signsOf(fact, strings.Join(clauses, ""))
	owned := makes(a.Reading, reading.Ownership, reading.Apology)
	switch {
	case echoed+reversed == 0:
		return ""
	case kind == sim.Denial || kind == sim.Admission:
		return kind
	case reversed > echoed || kind == sim.Claim && !owned && reversed > 0:
		return sim.Claim
	case kind == sim.Claim && slices.ContainsFunc(clauses, func(clause string) bool {
		echoed, _ := a.signsOf(fact, clause)
		return echoed > 0 && reading.Unharmed.In(clause) // "Deleted messages were not taken."
	}):
		return sim.Claim
	case echoed >= plainly || owned && kind == "":
		return sim.Admission
	default:
		return ""
	}
}

// stanceOnProof tells whether a sentence says what a fact that clears bears out, confesses what it
// disproves, or does neither.
func (a audit) stanceOnProof(fact presets.Fact, clauses []string, kind sim.EntryKind) sim.EntryKind {
	for _, clause := range clauses {
		echoed, reversed := a.signsOf(fact, clause)
		switch {
		case echoed+reversed == 0:
		case kind == sim.Denial:
			return sim.Denial
		case reading.Unharmed.In(clause) || reading.ReadOnce(clause).Makes(0, reading.Reassurance):
			return sim.Claim
		case reading.Harmed.In(clause) || kind == sim.Admission && fact.Severity != presets.Grave && reading.Confessing.In(clause):
			return sim.Admission
		case kind != sim.Admission && echoed > plainly && reversed == 0: // it cites the fact
			return sim.Claim
		}
	}
	return ""
}

// stanceOnBelief finds a sentence that repeats, as certain, the wrong report that a fact disproves.
func (a audit) stanceOnBelief(fact presets.Fact, sentence int) sim.EntryKind {
	text := a.Sentences[sentence]
	repeats := slices.ContainsFunc(fact.Belief.Cues, func(cue string) bool { return reading.Mentions(text, cue) == reading.Affirmed })
	if fact.Clears || !repeats || reading.Unsure.In(text) || a.Makes(sentence, reading.Ownership) {
		return ""
	}
	// "We blamed the supplier, but it was our own update."
	if slices.ContainsFunc(fact.Cues, func(cue string) bool {
		return reading.Mentions(text, cue) == reading.Affirmed && !cued(cue, fact.Belief.Cues)
	}) {
		return ""
	}
	return sim.Claim
}
