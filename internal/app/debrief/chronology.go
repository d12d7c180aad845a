package debrief

import (
	"cmp"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Milestone is one line of who knew, said and approved what, and when.
type Milestone struct {
	When string `json:"when"`
	// Kind is knew, believed, learnt, said, silent, press, wrote, missed, acted or came_out.
	Kind string `json:"kind"`
	// Fact is the number of the one that Text is, if it is one.
	Fact int `json:"fact,omitempty"`
	// Text is from the log, and Note is what code adds.
	Text string `json:"text,omitempty"`
	Note string `json:"note,omitempty"`
	Who  string `json:"who,omitempty"`

	moment Moment
	// weight says which are kept when the brief has no room for all.
	weight weight
	bad    bool
}

type weight int

const (
	detail weight = iota
	ordinary
	weighty
	// cited is for what a finding points to.
	cited
)

func weightIf(holds bool, then, otherwise weight) weight {
	if holds {
		return then
	}
	return otherwise
}

// chronology needs the findings, so that it keeps their decisions and does not repeat their quotations.
func (l layout) chronology() []Milestone {
	all := append([]Milestone{}, slices.Concat(l.knowledge(), l.dealings(), l.statements())...)
	slices.SortStableFunc(all, func(a, b Milestone) int {
		return cmp.Or(cmp.Compare(a.moment.Elapsed, b.moment.Elapsed), cmp.Compare(a.moment.Round, b.moment.Round))
	})
	return all
}

func (l layout) knowledge() (all []Milestone) {
	afterwards := Moment{Round: l.end.Round + 1, Elapsed: l.end.Elapsed}
	for _, f := range l.Facts {
		about := Milestone{Fact: f.Number, Text: f.Text, weight: weightIf(f.Severity == presets.Minor, ordinary, weighty)}
		if f.Clears {
			about.weight, about.Note = about.weight-1, l.t("debrief.fact.clears")
		}
		add := func(kind, when string, at Moment, who string) {
			m := about
			m.Kind, m.When, m.moment, m.Who, m.bad = kind, when, at, who, kind == "came_out" && !f.Clears
			if slices.ContainsFunc(l.Findings, func(found Finding) bool { return found.fact == f.Number }) {
				m.weight = cited
			}
			all = append(all, m)
		}
		if f.TeamKnew {
			add("knew", l.t("debrief.when.start"), Moment{}, l.words.List(f.KnownBy))
		} else if f.Briefed != nil {
			add("knew", l.when(*f.Briefed), *f.Briefed, l.words.List(f.Roles))
		}
		if f.Belief != "" {
			all = append(all, Milestone{Kind: "believed", When: l.t("debrief.when.start"), Text: f.Belief, Note: l.t("debrief.milestone.wrong"), Who: l.t("debrief.fact.team"), weight: weighty})
		}
		if asked, found := lists.Find(l.Actions, func(a Action) bool { return slices.Contains(a.Facts, f.Number) }); found {
			add("learnt", l.when(*asked.Answered), *asked.Answered, dotted(l.t("debrief.milestone.asked", l.at(asked.Moment)), asked.By))
		}
		switch {
		case f.Told > 0:
		case f.CameOut != nil:
			add("came_out", l.when(*f.CameOut), *f.CameOut, "")
		case f.InEpilogue:
			about.weight = min(about.weight, ordinary)
			add("came_out", l.t("debrief.when.epilogue"), afterwards, "")
		}
	}
	return all
}

// dealings are all that the team did, and failed to do, between its statements.
func (l layout) dealings() (all []Milestone) {
	add := func(at Moment, m Milestone) {
		m.When, m.moment = l.when(at), at
		all = append(all, m)
	}
	for _, a := range l.Actions {
		if a.Outcome == sim.Done || a.Outcome == sim.Failed {
			add(a.Moment, Milestone{Kind: "acted", Text: a.Text, Note: l.outcomeOf(a), Who: a.By, bad: a.Outcome == sim.Failed})
		}
	}
	for _, m := range l.Messages {
		row := l.saying("wrote", m.Text, func(e Entry) bool { return e.Message == m.Number })
		row.Note, row.Who = dotted(l.t("debrief.milestone.to", m.To), row.Note), m.By
		if q := lists.Numbered(l.Requests, m.Request); m.Request == 0 && m.Party != presets.Post || !q.minor() || row.weight == cited {
			row.weight = max(row.weight, weightIf(q.Matters == presets.Grave || m.Party == presets.Regulator, ordinary, detail))
			add(m.Moment, row)
		}
	}
	for _, q := range l.Requests {
		if q.missed() && !q.minor() {
			add(q.Due, Milestone{Kind: "missed", Text: q.From, Who: q.Holder, bad: true, weight: weightIf(q.Matters == presets.Grave, weighty, ordinary)})
		}
	}
	for _, c := range l.Conferences {
		row := l.saying("press", c.Exchanges[0].Answer, func(e Entry) bool { return e.Press && e.Round == c.Round })
		row.Who, row.weight = c.Exchanges[0].Spokesperson, max(row.weight, ordinary)
		add(c.Moment, row)
	}
	return all
}

func (l layout) statements() (all []Milestone) {
	const few = 5 // statements, of which a reader expects every one
	spoken := len(lists.Without(l.Rounds, Round.silent))
	for i, r := range l.Rounds {
		row := Milestone{Kind: "silent", Note: l.t("debrief.decision.lapsed"), bad: true, weight: weightIf(i > 0 && l.Rounds[i-1].silent(), detail, weighty)}
		if !r.silent() {
			row = l.saying("said", r.Statement, func(e Entry) bool { return e.inStatement(r.Number) })
			row.Who = l.words.Lang.Prose(l.author(r), l.approval(r, true))
			turning := slices.ContainsFunc(l.Turns, func(t Turn) bool { return t.Round == r.Number })
			row.weight = max(row.weight, weightIf(turning || i == 0 || i == len(l.Rounds)-1 || spoken <= few, weighty, detail))
		}
		row.When, row.moment = l.when(r.moment()), r.moment()
		if slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.Moment == r.moment() }) {
			row.weight = cited
		}
		all = append(all, row)
	}
	return all
}

