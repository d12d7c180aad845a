package cards

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/app/factcheck"
	"crisisdrill/internal/app/pretest"
	"crisisdrill/internal/i18n"
)

var flagSigns = map[factcheck.Kind]string{
	factcheck.False: "❌", factcheck.Threat: "⚠️", factcheck.Blame: "⚠️", factcheck.NonApology: "⚠️",
	factcheck.Blank: "✏️", factcheck.Check: "🔍", factcheck.Liability: "⚖️", factcheck.Promise: "📅",
}

// PretestFlags is the first part of a pre-test: the verdict, and each flagged sentence, the gravest first.
func PretestFlags(r *pretest.Result, privateFacts int) chat.Card {
	words := i18n.In(r.Lang)
	card := chat.Card{
		Title: "🧪 " + joined(words.T("pretest.title"), r.Verdict), Colour: ColourResult,
		Sections: []chat.Section{{Note: words.T("pretest.checked", len(r.Sentences), privateFacts)}},
	}
	var flagged []int
	for i, s := range r.Sentences {
		if len(s.Flags) > 0 {
			flagged = append(flagged, i)
		}
	}
	gravest := func(i int) factcheck.Kind { return r.Sentences[i].Flags[0].Kind }
	slices.SortStableFunc(flagged, func(a, b int) int { return gravest(a).Rank() - gravest(b).Rank() })
	for _, i := range flagged {
		s := r.Sentences[i]
		card.Sections = append(card.Sections, chat.Section{
			Heading: flagSigns[gravest(i)] + " " + joined(words.T("pretest.sentence", i+1), s.Kinds(words)), Quote: s.Text, Text: lines(s.Reasons(words)),
		})
	}
	switch {
	case len(flagged) == 0:
	case gravest(flagged[0]) == factcheck.False:
		card.Colour = ColourAlert
	case gravest(flagged[0]).Rank() <= factcheck.Check.Rank():
		card.Colour = ColourNews
	}
	return card
}

// PretestCard is a whole pre-test. Its page and buttons are the caller's to add.
func PretestCard(test pretest.Test) chat.Card {
	card, rest := PretestFlags(test.Result, len(test.Situation.Private)), PretestRest(test)
	card.Sections, card.Footer = append(card.Sections, rest.Sections...), rest.Footer
	return card
}

// PretestRest is what follows the flags.
func PretestRest(test pretest.Test) chat.Card {
	r, words := test.Result, i18n.In(test.Result.Lang)
	card := chat.Card{Footer: words.T("pretest.caveat")}
	for _, note := range r.Notes {
		card.Sections = append(card.Sections, chat.Section{Text: "⚠️ " + note})
	}
	add := func(shown bool, section chat.Section) {
		if shown {
			card.Sections = append(card.Sections, section)
		}
	}
	var missing, questions []string
	for _, lack := range r.Missing {
		missing = append(missing, "• "+joined(lack.Name(words), lack.Why))
	}
	for i, question := range r.Questions {
		questions = append(questions, fmt.Sprintf("%d. %s", i+1, question))
	}
	add(missing != nil, chat.Section{Heading: words.T("pretest.missing"), Text: lines(missing)})
	add(r.Redline != "" || len(r.Edits) > 0, redlineSection(words, r))
	add(r.Headline != "", chat.Section{Heading: r.HeadlineTitle(words), Text: r.Headline})
	add(questions != nil, chat.Section{Heading: words.T("pretest.questions"), Text: lines(questions)})
	add(len(r.Reactions) > 0, chat.Section{Heading: words.T("pretest.reactions"), Note: words.T("pretest.reactions.note")})
	for _, reaction := range r.Reactions {
		lead := joined([]string{"🔴", "🔴", "⚪", "🟢", "🟢"}[reaction.Verdict+2]+" "+reaction.Name, reaction.Takes(words))
		if test.Situation.Cast != nil { // a stock stakeholder's name says what they are
			lead = joined(lead, reaction.Role.Role().Name[words.Lang])
		}
		if reaction.Sharpest {
			lead = joined(lead, "🔥 "+words.T("pretest.sharpest"))
		}
		add(true, chat.Section{Lead: lead, Quote: reaction.Reply})
	}
	return card
}

func redlineSection(words i18n.Words, r *pretest.Result) chat.Section {
	section := chat.Section{Heading: words.T("pretest.redline")}
	if len(r.Edits) == 0 {
		section.Text = words.T("pretest.redline.none")
		return section
	}
	var changes, told []string
	for _, action := range pretest.Actions {
		var numbers []string
		for _, edit := range r.Edits {
			if edit.Action == action {
				numbers = append(numbers, strconv.Itoa(edit.Sentence))
			}
		}
		if numbers != nil {
			changes = append(changes, words.T("pretest.redline."+string(action), words.List(slices.Compact(numbers))))
		}
	}
	for _, edit := range r.Edits {
		if len(edit.Tells) > 0 {
			told = append(told, "🔓 "+words.T("pretest.cited", words.T("pretest.redline.tells", edit.Sentence), strings.Join(edit.Tells, " ")))
		}
	}
	if factcheck.HasBlank(r.Redline) {
		told = append(told, "✏️ "+words.T("pretest.redline.blanks"))
	}
	section.Lead, section.Quote, section.Note = joined(changes...), r.Redline, lines(told)
	return section
}
