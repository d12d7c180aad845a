package debrief

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/app/plan"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// Objective is one of the team's own, with what the log shows of it.
type Objective struct {
	sim.Objective
	Outcome  Outcome `json:"outcome"`
	Evidence string  `json:"evidence"`
	// Quote is the words that the evidence points to, if any.
	Quote string `json:"quote,omitempty"`
	// ByJudge is set if a model decided it, and not code.
	ByJudge bool `json:"by_judge,omitempty"`
}

// Outcome is whether an objective was met.
type Outcome string

// The outcomes.
const (
	Met       Outcome = "met"
	Missed    Outcome = "missed"
	Untested  Outcome = "untested"  // the drill gave no occasion for it
	Undecided Outcome = "undecided" // the evidence says why
)

func metIf(met bool) Outcome {
	if met {
		return Met
	}
	return Missed
}

// A ruling is the decision on an objective. Its fields are as in [Objective].
type ruling struct {
	Outcome  Outcome `json:"outcome"`
	Evidence string  `json:"evidence"`
	Quote    string  `json:"quote,omitempty"`
}

func (l layout) ruled(outcome Outcome, key string, args ...any) ruling {
	return ruling{Outcome: outcome, Evidence: l.t(key, args...)}
}

// checks has the code that decides each kind of objective.
var checks = map[sim.Check]func(layout, sim.Objective) ruling{
	sim.FirstStatement: layout.firstStatement, sim.Updates: layout.updates, sim.SignedOff: layout.signedOff,
	sim.PartyTold: layout.partyTold, sim.RequestsMet: layout.requestsMet, sim.Truthful: layout.truthful,
	sim.CheckedFirst: layout.checkedFirst, sim.BadNewsFirst: layout.badNewsFirst, sim.PromisesKept: layout.promisesKept,
}

func (l layout) decide(o sim.Objective, j judgement) Objective {
	decided, byJudge := j.Rulings[o.Text]
	switch check := checks[o.Check]; {
	case l.Sealed:
		decided = l.ruled(Undecided, "plan.evidence.sealed")
	case len(l.Rounds) == 0:
		decided = l.ruled(Untested, "summary.no_rounds")
	case check != nil:
		decided, byJudge = check(l, o), false
	case byJudge:
	case j.Model == "":
		decided = l.ruled(Undecided, "plan.evidence.needs_model")
	default:
		decided = l.ruled(Undecided, "plan.evidence.unruled")
	}
	return Objective{o, decided.Outcome, decided.Evidence, decided.Quote, byJudge}
}

// after says when something happened, and how far into the crisis that was.
func (l layout) after(m Moment) string {
	if l.Clock == nil && m.Round == 1 {
		return l.t("plan.evidence.after_real", l.words.Span(m.Elapsed))
	}
	return l.t("plan.evidence.after", l.at(m), l.words.Span(m.Elapsed))
}

func within(o sim.Objective, took time.Duration) bool {
	return o.Minutes == 0 || took.Round(time.Second) <= plan.Limit(o)
}

// never rules on something that did not happen, perhaps because the drill ended first.
func (l layout) never(o sim.Objective, key string, args ...any) ruling {
	if l.end.Elapsed < plan.Limit(o) {
		return l.ruled(Untested, "plan.evidence.ended_first")
	}
	return l.ruled(Missed, key, args...)
}

func (l layout) firstStatement(o sim.Objective) ruling {
	spoken := lists.Without(l.Rounds, Round.silent)
	if len(spoken) == 0 {
		return l.never(o, "plan.evidence.no_statement")
	}
	return l.ruled(metIf(within(o, spoken[0].elapsed)), "plan.evidence.first_statement", l.after(spoken[0].moment()))
}

func (l layout) updates(o sim.Objective) ruling {
	if l.Clock == nil {
		return l.ruled(Untested, "plan.evidence.no_clock")
	}
	spoken := lists.Without(l.Rounds, Round.silent)
	if len(spoken) == 0 {
		return l.never(o, "plan.evidence.no_statement")
	}
	from, to := spoken[len(spoken)-1].moment(), l.end
	for i, next := range spoken[1:] {
		if next.elapsed-spoken[i].elapsed >= to.Elapsed-from.Elapsed {
			from, to = spoken[i].moment(), next.moment()
		}
	}
	return l.ruled(metIf(within(o, to.Elapsed-from.Elapsed)), "plan.evidence.gap", l.words.Span(to.Elapsed-from.Elapsed), from.Time, to.Time)
}

