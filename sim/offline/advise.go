package offline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// Advise offers the scenario's own strategy for the posture. That was written for the opening, so
// it leaves out what events have overtaken.
func (Voice) Advise(_ context.Context, view sim.AdvisorView) (presets.Strategy, error) {
	book, strategy := phrasebooks[view.Lang](), view.Template
	tells := func(fact string) bool {
		return len(newWordsShared(strategy.Statement, fact, view.Setting, "")) >= plainly
	}
	known := slices.Concat(view.Facts, view.Admitted)
	if view.Posture == "disclose" && slices.ContainsFunc(known, tells) && !slices.ContainsFunc(view.Secrets, tells) {
		return book.Answering, nil
	}
	// The view does not say which fact is the cause, nor which secrets a source has brought. But leaving
	// out "we do not know yet" makes nothing false, so any sign that it is late is enough.
	if view.Time != "" {
		known = append(known, view.Secrets...)
	}
	if len(view.Beliefs) == 0 && len(lists.Without(known, tells)) > 0 {
		sentences := lang.Sentences(strategy.Statement)
		if current := lists.Without(sentences, reading.Unaware.In); len(current) < len(sentences) {
			strategy.Statement = cmp.Or(strings.Join(current, book.Space), strategy.Statement)
		}
	}
	return strategy, nil
}
