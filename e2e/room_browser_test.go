package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A browserTab is one person's browser, with storage of its own.
type browserTab struct {
	t   *testing.T
	ctx context.Context
}

// openBrowser starts Chromium, and fails the test at its end if the page threw or broke its own policy.
func openBrowser(t *testing.T, url string, width, height int64) browserTab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs chromium on PATH")
	}
	require.NoError(t, err)
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WSURLReadTimeout(patience),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("accept-lang", "en-US"),
		chromedp.Flag("force-prefers-reduced-motion", true), // or each round would take the time to be read
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.*"),
	}
	for _, off := range []string{"background-networking", "component-update", "sync", "quic", "dev-shm-usage", "extensions"} {
		options = append(options, chromedp.Flag("disable-"+off, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	return openTab(ctx, t, url, width, height)
}

// beside opens another person's page in the same Chromium, which costs far less than a second one.
func (b browserTab) beside(url string, width, height int64) browserTab {
	b.t.Helper()
	return openTab(b.ctx, b.t, url, width, height, chromedp.WithNewBrowserContext())
}

func openTab(ctx context.Context, t *testing.T, url string, width, height int64, options ...chromedp.ContextOption) browserTab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(ctx, options...)
	t.Cleanup(closeTab)
	require.NoError(t, chromedp.Do(ctx))

	tab := browserTab{t, ctx}
	tab.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(url))
	tab.read(`(globalThis.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach((kind) =>
		addEventListener(kind, (event) => faults.push(event.message ?? event.reason ?? event.violatedDirective))), "")`)
	t.Cleanup(func() { assert.Empty(t, tab.read(`(globalThis.faults ?? []).join()`)) })
	return tab
}

func (b browserTab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	require.NoError(b.t, chromedp.Do(ctx, steps...))
}

// read evaluates an expression as a string.
func (b browserTab) read(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	require.NoError(b.t, err)
	return value
}

func (b browserTab) await(condition string) {
	b.t.Helper()
	eventually(b.t, func() bool { return b.read("!!("+condition+")") == "true" },
		func() string { return "never " + condition + " in:\n" + b.read("document.body.innerText") })
}

// shown is an expression for the last visible element that matches a selector and holds some text.
func (browserTab) shown(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].findLast((e) => e.checkVisibility() && e.textContent.includes(%q))`, selector, text)
}

func (b browserTab) see(selector, text string) {
	b.t.Helper()
	b.await(b.shown(selector, text))
}

// press finds and clicks in one step, since a card may be redrawn at any moment.
func (b browserTab) press(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`((e) => e && (e.click(), true))(%s)`, b.shown(selector, text)))
}

func (b browserTab) write(selector, keys string) {
	b.t.Helper()
	b.see(selector, "")
	b.do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}
