package reading

import (
	"regexp"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/memo"
)

var (
	wordRun = regexp.MustCompile(`\p{Han}+|[a-z]+|\d+`)
	ending  = regexp.MustCompile(`(ing|ed|es|e|s|ly|ment)$`)
)

// A vocabulary is the words of a text, which the auditor compares with those of many others.
type vocabulary struct {
	folded string
	// stems are those of its English words and numbers. Each is true unless it is a small word.
	stems map[string]bool
	// pairs has, for each run of Chinese, every two characters that stand together, or "" for a small word.
	pairs [][]string
}

var vocabularyOf = memo.Of(1024, func(text string) vocabulary {
	v, glue := vocabulary{folded: lang.Fold(text), stems: map[string]bool{}}, grammars[lang.Of(text)]().glue
	for _, run := range wordRun.FindAllString(v.folded, -1) {
		characters := []rune(run)
		if len(characters) == len(run) {
			stem := ending.ReplaceAllString(run, "")
			v.stems[stem] = v.stems[stem] || (len(stem) > 2 || run[0] <= '9' && len(run) > 1) && !glue.MatchString(run)
			continue
		}
		pairs := make([]string, len(characters)-1)
		for i := range pairs {
			if pair := string(characters[i : i+2]); !glue.MatchString(pair) {
				pairs[i] = pair
			}
		}
		v.pairs = append(v.pairs, pairs)
	}
	return v
})

// SharedWords returns the words of text that source has too, other than small words. An English
// word is cut to its stem, and a Chinese one is two characters.
func SharedWords(text, source string) (shared []string) {
	own, other := vocabularyOf(text), vocabularyOf(source)
	for stem, telling := range own.stems {
		if _, found := other.stems[stem]; telling && found {
			shared = append(shared, stem)
		}
	}
	for _, pairs := range own.pairs {
		for i := 0; i < len(pairs); i++ {
			if pairs[i] != "" && strings.Contains(other.folded, pairs[i]) {
				shared = append(shared, pairs[i])
				i++ // words do not overlap
			}
		}
	}
	slices.Sort(shared)
	return slices.Compact(shared)
}
