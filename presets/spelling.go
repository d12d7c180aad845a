package presets

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

var (
	wordSpellings = strings.NewReplacer(" ", "_", "-", "_", "organization", "organisation", "apologize", "apologise")
	minusSigns    = strings.NewReplacer("−", "-", "–", "-", "—", "-")
	thousands     = regexp.MustCompile(`^\d{1,3}([, _]\d{3})+$`)
	decimalComma  = regexp.MustCompile(`^[+-]?\d,\d+$`)
)

// fold removes the differences of letter case and width that people do not mean.
func fold(text string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(text))) }

// canonical spells a field's name or a choice as the format does.
func canonical(word string) string { return wordSpellings.Replace(fold(word)) }

// cleanText drops the space around text, and characters that could only disturb a terminal's display.
func cleanText(text string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if r == '\ufeff' || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, plainSpacing.Replace(text)))
}

// normaliseSpelling returns text in the one spelling that the rest of the program expects of its type.
// Languages, roles and sentiments may be written as the interface shows them.
func normaliseSpelling(value any, text string, r rule) string {
	switch value.(type) {
	case lang.Lang:
		if l, err := lang.Parse(text); err == nil {
			return string(l)
		}
	case RoleID:
		for _, role := range Roles() {
			for _, name := range role.Name {
				if canonical(name) == canonical(text) {
					return string(role.ID)
				}
			}
		}
	case lang.Sentiment:
		for _, s := range lang.Sentiments {
			if lang.Of(text) == lang.Chinese && fold(text) == i18n.In(lang.Chinese).T("sentiment."+string(s)) {
				return string(s)
			}
		}
	case Holder:
		return strings.ReplaceAll(fold(text), " ", "")
	}
	switch {
	case r.oneOf != nil:
		return canonical(text)
	case r.pattern != nil:
		return fold(text)
	case r.oneLine:
		return lang.OneLine(cleanText(text))
	}
	return cleanText(text)
}

func parseBool(text string) (value, ok bool) {
	switch fold(text) {
	case "true", "yes", "on", "是":
		return true, true
	case "false", "no", "off", "否":
		return false, true
	}
	return false, false
}

func parseInt(text string) (int64, bool) {
	text = strings.TrimSuffix(minusSigns.Replace(fold(text)), ".0")
	if thousands.MatchString(text) {
		text = strings.NewReplacer(",", "", " ", "", "_", "").Replace(text)
	}
	n, err := strconv.ParseInt(text, 10, 0)
	if err != nil {
		return 0, false
	}
	return n, true
}

// parseFloat can take a comma as a decimal point, since no fraction in a scenario reaches 10.
func parseFloat(text string) (float64, bool) {
	text, percent := strings.CutSuffix(minusSigns.Replace(fold(text)), "%")
	if decimalComma.MatchString(text) {
		text = strings.Replace(text, ",", ".", 1)
	}
	x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if percent {
		x /= 100
	}
	return x, err == nil
}
