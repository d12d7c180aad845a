package rag_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/safe"
	"crisisdrill/internal/store"
	"crisisdrill/internal/store/storetest"
	"crisisdrill/rag"
)

func (p *place) tables() []string {
	p.t.Helper()
	contents, err := p.store.Contents(p.t.Context())
	require.NoError(p.t, err)
	return contents.Tables
}

func TestDeletingAShelfLeavesNoRecord(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		p := newPlace(t, nil)
		p.store = open()
		p.thesaurus()
		library, other := p.open(), p.beside("2")
		p.add(library, handbook(), rag.Document{Collection: rag.Opinions, Parts: []rag.Part{{Text: "Awful."}}})
		other.add(library, document("policy", "We refund in full."))
		shelves, err := library.Shelves(t.Context())
		require.NoError(t, err)
		require.Equal(t, []rag.Shelf{p.shelf, other.shelf}, shelves)
		for _, shelf := range shelves {
			require.NoError(t, library.Embed(t.Context(), shelf))
		}

		for range 2 {
			require.NoError(t, p.open().Drop(t.Context(), p.shelf))
		}
		assert.Empty(t, p.search(library, "c7"))
		assert.Len(t, other.search(library, "refund"), 1)
		other.remove(library, "policy")
		assert.Empty(t, p.tables())
	})
}

func TestDropBesideAddAndSearch(t *testing.T) {
	eachIndex(t, func(t *testing.T, p *place) {
		adder, dropper, reader := p.open(), p.open(), p.open()
		for range 10 {
			group := safe.NewGroup()
			group.Go(func() error { return dropper.Drop(t.Context(), p.shelf) })
			group.Go(func() error {
				_, err := adder.Add(t.Context(), p.shelf, handbook(), document("lab", "Mould was found."))
				return err
			})
			group.Go(func() error {
				_, err := reader.Search(t.Context(), rag.Query{Shelves: []rag.Shelf{p.shelf}, Text: "c7"})
				return err
			})
			require.NoError(t, group.Wait())
			p.add(adder, handbook())
			for _, library := range []*rag.Library{adder, dropper, reader} {
				require.Len(t, p.search(library, "c7"), 1)
			}
		}
		require.NoError(t, dropper.Drop(t.Context(), p.shelf))
		assert.Empty(t, p.tables())
		if p.server == nil {
			assert.False(t, p.filesHold("Staff greet") || p.filesHold("Mould"))
		} else {
			assert.Zero(t, p.server.Indexes())
			assert.Zero(t, p.server.DeleteKeys(t, ""))
		}
	})
}

// interruptedStore calls before ahead of the write that makes a change count, and stops if that fails.
type interruptedStore struct {
	rag.Store
	before func() error
}

func (s interruptedStore) Swap(ctx context.Context, table, key string, old, value []byte, also ...store.Write) error {
	if err := s.before(); err != nil {
		return err
	}
	return s.Store.Swap(ctx, table, key, old, value, also...)
}

func TestLabellingCommentsThatAreBeingRemovedLeavesNoCopy(t *testing.T) {
	t.Parallel()
	p := newPlace(t, nil)
	library, labelling := p.open(), p.beside("")
	added := p.add(library, rag.Document{Collection: rag.Opinions, Parts: []rag.Part{{Text: "Awful."}}})
	labelling.store = interruptedStore{p.store, func() error { return library.Drop(t.Context(), p.shelf) }}

	labelled, err := labelling.open().Label(t.Context(), p.shelf, added[0].ID, map[string]lang.Sentiment{"Awful.": lang.Negative})
	require.NoError(t, err)
	assert.Zero(t, labelled)
	assert.Empty(t, p.tables())
}

