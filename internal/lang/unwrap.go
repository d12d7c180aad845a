package lang

import (
	"regexp"
	"strings"
	"unicode/utf8"
)

// ListMark matches the bullet or number with which a line of a list begins.
var ListMark = regexp.MustCompile(`^\s*(?:[-*•·▪–#>]+\s|[•·▪]|\(?\d{1,2}[.)]\s|[(（]?\d{1,2}[、）])\s*`)

// Unwrap joins the lines of a text that an editor or a mail program has broken at a fixed width, since a
// line break would end a sentence. Any other text keeps its lines.
func Unwrap(text string) string {
	const narrowest = 40 // bytes
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimSpace(text)), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	open := func(i int) bool {
		last, _ := utf8.DecodeLastRuneInString(lines[i-1])
		apart := lines[i] == "" || ListMark.MatchString(lines[i]) || strings.ContainsAny(lines[i-1]+lines[i], "|\t") // a table's rows
		return len(lines[i-1]) >= narrowest && !strings.ContainsRune(`.!?:;"”)。！？：；）`, last) && !apart
	}
	wrapped := false
	for i := 1; i < len(lines); i++ {
		wrapped = wrapped || open(i) && midSentence.MatchString(lines[i-1]+"\n"+lines[i])
	}
	var out strings.Builder
	for i, line := range lines {
		switch {
		case i == 0:
		case !wrapped || !open(i):
			out.WriteByte('\n')
		case Of(lines[i-1]) == English:
			out.WriteByte(' ')
		}
		out.WriteString(line)
	}
	return out.String()
}

// midSentence matches two lines of which the second plainly goes on with the first.
var midSentence = regexp.MustCompile(`\n\p{Ll}.*[.!?]|(?:[,，、]|\b(?:the|a|an|of|on|in|by|to|and|with))\n|[，。].*\p{Han}\n\p{Han}.*。`)
