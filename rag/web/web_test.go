package web_test

import (
	"encoding/base64"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/rag/document"
	"crisisdrill/rag/web"
)

func serve(t *testing.T, handler http.HandlerFunc) *httptest.Server {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server
}

func client(t *testing.T, config web.Config) *web.Client {
	c, err := web.New(config, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	return c
}

// engines points every engine at one handler.
func engines(t *testing.T, provider string, handler http.HandlerFunc) *web.Client {
	base := serve(t, handler).URL
	config := web.Config{Provider: provider, SogouURL: base, BingURL: base, BraveURL: base, BochaURL: base, BraveKey: "brave-key", BochaKey: "bocha-key"}
	if provider == "searxng" {
		config.SearXNGURL = base + "/"
	}
	return client(t, config)
}

func sogouResult(title, address, snippet string) string {
	return fmt.Sprintf(`<div class="vrwrap"><h3 class="vr-title"><a href="/link?url=opaque">%s</a></h3><div class="space-txt">%s</div><div data-url="%s"></div></div>`,
		title, snippet, address)
}

func bingResult(title, address, snippet string) string {
	return fmt.Sprintf(`<li class="b_algo"><h2><a href="https://bing.test/ck/a?p=1&amp;u=a1%s">%s</a></h2><p><span class="algoSlug_icon">WEB</span>%s</p></li>`,
		base64.RawURLEncoding.EncodeToString([]byte(address)), title, snippet)
}

func TestSogouThenBingWithoutDuplicatesOrStrays(t *testing.T) {
	t.Parallel()
	c := engines(t, "", func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/web" {
			assert.Equal(t, "奶茶 异物 新闻", r.FormValue("query"))
			fmt.Fprint(w, `<div class="vrwrap"><span>大家还在搜</span></div>`, sogouResult("<em>奶茶</em>喝出异物", "https://a.test/1", "门店\n 已停业"))
			return
		}
		assert.Equal(t, []string{"奶茶 异物 新闻", "zh-CN", "zh-CN"}, []string{r.FormValue("q"), r.FormValue("mkt"), r.Header.Get("Accept-Language")})
		fmt.Fprint(w, `<ol id="b_results">`,
			bingResult("奶茶异物事件", "http://www.a.test/1/?utm_source=x", "同一篇"),
			bingResult("今日新闻：天气转凉", "https://b.test/", "多穿衣服"),
			bingResult("奶茶异物脚本", "javascript:alert(1)", ""),
			bingResult("品牌回应", "https://c.test/?id=2", "奶茶中的异物来自杯盖"), `</ol>`)
	})
	results, err := c.SearchFor(t.Context(), web.News, "奶茶 异物", lang.Chinese)
	require.NoError(t, err)
	assert.Equal(t, []web.Result{
		{Title: "奶茶喝出异物", URL: "https://a.test/1", Snippet: "门店 已停业"},
		{Title: "品牌回应", URL: "https://c.test/?id=2", Snippet: "奶茶中的异物来自杯盖"},
	}, results)
}

func TestEnoughFromSogouSparesBing(t *testing.T) {
	t.Parallel()
	c := engines(t, "", func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/web", r.URL.Path)
		for i := range 2 * web.MaxResults {
			fmt.Fprint(w, sogouResult(fmt.Sprint("Tea recalled ", i), fmt.Sprint("https://a.test/", i), ""))
		}
	})
	results, err := c.Search(t.Context(), "tea recall", lang.English)
	require.NoError(t, err)
	assert.Len(t, results, web.MaxResults)
}

func TestBlockPagesAreReported(t *testing.T) {
	t.Parallel()
	c := engines(t, "", func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/web":
			http.Redirect(w, r, "/antispider/?from=web", http.StatusFound)
		case "/search":
			fmt.Fprint(w, `<div class="captcha">One last step</div>`)
		default:
			t.Error("followed a redirect to", r.URL)
		}
	})
	_, err := c.Search(t.Context(), "tea recall", lang.English)
	assert.ErrorContains(t, err, "Sogou answered with a block page")
	assert.ErrorContains(t, err, "Bing answered with a block page")
}

func TestBraveTellsABadKeyFromABadRequest(t *testing.T) {
	t.Parallel()
	for code, want := range map[string]string{"SUBSCRIPTION_TOKEN_INVALID": "BRAVE_API_KEY", "VALIDATION": "422"} {
		_, err := engines(t, "brave", func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusUnprocessableEntity)
			fmt.Fprintf(w, `{"type":"ErrorResponse","error":{"code":%q,"status":422}}`, code)
		}).Search(t.Context(), "tea", lang.English)
		assert.ErrorContains(t, err, want)
	}
}

