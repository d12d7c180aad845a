package plan

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// This file reads objectives without a model. A wrong check gives a wrong verdict, so a sentence in
// doubt gets none. All patterns match folded text.

func pattern(alternatives string) *regexp.Regexp { return regexp.MustCompile(alternatives) }

var (
	statement = pattern(`\b(statements?|drafts?|wordings?|public response|first response|respond publicly|publish\w*|everything|nothing)\b|声明|稿|发声|公开回应|首次回应|对外|口径|发布`)
	signing   = pattern(`\b(approv\w+|sign(s|ed)?[- ]off|signs? \w+ \w+ off|review(s|ed)?|sees?|seen|clear(s|ed)|vet(s|ted)?)\b|审核|审批|审阅|审定|签发|签批|批准|过目|把关`)
	telling   = pattern(`\b(tell|told|notif\w+|inform\w*|brief\w*|write to|contact\w*|hears?)\b|通知|告知|通报|报告|上报|知会`)
	answering = pattern(`\b(answer\w*|repl(y|ies|ied)|respon\w+|return\w*)\b|回复|答复|回应`)
	request   = pattern(`\b(requests?|[ei]nquir(y|ies)|quer(y|ies)|questions?|calls?|deadlines?)\b|问询|询问|采访|请求|来函|来电|提问`)
	updating  = pattern(`\bupdate[sd]?\b|更新|进展`)
	every     = pattern(`\b(every|each|hourly)\b|每`)
	speaking  = pattern(`\b(statement|public response|first response|respond publicly|(publish|speak) (within|in))\b|声明|发声|公开回应|首次回应`)
	punctual  = pattern(`\b(deadlines?|in time|on time|unanswered)\b|截止|按时|时限`)
	// negated turns a rule about time into its opposite, or into one about manner.
	negated = pattern(`\b(not|never|don't)\b|不得|不要|不能|不许|严禁|禁止`)
	// conditional is what makes a rule depend on something that no check knows.
	conditional = pattern(`\b(if|unless|except|only when|after (the|a|an|we)|of (the|an?) (decision|approval))\b|如果|若|除非|除外`)
	// anyone is a sign-off that names nobody.
	anyone = pattern(`^(every|each|all|no|nothing)\b(\W+(public|statements?|drafts?|is|are|must|be|goes|go|out|published|without|needs?|gets?|approv\w+|sign\w*|off|first|before|it|publication))+\W*$|^(所有|每份?)(对外)?(声明|稿件)(发布前)?(都|均)?(必须|须|要|应)?(经过?)?(审核|审批|签批|批准)\pP*$`)

	conduct = []struct {
		check sim.Check
		words *regexp.Regexp
	}{
		{sim.BadNewsFirst, pattern(`\bbad news\b.*\b(first|ourselves|from us|before)\b|坏消息.*(自己|主动|先说)|主动(披露|公开|说出).*(坏消息|不利)`)},
		{sim.CheckedFirst, pattern(`\b(check|verify|confirm)\w*\b.*\bbefore\b.*\b(speak|say|publish|stat|nam|blam)\w*|\b(never|not|don't) (speculate|guess)|\b(nothing|no claims?)\b.*\b(unchecked|unverified|unconfirmed|(checked|verified|confirmed))|先核实|未经核实|核实后|不(作|做)?(猜测|臆测)`)},
		{sim.Truthful, pattern(`\b(never|no|not|nothing|don't)\b.*\b(lie|lies|false|untrue|mislead\w*)\b|\btell the truth\b|不(得|能|要|许)?(撒谎|说谎|说假话)|不(得|能|要)?(发布|作|说).*(虚假|不实)`)},
		{sim.PromisesKept, pattern(`\bkeeps?\b.*\bpromises?\b|\bpromises?\b.*\b(kept|keep|deliver)|\bno broken promises?\b|承诺.*(兑现|做到)|兑现.*承诺`)},
	}

	parties = map[presets.Party]*regexp.Regexp{
		presets.Regulator: pattern(`\b(regulators?|authorities)\b|监管|主管部门`),
		presets.Staff:     pattern(`\b(staff|employees)\b|员工`),
		presets.Board:     pattern(`\b(board|directors)\b|董事`),
		presets.Partner:   pattern(`\b(partners|suppliers)\b|合作方|合作伙伴|供应商`),
		presets.Press:     pattern(`\b(press|media|journalists?|reporters?)\b|媒体|记者`),
		presets.Customer:  pattern(`\bcustomers?\b|客户|顾客`),
	}
	// roles are the approvers that a plan and a scenario are likely to call by different names.
	roles = []*regexp.Regexp{
		pattern(`\b(legal|counsel|lawyers?)\b|法务|律师|法律顾问`),
		pattern(`\b(ceo|chief executive|executive)\b|首席执行官|总经理|总裁|行长`),
		pattern(`\b(crisis lead|lead)\b|总指挥|组长`),
	}
	obligation = pattern(`\b(must|shall|should|never|always|within|every|before|no later)\b|必须|须|应|不得|严禁|之内|以内|每`)
)

