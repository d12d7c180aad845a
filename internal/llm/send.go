package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"
	"unicode"

	"crisisdrill/internal/lang"
)

// protocol is the client for one provider's API.
type protocol interface {
	// stream makes one request and writes what comes back to out.
	stream(ctx context.Context, c call, out *output) error
}

// ending is why a model stopped.
type ending int

const (
	unfinished ending = iota
	finished
	truncated
	refused
)

const (
	// totalTimeoutFactor times the timeout for one piece is the timeout for a whole answer.
	totalTimeoutFactor = 10
	// maxReplyBytes stops a server that ignores the token limit.
	maxReplyBytes = 1 << 20
)

// output is a reply as it arrives.
type output struct {
	text, reasoning           strings.Builder
	ending                    ending
	inputTokens, outputTokens int64
	// progressed is called for each piece of text or reasoning. Keep-alives are not progress.
	progressed func()
}

func (o *output) write(text, reasoning string) error {
	if text == "" && reasoning == "" {
		return nil
	}
	o.progressed()
	o.text.WriteString(text)
	o.reasoning.WriteString(reasoning)
	if o.text.Len()+o.reasoning.Len() > maxReplyBytes {
		return &failure{kind: malformed, message: "the answer is longer than 1 MiB"}
	}
	return nil
}

// answer is the reply's text. Some servers take all of it for reasoning, if the model wrote none.
func (o *output) answer() string {
	if text := o.text.String(); strings.TrimSpace(text) != "" || o.ending == truncated {
		return text
	}
	return o.reasoning.String()
}

// endedCleanly stands in for the finish reason that some servers leave out.
func (o *output) endedCleanly() {
	if o.ending == unfinished && o.answer() != "" {
		o.ending = finished
	}
}

// send makes one attempt, within a slot and its deadlines. Its error is a *failure or the context's.
func (s *service) send(ctx context.Context, c call, timeout time.Duration, usage *Usage) (*output, error) {
	if err := s.slots.acquire(ctx); err != nil {
		return nil, err
	}
	defer s.slots.release()

	began := time.Now()
	attempt, cancel := context.WithTimeout(ctx, totalTimeoutFactor*timeout)
	defer cancel()
	if c.noStream { // the first piece is the whole
		timeout *= totalTimeoutFactor
	}
	silence := time.AfterFunc(timeout, cancel)
	defer silence.Stop()
	out := &output{progressed: func() { silence.Reset(timeout) }}
	err := s.protocol.stream(attempt, c.asSent(), out)
	if _, reported := errors.AsType[*errorReply](err); !reported && out.ending == unfinished && c.Schema != nil && (c.FilterOnly || c.fits(out.answer())) {
		out.endedCleanly()
	}

	var f *failure
	switch {
	case out.ending == refused:
		f = &failure{kind: filtered, message: "the reply was withheld"}
	case out.ending != unfinished: // A stream that breaks after this has lost only its usage.
	case attempt.Err() != nil:
		f = &failure{kind: stalled, message: "no answer in time (LLM_TIMEOUT is " + s.timeout.String() + ")"}
	default:
		f = s.dialect.classify(cmp.Or(err, errNoEnding))
	}
	*usage = usage.Plus(out.usage(c, f))
	if s.debug {
		s.logExchange(ctx, c, out, f, time.Since(began))
	}
	if f == nil {
		return out, nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	f.took = time.Since(began)
	return nil, f
}

var errNoEnding = errors.New("the stream ended without a finish reason")

// usage estimates what the service did not report. A request that it rejected costs no tokens; one
// that was abandoned does.
func (o *output) usage(c call, f *failure) Usage {
	used := Usage{Calls: 1, InputTokens: o.inputTokens, OutputTokens: o.outputTokens}
	if notAccepted := f != nil && f.kind != stalled && o.ending == unfinished && o.text.Len() == 0 && o.reasoning.Len() == 0; notAccepted {
		return used
	}
	if used.InputTokens == 0 {
		used.InputTokens = int64(estimateTokens(c.System) + estimateTokens(c.prompt()) + 1)
	}
	if used.OutputTokens == 0 {
		used.OutputTokens = int64(estimateTokens(o.text.String()) + estimateTokens(o.reasoning.String()) + 0.75)
	}
	return used
}

// estimateTokens counts a token for each Han character, and one for every four others.
func estimateTokens(text string) (tokens float64) {
	for _, r := range text {
		if unicode.Is(unicode.Han, r) {
			tokens++
		} else {
			tokens += 0.25
		}
	}
	return tokens
}

func (s *service) logExchange(ctx context.Context, c call, out *output, f *failure, took time.Duration) {
	log := s.log
	if f != nil {
		log = log.With("error", s.describe(ctx, f))
	}
	if !IsSecret(ctx) {
		log = log.With("system", s.withoutKey(c.System), "prompt", s.withoutKey(c.prompt()), "reply", s.withoutKey(out.text.String()))
	}
	log.InfoContext(ctx, "model call", "name", c.Name, "json_mode", jsonModeNames[c.mode], "took", took)
}

// describe words a failed attempt for a log or an error.
func (s *service) describe(ctx context.Context, err error) string {
	const withheld = "the details are withheld, since the call holds secrets"
	switch f, failed := errors.AsType[*failure](err); {
	case !IsSecret(ctx), failed && f.status == 0 && (f.kind == unreachable || f.kind == stalled): // the service said nothing
		return s.redact(err.Error())
	case failed && f.status >= http.StatusMultipleChoices:
		return fmt.Sprintf("HTTP %d; %s", f.status, withheld)
	}
	return withheld
}

// keyLike matches keys that services echo half masked.
var keyLike = regexp.MustCompile(`\bsk-[\w*.-]+`)

// redact makes a service's message safe for a log or an error: one short line with no key in it.
func (e endpoint) redact(text string) string {
	const maxCharacters = 400
	text = keyLike.ReplaceAllLiteralString(e.withoutKey(text), "[key]")
	return lang.Clip(lang.OneLine(text), maxCharacters)
}

func (e endpoint) withoutKey(text string) string {
	const shortestKey = 4 // Anything shorter is a placeholder, and would match ordinary words.
	password, _ := e.url.User.Password()
	query := e.url.Query()
	for _, secret := range []string{e.key, password, query.Get("key"), query.Get("api-key"), query.Get("token")} {
		if len(secret) >= shortestKey {
			text = strings.ReplaceAll(text, secret, "[key]")
		}
	}
	return text
}
