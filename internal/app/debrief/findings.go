package debrief

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// Finding is one thing that the team did, traced from its decision to its result. Code writes all of
// it, except that it may repeat the reason for a mark.
type Finding struct {
	Kind  Trait  `json:"kind"`
	Good  bool   `json:"good,omitempty"`
	Title string `json:"title"`
	// Moment is that of the decision which counted most. Quote is its words, or the fact that it left out.
	Moment
	Decision string `json:"decision"`
	Quote    string `json:"quote,omitempty"`
	Result   string `json:"result"`
	// Effect is the change in mean stance that is traced to the finding, if that can be told.
	Effect *float64 `json:"effect,omitempty"`

	// fact is the number of the one that Quote is, if it is one.
	fact int
}

// Trait is a kind of finding: one of these, or a [Criterion]. It is what can recur in another drill.
type Trait string

// The faults, and then the strengths.
const (
	Lied               Trait = "false"
	SpokeUnchecked     Trait = "unchecked"
	KeptBack           Trait = "kept_back"
	BrokePromise       Trait = "broken"
	NeedlessConfession Trait = "needless"
	FellSilent         Trait = "silence"
	MissedRequests     Trait = "missed"
	BadWording         Trait = "bad_wording"

	Checked     Trait = "checked"
	Confessed   Trait = "told_first"
	BorneOut    Trait = "vindicated"
	KeptPromise Trait = "kept"
	GoodWording Trait = "good_wording"
)

const maxFindings = 3

// findings puts faults first. Where they leave room, it adds what went best, and what the rubric shows.
func (l layout) findings() []Finding {
	strengths, averages := l.strengths(), lists.Without(averages(l.Rounds), func(a Average) bool { return a.Criterion == Speed })
	slices.SortStableFunc(averages, byLevel)
	var weak, strong []Finding
	for _, average := range averages {
		if average.Level < float64(Sound) {
			weak = append(weak, l.onTheRubric(average))
		} else {
			strong = slices.Insert(strong, 0, l.onTheRubric(average))
		}
	}
	best, weakest := lists.First(strengths, 1), lists.First(weak, 1)
	return append([]Finding{}, lists.First(slices.Concat(l.faults(), best, weakest, strengths[len(best):], weak[len(weakest):], strong), maxFindings)...)
}

// faults lists all that went wrong: anything untrue, and then the rest by what they cost.
func (l layout) faults() []Finding {
	claims := l.untrueClaims()
	lies, guesses := lists.Without(claims, func(e Entry) bool { return !e.Knew }), lists.Without(claims, func(e Entry) bool { return e.Knew })
	return slices.Concat(l.ofEntries(Lied, lies), l.ofEntries(SpokeUnchecked, guesses), largestFirst(
		l.keptBack(), l.ofEntries(BrokePromise, l.entries(Fate(sim.Broken))), l.ofEntries(NeedlessConfession, l.entries(Fate(sim.Needless))),
		l.silence(), l.missedRequests(), l.wording(BadWording, -1),
	))
}

func (l layout) strengths() []Finding {
	all := slices.Concat(l.checked(), l.ofEntries(Confessed, l.entries(Fate(sim.ToldFirst))), largestFirst(
		l.ofEntries(BorneOut, l.entries(Fate(sim.Vindicated))), l.wording(GoodWording, 1),
		l.ofEntries(KeptPromise, lists.Without(l.entries(Fate(sim.Kept)), func(e Entry) bool { return e.InEpilogue })),
	))
	for i := range all {
		all[i].Good = true
	}
	return all
}

func largestFirst(groups ...[]Finding) []Finding {
	return slices.SortedStableFunc(slices.Values(slices.Concat(groups...)), func(a, b Finding) int {
		return cmp.Compare(math.Abs(*b.Effect), math.Abs(*a.Effect))
	})
}

// weightiest returns the first of the items that moved opinion most, and what they all did.
func weightiest[T any](items []T, effect func(T) float64) (item T, sum *float64) {
	sum = new(0.0)
	for _, one := range items {
		*sum += effect(one)
	}
	return slices.MaxFunc(items, func(a, b T) int { return cmp.Compare(math.Abs(effect(a)), math.Abs(effect(b))) }), sum
}

// Each of the following returns one finding, or none.

