// Package redis keeps the store in Redis 6.2 or later, for any number of processes to share.
//
// Each atomic step is a script in lua/. docs/architecture.md describes the keys.
package redis

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"strings"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/store"
	"crisisdrill/internal/store/internal/lease"
	"crisisdrill/internal/store/internal/watch"
)

const (
	formatVersion = 1
	// retryPause is how long the background loops wait after a failure.
	retryPause = 250 * time.Millisecond
)

// Store implements store.Store.
type Store struct {
	prefix   string
	channel  string
	queue    string
	consumer string
	settings store.Settings

	client *goredis.Client
	// control has connections of its own, so that renewals and claims never wait behind callers.
	control  *goredis.Client
	manager  *lease.Manager
	watchers watch.Hub

	startSweeping sync.Once
	timerSet      chan struct{} // signalled when the next sweep may be due sooner

	lifetime   context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
	close      func() error
}

var _ store.Store = (*Store)(nil)

// Open connects to the Redis that url names; docs/operations.md lists the forms.
func Open(ctx context.Context, url, queue string, options ...store.Option) (*Store, error) {
	server, err := parseURL(url)
	if err != nil {
		return nil, err
	}
	settings := store.NewSettings(options...)
	goredis.SetLogger(libraryLog{settings.Logger})
	s := &Store{
		prefix:   server.prefix,
		channel:  server.prefix + "signals:" + strconv.Itoa(server.db), // Channels span databases.
		queue:    queue,
		consumer: rand.Text(),
		settings: settings,
		client:   server.connect(settings.Timeout),
		control:  server.connect(settings.Timeout + longestBlock),
		timerSet: make(chan struct{}, 1),
	}
	var signals *goredis.PubSub
	if err = s.checkFormat(ctx); err == nil {
		signals, err = s.subscribe(ctx)
	}
	if err != nil {
		_, _ = s.client.Close(), s.control.Close()
		return nil, explain(err, strings.Join(server.addrs, ", "))
	}

	s.manager = lease.NewManager(leases{s}, settings)
	s.lifetime, s.stop = context.WithCancel(context.Background())
	s.close = sync.OnceValue(s.shutDown)
	s.background.Go(func() { s.listen(signals) })
	return s, nil
}

func (s *Store) checkFormat(ctx context.Context) error {
	version, err := s.client.Get(ctx, s.key("format")).Int()
	switch {
	case errors.Is(err, goredis.Nil):
		if err = s.client.SetNX(ctx, s.key("format"), formatVersion, 0).Err(); errors.Is(err, store.ErrFull) {
			return nil // Reading and deleting still work, and a later process will set it.
		}
	case version > formatVersion:
		return i18n.NewProblem("store.newer", version, formatVersion)
	}
	return err
}

func explain(err error, addr string) error {
	if _, explained := errors.AsType[*i18n.Problem](err); explained {
		return err
	}
	if goredis.IsAuthError(err) {
		return i18n.NewProblem("store.redis.refused", addr)
	}
	return i18n.NewProblem("store.redis.unreachable", addr, err.Error())
}

// Client is the store's own connection, which the store closes. It never retries a command.
func (s *Store) Client() *goredis.Client { return s.client }

// Prefix begins every key of the store, and should begin those written through Client.
func (s *Store) Prefix() string { return s.prefix }

// Ping implements store.Store. Redis checks SET XX as it does any write, but the key never exists,
// so nothing is stored or flushed.
func (s *Store) Ping(ctx context.Context) error {
	return s.client.SetXX(ctx, s.key("ping"), "", 0).Err()
}

// Close implements store.Store. It can be repeated.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	s.stop()
	s.startSweeping.Do(func() {}) // No Claim may start it from here on.
	// Closing ends a blocked read, which would otherwise be given the logs that are handed back.
	closing := s.control.Close()
	s.manager.Close()
	s.background.Wait()
	if err := s.write(context.Background(), "leave", s.consumer); err != nil {
		s.settings.Logger.Warn("the queue was left for others to clean up", "error", err)
	}
	return errors.Join(closing, s.client.Close())
}

// pause reports whether it waited its time out, with both ctx and the store still alive.
func (s *Store) pause(ctx context.Context) bool {
	select {
	case <-time.After(retryPause):
		return true
	case <-ctx.Done():
	case <-s.lifetime.Done():
	}
	return false
}
