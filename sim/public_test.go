package sim_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/crowd"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/offline"
)

// playOffline plays a built-in scenario with written lines, to the end of its moves.
func playOffline(t testing.TB, sc *presets.Scenario, seed uint64, moves ...string) *sim.State {
	opening, err := sim.Start(sim.Header{ID: "drill", Seed: seed, Settings: sim.Settings{Rounds: len(moves), MemoryWindow: 5}}, sc)
	require.NoError(t, err)
	e := &engine.Engine{Voice: func(sim.Header) sim.Voice { return offline.Voice{} }, Retriever: sim.NoMaterial{}, Now: time.Now, Log: slog.New(slog.DiscardHandler)}
	s, err := e.Play(t.Context(), engine.InMemory(new(sim.State).Assuming(opening...), time.Now), inTurn(moves))
	require.NoError(t, err)
	return s
}

// TestTheBuiltinCrisesAreTimedLikeRealOnes holds them to the three percentiles that the project keeps of each measure.
func TestTheBuiltinCrisesAreTimedLikeRealOnes(t *testing.T) {
	t.Parallel()
	var timings []crowd.Timing
	dice := rand.New(rand.NewPCG(1, 2))
	for _, key := range presets.Keys {
		sc, _ := presets.Builtin(key, lang.English)
		for range 20 {
			pick := func() string { return sim.Advised[dice.IntN(len(sim.Advised))] }
			timings = append(timings, playOffline(t, sc, dice.Uint64(), pick(), pick(), pick()).Crowd().Timing())
		}
	}
	for name, measure := range map[string]func(crowd.Timing) float64{
		"half":        func(m crowd.Timing) float64 { return float64(m.Half) },
		"nine tenths": func(m crowd.Timing) float64 { return float64(m.NineTenths) },
		"peak":        func(m crowd.Timing) float64 { return float64(m.Peak) },
		"first day":   func(m crowd.Timing) float64 { return m.FirstDay },
	} {
		for i, share := range []float64{0.1, 0.5, 0.9} {
			below := lists.Count(timings, func(m crowd.Timing) bool { return measure(m) < measure(crowd.Real[i]) })
			assert.InDelta(t, share, float64(below)/float64(len(timings)), 0.2, "%s, at the real %.0fth percentile", name, 100*share)
		}
	}
}

func TestAThreatOrAnExposedLieBringsASecondWaveMoreOftenThanAGoodAnswer(t *testing.T) {
	t.Parallel()
	const seeds = 60
	secondWaves := func(moves ...string) (waves int) {
		for seed := range uint64(seeds) {
			var posts []int
			for _, hour := range inMemory(t, scenario(t), &puppet{}, seed, moves...).Crowd().Hours() {
				posts = append(posts, hour.Posts)
			}
			if slices.Max(posts[24:]) > slices.Max(posts[:24]) {
				waves++
			}
		}
		return waves
	}
	good := secondWaves("good: we admit it", "good", "good")
	assert.Greater(t, secondWaves("bad: we will sue", "bad", "bad"), good+seeds/5)
	assert.Greater(t, secondWaves("We deny it.", "Nothing new.", "Nothing new."), good+seeds/5)
}

func TestARoundsCrowdStaysAsTheTeamSawIt(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		moves := rapid.SliceOfN(rapid.SampledFrom([]string{"good", "bad", "We deny it.", "We admit it.", "We promise."}), 2, 4).Draw(rt, "moves")
		s := inMemory(rt, scenario(t), &puppet{}, rapid.Uint64().Draw(rt, "seed"), moves...)
		week := s.Crowd()
		require.GreaterOrEqual(rt, len(week.Hours()), 168)
		for i, event := range s.Events {
			if scored, is := event.Body.(sim.Scored); is {
				then := new(sim.State).With(s.Events[:i+1]...)
				require.Equal(rt, then.CrowdIn(scored.Round), s.CrowdIn(scored.Round))
				shown := then.CrowdUpTo(scored.Round).Ticks
				require.Equal(rt, shown, week.Ticks[:len(shown)])
			}
		}
	})
}

