package redis

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"crisisdrill/internal/store"
)

// Each kind of command has this many connections.
const (
	urgentConnections   = 32
	ordinaryConnections = 32
)

// limiter puts one deadline on all the stages of a command, whose own timeouts would add up, and
// keeps passwords out of its error.
//
// The deadline starts when the command gets a connection. Were it to run while the command waits
// behind this process's own, a busy replica would cut off the very commands that it had just sent,
// and spend its time reconnecting.
type limiter struct {
	timeout          time.Duration
	urgent, ordinary chan struct{}
	// answers counts Redis's replies, so that a waiting command can tell busy from gone.
	answers atomic.Int64
}

func newLimiter(timeout time.Duration) *limiter {
	return &limiter{timeout: timeout, urgent: make(chan struct{}, urgentConnections), ordinary: make(chan struct{}, ordinaryConnections)}
}

func (*limiter) DialHook(next goredis.DialHook) goredis.DialHook { return next }

func (l *limiter) ProcessHook(next goredis.ProcessHook) goredis.ProcessHook {
	return func(ctx context.Context, command goredis.Cmder) error {
		return l.send(ctx, func(ctx context.Context) error { return next(ctx, command) })
	}
}

func (l *limiter) ProcessPipelineHook(next goredis.ProcessPipelineHook) goredis.ProcessPipelineHook {
	return func(ctx context.Context, commands []goredis.Cmder) error {
		err := l.send(ctx, func(ctx context.Context) error { return next(ctx, commands) })
		if errors.Is(err, errNotSent) { // its caller may look only at the commands
			for _, command := range commands {
				command.SetErr(err)
			}
		}
		return err
	}
}

type admittedKey struct{}

var errNotSent = errors.New("the command was not sent to Redis")

func (l *limiter) send(ctx context.Context, command func(context.Context) error) error {
	if ctx.Value(admittedKey{}) != nil { // a new connection's handshake, for a command that has its place
		return withoutArguments(command(ctx))
	}
	slots := l.ordinary
	if store.IsUrgent(ctx) {
		slots = l.urgent
	}
	if err := l.enter(ctx, slots); err != nil {
		return errors.Join(errNotSent, err)
	}
	defer func() { <-slots }()

	ctx, cancel := context.WithTimeout(context.WithValue(ctx, admittedKey{}, true), l.timeout)
	defer cancel()
	err := command(ctx)
	if _, refused := errors.AsType[goredis.Error](err); err == nil || refused {
		l.answers.Add(1)
	}
	return classify(withoutArguments(err))
}

// enter waits for a free slot, in order of arrival, for as long as Redis keeps answering others.
func (l *limiter) enter(ctx context.Context, slots chan struct{}) error {
	select {
	case slots <- struct{}{}:
		return nil
	default:
	}
	// The watch runs beside the wait, since leaving the select would lose the place in the queue.
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	var watch func(seen int64)
	watch = func(seen int64) {
		timer := time.AfterFunc(l.timeout, func() {
			if now := l.answers.Load(); now == seen {
				giveUp(context.DeadlineExceeded)
			} else {
				watch(now)
			}
		})
		context.AfterFunc(ctx, func() { timer.Stop() })
	}
	watch(l.answers.Load())
	select {
	case slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
