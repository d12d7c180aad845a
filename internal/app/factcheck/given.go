package factcheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

const (
	smallWords = `two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-one)?`
	scaleWords = `hundred|thousand|million|billion`
	digits     = `\p{Nd}+(?:[.,]\p{Nd}+)*`
	english    = `(?:` + digits + `|\b(?:` + smallWords + `|(?:one|a) (?:` + scaleWords + `))\b)(?:[ -](?:` + smallWords + `|` + scaleWords + `)\b)*`
	han        = `[零一二两三四五六七八九十百千万亿]`
	measures   = `位人名个倍成条元起家台辆份次例件户笔批`
	chinese    = `(?:` + digits + ` ?[万亿]?|` + han + `+)`
	month      = `(?-i:(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?))`
	day        = `\d{1,2}(?:st|nd|rd|th)?`
)

var (
	// blankPattern leaves out 【】, in which Chinese statements put their titles.
	blankPattern   = regexp.MustCompile(`[\[［][^\[\]［］\n]*[\]］]`)
	addressPattern = regexp.MustCompile(`(?i)(?:https?://|[\w.+-]+@)?\b[a-z][a-z0-9-]+(?:\.[a-z][a-z0-9-]+)+(?:/[\w/-]*)?|\b\d{3,4}(?:[ -]\d{3,4}){2}\b`)
	datePattern    = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\b(?:` + day + ` (?:of )?)?` + month + `\b(?: ` + day + `\b)?(?:,? 20\d\d\b)?`,
		`\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|tonight|tomorrow|yesterday|(?:this|next|last|end of the) (?:week|month|quarter|year))\b`,
		`(?:` + english + `|\bone|\ban?)[ -](?:working |business )?(?:minute|hour|day|week|month|year)s?\b`,
		`\b\d{1,2}(?:[:.]\d\d)? ?[ap]\.?m\b|\b\d{1,2}:\d\d\b`,
		`(?:` + chinese + ` ?个?(?:工作日|小时|分钟|[年月日号天周]) ?)+`,
		`(?:[本上下]?周|星期)[一二三四五六日]|[今明昨][天日晚]|[本下上]个?[周月]|[月年]底`,
	}, "|"))
	// figurePattern leaves out "one", which is seldom a figure.
	figurePattern = regexp.MustCompile(`(?i)[$£€¥￥]?` + english + `(?: ?[万亿])?(?:m\b|bn\b|k\b| ?[%％]| per ?cent\b| ?元)?|百分之` + han + `+|` +
		`(?:` + han + `{2,}|[二两三四五六七八九十])[` + measures + `]`)
	// namePattern matches capitals within a sentence, two capitalised words at its start, and what a Chinese title or suffix marks as a name.
	namePattern = regexp.MustCompile(`[\p{Ll}\d,;，\p{Han}] ?\b(\p{Lu}[\p{Latin}&]+(?: \p{Lu}[\p{Latin}&]+)*)|(\b\p{Lu}\p{Ll}+(?: \p{Lu}\p{Latin}+)+)|` +
		`(\p{Han}(?:先生|女士)|\p{Han}{2}(?:研究院|研究所|大学|监管局|管理局|公安局|集团|有限公司))`)
)

// Given is the figures, dates, names and addresses that some texts hold.
type Given struct {
	folded  string
	figures map[string]bool
	// dates has the parts of each date.
	dates [][]string
}

// GivenIn reads some texts.
func GivenIn(texts ...string) Given {
	text := width.Fold.String(strings.Join(texts, "\n"))
	g := Given{folded: lang.Fold(text), figures: map[string]bool{}}
	text = datePattern.ReplaceAllStringFunc(text, func(date string) string {
		g.dates = append(g.dates, dateParts(date))
		return "\n" // the 3 of "3 March" does not vouch for three people
	})
	for _, figure := range figurePattern.FindAllString(text, -1) {
		g.figures[figureKey(figure)] = true
	}
	return g
}

// Blank puts a marked blank in place of each figure, date, name or address of a text that was not given.
// Names are those that the text is known to use, beside the ones that can be told by their spelling.
func (g Given) Blank(words i18n.Words, text string, names []string) string {
	type span struct {
		start, end int
		with       string
	}
	var spans []span
	// Each part of the text is judged once, by the first pattern that has it.
	judge := func(pattern *regexp.Regexp, blank string, given func(string) bool) {
		for _, at := range pattern.FindAllStringSubmatchIndex(text, -1) {
			at = slices.DeleteFunc(at, func(i int) bool { return i < 0 })
			s := span{start: at[len(at)-2], end: at[len(at)-1]} // the group that matched, if there are groups
			if s.with = text[s.start:s.end]; !given(s.with) {
				if s.with = blank; pattern == figurePattern { // a Chinese figure leaves its measure word behind
					s.end = s.start + len(strings.TrimRight(text[s.start:s.end], measures))
				}
			}
			if !slices.ContainsFunc(spans, func(o span) bool { return o.start < s.end && s.start < o.end }) {
				spans = append(spans, s)
			}
		}
	}
	judge(blankPattern, "", func(string) bool { return true })
	judge(addressPattern, words.T("pretest.blank.address"), g.hasWords)
	judge(datePattern, words.T("pretest.blank.date"), g.hasDate)
	judge(figurePattern, words.T("pretest.blank.figure"), func(figure string) bool { return g.figures[figureKey(figure)] })
	for _, name := range names {
		if pattern, err := regexp.Compile(regexp.QuoteMeta(strings.TrimSpace(name))); err == nil && !pattern.MatchString("") {
			judge(pattern, words.T("pretest.blank.name"), g.hasWords)
		}
	}
	judge(namePattern, words.T("pretest.blank.name"), g.hasWords)

	slices.SortFunc(spans, func(a, b span) int { return b.start - a.start })
	for _, s := range spans {
		text = text[:s.start] + s.with + text[s.end:]
	}
	return text
}

// HasBlank reports whether a text has something left to fill in.
func HasBlank(text string) bool { return blankPattern.MatchString(text) }

func (g Given) hasWords(name string) bool {
	return !slices.ContainsFunc(strings.Fields(lang.Fold(name)), func(word string) bool {
		return !slices.Contains([]string{"the", "our"}, word) && !lang.HasWord(g.folded, word)
	})
}

// hasDate lets "March" be said of "3 March", but not the other way round.
func (g Given) hasDate(date string) bool {
	parts := dateParts(date)
	return slices.ContainsFunc(g.dates, func(given []string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(given, part) })
	})
}

var (
	dateSpelling = strings.NewReplacer("号", "日", "星期", "周", "今日", "今天", "明日", "明天", "昨日", "昨天", "个", "", ".m", "m")
	datePart     = regexp.MustCompile(`(` + english + `|\bone\b|\ban?\b|` + han + `+)(?:st|nd|rd|th)? ?(\p{Han}?)|[a-z]+|周\p{Han}|\p{Han}`)
	monthName    = regexp.MustCompile(`^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)`)
)

// dateParts spells a date's parts one way, so that "March 3rd" is "3 March", and "two days" is "2-day".
func dateParts(date string) (parts []string) {
	for _, match := range datePart.FindAllStringSubmatch(dateSpelling.Replace(lang.Fold(date)), -1) {
		switch word := match[0]; {
		case match[1] != "":
			parts = append(parts, fmt.Sprint(lang.Number(match[1]), match[2]))
		case monthName.MatchString(word):
			parts = append(parts, monthName.FindString(word))
		case word != "of":
			parts = append(parts, strings.TrimSuffix(word, "s"))
		}
	}
	return parts
}

// figureKey is a figure's value, and whether that is a count, a sum of money or a percentage.
func figureKey(figure string) string {
	figure, unit := lang.Fold(figure), ""
	switch {
	case strings.ContainsAny(figure, "%分") || strings.HasSuffix(figure, "cent"):
		figure, unit = strings.TrimPrefix(figure, "百分之"), "%"
	case strings.ContainsAny(figure, "$£€¥元"):
		unit = "$"
	}
	return fmt.Sprintf("%.9g%s", lang.Number(figure), unit)
}
