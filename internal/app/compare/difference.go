package compare

import (
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
)

const ellipsis = "…"

// setDifferences gives each draft the passages that tell it from the others.
func setDifferences(drafts []Draft) {
	sentences := make([][]string, len(drafts))
	for i, d := range drafts {
		sentences[i] = lang.Sentences(d.Statement)
	}
	for i := range drafts {
		parts := slices.Clone(sentences[i])
		for j, sentence := range parts {
			if lists.Count(sentences, func(other []string) bool { return slices.Contains(other, sentence) }) == len(drafts) {
				parts[j] = ellipsis
			}
		}
		drafts[i].Difference = drafts[i].Statement
		// A draft that only lacks or reorders something has no passage of its own, and is shown whole.
		if parts = slices.Compact(parts); len(parts) > 1 && slices.Contains(parts, ellipsis) {
			drafts[i].Difference = strings.Join(parts, " ")
		}
		drafts[i].parting = parting(drafts, i)
	}
}

// parting returns a draft from a little before the point where it leaves the one that it follows longest.
func parting(drafts []Draft, i int) string {
	const lead = 12 // characters
	oneLine := func(d Draft) []rune { return []rune(lang.OneLine(d.Statement)) }
	own, shared := oneLine(drafts[i]), 0
	for _, d := range drafts {
		other, n := oneLine(d), 0
		for n < min(len(own), len(other)) && own[n] == other[n] {
			n++
		}
		if !slices.Equal(own, other) {
			shared = max(shared, n)
		}
	}
	if shared <= 2*lead {
		return string(own)
	}
	rest := string(own[shared-lead:])
	if _, words, cut := strings.Cut(rest, " "); cut && len(rest)-len(words) <= lead {
		rest = words
	}
	return ellipsis + rest
}
