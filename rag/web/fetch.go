package web

import (
	"cmp"
	"context"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/plaintext"
	"crisisdrill/rag/document"
)

const fetchTimeout = 45 * time.Second

// Input is a public page or file of at most document.MaxSize, whose source is its address. Loading it
// fails with an *i18n.Problem.
func (c *Client) Input(address string) document.Input {
	return document.Input{Name: Label(address), Load: func(ctx context.Context) (document.File, error) { return c.fetch(ctx, address) }}
}

func (c *Client) fetch(ctx context.Context, address string) (document.File, error) {
	target, err := parseAddress(address)
	if err != nil {
		return document.File{}, err
	}
	shown := Label(address)
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	request := &http.Request{URL: target, Header: http.Header{"User-Agent": {userAgent}, "Accept": {"text/html,*/*;q=0.8"}}}
	response, err := c.fetcher.Do(request.WithContext(ctx))
	if err != nil {
		return document.File{}, c.unfetched(shown, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return document.File{}, i18n.NewProblem("web.status", shown, response.StatusCode)
	}
	data, err := document.Load(shown, response.ContentLength, response.Body)
	if err != nil {
		return document.File{}, c.unfetched(shown, err)
	}
	contentType := cmp.Or(response.Header.Get("Content-Type"), http.DetectContentType(data))
	mediaType, _, _ := mime.ParseMediaType(contentType) // an unreadable one leaves the type to the address
	file := document.File{Name: shown, Type: cmp.Or(extensions[mediaType], path.Ext(response.Request.URL.Path)), Data: data}
	if file.Type == ".html" { // only the header may say how it is encoded
		file.Data = []byte(plaintext.DecodeHTML(data, contentType))
	}
	return file, nil
}

// IsAddress reports whether a word is plainly a web address.
func IsAddress(word string) bool {
	word = strings.ToLower(strings.TrimPrefix(word, "<"))
	return strings.HasPrefix(word, "http://") || strings.HasPrefix(word, "https://")
}

// Label is an address as others may see it: with no password, and no signed link's token.
func Label(address string) string {
	const longest = 200
	target, err := parseAddress(address)
	if err != nil {
		return lang.Clip(withoutSecrets(address), longest)
	}
	target.User, target.Fragment = nil, ""
	query := target.Query()
	for name := range query {
		for _, secret := range []string{"token", "sig", "key", "secret", "auth", "credential", "password"} {
			if strings.Contains(strings.ToLower(name), secret) {
				query.Del(name)
				target.RawQuery = query.Encode()
			}
		}
	}
	return lang.Clip(target.String(), longest)
}

var loginOrQuery = regexp.MustCompile(`[^/\s]*:[^/\s]*@|\?.*`)

// withoutSecrets is for an address that cannot be parsed, and so loses all that could hold one.
func withoutSecrets(address string) string { return loginOrQuery.ReplaceAllString(address, "") }

// parseAddress takes an address as it is pasted: perhaps in angle brackets, perhaps with no scheme.
func parseAddress(address string) (*url.URL, error) {
	bare := strings.Trim(strings.TrimSpace(address), "<>")
	guessed := !strings.Contains(bare, "://")
	if guessed {
		bare = "https://" + bare
	}
	target, err := url.Parse(bare)
	// A mere word is not looked up: it may be from a secret that was pasted into the wrong field.
	if err != nil || !isWeb(target) || guessed && !strings.Contains(strings.Trim(target.Hostname(), "."), ".") {
		return nil, i18n.NewProblem("web.bad_address", lang.Clip(withoutSecrets(address), 80))
	}
	return target, nil
}

func (c *Client) unfetched(shown string, err error) error {
	if problem, meant := errors.AsType[*i18n.Problem](err); meant {
		return problem
	}
	switch {
	case errors.Is(err, errNotPublic):
		return i18n.NewProblem("web.private", shown)
	case errors.Is(err, errRedirects):
		return i18n.NewProblem("web.redirects", shown)
	case errors.Is(err, context.DeadlineExceeded):
		return i18n.NewProblem("web.slow", shown)
	}
	c.log.Info("could not fetch a page", "address", shown, "error", withoutURL(err))
	return i18n.NewProblem("web.unreachable", shown)
}

// withoutURL drops the address from an error, since it may hold a token or a query.
func withoutURL(err error) error {
	if wrapper, wrapped := errors.AsType[*url.Error](err); wrapped {
		return wrapper.Err
	}
	return err
}

var extensions = map[string]string{
	"text/html": ".html", "application/xhtml+xml": ".html", "text/plain": ".txt", "text/markdown": ".md", "text/csv": ".csv",
}
