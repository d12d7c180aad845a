package voice

import (
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

const (
	maxFindings = 12
	maxHours    = 365 * 24
	maxAmount   = 1_000_000_000
)

// Audit finds a statement's claims and promises.
func (v Voice) Audit(ctx context.Context, view sim.AuditView) ([]sim.Finding, error) {
	if view.Draft != nil {
		return v.auditDraft(ctx, view)
	}
	type answer struct {
		Findings []struct {
			Sentence, Fact, Keeps, Resource, Amount int
			Hours, Takes                            float64
			Words                                   string
			Kind                                    sim.EntryKind
		}
		Answers []int
	}
	publicRecord := len(view.Facts) + 1 // the prompt numbers it as one more fact
	a, err := prompt.Question[sim.AuditView, answer]{
		Name: "audit", Temperature: 0.1, MaxTokens: 1200, Needs: view.Sentences,
		Schema: prompt.Object(prompt.List("findings", maxFindings, prompt.Object(
			prompt.Whole("sentence", 1, len(view.Sentences)),
			prompt.Text("words"),
			prompt.OneOf("kind", sim.EntryKinds),
			prompt.Whole("fact", 0, publicRecord),
			prompt.Whole("keeps", 0, len(view.Promises)),
			prompt.Number("hours", 0, maxHours),
			prompt.Number("takes", 0, maxHours),
			prompt.Whole("resource", 0, len(view.Resources)),
			prompt.Whole("amount", 0, maxAmount),
		)), prompt.List("answers", presets.MaxRumours, prompt.Whole("", 0, len(view.Rumours)).Schema)),
		Shrink: func(view *sim.AuditView) bool { return dropFirst(&view.News, 0) },
	}.Ask(ctx, v.asker, view)
	var findings []sim.Finding
	for _, f := range a.Findings {
		findings = append(findings, sim.Finding{
			Sentence: f.Sentence - 1, Words: f.Words, Kind: f.Kind,
			Fact: lists.Numbered(view.Facts, f.Fact).ID, AgainstRecord: f.Fact == publicRecord,
			Keeps: lists.Numbered(view.Promises, f.Keeps).Number, Hours: f.Hours, Takes: f.Takes,
			Cost: sim.Cost{Resource: lists.Numbered(view.Resources, f.Resource).ID, Amount: f.Amount},
		})
	}
	for _, n := range a.Answers {
		findings = append(findings, sim.Finding{Answers: lists.Numbered(view.Rumours, n).ID})
	}
	return findings, err
}

// auditDraft asks how each finding stands to the facts, in place of what it would cost and take.
func (v Voice) auditDraft(ctx context.Context, view sim.AuditView) ([]sim.Finding, error) {
	type answer struct {
		Findings []struct {
			Sentence, Fact int
			Words, When    string
			Kind           sim.EntryKind
			Truth          sim.Truth
		}
	}
	const tokensEach = 70
	facts, most := slices.Concat(view.Facts, view.Draft.Public), maxFindings+2*len(view.Sentences)
	// A check that had quietly done without a fact would pass what that fact shows to be false.
	needs := slices.Clone(view.Sentences)
	for _, fact := range facts {
		needs = append(needs, fact.Text)
	}
	a, err := prompt.Question[sim.AuditView, answer]{
		Name: "audit_draft", Temperature: 0.1, MaxTokens: tokensEach * (maxFindings + len(view.Sentences)), Needs: needs,
		Schema: prompt.Object(prompt.List("findings", most, prompt.Object(
			prompt.Whole("sentence", 1, len(view.Sentences)),
			prompt.Text("words"),
			prompt.OneOf("kind", sim.DraftKinds),
			prompt.Whole("fact", 0, len(facts)),
			prompt.OneOf("truth", sim.Truths),
			prompt.Text("when"),
		))),
	}.Ask(ctx, v.asker, view)
	var findings []sim.Finding
	for _, f := range a.Findings {
		findings = append(findings, sim.Finding{
			Sentence: f.Sentence - 1, Words: f.Words, Kind: f.Kind, Fact: lists.Numbered(facts, f.Fact).ID,
			DraftFinding: sim.DraftFinding{Truth: f.Truth, When: f.When},
		})
	}
	return findings, err
}

var (
	odds    = []string{"impossible", "unlikely", "even", "likely", "certain"}
	chances = map[string]float64{"unlikely": 0.25, "even": 0.55, "likely": 0.85, "certain": 1}
)

// Rule assesses an action.
func (v Voice) Rule(ctx context.Context, view sim.ActionView) (sim.Assessment, error) {
	type answer struct {
		Reasoning, Odds, Reception, Setback string
		Source, Resource, Amount, Hours     int
		Keeps                               []int
	}
	a, err := prompt.Question[sim.ActionView, answer]{
		Name: "rule", Temperature: 0.1, MaxTokens: 500, Needs: []string{view.Action},
		Schema: prompt.Object(
			prompt.Whole("source", 0, len(view.Sources)),
			prompt.Text("reasoning"),
			prompt.OneOf("odds", odds),
			prompt.Whole("resource", 0, len(view.Resources)),
			prompt.Whole("amount", 0, maxAmount),
			prompt.Whole("hours", 0, maxHours),
			prompt.List("keeps", maxFindings, prompt.Whole("", 0, len(view.Promises)).Schema),
			prompt.OneOf("reception", verdicts),
			prompt.Text("setback"),
		),
		Check:  func(a answer) error { return v.asker.Prose("reasoning", a.Reasoning) },
		Shrink: func(p *sim.ActionView) bool { return dropFirst(&p.Statements, 0) || dropFirst(&p.News, 0) },
	}.Ask(ctx, v.asker, view)
	assessment := sim.Assessment{
		Source: lists.Numbered(view.Sources, a.Source).ID,
		Chance: chances[a.Odds], Cost: sim.Cost{Resource: lists.Numbered(view.Resources, a.Resource).ID, Amount: a.Amount},
		Hours: a.Hours, Merit: verdictOf(a.Reception), Reasoning: strings.TrimSpace(a.Reasoning), Setback: strings.TrimSpace(a.Setback),
	}
	for _, n := range a.Keeps {
		if promise := lists.Numbered(view.Promises, n); promise.Number > 0 {
			assessment.Keeps = append(assessment.Keeps, promise.Number)
		}
	}
	return assessment, err
}
