package debrief

import (
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// verdict sums up a report whose rounds have been assessed.
func (r *Report) verdict(score *int, summary string) Verdict {
	words := i18n.In(r.Lang)
	v := Verdict{Score: score, Summary: summary, Averages: averages(r.Rounds), Headline: words.T("debrief.no_rounds")}
	v.Stance = r.timeline.Mean()
	if r.Epilogue != nil {
		v.InTheEnd, v.Stance = new(v.Stance), r.timeline[:len(r.timeline)-1].Mean()
	}
	if len(r.Rounds) == 0 {
		return v
	}
	var edits string
	if edited := r.timeline.Edited(); i18n.Signed(edited) != i18n.Signed(0) {
		v.Edited, edits = edited, words.T("debrief.headline.edited", i18n.Signed(edited), i18n.Signed(v.whole().Shown()))
	}
	var grade string
	if score != nil {
		grade = words.T("debrief.headline." + gradeOf(*score))
		if praise := gradeOf(*score) == "strong" || gradeOf(*score) == "sound"; praise && r.breachOfTrust() != "" {
			grade = words.T("debrief.headline." + r.breachOfTrust())
		}
	}
	v.Headline = words.Lang.Prose(grade,
		words.T("debrief.headline."+v.whole().Trend(), r.Organisation, words.T("debrief.ending."+string(sim.BandOf(v.whole().To)))), edits)
	return v
}

// breachOfTrust names the worst fault that a mean score can hide and a headline must not, if there is one.
func (r *Report) breachOfTrust() string {
	switch {
	case len(r.untrueClaims()) > 0:
		return "untrue"
	case slices.ContainsFunc(r.Facts, func(f Fact) bool { return f.keptBack() && f.Severity == presets.Grave }):
		return "kept_back"
	case len(r.entries(Fate(sim.Broken))) > 0:
		return "broken"
	default:
		return ""
	}
}

// untrueClaims lists each once, however many entries its words have in their round.
func (r *Report) untrueClaims() (claims []Entry) {
	for _, e := range r.Ledger {
		if !e.untrue() {
			continue
		}
		if i := slices.IndexFunc(claims, func(c Entry) bool { return c.Round == e.Round && overlap(c.Quote, e.Quote) }); i >= 0 {
			claims[i].Knew, claims[i].numbers = claims[i].Knew || e.Knew, slices.Concat(claims[i].numbers, e.numbers)
		} else {
			claims = append(claims, e)
		}
	}
	return claims
}

func (r *Report) entries(fate Fate) []Entry {
	return lists.Without(r.Ledger, func(e Entry) bool { return e.Fate != fate || e.Restated })
}
