package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// The limits of a search.
const (
	MaxResults = 10
	MaxQuery   = 200 // characters

	// enough is how many results make it needless to ask the next engine.
	enough        = 5
	maxAnswer     = 8 << 20
	engineTimeout = 12 * time.Second
)

// Result is a page that an engine found. Its title and snippet are plain text on one line.
type Result struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Snippet string `json:"snippet"`
}

// Kind is what a search is for. With none, the query is sent as it is.
type Kind string

// The kinds of search.
const (
	News       Kind = "news"
	Comments   Kind = "comments"
	Background Kind = "background"
)

// Kinds lists the kinds of search.
var Kinds = []Kind{News, Comments, Background}

// Query gives the words that are sent to an engine for a subject.
func (k Kind) Query(subject string) string {
	if k == "" {
		return subject
	}
	return i18n.In(lang.Of(subject)).T("web.query."+string(k), subject)
}

// An engine is one search service.
type engine struct {
	name string
	// base is its address, and setting the name under which that is configured.
	base, setting string
	request       func(ctx context.Context, query string, l lang.Lang) (*http.Request, error)
	parse         func(answer []byte) ([]Result, error)
	// refusal is what a 401 or 403 means, or any other failure that has the refusalCode in it.
	refusal     error
	refusalCode string
}

// Search returns distinct results that are relevant to the query. Finding none is an error only if an engine
// failed, and that error is meant for the user.
func (c *Client) Search(ctx context.Context, query string, l lang.Lang) ([]Result, error) {
	return c.SearchFor(ctx, "", query, l)
}

// SearchFor is Search for one kind of material about a subject.
func (c *Client) SearchFor(ctx context.Context, kind Kind, subject string, l lang.Lang) ([]Result, error) {
	subject = lang.OneLine(subject)
	if len(c.engines) == 0 {
		return nil, i18n.NewProblem("web.off")
	}
	if subject == "" || utf8.RuneCountInString(subject) > MaxQuery {
		return nil, i18n.NewProblem("web.bad_query", MaxQuery)
	}
	filter := newResultFilter(subject)
	var failed failures
	for _, e := range c.engines {
		found, err := c.ask(ctx, e, kind.Query(subject), l)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err != nil {
			c.log.Warn("a search failed", "engine", e.name, "error", withoutURL(err))
			problem, meant := errors.AsType[*i18n.Problem](err)
			if !meant {
				problem = i18n.NewProblem("web.engine_down", e.name)
			}
			failed = append(failed, problem)
		}
		if filter.add(found); len(filter.kept) >= enough {
			break
		}
	}
	if len(filter.kept) == 0 && len(failed) > 0 {
		return nil, failed
	}
	return filter.kept[:min(len(filter.kept), MaxResults)], nil
}

func (c *Client) ask(ctx context.Context, e engine, query string, l lang.Lang) ([]Result, error) {
	ctx, cancel := context.WithTimeout(ctx, engineTimeout)
	defer cancel()
	request, err := e.request(ctx, query, l)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept-Language", market(l))
	response, err := c.searcher.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	switch status := response.StatusCode; {
	case strings.Contains(response.Header.Get("Location"), "antispider"):
		return nil, blocked(e.name)
	case status == http.StatusUnauthorized || status == http.StatusForbidden,
		status != http.StatusOK && e.refusalCode != "" && bytes.Contains(answer, []byte(e.refusalCode)):
		return nil, e.refusal
	case status == http.StatusTooManyRequests:
		return nil, i18n.NewProblem("web.throttled", e.name)
	case status != http.StatusOK:
		return nil, i18n.NewProblem("web.engine_status", e.name, status)
	case err != nil:
		return nil, err
	}
	return e.parse(answer)
}

// newSearcher follows only the redirect with which Bing serves China. Any other is a block page, or
// would carry a key elsewhere.
func newSearcher() *http.Client {
	return &http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) == 1 && via[0].URL.Host == "www.bing.com" && next.URL.Host == "cn.bing.com" {
			return nil
		}
		return http.ErrUseLastResponse
	}}
}

func get(ctx context.Context, base, path string, query url.Values) (*http.Request, error) {
	return http.NewRequestWithContext(ctx, http.MethodGet, endpoint(base, path)+"?"+query.Encode(), nil)
}

// endpoint accepts a base that already ends in the path.
func endpoint(base, path string) string {
	return strings.TrimSuffix(strings.TrimRight(base, "/"), path) + path
}

func market(l lang.Lang) string {
	if l == lang.Chinese {
		return "zh-CN"
	}
	return "en-US"
}

func blocked(engine string) error    { return i18n.NewProblem("web.blocked", engine) }
func unreadable(engine string) error { return i18n.NewProblem("web.unreadable", engine) }

// failures says what went wrong at each engine.
type failures []*i18n.Problem

func (f failures) Error() string { return f.In(lang.English) }

func (f failures) In(l lang.Lang) string {
	sentences := make([]string, len(f))
	for i, problem := range f {
		sentences[i] = problem.In(l)
	}
	return strings.Join(sentences, "\n")
}

func (f failures) Unwrap() (errs []error) {
	for _, problem := range f {
		errs = append(errs, problem)
	}
	return errs
}
