package write

import (
	"context"
	"errors"
	"slices"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/app"
	"crisisdrill/internal/app/author"
	"crisisdrill/internal/i18n"
	"crisisdrill/presets"
)

// This file holds what the buttons on a draft's cards do.

// onDraft runs a command on the draft that the action names, in that draft's language. A reply may
// replace the card that was clicked, so a refusal leads back to the draft, and hands back a form's answers.
func onDraft(run func(request, context.Context, cards.DraftView) error) func(*command.Request, context.Context) error {
	return command.Of(func(r request, ctx context.Context) error {
		draft, err := r.Drafts(r.Caller).Get(ctx, r.Arg("draft"))
		if err != nil {
			return err
		}
		r.Speak(draft.Scenario.Lang)
		view := r.Draw.ViewDraft(draft)
		err = run(r, ctx, view)
		reason, refused := errors.AsType[i18n.Explained](err)
		if !refused {
			return err
		}
		card := r.Explain(err)
		for _, name := range []string{"title", "organisation", "name", "from", "question", "says", "missed", "won", "lost", "holders", "like", "cues"} {
			if written := r.Arg(name); written != "" {
				card.Sections = append(card.Sections, chat.Section{Quote: written})
			}
		}
		card.Footer, card.Buttons = r.T("author.unchanged"), []chat.Button{view.Back("")}
		return command.Refusal{Explained: reason, Card: card}
	})
}

var errNoEntry = i18n.NewProblem("author.no_entry")

func (r request) showDraft(ctx context.Context, draft cards.DraftView) error {
	return r.showPart(ctx, draft, cards.Part(r.Arg("part")), r.Arg("item"))
}

// showPart shows an entry, or with no id its part, or with no part the whole draft.
func (r request) showPart(ctx context.Context, draft cards.DraftView, part cards.Part, id string) error {
	if !slices.Contains(cards.Parts, part) {
		return r.Reply(ctx, draft.Overview())
	}
	if id == "" {
		const perPage = 12
		var card chat.Card
		entries := command.PageOf(r.Request, &card, draft.Back(part).Command, draft.Entries(part), perPage)
		return r.Reply(ctx, draft.List(card, part, entries))
	}
	card, found := draft.Entry(part, id)
	if !found {
		return errNoEntry
	}
	return r.Reply(ctx, card)
}

