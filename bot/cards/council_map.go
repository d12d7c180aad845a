package cards

import (
	"cmp"
	"slices"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/charts"
	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/lang"
	"crisisdrill/sim/council"
)

// MapCard is a decision map in words. Its risks are numbered as in the matrix.
func (v CouncilView) MapCard(m council.Map) chat.Card {
	card := chat.Card{Title: "🗺️ " + v.t("council.map"), Colour: ColourResult}
	add := func(heading string, rows []string) {
		card.Sections = append(card.Sections, chat.Section{Heading: heading, Text: cmp.Or(lines(rows), v.t("council.none"))})
	}
	bulleted := func(items []string) []string { return bullets(items, lang.OneLine) }
	var disagreements, tradeoffs, risks []string
	for _, d := range m.Disagreements {
		disagreements = append(disagreements, "• "+d.Topic)
		for _, side := range d.Sides {
			disagreements = append(disagreements, v.t("council.side", v.list(side.Advisors), side.View))
		}
	}
	for _, t := range m.Tradeoffs {
		tradeoffs = append(tradeoffs, v.t("council.tradeoff", t.Option, t.Gain, t.Cost))
	}
	level := func(l council.Level) string { return strings.ToLower(v.t("charts.risks." + string(l))) }
	for i, risk := range m.Risks {
		risks = append(risks, v.t("council.risk", i+1, risk.Name, level(risk.Likelihood), level(risk.Impact), risk.Mitigation))
	}
	add(v.t("council.consensus"), bulleted(m.Consensus))
	add(v.t("council.disagreements"), disagreements)
	add(v.t("council.tradeoffs"), tradeoffs)
	add(v.t("council.unknowns"), bulleted(m.Unknowns))
	add(v.t("council.risks"), risks)
	card.Sections = append(card.Sections, chat.Section{Note: v.t("council.caveat")})
	return card
}

// RiskMatrix draws a map's risks, of which there must be some.
func (v CouncilView) RiskMatrix(m council.Map) (charts.Image, error) {
	chart := charts.Risks{Lang: v.Lang, Title: v.Title()}
	for _, risk := range m.Risks {
		chart.Risks = append(chart.Risks, charts.Risk{
			Name: risk.Name, Likelihood: slices.Index(council.Levels, risk.Likelihood) + 1, Impact: slices.Index(council.Levels, risk.Impact) + 1,
		})
	}
	return v.painter.Risks(chart)
}

// Minutes is a council as a document: its latest map, its advisors, and all that was said.
func (v CouncilView) Minutes() (page.Page, error) {
	blocks := []page.Block{
		page.Heading{Level: 1, Text: v.t("council.title")}, page.Quote{Text: v.Question}, page.Para{Text: v.Summary().Note, Style: page.Small},
	}
	if v.Map != nil {
		blocks = append(blocks, page.Heading{Level: 2, Text: v.t("council.map")})
		blocks = append(blocks, blocksOf(v.MapCard(*v.Map).Sections)...)
	}
	if v.Map != nil && len(v.Map.Risks) > 0 {
		matrix, err := v.RiskMatrix(*v.Map)
		if err != nil {
			return page.Page{}, err
		}
		blocks = append(blocks, page.Figure{PNG: matrix.PNG, Alt: matrix.Alt, Caption: matrix.Key})
	}
	blocks = append(blocks, page.Heading{Level: 2, Text: v.t("council.cast")})
	for _, a := range v.Advisors {
		blocks = append(blocks, page.Para{Lead: joined(a.Name, v.temperament(a)), Text: a.Outlook})
	}
	blocks = append(blocks, page.Heading{Level: 2, Text: v.t("council.discussion")})
	for _, event := range v.Events {
		switch e := event.Body.(type) {
		case council.Directed:
			if e.Direction == council.AnotherPass {
				blocks = append(blocks, page.Heading{Level: 3, Text: v.t("council.directed.pass", e.Pass)})
			}
		case council.Remarked:
			m := v.remark(e.Remark)[0]
			if m.As != nil {
				m.Card.Title = m.As.Name
			}
			if m.Card.Title != "" {
				blocks = append(blocks, page.Heading{Level: 4, Text: m.Card.Title, Aside: m.Card.Footer})
			}
			blocks = append(blocks, blocksOf(m.Card.Sections)...)
		}
	}
	return page.Page{Lang: v.Lang, Title: v.Title(), Mark: v.t("drill.mark"), Blocks: blocks}, nil
}

// blocksOf puts a card's sections on a page, where a paragraph has no line breaks.
func blocksOf(sections []chat.Section) (blocks []page.Block) {
	paragraphs := func(text string, style page.Style) {
		for line := range strings.Lines(text) {
			blocks = append(blocks, page.Para{Text: strings.TrimSpace(line), Style: style})
		}
	}
	for _, section := range sections {
		if section.Heading != "" {
			blocks = append(blocks, page.Heading{Level: 3, Text: section.Heading})
		}
		paragraphs(section.Lead, page.Small)
		blocks = append(blocks, page.Quote{Text: section.Quote})
		paragraphs(section.Text, "")
		paragraphs(section.Note, page.Small)
	}
	return blocks
}
