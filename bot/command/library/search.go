package library

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/app"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/rag/document"
	"crisisdrill/rag/opinion"
	"crisisdrill/rag/web"
	"crisisdrill/sim"
)

func searchCommands() []command.Command {
	var kinds []chat.Choice
	for _, kind := range web.Kinds {
		kinds = append(kinds, chat.Choice{Label: string(kind), Value: string(kind)})
	}
	return []command.Command{
		{Name: "search", Typed: true, Run: command.Of(request.searchWeb), Options: []chat.Option{command.Option("kind", chat.Word, kinds...), command.TextOption("option.search_text")}},
		{Name: "search.scenario", Run: command.Of(request.searchScenario)},
		{Name: "search.form", Run: command.Of(request.askSearch)},
		{Name: "search.keep", Run: command.Of(func(r request, ctx context.Context) error { return r.Job(ctx, r.keepResults) })},
	}
}

// findings are the results of one search, which wait for someone to keep them.
type findings struct {
	Kind    web.Kind     `json:"kind"`
	Subject string       `json:"subject"`
	Results []web.Result `json:"results"`
}

func (r request) kindField() chat.Field {
	return chat.Field{
		Name: "kind", Label: r.T("option.kind"), Choices: command.NamedChoices(r.Words, "web.kind", web.Kinds),
		Value: cmp.Or(r.Arg("kind"), string(web.News)),
	}
}

func (r request) engines() string { return r.Words.List(r.Web.Engines()) }

// subjectOf makes a search's subject from what the briefing has already told everyone.
func subjectOf(s *sim.State, kind web.Kind) string {
	subject := s.Scenario.Organisation
	if kind != web.Background {
		subject = s.Scenario.Title
		if !strings.Contains(subject, s.Scenario.Organisation) {
			subject = s.Scenario.Organisation + " " + subject
		}
	}
	return lang.Clip(subject, web.MaxQuery)
}

// searchWeb searches for the words given. With none it proposes some, and sends nothing.
func (r request) searchWeb(ctx context.Context) error {
	s := r.Drill
	switch {
	case len(r.Web.Engines()) == 0:
		return i18n.NewProblem("web.off")
	case r.Arg("text") != "":
		return r.searchFor(ctx, func(web.Kind) string { return r.Arg("text") })
	case s == nil:
		return r.askSearch(ctx)
	}
	card := chat.Say(r.T("web.confirm", r.engines()))
	card.Title = r.T("web.title")
	for _, kind := range web.Kinds {
		label := r.T("web.kind." + string(kind))
		card.Sections = append(card.Sections, chat.Section{Lead: label, Quote: kind.Query(subjectOf(s, kind))})
		card.Buttons = append(card.Buttons, chat.Button{Label: label, Command: r.Draw.Drill(s).Command("search.scenario").With("kind", string(kind))})
	}
	card.Buttons = append(card.Buttons, chat.Button{Label: r.T("web.edit"), Command: chat.Command{Name: "search.form"}})
	return r.Reply(ctx, card)
}

func (r request) searchScenario(ctx context.Context) error {
	s := r.Drill
	return r.searchFor(ctx, func(kind web.Kind) string { return subjectOf(s, kind) })
}

func (r request) askSearch(ctx context.Context) error {
	s := r.Drill
	words := chat.Field{Name: "text", Label: r.T("option.search_text"), Hint: r.T("web.words_hint", r.engines()), MaxLength: web.MaxQuery}
	if s != nil {
		words.Value = subjectOf(s, web.News)
	}
	return r.Ask(ctx, chat.Form{Title: r.T("web.title"), Command: chat.Command{Name: "search"}, Fields: []chat.Field{words, r.kindField()}})
}

func (r request) searchFor(ctx context.Context, subject func(web.Kind) string) error {
	kind, err := r.AnswerTo(r.kindField())
	if err != nil {
		return err
	}
	found := findings{Kind: web.Kind(kind), Subject: subject(web.Kind(kind))}
	if err := r.Say(ctx, "web.searching"); err != nil {
		return err
	}
	if found.Results, err = r.Web.SearchFor(ctx, found.Kind, found.Subject, lang.Of(found.Subject)); err != nil {
		return err
	}
	if len(found.Results) == 0 {
		return r.Say(ctx, "web.none", found.Subject)
	}
	id := r.Caller.NewID()
	if err := app.Hold(ctx, r.App, r.Caller.Room, id, found); err != nil {
		return err
	}
	return r.Reply(ctx, r.findingsCard(id, found, 0))
}