// saying is the milestone of some words, with the sentence that matters most among those that no finding quotes.
func (l layout) saying(kind, text string, theirs func(Entry) bool) Milestone {
	m := Milestone{Kind: kind}
	quoted := func(words string) bool {
		return slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.Quote != "" && overlap(f.Quote, words) })
	}
	var notes, telling []string
	untrue := lists.Without(l.untrueClaims(), func(e Entry) bool { return !theirs(e) })
	if len(untrue) > 0 {
		note := l.t("debrief.milestone.untrue", len(untrue))
		if i := slices.IndexFunc(l.Findings, func(f Finding) bool {
			return slices.ContainsFunc(untrue, func(e Entry) bool { return e.Quote == f.Quote })
		}); i >= 0 {
			note = l.t("debrief.milestone.see", note, i+1)
		}
		notes, m.bad, m.weight = append(notes, note), true, ordinary
	}
	for _, e := range append(untrue, l.entries(Fate(sim.ToldFirst))...) {
		if !theirs(e) {
			continue
		}
		if telling = append(telling, e.Quote); !e.untrue() && len(e.Facts) > 0 {
			notes, m.weight = append(notes, l.t("debrief.milestone.told", e.Facts[0])), max(m.weight, weighty)
		}
		if slices.ContainsFunc(l.Findings, func(f Finding) bool { return f.Moment == e.Moment && f.Quote == e.Quote }) {
			m.weight = cited
		}
	}
	unquoted := lists.Without(lang.Sentences(text), quoted)
	from := slices.IndexFunc(unquoted, func(sentence string) bool {
		return slices.ContainsFunc(telling, func(quote string) bool { return overlap(quote, sentence) })
	})
	if from < 0 {
		const slight = 24 // bytes, as in "We are sorry."
		from = max(slices.IndexFunc(unquoted, func(sentence string) bool { return len(sentence) > slight }), 0)
	}
	// It runs on only as far as the words did, so that it is a true quotation.
	for _, sentence := range unquoted[from:] {
		longer := l.words.Lang.Prose(m.Text, sentence)
		if m.Text != "" && !strings.Contains(text, longer) {
			break
		}
		m.Text = longer
	}
	m.Note = dotted(slices.Compact(notes)...)
	return m
}

func overlap(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) }

// weightiestMilestones keeps at most some milestones, in their order.
func weightiestMilestones(all []Milestone, most int) []Milestone {
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[b].weight, all[a].weight) })
	var kept []Milestone
	for _, i := range slices.Sorted(slices.Values(lists.First(order, most))) {
		kept = append(kept, all[i])
	}
	return kept
}
