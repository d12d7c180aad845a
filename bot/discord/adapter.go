// Package discord connects the bot to Discord: cards go out as embeds and webhook posts, and
// interactions come in by the gateway or by signed HTTP.
package discord

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// Store is what replicas share. store.Store implements it, and documents the methods.
type Store interface {
	chat.Pacer
	Add(ctx context.Context, counter string, delta int64, lifetime time.Duration) (int64, error)
	Get(ctx context.Context, table, key string) ([]byte, error)
	Put(ctx context.Context, table, key string, value []byte) error
	Delete(ctx context.Context, table string, keys ...string) error
}

const (
	name = "discord"
	// drainGrace is how long running handlers may go on once Run's context has ended.
	drainGrace = 5 * time.Second
	// cacheSize is the most entries in each of the adapter's caches.
	cacheSize = 8192
)

// Adapter is the bot on Discord. It is safe for concurrent use.
type Adapter struct {
	client     *client
	store      Store
	log        *slog.Logger
	key        ed25519.PublicKey
	guilds     []string
	lang       lang.Lang
	dispatcher *chat.Dispatcher

	// handshakeLimit is how long the gateway may take to complete its handshake.
	handshakeLimit time.Duration

	application atomic.Pointer[application]
	// webhooks stay out of the store, since each holds a secret that Discord gives again on request.
	webhooks *lru.Cache[string, webhook]
	lookups  singleflight.Group
	ready    atomic.Bool
}

var (
	_ chat.Platform  = (*Adapter)(nil)
	_ chat.Messenger = (*Adapter)(nil)
)

// New checks the settings, without using the network.
func New(config Config, store Store, log *slog.Logger) (*Adapter, error) {
	if !config.Enabled() {
		return nil, i18n.NewProblem("discord.config.token")
	}
	key, keyErr := config.key()
	api, apiErr := config.api()
	guilds, guildsErr := config.guilds()
	webhooks, cacheErr := lru.New[string, webhook](cacheSize)
	if err := errors.Join(keyErr, apiErr, guildsErr, cacheErr); err != nil {
		return nil, err
	}
	log = log.With("platform", name)
	client, err := newClient(config.token(), api, store, log)
	if err != nil {
		return nil, err
	}
	return &Adapter{
		client: client, store: store, log: log, key: key, guilds: guilds, lang: config.Lang,
		dispatcher: chat.NewDispatcher(log), handshakeLimit: 20 * time.Second, webhooks: webhooks,
	}, nil
}

// Name implements chat.Platform.
func (*Adapter) Name() string { return name }

// Ready reports whether `/crisis` is registered and actions can arrive.
func (a *Adapter) Ready() bool { return a.ready.Load() }

// Run registers the commands and takes actions until ctx ends, then lets running handlers finish. It
// keeps retrying during an outage, and fails only if Discord refuses the token, the commands or the login. Call
// it once.
func (a *Adapter) Run(ctx context.Context, handler chat.Handler) error {
	defer a.dispatcher.Drain(drainGrace)
	defer a.ready.Store(false)
	if len(a.guilds) == 0 {
		a.log.Warn("DISCORD_GUILDS is empty, so no server is served; type /crisis help in yours to see what to set")
	}
	err := a.register(ctx, handler.Commands())
	if err == nil {
		err = a.listen(ctx, handler)
	}
	if ctx.Err() == nil {
		return err
	}
	return nil
}

func (a *Adapter) listen(ctx context.Context, handler chat.Handler) error {
	if a.key == nil {
		return a.runGateway(ctx, handler)
	}
	a.ready.Store(true)
	<-ctx.Done()
	return nil
}

// register makes `/crisis` a global command, so that even a server that is not listed can be told so.
func (a *Adapter) register(ctx context.Context, specs []chat.Spec) error {
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		app, err := a.loadApplication(ctx)
		if err == nil {
			err = a.client.do(ctx, request{
				what: "register commands", method: http.MethodPut, url: discordgo.EndpointApplicationGlobalCommands(app.ID),
				body: []*discordgo.ApplicationCommand{renderCommands(specs)},
			})
		}
		if status := apiErrorOf(err).status; status == http.StatusUnauthorized || status == http.StatusBadRequest {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithMaxElapsedTime(0), backoff.WithNotify(func(err error, wait time.Duration) {
		a.log.Warn("could not register the commands", "error", err, "retry_in", wait)
	}))
	return err
}

// application is the part of Discord's application object that is used; discordgo's lacks Endpoint.
type application struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	VerifyKey string `json:"verify_key"`
	Endpoint  string `json:"interactions_endpoint_url"`
}

func (a *Adapter) loadApplication(ctx context.Context) (*application, error) {
	if known := a.application.Load(); known != nil {
		return known, nil
	}
	app, err := get[application](ctx, a.client, "read the application", discordgo.EndpointOAuth2Application("@me"))
	if err != nil {
		return nil, err
	}
	a.application.Store(&app)
	return &app, nil
}
