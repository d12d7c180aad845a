package llm

import "context"

type (
	urgencyKey struct{}
	tenantKey  struct{}
	secretKey  struct{}
)

// InBackground marks the calls made with the returned context as work that nobody is waiting for. At
// the concurrency limit, they wait behind all other calls until wanted is closed.
func InBackground(ctx context.Context, wanted <-chan struct{}) context.Context {
	return context.WithValue(ctx, urgencyKey{}, wanted)
}

// Gate returns [InBackground] for work that may come in thousands of pieces. It first waits until there is
// room for one, or until that piece is wanted, and the room is held until the context ends. A piece that
// waits here has built no prompt yet, and so costs little memory.
func (c *Client) Gate() func(ctx context.Context, wanted <-chan struct{}) context.Context {
	room := make(chan struct{}, 2*c.primary.slots.size) // so that a call is ready whenever a slot is free
	return func(ctx context.Context, wanted <-chan struct{}) context.Context {
		select {
		case room <- struct{}{}:
			context.AfterFunc(ctx, func() { <-room })
		case <-wanted:
		case <-ctx.Done():
		}
		return InBackground(ctx, wanted)
	}
}

// ForTenant marks the calls made with the returned context as one workspace's. Tenants take turns at
// the concurrency limit, and unmarked calls count as one tenant.
func ForTenant(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, tenantKey{}, id)
}

// InSecret marks the calls made with the returned context as holding real secrets. Their words are
// never logged, and nor are a service's messages about them, which may quote them.
func InSecret(ctx context.Context) context.Context { return context.WithValue(ctx, secretKey{}, true) }

// IsSecret reports whether a context comes from [InSecret].
func IsSecret(ctx context.Context) bool { return ctx.Value(secretKey{}) != nil }

// urgencyOf reports whether a call is still in the background, and what will end that.
func urgencyOf(ctx context.Context) (wanted <-chan struct{}, background bool) {
	wanted, background = ctx.Value(urgencyKey{}).(<-chan struct{})
	select {
	case <-wanted:
		return nil, false
	default:
		return wanted, background
	}
}

func tenantOf(ctx context.Context) string {
	id, _ := ctx.Value(tenantKey{}).(string)
	return id
}
