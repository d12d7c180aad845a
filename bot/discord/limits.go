package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
)

// rateLimit allows one request each interval after a first burst. So any span of time holds at most
// burst + span/interval of them, which keeps the values below within Discord's limits.
type rateLimit struct {
	key      string
	interval time.Duration
	burst    int
	// copies, if set, spreads requests over that many copies of the limit. This allows all of one
	// window's requests at once. Unlike a burst, it allows no more until the window ends.
	copies int
}

// globalLimit keeps under 50 requests a second.
var globalLimit = rateLimit{key: "discord/global", interval: 25 * time.Millisecond, burst: 8}

// webhookLimits keep a channel and its threads under 30 posts a minute and 5 in 2 s. The largest
// cast's round fits in one minute's allowance.
func webhookLimits(channel string) []rateLimit {
	return []rateLimit{
		{key: "discord/webhook/minute/" + channel, interval: 62 * time.Second, burst: 1, copies: 30},
		{key: "discord/webhook/moment/" + channel, interval: 450 * time.Millisecond, burst: 1},
	}
}

// messageLimits are for the bot's own posts or edits, which are counted separately, in one channel or
// thread.
func messageLimits(kind, target string) []rateLimit {
	return []rateLimit{{key: "discord/" + kind + "/" + target, interval: 1050 * time.Millisecond, burst: 4}}
}

const (
	// maxRetryAfter is the longest wait that a request accepts from Discord. A longer one becomes an error
	// that people see.
	maxRetryAfter = time.Minute
	pacerTimeout  = 2 * time.Second
	globalKey     = "everything"
)

// limiter delays requests to respect both the rate limits that replicas share and the waits that
// Discord has asked of this process.
type limiter struct {
	pacer        Store
	log          *slog.Logger
	blockedUntil *lru.Cache[string, time.Time]
}

func newLimiter(pacer Store, log *slog.Logger) (*limiter, error) {
	blockedUntil, err := lru.New[string, time.Time](cacheSize)
	return &limiter{pacer: pacer, log: log, blockedUntil: blockedUntil}, err
}

func (r request) route() string { return r.what + " " + r.bucketID }

func (l *limiter) wait(ctx context.Context, r request) error {
	blockedFor, rateLimits := l.blockedFor(r.route()), r.rateLimits
	if !r.isInteractionReply {
		blockedFor, rateLimits = max(blockedFor, l.blockedFor(globalKey)), append(rateLimits, globalLimit)
	}
	if blockedFor > maxRetryAfter {
		return i18n.NewProblem("discord.throttled", int(blockedFor.Round(time.Minute).Minutes()))
	}
	if err := chat.Sleep(ctx, blockedFor); err != nil {
		return err
	}
	for _, p := range rateLimits {
		if err := chat.Sleep(ctx, l.reserve(ctx, p)); err != nil {
			return err
		}
	}
	return nil
}

func (l *limiter) blockedFor(key string) time.Duration {
	until, _ := l.blockedUntil.Get(key)
	return time.Until(until)
}

// reserve returns no wait when the store is down, so that the bot can still report the outage.
func (l *limiter) reserve(ctx context.Context, p rateLimit) time.Duration {
	limited, cancel := context.WithTimeout(ctx, pacerTimeout)
	defer cancel()
	wait, err := l.reserveInStore(limited, p)
	if err != nil && ctx.Err() == nil {
		l.log.Warn("sending unpaced", "error", err)
	}
	return wait
}

func (l *limiter) reserveInStore(ctx context.Context, p rateLimit) (time.Duration, error) {
	if p.copies > 0 {
		turn, err := l.pacer.Add(ctx, p.key, 1, time.Hour)
		if err != nil {
			return 0, err
		}
		p.key += "/" + strconv.FormatInt(turn%int64(p.copies), 10)
	}
	return l.pacer.Reserve(ctx, p.key, p.interval, p.burst)
}

// recordResponse records the wait after a 429, or after a response that says no requests remain.
func (l *limiter) recordResponse(r request, status int, header http.Header, body []byte) {
	key, seconds := r.route(), 0.0
	switch {
	case status == http.StatusTooManyRequests:
		var throttle struct {
			RetryAfter float64 `json:"retry_after"`
			Global     bool    `json:"global"`
		}
		// One that is not JSON comes from the proxy in front of Discord, and is for all requests.
		if err := json.Unmarshal(body, &throttle); (err != nil || throttle.Global) && !r.isInteractionReply {
			key = globalKey
		}
		seconds = cmp.Or(throttle.RetryAfter, number(header.Get("Retry-After")), 1)
	case header.Get("X-RateLimit-Remaining") == "0":
		seconds = number(header.Get("X-RateLimit-Reset-After"))
	default:
		return
	}
	l.blockedUntil.Add(key, time.Now().Add(time.Duration(seconds*float64(time.Second))))
}

// number is zero for a header that is missing or malformed.
func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}