func (r request) removeEntry(ctx context.Context, draft cards.DraftView) error {
	part, id := cards.Part(r.Arg("part")), r.Arg("item")
	if !r.Has("sure") {
		entry, found := draft.Entry(part, id)
		if !found {
			return errNoEntry
		}
		question := r.T("author.remove_sure", entry.Sections[0].Heading)
		if tellers := tellersOf(draft.Scenario, id); part == cards.PartFacts && len(tellers) > 0 {
			question += "\n" + r.T("author.still_told", draft.Legend.List(tellers))
		}
		return r.AskIfSure(ctx, question, "button.remove", draft.Back(part).Command.With("item", id))
	}
	edited, err := r.Drafts(r.Caller).Edit(ctx, draft.ID, func(d *author.Draft) error {
		switch s := d.Scenario; part {
		case cards.PartCast:
			remove(&s.Personas, personaID, id)
		case cards.PartFacts:
			remove(&s.Facts, factID, id)
		case cards.PartInjects, cards.PartRequests:
			remove(&s.Injects, injectID, id)
		case cards.PartSources:
			remove(&s.Sources, sourceID, id)
		case cards.PartStakes:
			remove(&s.Stakes, stakeID, id)
		case cards.PartCrowd:
			remove(&s.Crowd.Segments, segmentID, id)
		case cards.PartRumours:
			remove(&s.Crowd.Rumours, rumourID, id)
		case cards.PartResources:
			remove(&s.Resources, resourceID, id)
		case cards.PartTeam:
			remove(&s.Team, seatID, id)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return r.showPart(ctx, r.Draw.ViewDraft(edited), part, "")
}

func remove[Entry any](list *[]Entry, idOf func(Entry) string, id string) {
	if i := slices.IndexFunc(*list, func(e Entry) bool { return idOf(e) == id }); i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
}

// tellersOf names the injects and sources whose words tell a fact.
func tellersOf(s *presets.Scenario, fact string) (names []string) {
	for _, inject := range s.Injects {
		if slices.Contains(inject.Reveals, fact) {
			names = append(names, "“"+inject.Title+"”")
		}
	}
	for _, source := range s.Sources {
		if slices.Contains(source.Finds, fact) {
			names = append(names, "“"+source.Name+"”")
		}
	}
	return names
}

func (r request) draftSheet(ctx context.Context, draft cards.DraftView) error {
	return r.sendSheet(ctx, draft.Scenario, draft.Back(""))
}

func (r request) downloadDraft(ctx context.Context, draft cards.DraftView) error {
	return r.sendScenario(ctx, draft.Scenario, draft.Back(""))
}

func (r request) discardDraft(ctx context.Context, draft cards.DraftView) error {
	if !r.Has("sure") {
		return r.AskIfSure(ctx, r.T("author.discard_sure", draft.Scenario.Title), "button.delete_sure", draft.Back("").Command)
	}
	if err := r.Drafts(r.Caller).Discard(ctx, draft.ID); err != nil {
		return err
	}
	return r.Say(ctx, "author.discarded")
}

// saveDraft replaces a saved scenario without asking only if the draft is an edit of it, as it still is.
// The argument "over" is the digest of an edition that the person has agreed to replace, and "as" another key.
func (r request) saveDraft(ctx context.Context, draft cards.DraftView) error {
	scenario := *draft.Scenario
	if r.Has("as") {
		scenario.Key = r.Arg("as")
	}
	if err := scenario.Check(); err != nil {
		return err
	}
	if slices.Contains(presets.Keys, scenario.Key) {
		return r.offerOtherKey(ctx, draft, r.T("author.clash_builtin", scenario.Key))
	}
	held, err := r.OwnScenario(ctx, r.Caller, scenario.Key)
	switch {
	case errors.Is(err, author.ErrNotSaved):
	case errors.Is(err, app.ErrForbidden):
		return r.offerOtherKey(ctx, draft, r.T("author.clash_theirs", held.Key, held.Title, held.Author.Name))
	case err != nil:
		return err
	case r.Has("as"):
		return author.ErrKeyTaken
	case held.Edition != draft.Basis && held.Digest != r.Arg("over"):
		return r.offerOtherKey(ctx, draft, r.T("author.clash_yours", held.Key, held.Title, held.Author.Name), chat.Button{
			Label: r.T("author.button.replace"), Command: draft.Command("new.save").With("over", held.Digest), Style: chat.Danger,
		})
	}
	err = r.Saved(r.Caller).Save(ctx, &scenario, held.Edition)
	if errors.Is(err, author.ErrKeyTaken) && held.Key == "" { // by a private scenario, of which nothing may be said
		return r.offerOtherKey(ctx, draft, r.T("author.clash_private", scenario.Key))
	}
	if err != nil {
		return err
	}
	if err := r.Drafts(r.Caller).Discard(ctx, draft.ID); err != nil {
		return err
	}
	return r.sayWhoHas(ctx, scenario.Key)
}

func (r request) offerOtherKey(ctx context.Context, draft cards.DraftView, why string, more ...chat.Button) error {
	key, err := r.Saved(r.Caller).FreeKey(ctx, draft.Scenario.Key)
	if err != nil {
		return err
	}
	card := chat.Say(why)
	card.Buttons = slices.Concat(
		[]chat.Button{{Label: r.T("author.button.save_as", key), Command: draft.Command("new.save").With("as", key), Style: chat.Primary}},
		more, []chat.Button{draft.Back("")},
	)
	return r.Reply(ctx, card)
}
