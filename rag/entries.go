package rag

import (
	"context"
	"errors"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
)

// Shelves returns the names of the stored shelves, in order.
func (l *Library) Shelves(ctx context.Context) ([]Shelf, error) {
	heads, err := l.heads.All(ctx)
	names := make([]Shelf, 0, len(heads))
	for name := range heads {
		names = append(names, Shelf(name))
	}
	slices.Sort(names)
	return names, err
}

// List returns a shelf's documents, the oldest first.
func (l *Library) List(ctx context.Context, name Shelf) ([]Entry, error) {
	c, err := l.catalog(ctx, l.shelf(name))
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(c.Documents))
	for i, document := range c.Documents {
		entries[i] = document.Entry
	}
	return entries, nil
}

// Find returns the document with this ID or source, which may be typed in another letter case. If
// none or several match, the error is an [i18n.Problem].
func (l *Library) Find(ctx context.Context, name Shelf, idOrSource string) (Entry, error) {
	document, err := l.record(ctx, l.shelf(name), idOrSource)
	return document.Entry, err
}

func (l *Library) record(ctx context.Context, s *shelf, idOrSource string) (record, error) {
	c, err := l.catalog(ctx, s)
	if err != nil {
		return record{}, err
	}
	i, err := find(c.Documents, idOrSource)
	if err != nil {
		return record{}, err
	}
	return c.Documents[i], nil
}

// Remove deletes the document that [Library.Find] would return.
func (l *Library) Remove(ctx context.Context, name Shelf, idOrSource string) (Entry, error) {
	s := l.shelf(name)
	var removed record
	err := l.revise(ctx, s, func(documents []record) ([]record, error) {
		i, err := find(documents, idOrSource)
		if err != nil {
			return nil, err
		}
		removed = documents[i]
		return slices.Delete(documents, i, i+1), nil
	})
	if err != nil {
		return Entry{}, err
	}
	l.logCleanup(l.purge(l.life, s, []record{removed}))
	return removed.Entry, nil
}

// Drop deletes a shelf, with all that is stored or indexed for it. A missing shelf is no error.
func (l *Library) Drop(ctx context.Context, name Shelf) error {
	s := l.shelf(name)
	var removed []record
	err := l.revise(ctx, s, func(documents []record) ([]record, error) {
		removed = documents
		return nil, nil
	})
	if err != nil {
		return err
	}
	return l.purge(ctx, s, removed)
}

// purge deletes what is left of documents that were taken out of the catalog.
func (l *Library) purge(ctx context.Context, s *shelf, removed []record) error {
	unindexed := l.unindex(ctx, s, removed)
	// While the passages can still be read, the index subtracts their terms instead of recounting all.
	l.updateIndex(ctx, s)
	group := safe.NewGroup()
	group.SetLimit(storeCalls)
	for _, document := range removed {
		group.Go(func() error { return l.store.Drop(ctx, document.table()) })
	}
	return errors.Join(unindexed, group.Wait())
}

func find(documents []record, name string) (int, error) {
	const idsShown, nameShown = 5, 100
	name = strings.TrimSpace(name)
	for _, matches := range []func(record) bool{
		func(r record) bool { return strings.EqualFold(r.ID, name) },
		func(r record) bool { return r.Source == name },
		func(r record) bool { return strings.EqualFold(strings.TrimSpace(r.Source), name) },
	} {
		var ids []string
		for _, document := range documents {
			if matches(document) {
				ids = append(ids, document.ID)
			}
		}
		if len(ids) == 1 {
			return slices.IndexFunc(documents, matches), nil
		} else if len(ids) > 1 {
			return 0, i18n.NewProblem("rag.ambiguous", len(ids), lang.Clip(name, nameShown), strings.Join(lists.First(ids, idsShown), ", "))
		}
	}
	return 0, i18n.NewProblem("rag.not_found", lang.Clip(name, nameShown))
}

// Sentiments lists the tone of each of a shelf's opinions that has one.
func (l *Library) Sentiments(ctx context.Context, name Shelf) (all []lang.Sentiment, _ error) {
	c, err := l.catalog(ctx, l.shelf(name))
	if err != nil {
		return nil, err
	}
	for _, document := range lists.Without(c.Documents, func(r record) bool { return r.Collection != Opinions }) {
		contents, err := l.contents(ctx, document)
		if err != nil {
			return nil, err
		}
		for _, opinion := range contents {
			if opinion.Sentiment != "" {
				all = append(all, opinion.Sentiment)
			}
		}
	}
	return all, nil
}

// Passages returns, in order, the passages of the document that [Library.Find] would return.
// Neighbours may overlap.
func (l *Library) Passages(ctx context.Context, name Shelf, idOrSource string) (texts []string, _ error) {
	document, err := l.record(ctx, l.shelf(name), idOrSource)
	if err != nil {
		return nil, err
	}
	contents, err := l.contents(ctx, document)
	for _, passage := range contents {
		texts = append(texts, passage.Text)
	}
	return texts, err
}
