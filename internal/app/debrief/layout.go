package debrief

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// A layout puts a report into words, and sets it as a page. The brief is in brief.go. Of the appendix,
// this file has the frame, layout_rounds.go the rounds, and layout_record.go the record behind them.
type layout struct {
	*Report
	words i18n.Words
	// printed holds the texts that the appendix has given so far.
	printed map[string]bool
}

func (r *Report) layout() layout { return layout{r, i18n.In(r.Lang), map[string]bool{}} }

// once returns a text the first time that it is to be printed, and after that nothing.
func (l layout) once(text string) string {
	if l.printed[text] {
		return ""
	}
	l.printed[text] = true
	return text
}

func (r *Report) page(part Part) (page.Page, error) {
	l := r.layout()
	brief, abridged, err := l.brief(part)
	p := page.Page{Lang: r.Lang, Title: dotted(l.t("debrief.title"), r.Title), Mark: l.t("drill.mark"), Blocks: []page.Block{brief}}
	if part == Brief || err != nil {
		return p, err
	}
	appendix := page.Grouped(page.Chapter, page.Heading{Level: 1, Text: l.t("debrief.appendix")})
	chapter := func(name string, blocks ...page.Block) {
		if len(blocks) > 0 {
			appendix.Add(page.Heading{Level: 2, Text: l.t("debrief.chapter." + name)})
			appendix.Add(blocks...)
		}
	}
	if abridged {
		chapter("in_full", l.inFull()...)
	}
	if len(r.Lessons) > 0 {
		chapter("lessons", page.List{Items: r.Lessons, Numbered: true})
	}
	figures, err := l.figures()
	chapter("briefing", page.Para{Text: r.Briefing})
	chapter("facts", l.facts()...)
	chapter("traced", l.traced()...)
	chapter("rounds", l.rounds()...)
	chapter("press", l.conferences()...)
	chapter("actions", l.actions()...)
	chapter("requests", l.requests()...)
	chapter("messages", l.messages()...)
	chapter("crowd", append(figures, l.crowd()...)...)
	chapter("method", l.method()...)
	p.Blocks = append(p.Blocks, appendix)
	return p, err
}

func (l layout) t(key string, args ...any) string { return l.words.T(key, args...) }

func (l layout) column(name string, width int) page.Column {
	return page.Column{Head: l.t("debrief.column." + name), Width: width}
}

func dotted(parts ...string) string { return lang.Join(" · ", parts...) }

// percents writes shares in the order of lang.Sentiments.
func percents(shares lang.Shares) (written [3]string) {
	for i, percent := range shares.Percents() {
		written[i] = strconv.Itoa(percent) + "%"
	}
	return written
}

var trendTones = map[string]page.Tone{"rose": page.Good, "fell": page.Bad}

func levelCell(level float64, text string) page.Cell {
	cell := page.Cell{Meter: &page.Meter{Percent: int(math.Round(100 * level / float64(Exemplary)))}, Strong: text}
	if level >= float64(Sound) {
		cell.Tone = page.Good
	} else if level < float64(Partial) {
		cell.Tone = page.Bad
	}
	return cell
}

// Notices says what a reader should know before trusting the report, a sentence or two each.
func (r *Report) Notices() (notices []string) {
	words := i18n.In(r.Lang)
	switch {
	case r.Sealed:
		notices = append(notices, words.T("debrief.notice.sealed"))
	case r.Status == sim.StatusStopped && r.Clock != nil:
		notices = append(notices, words.T("debrief.notice.stopped_at", r.Clock.To))
	case r.Status == sim.StatusStopped:
		notices = append(notices, words.T("debrief.notice.stopped", len(r.Rounds), r.Planned))
	}
	return append(notices, r.Judge.Gaps...)
}

// Provenance says who played the public and who judged.
func (r *Report) Provenance() string {
	words := i18n.In(r.Lang)
	played, judged := words.T("debrief.played.offline"), words.T("debrief.judged.rule")
	if r.Model != "" {
		played = words.T("debrief.played.model", r.Model)
	}
	if r.Judge.Model != "" {
		judged = words.T("debrief.judged.model", r.Judge.Model)
	}
	return words.Lang.Prose(played, judged)
}