func TestARumourSpreadsUntilAStatementAnswersIt(t *testing.T) {
	t.Parallel()
	sc := scenario(t, func(sc *presets.Scenario) {
		sc.Crowd.Rumours = []presets.Rumour{{ID: "why", Question: "Why did it break?", Text: "They say that it was sabotage."}}
	})
	voice := &puppet{audit: func(view sim.AuditView) []sim.Finding {
		if strings.Contains(view.Sentences[0], "because") {
			return []sim.Finding{{Answers: "why"}}
		}
		return nil
	}}
	const dodge, answer = "We care.", "It broke because of rust."
	started := 0
	for seed := range uint64(30) {
		assert.Empty(t, inMemory(t, sc, voice, seed, answer, dodge, dodge).Rumours(), "there was no gap to fill")
		s := inMemory(t, sc, voice, seed, dodge, dodge, answer, dodge)
		before := s.CrowdIn(2).Loudest()
		if before.Text == "" {
			continue
		}
		started++
		rumour := s.Rumours()[0]
		assert.Equal(t, 3, rumour.Stopped)
		assert.True(t, rumour.Answered)
		assert.Positive(t, rumour.Corrected)
		assert.Less(t, rumour.Corrected, rumour.Reached)
		assert.Empty(t, s.CrowdIn(4).Rumours)
		assert.Greater(t, inMemory(t, sc, voice, seed, dodge, dodge, dodge, dodge).Rumours()[0].Reached, rumour.Reached)
	}
	assert.InDelta(t, 14, started, 8, "a gap is often filled, and not always")
}

func TestStrangersAgreeWithTheNumbersAndAreReadByThePersonas(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		voice := &puppet{}
		s := inMemory(rt, scenario(t), voice, rapid.Uint64().Draw(rt, "seed"), rapid.SampledFrom([]string{"good", "bad"}).Draw(rt, "move"), "More.")
		comments, posters := s.Round(1).Comments(), s.CrowdIn(1).Posters
		require.True(rt, 5 <= len(comments) && len(comments) <= 8)
		var likes, negative float64
		var texts []string
		for _, c := range comments {
			if likes, texts = likes+float64(c.Likes), append(texts, c.Text); c.Sentiment == lang.Negative {
				negative += float64(c.Likes)
			}
		}
		require.InDelta(rt, posters.Negative, negative/likes, 0.02)
		seen := voice.sceneOf("kim", 2).Opinions
		require.NotEmpty(rt, seen)
		require.Subset(rt, texts, seen)
	})
}

func TestTheOpeningMoodNeedsEnoughCommentsAndCannotRewriteARound(t *testing.T) {
	t.Parallel()
	tb := seat(t, scenario(t))
	cheerful := func(n int) sim.Decision {
		return func(s *sim.State) ([]sim.Body, error) {
			return s.SetOpeningMood(slices.Repeat([]lang.Sentiment{lang.Positive}, n))
		}
	}
	require.Error(t, tb.try(cheerful(3)))
	tb.do(cheerful(97))
	assert.Equal(t, [3]int{98, 1, 1}, tb.play("Hello.").Crowd().Ticks[0].Posters.Percents())
	require.Error(t, tb.try(cheerful(97)))
}

func BenchmarkACrowdsWeek(b *testing.B) {
	for _, audience := range []int{1e3, 1e9} {
		builtin, _ := presets.Builtin("tea_safety", lang.Chinese)
		sc := new(*builtin)
		sc.Crowd.Audience = audience
		var drills []*sim.State
		for seed := range uint64(20) {
			drills = append(drills, playOffline(b, sc, seed, "A", "B", "A"))
		}
		b.Run(fmt.Sprint(audience), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				drills[i%len(drills)].Crowd()
			}
		})
	}
}