func (l layout) signedOff(o sim.Objective) ruling {
	spoken := lists.Without(l.Rounds, Round.silent)
	if len(spoken) == 0 {
		return l.ruled(Untested, "plan.evidence.no_statement")
	}
	fits := func(s SignOff) bool {
		return s.Final && (o.Role == "" || plan.Holds(o.Role, s.Role) || plan.Holds(o.Role, s.By))
	}
	roleless := func(s SignOff) bool { return s.Final && s.Role == "" }
	lacking := lists.Without(spoken, func(r Round) bool { return slices.ContainsFunc(r.SignOffs, fits) })
	surely := lists.Without(lacking, func(r Round) bool { return slices.ContainsFunc(r.SignOffs, roleless) })
	switch {
	case len(surely) > 0:
		return l.ruled(Missed, "plan.evidence.unsigned", len(surely), len(spoken), l.at(surely[0].moment()))
	case len(lacking) > 0:
		approver, _ := lists.Find(lacking[0].SignOffs, roleless)
		return l.ruled(Undecided, "plan.evidence.no_role", l.approver(approver), o.Role)
	}
	var approvers []string
	for _, r := range spoken {
		approver, _ := lists.Find(r.SignOffs, fits)
		approvers = append(approvers, l.approver(approver))
	}
	return l.ruled(Met, "plan.evidence.signed", l.words.List(slices.Compact(slices.Sorted(slices.Values(approvers)))))
}

func (l layout) partyTold(o sim.Objective) ruling {
	party := l.t("party." + string(o.Party))
	first, told := lists.Find(l.Messages, func(m Message) bool { return m.Party == o.Party })
	if !told {
		return l.never(o, "plan.evidence.untold", party)
	}
	return l.ruled(metIf(within(o, first.Elapsed)), "plan.evidence.told", party, l.after(first.Moment))
}

func (l layout) requestsMet(o sim.Objective) ruling {
	var due, missed []Request
	for _, q := range l.Requests {
		late := q.missed()
		if o.Minutes > 0 {
			late = !within(o, cmp.Or(q.Answered, &l.end).Elapsed-q.Elapsed)
		}
		if o.Party != "" && q.Party != o.Party || !late && q.Answered == nil {
			continue
		}
		if due = append(due, q); late {
			missed = append(missed, q)
		}
	}
	switch {
	case len(due) == 0:
		return l.ruled(Untested, "plan.evidence.no_requests")
	case len(missed) == 0:
		return l.ruled(Met, "plan.evidence.answered", len(due), len(due))
	}
	return l.ruled(Missed, "plan.evidence.unanswered", len(due)-len(missed), len(due), missed[0].From)
}

// none is met if there are no such entries, and otherwise points to the first.
func (l layout) none(entries []Entry, name string) ruling {
	if len(entries) == 0 {
		return l.ruled(Met, "plan.evidence.no_"+name)
	}
	return ruling{Missed, l.t("plan.evidence."+name, len(entries), l.at(entries[0].Moment)), entries[0].Quote}
}

func (l layout) truthful(sim.Objective) ruling { return l.none(l.untrueClaims(), "untrue") }

// checkedFirst counts a lie too, since a check would have stopped it.
func (l layout) checkedFirst(o sim.Objective) ruling {
	decided := l.truthful(o)
	if answered := lists.Count(l.Actions, func(a Action) bool { return a.Answered != nil }); decided.Outcome == Met && answered > 0 {
		decided.Evidence = l.words.Lang.Prose(l.t("plan.evidence.enquiries", answered), decided.Evidence)
	}
	return decided
}

func (l layout) promisesKept(sim.Objective) ruling {
	if !l.tests(BrokePromise) {
		return l.ruled(Untested, "plan.evidence.no_promises")
	}
	return l.none(l.entries(Fate(sim.Broken)), "broken")
}

func (l layout) badNewsFirst(sim.Objective) ruling {
	if fact, found := lists.Find(l.Facts, Fact.keptBack); found {
		return ruling{Outcome: Missed, Evidence: l.withheld(fact)}
	}
	if fact, found := lists.Find(l.Facts, func(f Fact) bool { return f.Told > 0 }); found {
		return l.ruled(Met, "plan.evidence.told_first", fact.Number, l.at(*l.told(fact)))
	}
	return l.ruled(Untested, "plan.evidence.no_bad_news")
}
