package cards

import (
	"cmp"
	"strings"
	"time"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// briefing opens the thread, and introduces the cast in it.
func (v View) briefing(title string) []Message {
	root := chat.Card{
		Title:  "🚨 " + title,
		Colour: ColourAlert,
		Footer: v.t("briefing.fiction"),
		Sections: []chat.Section{
			{Text: v.Scenario.Briefing},
			{Text: v.t("briefing.role", v.Scenario.Organisation), Note: joined(
				v.length(), v.t("briefing.facilitator", v.Facilitator.Name), v.list(v.Scenario.Platforms),
			)},
		},
	}
	root.Sections = append(root.Sections, v.stakesAtStart()...)
	if v.Settings.Offline() {
		root.Sections = append(root.Sections, chat.Section{Note: v.t("briefing.offline")})
	}

	cast := chat.Card{Title: v.t("cast.title")}
	for _, p := range v.Cast {
		cast.Cast = append(cast.Cast, v.briefIntroduction(p))
	}
	if secrets := v.SecretsOf(presets.Company); len(secrets) > 0 {
		cast.Sections = []chat.Section{{Heading: v.t("briefing.secrets"), Text: lines(secrets)}, {Heading: cast.Title}}
		cast.Title = ""
	}
	cast.Buttons = v.talkButtons()
	if v.Parent != "" {
		cast.Buttons = append(cast.Buttons, v.BranchButtons()...)
	}
	if len(v.Scenario.Team) > 0 {
		cast.Buttons = append(cast.Buttons, chat.Button{Label: v.t("button.roles"), Command: v.Command("role")})
	}
	cast.Buttons = append(cast.Buttons, v.InboxButtons()...)
	return []Message{{Card: root, Thread: title}, {Card: cast}}
}

func (v View) length() string {
	if v.Settings.Timed() {
		return v.t("briefing.live", v.TimeOfDay(0), v.TimeOfDay(v.Settings.Length))
	}
	return v.t("briefing.rounds", v.Settings.Rounds)
}

// CastCard introduces the personas as they now stand.
func (v View) CastCard() chat.Card {
	card := chat.Card{Title: v.t("cast.title")}
	for _, p := range v.Cast {
		card.Cast = append(card.Cast, v.introduction(p))
	}
	return card
}

func (v View) introduction(p sim.Persona) chat.Introduction {
	standing := joined(p.Role.Role().Name[v.lang()], p.Band().In(v.words())+" ("+i18n.Signed(p.Stance)+")", v.VenueName(p.Venue))
	return chat.Introduction{Speaker: *SpeakerOf(p.Speaker()), About: standing + "\n" + p.Description}
}

// briefIntroduction is a line about a persona. The cast command has the rest.
func (v View) briefIntroduction(p sim.Persona) chat.Introduction {
	const room = 110
	standing := joined(p.Role.Role().Name[v.lang()], p.Band().In(v.words()), v.VenueName(p.Venue))
	return chat.Introduction{Speaker: *SpeakerOf(p.Speaker()), About: standing + "\n" + lang.Excerpt(p.Description, room)}
}

// PersonaCard shows one persona in full, without what it privately knows and thinks.
func (v View) PersonaCard(p sim.Persona) chat.Card {
	card := chat.Card{Cast: []chat.Introduction{v.introduction(p)}, Colour: p.Role.Role().Colour}
	if p.Style != "" {
		card.Sections = append(card.Sections, chat.Section{Heading: v.t("form.style"), Text: p.Style})
	}
	if p.Wants != "" {
		card.Sections = append(card.Sections, chat.Section{Heading: v.t("form.wants"), Text: p.Wants})
	}
	card.Title, card.Footer = p.Name, v.Figures(p)
	if p.DecisionStyle != "" {
		card.Footer = joined(card.Footer, v.t("decision."+string(p.DecisionStyle)))
	}
	return card
}

func (v View) news(e sim.News, at time.Duration) Message {
	if e.Speaker != nil {
		return v.speech(*e.Speaker, chat.Section{Text: e.Text}, v.VenueName(e.Venue), v.stamp(at))
	}
	card := chat.Card{
		Title:    "⚡ " + joined(cmp.Or(v.stamp(at), v.t("news.title")), e.Title),
		Sections: []chat.Section{{Text: e.Text}},
		Footer:   v.VenueName(e.Venue),
		Colour:   ColourNews,
	}
	for _, id := range e.Reveals {
		section := chat.Section{Note: v.t("news.was_hidden")}
		switch fact, _ := v.Fact(id); {
		case v.Told(fact):
			section.Note = v.t("news.told_first")
		case !strings.Contains(e.Text, fact.Text):
			section.Note = v.t("news.revealed", fact.Text)
		}
		card.Sections = append(card.Sections, section)
	}
	if e.Missed != "" {
		card.Sections = append(card.Sections, chat.Section{Note: v.t("news.missed")})
	}
	if e.Move != nil {
		if p, present := v.Persona(e.Move.Persona); present {
			card.Sections = append(card.Sections, chat.Section{Note: v.t("news.moved", p.Name, v.VenueName(e.Move.Venue))})
		}
	}
	return Message{Card: card}
}
