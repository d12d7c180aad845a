package author

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/rag/document"
)

// MaxMaterial is how many characters of what was given the model reads.
const MaxMaterial = 16_000

const (
	// A document is cited in passages of about this many characters. Someone's own words are cited
	// by the sentence, since one may be public and the next a secret.
	passageLength = 400
	// fewWords, in bytes, are too few to tell which language someone wants: "see this".
	fewWords = 12
)

// material is what a scenario is drafted from.
type material struct {
	lang lang.Lang
	// passages have no Source if they are the person's own words.
	passages []presets.Passage
	// length is that of all that was given, in characters.
	length int
	cut    bool
}

func (g given) read(ctx context.Context) (*material, error) {
	sources := []presets.Passage{{Text: g.words}}
	for _, file := range g.files {
		read, err := file.Read(ctx)
		if err != nil {
			return nil, err
		}
		sources = append(sources, presets.Passage{Source: file.Name, Text: document.TextOf(read)})
	}

	m := &material{lang: lang.Of(g.words)}
	for i, share := range shares(sources) {
		m.add(sources[i], share)
	}
	if len(m.passages) == 0 {
		return nil, i18n.NewProblem("author.nothing_given")
	}
	if len(g.files) > 0 && len(strings.TrimSpace(g.words)) < fewWords {
		m.lang = lang.Of(m.text())
	}
	return m, nil
}

// shares divides MaxMaterial evenly, passing on what a short source does not need.
func shares(sources []presets.Passage) []int {
	shares, order := make([]int, len(sources)), make([]int, len(sources))
	for i, source := range sources {
		shares[i], order[i] = utf8.RuneCountInString(source.Text), i
	}
	slices.SortFunc(order, func(a, b int) int { return shares[a] - shares[b] })
	left := MaxMaterial
	for done, i := range order {
		shares[i] = min(shares[i], left/(len(order)-done))
		left -= shares[i]
	}
	return shares
}

func (m *material) add(source presets.Passage, share int) {
	length := utf8.RuneCountInString(source.Text)
	m.length, m.cut = m.length+length, m.cut || length > share
	if share == 0 {
		return
	}
	var passage []rune
	flush := func() {
		for piece := range slices.Chunk(passage, presets.MaxShortText) {
			if text := tidy(string(piece), presets.MaxShortText); text != "" {
				m.passages = append(m.passages, presets.Passage{Source: source.Source, Text: text})
			}
		}
		passage = nil
	}
	text, start := lang.Clip(source.Text, share), 0
	for end := range lang.SentenceEnds(text) {
		passage, start = append(passage, []rune(text[start:end])...), end
		if source.Source == "" || len(passage) >= passageLength {
			flush()
		}
	}
	flush()
}

// halve drops the later half of the material, for a model with a small context.
func (m *material) halve() bool {
	const least = 4
	if len(m.passages) <= least {
		return false
	}
	m.passages, m.cut = m.passages[:max(len(m.passages)/2, least)], true
	return true
}

func (m *material) text() string {
	var all strings.Builder
	for _, passage := range m.passages {
		all.WriteString(passage.Text + "\n")
	}
	return all.String()
}

// cited returns the passages with some numbers, counting from 1, once each and in the material's order.
func (m *material) cited(numbers []int) (passages []presets.Passage) {
	for i, passage := range m.passages {
		if slices.Contains(numbers, i+1) {
			passages = append(passages, passage)
		}
	}
	return passages
}

func (m *material) warnings(words i18n.Words) []string {
	if !m.cut {
		return nil
	}
	return []string{words.T("author.cut", m.length, min(utf8.RuneCountInString(m.text()), MaxMaterial))}
}
