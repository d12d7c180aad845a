package write

import (
	"context"
	"errors"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/app/author"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func (r request) newScenario(ctx context.Context) error {
	if text := r.Arg("text"); lang.Of(text) == lang.Chinese {
		r.Speak(lang.Chinese)
	}
	if err := r.UseLang(); err != nil {
		return err
	}
	if r.Arg("text") == "" && len(r.Action.Files) == 0 && !r.Has("form") {
		return r.askForMaterial(ctx)
	}
	return r.Job(ctx, func(ctx context.Context) error {
		draft, err := r.Drafts(r.Caller).Get(ctx, r.Caller.NewID()) // it is there if the action was delivered before
		if errors.Is(err, author.ErrNoDraft) {
			draft, err = r.makeDraft(ctx)
		}
		if mistakes, faulty := errors.AsType[presets.Mistakes](err); faulty {
			return mistakeList(mistakes)
		}
		if err != nil {
			return err
		}
		return r.Reply(ctx, r.Draw.ViewDraft(draft).Overview())
	})
}

func (r request) makeDraft(ctx context.Context) (author.Draft, error) {
	if err := r.Drafts(r.Caller).MustHaveRoom(ctx); err != nil {
		return author.Draft{}, err
	}
	r.Caller.Say("author.reading")
	wanted := author.Request{Text: r.Arg("text"), Files: r.Uploads()}
	if r.Arg("lang") != "" {
		wanted.Lang = r.Words.Lang
	}
	result, err := r.Draft(ctx, r.Caller, wanted, func(l lang.Lang, title string) {
		r.Speak(l)
		r.Caller.Say("author.outlined", title)
	})
	if reason, failed := errors.AsType[sim.Reason](err); failed {
		r.Log.Warn("could not draft a scenario", "room", r.Caller.Room.String(), "error", err)
		err = i18n.NewProblem("author.failed", reason.In(r.Words.Lang))
	}
	draft := author.Draft{ID: r.Caller.NewID(), Scenario: result.Scenario, Warnings: result.Warnings}
	if err == nil {
		err = r.MustNotBeCancelled(ctx, r.Caller)
	}
	if err != nil {
		return draft, err
	}
	return draft, r.Drafts(r.Caller).Add(ctx, draft)
}

// mistakeList is a file's mistakes, as many as suit a card.
type mistakeList presets.Mistakes

func (m mistakeList) Error() string { return m.In(lang.English) }

func (m mistakeList) In(l lang.Lang) string {
	const most = 20
	words := i18n.In(l)
	text := words.T("author.mistakes", len(m)) + "\n" + presets.Mistakes(lists.First(m, most)).In(l)
	if len(m) > most {
		text += "\n" + words.T("author.more_mistakes", len(m)-most)
	}
	return text
}

func (r request) askForMaterial(ctx context.Context) error {
	if !r.Voices.Offline() {
		return r.askForNew(ctx, r.T("author.form.text"), r.T("author.form.text_hint"))
	}
	card := chat.Say(author.ErrOffline.In(r.Words.Lang))
	card.Buttons = []chat.Button{
		{Label: r.T("author.button.manage"), Command: r.InLang("scenarios").With("manage", "1")},
		{Label: r.T("author.button.import"), Command: r.InLang("new.import")},
	}
	return r.Reply(ctx, card)
}

func (r request) askForFile(ctx context.Context) error {
	if err := r.UseLang(); err != nil {
		return err
	}
	return r.askForNew(ctx, r.T("author.form.pasted"), "")
}

func (r request) askForNew(ctx context.Context, label, hint string) error {
	submit := chat.Command{Name: "new"}.With("form", "1")
	if r.Action.Command.Name == "new" {
		submit = submit.With("lang", r.Arg("lang"))
	}
	return r.Ask(ctx, chat.Form{Title: r.T("author.form.new"), Command: submit, Fields: []chat.Field{
		{Name: "text", Label: label, Hint: hint, Long: true, Optional: true},
		{Name: "file", Label: r.T("author.form.file"), Hint: r.T("author.form.file_hint"), Upload: true, Optional: true},
	}})
}

func (r request) listDrafts(ctx context.Context) error {
	if err := r.UseLang(); err != nil {
		return err
	}
	drafts, err := r.Drafts(r.Caller).List(ctx)
	if err != nil {
		return err
	}
	card := chat.Card{Title: r.T("author.drafts"), Buttons: []chat.Button{
		{Label: r.T("author.button.new"), Command: chat.Command{Name: "new"}, Style: chat.Primary},
		{Label: r.T("author.button.import"), Command: r.InLang("new.import")},
		{Label: r.T("author.button.manage"), Command: r.InLang("scenarios").With("manage", "1")},
	}}
	if len(drafts) == 0 {
		card.Sections = []chat.Section{{Text: r.T("author.no_drafts")}}
		return r.Reply(ctx, card)
	}
	card.Menu = &chat.Menu{Prompt: r.T("author.open_draft"), Command: chat.Command{Name: "new.show"}, Arg: "draft"}
	for _, draft := range drafts {
		label := draft.Scenario.Title + " · " + draft.Changed.UTC().Format("2006-01-02 15:04 UTC")
		card.Sections = append(card.Sections, chat.Section{Text: label})
		card.Menu.Choices = append(card.Menu.Choices, chat.Choice{Label: label, Value: draft.ID})
	}
	card.Menu.Choices = lists.First(card.Menu.Choices, chat.MaxChoices)
	return r.Reply(ctx, card)
}
