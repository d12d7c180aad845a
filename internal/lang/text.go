package lang

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// OneLine puts a text on one line, with single spaces and no control characters.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}

// Prose runs some sentences together as the language does.
func (l Lang) Prose(sentences ...string) string {
	if l == Chinese {
		return Join("", sentences...)
	}
	return Join(" ", sentences...)
}

// SentenceEnds yields each of a text's [Sentences], after the offset at which it ends.
func SentenceEnds(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		end := 0
		for _, sentence := range Sentences(text) {
			if end += strings.Index(text[end:], sentence) + len(sentence); !yield(end, sentence) {
				return
			}
		}
	}
}
