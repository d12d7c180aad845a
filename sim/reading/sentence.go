package reading

import (
	"regexp"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/memo"
)

// A sentence is one sentence made ready for a grammar's patterns.
type sentence struct {
	*grammar
	original string
	// text is folded and rewritten, and has a comma between clauses and no other punctuation.
	text string
}

var (
	thousands   = regexp.MustCompile(`(\d),(\d{3})`)
	clauseBreak = regexp.MustCompile(`[,;:!?。()—–…]+|\.+(?:\s|$)| -+ |--`)
	ornament    = regexp.MustCompile(`[^\pL\pN,.'%$£€¥、]+`)
	commas      = regexp.MustCompile(`(?: ?, ?)+`)
)

// newSentence spares the auditor from rewriting a sentence again for each cue that it looks for.
var newSentence = memo.Of(4096, prepare)

func prepare(original string) sentence {
	g := grammars[lang.Of(original)]()
	text := thousands.ReplaceAllString(lang.Fold(original), "$1$2")
	text = ornament.ReplaceAllString(clauseBreak.ReplaceAllString(text, ","), " ")
	tidy := func() {
		text = strings.Join(strings.Fields(commas.ReplaceAllString(text, " , ")), " ")
		if g.lang == lang.Chinese {
			text = strings.ReplaceAll(text, " ", "")
		}
		text = strings.Trim(text, " ,")
	}
	tidy()
	for _, r := range g.rewrites {
		if r.needs.metBy(text) {
			text = r.regexp().ReplaceAllString(text, r.to)
		}
	}
	text = strings.ReplaceAll(text, "'", "")
	tidy()
	return sentence{g, original, text}
}

// scope returns the earliest place from which a negation reaches the text at an index.
func (s sentence) scope(at int) int {
	start := strings.LastIndexByte(s.text[:at], ',') + 1
	if resets := s.reset.FindAllStringIndex(s.text[start:at], -1); resets != nil {
		start += resets[len(resets)-1][1]
	}
	return start
}

// supposes reports whether the text at an index stands in a clause that begins with "if".
func (s sentence) supposes(at int) bool {
	return s.supposing.MatchString(strings.TrimSpace(s.text[strings.LastIndexByte(s.text[:at], ',')+1 : at]))
}

// negates reports whether a match stands under an odd number of negations: those before it in its
// clause, and those in its gaps. A negation that the pattern itself spells out is part of its meaning.
func (s sentence) negates(match []int) bool {
	count := len(s.negator.FindAllStringIndex(s.text[s.scope(match[0]):match[0]], -1))
	for gap := range slices.Chunk(match[2:], 2) {
		if gap[0] >= 0 {
			count += len(s.negator.FindAllStringIndex(s.text[gap[0]:gap[1]], -1))
		}
	}
	return count%2 == 1
}

var phrase = regexp.MustCompile(`(?:\d,\d|[^,;:，；：—])+`)

// phrases cuts the original at its commas and the like.
func (s sentence) phrases() (phrases []sentence) {
	for _, words := range phrase.FindAllString(s.original, -1) {
		phrases = append(phrases, newSentence(words))
	}
	return phrases
}

// quote returns the phrase in which a hit was found, or else the whole sentence.
func (s sentence) quote(h hit, phrases []sentence) string {
	words := s.original
	if i := slices.IndexFunc(phrases, func(p sentence) bool { return strings.Contains(p.text, h.matched) }); i >= 0 {
		words = phrases[i].original
	}
	return strings.Trim(words, " .!。！")
}

// affirms reports whether the sentence has a match of re that is not negated.
func (s sentence) affirms(re *regexp.Regexp) bool {
	return slices.ContainsFunc(re.FindAllStringSubmatchIndex(s.text, -1), func(match []int) bool { return !s.negates(match) })
}

// recants reports whether a sentence recounts what the organisation did only for it, or the next, to
// take it back: "We asked her to delete the photo. That was wrong."
func recants(sentences []sentence, i int) bool {
	s := sentences[i]
	told := s.recounting.FindStringIndex(s.text)
	if told == nil {
		return false
	}
	return s.recanting.MatchString(s.text[told[1]:]) || i+1 < len(sentences) && s.recanting.MatchString(sentences[i+1].text)
}
