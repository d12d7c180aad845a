package sim

import (
	"context"
	"fmt"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
)

// A Task is work that the rules need a voice for.
type Task struct {
	// Key is the same for the same work, whether it is wanted now or is look-ahead.
	Key string
	// LookAhead means that the result is held back until the task is really wanted.
	LookAhead bool
	Run       func(ctx context.Context, tools Tools) ([]Body, error)
	// GiveUp returns what to record instead when this one call has failed.
	GiveUp func(Reason) Body
}

// Tools are what a task works with.
type Tools struct {
	Voice
	Retriever
	// Web is nil if there is no search engine.
	Web Web
}

// Retriever finds what a persona or an advisor might draw on.
type Retriever interface {
	// Retrieve returns up to three passages and three opinions from a scenario's background and a
	// room's documents, taking the best for each query in turn. Its errors wrap a [Reason].
	Retrieve(ctx context.Context, room Room, scenario *presets.Scenario, queries ...string) (Material, error)
}

// NoMaterial is a Retriever that finds nothing.
type NoMaterial struct{}

// Retrieve implements [Retriever].
func (NoMaterial) Retrieve(context.Context, Room, *presets.Scenario, ...string) (Material, error) {
	return Material{}, nil
}

// Material is what was retrieved.
type Material struct {
	Passages []presets.Passage
	Opinions []string
}

// Web searches the web.
type Web interface {
	// Search returns the best pages first.
	Search(ctx context.Context, query string, l lang.Lang) ([]Page, error)
}

// Page is a search result.
type Page struct{ Title, URL, Excerpt string }

// VoiceAs returns a voice as an interface with more methods than [Voice] has.
func VoiceAs[More any](voice Voice) (More, error) {
	more, can := voice.(More)
	if !can {
		return more, fmt.Errorf("%w: %T cannot hold this conversation", Misconfigured, voice)
	}
	return more, nil
}

// VoiceTask makes a task of work that needs only such a voice, and gives one event.
func VoiceTask[More any](key string, run func(context.Context, More) (Body, error), giveUp func(Reason) Body) Task {
	return Task{Key: key, GiveUp: giveUp, Run: func(ctx context.Context, tools Tools) ([]Body, error) {
		more, err := VoiceAs[More](tools.Voice)
		if err != nil {
			return nil, err
		}
		body, err := run(ctx, more)
		return []Body{body}, err
	}}
}
