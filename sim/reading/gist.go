package reading

import (
	"math"
	"slices"
	"strings"

	"crisisdrill/internal/memo"
)

var (
	readOnce  = memo.Of(1024, Read)
	readLines = memo.Of(1024, func(lines string) Reading {
		return read(strings.FieldsFunc(lines, func(r rune) bool { return r == '\n' }))
	})
)

// ReadOnce is [Read] for a statement that many will read, such as each persona of a round. They share the result.
func ReadOnce(statement string) Reading { return readOnce(statement) }

// ReadSentences is [ReadOnce] for a statement that is already cut up. If it were joined and cut
// again, a quotation of several sentences could come apart in other places.
func ReadSentences(sentences []string) Reading { return readLines(strings.Join(sentences, "\n")) }

// Telling returns the strongest plain move of each helpful or harmful kind, the weightiest first.
func (r Reading) Telling(helpful bool) (moves []Move) {
	weight := func(m Move) float64 { return math.Abs(m.Kind.Worth()) * m.Strength }
	for _, m := range slices.SortedStableFunc(slices.Values(r.Moves), func(a, b Move) int {
		return int(math.Round(1000 * (weight(b) - weight(a))))
	}) {
		listed := slices.ContainsFunc(moves, func(other Move) bool { return other.Kind == m.Kind })
		if m.Plain() && m.Kind.Helps() == helpful && m.Kind != Specifics && m.Kind != Information && !listed {
			moves = append(moves, m)
		}
	}
	return moves
}

// Gist returns the clause that does most to make a statement what it is, or else the whole statement.
func (r Reading) Gist() string {
	moves := r.Telling(r.Merit > 0)
	if len(moves) == 0 {
		return strings.Join(r.Sentences, " ")
	}
	words := moves[0].Words
	for _, link := range []string{"and ", "but ", "so "} {
		words = strings.TrimPrefix(words, link)
	}
	return words
}
