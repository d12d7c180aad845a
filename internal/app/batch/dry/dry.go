// Package dry plays drills with written lines while rendering every prompt that a model would have
// been sent. That finds a broken template, and tells what a job will cost, before anything is spent.
package dry

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"time"
	"unicode"

	"crisisdrill/internal/account"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/llm"
	"crisisdrill/internal/store"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/prompt"
	"crisisdrill/sim/voice"
)

// Estimate is what a model would have been asked.
type Estimate struct {
	Calls int
	// Tokens estimates the prompts' size, at a token for each Chinese character or four others.
	Tokens int
	// odd is the exclusive or of the requests' digests, in which two alike cancel out.
	odd [sha256.Size]byte
}

// AllInPairs reports whether every request was made twice, as when one drill is played twice.
func (b Estimate) AllInPairs() bool { return b.odd == [sha256.Size]byte{} }

// Meter adds up an estimate. The zero value is ready, and it is safe for concurrent use.
type Meter struct {
	mu       sync.Mutex
	estimate Estimate
	broken   error
}

// Estimate returns the total so far, or the error of the first template that failed.
func (m *Meter) Estimate() (Estimate, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.estimate, m.broken
}

// Engine returns an engine that reaches no model, store or index.
func (m *Meter) Engine(prompts *prompt.Set) *engine.Engine {
	return &engine.Engine{
		Voice: m.Voice(prompts), Retriever: sampleRetriever{}, Now: time.Now, Log: slog.New(slog.DiscardHandler),
	}
}

// Voice is the part of Engine that renders prompts.
func (m *Meter) Voice(prompts *prompt.Set) func(sim.Header) sim.Voice {
	source := &voice.Source{Book: &account.Book{Model: countingModel{m}, Store: emptyStore{}, Now: time.Now}, Prompts: prompts}
	return func(s sim.Header) sim.Voice {
		s.Settings.Model = "dry"
		return renderingVoice{prompted: source.For(s), meter: m}
	}
}

// errCounted is the only answer of a countingModel.
var errCounted = errors.New("the request was only counted")

// countingModel is a model that counts requests.
type countingModel struct{ *Meter }

func (l countingModel) Complete(_ context.Context, request llm.Request) (llm.Reply, error) {
	text := request.System + "\n" + strings.Join(request.Prompt, "")
	quarters, digest := 0, sha256.Sum256([]byte(text))
	for _, r := range text {
		if quarters++; r > unicode.MaxLatin1 {
			quarters += 3
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.estimate.Calls++
	l.estimate.Tokens += quarters / 4
	subtle.XORBytes(l.estimate.odd[:], l.estimate.odd[:], digest[:])
	return llm.Reply{}, errCounted
}

// note keeps an error that kept a request from reaching the countingModel.
func (m *Meter) note(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err != nil && !errors.Is(err, errCounted) && m.broken == nil {
		first, _, _ := strings.Cut(strings.TrimPrefix(err.Error(), fmt.Sprint(sim.Misconfigured, ": ")), "\n")
		m.broken = errors.New(first)
	}
}

// emptyStore is as much of a store as an account uses when no call is answered.
type emptyStore struct{ account.Store }

func (emptyStore) Get(context.Context, string, string) ([]byte, error) { return nil, store.ErrNotFound }

func (emptyStore) Add(context.Context, string, int64, time.Duration) (int64, error) { return 0, nil }

// sampleRetriever is a library that finds as much as a real one would, without searching.
type sampleRetriever struct{}

func (sampleRetriever) Retrieve(_ context.Context, _ sim.Room, scenario *presets.Scenario, _ ...string) (sim.Material, error) {
	const most = 3
	knowledge, opinions := scenario.Knowledge, scenario.Opinions
	material := sim.Material{Passages: lists.First(knowledge, most)}
	for _, opinion := range lists.First(opinions, most) {
		material.Opinions = append(material.Opinions, opinion.Text)
	}
	return material, nil
}

func (emptyStore) Ping(context.Context) error { return nil }
