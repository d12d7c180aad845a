// Package web searches the public web, and fetches pages from it.
package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"crisisdrill/internal/i18n"
)

// Config holds the settings of web search. Its zero value searches Sogou and then Bing.
type Config struct {
	// Provider is sogou, bing, searxng, brave, bocha or off. Unset, it is SearXNG if that has an
	// address, and otherwise Sogou and then Bing: a key that happens to be set is never used.
	Provider   string `env:"SEARCH_PROVIDER"`
	SearXNGURL string `env:"SEARXNG_URL"`
	BraveKey   string `env:"BRAVE_API_KEY"`
	BochaKey   string `env:"BOCHA_API_KEY"`

	SogouURL string `env:"SOGOU_BASE_URL"`
	BingURL  string `env:"BING_BASE_URL"`
	BraveURL string `env:"BRAVE_BASE_URL"`
	BochaURL string `env:"BOCHA_BASE_URL"`

	// Reachable lists "ip:port" addresses that an Input may dial although they are not public. It is for
	// a test's own server, and has no setting on purpose.
	Reachable []string
}

// Client is safe for concurrent use.
type Client struct {
	engines []engine
	// searcher talks to engines, which the operator chose, and fetcher to addresses that anyone did.
	searcher, fetcher *http.Client
	log               *slog.Logger
}

// New checks the settings, without using the network.
func New(config Config, log *slog.Logger) (*Client, error) {
	engines, err := config.engines()
	if err != nil {
		return nil, err
	}
	for _, e := range engines {
		if base, err := url.Parse(e.base); err != nil || !isWeb(base) {
			return nil, i18n.NewProblem("web.bad_base", e.setting)
		}
	}
	return &Client{engines: engines, searcher: newSearcher(), fetcher: newFetcher(config.Reachable), log: log}, nil
}

// Engines names the engines that a search may be sent to, in order. There are none if search is off.
func (c *Client) Engines() (names []string) {
	for _, e := range c.engines {
		names = append(names, e.name)
	}
	return names
}

func (c Config) engines() ([]engine, error) {
	sogou, bing := sogouAt(cmp.Or(c.SogouURL, "https://www.sogou.com")), bingAt(cmp.Or(c.BingURL, "https://www.bing.com"))
	provider := strings.ToLower(strings.TrimSpace(c.Provider))
	needing := func(setting, value string, e engine) ([]engine, error) {
		if value == "" {
			return nil, i18n.NewProblem("web.missing_setting", provider, setting)
		}
		return []engine{e}, nil
	}
	switch provider {
	case "":
		if c.SearXNGURL != "" {
			return []engine{searxngAt(c.SearXNGURL)}, nil
		}
		return []engine{sogou, bing}, nil
	case "sogou":
		return []engine{sogou}, nil
	case "bing":
		return []engine{bing}, nil
	case "searxng":
		return needing("SEARXNG_URL", c.SearXNGURL, searxngAt(c.SearXNGURL))
	case "brave":
		return needing("BRAVE_API_KEY", c.BraveKey, braveAt(cmp.Or(c.BraveURL, "https://api.search.brave.com"), c.BraveKey))
	case "bocha":
		return needing("BOCHA_API_KEY", c.BochaKey, bochaAt(cmp.Or(c.BochaURL, "https://api.bochaai.com"), c.BochaKey))
	case "off":
		return nil, nil
	}
	return nil, i18n.NewProblem("web.bad_provider", c.Provider)
}

func isWeb(address *url.URL) bool {
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != ""
}

const userAgent = "Mozilla/5.0 (compatible; CrisisDrill/1.0)"
