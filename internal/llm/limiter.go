package llm

import (
	"context"
	"slices"
	"sync"
)

// limiter bounds the calls in flight. Calls that someone waits for go first, and a few slots are
// kept for them alone.
type limiter struct {
	size, reserved int

	mu                 sync.Mutex
	running            int
	urgent, background fairQueue
}

func newLimiter(size int) *limiter {
	// An eighth leaves 28 of the default 32: both options and the team's own wording at once, for a cast of seven.
	const maxReserved = 8
	return &limiter{size: size, reserved: min((size+7)/8, maxReserved, size-1)}
}

type waiter struct {
	tenant  string
	granted chan struct{}
}

// acquire waits for a slot, which the caller must release.
func (l *limiter) acquire(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	w := &waiter{tenant: tenantOf(ctx), granted: make(chan struct{})}
	queue := &l.urgent
	wanted, background := urgencyOf(ctx)
	if background {
		queue = &l.background
	}
	l.change(func() { queue.add(w) })
	for {
		select {
		case <-w.granted:
			return nil
		case <-wanted:
			wanted, queue = nil, &l.urgent
			l.change(func() {
				if l.background.remove(w) {
					l.urgent.add(w)
				}
			})
		case <-ctx.Done():
			l.change(func() {
				if !queue.remove(w) {
					l.running-- // The slot came at the same moment.
				}
			})
			return ctx.Err()
		}
	}
}

func (l *limiter) release() { l.change(func() { l.running-- }) }

// change edits the limiter's state, and then hands out every slot that it can.
func (l *limiter) change(edit func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	edit()
	for ; l.running < l.size && !l.urgent.empty(); l.running++ {
		close(l.urgent.next().granted)
	}
	for ; l.running < l.size-l.reserved && !l.background.empty(); l.running++ {
		close(l.background.next().granted)
	}
}

// fairQueue is a queue that serves tenants in rotation, and each tenant's calls in order.
type fairQueue struct {
	rotation []string
	waiting  map[string][]*waiter
}

func (t *fairQueue) empty() bool { return len(t.rotation) == 0 }

func (t *fairQueue) add(w *waiter) {
	if t.waiting == nil {
		t.waiting = map[string][]*waiter{}
	}
	if len(t.waiting[w.tenant]) == 0 {
		t.rotation = append(t.rotation, w.tenant)
	}
	t.waiting[w.tenant] = append(t.waiting[w.tenant], w)
}

func (t *fairQueue) next() *waiter {
	tenant := t.rotation[0]
	line := t.waiting[tenant]
	t.rotation = t.rotation[1:]
	if len(line) == 1 {
		delete(t.waiting, tenant)
	} else {
		t.waiting[tenant], t.rotation = line[1:], append(t.rotation, tenant)
	}
	return line[0]
}

// remove reports whether w was still waiting.
func (t *fairQueue) remove(w *waiter) bool {
	line := t.waiting[w.tenant]
	i := slices.Index(line, w)
	switch {
	case i < 0:
		return false
	case len(line) == 1:
		delete(t.waiting, w.tenant)
		t.rotation = slices.DeleteFunc(t.rotation, func(tenant string) bool { return tenant == w.tenant })
	default:
		t.waiting[w.tenant] = slices.Delete(line, i, i+1)
	}
	return true
}
