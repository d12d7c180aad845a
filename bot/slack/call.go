package slack

import (
	"context"
	"errors"
	"fmt"
	"time"

	api "github.com/slack-go/slack"

	"crisisdrill/bot/chat"
)

// limit is a rate limit that all replicas share. With the zero value, only Slack's 429s slow requests
// down.
type limit struct {
	key      string
	interval time.Duration
	burst    int
}

// postLimit is a little under Slack's one a second, so that network jitter does not cause a 429.
func postLimit(place chat.Place) limit {
	return limit{"slack:post:" + place.Channel, 1050 * time.Millisecond, 3}
}

// editLimit allows 50 edits in any minute, including the burst, which is Slack's limit.
func editLimit(place chat.Place) limit {
	return limit{"slack:edit:" + place.Workspace, 1300 * time.Millisecond, 4}
}

// call waits for the rate limit and makes a request. It retries for as long as Slack answers 429.
func (a *Adapter) call(ctx context.Context, method string, rateLimit limit, request func() error) error {
	for {
		if err := a.waitForLimit(ctx, rateLimit); err != nil {
			return fmt.Errorf("wait for a turn to call %s: %w", method, err)
		}
		err := request()
		throttled, ok := errors.AsType[*api.RateLimitedError](err)
		if !ok {
			return wrapError(method, err)
		}
		a.log.Info("Slack asks to slow down", "method", method, "wait", throttled.RetryAfter)
		if err := chat.Sleep(ctx, max(throttled.RetryAfter, time.Second)); err != nil {
			return wrapError(method, err)
		}
	}
}

func (a *Adapter) waitForLimit(ctx context.Context, rateLimit limit) error {
	if rateLimit == (limit{}) {
		return nil
	}
	wait, err := a.pacer.Reserve(ctx, rateLimit.key, rateLimit.interval, rateLimit.burst)
	if err != nil {
		return err
	}
	return chat.Sleep(ctx, wait)
}
