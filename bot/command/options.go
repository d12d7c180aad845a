package command

import (
	"cmp"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// Option describes an argument, whose summary is the sentence "option.<name>".
func Option(name string, kind chat.OptionKind, choices ...chat.Choice) chat.Option {
	return chat.Option{Name: name, Summary: InBoth("option." + name), Kind: kind, Choices: choices}
}

// Suggested is an option that its command completes.
func Suggested(name string) chat.Option {
	o := Option(name, chat.Word)
	o.Suggested = true
	return o
}

// NameOption is a Suggested option whose value may have spaces.
func NameOption(name string) chat.Option {
	o := Suggested(name)
	o.Kind = chat.Name
	return o
}

// TextOption takes the rest of a typed line. What it is for differs from one command to the next.
func TextOption(summaryKey string) chat.Option {
	return chat.Option{Name: "text", Summary: InBoth(summaryKey), Kind: chat.Text}
}

// InBoth gives a sentence in each language.
func InBoth(key string) map[lang.Lang]string {
	return map[lang.Lang]string{lang.English: i18n.In(lang.English).T(key), lang.Chinese: i18n.In(lang.Chinese).T(key)}
}

// Chosen reads the answer to a field with choices, which may be a value or a label in any case.
func Chosen(choices []chat.Choice, field, answer string) (string, error) {
	var labels []string
	for _, c := range choices {
		if strings.EqualFold(answer, c.Value) || strings.EqualFold(answer, c.Label) {
			return c.Value, nil
		}
		labels = append(labels, c.Label)
	}
	return "", i18n.NewProblem("error.choice", field, answer, strings.Join(labels, ", "))
}

// LangOption is the choice of a language.
func LangOption() chat.Option {
	return Option("lang", chat.Word, chat.Choice{Label: "English", Value: "en"}, chat.Choice{Label: "中文", Value: "zh"})
}

// NamedChoices offers words whose labels are the sentences "<group>.<word>".
func NamedChoices[Word ~string](words i18n.Words, group string, values []Word) (choices []chat.Choice) {
	for _, value := range values {
		choices = append(choices, chat.Choice{Label: words.T(group + "." + string(value)), Value: string(value)})
	}
	return choices
}

// AnswerTo reads a field with choices. If it is left empty, an optional one has no answer, and any
// other keeps its value. A dash is a blank too, for a terminal, where an empty line keeps the value.
func (r *Request) AnswerTo(field chat.Field) (string, error) {
	answer := r.Arg(field.Name)
	if field.Optional && (answer == "" || answer == "-" || strings.EqualFold(answer, r.T("form.blank"))) {
		return "", nil
	}
	return Chosen(field.Choices, field.Label, cmp.Or(answer, field.Value))
}
