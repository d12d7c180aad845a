package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"crisisdrill/internal/lists"
	"crisisdrill/internal/store"
	"crisisdrill/sim"
	"crisisdrill/sim/council"
)

// Store is the part of store.Store that holds logs and their votes.
type Store interface {
	Append(ctx context.Context, log string, length int, events [][]byte) error
	Read(ctx context.Context, log string, from int) ([][]byte, error)
	Votes(ctx context.Context, log string, ballot int) (map[string]string, error)
	Seal(ctx context.Context, log string, ballot int) (map[string]string, error)
}

// Appender extends one log on condition of its length. A store.Lease is one.
type Appender interface {
	Append(ctx context.Context, length int, events [][]byte) error
}

// Log is a handle on one stored session. It keeps the state, so that only new events are read. It is
// safe for concurrent use, and any number of handles, in any number of processes, may share a log.
type Log struct {
	id    string
	store Store
	now   func() time.Time

	mu      sync.Mutex
	session sim.Session
	changed chan struct{}

	first sync.Mutex

	lookAhead lookAheadCache
}

// Open returns a handle on a log, which need not exist yet. It reads nothing.
func Open(st Store, id string, now func() time.Time) *Log {
	return &Log{id: id, store: st, now: now, session: &sim.State{}, changed: make(chan struct{})}
}

// Known returns the session as this handle last saw it, and a channel that closes when it sees more.
func (l *Log) Known() (sim.Session, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.session, l.changed
}

// Load returns the session, caught up with the store, or [sim.ErrNoDrill].
func (l *Log) Load(ctx context.Context) (sim.Session, error) {
	s, _ := l.Known()
	if !s.Info().Exists() { // many readers may come at once, and only one need read the whole log
		l.first.Lock()
		defer l.first.Unlock()
		s, _ = l.Known()
	}
	// Reading the last known event again shows whether the log is still there.
	known := len(s.Info().Events)
	overlap := min(known, 1)
	stored, err := l.store.Read(ctx, l.id, known-overlap)
	switch {
	case err != nil:
		return nil, fmt.Errorf("read drill %s: %w", l.id, err)
	case len(stored) == 0:
		return nil, sim.ErrNoDrill
	case len(stored) == overlap:
		return s, nil
	}
	events := make([]sim.Event, len(stored)-overlap)
	for i, data := range stored[overlap:] {
		if err := events[i].UnmarshalJSON(data); err != nil { // json.Unmarshal would scan it twice more
			return nil, fmt.Errorf("read drill %s: %w", l.id, err)
		}
	}
	return l.learn(Extend(s, events...)), nil
}

// Load is [Log.Load] for one kind of session. Any other kind is as good as missing.
func Load[S sim.Session](ctx context.Context, l *Log) (S, error) { return as[S](l.Load(ctx)) }

func as[S sim.Session](s sim.Session, err error) (S, error) {
	typed, is := s.(S)
	if err == nil && !is {
		err = sim.ErrNoDrill
	}
	return typed, err
}

// Extend is [sim.Session.Extend], for a session that may have no events yet. The first two events
// of a log tell a council from a drill.
func Extend(s sim.Session, events ...sim.Event) sim.Session {
	if before := s.Info().Events; len(before) < 2 && len(before)+len(events) >= 2 {
		all := lists.Plus(before, events...)
		if _, is := all[1].Body.(council.Convened); is {
			return new(council.State).With(all...)
		}
	}
	return s.Extend(events...)
}

// learn keeps a session unless a later one is known, and returns the latest.
func (l *Log) learn(s sim.Session) sim.Session {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(s.Info().Events) > len(l.session.Info().Events) {
		l.session = s
		close(l.changed)
		l.changed = make(chan struct{})
	}
	return l.session
}

// Create fills an empty log. It returns store.ErrConflict if the log exists.
func (l *Log) Create(ctx context.Context, events []sim.Event) (sim.Session, error) {
	return l.write(ctx, l, &sim.State{}, events)
}

// Do appends what a decision returns, deciding again whenever someone else wrote first, and returns
// the session after it. A cause that is already in the log is not acted on again.
func Do[S sim.Session](ctx context.Context, l *Log, cause string, decide func(S) ([]sim.Body, error)) (S, error) {
	s, err := Load[S](ctx, l)
	if err != nil {
		return s, err
	}
	return as[S](l.commit(ctx, l, s, cause, func(s sim.Session) ([]sim.Body, error) { return decide(s.(S)) }))
}

// Append makes the handle an [Appender] that needs no lease. It wakes the log.
func (l *Log) Append(ctx context.Context, length int, events [][]byte) error {
	return l.store.Append(ctx, l.id, length, events)
}

// commit is Do, starting from a session that may be behind the store.
func (l *Log) commit(ctx context.Context, to Appender, s sim.Session, cause string, decide func(sim.Session) ([]sim.Body, error)) (sim.Session, error) {
	for {
		if cause != "" && slices.ContainsFunc(s.Info().Events, func(e sim.Event) bool { return e.Cause == cause }) {
			return s, nil
		}
		bodies, err := decide(s)
		if err != nil || len(bodies) == 0 {
			return s, err
		}
		next, err := l.write(ctx, to, s, sim.Stamp(bodies, l.now(), cause))
		if !errors.Is(err, store.ErrConflict) {
			return next, err
		}
		if s, err = l.Load(ctx); err != nil {
			return nil, err
		}
	}
}

func (l *Log) write(ctx context.Context, to Appender, s sim.Session, events []sim.Event) (sim.Session, error) {
	// Folding first keeps an event that makes the rules panic out of the store.
	next, stored := Extend(s, events...), make([][]byte, len(events))
	for i, event := range events {
		var err error
		if stored[i], err = event.MarshalJSON(); err != nil {
			return nil, err
		}
	}
	if err := to.Append(ctx, len(s.Info().Events), stored); err != nil {
		return nil, fmt.Errorf("append to drill %s: %w", l.id, err)
	}
	return l.learn(next), nil
}
