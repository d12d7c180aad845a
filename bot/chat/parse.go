package chat

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// maxQuotedLength is how many characters of a mistyped word an error repeats.
const maxQuotedLength = 40

// Parse reads what someone typed after "/crisis". Its errors are *i18n.Problem.
//
// An option is named as lang=zh, lang:zh or --lang zh. A bare word goes to the option whose choices
// or Number kind it fits, or else to the next Word option without choices. A Text option takes the
// rest of the line exactly as typed, so other options come before the text, and those declared
// after the Text option must be named. A choice is returned as its Value and a number in ASCII
// digits; any other value is as typed.
//
// A Name without quotes runs on until the rest of the line is other options. Where a Text option
// could follow, it takes the whole line, since only the command knows where the name ends.
func Parse(specs []Spec, line string) (Command, error) {
	spec, rest, err := findSpec(specs, line)
	if err != nil {
		return Command{}, err
	}
	args := Args{}
	if err := spec.ReadOptions(rest, args); err != nil {
		return Command{}, err
	}
	return Command{Name: spec.Name, Args: args}, nil
}

// ReadOptions is Parse for what follows the command's name. It adds to the arguments known so far.
func (s Spec) ReadOptions(rest string, args Args) error {
	for rest = trimStart(rest); rest != ""; rest = trimStart(rest) {
		option, afterName, found := s.namedOption(rest)
		if !found {
			option, found = s.optionForBareWord(rest, args)
			afterName = rest
		}
		if !found {
			unexpected, _ := cutValue(rest)
			return i18n.NewProblem("action.stray_word", lang.Clip(unexpected, maxQuotedLength), s.Usage())
		}
		if option.Kind == Text {
			args[option.Name] = strings.TrimRightFunc(afterName, unicode.IsSpace)
			break
		}
		var typed string
		typed, rest = cutValue(afterName)
		if unquoted := typed+rest == afterName; unquoted && option.Kind == Name {
			args[option.Name] = typed
			rest = s.afterName(rest, args)
			typed = strings.TrimSpace(strings.TrimSuffix(afterName, rest))
		}
		value, fits := option.recognise(typed)
		switch {
		case afterName == "":
			return i18n.NewProblem("action.missing_value", option.Name, s.Usage())
		case option.Kind == Number && !fits:
			return i18n.NewProblem("action.not_a_number", option.Name, lang.Clip(typed, maxQuotedLength))
		}
		args[option.Name] = value
	}
	return nil
}

// afterName skips the further words of an unquoted name.
func (s Spec) afterName(rest string, args Args) string {
	if s.takesText() {
		return ""
	}
	for trimStart(rest) != "" {
		if _, _, named := s.namedOption(trimStart(rest)); named || strings.HasPrefix(trimStart(rest), "--") || s.ReadOptions(rest, maps.Clone(args)) == nil {
			break
		}
		_, rest = cutWord(rest)
	}
	return rest
}

func (s Spec) takesText() bool {
	return slices.ContainsFunc(s.Options, func(o Option) bool { return o.Kind == Text })
}

// Usage shows how the command is typed, such as "/crisis start [scenario] [en|zh] [rounds]".
func (s Spec) Usage() string {
	parts, text := []string{"/crisis", s.Name}, []string(nil)
	for _, option := range s.Options {
		switch {
		case option.Kind == Upload:
		case option.Kind == Text:
			text = []string{"[" + option.Name + "…]"}
		case text != nil:
			parts = append(parts, "["+option.Name+"="+option.placeholder("…")+"]")
		default:
			parts = append(parts, "["+option.placeholder(option.Name)+"]")
		}
	}
	return strings.Join(append(parts, text...), " ")
}

// placeholder lists the option's choices, if it has some.
func (o Option) placeholder(otherwise string) string {
	if len(o.Choices) == 0 {
		return otherwise
	}
	values := make([]string, len(o.Choices))
	for i, choice := range o.Choices {
		values[i] = choice.Value
	}
	return strings.Join(values, "|")
}

// findSpec returns the command that the line starts with, and the rest of the line.
func findSpec(specs []Spec, line string) (Spec, string, error) {
	first, afterFirst := cutWord(line)
	second, afterSecond := cutWord(afterFirst)
	name := fold(first)
	if name == "" {
		name = "help"
	}
	fullName := name + " " + fold(second)
	if i := slices.IndexFunc(specs, func(s Spec) bool { return s.Name == fullName }); i >= 0 {
		return specs[i], afterSecond, nil
	}
	if i := slices.IndexFunc(specs, func(s Spec) bool { return s.Name == name }); i >= 0 {
		return specs[i], afterFirst, nil
	}
	if i := slices.IndexFunc(specs, func(s Spec) bool { return strings.HasPrefix(s.Name, name+" ") }); i >= 0 {
		if second == "" {
			return specs[i], "", nil
		}
		name = fullName
	}
	name = lang.Clip(name, maxQuotedLength)
	return Spec{}, "", i18n.NewProblem("action.unknown_command", name, nearestName(specs, name))
}

