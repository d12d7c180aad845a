package pretest

import (
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/app/factcheck"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/prompt"
	"crisisdrill/sim/reading"
)

// Edit is one change to the draft.
type Edit struct {
	// Sentence counts from 1.
	Sentence int    `json:"sentence"`
	Action   Action `json:"action"`
	Text     string `json:"text,omitempty"`
	// Tells are the private facts that the new words make public, by the editor's own account.
	Tells []string `json:"tells,omitempty"`
	// Private is set if the new words may draw on any private fact.
	Private bool `json:"private,omitempty"`
}

// Action is what an edit does to its sentence.
type Action string

// The actions.
const (
	Replace Action = "replace"
	Cut     Action = "cut"
	Add     Action = "add" // after it
)

// Actions lists the actions.
var Actions = []Action{Replace, Cut, Add}

const mostAdded = 2

// needsWords is false for a flag that is only for the author to know of.
func needsWords(f factcheck.Flag) bool {
	return f.Kind != factcheck.Liability && f.Kind != factcheck.Blank && f.Cause != factcheck.Dated && f.Cause != factcheck.Touches
}

// editorOf returns a tester that writes in a draft's own language, whichever the stakeholders speak.
func (t Tester) editorOf(draft string) Tester {
	t.Lang = lang.Of(draft)
	t.Header.Lang = t.Lang
	return t
}

// edits fixes what was flagged, in the draft's order. What the model leaves unfixed, a rule does.
func (t Tester) edits(ctx context.Context, checked []factcheck.Sentence, missing []Omission) (edits []Edit, err error) {
	sentences := slices.Clone(checked)
	for i, s := range sentences {
		sentences[i].Flags = lists.Without(s.Flags, func(f factcheck.Flag) bool { return !needsWords(f) })
	}
	lacks := lists.Without(missing, Omission.Untold) // whether to tell is the team's decision
	flagged := slices.ContainsFunc(sentences, func(s factcheck.Sentence) bool { return len(s.Flags) > 0 })
	if !t.offline() && (flagged || len(lacks) > 0) {
		if edits, err = t.askEditor(ctx, sentences, lacks); err != nil {
			return nil, err
		}
	}
	for i, s := range sentences {
		if edit, needed := editByRule(i18n.In(t.Lang), s); needed && !slices.ContainsFunc(edits, changes(i+1)) {
			edit.Sentence = i + 1
			edits = append(edits, edit)
		}
	}
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return (a.Sentence-b.Sentence)*len(Actions) + slices.Index(Actions, a.Action) - slices.Index(Actions, b.Action)
	})
	return edits, nil
}

// changes matches an edit that replaces or cuts a sentence.
func changes(sentence int) func(Edit) bool {
	return func(e Edit) bool { return e.Sentence == sentence && e.Action != Add }
}

func editByRule(words i18n.Words, s factcheck.Sentence) (_ Edit, needed bool) {
	switch {
	case s.Has(factcheck.False):
		return Edit{Action: Replace, Text: words.T("pretest.fix.false")}, true
	case s.Has(factcheck.Threat, factcheck.Blame):
		return Edit{Action: Cut}, true
	case s.Has(factcheck.NonApology):
		return Edit{Action: Replace, Text: words.T("pretest.fix.non_apology")}, true
	case factcheck.HasBlank(s.Text):
	case s.Has(factcheck.Check):
		return Edit{Action: Replace, Text: words.T("pretest.fix.unchecked", s.Text)}, true
	case s.Has(factcheck.Promise):
		return Edit{Action: Replace, Text: words.T("pretest.fix.undated", s.Text)}, true
	}
	return Edit{}, false
}

