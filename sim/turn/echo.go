package turn

import (
	"slices"
	"strings"
	"unicode"

	"crisisdrill/internal/memo"
)

// Echo is the share of a text, from 0 to 1, that an earlier one already held.
func Echo(text, earlier string) float64 {
	// A piece is about two words: twelve bytes are as many letters, or four Chinese characters.
	const width = 12
	earlier = letters(earlier)
	pieces, repeated := 0, 0
	for piece := range slices.Chunk([]byte(letters(text)), width) {
		if pieces++; strings.Contains(earlier, string(piece)) {
			repeated++
		}
	}
	return float64(repeated) / float64(max(pieces, 1))
}

// letters is remembered because a statement is compared with each earlier one, for each persona.
var letters = memo.Of(256, func(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
})
