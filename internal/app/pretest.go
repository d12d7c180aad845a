package app

import (
	"context"
	"errors"

	"crisisdrill/internal/app/author"
	"crisisdrill/internal/app/compare"
	"crisisdrill/internal/app/pretest"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/llm"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// The use cases in this file take a team's real secrets. Their jobs hold no request, their model calls
// leave no reply in the store and no word in a log, and they search no library, since that would index
// the situation and send it to be embedded.

func inSecretJob[T any](ctx context.Context, a *App, c Caller, work func(context.Context) (T, error)) (T, error) {
	return inJob(llm.InSecret(ctx), a, c, "", work)
}

func (a *App) tester(c Caller, s pretest.Situation, words i18n.Words) pretest.Tester {
	header := sim.Header{ID: c.JobID(), Room: c.Room, Settings: a.Voices.Stamp(a.Defaults)}
	return pretest.Tester{Situation: s, Voices: a.Voices, Header: header, Words: words}
}

// Pretest tests a real statement, for a reader of some words. Flagged, which may be nil, is given the flags first.
func (a *App) Pretest(ctx context.Context, c Caller, s pretest.Situation, draft string, words i18n.Words, flagged func(*pretest.Result)) (pretest.Test, error) {
	return inSecretJob(ctx, a, c, func(ctx context.Context) (pretest.Test, error) {
		tester := a.tester(c, s, words)
		tester.Flagged = flagged
		result, err := tester.Run(ctx, draft)
		if err == nil {
			result.Usage, err = a.Voices.For(tester.Header).Usage(ctx)
		}
		return pretest.Test{Situation: s, Draft: draft, Result: result}, err
	})
}

// CompareIn tries drafts as the first statement in a real situation, with stock stakeholders.
func (a *App) CompareIn(ctx context.Context, c Caller, header sim.Header, s pretest.Situation, request compare.Request) (Comparison, error) {
	// All that the team knows is taken to come out, since nobody has said how likely that is.
	header.ID, request.AllFacts, request.Facts = c.JobID(), false, &s.Facts
	if err := request.Check(); err != nil {
		return Comparison{}, err
	}
	e := a.engineFor(c)
	voiceFor := e.Voice
	e.Voice, e.Retriever = func(h sim.Header) sim.Voice { return pretest.Outsiders{Voice: voiceFor(h)} }, sim.NoMaterial{}
	return inSecretJob(ctx, a, c, func(ctx context.Context) (Comparison, error) {
		scenario, err := a.tester(c, s, i18n.In(s.Lang)).Scenario(ctx)
		if err != nil {
			return Comparison{}, err
		}
		scenario.Briefing, scenario.Knowledge = s.Briefing(), nil
		return a.compareOpenings(ctx, c, e, header, scenario, request)
	})
}

// KeepAsScenario stores a situation as one of the caller's drafts of a scenario.
func (a *App) KeepAsScenario(ctx context.Context, c Caller, s pretest.Situation) (author.Draft, error) {
	if err := a.Drafts(c).MustHaveRoom(ctx); err != nil {
		return author.Draft{}, err
	}
	return inSecretJob(ctx, a, c, func(ctx context.Context) (_ author.Draft, err error) {
		draft, words := author.Draft{ID: c.NewID()}, i18n.In(s.Lang)
		if draft.Scenario, err = a.tester(c, s, words).Scenario(ctx); err != nil {
			return draft, err
		}
		if leftOut := len(s.Private) - len(draft.Scenario.Facts); leftOut > 0 {
			draft.Warnings = []string{words.T("pretest.kept_some", presets.MaxFacts, leftOut)}
		}
		if err := a.MustNotBeCancelled(ctx, c); err != nil {
			return draft, err
		}
		return draft, a.Drafts(c).Add(ctx, draft)
	})
}

func pretestName(c Caller, id string) string { return "pretest/" + c.ID + "/" + id + "/" }

// HoldPretest keeps a test for an hour, for the caller alone, under the id of their request. The key that
// it returns is needed to read it.
func (a *App) HoldPretest(ctx context.Context, c Caller, test pretest.Test) (key string, _ error) {
	return HoldSealed(ctx, a, c.Room, pretestName(c, c.NewID()), test)
}

// HeldPretest returns one of the caller's tests.
func (a *App) HeldPretest(ctx context.Context, c Caller, id, key string) (pretest.Test, error) {
	test, err := HeldSealed[pretest.Test](ctx, a, c.Room, pretestName(c, id), key)
	if errors.Is(err, ErrExpired) {
		err = i18n.NewProblem("pretest.expired")
	}
	return test, err
}
