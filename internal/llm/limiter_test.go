package llm_test

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/llm"
	"crisisdrill/internal/modeltest"
)

// queue is a fixture whose server answers one request for each token sent on release.
type queue struct {
	fixture
	arrived chan string
	release chan struct{}
	calls   *sync.WaitGroup
}

func newQueue(t *testing.T, concurrency int) queue {
	q := queue{
		fixture: newFixture(t, modeltest.OpenAI, func(c *llm.Config) { c.Concurrency = concurrency }),
		arrived: make(chan string, 100), release: make(chan struct{}), calls: &sync.WaitGroup{},
	}
	q.Answer(func(request received) (response, bool) {
		q.arrived <- request.Name
		return response{Block: q.release}, true
	})
	t.Cleanup(q.calls.Wait)
	return q
}

// start makes a call that lasts until it is released or its context ends.
func (q queue) start(ctx context.Context, name string) {
	request := reaction()
	request.Name = name
	q.calls.Go(func() { _, _ = q.client.Complete(ctx, request) })
}

func (q queue) awaitWaiting(urgent, background int) {
	require.Eventually(q.t, func() bool {
		u, b := q.client.Waiting()
		return u == urgent && b == background
	}, time.Minute, time.Millisecond)
}

// next finishes one call and names the one that takes its slot.
func (q queue) next() string {
	q.release <- struct{}{}
	return <-q.arrived
}

func TestBackgroundCallsLeaveSlotsFreeUntilTheyAreWanted(t *testing.T) {
	t.Parallel()
	q, wanted := newQueue(t, 0), make(chan struct{})
	for range 34 {
		q.start(llm.InBackground(t.Context(), wanted), "ahead")
	}
	for range 28 {
		<-q.arrived
	}
	q.awaitWaiting(0, 6)

	q.start(t.Context(), "now")
	assert.Equal(t, "now", <-q.arrived)

	close(wanted)
	for range 3 {
		assert.Equal(t, "ahead", <-q.arrived)
	}
	q.awaitWaiting(3, 0)
	assert.Len(t, q.Requests(), 32)
}

func TestTheGateHoldsBackWorkUntilThereIsRoomOrItIsWanted(t *testing.T) {
	t.Parallel()
	client := newQueue(t, 1).client
	synctest.Test(t, func(t *testing.T) {
		gate := client.Gate()
		var passed atomic.Int32
		first, finish := context.WithCancel(t.Context())
		gate(first, nil)
		gate(t.Context(), nil)
		wanted := make(chan struct{})
		for _, signal := range []chan struct{}{nil, wanted} {
			go func() { gate(t.Context(), signal); passed.Add(1) }()
		}
		for want, then := range []func(){func() { close(wanted) }, finish, func() {}} {
			synctest.Wait()
			assert.EqualValues(t, want, passed.Load())
			then()
		}
	})
}

func TestWaitingCallsGoBeforeBackgroundOnes(t *testing.T) {
	t.Parallel()
	q := newQueue(t, 1)
	q.start(t.Context(), "first")
	<-q.arrived
	q.start(llm.InBackground(t.Context(), nil), "ahead")
	q.awaitWaiting(0, 1)
	q.start(t.Context(), "now")
	q.awaitWaiting(1, 1)
	assert.Equal(t, []string{"now", "ahead"}, []string{q.next(), q.next()})
}

func TestTenantsTakeTurns(t *testing.T) {
	t.Parallel()
	q := newQueue(t, 1)
	q.start(t.Context(), "first")
	<-q.arrived
	var order []string
	tenants := []string{"big", "big", "big", "big", "small", "small", "tiny"}
	for i, tenant := range tenants {
		q.start(llm.ForTenant(t.Context(), tenant), tenant)
		q.awaitWaiting(i+1, 0)
	}
	for range tenants {
		order = append(order, q.next())
	}
	assert.Equal(t, []string{"big", "small", "tiny", "big", "small", "big", "big"}, order)
}

func TestACancelledCallLeavesTheQueue(t *testing.T) {
	t.Parallel()
	q := newQueue(t, 1)
	q.start(t.Context(), "first")
	<-q.arrived
	ctx, cancel := context.WithCancel(t.Context())
	q.start(llm.ForTenant(ctx, "gone"), "gone")
	q.awaitWaiting(1, 0)
	q.start(t.Context(), "second")
	q.awaitWaiting(2, 0)
	cancel()
	q.awaitWaiting(1, 0)
	assert.Equal(t, "second", q.next())
}

func TestNoSlotIsHeldWhileBackingOff(t *testing.T) {
	t.Parallel()
	q := newQueue(t, 1)
	q.Answer(func(request received) (response, bool) {
		q.arrived <- request.Name
		return response{Status: http.StatusTooManyRequests, RetryAfter: 59 * time.Second}, true
	})
	q.start(t.Context(), "throttled")
	<-q.arrived
	q.start(t.Context(), "other")
	assert.Equal(t, "other", <-q.arrived)
}