// askEditor returns the model's edits, less any to a sentence that was not flagged, and with a blank
// for whatever they invent.
func (t Tester) askEditor(ctx context.Context, sentences []factcheck.Sentence, lacks []Omission) (edits []Edit, _ error) {
	type view struct {
		Briefing  string
		Facts     []presets.Fact
		Sentences []factcheck.Sentence
		Lacks     []string
	}
	type answer struct {
		Edits []struct {
			Sentence  int
			Action    Action
			Statement string
			Facts     []int
		}
		Names []string
	}
	v, draft := view{Briefing: t.Briefing(), Facts: t.Private, Sentences: sentences}, []string{}
	for _, lack := range lacks {
		v.Lacks = append(v.Lacks, lack.Why)
	}
	for _, s := range sentences {
		draft = append(draft, s.Text)
	}
	const mostNames, mostTold, spareTokens = 30, 10, 800
	a, err := prompt.Question[view, answer]{
		Name: "redline", Temperature: 0.2, MaxTokens: spareTokens + len(strings.Join(draft, ""))/3, Needs: draft,
		Schema: prompt.Object(prompt.List("edits", len(sentences)+mostAdded, prompt.Object(
			prompt.Whole("sentence", 1, len(sentences)),
			prompt.OneOf("action", Actions),
			prompt.Text("statement"),
			prompt.List("facts", mostTold, prompt.Whole("", 0, len(t.Private)).Schema),
		)), prompt.List("names", mostNames, prompt.Text("").Schema)),
	}.Ask(ctx, t.asker(), v)

	open := strings.Join(append(draft, t.Briefing(), t.Organisation), "\n")
	given := factcheck.GivenIn(append(factcheck.Texts(t.Private), open)...)
	for _, e := range a.Edits {
		was := sentences[e.Sentence-1]
		edit := Edit{Sentence: e.Sentence, Action: e.Action, Text: given.Blank(i18n.In(t.Lang), lang.OneLine(e.Statement), a.Names)}
		switch {
		case e.Action == Add && (edit.Text == "" || lists.Count(edits, func(e Edit) bool { return e.Action == Add }) == mostAdded),
			e.Action != Add && (len(was.Flags) == 0 || edit.Text == was.Text || slices.ContainsFunc(edits, changes(e.Sentence))):
			continue
		case e.Action == Cut || edit.Text == "":
			edit.Action, edit.Text = Cut, ""
		default:
			for i, fact := range t.Private {
				if slices.Contains(e.Facts, i+1) {
					edit.Tells = append(edit.Tells, fact.Text)
				}
			}
			corrects := e.Action == Replace && slices.ContainsFunc(was.Flags, func(f factcheck.Flag) bool { return f.Private })
			edit.Private = edit.Tells != nil || corrects || t.drawsOnPrivate(edit.Text, open, a.Names)
		}
		edits = append(edits, edit)
	}
	return edits, err
}

// drawsOnPrivate reports whether a text has a figure, a date or a name that only the private facts give,
// or two such words of one fact. Open is all that is not private.
func (t Tester) drawsOnPrivate(text, open string, names []string) bool {
	public := reading.SharedWords(text, open)
	return factcheck.GivenIn(open).Blank(t.Words, text, names) != text || slices.ContainsFunc(t.Private, func(fact presets.Fact) bool {
		return lists.Count(reading.SharedWords(text, fact.Text), func(word string) bool { return !slices.Contains(public, word) }) > 1
	})
}

// redline makes the edits, and keeps the draft's paragraphs.
func redline(draft string, sentences []factcheck.Sentence, edits []Edit) string {
	written := lang.Of(draft)
	var out strings.Builder
	var gap string // the widest since the last words that were kept
	for i, s := range sentences {
		before, rest, _ := strings.Cut(draft, s.Text)
		if draft = rest; strings.Count(before, "\n") >= strings.Count(gap, "\n") {
			gap = before
		}
		parts := []string{s.Text}
		for _, edit := range edits {
			switch {
			case edit.Sentence != i+1:
			case edit.Action == Add:
				parts = append(parts, edit.Text)
			default:
				parts[0] = edit.Text
			}
		}
		if text := written.Prose(parts...); text != "" {
			out.WriteString(gap + text)
			gap = ""
		}
	}
	return strings.TrimSpace(out.String())
}
