package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/spf13/cobra"

	"crisisdrill/bot/discord"
	"crisisdrill/charts"
	"crisisdrill/internal/account"
	"crisisdrill/internal/app"
	"crisisdrill/internal/app/batch/dry"
	"crisisdrill/internal/app/knowledge"
	"crisisdrill/internal/bundle"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lang/keywords"
	"crisisdrill/internal/llm"
	"crisisdrill/internal/metrics"
	"crisisdrill/internal/store"
	"crisisdrill/internal/store/redis"
	"crisisdrill/internal/store/sqlite"
	"crisisdrill/rag"
	"crisisdrill/rag/document"
	"crisisdrill/rag/web"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/voice"
)

// program is the product's parts, wired together as the settings say.
type program struct {
	settings
	*app.App
	metrics *metrics.Metrics
	// redis is nil unless the store is Redis, and model is nil offline.
	redis *redis.Store
	model *llm.Client
}

// An action is what a command does.
type action func(ctx context.Context, a *program, cmd *cobra.Command, args []string) error

// withProgram makes a command's RunE. Its work is its own: no server will take it up.
func withProgram(run action) func(*cobra.Command, []string) error {
	return withProgramOn(store.OneOffQueue(), run)
}

func withProgramOn(queue string, run action) func(*cobra.Command, []string) error {
	return withStore(queue, wired(run))
}

// withoutModel is withProgram for a command that calls no model and no search engine, so that their
// settings cannot stop it.
func withoutModel(run action) func(*cobra.Command, []string) error {
	return withStore(store.OneOffQueue(), modelOff(wired(run)))
}

func modelOff(run action) action {
	return func(ctx context.Context, a *program, cmd *cobra.Command, args []string) error {
		a.Model, a.Prompts, a.Search = llm.Config{}, "", web.Config{}
		return run(ctx, a, cmd, args)
	}
}

func wired(run action) action {
	return func(ctx context.Context, a *program, cmd *cobra.Command, args []string) error {
		if err := a.wire(); err != nil {
			return err
		}
		a.tidy(ctx)
		return errors.Join(explained(run(ctx, a, cmd, args)), a.Close(), a.Library.Close())
	}
}

// withStore is withProgramOn with nothing wired but the store.
func withStore(queue string, run action) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		a := &program{metrics: metrics.New()}
		if a.settings, err = loadSettings(); err != nil {
			return err
		}
		options := app.Options{
			Painter: charts.New(cmp.Or(a.Font, bundle.Path("font/chinese.ttc"))), Defaults: a.drill(), Limits: a.Drills, Keep: a.KeepFinished,
			ThreadTables: []string{discord.AvatarTable}, OneOff: store.IsOneOff(queue), Now: time.Now, Log: a.logger(),
		}
		if a.RedisURL == "" {
			options.Store, err = sqlite.Open(cmd.Context(), a.DataDir, queue, store.WithLogger(options.Log))
		} else {
			a.redis, err = redis.Open(cmd.Context(), a.RedisURL, queue, store.WithLogger(options.Log))
			options.Store = a.redis
		}
		if err != nil {
			return err
		}
		a.App = app.New(options)
		return errors.Join(run(cmd.Context(), a, cmd, args), a.Store.Close())
	}
}

// tidy never fails a command: what it cannot remove now, a later one will.
func (a *program) tidy(ctx context.Context) {
	if err := a.Tidy(ctx); err != nil {
		a.Log.Warn("could not tidy the store", "error", err)
	}
}

// explained puts the reason for a model's failure into words.
func explained(err error) error {
	if reason, is := err.(sim.Reason); is { //nolint:errorlint // one that is wrapped has its details beside it
		return reason.Problem()
	}
	return err
}

func (a *program) wire() (err error) {
	if a.Voices, a.model, err = a.voiceSource(a.Model, a.Prompts); err != nil {
		return err
	}
	if a.Web, err = web.New(a.Search, a.Log); err != nil {
		return err
	}
	document.CacheIn(filepath.Join(a.DataDir, "cache"))
	var search goredis.UniversalClient
	config := rag.Config{Dir: a.DataDir, Embedding: a.Embedding}
	if a.redis != nil {
		search, config.Prefix, config.Database = a.redis.Client(), a.redis.Prefix(), a.redis.Client().Options().DB
	}
	if a.Library, err = rag.Open(config, a.Store, search, a.Log); err != nil {
		return err
	}
	a.Engine = &engine.Engine{
		Voice: a.Voices.For, Retriever: knowledge.NewRetriever(a.Library), Web: knowledge.Web{Client: a.Web},
		Keywords: keywords.Top, Now: time.Now, Log: a.Log,
	}
	if bool(a.LookAhead) && a.model != nil && !a.model.Serial() {
		a.Engine.LookAhead = a.model.Gate()
	}
	return nil
}