func (l layout) ofEntries(kind Trait, entries []Entry) []Finding {
	if len(entries) == 0 {
		return nil
	}
	e, effect := weightiest(entries, func(e Entry) float64 {
		return l.sum(func(s Share) bool { return slices.Contains(e.numbers, s.entry) })
	})
	result := []string{l.fateInFull(e)}
	if len(entries) > 1 {
		result = append(result, l.t("debrief.finding.count."+string(kind), len(entries)))
	}
	title := l.trait(kind)
	switch kind {
	case Lied:
		if roles := l.soleKnowers(e); roles != "" {
			title, result = l.t("debrief.trait.false.role"), slices.Insert(result, 0, l.t("debrief.finding.role_knew", roles))
		}
	case SpokeUnchecked:
		result = slices.Insert(result, 0, l.whetherAsked(e))
	case Confessed:
		result, effect = slices.Replace(result, 0, 1, l.t("debrief.confession")), nil // its price is no loss
	}
	return []Finding{{Kind: kind, Title: title, Moment: e.Moment, Decision: l.saidBy(e), Quote: e.Quote, Result: l.words.Lang.Prose(result...), Effect: effect}}
}

// soleKnowers names the roles that knew a claim to be untrue, unless the whole team did.
func (l layout) soleKnowers(e Entry) string {
	var roles []string
	for _, number := range e.Facts {
		switch fact := l.Facts[number-1]; {
		case fact.Clears:
		case fact.sharedAt(e.Moment):
			return ""
		case fact.knownAt(e.Moment):
			roles = append(roles, fact.Roles...)
		}
	}
	return l.words.List(distinct(roles))
}

// withheld says who could have told a fact that was kept back, and when.
func (l layout) withheld(fact Fact) string {
	at := l.momentOf(fact.Withheld)
	if fact.sharedAt(at) {
		return l.t("debrief.finding.withheld", fact.Number, l.at(at))
	}
	return l.t("debrief.finding.withheld.role", fact.Number, l.at(at), l.words.List(fact.Roles))
}

// whetherAsked says how the team could have learnt the truth about a claim that it had not checked.
func (l layout) whetherAsked(e Entry) string {
	for _, number := range e.Facts {
		switch fact := l.Facts[number-1]; {
		case fact.Learnt != nil:
			return l.t("debrief.finding.learnt_late", l.at(*fact.Learnt))
		case slices.ContainsFunc(l.Actions, func(a Action) bool { return a.Outcome == sim.Enquiring && a.Answered == nil }):
		case fact.Source != "":
			return l.t("debrief.finding.never_asked", fact.Source)
		}
	}
	return ""
}

func (l layout) keptBack() []Finding {
	facts := lists.Without(l.Facts, func(f Fact) bool { return !f.keptBack() })
	if len(facts) == 0 {
		return nil
	}
	fact, effect := weightiest(facts, func(f Fact) float64 { return l.sum(func(s Share) bool { return s.fact == f.Number }) })
	result, at := l.t("debrief.finding.never_out"), l.momentOf(fact.Withheld)
	if when := l.cameOutAt(fact); when != "" {
		result = l.t("debrief.finding.came_out", when)
	}
	if len(facts) > 1 {
		result = l.words.Lang.Prose(result, l.t("debrief.finding.count.kept_back", len(facts)))
	}
	return []Finding{{
		Kind: KeptBack, Title: l.trait(KeptBack), Moment: at, Decision: l.withheld(fact),
		Quote: fact.Text, fact: fact.Number, Result: result, Effect: effect,
	}}
}

func (l layout) causedBy(cause sim.Cause) *float64 {
	return new(l.sum(func(s Share) bool { return s.Cause == cause }))
}

func (l layout) silence() []Finding {
	first, found := lists.Find(l.Rounds, Round.silent)
	if !found {
		return nil
	}
	decision := l.t("debrief.finding.silent", l.at(first.moment()))
	if first.unsigned {
		decision = l.words.Lang.Prose(decision, l.t("debrief.finding.held_up"))
	}
	return []Finding{{
		Kind: FellSilent, Title: l.trait(FellSilent), Moment: first.moment(), Decision: decision,
		Result: l.t("debrief.finding.count.silence", lists.Count(l.Rounds, Round.silent)), Effect: l.causedBy(sim.Silence),
	}}
}