// A selection has a bit for each result. It travels in the buttons, so the findings never change.
type selection int

func (s selection) has(index int) bool { return s&(1<<index) != 0 }

// findingsCard offers the results that have not been kept.
func (r request) findingsCard(id string, found findings, kept selection) chat.Card {
	const longestSnippet = 200
	keep := func(chosen selection) chat.Command {
		return chat.Command{Name: "search.keep", Args: chat.Args{"held": id, "kept": strconv.Itoa(int(kept)), "keep": strconv.Itoa(int(chosen))}}
	}
	card := chat.Card{Title: r.T("web.results", found.Subject), Footer: r.T("web.keep_hint")}
	if found.Kind == web.Comments {
		card.Footer = r.T("web.keep_hint_comments")
	}
	var rest selection
	for i, result := range found.Results {
		if !kept.has(i) {
			rest |= 1 << i
			card.Sections = append(card.Sections, chat.Section{
				Heading: fmt.Sprintf("%d. %s", i+1, result.Title), Text: lang.Clip(result.Snippet, longestSnippet), Note: web.Label(result.URL),
			})
			card.Buttons = append(card.Buttons, chat.Button{Label: r.T("web.keep", i+1), Command: keep(1 << i)})
		}
	}
	switch len(card.Buttons) {
	case 0:
		card.Footer = ""
	case 1:
	default:
		card.Buttons = append(card.Buttons, chat.Button{Label: r.T("web.keep_all"), Command: keep(rest), Style: chat.Primary})
	}
	return card
}

func (r request) keepResults(ctx context.Context) error {
	found, err := app.Held[findings](ctx, r.App, r.Caller.Room, r.Arg("held"))
	if err != nil {
		return err
	}
	kept, _ := r.Whole("kept", 0) // a button's own numbers
	keep, _ := r.Whole("keep", 0)
	var chosen []web.Result
	for i, result := range found.Results {
		if selection(keep).has(i) {
			chosen = append(chosen, result)
		}
	}
	var outcome chat.Section
	if found.Kind == web.Comments {
		outcome, err = r.importComments(ctx, r.asComments(found.Subject, chosen))
	} else {
		outcome, err = r.keepPages(ctx, chosen)
	}
	if err != nil {
		return err
	}
	card := r.findingsCard(r.Arg("held"), found, selection(kept|keep))
	card.Sections = append([]chat.Section{outcome}, card.Sections...)
	return r.Reply(ctx, card)
}

func (r request) asComments(subject string, results []web.Result) opinion.Set {
	set := opinion.Set{Source: r.T("web.comments_source", subject)}
	for _, result := range results {
		set.Comments = append(set.Comments, cmp.Or(result.Snippet, result.Title))
	}
	return set
}

// keepPages adds each result's page or, where a site refuses programs, what the engine quoted of it.
func (r request) keepPages(ctx context.Context, results []web.Result) (chat.Section, error) {
	inputs, excerpted := make([]document.Input, len(results)), make([]bool, len(results))
	for i, result := range results {
		page := r.Web.Input(result.URL)
		inputs[i] = document.Input{Name: page.Name, Load: func(ctx context.Context) (document.File, error) {
			file, err := page.Load(ctx)
			if err == nil {
				_, err = file.Read(ctx)
			}
			if excerpted[i] = err != nil && result.Snippet != ""; !excerpted[i] {
				return file, err
			}
			return document.Written(page.Name, result.Title+"\n"+result.Snippet).Load(ctx)
		}}
	}
	section, err := r.importDocuments(ctx, inputs)
	for i, input := range inputs {
		if excerpted[i] {
			section.Text += "\n" + r.T("web.excerpt_only", input.Name)
		}
	}
	return section, err
}
