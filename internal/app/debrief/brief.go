package debrief

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"crisisdrill/charts"
	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// briefSheets is the most that a brief fills in print.
const briefSheets = 2

// A room is how much a brief shows. Lengths are in letters, as [shorten] takes them.
type room struct {
	milestones, quotation int
	// prose limits all other texts. If it is set, the appendix gives them in full.
	prose int
}

// rooms are tried in turn. The last holds the most that a drill can have.
var rooms = []room{
	{12, 240, 0}, {12, 200, 0}, {11, 200, 0}, {10, 200, 0}, {10, 140, 0}, {9, 130, 0}, {8, 130, 0}, {7, 120, 0},
	{8, 110, 170}, {7, 100, 120}, {6, 70, 90}, {5, 60, 60}, {4, 40, 40}, {2, 30, 24},
}

// A briefLayout is one attempt at fitting the brief.
type briefLayout struct {
	layout
	room
	// named holds the numbers of the facts whose words have been given.
	named map[int]bool
}

// brief returns the fullest that fits, and whether it had to cut more than milestones and quotations.
func (l layout) brief(part Part) (brief page.Group, abridged bool, err error) {
	var chart charts.Image
	if len(l.Rounds) > 0 {
		chart, err = l.course()
	}
	for _, room := range rooms {
		brief, abridged = briefLayout{l.Report.layout(), room, map[int]bool{}}.all(chart, part), room.prose > 0
		if page.Sheets(brief) <= briefSheets {
			break
		}
	}
	return brief, abridged, err
}

func (b briefLayout) cut(text string) string { return shorten(text, b.prose) }

func (b briefLayout) all(chart charts.Image, part Part) page.Group {
	brief := page.Grouped(page.Brief, page.Heading{Level: 1, Text: b.cut(b.Title), Aside: b.t("debrief.title")}, page.Para{Text: b.about(), Style: page.Small})
	if notices := b.Notices(); len(notices) > 0 {
		brief.Add(page.Para{Text: shorten(b.words.Lang.Prose(notices...), 6*b.prose), Style: page.Warning})
	}
	brief.Add(page.Para{Text: b.Verdict.Headline, Style: page.Lede}, page.Para{Text: shorten(b.Verdict.Summary, 5*b.prose)})
	if len(b.Rounds) == 0 {
		return brief
	}
	brief.Add(b.tiles())
	brief.Add(b.stakes()...)
	brief.Add(page.Figure{PNG: chart.PNG, Alt: chart.Alt, Caption: chart.Key})
	brief.Add(slices.Concat(b.milestoneTable(), b.findingTable(), b.recurrence(), b.objectives(), b.tasks())...)
	small := []string{b.Provenance(), b.t("debrief.brief.caveat")}
	if b.prose > 0 && part == Brief {
		small = append(small, b.t("debrief.brief.abridged"))
	}
	brief.Add(page.Para{Text: b.words.Lang.Prose(small...), Style: page.Small})
	return brief
}

// inFull is what an abridged brief has cut.
func (l layout) inFull() []page.Block {
	b := briefLayout{layout: l}
	return slices.Concat([]page.Block{page.Para{Text: l.words.Lang.Prose(l.Notices()...), Style: page.Warning}, page.Para{Text: l.Verdict.Summary}},
		b.stakes(), b.objectives(), b.tasks())
}

// section is a heading and a table, or nothing if that has no rows.
func (b briefLayout) section(name, aside string, table page.Table) []page.Block {
	if len(table.Rows) == 0 {
		return nil
	}
	return []page.Block{page.Heading{Level: 2, Text: b.t("debrief.chapter." + name), Aside: aside}, table}
}

func (b briefLayout) about() string {
	about := []string{b.Organisation, b.Began.Format(time.DateOnly), b.t("briefing.rounds", len(b.Rounds))}
	if b.Clock != nil {
		about[2] = b.t("debrief.live", b.Clock.From, b.Clock.To)
	}
	if b.Facilitator != "" {
		about = append(about, b.t("briefing.facilitator", b.Facilitator))
	}
	if b.Parent != "" {
		about = append(about, b.t("debrief.branch", b.Parent))
	}
	return dotted(about...)
}

