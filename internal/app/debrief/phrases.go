package debrief

import (
	"cmp"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// This file puts times, people and fates into words, the same way for the brief, the appendix and the notes.

// when is a label: a time of day, or with no clock a round.
func (l layout) when(m Moment) string { return cmp.Or(m.Time, l.t("debrief.round", m.Round)) }

// at is the same, inside a sentence.
func (l layout) at(m Moment) string {
	if m.Time != "" {
		return l.t("debrief.at.time", m.Time)
	}
	return l.t("debrief.at.round", m.Round)
}

// momentOf is that of a round's statement, or the end of play for a round that has none.
func (r *Report) momentOf(round int) Moment {
	if round > len(r.Rounds) {
		return r.end
	}
	return r.Rounds[round-1].moment()
}

// cameOutAt is empty for a fact that never did.
func (l layout) cameOutAt(f Fact) string {
	switch {
	case f.CameOut != nil:
		return l.at(*f.CameOut)
	case f.InEpilogue:
		return l.t("debrief.at.epilogue")
	}
	return ""
}

// told is when the team told a fact first, if it did.
func (r *Report) told(f Fact) *Moment {
	if f.Told == 0 {
		return nil
	}
	if e, found := lists.Find(r.entries(Fate(sim.ToldFirst)), func(e Entry) bool { return slices.Contains(e.Facts, f.Number) }); found {
		return &e.Moment
	}
	return new(r.momentOf(f.Told))
}

// settledAt is empty for an entry that met no fate. Against a clock, one that a fact settled met its
// fate as that became known, and not at the next statement.
func (l layout) settledAt(e Entry) string {
	if e.Settled == 0 && !e.InEpilogue {
		return ""
	}
	fact := lists.Numbered(l.Facts, lists.Numbered(e.Facts, 1))
	switch known := cmp.Or(l.told(fact), fact.CameOut); {
	case l.Clock != nil && known != nil && known.Elapsed > e.Elapsed:
		return l.at(*known)
	case l.Clock != nil && known != nil:
		return l.at(e.Moment)
	case e.InEpilogue:
		return l.t("debrief.at.epilogue")
	}
	return l.at(l.momentOf(e.Settled))
}

// fate says in a few words what became of an entry, and when.
func (l layout) fate(e Entry) string {
	fate, when := l.t("debrief.fate."+string(e.Fate)), l.settledAt(e)
	if e.Retracted {
		fate = l.t("debrief.fate.retracted")
	}
	if e.InEpilogue && e.Fate == Fate(sim.Kept) { // nobody saw it done
		return l.t("debrief.fate.kept_later")
	}
	if when == "" || e.Fate == Fate(sim.ToldFirst) {
		return fate
	}
	return l.t("debrief.fate.when", fate, when)
}

func (l layout) fateInFull(e Entry) string {
	if e.Flaw == "" {
		return l.t("debrief.sentence", l.fate(e))
	}
	return l.words.Lang.Prose(l.t("debrief.sentence", l.fate(e)), l.t("debrief.sentence", l.t("debrief.flaw."+string(e.Flaw))))
}

// due is empty for a promise that names no time.
func (l layout) due(e Entry) string {
	switch {
	case !e.dated:
		return ""
	case e.DueTime != "":
		return l.t("debrief.fate.due", l.at(Moment{Time: e.DueTime}))
	case l.Clock == nil && e.Due <= l.Planned:
		return l.t("debrief.fate.due", l.at(Moment{Round: e.Due}))
	}
	return l.t("debrief.fate.due", l.t("debrief.at.epilogue"))
}

func (l layout) approver(s SignOff) string {
	return cmp.Or(withRole(l.words, s.By, s.Role), l.t("debrief.facilitator"))
}

// withRole names a player and their role. Either may be empty, and some players go by their role.
func withRole(words i18n.Words, name, role string) string {
	if name == "" || role == "" || strings.EqualFold(name, role) {
		return cmp.Or(name, role)
	}
	return words.T("debrief.person", name, role)
}

// author says who wrote a round's statement.
func (l layout) author(r Round) string {
	switch chosen, _ := lists.Find(r.Options, func(o Option) bool { return o.Chosen }); {
	case r.Decision == WhatIf:
		return l.t("debrief.by.what_if")
	case chosen.signature != "":
		return l.t("debrief.by.author", chosen.signature)
	case chosen.person != "":
		return l.t("debrief.by.team")
	}
	return l.t("debrief.by.advisor")
}

// approval says who accepted the words that were published and, if asked, how long each took.
func (l layout) approval(r Round, waits bool) string {
	var approvers []string
	for _, s := range lists.Without(r.SignOffs, func(s SignOff) bool { return !s.Final }) {
		if approvers = append(approvers, l.approver(s)); waits {
			approvers[len(approvers)-1] = l.t("debrief.by.waited", l.approver(s), l.words.Span(seconds(s.Waited)))
		}
	}
	if len(approvers) == 0 {
		return l.t("debrief.by.unsigned")
	}
	return l.t("debrief.by.approved", l.words.List(approvers))
}

func (l layout) statementBy(r Round) string {
	if r.silent() {
		return l.t("debrief.finding.silent", l.at(r.moment()))
	}
	return l.words.Lang.Prose(l.t("debrief.said.statement", l.at(r.moment())), l.author(r), l.approval(r, false))
}

// saidBy says where an entry's words were said, and who stood behind them.
func (l layout) saidBy(e Entry) string {
	var where, who string
	switch {
	case e.Message > 0:
		m := l.Messages[e.Message-1]
		where, who = l.t("debrief.said.message", m.To, l.at(m.Moment)), m.By
	case e.Press:
		where, who = l.t("debrief.said.press", l.at(e.Moment)), l.exchange(e.exchange).Spokesperson
	case e.Round > len(l.Rounds): // the drill was stopped before its round was scored
		where = l.t("debrief.said.statement", l.at(e.Moment))
	default:
		return l.statementBy(l.Rounds[e.Round-1])
	}
	if who == "" {
		return where
	}
	return l.words.Lang.Prose(where, l.t("debrief.by.speaker", who))
}

func (r *Report) exchange(number int) (found Exchange) {
	for _, c := range r.Conferences {
		if x, is := lists.Find(c.Exchanges, func(x Exchange) bool { return x.number == number }); is {
			found = x
		}
	}
	return found
}

func (l layout) outcomeOf(a Action) string {
	if a.Answered != nil {
		return l.t("debrief.outcome.answered", l.at(*a.Answered))
	}
	return l.t("debrief.outcome." + string(a.Outcome))
}

// shorten keeps as many whole sentences as fit in about so many letters, or else the start of the first.
// Zero letters is no limit.
func shorten(text string, letters int) string {
	text = lang.OneLine(text)
	room, end := letters, 0
	if lang.Of(text) == lang.Chinese {
		room = letters * 2 / 5 // as an excerpt has it
	}
	if letters == 0 || len([]rune(text)) <= room {
		return text
	}
	for next := range lang.SentenceEnds(text) {
		if len([]rune(text[:next])) > room {
			break
		}
		end = next
	}
	if end == 0 {
		return lang.Excerpt(text, letters)
	}
	return text[:end] + " …"
}
