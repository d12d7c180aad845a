package slack

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	api "github.com/slack-go/slack"
	"github.com/slack-go/slack/socketmode"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/safe"
)

const (
	// socketCount is two because slack-go disconnects before it reconnects, which leaves a gap.
	socketCount = 2
	// maxReconnectWait replaces slack-go's five minutes, so that the bot is back soon after Slack is.
	maxReconnectWait = 10 * time.Second
	// ackFlushDelay lets slack-go write the acknowledgements that it has queued; it has no way to wait.
	ackFlushDelay = 100 * time.Millisecond
)

// sockets keeps the Socket Mode connections open.
type sockets struct {
	adapter *Adapter
	handler chat.Handler

	disconnect context.CancelFunc
	running    sync.WaitGroup
	// unacknowledged is read-locked for each action until it is acknowledged.
	unacknowledged sync.RWMutex
}

func (s *sockets) open(ctx context.Context) {
	ctx, s.disconnect = context.WithCancel(ctx)
	for range socketCount {
		s.running.Go(func() { s.keepConnected(ctx) })
	}
}

// close disconnects as soon as the actions already taken are acknowledged. It does not wait for their
// handlers, because Slack keeps sending actions to this replica while it is connected.
func (s *sockets) close() {
	s.unacknowledged.Lock()
	defer s.unacknowledged.Unlock()
	time.Sleep(ackFlushDelay)
	s.disconnect()
	s.running.Wait()
}

func (s *sockets) keepConnected(ctx context.Context) {
	reconnect := backoff.NewExponentialBackOff()
	reconnect.MaxInterval = maxReconnectWait
	for {
		err := s.listen(ctx, reconnect.Reset)
		if ctx.Err() != nil {
			return
		}
		wait := reconnect.NextBackOff()
		if throttled, ok := errors.AsType[*api.RateLimitedError](err); ok {
			wait = max(wait, throttled.RetryAfter)
		}
		s.adapter.log.Warn("cannot connect to Slack", "error", wrapError("apps.connections.open", err), "retry_in", wait)
		if chat.Sleep(ctx, wait) != nil {
			return
		}
	}
}

// listen takes actions from one connection, including Slack's refreshes of it, until connecting
// fails.
func (s *sockets) listen(ctx context.Context, connected func()) error {
	ctx, stop := context.WithCancelCause(ctx)
	client := socketmode.New(s.adapter.client)
	s.running.Go(func() { stop(client.RunContext(ctx)) })

	var counted int32
	count := func(open int32) {
		s.adapter.openSockets.Add(open - counted)
		counted = open
	}
	defer count(0)
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case event := <-client.Events:
			switch data := event.Data.(type) {
			case *api.ConnectingEvent:
				count(0)
			case *socketmode.ConnectedEvent:
				count(1)
				connected()
			case *api.ConnectionErrorEvent:
				stop(data.ErrorObj)
			case *socketmode.ErrorBadMessage:
				s.adapter.log.Warn("ignored an unreadable message from Slack", "error", data.Cause)
			case api.SlashCommand:
				s.track(func() *chat.Ack { return s.adapter.takeCommand(s.handler, data, acknowledger(ctx, client, event)) })
			case api.InteractionCallback:
				s.track(func() *chat.Ack { return s.adapter.takeInteraction(s.handler, data, acknowledger(ctx, client, event)) })
			}
		}
	}
}

// track makes close wait until the action that take starts is acknowledged. Once close has begun, it
// ignores the action, and Slack tells the person to try again.
func (s *sockets) track(take func() *chat.Ack) {
	if !s.unacknowledged.TryRLock() {
		return
	}
	var ack *chat.Ack
	safe.Run(s.adapter.log, func() { ack = take() })
	s.running.Go(func() {
		defer s.unacknowledged.RUnlock()
		if ack != nil {
			<-ack.Done()
		}
	})
}

func acknowledger(ctx context.Context, client *socketmode.Client, event socketmode.Event) acknowledge {
	return func(reply *api.WebhookMessage) error {
		if reply == nil {
			return client.AckCtx(ctx, event.Request.EnvelopeID, nil)
		}
		return client.AckCtx(ctx, event.Request.EnvelopeID, reply)
	}
}
