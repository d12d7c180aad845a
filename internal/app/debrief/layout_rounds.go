package debrief

import (
	"cmp"
	"fmt"
	"slices"

	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// roundName gives the time of day too, if there is one.
func (l layout) roundName(r Round) string {
	if r.Time != "" {
		return l.t("debrief.round.timed", r.Number, r.Time)
	}
	return l.t("debrief.round", r.Number)
}

func (l layout) rounds() (blocks []page.Block) {
	for _, r := range l.Rounds {
		heading := page.Heading{Level: 3, Text: dotted(l.roundName(r), r.Title)}
		if score := r.Assessment.Score; score != nil {
			heading.Aside = l.t("debrief.scored", *score)
		}
		blocks = append(blocks, heading)
		for _, news := range lists.Without(r.News, func(n News) bool { return n.trifle }) {
			blocks = append(blocks, l.news(news))
		}
		var to string
		if len(r.To) > 0 {
			to = l.t("debrief.sentence", l.t("statement.to", l.words.List(r.To)))
		}
		blocks = append(blocks, l.statement(r),
			page.Para{Lead: l.t("debrief.lead.decision"), Text: l.words.Lang.Prose(l.decision(r), l.ballot(r), l.signOffs(r), to)},
			page.Para{Lead: l.t("debrief.lead.effect"), Text: l.effect(r)},
		)
		if !r.silent() {
			blocks = append(blocks, l.marks(r))
		}
		if failed := r.Assessment.Failed; failed != "" {
			blocks = append(blocks, page.Para{Text: l.words.Lang.Prose(l.t("debrief.unmarked"), failed.In(l.Lang)), Style: page.Warning})
		}
		blocks = append(append(blocks, l.roads(r)...), l.voices(r)...)
	}
	return blocks
}

// news leaves a fact's words to the table of facts.
func (l layout) news(n News) page.Para {
	para := page.Para{Lead: l.t("debrief.news", dotted(n.Time, cmp.Or(n.Title, l.t("news.title")))), Text: l.once(n.Text)}
	for _, fact := range n.Facts {
		para.Text = l.words.Lang.Prose(para.Text, l.t("debrief.news.reveals", fact))
	}
	para.Text = cmp.Or(para.Text, l.t("debrief.as_above"))
	return para
}

// statement numbers the sentences, so that nothing else need quote them, and gives each its fate.
func (l layout) statement(r Round) page.Table {
	table := page.Table{Columns: []page.Column{l.column("said", 0), l.column("fate", 32)}}
	entries := lists.Without(l.Ledger, func(e Entry) bool { return !e.inStatement(r.Number) })
	for i, sentence := range lang.Sentences(r.Statement) {
		theirs := lists.Without(entries, func(e Entry) bool { return !overlap(sentence, e.Quote) })
		text := fmt.Sprintf("%d. %s", i+1, cmp.Or(l.once(sentence), l.saidBefore(r, sentence)))
		table.Rows = append(table.Rows, []page.Cell{{Text: text}, l.fates(theirs)})
	}
	l.once(r.Statement)
	return table
}

func (l layout) saidBefore(now Round, sentence string) string {
	for _, r := range l.Rounds[:now.Number] {
		if i := slices.Index(lang.Sentences(r.Statement), sentence); i >= 0 && r.Number < now.Number {
			return l.t("debrief.as_sentence", i+1, r.Number)
		}
	}
	return sentence // it was in an option that lost, or twice in this statement
}

func (l layout) signOffs(r Round) string {
	var parts []string
	for _, s := range r.SignOffs {
		key := "debrief.sign_off.accepted"
		if !s.Accepted {
			key = "debrief.sign_off.returned"
		}
		if parts = append(parts, l.t(key, l.approver(s), l.words.Span(seconds(s.Waited)))); s.Note != "" {
			parts = append(parts, l.t("debrief.sign_off.note", s.Note))
		}
	}
	if r.unsigned {
		parts = append(parts, l.t("debrief.finding.held_up"))
	}
	return l.words.Lang.Prose(parts...)
}

// decision says who chose a round's statement.
func (l layout) decision(r Round) string {
	var chosen Option
	votes := 0
	for _, option := range r.Options {
		if votes += option.Votes; option.Chosen {
			chosen = option
		}
	}
	var text string
	switch r.Decision {
	case Voted:
		text = l.t("debrief.decision.voted", votes, l.optionName(chosen), chosen.Votes)
	case Picked:
		text = l.t("debrief.decision.picked", l.optionName(chosen))
	default:
		text = l.t("debrief.decision." + string(r.Decision))
	}
	return text
}

// ballot lists the options that lost, and the winner too if it was picked in spite of some votes.
func (l layout) ballot(r Round) string {
	voted := slices.ContainsFunc(r.Options, func(o Option) bool { return o.Votes > 0 })
	var options []string
	for _, option := range r.Options {
		if option.Chosen && (!voted || r.Decision == Voted) {
			continue
		}
		name := l.optionName(option)
		if voted {
			name = l.t("debrief.option.votes", option.Votes, name)
		}
		options = append(options, name)
	}
	if len(options) == 0 {
		return ""
	}
	if len(options) < len(r.Options) {
		return l.t("debrief.decision.others", l.words.List(options))
	}
	return l.t("debrief.decision.options", l.words.List(options))
}

func (l layout) optionName(o Option) string {
	switch {
	case o.Title != "":
		return l.t("debrief.option.titled", o.Letter, o.Title)
	case o.Author != "":
		return l.t("debrief.option.by", o.Letter, o.Author)
	case o.Statement != "":
		return l.t("debrief.option.own", o.Letter)
	default:
		return o.Letter
	}
}

func (l layout) effect(r Round) string {
	parts := []string{l.t("debrief.effect.stance", r.Stance, i18n.Signed(r.Stance.Shown())), l.t("score.no_posts")}
	if s := r.Sentiment; s != (lang.Shares{}) {
		parts[1] = l.t("debrief.effect.sentiment", percents(s)[0], percents(s)[1], percents(s)[2])
	}
	// A good statement in a bad round would otherwise look like a contradiction.
	switch against := r.pushes().strongest(-1); {
	case r.Confessed():
		parts = append(parts, l.t("debrief.confession"))
	case r.Answer().Change() > 0 && r.Stance.Trend() != "rose" && against != "" && against != sim.ToldFirst:
		parts = append(parts, l.t("debrief.effect.offset", causeIn(l.words, against)))
	}
	if missing := lists.Count(r.Voices, func(v Voice) bool { return v.Missing }); missing > 0 {
		parts = append(parts, l.t("debrief.effect.missing", missing))
	}
	return l.words.Lang.Prose(parts...)
}

func (l layout) marks(r Round) page.Table {
	table := page.Table{Columns: []page.Column{l.column("mark", 22), l.column("why", 0), l.column("better", 36)}}
	for _, mark := range r.Assessment.Marks {
		why := page.Cell{Text: mark.Reason}
		if i := slices.IndexFunc(lang.Sentences(r.Statement), func(s string) bool { return mark.Sentence != "" && overlap(s, mark.Sentence) }); i >= 0 {
			why.Text = l.t("debrief.cites", mark.Reason, i+1)
		} else if e, earlier := lists.Find(l.Ledger, func(e Entry) bool { return e.Quote == mark.Sentence }); earlier {
			why.Note = l.t("debrief.cites.elsewhere", l.at(e.Moment))
		}
		if mark.Uncounted {
			why.Note = l.t("debrief.uncounted")
		}
		level := levelCell(float64(mark.Level), fmt.Sprintf("%s %d/%d", mark.Criterion.In(l.words), mark.Level, Exemplary))
		level.Meter = nil
		table.Rows = append(table.Rows, []page.Cell{level, why, {Aside: l.once(mark.Better)}})
	}
	return table
}

func (l layout) roads(r Round) (blocks []page.Block) {
	for _, option := range r.Options {
		if option.Chosen || l.Sealed {
			continue
		}
		heading := page.Heading{Level: 4, Text: l.t("debrief.road", l.optionName(option))}
		outcome := page.Para{Text: l.t("debrief.road.unknown"), Style: page.Small}
		switch e := option.Effect; {
		case e == nil:
		case e.InTheEnd == nil || r.InTheEnd == nil:
			heading.Aside = l.t("debrief.road.day." + sim.Shift{From: r.Stance.To, To: e.Stance.To}.Trend())
			outcome.Text = l.t("debrief.road.effect", i18n.Signed(e.Stance.Shown()), i18n.Signed(r.Stance.Shown()))
		default:
			heading.Aside = l.t("debrief.road." + sim.Shift{From: r.whole().To, To: e.whole().To}.Trend())
			outcome = page.Para{Text: l.words.Lang.Prose(l.words.Lang.Prose(option.Why...),
				l.t("debrief.road.ending", i18n.Signed(e.whole().Shown()), i18n.Signed(r.whole().Shown()), i18n.Signed(e.Stance.Shown()), i18n.Signed(r.Stance.Shown())))}
		}
		folded := page.Folded{Summary: l.t("debrief.road.words")}
		if words := l.once(option.Statement); words != "" {
			folded.Blocks = []page.Block{page.Quote{Text: words}, page.Para{Lead: l.t("debrief.lead.case"), Text: l.once(option.Reasoning)}}
		}
		if e := option.Effect; e != nil && e.Crowd.Posts > 0 {
			folded.Blocks = append(folded.Blocks, page.Para{Text: l.t("debrief.road.crowd",
				l.words.About(e.Crowd.Posts), l.words.About(r.Crowd.Posts), l.words.About(e.Crowd.Critics()), l.words.About(r.Crowd.Critics()))})
		}
		blocks = append(blocks, page.Grouped(page.Unit, heading, outcome, folded))
	}
	return blocks
}

// voices shows the post that weighed most, and folds the rest away with the private thoughts.
func (l layout) voices(r Round) []page.Block {
	top := lists.Numbered(loudest(r, 1), 1)
	if turn, _ := lists.Find(l.Turns, func(t Turn) bool { return t.Round == r.Number }); turn.Driver.Text != "" {
		top = Voice{Name: turn.Driver.By, Post: turn.Driver.Text}
	}
	table := page.Table{Columns: []page.Column{l.column("persona", 22), l.column("posted", 0)}}
	if !l.Sealed {
		table.Columns = append(table.Columns, l.column("thought", 28))
	}
	for _, v := range r.Voices {
		posted := page.Cell{Text: v.Post}
		switch {
		case v.Missing:
			posted.Note = l.t("debrief.voice.missing")
		case v.Post == "":
			posted.Note = l.t("debrief.voice.unreached")
		case v.FollowUp != "":
			posted.Note = l.t("debrief.voice.follow_up", v.FollowUp)
		}
		if v.Post != "" && v.Post == top.Post {
			posted.Text = l.t("debrief.as_above")
		}
		row := []page.Cell{{Strong: v.Name, Text: v.Role.Role().Name[l.Lang], Note: v.Stance.String()}, posted, {Aside: v.Thought}}
		table.Rows = append(table.Rows, row[:len(table.Columns)])
	}
	folded := page.Folded{Summary: l.t("debrief.voices"), Blocks: []page.Block{table}}
	if l.Model != "" { // the offline advisor only puts the round's figures into words
		folded.Blocks = append(folded.Blocks, page.Para{Lead: l.t("debrief.lead.reflection"), Text: r.Reflection})
	}
	return []page.Block{page.Quote{Text: top.Post, By: top.Name}, folded}
}
