package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// A pacedTab is a page whose posts wait until the test lets their time pass.
type pacedTab struct{ browserTab }

// paced has a page allow motion, and takes over the timers that pace.js sets.
func paced(b browserTab) pacedTab {
	b.t.Helper()
	b.see("#title", " ")
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "no-preference"}},
	})
	assert.NoError(b.t, err)
	b.read(`((set, clear) => {
		let now = 0, turn;
		performance.now = () => now;
		setTimeout = (run, wait) => (new Error().stack.split("\n")[2].includes("pace.js") ? (turn = { run, wait }) : set(run, wait));
		clearTimeout = (timer) => (timer === turn ? (turn = undefined) : clear(timer));
		globalThis.readPost = () => {
			const { run, wait } = turn;
			[turn, now] = [undefined, now + wait];
			run();
		};
	})(setTimeout, clearTimeout)`)
	return pacedTab{b}
}

func (p pacedTab) count(kind string) string {
	return p.read(fmt.Sprintf(`document.querySelectorAll(".message[data-kind=%s]").length`, kind))
}

func (p pacedTab) holdsBack() { p.t.Helper(); p.see("#ahead", "") }

func (p pacedTab) showsBallot(round int) {
	p.t.Helper()
	p.see(fmt.Sprintf(".message button[value^='vote?ballot=%d']", round), "")
	assert.Equal(p.t, "true", p.read(`document.querySelector("#ahead").hidden`))
}

func TestTheRoomPacesARoundForReading(t *testing.T) {
	t.Parallel()
	const side = `document.querySelector("#cast").textContent + document.querySelectorAll("#charts img").length`
	r := startReplica(t, fresh(t, settings{"CRISIS_VOTE_SECONDS": "3600"}))
	owner := apiOwner(r)
	drill := owner.start("main", 12)
	page := paced(openBrowser(t, hostLink(r), 1440, 900))
	page.showsBallot(1)
	round := 1
	play := func() {
		owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`)
		round++
		owner.await("GET "+drill+"/ballot", fmt.Sprintf(`"round":%d,"phase":"voting","open":true`, round))
	}

	before := page.read(side)
	play()
	page.see("#standing", "The public is reacting")
	page.await(`performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/ballot"))`)
	assert.Equal(t, []string{"1", "1", "0"}, []string{page.count("statement"), page.count("post"), page.count("scoreboard")})
	page.read("readPost()")
	assert.Equal(t, "2", page.count("post"))
	assert.Equal(t, before, page.read(side), "the side panel gives the round away")
	page.read(`(() => { while (!document.querySelector("#ahead").hidden) readPost(); })()`)
	page.showsBallot(round)
	page.see("#standing", "Round 2 of 12")
	assert.NotEqual(t, before, page.read(side))
	assert.Equal(t, "true", page.read("performance.now() > 10_000 && performance.now() <= 30_001"), page.read("performance.now()"))

	const hidden = `Object.defineProperty(document, "hidden", { value: %t, configurable: true }), document.dispatchEvent(new Event("visibilitychange"))`
	for _, end := range []struct {
		by string
		do func()
	}{
		{"the button", func() { page.press("#ahead", "Skip ahead") }},
		{"the key", func() { page.write("#line", kb.Escape) }},
		{"the reader's own command", func() { page.write("#line", "/status\r") }},
		{"a countdown", func() { owner.invited().named("Ann").expect(http.StatusOK, "POST "+drill+"/votes", `{"option": "A"}`) }},
		{"a pause", func() { owner.typed(http.StatusOK, "/control pause"); owner.typed(http.StatusOK, "/control resume") }},
		{"another tab", func() { page.read(fmt.Sprintf(hidden, true)) }},
	} {
		t.Log("the wait is ended by", end.by)
		play()
		page.holdsBack()
		end.do()
		page.showsBallot(round)
	}
	play() // in the hidden tab
	page.showsBallot(round)
	page.read(fmt.Sprintf(hidden, false))

	// Neither what was missed nor the past is paced.
	r.kill()
	other := startReplica(t, r.settings)
	owner = apiOwner(other)
	play()
	r.start()
	page.showsBallot(round)
	const keys = `[...document.querySelectorAll("[data-key]")].map((m) => m.dataset.key).join(" ")`
	read := page.read(keys)
	page.do(chromedp.Reload())
	page.showsBallot(round)
	assert.Equal(t, read, page.read(keys))
}

func TestARoundIsReadFromItsStatement(t *testing.T) {
	t.Parallel()
	r := startReplica(t, fresh(t))
	apiOwner(r).start("main", 2)
	host := openBrowser(t, hostLink(r), 1366, 600)
	host.see(".message", "Round 1 of 2")
	host.write("#line", "/vote\r")
	host.press(".private button", "A · ")
	host.see(".private", "You voted for A")
	host.read(`document.querySelector("#messages").scrollIntoView({ block: "end" })`)
	host.write("#line", "/close\r")
	host.see(".message", "Round 2 of 2")
	host.await(`Math.abs(document.querySelector("[data-kind=statement]").offsetTop - document.querySelector("#scroller").scrollTop) < 40`)
}

func TestTheProjectorPacesThePostsAndNotTheBallot(t *testing.T) {
	t.Parallel()
	owner := apiOwner(startReplica(t, fresh(t)))
	drill := owner.start("main", 2)
	screen := paced(openBrowser(t, owner.field("projector", http.StatusOK, "GET "+drill+"/links", ""), 1280, 720))
	screen.see("#decision .message", "Round 1 of 2")
	owner.expect(http.StatusOK, "POST "+drill+"/moves", `{"move": "A"}`)
	screen.see("#decision .message", "Round 2 of 2")
	screen.see("#story .speech", "")
	assert.Equal(t, "1", screen.read(`document.querySelectorAll("#story .speech").length`))
	screen.press("#story #ahead", "")
	screen.see("#story .message", "Scoreboard, round 1")
}
