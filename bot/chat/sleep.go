package chat

import (
	"context"
	"time"
)

// Sleep waits, as for a posting turn. It returns the context's error if that has ended, even when
// there was no time to wait.
func Sleep(ctx context.Context, wait time.Duration) error {
	if wait > 0 {
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}