func (b briefLayout) tiles() page.Tiles {
	score := page.Tile{Label: b.t("debrief.tile.score"), Value: "—", Note: b.t("debrief.tile.unscored")}
	if points := b.Verdict.Score; points != nil {
		score.Value, score.Note = fmt.Sprintf("%d / 100", *points), b.t("debrief.grade."+gradeOf(*points))
	}
	whole := b.Verdict.whole()
	stance := page.Tile{Label: b.t("debrief.tile.stance"), Value: whole.String(), Note: b.t("debrief.tile.stance_note"), Tone: trendTones[whole.Trend()]}

	claims := b.untrueClaims()
	untrue := page.Tile{Label: b.t("debrief.tile.untrue"), Value: strconv.Itoa(len(claims))}
	if len(claims) > 0 {
		untrue.Note, untrue.Tone = b.t("debrief.tile.untrue_note", lists.Count(claims, func(e Entry) bool { return e.Knew })), page.Bad
	}

	return page.Tiles{score, stance, untrue, b.obligations()}
}

// obligations counts promises or, against a clock, the requests that take up most of the team's time.
func (b briefLayout) obligations() page.Tile {
	if due := lists.Without(b.Requests, func(q Request) bool { return q.Outcome == NotDue }); len(due) > 0 && b.Clock != nil {
		tile := page.Tile{Label: b.t("debrief.tile.requests"), Value: fmt.Sprintf("%d / %d", lists.Count(due, Request.inTime), len(due))}
		if mattered := lists.Without(due, Request.minor); len(mattered) > 0 {
			tile.Note = b.t("debrief.tile.requests_note", lists.Count(mattered, Request.inTime), len(mattered))
		}
		return tile
	}
	if promises := lists.Count(b.Ledger, func(e Entry) bool { return e.Kind == sim.Promise && !e.Restated }); promises > 0 {
		return page.Tile{Label: b.t("debrief.tile.promises"), Value: fmt.Sprintf("%d / %d", len(b.entries(Fate(sim.Broken))), promises)}
	}
	return page.Tile{Label: b.t("debrief.tile.promises"), Value: "—", Note: b.t("debrief.tile.no_promises")}
}

func (b briefLayout) stakes() []page.Block {
	table := page.Table{Columns: []page.Column{b.column("stake", 27), b.column("outcome", 0)}}
	for _, stake := range b.Stakes {
		title := page.Cell{Strong: b.t("debrief.stake.lost", b.cut(stake.Title)), Tone: page.Bad}
		if stake.Won {
			title = page.Cell{Strong: b.t("debrief.stake.won", b.cut(stake.Title)), Tone: page.Good}
		}
		outcome := page.Cell{Text: b.cut(stake.Outcome)}
		if !stake.Won {
			outcome.Note = b.cut(b.words.Lang.Prose(stake.Reasons...))
		}
		table.Rows = append(table.Rows, []page.Cell{title, outcome})
	}
	won := lists.Count(b.Stakes, func(stake sim.Settlement) bool { return stake.Won })
	return b.section("stakes", b.t("debrief.stakes.won", won, len(b.Stakes)), table)
}

func (l layout) courseChart() charts.Course {
	chart := charts.Course{Lang: l.Lang, Points: []charts.CoursePoint{{Label: l.t("charts.opening"), Stance: l.timeline.Mean().From}}}
	for _, step := range l.timeline {
		point := charts.CoursePoint{Stance: step.Changes.Mean().To}
		atPodium := step.Statement == nil && !step.Epilogue
		switch {
		case step.Epilogue:
			point.Label = l.t("debrief.when.epilogue")
		case atPodium:
			point.Label = l.t("debrief.milestone.press")
		default:
			point.Label = l.when(l.momentOf(step.Round))
		}
		point.Untrue = slices.ContainsFunc(l.untrueClaims(), func(e Entry) bool { return e.Round == step.Round && e.Press == atPodium })
		point.Leak = pushesOf(step.Changes)[sim.Exposed] < 0
		chart.Points = append(chart.Points, point)
	}
	return chart
}

// fact gives a fact's words where the brief first names it, and after that only enough to recall them.
func (b briefLayout) fact(number int) string {
	const reminder = 50
	letters := b.quotation
	if b.named[number] {
		letters = min(letters, reminder)
	}
	b.named[number] = true
	return b.t("debrief.fact.named", number, shorten(b.Facts[number-1].Text, letters))
}

// quote is empty for words that the brief has given already.
func (b briefLayout) quote(words string) string { return b.once(shorten(words, b.quotation)) }

