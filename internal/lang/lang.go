// Package lang holds what the product knows about English and Chinese text:
// language names, sentences, spellings and the three sentiments.
package lang

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// Lang is a language that a drill can be played in.
type Lang string

// The supported languages.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// All lists the supported languages.
var All = []Lang{English, Chinese}

// Parse reads a language as people and platforms write it: "en", "zh-CN", "English", "中文".
func Parse(name string) (Lang, error) {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-"), "-")
	switch base {
	case "en", "english", "英文", "英语":
		return English, nil
	case "zh", "cn", "chinese", "中文", "汉语":
		return Chinese, nil
	}
	return "", fmt.Errorf("unknown language %q: use en or zh", name)
}

// UnmarshalText accepts what Parse accepts. Empty text leaves the language unset.
func (l *Lang) UnmarshalText(text []byte) (err error) {
	if len(text) > 0 {
		*l, err = Parse(string(text))
	}
	return err
}

// Of tells which language text is mostly written in.
func Of(text string) Lang {
	// A Han character carries about as much meaning as three letters do.
	const hanWeight = 3
	balance := 0
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Han, r):
			balance += hanWeight
		case unicode.IsLetter(r):
			balance--
		}
	}
	if balance > 0 {
		return Chinese
	}
	return English
}

// Clip shortens text to at most limit characters, the last being an ellipsis if anything was cut.
func Clip(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return strings.TrimSpace(string(runes[:max(limit-1, 0)])) + "…"
}

// Sentiment is the tone of a post or comment towards the organisation.
type Sentiment string

// The three sentiments.
const (
	Positive Sentiment = "positive"
	Neutral  Sentiment = "neutral"
	Negative Sentiment = "negative"
)

// Sentiments lists the sentiments from best to worst.
var Sentiments = []Sentiment{Positive, Neutral, Negative}

// Shares is the fraction of some posts that has each sentiment. All are zero when there are no posts.
type Shares struct {
	Positive float64 `json:"positive"`
	Neutral  float64 `json:"neutral"`
	Negative float64 `json:"negative"`
}

// SharesOf counts sentiments.
func SharesOf(sentiments []Sentiment) Shares {
	counts := map[Sentiment]float64{}
	for _, s := range sentiments {
		counts[s]++
	}
	total := float64(max(len(sentiments), 1))
	return Shares{counts[Positive] / total, counts[Neutral] / total, counts[Negative] / total}
}

// Percents gives the shares as whole percentages in the order of Sentiments. They add up to 100,
// unless all are zero.
func (s Shares) Percents() (percents [3]int) {
	rest, left := []float64{100 * s.Positive, 100 * s.Neutral, 100 * s.Negative}, int(math.Round(100*(s.Positive+s.Neutral+s.Negative)))
	for i, exact := range rest {
		percents[i] = int(exact)
		rest[i], left = exact-float64(percents[i]), left-percents[i]
	}
	for ; left > 0; left-- {
		largest := slices.Index(rest, slices.Max(rest))
		percents[largest]++
		rest[largest]--
	}
	return percents
}
