package rag

import (
	"context"
	"math/rand/v2"
	"slices"

	"crisisdrill/internal/lang"
)

// Label gives sentiments, by text, to those of a document's opinions that have none, and returns how
// many they were.
func (l *Library) Label(ctx context.Context, name Shelf, id string, sentiments map[string]lang.Sentiment) (labelled int, _ error) {
	s := l.shelf(name)
	old, err := l.record(ctx, s, id)
	if err != nil {
		return 0, err
	}
	contents, err := l.contents(ctx, old)
	for i, opinion := range contents {
		if sentiment := sentiments[opinion.Text]; opinion.Sentiment == "" && sentiment != "" {
			contents[i].Sentiment = sentiment
			labelled++
		}
	}
	if err != nil || labelled == 0 {
		return 0, err
	}

	// What is stored under a number never changes. If this stops half-way, Sweep removes the copy.
	next := record{Entry: old.Entry, Digest: old.Digest, Number: rand.Int64()}
	if err := l.putContents(ctx, next, contents); err != nil {
		return 0, err
	}
	replaced := false
	err = l.revise(ctx, s, func(documents []record) ([]record, error) {
		i := slices.IndexFunc(documents, func(r record) bool { return r.Number == old.Number })
		if replaced = i >= 0; replaced {
			documents[i] = next
		}
		return documents, nil
	})
	if err != nil {
		return 0, err
	}
	if !replaced { // it was removed meanwhile, or labelled by someone else
		l.logCleanup(l.store.Drop(l.life, next.table()))
		return 0, nil
	}
	l.logCleanup(l.purge(l.life, s, []record{old}))
	return labelled, nil
}