func TestAPIs(t *testing.T) {
	t.Parallel()
	for provider, c := range map[string]struct{ request, header, credential, answer, refusal string }{
		"searxng": {"GET /search?format=json&language=en-US&q=tea+recall ", "Authorization", "",
			`{"results":[{"title":"Tea recall","url":"https://a.test/","content":"Cups & lids"}]}`, "search.formats"},
		"brave": {"GET /res/v1/web/search?count=20&q=tea+recall ", "X-Subscription-Token", "brave-key",
			`{"web":{"results":[{"title":"Tea recall","url":"https://a.test/","description":"<strong>Cups</strong> &amp; lids"}]}}`, "BRAVE_API_KEY"},
		"Bocha": {`POST /v1/web-search {"query":"tea recall","count":20,"summary":true}`, "Authorization", "Bearer bocha-key",
			`{"data":{"webPages":{"value":[{"name":"Tea recall","url":"https://a.test/","snippet":"Cups","summary":"Cups & lids"}]}}}`, "BOCHA_API_KEY"},
	} {
		t.Run(provider, func(t *testing.T) {
			t.Parallel()
			results, err := engines(t, provider, func(w http.ResponseWriter, r *http.Request) {
				body, _ := io.ReadAll(r.Body)
				assert.Equal(t, c.request, fmt.Sprintf("%s %s %s", r.Method, r.URL, body))
				assert.Equal(t, c.credential, r.Header.Get(c.header))
				fmt.Fprint(w, c.answer)
			}).Search(t.Context(), "tea recall", lang.English)
			require.NoError(t, err)
			assert.Equal(t, []web.Result{{Title: "Tea recall", URL: "https://a.test/", Snippet: "Cups & lids"}}, results)

			_, err = engines(t, provider, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) }).Search(t.Context(), "tea", lang.English)
			assert.ErrorContains(t, err, c.refusal)
		})
	}
}

func TestSettings(t *testing.T) {
	t.Parallel()
	for named, config := range map[string]web.Config{
		"SEARCH_PROVIDER": {Provider: "google"}, "BRAVE_API_KEY": {Provider: "brave"}, "SEARXNG_URL": {SearXNGURL: "localhost:8888"},
	} {
		_, err := web.New(config, slog.New(slog.DiscardHandler))
		assert.ErrorContains(t, err, named)
	}
	assert.Equal(t, []string{"Sogou", "Bing"}, client(t, web.Config{BraveKey: "unasked"}).Engines())
	assert.Empty(t, client(t, web.Config{Provider: "off"}).Engines())
}

func TestFetch(t *testing.T) {
	t.Parallel()
	private := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("reached a private address") })
	site := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/story.php", http.StatusFound)
		case "/story.php":
			w.Header().Set("Content-Type", "text/html; charset=gbk")
			fmt.Fprint(simplifiedchinese.GBK.NewEncoder().Writer(w), "<p>已下架</p>")
		case "/download":
			http.Redirect(w, r, "/files/comments.json?id=7", http.StatusFound)
		case "/files/comments.json":
			w.Header().Set("Content-Type", "application/octet-stream")
		case "/inward":
			http.Redirect(w, r, private.URL, http.StatusFound)
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
		case "/declared":
			w.Header().Set("Content-Length", strconv.Itoa(document.MaxSize+1))
		case "/endless":
			for block, err := make([]byte, 1<<20), error(nil); err == nil; {
				_, err = w.Write(block)
			}
		default:
			http.NotFound(w, r)
		}
	})
	c := client(t, web.Config{Reachable: []string{site.Listener.Addr().String()}})

	page, err := c.Input(site.URL + "/moved").Load(t.Context())
	require.NoError(t, err)
	assert.Equal(t, document.File{Name: site.URL + "/moved", Type: ".html", Data: []byte("<p>已下架</p>")}, page)

	file, err := c.Input(site.URL + "/download").Load(t.Context())
	require.NoError(t, err)
	assert.Equal(t, ".json", file.Type)

	read, err := c.Input(strings.Replace(site.URL, "//", "//ann:hunter2@", 1) + "/moved?id=7&access_token=hunter2").Read(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []string{site.URL + "/moved?id=7", "已下架"}, []string{read.Source, document.TextOf(read)})

	for address, problem := range map[string]string{
		private.URL: "web.private",
		strings.Replace(private.URL, "127.0.0.1", "localhost", 1): "web.private",
		site.URL + "/inward":   "web.private",
		site.URL + "/loop":     "web.redirects",
		site.URL + "/gone":     "web.status",
		site.URL + "/declared": "library.too_large",
		site.URL + "/endless":  "library.too_large",
		"file:///notes.txt":    "web.bad_address",
		"localhost.":           "web.bad_address", // the last word of a sentence
	} {
		_, err := c.Input(address).Load(t.Context())
		assert.ErrorIs(t, err, i18n.NewProblem(problem), address)
	}
}

func TestARefusedAddressIsShownWithoutItsSecrets(t *testing.T) {
	t.Parallel()
	client, err := web.New(web.Config{}, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	input := client.Input("ftp://ada:MARKER@files.invalid/plan.pdf?token=MARKER")
	_, err = input.Load(t.Context())
	require.ErrorContains(t, err, "ftp://files.invalid/plan.pdf")
	assert.NotContains(t, input.Name+err.Error(), "MARKER")
}
