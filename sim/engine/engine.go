// Package engine runs drills and councils: it takes their steps, runs their tasks, and appends the
// results to their logs.
package engine

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/safe"
	"crisisdrill/internal/store"
	"crisisdrill/sim"
)

// stallRetry is how long a task waits before it is tried again in a stalled session.
const stallRetry = 3 * time.Second

// Engine advances sessions. One serves any number of them at once.
type Engine struct {
	// Voice returns the voice of one session.
	Voice     func(sim.Header) sim.Voice
	Retriever sim.Retriever
	// Web, if set, is where a council searches when it is asked to.
	Web sim.Web
	// Keywords, if set, picks the n most typical words of some posts, leaving out the names given.
	Keywords func(l lang.Lang, texts []string, n int, except ...string) []string
	// LookAhead, if set, turns look-ahead on. It marks a context as work that nobody waits for
	// until wanted is closed. It may first wait for room, which the end of the context gives back.
	LookAhead func(ctx context.Context, wanted <-chan struct{}) context.Context
	// Intends, if set, is what a [Player] that takes its time is going to decide. Look-ahead treats that as leading the vote.
	Intends sim.Decision
	Now     func() time.Time
	Log     *slog.Logger
}

// Advance does all that a session can do without a person, appending through to, and returns when it
// must next be called whatever happens, or zero. A signal on woken says that someone else may have
// written or voted. At most one Advance may run on a drill, which is what a lease is for.
func (e *Engine) Advance(ctx context.Context, log *Log, to Appender, woken <-chan struct{}) (_ time.Time, err error) {
	s, err := log.Load(ctx)
	if err != nil {
		return time.Time{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	r := &run{Engine: e, log: log, to: to, voice: e.Voice(s.Info().Header), calls: map[string]*call{}, results: make(chan result)}
	defer r.running.Wait()
	defer cancel()
	// The calls in flight are paid for, and their accounts keep the replies until there is room.
	defer func() {
		for errors.Is(err, store.ErrFull) && len(r.calls) > 0 && ctx.Err() == nil {
			select {
			case done := <-r.results:
				r.collect(done)
			case <-ctx.Done():
			}
		}
	}()
	for {
		if s, err = r.takeSteps(ctx, s); err != nil {
			return time.Time{}, err
		}
		var ahead []sim.Task
		if ahead, err = r.lookAhead(ctx, s); err != nil {
			return time.Time{}, err
		}
		results := r.reconcile(ctx, append(s.Tasks(), ahead...))
		if len(results) == 0 {
			if len(r.calls) == 0 {
				return s.Due(), nil
			}
			var alarm <-chan time.Time
			if due := s.Due(); !due.IsZero() {
				alarm = time.After(due.Sub(e.Now()))
			}
			select {
			case done := <-r.results:
				results = r.collect(done)
			case <-woken:
				s, err = log.Load(ctx)
			case <-alarm:
			case <-ctx.Done():
				err = ctx.Err()
			}
		}
		if len(results) > 0 {
			s, err = log.commit(ctx, to, s, "", func(s sim.Session) ([]sim.Body, error) { return r.record(s, results), nil })
		}
		if err != nil {
			return time.Time{}, err
		}
	}
}

// A run is one call of Advance.
type run struct {
	*Engine
	log     *Log
	to      Appender
	voice   sim.Voice
	calls   map[string]*call
	results chan result
	running sync.WaitGroup
	// outage is set from a call that stalls the session until one that does not.
	outage bool
}

// A call is a task in flight.
type call struct {
	sim.Task
	cancel context.CancelFunc
	// wanted is closed when a look-ahead task turns out to be wanted.
	wanted chan struct{}
}

type result struct {
	*call
	bodies []sim.Body
	err    error
}

func (r *run) takeSteps(ctx context.Context, s sim.Session) (sim.Session, error) {
	for {
		next, err := r.log.commit(ctx, r.to, s, "", func(s sim.Session) ([]sim.Body, error) { return s.Step(ctx, world{r}) })
		if err != nil || next == s {
			return next, err
		}
		s = next
	}
}

// reconcile makes the calls in flight match some tasks, and returns the results that look-ahead has
// ready for those that are wanted now. Of tasks with one key, the first counts.
func (r *run) reconcile(ctx context.Context, tasks []sim.Task) (ready []result) {
	current, unstarted := map[string]bool{}, []sim.Task{}
	for _, t := range tasks {
		if current[t.Key] {
			continue
		}
		current[t.Key] = true
		if c, flying := r.calls[t.Key]; flying {
			if c.LookAhead && !t.LookAhead {
				c.LookAhead = false
				close(c.wanted)
			}
			continue
		}
		held, tried := r.log.lookAhead.get(t.Key)
		switch {
		case tried && t.LookAhead:
		case held != nil:
			ready = append(ready, result{call: &call{Task: t}, bodies: held})
		default:
			unstarted = append(unstarted, t)
		}
	}
	if len(ready) == 0 { // or else they start next time, from a state that holds those results
		for _, t := range unstarted {
			r.start(ctx, t)
		}
	}
	for key, c := range r.calls {
		if !current[key] {
			c.cancel()
			delete(r.calls, key)
		}
	}
	r.log.lookAhead.keepOnly(current)
	return ready
}

func (r *run) start(ctx context.Context, t sim.Task) {
	ctx, cancel := context.WithCancel(ctx)
	c := &call{Task: t, cancel: cancel, wanted: make(chan struct{})}
	r.calls[t.Key] = c
	var delay time.Duration
	if r.outage {
		delay = stallRetry
	}
	r.running.Go(func() {
		defer cancel()
		if t.LookAhead {
			ctx = r.LookAhead(ctx, c.wanted)
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return
		}
		var bodies []sim.Body
		err := safe.Call(func() (err error) {
			bodies, err = t.Run(ctx, sim.Tools{Voice: r.voice, Retriever: r.Retriever, Web: r.Web})
			return err
		})
		select {
		case r.results <- result{c, bodies, err}:
		case <-ctx.Done():
		}
	})
}

// collect takes one result and any others that are waiting, and returns those that are wanted now.
func (r *run) collect(done result) (wanted []result) {
	for {
		if r.calls[done.Key] == done.call { // or else it was cancelled, and may have been started afresh
			delete(r.calls, done.Key)
			if done.err != nil {
				r.Log.Warn("a task failed", "drill", r.log.id, "task", done.Key, "error", done.err)
				done.bodies = nil
			}
			if done.LookAhead {
				r.log.lookAhead.put(done.Key, done.bodies)
			} else {
				wanted = append(wanted, done)
			}
		}
		select {
		case done = <-r.results:
		default:
			return wanted
		}
	}
}

// record returns the events for those results whose tasks the session still wants.
func (r *run) record(s sim.Session, results []result) (bodies []sim.Body) {
	tasks, now := s.Tasks(), s.Info()
	var halt sim.Reason
	for _, done := range results {
		if !slices.ContainsFunc(tasks, func(t sim.Task) bool { return t.Key == done.Key }) {
			continue
		}
		switch reason := sim.ReasonOf(done.err); {
		case done.err == nil:
			bodies = append(bodies, done.bodies...)
		case reason.OneCall() || !now.Live(): // a finished drill cannot wait
			bodies = append(bodies, done.GiveUp(reason))
		case halt == "" || halt.Stalls():
			halt = reason
		}
	}
	r.outage = halt.Stalls()
	switch {
	case halt == "" && now.Halt.Stalls() && len(bodies) > 0:
		return append([]sim.Body{sim.Recovered{}}, bodies...)
	case halt == "" || halt.Stalls() && now.Halt.Stalls():
		return bodies
	case halt.Stalls():
		return append(bodies, sim.Stalled{Reason: halt})
	default:
		return append(bodies, sim.Paused{Reason: halt})
	}
}

// world is the [sim.World] of a run.
type world struct{ run *run }

func (w world) Now() time.Time { return w.run.Now() }

func (w world) Usage(ctx context.Context) (sim.Usage, error) { return w.run.voice.Usage(ctx) }

func (w world) Votes(ctx context.Context, ballot int) (map[string]string, error) {
	return w.run.log.store.Votes(ctx, w.run.log.id, ballot)
}

func (w world) Seal(ctx context.Context, ballot int) (map[string]string, error) {
	return w.run.log.store.Seal(ctx, w.run.log.id, ballot)
}

func (w world) Keywords(l lang.Lang, texts []string, n int, except ...string) []string {
	if w.run.Keywords == nil {
		return nil
	}
	return w.run.Keywords(l, texts, n, except...)
}
