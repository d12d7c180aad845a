package cards

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/lang"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// A reading comes from the words alone, so nothing here can give away a hidden fact.

// Reading says how an own wording is read, or nothing if a model reads it.
func (v View) Reading(option sim.Option) []chat.Section {
	if !v.Settings.Offline() || option.Author == nil {
		return nil
	}
	r := option.Reading()
	var found, foreign, empty []string
	for i := range r.Sentences {
		number, points := strconv.Itoa(i+1), v.sentenceReading(r, i)
		for _, point := range points {
			found = append(found, fmt.Sprintf("(%s) %s", number, point))
		}
		switch {
		case len(points) > 0:
		case slices.Contains(r.Foreign, i):
			foreign = append(foreign, number)
		default:
			empty = append(empty, number)
		}
	}
	section := chat.Section{Heading: v.t("reading.title", option.Letter), Text: lines(found)}
	switch {
	case len(foreign) > 0 && len(found) == 0:
		section.Text = v.t("reading.all_foreign")
	case len(found) == 0:
		section.Text = v.t("reading.all_empty")
	default:
		section.Note = joined(v.numbered("reading.foreign", foreign), v.numbered("reading.empty", empty))
	}
	return []chat.Section{section}
}

func (v View) numbered(key string, sentences []string) string {
	if len(sentences) == 0 {
		return ""
	}
	return v.t(key, v.list(sentences))
}

// sentenceReading lists what one sentence does, with the words that make each move.
func (v View) sentenceReading(r reading.Reading, i int) (points []string) {
	const quoteRoom = 80
	o := r.Of(i)
	var quotes []string
	names := map[string][]string{}
	for _, kind := range o.Moves {
		at := slices.IndexFunc(r.Moves, func(m reading.Move) bool { return m.Sentence == i && m.Kind == kind && m.Plain() })
		words := r.Moves[at].Words
		if names[words] == nil {
			quotes = append(quotes, words)
		}
		names[words] = append(names[words], v.moveName(kind))
	}
	for _, words := range quotes {
		points = append(points, v.t("reading.move", lang.Clip(words, quoteRoom), v.list(names[words])))
	}
	if v.Settings.Timed() {
		o.Hours = r.HoursFrom(v.Opens()+v.Now(), i)
	}
	const day = 24
	switch {
	case !o.Promises:
	case o.Hours == 0:
		points = append(points, v.t("reading.promise"))
	case o.Hours > day && math.Mod(o.Hours, day) == 0:
		points = append(points, v.t("reading.promise_days", int(o.Hours/day)))
	default:
		points = append(points, v.t("reading.promise_within", v.words().Span(time.Duration(o.Hours*float64(time.Hour)))))
	}
	if o.Done {
		points = append(points, v.t("reading.done"))
	}
	return points
}

func (v View) moveName(kind reading.Kind) string { return v.t("reading.kind." + string(kind)) }

func (v View) readingCommand(option sim.Option) chat.Command {
	return v.BallotCommand("reading").With("option", option.Letter)
}

// ownCorrections lead the reader back to how their own wordings are read, once their private card has gone.
func (v View) ownCorrections(b sim.Ballot) (buttons []chat.Button) {
	for _, option := range b.Wordings() {
		if v.Settings.Offline() && option.Author.ID == v.reader {
			buttons = append(buttons, chat.Button{Label: v.t("reading.button.correct_option", option.Letter), Command: v.readingCommand(option).With("from", "1")})
		}
	}
	return buttons
}

// Proposal confirms an own wording to its author, with how it is read and what they can do next.
func (v View) Proposal(option sim.Option) chat.Card {
	letter := option.Letter
	card := chat.Say(v.t("say.added", letter))
	if !v.Settings.Timed() {
		card.Title = v.t("summary.round", v.Current)
	}
	card.Buttons = []chat.Button{
		{Label: v.t("button.vote_for", letter), Command: v.BallotCommand("vote").With("option", letter)},
		{Label: v.t("button.publish"), Command: v.BallotCommand("strategy").With("option", letter), Style: chat.Primary},
		{Label: v.t("button.withdraw"), Command: v.BallotCommand("withdraw").With("option", letter)},
	}
	if read := v.Reading(option); read != nil {
		card.Sections = append(card.Sections, read...)
		card.Buttons = append(card.Buttons, chat.Button{Label: v.t("reading.button.correct"), Command: v.readingCommand(option).With("from", "1")})
	}
	return card
}

// SentencePicker asks which sentence to correct, offering a menu's worth from one that counts from 1.
func (v View) SentencePicker(option sim.Option, from int) chat.Card {
	const labelRoom = 60
	sentences := lang.Sentences(option.Statement)
	card := chat.Say(v.t("reading.which"))
	card.Menu = &chat.Menu{Prompt: v.t("reading.pick_sentence"), Command: v.readingCommand(option), Arg: "sentence"}
	for number := max(from, 1); number <= len(sentences); number++ {
		value := strconv.Itoa(number)
		if len(card.Menu.Choices) == chat.MaxChoices {
			card.Buttons = []chat.Button{{Label: v.t("reading.button.later"), Command: v.readingCommand(option).With("from", value)}}
			break
		}
		card.Menu.Choices = append(card.Menu.Choices, chat.Choice{Label: lang.Clip("("+value+") "+sentences[number-1], labelRoom), Value: value})
	}
	return card
}

// SentenceEditor shows how one sentence, counted from 1, is read, with the means to change each part.
// It has a menu rather than a form, since a Discord form cannot hold a list.
func (v View) SentenceEditor(option sim.Option, number int) chat.Card {
	r := option.Reading()
	o, edit := r.Of(number-1), v.readingCommand(option).With("sentence", strconv.Itoa(number))
	section := chat.Section{Quote: r.Sentences[number-1], Text: lines(v.sentenceReading(r, number-1)), Note: v.t("reading.how")}
	if section.Text == "" {
		section.Text = v.t("reading.nothing")
	}
	card := chat.Card{Sections: []chat.Section{section}, Menu: &chat.Menu{Prompt: v.t("reading.pick_move"), Command: edit, Arg: "move"}}
	for _, kind := range o.Moves {
		card.Menu.Choices = append(card.Menu.Choices, chat.Choice{Label: v.t("reading.remove", v.moveName(kind)), Value: "-" + string(kind)})
	}
	for _, kind := range reading.Kinds() {
		if !slices.Contains(o.Moves, kind) {
			card.Menu.Choices = append(card.Menu.Choices, chat.Choice{Label: v.t("reading.add", v.moveName(kind)), Value: string(kind)})
		}
	}
	button := func(key string, command chat.Command) {
		card.Buttons = append(card.Buttons, chat.Button{Label: v.t(key), Command: command})
	}
	if o.Promises {
		button("reading.button.deadline", edit.With("mark", "promise"))
		button("reading.button.no_promise", edit.With("mark", "-promise"))
	} else {
		button("reading.button.promise", edit.With("mark", "promise"))
	}
	if o.Done {
		button("reading.button.not_done", edit.With("mark", "-done"))
	} else {
		button("reading.button.done", edit.With("mark", "done"))
	}
	card.Buttons = append(card.Buttons, chat.Button{Label: v.t("reading.button.finish"), Command: v.readingCommand(option), Style: chat.Primary})
	return card
}