// traced sets each round's change on the day beside all that its decisions did in the end.
func (l layout) traced() []page.Block {
	if len(l.Rounds) == 0 {
		return nil
	}
	table := page.Table{Columns: []page.Column{l.column("decided", 20), l.column("on_the_day", 13), l.column("traced", 13), l.column("made_up", 0)}}
	left := l.Verdict.whole().Shown()
	for round := 1; round <= l.end.Round; round++ {
		sums, whole := l.tracedTo(round)
		label, day, parts := page.Cell{Text: l.t("debrief.after_last")}, page.Cell{}, page.Cell{Text: l.causes(sums)}
		if round <= len(l.Rounds) {
			label.Text, day.Text = l.roundName(l.Rounds[round-1]), i18n.Signed(l.Rounds[round-1].Stance.Shown())
		} else if parts.Text == "" {
			continue
		}
		if turn, is := lists.Find(l.Turns, func(t Turn) bool { return t.Round == round }); is {
			if label.Strong = l.t("debrief.turn"); turn.Confession {
				label.Strong, parts.Note = l.t("debrief.turn.confessed"), l.t("debrief.confession")
			}
		}
		left -= sim.Shift{To: whole}.Shown()
		table.Rows = append(table.Rows, []page.Cell{label, day, {Strong: i18n.Signed(whole)}, parts})
	}
	nobodys, _ := l.tracedTo(0)
	table.Rows = append(table.Rows,
		[]page.Cell{{Text: l.t("debrief.traced.rest")}, {}, {Strong: i18n.Signed(left)}, {Text: l.causes(nobodys)}},
		[]page.Cell{{Strong: l.t("debrief.traced.whole")}, {}, {Strong: i18n.Signed(l.Verdict.whole().Shown())}, {Text: l.wonOver()}},
	)
	return []page.Block{page.Para{Text: l.t("debrief.traced.note"), Style: page.Small}, table}
}

// causes lists those that show in two decimals, the largest first.
func (l layout) causes(sums pushes) string {
	var parts []string
	bySize := func(a, b sim.Cause) int {
		return cmp.Or(cmp.Compare(math.Abs(sums[b]), math.Abs(sums[a])), cmp.Compare(a, b))
	}
	for _, cause := range slices.SortedFunc(maps.Keys(sums), bySize) {
		if by := i18n.Signed(sums[cause]); by != i18n.Signed(0) {
			parts = append(parts, causeIn(l.words, cause)+"\u00a0"+by)
		}
	}
	return dotted(parts...)
}

// wonOver counts the personas by what the team's words and actions did to them.
func (l layout) wonOver() string {
	trends := map[string]int{}
	for _, p := range l.timeline[len(l.timeline)-1].Cast {
		trends[l.timeline.Earned(p.ID).Trend()]++
	}
	return l.t("debrief.traced.people", trends["rose"], trends["fell"], trends["held"])
}

func (l layout) figures() ([]page.Block, error) {
	if len(l.Rounds) == 0 {
		return nil, nil
	}
	pair, err := l.charts()
	return []page.Block{page.Grouped(page.Gallery,
		page.Figure{PNG: pair.Stance.PNG, Alt: pair.Stance.Alt, Caption: l.words.Lang.Prose(l.t("debrief.figure.stance"), pair.Stance.Key)},
		page.Figure{PNG: pair.Sentiment.PNG, Alt: pair.Sentiment.Alt, Caption: l.words.Lang.Prose(l.t("debrief.figure.sentiment"), pair.Sentiment.Key)},
	)}, err
}

func (l layout) method() []page.Block {
	rubric := page.Table{Columns: []page.Column{l.column("criterion", 18), l.column("average", 16), l.column("full_marks", 0)}}
	for _, criterion := range criteria {
		earns, level := l.t("debrief.rubric."+string(criterion)), page.Cell{}
		if third := time.Duration(l.HoursPerRound) * time.Hour / 3; criterion == Speed && l.Clock != nil {
			earns = l.t("debrief.rubric.speed.timed", l.words.Span(third), l.words.Span(2*third))
		}
		if average, marked := lists.Find(l.Verdict.Averages, func(a Average) bool { return a.Criterion == criterion }); marked {
			level = levelCell(average.Level, fmt.Sprintf("%.1f / %d", average.Level, Exemplary))
		}
		rubric.Rows = append(rubric.Rows, []page.Cell{{Strong: criterion.In(l.words)}, level, {Text: earns}})
	}
	judging, usage := l.t("debrief.method.rule"), l.t("debrief.method.free")
	if l.Judge.Model != "" {
		judging = l.t("debrief.method.model")
	}
	if l.Judge.Struck > 0 {
		judging = l.words.Lang.Prose(judging, l.t("debrief.method.struck", l.Judge.Struck))
	}
	var seed string
	if l.Seed != nil {
		seed = l.t("debrief.method.seed", strconv.FormatUint(*l.Seed, 10))
	}
	if l.Usage.Calls > 0 {
		usage = l.t("debrief.method.usage", l.Usage.Calls, l.Usage.InputTokens, l.Usage.OutputTokens)
	}
	return []page.Block{page.Grouped(page.Unit,
		page.Para{Text: l.t("debrief.method.scale")}, rubric,
		page.Para{Lead: l.t("debrief.method.judge_lead"), Text: judging},
		page.Para{Lead: l.t("debrief.method.usage_lead"), Text: usage},
		page.Para{Text: dotted(l.t("debrief.method.record", l.ID, l.Scenario), seed, l.Prompts), Style: page.Small},
	)}
}
