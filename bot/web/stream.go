package web

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"crisisdrill/bot/cards"
	"crisisdrill/internal/app"
	"crisisdrill/internal/safe"
	"crisisdrill/sim"
)

// streamRoom sends a room's list of threads, the results that wait for the caller and, if one is asked for, a thread.
func (c *call) streamRoom(room sim.Room) error {
	s, err := c.load(c.query("thread"))
	if err != nil && !errors.Is(err, sim.ErrNoDrill) {
		return err
	}
	return c.follow(func(ctx context.Context, out *stream, from int) error {
		group, ctx := safe.WithContext(ctx)
		// The list goes before the results, since a page may change threads on seeing it.
		startResults := sync.OnceFunc(func() { group.Go(func() error { return c.sendResults(ctx, out, room) }) })
		group.Go(func() error {
			return c.onEach(ctx, c.bot.Directory.Watch(ctx, room), func() (never time.Time, _ error) {
				threads, err := c.threads(ctx, room)
				if err == nil {
					send(out, "threads", "", threads)
					startResults()
				}
				return never, err
			})
		})
		if s != nil && s.Info().Room == room {
			group.Go(func() error { return c.sendThread(ctx, out, s.Info().ID, from) })
		}
		return group.Wait()
	})
}

// streamDrill sends the thread of a drill or council on any platform.
func (c *call) streamDrill(s sim.Session) error {
	return c.follow(func(ctx context.Context, out *stream, from int) error {
		return c.sendThread(ctx, out, s.Info().ID, from)
	})
}

// onEach calls look now and at each signal, or at the time that look last returned.
func (c *call) onEach(ctx context.Context, signals <-chan struct{}, look func() (again time.Time, _ error)) error {
	for ctx.Err() == nil {
		again, err := look()
		if err != nil {
			return err
		}
		var alarm <-chan time.Time
		if !again.IsZero() {
			alarm = time.After(again.Sub(c.bot.Now()))
		}
		select {
		case <-signals:
		case <-alarm:
		}
	}
	return nil
}

// sendThread sends a session's overview, the caller's inbox and the messages, and then each change to them. It sends
// "gone" if the session is deleted, or the caller may no longer watch it.
func (c *call) sendThread(ctx context.Context, out *stream, id string, from int) error {
	var sent overview
	var sentInbox cards.Inbox
	describer := c.forCaller(c.describer)
	reader := &reader{call: c, out: out, had: from}
	return c.onEach(ctx, c.bot.Store.Watch(ctx, id), func() (never time.Time, _ error) {
		s, err := c.bot.Load(ctx, id)
		if errors.Is(err, sim.ErrNoDrill) || err == nil && !c.grant.watches(s) {
			send(out, "gone", "", id)
			return never, nil
		}
		if err == nil {
			err = c.mustNotSpoil(ctx, s)
		}
		if errors.Is(err, app.ErrForbidden) {
			main, mainErr := c.bot.Directory.Main(ctx, s.Info().Room)
			send(out, "withheld", "", map[string]string{"reason": refusalOf(err).In(c.words.Lang), "instead": main.ID})
			return never, mainErr
		}
		if err != nil {
			return never, err
		}
		v, err := describer.ThreadWithVotes(ctx, s)
		if err != nil {
			return never, err
		}
		if now := c.overview(s, v); !reflect.DeepEqual(now, sent) {
			send(out, "outlook", "", now)
			sent, reader.behind = now, true
		}
		if now := c.inbox(s, v); !reflect.DeepEqual(now, sentInbox) {
			send(out, "inbox", "", now)
			sentInbox = now
		}
		return reader.catchUp(ctx, s, v)
	})
}
