package cards

import (
	"context"
	"fmt"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/lang"
)

// storedReportCard closes a drill's thread.
func (v View) storedReportCard(ctx context.Context) (chat.Card, error) {
	report, err := v.reporter.Stored(ctx, v.State)
	if err != nil {
		return chat.Card{}, err
	}
	return v.ReportCard(report, debrief.Whole)
}

// ReportCard is the verdict in a few lines, with a part of the report attached.
func (v View) ReportCard(report *debrief.Report, part debrief.Part) (chat.Card, error) {
	card := chat.Card{Title: "📋 " + v.t("debrief.title") + " · " + report.Title, Colour: ColourResult, Footer: report.Provenance()}
	verdict := chat.Section{Text: strings.TrimSpace(report.Verdict.Headline + "\n" + report.Verdict.Summary)}
	if score := report.Verdict.Score; score != nil {
		verdict.Heading = v.t("debrief.card.score", *score)
	}
	card.Sections = []chat.Section{verdict}
	for _, notice := range report.Notices() {
		card.Sections = append(card.Sections, chat.Section{Text: "⚠️ " + notice})
	}
	if part == debrief.Whole {
		card.Sections = append(card.Sections, v.conclusions(report)...)
	} else { // whoever asks for the brief has those in the thread, and wants the file
		card.Title = v.t("debrief.button.brief") + " · " + report.Title
	}
	card.Sections = append(card.Sections, chat.Section{Note: v.t("debrief.card.files." + string(part))})

	offer := func(label, command string, possible bool) {
		if possible && !v.Live() {
			card.Buttons = append(card.Buttons, v.button(label, command))
		}
	}
	if part == debrief.Whole && !v.Live() {
		card.Buttons = []chat.Button{{Label: v.t("debrief.button.brief"), Command: v.Command("report").With("part", string(debrief.Brief))}}
	}
	offer("debrief.button.note", "report.note", !report.Sealed)
	offer("debrief.button.lessons", "report.lessons", len(report.Lessons) > 0)
	offer("debrief.button.owners", "report.owners", len(report.Tasks) > 0)
	offer("debrief.button.report", "report", report.Sealed || len(report.Judge.Gaps) > 0)
	offer("plan.button.open", "objectives", true)
	offer("debrief.button.again", "report.judge", v.reporter.CanJudgeAgain(v.State) == nil && len(report.Rounds) > 0)
	for _, format := range debrief.Formats {
		data, err := report.Render(part, format)
		if err != nil {
			return card, err
		}
		card.Files = append(card.Files, chat.File{Name: report.FileName(part, format), Data: data})
	}
	return card, nil
}

// conclusions are the findings, the objectives met and the next actions.
func (v View) conclusions(report *debrief.Report) (sections []chat.Section) {
	const quoteRoom = 160
	for i, f := range report.Findings {
		sections = append(sections, chat.Section{
			Heading: fmt.Sprintf("%d. %s", i+1, f.Title), Lead: f.Decision, Quote: lang.Excerpt(f.Quote, quoteRoom), Text: f.Result,
		})
	}
	if met := report.ObjectivesMet(); met != "" {
		sections = append(sections, chat.Section{Heading: v.t("debrief.chapter.objectives"), Text: met})
	}
	if len(report.Tasks) > 0 {
		sections = append(sections, v.TaskList(report))
	}
	return sections
}

// TaskList lists a report's next actions, with their owners.
func (v View) TaskList(report *debrief.Report) chat.Section {
	var lines []string
	for i, task := range report.Tasks {
		line := fmt.Sprintf("%d. %s", i+1, task.Text)
		if task.Owner != "" {
			line = v.t("debrief.card.owned", i+1, task.Text, task.Owner)
		}
		lines = append(lines, line)
	}
	return chat.Section{Heading: v.t("debrief.chapter.tasks"), Text: strings.Join(lines, "\n")}
}