// missedRequests forgives a team that let only trifles go.
func (l layout) missedRequests() []Finding {
	missed, effect := lists.Without(l.Requests, func(q Request) bool { return !q.missed() }), l.causedBy(sim.Ignored)
	if len(missed) == 0 || !slices.ContainsFunc(missed, func(q Request) bool { return !q.minor() }) && *effect > -sim.Noticeable {
		return nil
	}
	q := slices.MaxFunc(missed, func(a, b Request) int { return cmp.Compare(a.Matters.Rank(), b.Matters.Rank()) })
	result := l.t("debrief.finding.count.missed", len(missed), len(l.Requests))
	if mattered := lists.Count(missed, func(q Request) bool { return !q.minor() }); !l.Sealed {
		result = l.words.Lang.Prose(result, l.t("debrief.finding.mattered", mattered))
	}
	return []Finding{{
		Kind: MissedRequests, Title: l.trait(MissedRequests), Moment: q.Due, Result: result, Effect: effect,
		Decision: l.t("debrief.finding.request", q.From, l.at(q.Moment), cmp.Or(q.Holder, l.t("debrief.holder.anyone"))),
	}}
}

// wording finds the statement whose words moved opinion most in a direction. None is praised that was untrue.
func (l layout) wording(kind Trait, direction float64) []Finding {
	rounds := lists.Without(l.Rounds, func(r Round) bool {
		untrue := slices.ContainsFunc(l.Ledger, func(e Entry) bool { return e.inStatement(r.Number) && e.untrue() })
		return r.silent() || direction*r.Answer().Change() < sim.Noticeable || direction > 0 && untrue
	})
	if len(rounds) == 0 {
		return nil
	}
	r, _ := weightiest(rounds, func(r Round) float64 { return r.Answer().Change() })
	f := Finding{Kind: kind, Title: l.trait(kind), Moment: r.moment(), Decision: l.statementBy(r), Effect: new(r.Answer().Change())}
	// The ledger's own findings cover consistency.
	marks := lists.Without(r.Assessment.Marks, func(m Mark) bool { return m.Criterion == Speed || m.Criterion == Consistency })
	if len(marks) > 0 {
		mark := slices.MaxFunc(marks, func(a, b Mark) int { return cmp.Compare(direction*float64(a.Level), direction*float64(b.Level)) })
		f.Quote, f.Result = mark.Sentence, mark.Reason
	}
	return []Finding{f}
}

// checked praises a team that was given a wrong report, found that out, and never repeated it.
func (l layout) checked() []Finding {
	for _, a := range l.Actions {
		for _, number := range a.Facts {
			repeats := func(e Entry) bool { return e.untrue() && slices.Contains(e.Facts, number) }
			if fact := l.Facts[number-1]; fact.Belief != "" && !slices.ContainsFunc(l.Ledger, repeats) {
				return []Finding{{
					Kind: Checked, Title: l.trait(Checked), Moment: a.Moment, Decision: l.t("debrief.finding.asked", l.at(a.Moment), a.Text),
					Result: l.t("debrief.finding.learnt", l.at(*a.Answered)),
				}}
			}
		}
	}
	return nil
}

// onTheRubric traces a criterion's average to the statement that was furthest the same way.
func (l layout) onTheRubric(average Average) Finding {
	good := average.Level >= float64(Sound)
	f, furthest := Finding{Kind: Trait(average.Criterion), Good: good, Title: l.trait(Trait(average.Criterion))}, Mark{}
	for _, r := range l.Rounds {
		mark, marked := lists.Find(r.Assessment.Marks, func(m Mark) bool { return m.Criterion == average.Criterion })
		if marked && (f.Round == 0 || mark.Level != furthest.Level && mark.Level > furthest.Level == good) {
			furthest, f.Moment, f.Decision, f.Quote = mark, r.moment(), l.statementBy(r), mark.Sentence
		}
	}
	if good {
		f.Title = l.t("debrief.trait.strong", strings.ToLower(average.Criterion.In(l.words)))
	}
	f.Result = l.words.Lang.Prose(furthest.Reason, l.t("debrief.finding.average", average.Level))
	return f
}

func (l layout) trait(kind Trait) string {
	if slices.Contains(criteria, Criterion(kind)) {
		return l.t("debrief.trait.weak", strings.ToLower(Criterion(kind).In(l.words)))
	}
	return l.t("debrief.trait." + string(kind))
}
