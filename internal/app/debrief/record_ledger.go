package debrief

import (
	"cmp"
	"slices"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

func (c recorder) facts() []Fact {
	facts := []Fact{}
	for _, f := range c.Scenario.Facts {
		fact := Fact{Number: len(facts) + 1, Text: f.Text, Clears: f.Clears, Severity: f.Severity, Belief: f.Belief.Text, CameOut: c.cameOut(f)}
		if fact.CameOut != nil {
			fact.Revealed = fact.CameOut.Round
		}
		for _, e := range c.Ledger {
			if result, _ := c.ConsequenceOf(e.Number); e.Fact == f.ID && result.Kind == sim.ToldFirst {
				fact.Told = e.Round
			}
		}
		if fact.Told == 0 && fact.Revealed == 0 {
			_, fact.InEpilogue = c.inEpilogue(func(k sim.Consequence) bool { return k.Fact == f.Text })
		}
		if source, found := lists.Find(c.Scenario.Sources, func(s presets.Source) bool { return slices.Contains(s.Finds, f.ID) }); found {
			fact.Source = source.Name
		}
		c.noteKnowledge(&fact, f)
		facts = append(facts, fact)
	}
	return facts
}

func (c recorder) factNumbers(ids ...string) (numbers []int) {
	for i, f := range c.Scenario.Facts {
		if slices.Contains(ids, f.ID) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func (c recorder) cameOut(f presets.Fact) *Moment {
	for _, r := range c.Rounds {
		if news, found := lists.Find(r.News, func(n sim.News) bool { return slices.Contains(n.Reveals, f.ID) }); found {
			return new(c.at(r.Number, news.At))
		}
	}
	return nil
}

// noteKnowledge says who on the team knew a fact, and since when.
func (c recorder) noteKnowledge(fact *Fact, f presets.Fact) {
	// An enquiry adds the company to a fact's holders, and a sealed copy shows it there from the start.
	f, _ = lists.Find(c.staged.Facts, func(first presets.Fact) bool { return first.ID == f.ID })
	for _, a := range c.Actions {
		if a.Learnt != nil && slices.Contains(a.Learnt.Facts, f.ID) && (fact.Learnt == nil || c.learnt[a.Number].Elapsed < fact.Learnt.Elapsed) {
			fact.Learnt = new(c.learnt[a.Number])
		}
	}
	if c.sealed && fact.Learnt != nil {
		f.KnownBy = lists.Without(f.KnownBy, presets.Holder.OnTheTeam)
	}
	fact.KnownBy, fact.TeamKnew = c.holders(f), slices.Contains(f.KnownBy, presets.Company)
	for _, seat := range c.Scenario.Team {
		// Only a role's player is shown its briefing, so a role that nobody took knew nothing.
		if since, taken := c.seated[seat.ID]; taken && !fact.TeamKnew && slices.Contains(f.KnownBy, presets.PlayerHolder(seat.ID)) {
			fact.seats, fact.Roles = append(fact.seats, seat.ID), append(fact.Roles, seat.Name)
			if fact.Briefed == nil || since.Elapsed < fact.Briefed.Elapsed {
				fact.Briefed = &since
			}
		}
	}
	if !fact.Clears && fact.Told == 0 {
		fact.Withheld = 1 + slices.IndexFunc(c.Played(), func(r sim.Round) bool {
			return fact.knownAt(c.published[r.Number]) && (fact.Revealed == 0 || r.Number < fact.Revealed)
		})
	}
}

func (c recorder) holders(f presets.Fact) (names []string) {
	if slices.Contains(f.KnownBy, presets.Company) {
		names = append(names, c.words.T("debrief.fact.team"))
	}
	for _, seat := range c.Scenario.Team {
		if slices.Contains(f.KnownBy, presets.PlayerHolder(seat.ID)) {
			if _, taken := c.seated[seat.ID]; !taken {
				seat.Name = c.words.T("debrief.fact.unplayed", seat.Name)
			}
			names = append(names, seat.Name)
		}
	}
	for _, p := range c.Scenario.Personas {
		if slices.Contains(f.KnownBy, presets.PersonaHolder(p.ID)) {
			names = append(names, p.Name)
		}
	}
	return names
}

func (c recorder) averted() []News {
	news := []News{}
	for _, inject := range c.UnfiredInjects() {
		news = append(news, News{Title: inject.Title, Text: inject.Text})
	}
	return news
}

// ledger gives a sentence one entry of each kind, however many facts it touches, with the gravest
// and earliest of its fates.
func (c recorder) ledger(facts []Fact) []Entry {
	entries := []Entry{}
	for _, e := range c.Ledger {
		if e.Kind == "" { // hidden from this reader
			continue
		}
		entry := c.entry(e, facts)
		i := slices.IndexFunc(entries, func(x Entry) bool {
			return x.Round == e.Round && x.Message == entry.Message && x.Kind == e.Kind && x.Quote == e.Quote
		})
		if i < 0 {
			entries = append(entries, entry)
			continue
		}
		merged := &entries[i]
		merged.Facts, merged.numbers = append(merged.Facts, entry.Facts...), append(merged.numbers, e.Number)
		merged.Knew = merged.Knew || entry.Knew
		if cmp.Or(cmp.Compare(entry.Fate.weight(), merged.Fate.weight()), cmp.Compare(merged.settledBy(), entry.settledBy())) > 0 {
			merged.Fate, merged.Settled, merged.InEpilogue = entry.Fate, entry.Settled, entry.InEpilogue
			merged.Flaw, merged.Retracted = entry.Flaw, entry.Retracted
		}
	}
	return entries
}

func (c recorder) entry(e sim.Entry, facts []Fact) Entry {
	entry := c.said[e.Number-1]
	entry.Round, entry.Kind, entry.Quote, entry.Flaw, entry.numbers, entry.dated = e.Round, e.Kind, e.Quote, e.Flaw, []int{e.Number}, e.Due > 0
	entry.Restated = c.Restated(e)
	if e.Due != sim.NotYet {
		entry.Due = e.Due
	}
	if e.DueAt > 0 && e.DueAt <= c.Settings.Length {
		entry.DueTime = c.TimeOfDay(e.DueAt)
	}
	entry.Overdue = slices.ContainsFunc(c.Played(), func(r sim.Round) bool {
		return slices.ContainsFunc(r.Score.Consequences, func(k sim.Consequence) bool { return k.Entry == e.Number && k.Kind == sim.Unreported })
	})
	var fact Fact
	if i := slices.IndexFunc(c.Scenario.Facts, func(f presets.Fact) bool { return f.ID == e.Fact }); i >= 0 {
		fact, entry.Facts = facts[i], []int{facts[i].Number}
	}

	fate, inEpilogue := c.settlement(e)
	known := cmp.Or(c.firstBelied(e.Fact), fact.Revealed)
	switch {
	case inEpilogue:
		entry.Fate, entry.InEpilogue = Fate(fate.Kind), true
	case fate.Kind != "":
		entry.Fate, entry.Settled = Fate(fate.Kind), fate.Round
	case e.Kind == sim.Promise:
		entry.Fate = Open
	case !fact.Clears && !c.IsFalse(e):
		entry.Fate = Stood
	// The rules name only the first sentence that a fact settles. The others share its fate.
	case known > 0:
		entry.Fate, entry.Settled = fact.fateOf(e.Kind), max(e.Round, known)
	case fact.InEpilogue:
		entry.Fate, entry.InEpilogue = fact.fateOf(e.Kind), true
	case fact.Clears:
		entry.Fate = Stood
	default:
		entry.Fate = Undetected
	}
	if entry.untrue() {
		entry.Knew, entry.Retracted = e.Flaw != "" || fact.knownAt(entry.Moment), fact.Told > e.Round
	}
	return entry
}

// settlement is the fate that the rules gave an entry. It has no kind if they gave none.
func (c recorder) settlement(e sim.Entry) (fate sim.Consequence, inEpilogue bool) {
	if e.Kind == sim.Promise && (e.Private() || c.Restated(e)) {
		fate = c.FateUnseen(e)
		return fate, c.Epilogue() != nil && fate.Round > len(c.Played())
	}
	if shown, inPlay := c.ConsequenceOf(e.Number); inPlay {
		return shown, false
	}
	return c.inEpilogue(func(k sim.Consequence) bool { return k.Entry == e.Number && k.IsFate() })
}

// fateOf is what the fact, once known, makes of words that are about it and do not tell it.
func (f Fact) fateOf(kind sim.EntryKind) Fate {
	switch {
	case !f.Clears:
		return Fate(sim.Contradicted)
	case kind == sim.Admission:
		return Fate(sim.Needless)
	default:
		return Fate(sim.Vindicated)
	}
}

// firstBelied is the round in which a fact first showed something to be false, or zero.
func (c recorder) firstBelied(fact string) int {
	for _, e := range c.Ledger {
		if shown, _ := c.ConsequenceOf(e.Number); fact != "" && e.Fact == fact && shown.Kind == sim.Contradicted {
			return shown.Round
		}
	}
	return 0
}

func (c recorder) inEpilogue(wanted func(sim.Consequence) bool) (sim.Consequence, bool) {
	return lists.Find(cmp.Or(c.Epilogue(), &sim.Epilogue{}).Consequences, wanted)
}

// weight says which of a sentence's fates is the one to report.
func (f Fate) weight() int {
	return slices.Index([]Fate{Stood, Fate(sim.Vindicated), Fate(sim.Needless), Fate(sim.ToldFirst), Undetected, Fate(sim.Contradicted)}, f)
}

// settledBy orders entries by when they met their fates.
func (e Entry) settledBy() int {
	if e.InEpilogue {
		return sim.MaxRounds + 1
	}
	return e.Settled
}