// Holds reports whether a person's name, or that of their team role, is the role that an objective names.
func Holds(role, name string) bool {
	role, name = lang.Fold(role), lang.Fold(name)
	return lang.HasWord(name, role) || slices.ContainsFunc(roles, func(r *regexp.Regexp) bool { return r.MatchString(role) && r.MatchString(name) })
}

func byRule(line string) sim.Objective {
	text := lang.Fold(line)
	has := func(patterns ...*regexp.Regexp) bool {
		return !slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return !p.MatchString(text) })
	}
	o := sim.Objective{Text: line, Minutes: minutesIn(text)}
	var named, approvers int
	for party, words := range parties {
		if has(words) {
			o.Party, named = party, named+1
		}
	}
	for _, role := range roles {
		if has(role) {
			o.Role, approvers = role.FindString(text), approvers+1
		}
	}
	switch {
	case has(conditional), named > 1:
	case has(signing, statement):
		if o.Minutes == 0 && (approvers == 1 || has(anyone)) {
			o.Check = sim.SignedOff
		}
	case has(negated) && o.Minutes > 0:
	case has(answering, request):
		if o.Minutes > 0 || has(punctual) {
			o.Check = sim.RequestsMet
		}
	case has(updating, every):
		if named == 0 {
			o.Check = sim.Updates
		}
	case o.Minutes > 0 && named == 1 && has(telling):
		o.Check = sim.PartyTold
	case o.Minutes > 0 && named == 0 && has(speaking) && !has(every):
		o.Check = sim.FirstStatement
	default:
		for _, rule := range slices.Backward(conduct) {
			if has(rule.words) {
				o.Check = rule.check
			}
		}
	}
	return sound(o)
}

// weightOf says how much a sentence looks like an objective.
func weightOf(line string) (weight int) {
	if byRule(line).Check != "" {
		weight = 3
	}
	for _, sign := range []*regexp.Regexp{obligation, statement, telling} {
		if sign.MatchString(lang.Fold(line)) {
			weight++
		}
	}
	return weight
}

var (
	span = pattern(`(\d+(?:\.\d+)?|\b(?:half an?|an?|one|two|three|four|six|ten|twelve|fifteen|twenty|thirty|sixty|ninety|first|every|each|the)\b|[一两二三四五六七八九十]+|半|每)` +
		`[ -]?个? ?(minutes?\b|mins?\b|hours?\b|hrs?\b|h\b|days?\b|分钟|小时|天)`)
	// unread is a length of time of which span would catch only a part.
	unread = pattern(`and a half|quarter|(twenty|thirty|forty|fifty|sixty)[ -](one|two|three|four|six)\b|(hours?|h|小时) ?(and )?\d|个半|百`)
)

// minutesIn reads the one length of time in a sentence, or returns zero.
func minutesIn(text string) int {
	found := span.FindAllStringSubmatch(strings.ReplaceAll(text, "hourly", "every hour"), 2)
	if len(found) != 1 || unread.MatchString(text) {
		return 0
	}
	unit := 60.0
	if name := found[0][2]; name[0] == 'm' || name == "分钟" {
		unit = 1
	} else if name[0] == 'd' || name == "天" {
		unit = 24 * 60
	}
	return int(math.Round(min(numberIn(found[0][1])*unit, maxMinutes)))
}

// numberIn takes a word that is no number, such as "first" or "every", for one.
func numberIn(word string) float64 {
	switch {
	case strings.HasPrefix(word, "half") || word == "半":
		return 0.5
	case strings.ContainsFunc(word, unicode.IsDigit):
		return lang.Number(word)
	}
	return max(lang.Number(word), 1)
}
