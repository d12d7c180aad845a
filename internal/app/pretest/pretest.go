// Package pretest tests one real statement before it is published: against what its team knows, against
// the judge's rubric, and on stakeholders who know only what is public. It then offers a redline.
//
// Everything here is a real secret. The package stores and logs nothing.
package pretest

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/app/factcheck"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
	"crisisdrill/sim/voice"
)

// Result is a finished pre-test. Its lists are never nil.
type Result struct {
	// Lang is the language of the result's own words.
	Lang      lang.Lang            `json:"lang"`
	Offline   bool                 `json:"offline"`
	Model     string               `json:"model,omitempty"`
	Verdict   string               `json:"verdict"`
	Sentences []factcheck.Sentence `json:"sentences"`
	Missing   []Omission           `json:"missing"`
	// Headline is, offline, the draft's most quotable words.
	Headline  string     `json:"headline"`
	Questions []string   `json:"questions"`
	Reactions []Reaction `json:"reactions"`
	// Redline is the draft with the edits made. It is empty if its call failed.
	Redline string `json:"redline"`
	Edits   []Edit `json:"edits"`
	// Notes say which parts failed or need a model, and what could not be read.
	Notes []string  `json:"notes"`
	Usage sim.Usage `json:"usage"`
}

// Omission is something that the draft lacks.
type Omission struct {
	// Criterion is a part of the rubric. Under consistency it is bad news that the draft does not tell.
	Criterion debrief.Criterion `json:"criterion"`
	Why       string            `json:"why"`
	fact      string
}

// Untold reports whether what is left out is a private fact.
func (o Omission) Untold() bool { return o.Criterion == debrief.Consistency }

// Name says in a word or two what is lacking.
func (o Omission) Name(words i18n.Words) string {
	if o.Untold() {
		return words.T("pretest.untold")
	}
	return o.Criterion.In(words)
}

// Tester runs pre-tests in one situation.
type Tester struct {
	Situation
	Voices *voice.Source
	// Header names the account that pays, and says whether there is a model.
	Header sim.Header
	// Words are those of the reader, who need not read the situation's language.
	Words i18n.Words
	// Flagged, if set, is given the verdict and the sentences as soon as they are known.
	Flagged func(*Result)
}

func (t Tester) offline() bool       { return t.Header.Settings.Offline() }
func (t Tester) asker() prompt.Asker { return t.Voices.Asker(t.Header) }

// Run tests a draft. All calls begin at once, except the redline's, which needs the flags and what is
// missing. If the sentences cannot be checked it fails, since a result without flags would pass for a
// clean one. Any other part that fails is named in the notes.
func (t Tester) Run(ctx context.Context, draft string) (*Result, error) {
	t.Header.Lang = t.Lang
	r := &Result{Lang: t.Words.Lang, Offline: t.offline(), Model: t.Header.Settings.Model}
	var judgeErr, newsErr, redlineErr error
	var unheard []string
	judged := make(chan struct{})
	calls, ctx := safe.WithContext(ctx)
	calls.Go(func() error {
		defer close(judged)
		r.Missing, judgeErr = t.omissions(ctx, draft)
		return nil
	})
	calls.Go(func() error {
		r.Headline, r.Questions, newsErr = t.newsroom(ctx, draft)
		return nil
	})
	calls.Go(func() (err error) {
		r.Reactions, unheard, err = t.reactions(ctx, draft)
		return err
	})
	calls.Go(func() (err error) {
		checker := factcheck.Checker{Facts: t.Facts, Auditor: t.Voices.For(t.Header), Lang: t.Lang, Words: t.Words}
		if r.Sentences, err = checker.Check(ctx, draft); err != nil {
			return err
		}
		r.Verdict = t.verdictOn(r.Sentences)
		if t.Flagged != nil {
			calls.Go(func() error { // a slow platform must not hold the redline back
				t.Flagged(&Result{Lang: r.Lang, Offline: r.Offline, Verdict: r.Verdict, Sentences: r.Sentences})
				return nil
			})
		}
		<-judged
		r.Missing = lists.Without(r.Missing, func(o Omission) bool { return o.Untold() && factcheck.Cites(r.Sentences, o.fact) })
		if r.Edits, redlineErr = t.editorOf(draft).edits(ctx, r.Sentences, r.Missing); redlineErr == nil {
			r.Redline = redline(draft, r.Sentences, r.Edits)
		}
		return ctx.Err()
	})
	if err := calls.Wait(); err != nil {
		return nil, err
	}
	if r.Offline {
		r.Notes = []string{t.Words.T("pretest.offline")}
	}
	for _, name := range slices.Sorted(maps.Keys(t.Unread)) {
		r.Notes = append(r.Notes, t.Words.T("pretest.unread", t.Unread[name], name))
	}
	r.Notes = slices.Concat(r.Notes, t.failure(t.Words.T("pretest.missing"), judgeErr), t.failure(t.Words.T("pretest.redline"), redlineErr),
		t.failure(t.Words.List([]string{t.Words.T("pretest.headline"), t.Words.T("pretest.questions")}), newsErr), unheard)
	r.Missing, r.Questions, r.Reactions, r.Edits, r.Notes = listed(r.Missing), listed(r.Questions), listed(r.Reactions), listed(r.Edits), listed(r.Notes)
	return r, nil
}

