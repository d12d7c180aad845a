package reading

import (
	"embed"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"crisisdrill/internal/lang"
)

// The files' format is described in grammar/README.md.
//
//go:embed grammar/*.txt
var grammarFiles embed.FS

// A grammar is all that the reader knows of one language.
type grammar struct {
	lang     lang.Lang
	rewrites []rewrite
	rules    []rule
	spans    []span
	topics   []topic
	// These come from the named words of the same names.
	negator, reset, contrast, supposing, unwilling, omitted, future, done, glue *regexp.Regexp
	recounting, recanting                                                       *regexp.Regexp
	stands, offering, dated, kept, tested, regarding, joiner                    *regexp.Regexp
	phrasings                                                                   map[Phrasing]*pattern
}

type rewrite struct {
	*pattern
	to string
}

// A rule finds one kind of move.
type rule struct {
	*pattern
	strength float64
	// affirmed and negated are what a match means without and with a negation; either may be empty.
	affirmed, negated Kind
}

// A topic is a sort of thing to promise, such as paying or publishing.
type topic struct {
	*pattern
	// things are what it may be done to, where doing it to one does not do it to another.
	things []*pattern
	// implied, if set, is how a deed that names no thing must point to the promised one.
	implied *pattern
}

// A span is a way of naming a deadline, such as "within (n) days".
type span struct {
	*pattern
	hours float64
}

var grammars = map[lang.Lang]func() *grammar{
	lang.English: sync.OnceValue(func() *grammar { return mustLoad(lang.English) }),
	lang.Chinese: sync.OnceValue(func() *grammar { return mustLoad(lang.Chinese) }),
}

// mustLoad panics on a mistake, since the files are embedded and every test reads them.
func mustLoad(l lang.Lang) *grammar {
	p := parser{grammar: &grammar{lang: l}, words: map[string]string{}}
	for _, part := range []string{"words", "helpful", "harmful", "veiled"} {
		name := fmt.Sprintf("grammar/%s-%s.txt", l, part)
		data, err := grammarFiles.ReadFile(name)
		if err != nil {
			panic(err)
		}
		for i, line := range strings.Split(string(data), "\n") {
			if err := p.parse(strings.TrimSpace(line)); err != nil {
				panic(fmt.Errorf("%s:%d: %w", name, i+1, err))
			}
		}
	}
	named := func(name string) *regexp.Regexp { return regexp.MustCompile(p.expand("{" + name + "}")) }
	p.negator, p.reset, p.contrast = named("negator"), named("reset"), named("contrast")
	p.supposing, p.unwilling, p.omitted = named("supposing"), named("unwilling"), named("omitted")
	p.future, p.done, p.glue = named("future"), named("done"), named("glue")
	p.recounting, p.recanting = named("recounting"), named("recanting")
	p.stands, p.offering, p.dated = named("stands"), named("offering"), named("dated")
	p.kept, p.tested, p.regarding, p.joiner = named("kept"), named("tested"), named("regarding"), named("joiner")
	p.phrasings = map[Phrasing]*pattern{}
	for _, name := range phrasings {
		compiled, err := newPattern(p.expand("{" + string(name) + "}"))
		if err != nil {
			panic(err)
		}
		p.phrasings[name] = compiled
	}
	return p.grammar
}

type parser struct {
	*grammar
	words   map[string]string
	section string
}

var wordName = regexp.MustCompile(`\{[a-z]+\}`)

func (p *parser) parse(line string) error {
	switch {
	case line == "" || line[0] == '#':
		return nil
	case line[0] == '[' && line[len(line)-1] == ']':
		p.section = line[1 : len(line)-1]
		return nil
	}
	switch p.section {
	case "words":
		name, source, _ := strings.Cut(line, " = ")
		p.words["{"+name+"}"] = "(" + p.spell(source) + ")"
		return nil
	case "rewrite":
		source, to, _ := strings.Cut(line, " =>")
		compiled, err := newPattern(p.bounded(p.spell(source)))
		p.rewrites = append(p.rewrites, rewrite{compiled, strings.TrimSpace(to)})
		return err
	case "topics":
		return p.parseTopic(line)
	}
	figure, source, _ := strings.Cut(line, " ")
	number, err := strconv.ParseFloat(figure, 64)
	if err != nil {
		return err
	}
	compiled, err := newPattern(p.expand(source))
	if p.section == "hours" {
		p.spans = append(p.spans, span{compiled, number})
		return err
	}
	affirmed, negated, _ := strings.Cut(p.section, " / ")
	r := rule{compiled, number, Kind(strings.Trim(affirmed, "-")), Kind(strings.Trim(negated, "-"))}
	for _, kind := range []Kind{r.affirmed, r.negated} {
		if kind != "" && kind.Worth() == 0 {
			return fmt.Errorf("unknown move %q", kind)
		}
	}
	p.rules = append(p.rules, r)
	return err
}

func (p *parser) parseTopic(line string) error {
	compiled, err := newPattern(p.expand(strings.TrimLeft(line, "-* ")))
	switch last := len(p.topics) - 1; line[0] {
	case '-':
		p.topics[last].things = append(p.topics[last].things, compiled)
	case '*':
		p.topics[last].implied = compiled
	default:
		p.topics = append(p.topics, topic{pattern: compiled})
	}
	return err
}

// spell replaces the names of words by the words.
func (p *parser) spell(source string) string {
	return wordName.ReplaceAllStringFunc(source, func(name string) string {
		if words, known := p.words[name]; known {
			return words
		}
		return "(?<unknown word " + name + ">)" // fails to compile, naming it
	})
}

// notations turn the files' shorthand into regular expressions in which only gaps and numbers are captured.
var notations = map[lang.Lang]*strings.Replacer{
	lang.English: strings.NewReplacer("(?", "(?", "(", "(?:", "~~ ", `((?:[^ ,]+ )*?)`, "~ ", `((?:[^ ,]+ ){0,4}?)`, "… ", `(?:[^ ]+ )*?`),
	lang.Chinese: strings.NewReplacer("(?", "(?", "(", "(?:", "~~", `([^,]*?)`, "~", `([^,]{0,6}?)`, "…", `.*?`),
}

func (p *parser) expand(source string) string {
	return p.bounded(notations[p.lang].Replace(p.spell(source)))
}

// bounded keeps an English pattern to whole words.
func (p *parser) bounded(source string) string {
	if p.lang == lang.English {
		return `\b(?:` + source + `)\b`
	}
	return source
}