// voiceSource pairs a model, which is nil offline, with a folder of prompt overrides.
func (a *program) voiceSource(config llm.Config, promptDir string) (*voice.Source, *llm.Client, error) {
	prompts, err := dry.Load(promptDir)
	if err != nil {
		return nil, nil, err
	}
	source := &voice.Source{Book: &account.Book{Store: a.Store, Limits: a.Tokens, Now: time.Now}, Prompts: prompts}
	if config.Offline() {
		return source, nil, nil
	}
	config.Observe = a.metrics.ModelCall
	model, err := llm.New(config, a.Log)
	if err != nil {
		return nil, nil, err
	}
	source.Book.Model, source.Model, source.ContextTokens = model, model.Name(), model.ContextTokens()
	return source, model, nil
}

// localRoom is where the command line's drills are played. Each --kb name is a channel of its own.
func localRoom(kb string) sim.Room {
	return sim.Room{Platform: app.Terminal, Workspace: "local", Channel: cmp.Or(kb, "default")}
}

// caller is whoever runs the command. Each call stands for a request of its own.
func (a *program) caller(cmd *cobra.Command, kb string, l lang.Lang) app.Caller {
	return app.Caller{
		Person: sim.Person{ID: "local", Name: "@you"}, Room: localRoom(kb), Cause: rand.Text(),
		Say: func(key string, args ...any) { fmt.Fprintln(cmd.ErrOrStderr(), i18n.In(l).T(key, args...)) },
	}
}

// header describes a new drill, with the seed that the --seed flag gives, if it was given.
func (a *program) header(cmd *cobra.Command, c app.Caller, seed uint64) (sim.Header, error) {
	header, err := a.NewHeader(cmd.Context(), c)
	if cmd.Flags().Changed("seed") {
		header.Seed = seed
	}
	if wanted, _ := cmd.Flags().GetBool(moodFlag); wanted && err == nil {
		var tones []lang.Sentiment
		if tones, err = a.CommentTones(cmd.Context(), c.Room); err == nil {
			header.Settings.OpeningMood, err = sim.OpeningMood(tones)
		}
	}
	return header, err
}

const moodFlag = "opening-mood"

func addMoodFlag(cmd *cobra.Command) {
	cmd.Flags().Bool(moodFlag, false, "the imported comments are about this crisis: open the crowd in their mood")
}

// stored loads a drill or a council by its id, wherever it was played.
func stored[S sim.Session](ctx context.Context, a *program, id string) (typed S, _ error) {
	s, err := a.Load(ctx, id)
	typed, fits := s.(S)
	switch {
	case errors.Is(err, sim.ErrNoDrill):
		err = fmt.Errorf("there is no drill %q in this store: check the id, and CRISIS_DATA_DIR or REDIS_URL", id)
	case err == nil && !fits:
		err = fmt.Errorf("%s is a council, not a drill", s.Info().ID)
	}
	return typed, err
}

// hintOffline says on standard error that no model is in use, unless that was asked for.
func (a *program) hintOffline(cmd *cobra.Command) {
	if a.Model.Provider == "" {
		fmt.Fprintln(cmd.ErrOrStderr(), "Offline: personas use written lines. To connect a model, set LLM_PROVIDER (see .env.example).")
	}
}

// langFlag is --lang. Unset, it is the empty language.
type langFlag struct{ lang.Lang }

func (f *langFlag) String() string        { return string(f.Lang) }
func (f *langFlag) Set(name string) error { return f.UnmarshalText([]byte(name)) }
func (*langFlag) Type() string            { return "en|zh" }

func (f *langFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(f, "lang", "the language (default CRISIS_LANG, or en)")
	_ = cmd.RegisterFlagCompletionFunc("lang", cobra.FixedCompletions([]string{"en", "zh"}, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

// or returns the flag's language, or else that of the settings.
func (f *langFlag) or(s settings) lang.Lang { return cmp.Or(f.Lang, s.Lang, lang.English) }