// nearestName returns the command that name is most like, or "help" if it is like none.
func nearestName(specs []Spec, name string) string {
	nearest, least := "help", max(2, utf8.RuneCountInString(name)/2)+1
	for _, spec := range specs {
		group, _, _ := strings.Cut(spec.Name, " ")
		distance := min(editDistance(name, spec.Name), editDistance(name, group))
		if strings.HasPrefix(spec.Name, name) {
			distance = 1
		}
		if distance < least {
			nearest, least = spec.Name, distance
		}
	}
	return nearest
}

// editDistance counts the insertions, deletions and replacements that turn a into b.
func editDistance(a, b string) int {
	target := []rune(b)
	row := make([]int, len(target)+1)
	for j := range row {
		row[j] = j
	}
	for _, r := range a {
		diagonal := row[0]
		row[0]++
		for j, other := range target {
			if r != other {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(target)]
}

// namedOption reads an option's name from the start of text, and returns the text that follows it.
func (s Spec) namedOption(text string) (option Option, afterName string, found bool) {
	// Phones and Macs turn two hyphens into a dash.
	undashed := strings.TrimLeft(text, "-–—")
	dashed := undashed != text
	name := undashed
	if end := strings.IndexFunc(undashed, func(r rune) bool { return isAssignment(r) || unicode.IsSpace(r) }); end >= 0 {
		name = undashed[:end]
	}
	afterName = trimStart(undashed[len(name):])
	sign, size := utf8.DecodeRuneInString(afterName)
	if isAssignment(sign) {
		afterName = trimStart(afterName[size:])
	} else if !dashed {
		return Option{}, "", false
	}
	for _, option := range s.Options {
		if option.Name == fold(name) && option.Kind != Upload {
			return option, afterName, true
		}
	}
	return Option{}, "", false
}

// optionForBareWord picks the unset option that the first word of text is for.
func (s Spec) optionForBareWord(text string, set Args) (Option, bool) {
	word, _ := cutValue(text)
	for _, option := range s.Options {
		if _, fits := option.recognise(word); fits && set[option.After] != "" && set[option.Name] == "" {
			return option, true
		}
	}
	var free []Option
	for _, option := range s.Options {
		if _, taken := set[option.Name]; taken || option.Kind == Upload || option.After != "" {
			continue
		}
		if option.Kind == Text {
			free = append(free, option)
			break
		}
		// A word with a capital letter is more likely to begin the text than to be a choice.
		if _, fits := option.recognise(word); fits && (word == strings.ToLower(word) || !s.takesText()) {
			return option, true
		}
		if option.Kind != Number && len(option.Choices) == 0 && !strings.HasPrefix(text, "--") {
			free = append(free, option)
		}
	}
	if len(free) == 0 {
		return Option{}, false
	}
	return free[0], true
}

// recognise returns the standard spelling of a word that is one of the option's choices, or a number
// for a Number option. It returns any other word unchanged.
func (o Option) recognise(word string) (value string, fits bool) {
	folded := fold(word)
	for _, choice := range o.Choices {
		if folded == fold(choice.Value) || folded == fold(choice.Label) {
			return choice.Value, true
		}
	}
	if number, err := strconv.Atoi(folded); err == nil && o.Kind == Number {
		return strconv.Itoa(number), true
	}
	return word, false
}

// closingQuotes pairs each opening quote with those that may close it. Editors that insert curly
// quotes often choose the wrong direction.
var closingQuotes = map[rune]string{
	'"': `"“”`, '“': `"“”`, '”': `"“”`, '\'': "'‘’", '‘': "'‘’", '「': "」", '＂': "＂",
}

// cutValue cuts a word, or several in quotes, from the start of text. A quote closes only at the
// end of a word, so that an apostrophe does not; one that never closes is an ordinary character.
func cutValue(text string) (value, rest string) {
	opening, size := utf8.DecodeRuneInString(text)
	if closing, quoted := closingQuotes[opening]; quoted {
		inside := text[size:]
		for i, r := range inside {
			if !strings.ContainsRune(closing, r) {
				continue
			}
			if rest := inside[i+utf8.RuneLen(r):]; rest == "" || trimStart(rest) != rest {
				return inside[:i], rest
			}
		}
	}
	return cutWord(text)
}

func cutWord(text string) (word, rest string) {
	text = trimStart(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], text[end:]
	}
	return text, ""
}

func trimStart(text string) string { return strings.TrimLeftFunc(text, unicode.IsSpace) }

func isAssignment(r rune) bool { return strings.ContainsRune("=:＝：", r) }

// fold converts to lower case, and narrows the full-width letters and digits that Chinese keyboards
// type.
func fold(word string) string { return strings.ToLower(width.Fold.String(word)) }
