package rag

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"

	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/internal/store"
	"crisisdrill/rag/index"
	"crisisdrill/rag/terms"
	"crisisdrill/rag/vector"
)

// maxInMemory is the size up to which a collection is scored whole, in memory. That takes less time
// than asking an index for candidates, and it is what most drills search.
const maxInMemory = 128

// view is a shelf at one revision, ready to be searched. It is never changed once made.
type view struct {
	revision string
	sections map[Collection]*section
}

// section is one collection of a view.
type section struct {
	revision  string
	partition index.Partition
	list      []record // in the order of the catalog
	documents map[int64]*record
	corpus    terms.Corpus
	// A section is either in memory or has an index.
	inMemory map[index.Key]*passage
	index    index.Index
	// embedded is set if every document has been embedded. The vectors are then here, by document,
	// or in vectorIndex.
	embedded    bool
	vectors     map[int64][]vector.Vector
	vectorIndex index.Vectors
}

func newSection(name Shelf, c *catalog, collection Collection) *section {
	sum := sha256.Sum256(fmt.Appendf(nil, "1 %s %s", collection, name)) // stored indexes have these names
	sec := &section{revision: c.revision, partition: index.Partition(hex.EncodeToString(sum[:12])), documents: map[int64]*record{}}
	sec.list = lists.Without(c.Documents, func(r record) bool { return r.Collection != collection })
	for i, document := range sec.list {
		sec.documents[document.Number] = &sec.list[i]
	}
	return sec
}

// sectionsOf returns a new section for each collection that has documents.
func sectionsOf(name Shelf, c *catalog) map[Collection]*section {
	sections := map[Collection]*section{}
	for _, collection := range c.Collections {
		if sec := newSection(name, c, collection); len(sec.list) > 0 {
			sections[collection] = sec
		}
	}
	return sections
}

// view returns the shelf with every change that any process had made before the call.
func (l *Library) view(ctx context.Context, s *shelf) (*view, error) {
	c, err := l.catalog(ctx, s)
	if err != nil {
		return nil, err
	}
	if v := s.view.Load(); v != nil && v.revision == c.revision {
		return v, nil
	} else if v == nil && c.revision == "" {
		return &view{}, nil
	}
	// The work goes on if the caller gives up, or a long rebuild might never end.
	var v *view
	done := make(chan error, 1)
	l.spawn(func() {
		done <- safe.Call(func() (err error) {
			v, err = l.refresh(l.life, s)
			return err
		})
	})
	select {
	case err := <-done:
		return v, err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-l.life.Done():
		return nil, l.life.Err()
	}
}

// updateIndex indexes a change that is already stored. If that fails, the next search tries again.
func (l *Library) updateIndex(ctx context.Context, s *shelf) {
	if _, err := l.view(ctx, s); err != nil && ctx.Err() == nil {
		l.log.Warn("a change to the library is stored but not yet indexed", "shelf", s.name, "error", err)
	}
}

// errShelfChanged means that the catalog changed while a view was being made from it.
var errShelfChanged = errors.New("the shelf has changed")

func (l *Library) refresh(ctx context.Context, s *shelf) (*view, error) {
	s.refreshing.Lock()
	defer s.refreshing.Unlock()
	var failed *catalog
	var failure error
	for {
		c, err := l.catalog(ctx, s)
		if err != nil {
			return nil, err
		}
		if failed != nil && failed.revision == c.revision {
			return nil, failure
		}
		old := s.view.Load()
		if old != nil && old.revision == c.revision {
			return old, nil
		}
		v, err := l.build(ctx, s, c, old)
		if errors.Is(err, errShelfChanged) || errors.Is(err, store.ErrNotFound) { // a document was removed meanwhile
			failed, failure = c, err
			continue
		} else if err != nil {
			return nil, err
		}
		s.view.Store(v)
		return v, nil
	}
}

func (l *Library) build(ctx context.Context, s *shelf, c *catalog, old *view) (*view, error) {
	v := &view{revision: c.revision, sections: sectionsOf(s.name, c)}
	for collection, sec := range v.sections {
		sec.embedded = l.embedder != nil && !slices.ContainsFunc(sec.list, func(r record) bool { return !r.embedded(l.space) })
		err := l.sync(ctx, s, sec)
		if passagesIn(sec.list) <= maxInMemory && !errors.Is(err, errShelfChanged) {
			if err != nil && ctx.Err() == nil {
				l.log.Warn("the search index cannot be updated", "shelf", s.name, "error", err)
			}
			err = l.loadIntoMemory(ctx, sec)
		}
		if err != nil {
			return nil, err
		}
		if sec.embedded && sec.vectorIndex == nil {
			if sec.vectors, err = l.loadVectors(ctx, sec.list, old.vectors(collection)); err != nil {
				return nil, err
			}
		}
	}
	// A process with another data folder may have emptied a collection, and cannot reach this index.
	if old != nil && slices.ContainsFunc(slices.Collect(maps.Keys(old.sections)), func(c Collection) bool { return v.sections[c] == nil }) {
		l.logCleanup(l.unindex(ctx, s, nil))
	}
	if l.embedder != nil && len(l.unembedded(c)) > 0 {
		l.embedLater(s)
	}
	return v, nil
}

func (v *view) vectors(collection Collection) map[int64][]vector.Vector {
	if v == nil || v.sections[collection] == nil {
		return nil
	}
	return v.sections[collection].vectors
}

// loadIntoMemory makes a section independent of the index.
func (l *Library) loadIntoMemory(ctx context.Context, sec *section) error {
	sec.index, sec.vectorIndex, sec.corpus, sec.inMemory = nil, nil, terms.Corpus{}, map[index.Key]*passage{}
	return l.eachBatch(ctx, sec.list, func(batch []*passage) error {
		sec.corpus = sec.corpus.With(termsOf(batch))
		for _, p := range batch {
			sec.inMemory[p.key] = p
		}
		return nil
	})
}
