package lang

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Excerpt returns a text's first sentence, cut between words to about so many letters. A Chinese
// text gets two characters for every five letters, which say about as much.
func Excerpt(text string, letters int) string {
	if Of(text) == Chinese {
		letters = letters * 2 / 5
	}
	if sentences := Sentences(text); len(sentences) > 0 {
		text = sentences[0]
	}
	clipped := Clip(text, letters)
	if space := strings.LastIndexByte(clipped, ' '); clipped != text && space > len(clipped)/2 {
		return strings.TrimRight(clipped[:space], ",;:") + "…"
	}
	return clipped
}

// HasWord reports whether a word of a text begins with one that is given in lower case. Chinese has
// no spaces, so there it may begin anywhere.
func HasWord(text, word string) bool {
	pieces := strings.Split(strings.ToLower(text), word)
	for _, before := range pieces[:max(len(pieces)-1, 0)] {
		if last, _ := utf8.DecodeLastRuneInString(before); !unicode.Is(unicode.Latin, last) || Of(word) == Chinese {
			return true
		}
	}
	return false
}
