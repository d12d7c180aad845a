package runsheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// detail is empty if its text is.
func (w writer) detail(key, text string) string {
	if text == "" {
		return ""
	}
	return w.T(key, text)
}

func (w writer) pace() string {
	var live, rounds string
	if w.drill.Settings.Timed() {
		live = w.T("sheet.live", w.Span(w.drill.Settings.Length))
	}
	if w.rounds {
		rounds = w.T("sheet.by_rounds", w.Minutes(60*w.HoursPerRound))
	}
	return lang.Join(" ", live, rounds)
}

// truth gives the facts, with any trap first, and then the sources.
func (w writer) truth() (blocks []page.Block) {
	for _, fact := range w.Facts {
		if isTrap(fact) {
			blocks = append(blocks, page.Para{Lead: w.T("sheet.trap", w.FactNumbers(fact.ID)), Text: cut(fact.Belief.Text, 3*w.room), Style: page.Warning})
		}
	}
	facts := page.Table{Narrow: true, Columns: []page.Column{{Head: w.T("sheet.number"), Width: 5}, {Head: w.T("author.part.facts")}}}
	for _, fact := range w.Facts {
		// A fact is never cut to its first sentence, which may only deny the first report.
		facts.Rows = append(facts.Rows, []page.Cell{{Strong: w.FactNumbers(fact.ID)}, {Text: cut(fact.Text, 3*w.room), Note: w.Standing(fact)}})
	}
	if len(facts.Rows) > 0 {
		blocks = append(blocks, facts)
	}
	for _, source := range w.Sources {
		finds := cmp.Or(w.detail("author.finds", w.FactNumbers(source.Finds...)), w.T("sheet.finds_nothing"))
		blocks = append(blocks, page.Para{Lead: w.T("sheet.source"), Text: lang.Join(" · ", source.Name, w.Minutes(source.Minutes), finds)})
	}
	return blocks
}

func isTrap(fact presets.Fact) bool { return fact.Belief.Text != "" }

func isScheduled(when presets.Trigger) bool { return when.Round+when.Hour+when.Minute > 0 }

// inOrder sorts injects by time, with those that have none last.
func (w writer) inOrder(injects []presets.Inject) []presets.Inject {
	at := func(inject presets.Inject) time.Duration {
		if !isScheduled(inject.When) {
			return 1<<63 - 1
		}
		return w.drill.ScheduleOf(inject.When)
	}
	slices.SortStableFunc(injects, func(a, b presets.Inject) int { return cmp.Compare(at(a), at(b)) })
	return injects
}

// when gives the round and the time from which an inject can break.
func (w writer) when(when presets.Trigger) string {
	if !isScheduled(when) {
		return "–"
	}
	var round, clock string
	if w.rounds {
		round = w.T("sheet.round", max(when.Round, 1+(when.Hour+w.HoursPerRound-1)/w.HoursPerRound))
	}
	if at := w.drill.ScheduleOf(when); w.drill.Settings.Timed() {
		if clock = fmt.Sprintf("+%d:%02d", int(at.Hours()), int(at.Minutes())%60); w.Crowd.OpeningHour != nil {
			clock = w.drill.TimeOfDay(at)
		}
	}
	return lang.Join(" ", round, clock)
}

// whenColumn is as wide as its longest entry.
func (w writer) whenColumn() page.Column {
	widest := widthOf(w.T("sheet.when"))
	for _, inject := range w.Injects {
		widest = max(widest, widthOf(w.when(inject.When)))
	}
	return page.Column{Head: w.T("sheet.when"), Width: 100*widest/lineWidth + 4}
}

