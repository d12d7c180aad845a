package debrief

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"crisisdrill/internal/lang"
)

// A vetter checks a model's prose against what was really said in a drill.
type vetter struct {
	// sources are the drill's texts as [tokens], a line each.
	sources string
}

// vetter leaves out what is itself a model's comment on the drill, which proves nothing.
func (r *Report) vetter() vetter {
	texts := []string{r.Title, r.Organisation, r.Briefing}
	for _, round := range r.Rounds {
		texts = append(texts, round.Title, round.Statement)
		for _, news := range round.News {
			texts = append(texts, news.Title, news.Text)
		}
		for _, option := range round.Options {
			texts = append(texts, option.Title, option.Statement)
		}
		for _, voice := range round.Voices {
			texts = append(texts, voice.Name, voice.Post, voice.FollowUp)
		}
	}
	for _, fact := range r.Facts {
		texts = append(texts, fact.Text)
	}
	for _, action := range r.Actions {
		texts = append(texts, action.Text, action.Says)
	}
	for _, m := range r.Messages {
		texts = append(texts, m.To, m.Text, m.Reply)
	}
	for _, stake := range r.Stakes {
		texts = append(texts, stake.Outcome)
	}
	for _, o := range r.Objectives {
		texts = append(texts, o.Text)
	}
	for _, conference := range r.Conferences {
		for _, x := range conference.Exchanges {
			texts = append(texts, x.Question, x.Answer, x.Reply)
		}
	}
	var sources strings.Builder
	for _, text := range texts {
		sources.WriteString(" " + strings.Join(tokens(text), " ") + " \n")
	}
	return vetter{sources.String()}
}

// vetAdvice checks what the advisor and the referee said during the drill, as the judge is checked.
func (r *Report) vetAdvice() {
	v := r.vetter()
	check := func(text *string) {
		var struck []string
		*text, struck = v.prose(*text)
		r.Judge.Struck += len(struck)
	}
	for i := range r.Rounds {
		check(&r.Rounds[i].Reflection)
		for j := range r.Rounds[i].Options {
			check(&r.Rounds[i].Options[j].Reasoning)
		}
	}
	for i := range r.Actions {
		check(&r.Actions[i].Reasoning)
	}
}

var (
	token = regexp.MustCompile(`\p{Nd}+(?:[.,]\p{Nd}+)*[%％]?|\p{Han}|[^\P{L}\p{Han}]+`)
	// spelled is a figure in words. One and two are left alone, being mostly figures of speech.
	spelled = regexp.MustCompile(`(?i)\b(?:three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|` +
		`(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)\b|` +
		`百分之[零一二两三四五六七八九十百点]+|(?:[一两二]?[三四五六七八九十百千万亿][一两二]?)+[位人名个倍成条元天起家]|两[成倍]`)
)

// tokens cuts text into numbers, words and Chinese characters, without case or punctuation.
func tokens(text string) []string {
	return token.FindAllString(strings.ToLower(width.Fold.String(text)), -1)
}

// said reports whether some one text of the drill has these words in a row.
func (v vetter) said(text string) bool {
	return strings.Contains(v.sources, " "+strings.Join(tokens(text), " ")+" ")
}

// A span is a range of bytes.
type span struct{ start, end int }

// prose returns text without the sentences that hold an invented quotation or figure, and those.
func (v vetter) prose(text string) (kept string, struck []string) {
	return strike(text, append(v.inventedQuotations(text), v.inventedFigures(text)...))
}

// tally is a small count of things that the brief counts beside the summary.
var tally = regexp.MustCompile(`(?i)\b(?:both|two|one of|only one|a single|its one|its only)(?: \pL+){0,2} ` +
	`(?:claims?|denials?|lies?|falsehoods?|promises?|statements?|requests?|deadlines?|stakes?)\b|\b(?:both|neither) (?:were|was|of)\b|\btwice\b|` +
	`[两二][次项个条份处句轮]|两度|唯一|二者|两者`)

// summary is prose for the brief, in which only code counts.
func (v vetter) summary(text string) (kept string, struck []string) {
	faults := append(v.inventedQuotations(text), v.inventedFigures(text)...)
	for _, count := range tally.FindAllStringIndex(text, -1) {
		if !strings.HasSuffix(text[:count[0]], "第") && !strings.HasPrefix(text[count[0]:], "两个月") {
			faults = append(faults, span{count[0], count[1]})
		}
	}
	return strike(text, faults)
}

