package discord

import (
	"context"
	"errors"
	"net"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	"github.com/gorilla/websocket"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/safe"
)

const (
	// maxSilence is two missed answers to the heartbeat, which goes every 41 s.
	maxSilence = 90 * time.Second
	// maxReconnectWait keeps a failing connection under Discord's 1,000 logins a day, past which it resets
	// the token. A connection that lasts this long resets the wait.
	maxReconnectWait = 2 * time.Minute
	// claimTimeout and chat.AckDeadline together stay within Discord's 3 s.
	claimTimeout  = 800 * time.Millisecond
	claimLifetime = 5 * time.Minute
	closeBadToken = 4004
)

// fatalCloseCodes are those after which Discord says not to reconnect: it objects to the shard, the
// version or the intents. They answer a login.
var fatalCloseCodes = []int{4010, 4011, 4012, 4013, 4014}

var (
	errHandshakeTimeout = errors.New("the gateway did not finish its greeting")
	errDropped          = errors.New("the connection ended")
)

// runGateway stays connected until ctx ends or Discord refuses the login for good.
func (a *Adapter) runGateway(ctx context.Context, handler chat.Handler) (err error) {
	waits := backoff.NewExponentialBackOff()
	waits.MaxInterval = maxReconnectWait
	var line *gateway
	for {
		if line == nil {
			if line, err = a.newGateway(ctx, handler); err != nil {
				return err
			}
		}
		began := time.Now()
		err = line.connect(ctx, a.handshakeLimit, func() { a.ready.Store(true) })
		loggedIn := a.ready.Swap(false)
		closed, _ := errors.AsType[*websocket.CloseError](err)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case websocket.IsCloseError(err, closeBadToken):
			return errToken
		case websocket.IsCloseError(err, fatalCloseCodes...):
			return i18n.NewProblem("discord.gateway.refused", closed.Error())
		case loggedIn && time.Since(began) > maxReconnectWait:
			waits.Reset()
		case !loggedIn, line.resuming:
			// discordgo never forgets a session, and hides the code that ends an open connection. So a
			// session gets one resume, and is given up unless that lasts.
			line = nil
		}
		if line != nil {
			line.resuming = true
		}
		wait := waits.NextBackOff()
		a.log.Warn("not connected to the gateway", "error", err, "retry_in", wait)
		if err := chat.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// gateway is a discordgo session whose reconnecting is left to runGateway.
type gateway struct {
	session *discordgo.Session
	// resuming is set once the session has had a connection.
	resuming          bool
	loggedIn, dropped signal
}

// signal remembers that something has happened, until it is received.
type signal chan struct{}

func (s signal) send() {
	select {
	case s <- struct{}{}:
	default:
	}
}

func (s signal) clear() {
	select {
	case <-s:
	default:
	}
}

func (a *Adapter) newGateway(ctx context.Context, handler chat.Handler) (*gateway, error) {
	session, err := a.client.newSession()
	if err != nil {
		return nil, err
	}
	// Interactions need no intent, so Discord sends nothing that people write.
	session.Identify.Intents = discordgo.IntentsNone
	session.StateEnabled, session.ShouldReconnectOnError = false, false
	g := &gateway{session: session, loggedIn: make(signal, 1), dropped: make(signal, 1)}
	session.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { g.dropped.send() })
	session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		switch {
		case event.Type == "READY", event.Type == "RESUMED":
			g.loggedIn.send()
		case event.Type == "INTERACTION_CREATE" && ctx.Err() == nil:
			safe.Run(a.log, func() { a.fromGateway(context.WithoutCancel(ctx), handler, event.RawData) })
		}
	})
	return g, nil
}

// connect opens the socket, calls connected once Discord has accepted the login, and returns when the socket or ctx has ended.
func (g *gateway) connect(ctx context.Context, handshakeLimit time.Duration, connected func()) error {
	ctx, disconnect := context.WithCancel(ctx)
	defer disconnect()
	g.session.Dialer = &websocket.Dialer{
		Proxy: http.ProxyFromEnvironment,
		NetDial: func(network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, network, address)
			if err != nil {
				return nil, err
			}
			context.AfterFunc(ctx, func() { _ = conn.Close() })
			return idleTimeoutConn{conn}, nil
		},
	}
	g.loggedIn.clear()
	g.dropped.clear() // discordgo can report one drop twice.

	// Open can hang, and it reports success even if the answer to a resume was "invalid session".
	opened, timeout := make(chan error, 1), time.After(handshakeLimit)
	go func() { opened <- g.session.Open() }()
	for {
		select {
		case err := <-opened:
			if err != nil {
				return err
			}
		case <-g.loggedIn:
			timeout = nil
			connected()
		case <-timeout:
			return errHandshakeTimeout
		case <-g.dropped:
			return errDropped
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// idleTimeoutConn fails a read if nothing arrives for maxSilence.
type idleTimeoutConn struct{ net.Conn }

func (c idleTimeoutConn) Read(p []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(maxSilence)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

func (a *Adapter) fromGateway(ctx context.Context, handler chat.Handler, payload []byte) {
	in, err := parseInteraction(payload)
	if err != nil {
		a.log.Warn("could not read an interaction", "error", err)
		return
	}
	if !a.claim(ctx, in) {
		return
	}
	a.dispatch(handler, in, func(answer response) error {
		ctx, cancel := context.WithTimeout(ctx, discordgo.InteractionDeadline)
		defer cancel()
		return a.client.do(ctx, request{
			what: "acknowledge an action", method: http.MethodPost, url: discordgo.EndpointInteractionResponse(in.ID, in.Token),
			bucketID: in.ID, body: answer, isInteractionReply: true,
		})
	})
}

// claim picks one replica for an interaction that all have received. If the store is down they all
// handle it, so that the person gets an error message; Discord then takes only the first answer.
func (a *Adapter) claim(ctx context.Context, in interaction) bool {
	ctx, cancel := context.WithTimeout(ctx, claimTimeout)
	defer cancel()
	claims, err := a.store.Add(ctx, "discord/claim/"+digest(in.ID+in.Token), 1, claimLifetime)
	if err != nil {
		a.log.Warn("handling an interaction unclaimed", "error", err)
	}
	return err != nil || claims == 1
}