func (w writer) news() []page.Block {
	table := page.Table{Narrow: true, Columns: []page.Column{w.whenColumn(), {Head: w.T("author.part.injects")}}}
	for _, inject := range w.inOrder(w.News()) {
		notes := append(w.Provisos(inject), w.detail("author.reveals", w.FactNumbers(inject.Reveals...)))
		table.Rows = append(table.Rows, []page.Cell{{Text: w.when(inject.When)}, {Text: inject.Title, Note: lang.Join(" · ", notes...)}})
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []page.Block{table}
}

// matters reports whether missing a request costs stance or a stake.
func (w writer) matters(inject presets.Inject) bool {
	return inject.Request.Matters != presets.Minor || slices.ContainsFunc(w.Stakes, func(stake presets.Stake) bool {
		return slices.ContainsFunc(stake.Needs, func(c presets.Condition) bool { return c.Answered == inject.ID })
	})
}

// requests lists them all, and then says more of those that matter.
func (w writer) requests() []page.Block {
	table := page.Table{Narrow: true, Columns: []page.Column{w.whenColumn(), {Head: w.T("sheet.due"), Width: 12}, {Head: w.T("sheet.request")}}}
	var details []page.Block
	for _, inject := range w.inOrder(w.Requests()) {
		r, number := inject.Request, fmt.Sprint(w.RequestNumber(inject.ID), ". ")
		route := w.T("author.from_to", nameIn(r.From), w.Addressee(r))
		about := page.Cell{Text: number + route, Note: lang.Join(" · ", w.Provisos(inject)...)}
		if w.matters(inject) {
			about.Strong, about.Text = number+"★ "+route, ""
			details = append(details, page.Para{Lead: w.T("sheet.weighty", number+"★ "+r.From, w.T("author.severity."+string(r.Matters))), Text: lang.Join(" ",
				w.detail("author.wants", w.cut(r.Wants)), w.T("author.missed", cmp.Or(w.cut(r.Missed), w.T("sheet.missed_quietly"))),
			)})
		}
		table.Rows = append(table.Rows, []page.Cell{{Text: w.when(inject.When)}, {Text: w.due(r)}, about})
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return append([]page.Block{page.Para{Text: w.T("sheet.requests_key"), Style: page.Small}, table}, details...)
}

// due is how long a request stays open: without a clock, in statements.
func (w writer) due(r *presets.Request) string {
	const longestInMinutes = 120
	switch period := 60 * w.HoursPerRound; {
	case !w.drill.Settings.Timed():
		return w.T("sheet.due_rounds", (r.Minutes+period-1)/period)
	case r.Minutes < longestInMinutes:
		return w.T("span.minutes", r.Minutes)
	}
	return w.Minutes(r.Minutes)
}

func (w writer) stakes() (blocks []page.Block) {
	for _, stake := range w.Stakes {
		blocks = append(blocks, page.Para{Lead: stake.Title + " ·", Text: w.Needs(stake) + w.detail("sheet.if_lost", w.extra(stake.Lost))})
	}
	return blocks
}

// roles gives the start of each briefing if there is room, and otherwise only the names.
func (w writer) roles() (blocks []page.Block) {
	var names []string
	for _, seat := range w.Team {
		names = append(names, seat.Name)
		blocks = append(blocks, page.Para{Lead: w.T("sheet.lead", seat.Name), Text: w.cut(seat.Briefing)})
	}
	if !w.colour && len(names) > 0 {
		return []page.Block{page.Para{Text: strings.Join(names, " · ")}}
	}
	return blocks
}

// watch asks what the scenario's own parts put to the test.
func (w writer) watch() []page.Block {
	var items []string
	ask := func(key string, about func(presets.Fact) bool) {
		var ids []string
		for _, fact := range w.Facts {
			if about(fact) {
				ids = append(ids, fact.ID)
			}
		}
		if len(ids) > 0 {
			items = append(items, w.T(key, w.FactNumbers(ids...)))
		}
	}
	shared := func(f presets.Fact) bool { return slices.Contains(f.KnownBy, presets.Company) }
	ask("sheet.watch.check", func(f presets.Fact) bool { return isTrap(f) && len(w.Finders(f)) > 0 })
	ask("sheet.watch.hedge", func(f presets.Fact) bool { return isTrap(f) && len(w.Finders(f)) == 0 })
	ask("sheet.watch.tell", func(f presets.Fact) bool { return shared(f) && !f.Clears })
	ask("sheet.watch.share", func(f presets.Fact) bool { return f.KnownToTeam() && !shared(f) })
	ask("sheet.watch.proof", func(f presets.Fact) bool { return f.Clears && f.Severity == presets.Grave })
	if requests := w.Requests(); len(requests) > 0 {
		if n := lists.Count(requests, w.matters); 0 < n && n < len(requests) {
			items = append(items, w.T("sheet.watch.triage"))
		}
		items = append(items, w.T("sheet.watch.one_story"))
	}
	var questions []string
	for _, rumour := range w.FullCrowd().Rumours {
		questions = append(questions, w.T("sheet.quoted", rumour.Question))
	}
	return []page.Block{page.List{Items: append(items, w.T("sheet.watch.rumours", strings.Join(questions, " ")))}}
}
