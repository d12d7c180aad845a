package cards

import (
	"math"
	"strconv"
	"time"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/app/author"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// ControlCard implements [Thread].
func (v View) ControlCard() chat.Card {
	if !v.Live() {
		return v.controlCard(v.Summary(), nil)
	}
	buttons := v.ClockButtons()
	if v.CurrentRound().Statement == nil {
		buttons = append(buttons, v.button("button.pick", "strategy"), v.button("button.compare", "compare"))
	}
	if v.UsesInbox() {
		buttons = append(buttons, v.button("button.inbox", "inbox"))
	}
	return v.controlCard(v.Summary(), append(buttons,
		v.button("button.secrets", "control.secrets"), v.button("sheet.button", "control.sheet"),
		v.button("button.news", "control.news"), v.button("button.speak", "control.speak"),
		v.button("button.cast", "cast"), v.button("button.rules", "control.rules"), v.button("plan.button.open", "objectives"),
		v.button("button.hand_over", "control.hand_over"),
		chat.Button{Label: v.t("button.stop"), Command: v.Command("stop"), Style: chat.Danger},
	))
}

// ClockButtons pause or resume the drill, and lead to the pace of a timed one.
func (v View) ClockButtons() []chat.Button {
	if !v.Settings.Timed() {
		return []chat.Button{v.pauseButton()}
	}
	return []chat.Button{v.pauseButton(), v.button("button.clock", "control.clock")}
}

func (v View) pauseButton() chat.Button {
	action := "pause"
	if v.Status == sim.StatusPaused {
		action = "resume"
	}
	return chat.Button{Label: v.t("button." + action), Command: v.Command("control").With("action", action), Style: chat.Primary}
}

// SecretsCard shows the facilitator, and nobody else, what is hidden and what is yet to break.
func (v View) SecretsCard() chat.Card {
	card := chat.Card{Title: v.t("secrets.title"), Colour: ColourNews}
	for _, fact := range v.Scenario.Facts {
		standing := v.t("secrets.known_by", v.holders(fact))
		if v.Revealed(fact.ID) {
			standing = v.t("secrets.revealed")
		}
		card.Sections = append(card.Sections, chat.Section{Quote: fact.Text, Note: standing})
	}
	var choices []chat.Choice
	for _, inject := range v.UnfiredInjects() {
		section := chat.Section{Heading: "⚡ " + inject.Title, Text: inject.Text, Note: v.trigger(inject)}
		for _, id := range inject.Reveals {
			fact, _ := v.Fact(id)
			section.Note = joined(section.Note, v.t("secrets.reveals", lang.Clip(fact.Text, 50)))
		}
		card.Sections = append(card.Sections, section)
		choices = append(choices, chat.Choice{Label: inject.Title, Value: inject.ID})
	}
	if len(choices) > 0 && v.Live() {
		card.Menu = &chat.Menu{Prompt: v.t("secrets.fire"), Command: v.Command("control.fire"), Arg: "inject", Choices: lists.First(choices, chat.MaxChoices)}
	}
	if len(card.Sections) == 0 {
		card.Sections = []chat.Section{{Text: v.t("secrets.none")}}
	}
	return v.Marked(card)
}

func (v View) holders(fact presets.Fact) string {
	return v.list(append([]string{v.t("secrets.you")}, v.legend().Holders(fact)...))
}

func (v View) trigger(inject presets.Inject) string {
	if !v.Settings.Timed() {
		if inject.When.Minute > 0 { // minutes count only on a clock
			inject.When.Minute, inject.When.Round = 0, max(inject.When.Round, 1)
		}
		return v.legend().When(inject)
	}
	conditions := v.legend().Provisos(inject)
	if at := v.ScheduleOf(inject.When); at > 0 || len(conditions) == 0 {
		conditions = append([]string{v.t("trigger.time", v.TimeOfDay(at))}, conditions...)
	}
	return joined(conditions...)
}

func (v View) legend() author.Legend {
	return author.Legend{Scenario: v.Scenario, Words: v.words()}
}

// PaceCard is the facilitator's private panel for the clock.
func (v View) PaceCard() chat.Card {
	speed := v.Settings.Speed
	card := chat.Card{
		Title:    v.ClockLine(),
		Sections: []chat.Section{{Text: v.t("clock.speed_is", FormatSpeed(speed)), Note: v.t("clock.skip_note")}},
		Buttons:  []chat.Button{v.pauseButton()},
	}
	if v.Status == sim.StatusRunning {
		card.Buttons = append(card.Buttons, v.button("button.skip_next", "control.skip"))
		for _, by := range []time.Duration{v.Period() / 12, v.Period() / 4} {
			skip := v.Command("control.skip").With("amount", strconv.Itoa(int(by.Minutes())))
			card.Buttons = append(card.Buttons, chat.Button{Label: "+" + v.words().Span(by), Command: skip})
		}
	}
	offer := func(labelKey string, to float64) {
		if typed := FormatSpeed(to); typed != FormatSpeed(speed) {
			card.Buttons = append(card.Buttons, chat.Button{Label: v.t(labelKey, typed), Command: v.Command("control.speed").With("amount", typed)})
		}
	}
	offer("button.slower", max(speed/2, sim.MinSpeed))
	offer("button.faster", min(speed*2, sim.MaxSpeed))
	card.Buttons = append(card.Buttons, v.button("button.speed", "control.speed"))
	return card
}

// FormatSpeed writes a speed to one decimal, as [sim.ParseSpeed] reads it.
func FormatSpeed(speed float64) string {
	return strconv.FormatFloat(math.Round(10*speed)/10, 'f', -1, 64)
}
