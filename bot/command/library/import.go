package library

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/app"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/rag/document"
	"crisisdrill/rag/opinion"
	"crisisdrill/rag/web"
)

var errNothingGiven = i18n.NewProblem("library.nothing_given")

func (r request) addDocuments(ctx context.Context) error {
	const mostAddresses, longestName = 50, 100
	if err := r.AtMost("name", longestName); err != nil {
		return err
	}
	inputs, addresses, text := r.Uploads(), strings.Fields(r.Arg("url")), r.Arg("text")
	if words := strings.Fields(text); slices.ContainsFunc(words, func(word string) bool { return !web.IsAddress(word) }) {
		inputs = append(inputs, document.Written(cmp.Or(r.Arg("name"), r.T("library.pasted", opinion.Glimpse(text))), text))
	} else {
		addresses = append(addresses, words...)
	}
	if len(addresses) > mostAddresses {
		return i18n.NewProblem("library.too_many_addresses", len(addresses), mostAddresses)
	}
	for _, address := range addresses {
		inputs = append(inputs, r.Web.Input(address))
	}
	switch {
	case len(inputs) > 0:
		section, err := r.importDocuments(ctx, inputs)
		if err != nil {
			return err
		}
		return r.Reply(ctx, chat.Card{Sections: []chat.Section{section}})
	case r.Has("form"):
		return errNothingGiven
	}
	return r.Ask(ctx, chat.Form{Title: r.T("library.add"), Command: chat.Command{Name: "kb add"}.With("form", "1"), Fields: []chat.Field{
		{Name: "file", Label: r.T("library.field.files"), Hint: r.T("library.field.files_hint", document.MaxSize>>20), Upload: true, Optional: true},
		{Name: "url", Label: r.T("library.field.urls"), Long: true, Optional: true},
		{Name: "text", Label: r.T("library.field.text"), Hint: r.T("library.field.upload_hint"), Long: true, Optional: true},
		{Name: "name", Label: r.T("library.field.name"), MaxLength: longestName, Optional: true},
	}})
}

// importDocuments adds what it can, and tells what became of each input, the failures first.
func (r request) importDocuments(ctx context.Context, inputs []document.Input) (chat.Section, error) {
	if len(r.Action.Files) > 0 || slices.ContainsFunc(inputs, func(in document.Input) bool { return web.IsAddress(in.Name) }) {
		r.Caller.Say("library.reading", 0, len(inputs))
	}
	outcomes, err := r.AddDocuments(ctx, r.Caller, inputs)
	if err != nil {
		return chat.Section{}, err
	}
	var failed, stored []string
	for _, outcome := range outcomes {
		if outcome.Err == nil {
			stored = append(stored, "✅ "+outcome.In(r.Words))
			continue
		}
		r.Log.Info("a document was not added", "room", r.Caller.Room.String(), "error", outcome.Err)
		failed = append(failed, "⚠️ "+outcome.In(r.Words))
	}

	section := chat.Section{Text: r.lines(append(failed, stored...))}
	if len(outcomes) > 1 {
		section.Note = document.Summary(r.Words, outcomes)
	}
	if len(stored) == 0 && r.Has("form") { // so that the form is not lost
		return section, command.Refusal{Explained: errNothingGiven, Card: chat.Card{Sections: []chat.Section{section}}}
	}
	return section, nil
}

func (r request) addComments(ctx context.Context) error {
	switch {
	case len(r.Action.Files) > 0 || r.Arg("text") != "":
		return r.Job(ctx, r.readComments)
	case r.Has("form"):
		return errNothingGiven
	}
	return r.Ask(ctx, chat.Form{Title: r.T("library.import"), Command: chat.Command{Name: "kb opinions"}.With("form", "1"), Fields: []chat.Field{
		{Name: "file", Label: r.T("library.field.export"), Hint: r.T("library.field.export_hint"), Upload: true, Optional: true},
		{Name: "text", Label: r.T("library.field.comments"), Hint: r.T("library.field.upload_hint"), Long: true, Optional: true},
		{Name: "column", Label: r.T("library.field.column"), Value: r.Arg("column"), Optional: true},
	}})
}

// columnChoices holds, for each file whose comment column is unclear, what each candidate would give.
type columnChoices [][]opinion.Set

func (r request) readComments(ctx context.Context) error {
	inputs := r.Uploads()
	if text := r.Arg("text"); text != "" {
		inputs = append(inputs, document.Written(r.T("library.pasted_comments", opinion.Glimpse(text)), text))
	}
	var (
		card chat.Card
		open columnChoices
	)

	for i, input := range inputs {
		if i < len(r.Action.Files) { // pasted lines take no time
			r.Caller.Say("library.reading", i, len(inputs))
		}
		var section chat.Section
		set, err := opinion.Load(ctx, input, r.Arg("column"))
		if unclear, is := errors.AsType[*opinion.Ambiguous](err); is {
			open = append(open, lists.First(unclear.Candidates, chat.MaxChoices))
			continue
		}
		if err == nil {
			section, err = r.importComments(ctx, set)
		}
		if err != nil && (len(inputs) == 1 || ctx.Err() != nil) {
			return err
		}
		if err != nil {
			section = chat.Section{Text: "⚠️ " + r.Explain(err).Sections[0].Text}
		}
		card.Sections = append(card.Sections, section)
	}
	return r.askColumn(ctx, card, open)
}

// askColumn replies with a card, to which it adds a menu for the first unclear file, if any.
func (r request) askColumn(ctx context.Context, card chat.Card, open columnChoices) error {
	if len(open) > 0 {
		id := r.Caller.NewID()
		if err := app.Hold(ctx, r.App, r.Caller.Room, id, open); err != nil {
			return err
		}
		card.Sections = append(card.Sections, chat.Section{Text: (&opinion.Ambiguous{Candidates: open[0]}).In(r.Words.Lang)})
		card.Menu = &chat.Menu{Prompt: r.T("library.column_prompt"), Command: chat.Command{Name: "kb.column"}.With("held", id), Arg: "n"}
		for i, set := range open[0] {
			card.Menu.Choices = append(card.Menu.Choices, chat.Choice{Label: set.Column, Value: strconv.Itoa(i)})
		}
	}
	return r.Reply(ctx, r.OfferMood(ctx, r.Session, card))
}

func (r request) chooseColumn(ctx context.Context) error {
	open, err := app.Held[columnChoices](ctx, r.App, r.Caller.Room, r.Arg("held"))
	if err != nil {
		return err
	}
	n, err := r.Whole("n", -1)
	if err != nil || len(open) == 0 || n < 0 || n >= len(open[0]) {
		return app.ErrExpired
	}
	return r.Job(ctx, func(ctx context.Context) error {
		section, err := r.importComments(ctx, open[0][n])
		if err == nil {
			err = r.askColumn(ctx, chat.Card{Sections: []chat.Section{section}}, open[1:])
		}
		if err != nil {
			return err
		}
		return r.Unhold(ctx, r.Caller.Room, r.Arg("held"))
	})
}

func (r request) importComments(ctx context.Context, set opinion.Set) (chat.Section, error) {
	result, err := r.ImportComments(ctx, r.Caller, set)
	if err != nil {
		return chat.Section{}, err
	}

	section := chat.Section{Text: result.Describe(r.Words)}
	if result.Failure != nil {
		r.Log.Warn("comments went unclassified", "room", r.Caller.Room.String(), "error", result.Failure)
		section.Text += "\n⚠️ " + result.Shortfall(r.Words)
	}
	return section, nil
}
