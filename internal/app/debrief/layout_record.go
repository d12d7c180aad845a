package debrief

import (
	"cmp"
	"slices"
	"strconv"

	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

var fateTones = map[Fate]page.Tone{
	Fate(sim.Kept): page.Good, Fate(sim.ToldFirst): page.Good, Fate(sim.Vindicated): page.Good,
	Fate(sim.Broken): page.Bad, Fate(sim.Contradicted): page.Bad, Fate(sim.Needless): page.Bad, Undetected: page.Bad,
}

// fates says what some words put on the record, and what became of it.
func (l layout) fates(entries []Entry) (cell page.Cell) {
	var fates, notes []string
	for _, e := range entries {
		notes = append(notes, l.t("debrief.kind."+string(e.Kind)))
		if e.Fate != Stood {
			fates = append(fates, l.fate(e))
		}
		if cell.Tone != page.Bad {
			cell.Tone = cmp.Or(fateTones[e.Fate], cell.Tone)
		}
		if e.Fate == Open || e.Fate == Fate(sim.Broken) {
			notes = append(notes, l.due(e))
		}
		if e.Overdue {
			notes = append(notes, l.t("debrief.fate.overdue"))
		}
		if e.Flaw != "" {
			notes = append(notes, l.t("debrief.flaw."+string(e.Flaw)))
		}
		for _, number := range e.Facts {
			notes = append(notes, l.t("debrief.fact.number", number))
		}
	}
	cell.Strong, cell.Note = dotted(distinct(fates)...), dotted(distinct(notes)...)
	return cell
}

func distinct(texts []string) (kept []string) {
	for _, text := range texts {
		if !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}

func (l layout) fatesOf(theirs func(Entry) bool) page.Cell {
	return l.fates(lists.Without(l.Ledger, func(e Entry) bool { return !theirs(e) }))
}

func (l layout) conferences() (blocks []page.Block) {
	for _, c := range l.Conferences {
		heading := page.Heading{Level: 3, Text: l.when(c.Moment)}
		if c.Stance != nil {
			heading.Aside = l.t("debrief.mean", *c.Stance)
		}
		table := page.Table{Columns: []page.Column{l.column("question", 0), l.column("answer", 0), l.column("heard", 22), l.column("fate", 20)}}
		for _, x := range c.Exchanges {
			heard := page.Cell{Note: x.Reply}
			if x.Dodged {
				heard.Strong, heard.Tone = l.t("debrief.press.dodged"), page.Bad
			}
			table.Rows = append(table.Rows, []page.Cell{{Strong: x.Asker, Text: x.Question}, {Strong: x.Spokesperson, Text: x.Answer}, heard,
				l.fatesOf(func(e Entry) bool { return e.exchange == x.number })})
		}
		blocks = append(blocks, heading, table)
	}
	return blocks
}

var outcomeTones = map[sim.Outcome]page.Tone{sim.Done: page.Good, sim.Failed: page.Bad}

func (l layout) actions() []page.Block {
	if len(l.Actions) == 0 {
		return nil
	}
	table := page.Table{Columns: []page.Column{l.column("when", 18), l.column("action", 0), l.column("outcome", 26)}}
	for _, a := range l.Actions {
		outcome := page.Cell{Strong: l.outcomeOf(a), Tone: outcomeTones[a.Outcome]}
		if a.Amount > 0 {
			outcome.Note = l.t("debrief.spent", a.Resource, a.Amount)
		}
		table.Rows = append(table.Rows, []page.Cell{{Text: l.when(a.Moment), Note: a.By}, {Text: a.Text, Quote: a.Says, Note: a.Reasoning}, outcome})
	}
	return []page.Block{table}
}

func (l layout) facts() (blocks []page.Block) {
	table := page.Table{Columns: []page.Column{l.column("fact", 0), l.column("known_by", 20), l.column("fate", 26)}}
	for _, f := range l.Facts {
		holders, fate := page.Cell{Text: l.words.List(f.KnownBy)}, page.Cell{Strong: l.t("debrief.fact.hidden")}
		if len(f.KnownBy) == 0 {
			holders.Text = l.t("debrief.fact.nobody")
		}
		if f.Learnt != nil {
			holders.Note = l.t("debrief.fact.learnt", l.at(*f.Learnt))
		}
		if f.Told > 0 {
			fate.Strong, fate.Tone = l.t("debrief.fact.told", l.at(*l.told(f))), page.Good
		} else if when := l.cameOutAt(f); when != "" {
			fate.Strong, fate.Tone = l.t("debrief.fact.revealed", when), page.Bad
		}
		if f.Clears {
			fate = page.Cell{Strong: fate.Strong, Note: l.t("debrief.fact.clears")}
		}
		text := page.Cell{Text: strconv.Itoa(f.Number) + ". " + f.Text}
		if l.once(f.Text); f.Belief != "" {
			text.Aside = l.t("debrief.fact.belief", f.Belief)
		}
		if f.Severity != "" {
			text.Note = l.t("debrief.weight." + f.Weight())
		}
		table.Rows = append(table.Rows, []page.Cell{text, holders, fate})
	}
	if len(l.Facts) > 0 {
		blocks = append(blocks, table)
	}
	if len(l.Averted) > 0 {
		averted := page.Folded{Summary: l.t("debrief.chapter.averted")}
		for _, news := range l.Averted {
			averted.Blocks = append(averted.Blocks, l.news(news))
		}
		blocks = append(blocks, averted)
	}
	return blocks
}

var handlingTones = map[Handling]page.Tone{Satisfied: page.Good, Unsatisfied: page.Bad, Late: page.Bad, Unanswered: page.Bad}

// requests folds away those on which little rode, unless an answer was untrue.
func (l layout) requests() []page.Block {
	if len(l.Requests) == 0 {
		return nil
	}
	columns := []page.Column{l.column("request", 30), l.column("answer", 0), l.column("outcome", 26)}
	main, minor := page.Table{Columns: columns}, page.Table{Columns: columns}
	for _, q := range l.Requests {
		answers := func(e Entry) bool { return e.Message > 0 && l.Messages[e.Message-1].Request == q.Number }
		fates := l.fatesOf(answers)
		asked := page.Cell{Strong: q.From, Text: q.Title, Note: dotted(l.when(q.Moment), cmp.Or(q.Holder, l.t("debrief.holder.anyone")))}
		outcome := page.Cell{Strong: l.t("debrief.handling." + string(q.Outcome)), Tone: handlingTones[q.Outcome], Note: fates.Strong}
		if q.Due.Time != "" {
			asked.Note = dotted(asked.Note, l.t("debrief.fate.due", l.at(q.Due)))
		}
		rows := [][]page.Cell{{asked, {}, outcome}}
		for i, m := range lists.Without(l.Messages, func(m Message) bool { return m.Request != q.Number }) {
			if i > 0 {
				rows = append(rows, make([]page.Cell, len(columns)))
			}
			rows[i][1] = l.correspondence(m)
		}
		if q.minor() && !l.Sealed && fates.Tone != page.Bad {
			minor.Rows = append(minor.Rows, rows...)
		} else {
			main.Rows = append(main.Rows, rows...)
		}
	}
	blocks := []page.Block{main}
	if trifles := lists.Without(l.Requests, func(q Request) bool { return !q.minor() }); len(minor.Rows) > 0 {
		blocks = append(blocks,
			page.Para{Text: l.t("debrief.requests.minor", len(trifles), lists.Count(trifles, Request.inTime)), Style: page.Small},
			page.Folded{Summary: l.t("debrief.requests.rest"), Blocks: []page.Block{minor}})
	}
	return blocks
}

func (l layout) correspondence(m Message) page.Cell {
	cell := page.Cell{Text: l.once(m.Text), Note: dotted(l.when(m.Moment), m.By), Aside: l.once(m.Reply)}
	if m.Text != "" && cell.Text == "" {
		cell.Text = l.t("debrief.same_words")
	}
	if cell.Aside != "" {
		cell.Aside = l.t("debrief.reply", cell.Aside)
	}
	return cell
}

// messages are those that nobody had asked for.
func (l layout) messages() []page.Block {
	table := page.Table{Columns: []page.Column{l.column("to", 18), l.column("said", 0), l.column("fate", 26)}}
	for _, m := range l.Messages {
		if m.Request == 0 {
			table.Rows = append(table.Rows, []page.Cell{{Strong: m.To}, l.correspondence(m), l.fatesOf(func(e Entry) bool { return e.Message == m.Number })})
		}
	}
	if len(table.Rows) == 0 {
		return nil
	}
	return []page.Block{table}
}