// listed keeps an empty list from being null in JSON.
func listed[T any](list []T) []T { return append([]T{}, list...) }

// failure gives the note for a part of the result, if it failed.
func (t Tester) failure(part string, err error) []string {
	if err == nil {
		return nil
	}
	return []string{t.Words.T("pretest.failed", part, sim.ReasonOf(err).In(t.Words.Lang))}
}

func (t Tester) verdictOn(sentences []factcheck.Sentence) string {
	words := t.Words
	if n := factcheck.Count(sentences, factcheck.False); n > 0 {
		return words.T("pretest.verdict.false", n)
	}
	if n := factcheck.Count(sentences, factcheck.Threat, factcheck.Blame, factcheck.NonApology, factcheck.Blank); n > 0 {
		return words.T("pretest.verdict.work", n)
	}
	if n := factcheck.Count(sentences, factcheck.Check); n > 0 {
		return words.T("pretest.verdict.check", n)
	}
	if t.offline() {
		return words.T("pretest.verdict.unknown")
	}
	return words.T("pretest.verdict.clean")
}

// omissions lists the parts of the rubric that the draft does not meet, the weakest first, and then
// the bad news that it keeps back.
func (t Tester) omissions(ctx context.Context, draft string) (missing []Omission, err error) {
	judged := debrief.Draft{Briefing: t.Briefing(), Facts: t.Private, Sentences: lang.Sentences(draft)}
	var marks []debrief.Mark
	var untold []presets.Fact
	if t.offline() {
		marks = judged.MarkByRule(t.Words)
	} else if marks, untold, err = judged.Mark(ctx, t.asker()); err != nil {
		return nil, err
	}
	slices.SortStableFunc(marks, func(a, b debrief.Mark) int { return int(a.Level - b.Level) })
	for _, mark := range marks {
		if mark.Level < debrief.Sound {
			missing = append(missing, Omission{Criterion: mark.Criterion, Why: cmp.Or(mark.Reason, asks(t.Words, mark.Criterion))})
		}
	}
	for _, fact := range untold {
		missing = append(missing, Omission{debrief.Consistency, t.Words.T("pretest.cited", t.Words.T("pretest.untold.why"), fact.Text), fact.Text})
	}
	return missing, nil
}

// asks says what the rubric asks for under a criterion, whatever the case.
func asks(words i18n.Words, criterion debrief.Criterion) string {
	return words.T("pretest.asks." + string(criterion))
}
