// Package reading reads an organisation's statement, in English or Chinese, without a model: the
// moves that it makes, what it promises, and how well the public is likely to take it.
package reading

import (
	"math"
	"slices"

	"crisisdrill/internal/lang"
)

// Reading is what a statement does.
type Reading struct {
	// Sentences are those of [lang.Sentences]; everything else refers to them by index.
	Sentences []string
	Moves     []Move
	Promises  []Promise
	// Done lists the sentences that report something as done.
	Done []int
	// Foreign lists the sentences that are in neither English nor Chinese, in which nothing is found.
	Foreign []int
	// Corrected lists the sentences that are read as their author said: see [Reading.With].
	Corrected []int
	// Merit runs from -1 to 1. A statement that does nothing is a little below zero.
	Merit float64
}

// Move is one thing that a clause does.
type Move struct {
	Kind     Kind
	Sentence int
	// Words are the statement's own, exactly.
	Words string
	// Strength runs from 0, a hint, to 1, said outright.
	Strength float64
}

// Plain reports whether the move is more than a hint.
func (m Move) Plain() bool { return m.Strength >= 0.45 }

// Read reads a statement.
func Read(text string) Reading { return read(lang.Sentences(text)) }

func read(cut []string) Reading {
	r := Reading{Sentences: cut}
	sentences := make([]sentence, len(r.Sentences))
	for i, original := range r.Sentences {
		if sentences[i] = newSentence(original); sentences[i].isForeign() {
			r.Foreign, sentences[i].text = append(r.Foreign, i), ""
		}
	}
	conceded := false
	for i, s := range sentences {
		hits, phrases := s.hits(), s.phrases()
		if recants(sentences, i) {
			hits = slices.DeleteFunc(hits, func(h hit) bool { return !h.Kind.Helps() })
		}
		s.outweigh(hits)
		conceded = conceded || slices.ContainsFunc(hits, hit.concedes)
		if h, found := s.backtrack(hits); found && conceded {
			hits = append(hits, h)
		}
		for _, h := range hits {
			h.Sentence, h.Words = i, s.quote(h, phrases)
			r.Moves = append(r.Moves, h.Move)
		}
	}
	if r.isKeywordList(sentences) {
		r.Moves = append(slices.DeleteFunc(r.Moves, func(m Move) bool { return m.Kind.Helps() }),
			Move{Kind: KeywordList, Words: r.Sentences[0], Strength: 1})
	}
	for i, s := range sentences {
		r.noteCommitments(i, s)
	}
	r.Merit = r.merit()
	return r
}

// Strength is how strongly the whole statement makes a kind of move, from 0 to 1. Making it again
// in other words adds less each time, and in the same words nothing.
func (r Reading) Strength(kind Kind) float64 {
	const sure = 0.85 // leaves room above one plain move
	doubt, said := 1.0, map[string]bool{}
	for _, m := range r.Moves {
		if m.Kind == kind && !said[m.Words] {
			said[m.Words] = true
			doubt *= 1 - sure*m.Strength
		}
	}
	return 1 - doubt
}

// Makes reports whether a sentence plainly makes a move of any of these kinds.
func (r Reading) Makes(sentence int, kinds ...Kind) bool {
	return slices.ContainsFunc(r.Moves, func(m Move) bool {
		return m.Sentence == sentence && m.Plain() && slices.Contains(kinds, m.Kind)
	})
}

func (r Reading) merit() float64 {
	const emptiness = 0.05 // the public expected something
	good, unspoilt, harm := 0.0, 1.0, emptiness
	for _, w := range weights {
		strength := r.Strength(w.kind)
		if w.worth > 0 {
			good += w.worth * strength
		} else {
			harm -= w.worth * strength
			unspoilt *= 1 - w.spoils*strength
		}
	}
	if !slices.ContainsFunc(r.Moves, func(m Move) bool { return m.Plain() && m.Kind.Worth() > Specifics.Worth() }) {
		good = emptiness * math.Tanh(good) // Hints rank empty statements, but never redeem one.
	}
	return math.Tanh(good*unspoilt - harm)
}
