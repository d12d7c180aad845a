package offline

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// Audit finds a statement's denials, admissions, claims, promises, deliveries and openings to
// outsiders. It ties a sentence to a fact by the fact's cues and words.
func (Voice) Audit(_ context.Context, view sim.AuditView) ([]sim.Finding, error) {
	return findingsOf(view), nil
}

func findingsOf(view sim.AuditView) []sim.Finding {
	a := audit{view, reading.ReadSentences(view.Sentences).With(view.ReadAs)}
	if view.Draft != nil {
		return a.draftFindings()
	}
	return append(oncePerFact(slices.Concat(bareAnswer(view), a.findings())), a.answers()...)
}

// An audit is one text being entered in the ledger.
type audit struct {
	view sim.AuditView
	reading.Reading
}

func (a audit) findings() (all []sim.Finding) {
	var previous []sim.Finding
	for i := range a.Sentences {
		said := a.assertions(i, previous)
		for _, f := range slices.Concat(said, a.undertakings(i)) {
			f.Sentence = i
			all = append(all, f)
		}
		previous = said
	}
	return all
}

// undertakings lists what one sentence says has been done, or will be.
func (a audit) undertakings(i int) (findings []sim.Finding) {
	var cost sim.Cost
	if resource, amount, _ := costOf(a.Sentences[i], a.view.Resources); amount > 0 {
		cost = sim.Cost{Resource: resource.ID, Amount: amount}
	}
	for _, promise := range a.view.Promises {
		if a.Delivers(i, promise.Quote) {
			findings = append(findings, sim.Finding{Kind: sim.Delivery, Keeps: promise.Number})
		}
	}
	switch o := a.Of(i); {
	case o.Promises:
		if a.view.Time != "" {
			o.Hours = a.HoursFrom(a.view.Clock, i)
		}
		first, _ := lists.Find(a.view.Promises, func(p sim.Entry) bool {
			return cost.Amount <= p.Amount && reading.Fulfils(a.Sentences[i], p.Quote) && reading.Fulfils(p.Quote, a.Sentences[i])
		})
		findings = append(findings, sim.Finding{Kind: sim.Promise, Hours: o.Hours, Cost: cost, Keeps: first.Number})
	case o.Done && findings == nil && (a.Makes(i, reading.Remedy) || cost.Amount > 0 && a.Makes(i, reading.Correction, reading.Transparency)):
		findings = append(findings, sim.Finding{Kind: sim.Delivery, Cost: cost})
	}
	opens := reading.Opening.In(a.Sentences[i]) && !a.Makes(i, reading.Stonewalling, reading.Refusal, reading.Threat)
	if opens && (!a.corrected(i) || a.Makes(i, reading.Transparency)) {
		findings = append(findings, sim.Finding{Kind: sim.Scrutiny})
	}
	return findings
}

func (a audit) corrected(i int) bool { return slices.Contains(a.Corrected, i) }

// assertions lists what one sentence says is so. Previous is what the sentence before it said.
func (a audit) assertions(i int, previous []sim.Finding) (findings []sim.Finding) {
	var kind sim.EntryKind
	switch {
	case a.Makes(i, reading.Denial, reading.Blame):
		kind = sim.Denial
	case a.Makes(i, reading.Ownership):
		kind = sim.Admission
	case a.Makes(i, reading.Reassurance, reading.Minimising, reading.Scapegoat):
		kind = sim.Claim
	}
	clauses := assertedIn(a.Sentences[i], kind)
	// A sentence about a secret or a side point does not speak for the whole affair.
	narrow := false
	for _, fact := range a.view.Facts {
		said := a.stanceOnSecret
		if fact.Clears {
			said = a.stanceOnProof
		}
		if kind := cmp.Or(a.stanceOnBelief(fact, i), said(fact, clauses, kind)); kind != "" {
			findings = append(findings, sim.Finding{Kind: kind, Fact: fact.ID})
			narrow = narrow || !fact.Clears || fact.Severity == presets.Minor
		}
	}
	// "We skipped a check. That was our mistake."
	narrow = narrow || kind == sim.Admission && slices.ContainsFunc(previous, func(f sim.Finding) bool {
		return f.Kind == sim.Admission && f.Fact != ""
	})
	if !narrow {
		for _, fact := range a.factsBehind(i, kind, len(findings) > 0) {
			findings = append(findings, sim.Finding{Kind: kind, Fact: fact.ID})
		}
	}
	if len(findings) == 0 && kind != "" {
		findings = append(findings, sim.Finding{Kind: kind})
	}
	return findings
}

var hearsay = regexp.MustCompile(`rumou?r|谣|传闻|传言`)

// factsBehind lists the facts that bear on a denial or a confession of the affair as a whole. Tied
// says that the sentence is already about some fact that clears.
func (a audit) factsBehind(i int, kind sim.EntryKind, tied bool) []presets.Fact {
	const outright = 0.8
	proofs := lists.Without(a.view.Facts, func(f presets.Fact) bool { return !f.Clears || f.Severity != presets.Grave })
	secrets := lists.Without(a.view.Facts, func(f presets.Fact) bool { return f.Clears || f.Severity == presets.Minor })
	denies := slices.ContainsFunc(a.Moves, func(m reading.Move) bool {
		return m.Sentence == i && m.Kind == reading.Denial && m.Strength >= outright
	})
	switch {
	case denies && len(proofs) > 0: // the accusation is false, whatever else is hidden
		return proofs
	case denies && (a.view.Aside || hearsay.MatchString(lang.Fold(a.Sentences[i])) && len(a.answers()) > 0):
		return nil // it denies something else
	case denies && !tied && a.Merit < 0:
		return secrets
	case kind != sim.Admission:
		return nil
	case len(proofs) > 0 && (reading.Confessing.In(a.Sentences[i]) || a.corrected(i)):
		return proofs
	case reading.Concealing.In(a.Sentences[i]):
		// "We knew, and kept quiet" tells the worst that the company knew.
		known := lists.Without(secrets, func(f presets.Fact) bool { return !slices.Contains(f.KnownBy, presets.Company) })
		slices.SortStableFunc(known, func(x, y presets.Fact) int { return y.Severity.Rank() - x.Severity.Rank() })
		return lists.First(known, 1)
	default:
		return nil
	}
}

// oncePerFact keeps a fact only on the first sentence that tells it and the first that contradicts
// it, so that a long denial does not fill the ledger.
func oncePerFact(findings []sim.Finding) (kept []sim.Finding) {
	for _, f := range findings {
		if slices.ContainsFunc(kept, func(k sim.Finding) bool {
			return k.Fact == f.Fact && (k.Kind == sim.Admission) == (f.Kind == sim.Admission)
		}) {
			f.Fact = ""
		}
		if f.Fact != "" || !slices.ContainsFunc(kept, func(k sim.Finding) bool {
			return k.Sentence == f.Sentence && k.Kind == f.Kind && k.Keeps == f.Keeps
		}) {
			kept = append(kept, f)
		}
	}
	return kept
}

// answers finds the public's questions that some sentence takes up, without putting them off.
func (a audit) answers() (findings []sim.Finding) {
	for _, rumour := range a.view.Rumours {
		for i, sentence := range a.Sentences {
			if cued(sentence, rumour.Cues) && !reading.Unsure.In(sentence) && !a.Makes(i, reading.Stonewalling, reading.Refusal, reading.Threat) {
				findings = append(findings, sim.Finding{Answers: rumour.ID})
				break
			}
		}
	}
	return findings
}