func TestSweepDeletesOnlyWhatStaysUnused(t *testing.T) {
	t.Parallel()
	p, ctx := newPlace(t, nil), t.Context()
	library, interrupted := p.open(), p.beside("")
	sweep := func() error { return library.Sweep(ctx) }

	interrupted.store = interruptedStore{p.store, sweep}
	p.add(interrupted.open(), handbook())
	require.NoError(t, sweep())
	used := p.tables()
	require.Len(t, used, 3, "a head, a catalog and a document")

	interrupted.store = interruptedStore{p.store, func() error { return errors.New("connection lost") }}
	_, err := interrupted.open().Add(ctx, p.shelf, document("secret", "The secret recipe."))
	require.Error(t, err)
	for _, left := range []store.Write{ // by the first release
		{Table: "rag/catalogs", Key: "REPLACED", Value: []byte(`{"format":1,"documents":[{"source":"secret"}]}`)},
		{Table: "rag/catalogs", Key: "EMPTY", Value: []byte(`{"format":1,"documents":[],"collections":["knowledge"]}`)},
		{Table: "rag/shelves", Key: "emptied", Value: []byte("EMPTY")},
	} {
		require.NoError(t, p.store.Put(ctx, left.Table, left.Key, left.Value))
	}
	require.NoError(t, errors.Join(sweep(), sweep()))
	notes, err := p.store.All(ctx, "rag/unused")
	require.NoError(t, err)
	require.Len(t, notes, 2)
	for name := range notes {
		require.NoError(t, p.store.Put(ctx, "rag/unused", name, []byte(`{"since":"2020-01-01T00:00:00Z"}`)))
	}

	require.NoError(t, sweep())
	assert.Equal(t, used, p.tables())
	assert.Len(t, p.search(p.open(), "c7"), 1)
	p.remove(library, "handbook")
	assert.Empty(t, p.tables())
}

// filesHold reports whether any file in the data folder contains the text.
func (p *place) filesHold(text string) bool {
	p.t.Helper()
	paths, err := filepath.Glob(filepath.Join(p.config.Dir, "*"))
	require.NoError(p.t, err)
	return slices.ContainsFunc(paths, func(path string) bool {
		data, err := os.ReadFile(path)
		require.NoError(p.t, err)
		return bytes.Contains(data, []byte(text))
	})
}

// SQLite moves rows between pages as their neighbours are deleted, and leaves copies behind.
func TestRemovedTextLeavesTheIndexFile(t *testing.T) {
	t.Parallel()
	p, random := newPlace(t, nil), rand.New(rand.NewPCG(0, 2))
	library, documents := p.open(), make([]rag.Document, 250)
	for i := range documents {
		texts := make([]string, 1+random.IntN(2))
		for j := range texts {
			texts[j] = strings.Repeat(fmt.Sprintf("secret%dx ", i), 1+random.IntN(40))
		}
		documents[i] = document(fmt.Sprintf("secret%dx", i), texts...)
	}
	p.add(library, documents...)
	for _, i := range random.Perm(len(documents)) {
		require.True(t, p.filesHold(documents[i].Source))
		p.remove(library, documents[i].Source)
		require.False(t, p.filesHold(documents[i].Source), documents[i].Source)
	}
}

func TestRemovedTextLeavesAnotherReplicasIndexFile(t *testing.T) {
	t.Parallel()
	p := newPlace(t, nil)
	searched, idle, replica := p.beside("searched"), p.beside("idle"), p.beside("")
	replica.config.Dir = t.TempDir()
	library, elsewhere := p.open(), replica.open()
	p.add(library, handbook(), document("lab", "Mould was found."))
	searched.add(library, document("memo", "The recipe."))
	idle.add(library, document("memo", "The password."))
	replica.remove(elsewhere, "lab")
	require.NoError(t, errors.Join(elsewhere.Drop(t.Context(), searched.shelf), elsewhere.Drop(t.Context(), idle.shelf)))

	assert.Empty(t, searched.search(library, "recipe"))
	assert.False(t, p.filesHold("recipe"))
	require.NoError(t, library.Sweep(t.Context()))
	assert.False(t, p.filesHold("Mould") || p.filesHold("password"))
	assert.True(t, p.filesHold("Staff greet"))
}
