package write

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// This file holds the kinds of field that a draft's forms share, each with its reader.

const required, optional = false, true

func (r request) proseField(name, labelKey, value string, optional bool) chat.Field {
	return chat.Field{Name: name, Label: r.T(labelKey), Value: value, Long: true, Optional: optional, MaxLength: presets.MaxShortText}
}

// listEntry is one entry of a typed list. A comma between digits is part of a number.
var listEntry = regexp.MustCompile(`(?:\d,\d{3}|[^,，、;；\n])+`)

func listed(text string) (entries []string) {
	for _, entry := range listEntry.FindAllString(text, -1) {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (r request) cuesField(cues []string) chat.Field {
	return chat.Field{
		Name: "cues", Label: r.T("author.form.cues"), Hint: r.T("author.form.cues_hint"),
		Value: r.Words.List(cues), Long: true, Optional: true,
	}
}

// readCues keeps cues that were not touched as they are, since one from a file may hold a comma.
func (r request) readCues(cues *[]string) {
	if r.Arg("cues") != r.cuesField(*cues).Value {
		*cues = listed(r.Arg("cues"))
	}
}

// countField asks for an optional whole number, and shows zero as empty.
func countField(name, label string, value int) chat.Field {
	field := chat.Field{Name: name, Label: label, Optional: true}
	if value > 0 {
		field.Value = strconv.Itoa(value)
	}
	return field
}

var thousands = regexp.MustCompile(`[, ](\d{3})`)

// readCount reads a whole number, which may have its thousands marked. It reads nothing as zero.
func (r request) readCount(name string, count *int) (err error) {
	if *count = 0; r.Arg(name) == "" {
		return nil
	}
	if *count, err = strconv.Atoi(thousands.ReplaceAllString(width.Narrow.String(r.Arg(name)), "$1")); err != nil {
		return i18n.NewProblem("error.number", r.Arg(name))
	}
	return nil
}

// readMinutes refuses a wait of none, which Check would take for unset, and no saved file could hold.
func (r request) readMinutes(minutes *int) error {
	if err := r.readCount("minutes", minutes); err != nil || *minutes > 0 {
		return err
	}
	return i18n.NewProblem("author.no_minutes")
}

// figureField asks for an optional decimal.
func figureField(name, label string, value *float64) chat.Field {
	field := chat.Field{Name: name, Label: label, Optional: true}
	if value != nil {
		field.Value = command.Figure(*value)
	}
	return field
}

func (r request) readFigure(name string, low, high float64) (*float64, error) {
	if r.Arg(name) == "" {
		return nil, nil
	}
	x, err := r.Decimal(name, low, high)
	return &x, err
}

func (r request) conductField(name, labelKey string, value presets.Conduct) chat.Field {
	return chat.Field{
		Name: name, Label: r.T(labelKey), Value: string(value), Optional: true,
		Choices: append([]chat.Choice{{Label: r.T("author.after.none")}}, command.NamedChoices(r.Words, "author.after", presets.Conducts)...),
	}
}

// numbersField asks for entries by the numbers that they are shown under.
func (r request) numbersField(name, labelKey, numbers string) chat.Field {
	return chat.Field{Name: name, Label: r.T(labelKey), Hint: r.T("author.form.reveals_hint"), Value: numbers, Optional: true}
}

// readNumbered returns the ids of the entries whose numbers were typed.
func readNumbered[Entry any](numbers string, all []Entry, refusalKey string, idOf func(Entry) string) (ids []string, _ error) {
	for typed := range strings.FieldsSeq(strings.Join(listed(numbers), " ")) {
		n, err := strconv.Atoi(width.Narrow.String(typed))
		if err != nil || n < 1 || n > len(all) {
			return nil, i18n.NewProblem(refusalKey, typed)
		}
		if id := idOf(all[n-1]); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

func (r request) readFacts(name string, s *presets.Scenario) ([]string, error) {
	return readNumbered(r.Arg(name), s.Facts, "author.no_such_fact", factID)
}

// readNames takes a name to a line, since a name may hold a comma, and otherwise a list.
func readNames[ID ~string](typed, label string, all []chat.Choice) (ids []ID, _ error) {
	for line := range strings.Lines(typed) {
		names := []string{strings.TrimSpace(line)}
		if _, err := command.Chosen(all, "", names[0]); err != nil {
			names = listed(line)
		}
		for _, name := range names {
			id, err := command.Chosen(all, label, name)
			if err != nil {
				return nil, err
			}
			if !slices.Contains(ids, ID(id)) {
				ids = append(ids, ID(id))
			}
		}
	}
	return ids, nil
}

// mustBeAlone refuses a name that two entries have, in a list whose entries are told apart by name.
func mustBeAlone[Entry any](all []Entry, idOf func(Entry) string, name string) error {
	if lists.Count(all, func(e Entry) bool { return idOf(e) == cards.NameID(name) }) > 1 {
		return i18n.NewProblem("author.same_entry", name)
	}
	return nil
}
