// Package chunk cuts text into overlapping passages of a size that suits both a search and a prompt.
package chunk

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"crisisdrill/internal/lang"
)

// Sizes, in characters.
const (
	Size    = 500 // what a passage aims at
	MaxSize = 600 // what it may grow to, so as to finish a sentence or the text
	Overlap = 80  // about how much of the passage before it repeats

	minSize    = 250
	maxOverlap = 2 * Overlap
)

// Split returns passages that are exact substrings of text, and between them hold all of it but white
// space. They end at sentence ends, unless a sentence is too long for that.
func Split(text string) []string {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil
	}
	c := cutter{text: text}
	if c.after(0, MaxSize) == len(text) {
		return []string{text}
	}
	for end, sentence := range lang.SentenceEnds(text) {
		c.starts, c.ends = append(c.starts, end-len(sentence)), append(c.ends, end)
	}
	var passages []string
	for start := 0; ; {
		end := c.end(start)
		passages = append(passages, strings.TrimSpace(text[start:end]))
		if end == len(text) {
			return passages
		}
		start = c.overlap(end)
		if fresh := c.skipSpace(end); fresh >= c.after(start, minSize) {
			start = fresh // an overlap would bring only white space with it
		}
	}
}

// cutter works in byte offsets.
type cutter struct {
	text         string
	starts, ends []int // of the sentences
}

// end chooses where the passage that begins at start ends.
func (c *cutter) end(start int) int {
	shortest := c.after(start, minSize)
	aim := c.after(shortest, Size-minSize)
	longest := c.after(aim, MaxSize-Size)
	if longest == len(c.text) {
		return longest
	}
	if end, found := nearest(c.ends, shortest, aim, longest); found {
		return end
	}
	for _, isBreak := range []func(rune) bool{isClauseEnd, unicode.IsSpace} {
		if i := strings.LastIndexFunc(c.text[shortest:aim], isBreak); i >= 0 {
			return c.after(shortest+i, 1)
		}
	}
	return aim
}

// isClauseEnd leaves out the Latin comma and colon, which also stand inside numbers and times.
func isClauseEnd(r rune) bool { return strings.ContainsRune(";，；、", r) }

// overlap chooses where the passage after the one that ends at end begins.
func (c *cutter) overlap(end int) int {
	aim := c.before(end, Overlap)
	if start, found := nearest(c.starts, c.before(end, maxOverlap), aim, end-1); found {
		return start
	}
	if i := strings.IndexFunc(c.text[aim:c.before(end, Overlap/2)], func(r rune) bool { return unicode.IsSpace(r) || isClauseEnd(r) }); i >= 0 {
		return c.skipSpace(c.after(aim+i, 1))
	}
	return aim
}

// nearest returns whichever of the sorted offsets from low to high is nearest to aim.
func nearest(offsets []int, low, aim, high int) (best int, found bool) {
	i, _ := slices.BinarySearch(offsets, aim)
	if i > 0 && offsets[i-1] >= low {
		best, found = offsets[i-1], true
	}
	if i < len(offsets) && offsets[i] <= high && (!found || offsets[i]-aim < aim-best) {
		best, found = offsets[i], true
	}
	return best, found
}

func (c *cutter) after(offset, characters int) int {
	for range characters {
		_, size := utf8.DecodeRuneInString(c.text[offset:])
		offset += size
	}
	return offset
}

func (c *cutter) before(offset, characters int) int {
	for range characters {
		_, size := utf8.DecodeLastRuneInString(c.text[:offset])
		offset -= size
	}
	return offset
}

func (c *cutter) skipSpace(offset int) int {
	return len(c.text) - len(strings.TrimLeftFunc(c.text[offset:], unicode.IsSpace))
}
