package debrief

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

// unruled lists the objectives that wait for the judge.
func (r *Report) unruled(rulings map[string]ruling) (texts []string) {
	for _, o := range r.Objectives {
		if _, ruled := rulings[o.Text]; !ruled && checks[o.Check] == nil && !r.Sealed && len(r.Rounds) > 0 {
			texts = append(texts, o.Text)
		}
	}
	return texts
}

// A logLine is one thing that the judge can cite. Code wrote What, and Words are someone's own.
type logLine struct {
	Moment
	When, What, Words string
}

// logLines lists all that the team said and did, and the news, in order.
func (l layout) logLines() (lines []logLine) {
	add := func(m Moment, what, words string) { lines = append(lines, logLine{m, l.when(m), what, words}) }
	for _, f := range l.Facts {
		if f.CameOut != nil {
			add(*f.CameOut, l.t("debrief.milestone.came_out"), f.Text)
		}
	}
	for _, q := range l.Requests {
		add(q.Moment, dotted(l.t("debrief.log.request", q.From), l.t("debrief.handling."+string(q.Outcome))), q.Title)
	}
	for _, a := range l.Actions {
		add(a.Moment, dotted(l.t("debrief.column.action"), a.By, l.outcomeOf(a)), a.Text)
	}
	for _, m := range l.Messages {
		add(m.Moment, dotted(l.t("debrief.log.message", m.To, l.t("party."+string(m.Party))), m.By), m.Text)
	}
	for _, c := range l.Conferences {
		for _, x := range c.Exchanges {
			add(c.Moment, dotted(l.t("debrief.milestone.press"), x.Spokesperson), x.Answer)
		}
	}
	for _, r := range l.Rounds {
		add(r.moment(), l.words.Lang.Prose(l.decision(r), l.signOffs(r)), "")
		for _, sentence := range lang.Sentences(r.Statement) {
			add(r.moment(), l.t("debrief.log.statement", r.Number), sentence)
		}
	}
	slices.SortStableFunc(lines, func(a, b logLine) int { return cmp.Compare(a.Elapsed, b.Elapsed) })
	return lines
}

// rule returns the known rulings, with one for each objective that lacks it.
func (j judge) rule(ctx context.Context, known map[string]ruling) (_ map[string]ruling, failed sim.Reason) {
	type rulingView struct {
		sim.Setting
		Objectives []string
		Log        []logLine
		// Room is the most of each line's words that is shown.
		Room int
	}
	type answer struct {
		Rulings []struct {
			Objective, Line int
			Reason          string
			Outcome         Outcome
		}
	}
	l := j.report.layout()
	v := rulingView{sim.Setting{Lang: l.Lang, Organisation: l.Organisation, Briefing: l.Briefing}, l.unruled(known), l.logLines(), 160}
	if len(v.Objectives) == 0 {
		return known, ""
	}
	a, err := prompt.Question[rulingView, answer]{
		Name: "judge_objectives", Temperature: temperature, MaxTokens: 900, Needs: v.Objectives,
		Schema: prompt.Object(prompt.List("rulings", len(v.Objectives), prompt.Object(
			prompt.Whole("objective", 1, len(v.Objectives)), prompt.Whole("line", 0, len(v.Log)),
			prompt.Text("reason"), prompt.OneOf("outcome", []Outcome{Met, Missed, Untested}),
		))),
		// A line that was dropped might be the one that decides, so each is only cut shorter.
		Shrink: func(v *rulingView) bool { v.Room /= 2; return v.Room >= 20 },
	}.Ask(ctx, j.asker, v)
	if err != nil {
		j.log.Warn("the judge's model failed", "drill", l.ID, "question", "judge_objectives", "error", err)
		return known, sim.ReasonOf(err)
	}
	rulings := map[string]ruling{}
	maps.Copy(rulings, known)
	for _, given := range lists.First(a.Rulings, len(v.Objectives)) {
		reason, _ := j.vetter.summary(given.Reason)
		line := lists.Numbered(v.Log, given.Line)
		if line.When != "" {
			reason = l.words.Lang.Prose(reason, l.t("plan.evidence.cited", dotted(line.When, line.What)))
		}
		if text := lists.Numbered(v.Objectives, given.Objective); text != "" && reason != "" {
			rulings[text] = ruling{given.Outcome, reason, line.Words}
		}
	}
	if len(l.unruled(rulings)) > 0 {
		failed = sim.Unusable
	}
	return rulings, failed
}