// wording is prose for a suggested statement, in which an invented figure becomes a blank to fill.
func (v vetter) wording(text string) (kept string, struck []string) {
	kept, struck = strike(text, v.inventedQuotations(text))
	for _, figure := range slices.Backward(v.inventedFigures(kept)) {
		kept = kept[:figure.start] + "[…]" + kept[figure.end:]
	}
	return kept, struck
}

func strike(text string, faults []span) (kept string, struck []string) {
	var out strings.Builder
	done := 0
	for end, sentence := range lang.SentenceEnds(text) {
		start := end - len(sentence)
		if slices.ContainsFunc(faults, func(f span) bool { return f.start < end && start < f.end }) {
			struck = append(struck, sentence)
		} else {
			out.WriteString(text[done:end])
		}
		done = end
	}
	return strings.TrimSpace(out.String()), struck
}

// closers gives the marks that end each kind of quotation.
var closers = map[rune]string{
	'"': `"”`, '“': `”"“`, '”': `”"`, '„': `“”"`, '＂': `＂`, '\'': `'’`, '‘': `’'`, '＇': `＇`, '`': "`'",
	'「': "」", '『': "』", '｢': "｣", '《': "》", '〈': "〉", '«': "»", '‹': "›", '〝': "〞〟", '❝': "❞",
}

// inventedQuotations finds what stands in quotation marks and was never said. A quotation that is
// never closed runs to the end.
func (v vetter) inventedQuotations(text string) (invented []span) {
	runes := []rune(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i])) && !unicode.Is(unicode.Han, runes[i])
	}
	single := func(i int) bool { return runes[i] == '\'' || runes[i] == '’' }
	for i := 0; i < len(runes); i++ {
		ends, opens := closers[runes[i]]
		if !opens || single(i) && inWord(i-1) { // an apostrophe
			continue
		}
		end := i + 1
		for end < len(runes) && (!strings.ContainsRune(ends, runes[end]) || single(end) && inWord(end+1)) {
			end++
		}
		if quoted := string(runes[i+1 : end]); len(tokens(quoted)) > 0 && !v.said(quoted) {
			start := len(string(runes[:i]))
			invented = append(invented, span{start, start + len(string(runes[i:end]))})
		}
		i = end
	}
	return invented
}

// inventedFigures finds, in order, the figures that the drill does not have beside the same word:
// "11 earlier complaints" does not vouch for "11 personas". A round's number is no figure.
func (v vetter) inventedFigures(text string) (invented []span) {
	all, inWords := token.FindAllStringIndex(text, -1), spelled.FindAllStringIndex(text, -1)
	for i := 0; i < len(all); i++ {
		first, figure := i, span{all[i][0], all[i][1]}
		if at := slices.IndexFunc(inWords, func(w []int) bool { return w[0] == figure.start }); at >= 0 {
			for figure.end = inWords[at][1]; i+1 < len(all) && all[i+1][0] < figure.end; {
				i++
			}
		} else if !strings.ContainsFunc(text[figure.start:figure.end], unicode.IsDigit) {
			continue
		}
		from, to := all[max(first-1, 0)][0], all[min(i+1, len(all)-1)][1]
		vouched := i > first && v.said(text[figure.start:figure.end]) || // a Chinese figure, with its own measure word
			to > figure.end && v.said(text[figure.start:to]) ||
			from < figure.start && v.said(text[from:figure.end]) && !slices.Contains(weakWords, tokens(text[from:figure.end])[0])
		if !vouched && !roundNumber.MatchString(text[from:figure.end]) {
			invented = append(invented, figure)
		}
	}
	return invented
}

var (
	roundNumber = regexp.MustCompile(`(?i)^(?:(?:round|statement) (?:\d\d?|\pL+)|第 ?(?:\d\d?|\p{Han}+))$`)
	// weakWords come before too many figures to vouch for one.
	weakWords = []string{"the", "a", "of", "to", "by", "in", "and", "about", "的", "了", "有", "约"}
)
