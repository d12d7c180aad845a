package rag

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/internal/store"
	"crisisdrill/rag/vector"
)

// blockSize is the number of vectors in one record, and so about the most that an interruption wastes.
const blockSize = 256

// block is some consecutive passages of a document, which wait for their vectors.
type block struct {
	document record
	start    int
	texts    []string
}

func (l *Library) blockKey(start int) string { return fmt.Sprintf("vectors/%s/%d", l.space, start) }

// Embed waits until every passage on the shelf has its vector, if embeddings are on. That otherwise
// happens in the background, so only a process that is about to exit needs it.
func (l *Library) Embed(ctx context.Context, name Shelf) error {
	if l.embedder == nil {
		return nil
	}
	return l.embedShelf(ctx, l.shelf(name))
}

// embedLater keeps trying to embed the shelf for as long as the library is open.
func (l *Library) embedLater(s *shelf) {
	if !s.embeddingLater.CompareAndSwap(false, true) {
		return
	}
	l.spawn(func() {
		warned := false
		// It gives up only when the library closes.
		_, _ = backoff.Retry(l.life, func() (struct{}, error) {
			return struct{}{}, safe.Call(func() error { return l.embedShelf(l.life, s) })
		},
			backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(err error, _ time.Duration) {
				if !warned {
					warned = true
					l.log.Warn("documents wait for their embeddings", "shelf", s.name, "error", err)
				}
			}))
		s.embeddingLater.Store(false)
		if c, err := l.catalog(l.life, s); err == nil && len(l.unembedded(c)) > 0 {
			l.embedLater(s) // they came as this was finishing
		}
	})
}

func (l *Library) unembedded(c *catalog) []record {
	return lists.Without(c.Documents, func(r record) bool { return r.embedded(l.space) })
}

func (l *Library) embedShelf(ctx context.Context, s *shelf) error {
	if err := s.embedding.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.embedding.Release(1)
	for {
		c, err := l.catalog(ctx, s)
		if err != nil {
			return err
		}
		waiting := l.unembedded(c)
		if len(waiting) == 0 {
			_, err := l.view(ctx, s)
			return err
		}
		if err := l.embedDocuments(ctx, waiting); err != nil {
			return err
		}
		if err := l.markEmbedded(ctx, s, waiting); err != nil {
			return err
		}
	}
}

// embedDocuments stores the blocks that are missing. Short documents share requests.
func (l *Library) embedDocuments(ctx context.Context, documents []record) error {
	var blocks []block
	size := 0
	for _, document := range documents {
		contents, err := l.contents(ctx, document)
		if err != nil && !errors.Is(err, store.ErrNotFound) { // it was removed meanwhile
			return err
		}
		for start := 0; start < len(contents); start += blockSize {
			if _, err := l.store.Get(ctx, document.table(), l.blockKey(start)); err == nil {
				continue
			} else if !errors.Is(err, store.ErrNotFound) {
				return err
			}
			b := block{document: document, start: start}
			for _, c := range contents[start:min(start+blockSize, len(contents))] {
				b.texts = append(b.texts, c.Text)
			}
			if blocks, size = append(blocks, b), size+len(b.texts); size >= blockSize {
				if err := l.embedBlocks(ctx, blocks); err != nil {
					return err
				}
				blocks, size = nil, 0
			}
		}
	}
	return l.embedBlocks(ctx, blocks)
}

func (l *Library) embedBlocks(ctx context.Context, blocks []block) error {
	var texts []string
	for _, b := range blocks {
		texts = append(texts, b.texts...)
	}
	vectors, err := l.embedder.Passages(ctx, texts)
	if err != nil {
		return err
	}
	for _, b := range blocks {
		var data bytes.Buffer
		if err := gob.NewEncoder(&data).Encode(vectors[:len(b.texts)]); err != nil {
			return err
		}
		if err := l.store.Put(ctx, b.document.table(), l.blockKey(b.start), data.Bytes()); err != nil {
			return err
		}
		vectors = vectors[len(b.texts):]
	}
	return nil
}

// markEmbedded also drops the vectors of documents that were removed while they were being embedded.
func (l *Library) markEmbedded(ctx context.Context, s *shelf, embedded []record) error {
	unlisted := make(map[int64]record, len(embedded))
	err := l.revise(ctx, s, func(documents []record) ([]record, error) {
		for _, document := range embedded {
			unlisted[document.Number] = document
		}
		for i, document := range documents {
			if _, done := unlisted[document.Number]; done && !document.embedded(l.space) {
				documents[i].Spaces = lists.Plus(document.Spaces, l.space)
			}
			delete(unlisted, document.Number)
		}
		return documents, nil
	})
	if err != nil {
		return err
	}
	for _, document := range unlisted {
		l.logCleanup(l.store.Drop(ctx, document.table()))
	}
	return nil
}

// vectors reads those of an embedded document.
func (l *Library) vectors(ctx context.Context, document record) ([]vector.Vector, error) {
	vectors := make([]vector.Vector, 0, document.Passages)
	for start := 0; start < document.Passages; start += blockSize {
		var stored []vector.Vector
		data, err := l.store.Get(ctx, document.table(), l.blockKey(start))
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(data)).Decode(&stored)
		}
		if err != nil {
			return nil, fmt.Errorf("vectors of document %s: %w", document.ID, err)
		}
		vectors = append(vectors, stored...)
	}
	return vectors, nil
}

// loadVectors reads the vectors of each document that known lacks.
func (l *Library) loadVectors(ctx context.Context, documents []record, known map[int64][]vector.Vector) (map[int64][]vector.Vector, error) {
	loaded := make(map[int64][]vector.Vector, len(documents))
	for _, document := range documents {
		vectors := known[document.Number]
		if vectors == nil {
			var err error
			if vectors, err = l.vectors(ctx, document); err != nil {
				return nil, err
			}
		}
		loaded[document.Number] = vectors
	}
	return loaded, nil
}
