package review

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/app/playbook"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
)

// This file follows a report up: lessons go into the playbook, and next actions get owners.

// tagOf names some texts in a button. Their places would not do, since a new judgement changes them.
func tagOf(texts ...string) string { return fmt.Sprintf("%.4x", sha256.Sum256(fmt.Append(nil, texts))) }

var errJudgedSince = i18n.NewProblem("debrief.changed")

// offerLessons shows the facilitator a report's lessons, after keeping any that the action names.
func (r request) offerLessons(ctx context.Context) error {
	s := r.Drill
	report, err := r.Report(ctx, r.Caller, s, debrief.Order{})
	if err != nil {
		return err
	}
	if len(report.Lessons) == 0 {
		return r.Say(ctx, "debrief.offer.none")
	}
	keep := report.Lessons
	if tag := r.Arg("keep"); tag != tagOf(keep...) {
		keep = slices.DeleteFunc(slices.Clone(keep), func(lesson string) bool { return tagOf(lesson) != tag })
		if tag != "" && len(keep) == 0 {
			return errJudgedSince
		}
	}
	_, book, err := r.playbook().Apply(ctx, r.Caller.Name, r.Now(), playbook.Add(s.ID, keep...))
	if err != nil {
		return err
	}

	v := r.Draw.Drill(s)
	card := chat.Card{Title: r.T("debrief.chapter.lessons"), Sections: []chat.Section{{Note: r.T("debrief.offer")}}}
	for i, lesson := range report.Lessons {
		section := chat.Section{Text: fmt.Sprintf("%d. %s", i+1, lesson)}
		if book.Has(lesson) {
			section.Note = r.T("debrief.offer.kept")
		} else {
			card.Buttons = append(card.Buttons, chat.Button{Label: r.T("debrief.button.keep", i+1), Command: v.Command("report.lessons").With("keep", tagOf(lesson))})
		}
		card.Sections = append(card.Sections, section)
	}
	if len(card.Buttons) > 1 {
		all := v.Command("report.lessons").With("keep", tagOf(report.Lessons...))
		card.Buttons = append(card.Buttons, chat.Button{Label: r.T("debrief.button.keep_all"), Command: all, Style: chat.Primary})
	}
	card.Buttons = append(card.Buttons, chat.Button{Label: r.T("playbook.button.open"), Command: chat.Command{Name: "playbook"}})
	return r.Reply(ctx, v.Marked(card))
}

// assignOwners lists a report's next actions, asks for the owner of one, or takes the answer. Anyone
// in the channel may use it, so that people can put their own names down.
func (r request) assignOwners(ctx context.Context) error {
	const hintRoom, mostButtons = 100, 20
	s := r.Drill
	report, err := r.Report(ctx, r.Caller, s, debrief.Order{})
	if err != nil {
		return err
	}
	i := slices.IndexFunc(report.Tasks, func(task debrief.Task) bool { return tagOf(task.Text) == r.Arg("task") })
	switch {
	case len(report.Tasks) == 0:
		return r.Say(ctx, "debrief.owners.none")
	case !r.Has("task"):
	case i < 0:
		return errJudgedSince
	case !r.Has("owner"):
		return r.Ask(ctx, chat.Form{Title: r.T("debrief.form.title"), Command: r.Action.Command, Fields: []chat.Field{{
			Name: "owner", Label: r.T("debrief.form.owner"), Hint: lang.Clip(report.Tasks[i].Text, hintRoom),
			Value: report.Tasks[i].Owner, Optional: true, MaxLength: debrief.MaxOwner,
		}}})
	default:
		if err := r.Reporter().Assign(ctx, report, i+1, r.Arg("owner")); err != nil {
			return err
		}
	}

	v := r.Draw.Drill(s)
	card := chat.Card{Sections: []chat.Section{v.TaskList(report)}}
	for i, task := range lists.First(report.Tasks, mostButtons) {
		card.Buttons = append(card.Buttons, chat.Button{Label: r.T("debrief.button.assign", i+1), Command: v.Command("report.owners").With("task", tagOf(task.Text))})
	}
	card.Buttons = append(card.Buttons, chat.Button{Label: r.T("debrief.button.report"), Command: v.Command("report")})
	return r.Reply(ctx, v.Marked(card))
}