func (b briefLayout) milestoneTable() []page.Block {
	table := page.Table{Columns: []page.Column{b.column("when", 15), b.column("what", 0), b.column("who", 28)}}
	for _, m := range weightiestMilestones(b.Chronology, b.milestones) {
		when, what := page.Cell{Strong: b.t("debrief.milestone." + m.Kind), Note: m.When}, page.Cell{Note: b.cut(m.Note)}
		if m.bad {
			when.Tone = page.Bad
		}
		switch {
		case m.Fact > 0:
			what.Text = b.fact(m.Fact)
		case slices.Contains([]string{"said", "press", "wrote"}, m.Kind):
			if what.Quote = b.quote(m.Text); what.Quote == "" && m.Text != "" {
				what.Text = b.t("debrief.same_words")
			}
		default:
			what.Text = shorten(m.Text, b.quotation)
		}
		table.Rows = append(table.Rows, []page.Cell{when, what, {Note: b.cut(m.Who)}})
	}
	var aside string
	if len(table.Rows) < len(b.Chronology) {
		aside = b.t("debrief.milestone.shown", len(table.Rows), len(b.Chronology))
	}
	return b.section("chronology", aside, table)
}

func (b briefLayout) findingTable() []page.Block {
	table := page.Table{Columns: []page.Column{b.column("finding", 26), b.column("decision", 0), b.column("followed", 29)}}
	for i, f := range b.Findings {
		title := page.Cell{Strong: fmt.Sprintf("%d. %s", i+1, f.Title), Tone: page.Bad}
		if f.Good {
			title.Tone = page.Good
		}
		if f.Effect != nil && i18n.Signed(*f.Effect) != i18n.Signed(0) {
			title.Note = b.t("debrief.finding.effect", i18n.Signed(*f.Effect))
		}
		decision := page.Cell{Text: shorten(f.Decision, 2*b.prose)}
		if f.fact == 0 {
			decision.Quote = b.quote(f.Quote)
		} else if !b.named[f.fact] {
			decision.Note = b.fact(f.fact)
		}
		table.Rows = append(table.Rows, []page.Cell{title, decision, {Text: shorten(f.Result, 2*b.prose)}})
	}
	return b.section("findings", "", table)
}

var outcomeTone = map[Outcome]page.Tone{Met: page.Good, Missed: page.Bad}

func (b briefLayout) recurrence() []page.Block {
	if b.Previous == nil {
		return nil
	}
	table := page.Table{Narrow: true, Columns: []page.Column{b.column("finding", 0), b.column("this_time", 29)}}
	for _, f := range b.Previous.Findings {
		table.Rows = append(table.Rows, []page.Cell{{Text: f.Title}, {Strong: b.t("debrief.recurred." + string(f.Outcome)), Tone: outcomeTone[f.Outcome]}})
	}
	return b.section("previous", dotted(shorten(b.Previous.Title, 50), b.Previous.Began.Format(time.DateOnly)), table)
}

func (b briefLayout) objectives() []page.Block {
	table := page.Table{Columns: []page.Column{b.column("objective", 36), b.column("outcome", 14), b.column("evidence", 0)}}
	for _, o := range b.Objectives {
		outcome := page.Cell{Strong: b.t("plan.outcome." + string(o.Outcome)), Tone: outcomeTone[o.Outcome]}
		if o.ByJudge {
			outcome.Note = b.t("plan.outcome.by_judge")
		}
		evidence := page.Cell{Text: b.cut(o.Evidence)}
		if !slices.ContainsFunc(b.Findings, func(f Finding) bool { return f.Quote != "" && overlap(f.Quote, o.Quote) }) {
			evidence.Quote = b.quote(o.Quote)
		}
		table.Rows = append(table.Rows, []page.Cell{{Text: b.cut(o.Text)}, outcome, evidence})
	}
	aside := b.ObjectivesMet()
	if b.LateObjectives {
		aside = dotted(aside, b.t("plan.late"))
	}
	return b.section("objectives", aside, table)
}

// ObjectivesMet counts the objectives in a few words, or is empty if none has been decided.
func (r *Report) ObjectivesMet() string {
	count := func(outcome Outcome) int {
		return lists.Count(r.Objectives, func(o Objective) bool { return o.Outcome == outcome })
	}
	if count(Met)+count(Missed) == 0 {
		return ""
	}
	return i18n.In(r.Lang).T("plan.tally", count(Met), count(Missed))
}

func (b briefLayout) tasks() []page.Block {
	table, tasks := page.Table{Columns: []page.Column{b.column("task", 0), b.column("owner", 22)}}, b.Tasks
	if b.prose > 0 { // each new judgement can leave more behind that have owners
		tasks = lists.First(tasks, maxTasks+2)
	}
	for i, task := range tasks {
		owner := page.Cell{Strong: b.cut(task.Owner)}
		if task.Owner == "" {
			owner.Note = b.t("debrief.unowned")
		}
		table.Rows = append(table.Rows, []page.Cell{{Text: strconv.Itoa(i+1) + ". " + b.cut(task.Text)}, owner})
	}
	return b.section("tasks", "", table)
}
