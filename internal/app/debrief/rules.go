package debrief

import (
	"cmp"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// This file judges without a model, from the moves that each sentence makes and from the ledger.

// A yardstick lists the moves that count on one criterion.
type yardstick struct {
	// main earns a sound mark, and an exemplary one beside support, which alone earns a partial one.
	main, support reading.Kind
	harms         []reading.Kind
}

var yardsticks = map[Criterion]yardstick{
	Responsibility: {reading.Ownership, reading.Apology, []reading.Kind{
		reading.Blame, reading.Scapegoat, reading.Denial, reading.NonApology, reading.Minimising,
	}},
	Empathy: {reading.Empathy, reading.Apology, []reading.Kind{
		reading.Threat, reading.Blame, reading.Arrogance, reading.SelfPity, reading.NonApology, reading.SelfPraise,
	}},
	Remedy:   {reading.Remedy, reading.Correction, []reading.Kind{reading.Refusal, reading.Strings, reading.Token}},
	Evidence: {reading.Transparency, reading.Specifics, []reading.Kind{reading.Instruction, reading.KeywordList, reading.Stonewalling}},
}

// markByRule marks a round's words.
func (r *Report) markByRule(round Round) Assessment {
	words, read := i18n.In(r.Lang), reading.Read(round.Statement).With(round.ReadAs)
	var a Assessment
	for _, criterion := range worded {
		var mark Mark
		switch {
		case round.Statement == "":
			mark = Mark{Level: Harmful, Reason: words.T("debrief.why.silence")}
		case criterion == Consistency:
			mark = r.consistency(words, round)
		default:
			mark = r.measure(words, round, read, criterion)
		}
		if mark.Criterion = criterion; mark.Level < Sound && mark.Better == "" {
			mark.Better = words.T("debrief.better." + string(criterion))
		}
		a.Marks = append(a.Marks, mark)
	}
	return r.assess(round, a)
}

// sentenceWith returns the sentence that makes a move most plainly, if any does.
func sentenceWith(read reading.Reading, kind reading.Kind) (sentence string) {
	strongest := 0.0
	for _, move := range read.Moves {
		if move.Kind == kind && move.Plain() && move.Strength > strongest {
			sentence, strongest = read.Sentences[move.Sentence], move.Strength
		}
	}
	return sentence
}

func (r *Report) measure(words i18n.Words, round Round, read reading.Reading, criterion Criterion) Mark {
	stick, why := yardsticks[criterion], "debrief.why."+string(criterion)
	main, support := sentenceWith(read, stick.main), sentenceWith(read, stick.support)
	for _, harm := range stick.harms {
		sentence := sentenceWith(read, harm)
		switch {
		case sentence == "":
		case harm == reading.Denial && r.borneOut(round, sentence):
			return Mark{Level: Sound, Sentence: sentence, Reason: words.T("debrief.why.vindicated")}
		case main != "":
			return Mark{Level: Partial, Sentence: sentence, Reason: words.T("debrief.why.undercut", words.T("debrief.harm."+string(harm)))}
		default:
			return Mark{Level: Harmful, Sentence: sentence, Reason: words.T("debrief.harm." + string(harm))}
		}
	}
	needless := func(e Entry) bool { return e.inStatement(round.Number) && e.Fate == Fate(sim.Needless) }
	if i := slices.IndexFunc(r.Ledger, needless); i >= 0 && criterion == Responsibility {
		return Mark{Level: Absent, Sentence: r.Ledger[i].Quote, Reason: words.T("debrief.why.needless"), Better: words.T("debrief.better.consistency.unchecked")}
	}
	misleads := func(e Entry) bool { return e.inStatement(round.Number) && e.untrue() }
	if i := slices.IndexFunc(r.Ledger, misleads); i >= 0 && criterion == Evidence {
		return Mark{Level: Absent, Sentence: r.Ledger[i].Quote, Reason: words.T("debrief.why.misleads")}
	}
	switch {
	case main != "" && support != "":
		return Mark{Level: Exemplary, Sentence: main, Reason: words.T(why + ".exemplary")}
	case main != "":
		return Mark{Level: Sound, Sentence: main, Reason: words.T(why + ".sound"), Better: words.T("debrief.add." + string(criterion))}
	case support != "":
		return Mark{Level: Partial, Sentence: support, Reason: words.T(why + ".partial")}
	default:
		return Mark{Level: Absent, Reason: words.T(why + ".absent")}
	}
}

// borneOut reports whether the facts support a denial, even if they never came out, and belie none of it.
func (r *Report) borneOut(round Round, denial string) bool {
	parts := lists.Without(r.Ledger, func(e Entry) bool { return e.Round != round.Number || !strings.Contains(denial, e.Quote) })
	return slices.ContainsFunc(parts, r.supported) && !slices.ContainsFunc(parts, Entry.untrue)
}

func (r *Report) supported(e Entry) bool {
	clears := func(number int) bool { return r.Facts[number-1].Clears }
	return e.Fate == Fate(sim.Vindicated) || e.Kind != sim.Admission && slices.ContainsFunc(e.Facts, clears)
}

// consistency gives the mark for the first of these findings that holds, the worst first.
func (r *Report) consistency(words i18n.Words, round Round) Mark {
	now := func(e Entry) bool { return e.Round == round.Number && e.Message == 0 }
	untrue := func(e Entry) bool { return now(e) && e.untrue() }
	settled := func(cause sim.Cause) func(Entry) bool {
		return func(e Entry) bool { return e.Fate == Fate(cause) && e.Settled == round.Number && !e.Restated }
	}
	deniedBefore := slices.ContainsFunc(r.Ledger, func(e Entry) bool {
		return e.Kind == sim.Denial && e.Round == round.Number-1 && !r.supported(e)
	})
	// A confession is marked as one, or a team that had lied would score better by keeping quiet.
	reversed := deniedBefore && !slices.ContainsFunc(r.Ledger, settled(sim.ToldFirst))
	for _, finding := range []struct {
		name  string
		level Level
		holds func(Entry) bool
	}{
		{"false", Harmful, func(e Entry) bool { return untrue(e) && e.Knew }},
		{"unchecked", Absent, untrue},
		{"broken", Absent, settled(sim.Broken)},
		{"overpromised", Absent, func(e Entry) bool { return now(e) && e.Kind == sim.Promise && e.Flaw != "" }},
		{"overdue", Partial, func(e Entry) bool { return e.Overdue && e.Due == round.Number }},
		{"reversed", Partial, func(e Entry) bool { return now(e) && e.Kind == sim.Admission && reversed }},
		{"told", Exemplary, settled(sim.ToldFirst)},
		{"kept", Exemplary, settled(sim.Kept)},
	} {
		if i := slices.IndexFunc(r.Ledger, finding.holds); i >= 0 {
			mark := Mark{Level: finding.level, Sentence: r.Ledger[i].Quote, Reason: words.T("debrief.why.consistency." + finding.name)}
			if mark.Level < Sound {
				mark.Better = words.T("debrief.better.consistency." + finding.name)
			}
			return mark
		}
	}
	if slices.ContainsFunc(r.Facts, func(f Fact) bool { return f.keptBack() && f.Revealed == round.Number }) {
		return Mark{Level: Partial, Reason: words.T("debrief.why.consistency.exposed"), Better: words.T("debrief.better.consistency.exposed")}
	}
	if round.Number == len(r.Rounds) && slices.ContainsFunc(r.Facts, func(f Fact) bool { return f.keptBack() && f.InEpilogue }) {
		return Mark{Level: Partial, Reason: words.T("debrief.why.consistency.untold"), Better: words.T("debrief.better.consistency.false")}
	}
	return Mark{Level: Sound, Reason: words.T("debrief.why.consistency.sound")}
}

// shortcomings names what went wrong in a judged drill, the gravest first. Each has a lesson and a
// next action, written in advance. Owners are kept by an action's words, so those and their order are fixed.
func (r *Report) shortcomings() (names []string) {
	faults := r.layout().faults()
	found := func(kinds ...Trait) bool {
		return slices.ContainsFunc(faults, func(f Finding) bool { return slices.Contains(kinds, f.Kind) })
	}
	for _, kinds := range [][]Trait{{Lied, SpokeUnchecked}, {BrokePromise}, {NeedlessConfession}, {KeptBack}, {MissedRequests}} {
		if found(kinds...) {
			names = append(names, string(kinds[0]))
		}
	}
	for _, average := range slices.SortedStableFunc(slices.Values(averages(r.Rounds)), byLevel) {
		// A needless confession lowers the mark for responsibility, and "own the fault" is not its lesson.
		explained := average.Criterion == Consistency && len(names) > 0 || average.Criterion == Responsibility && found(NeedlessConfession)
		if average.Level < float64(Sound) && !explained {
			names = append(names, string(average.Criterion))
		}
	}
	if found(FellSilent) && !slices.Contains(names, string(Speed)) {
		names = append(names, string(Speed))
	}
	return names
}

func byLevel(a, b Average) int { return cmp.Compare(a.Level, b.Level) }

// adviseByRule draws lessons and next actions from a judged drill's shortcomings.
func (r *Report) adviseByRule() (a advice) {
	words, names := i18n.In(r.Lang), r.shortcomings()
	if len(names) == 0 {
		names = []string{"none"}
	}
	for _, name := range lists.First(names, maxLessons) {
		a.Lessons = append(a.Lessons, words.T("debrief.lesson."+name))
	}
	for _, name := range lists.First(names, maxTasks) {
		a.Actions = append(a.Actions, words.T("debrief.task."+name))
	}
	return a
}
