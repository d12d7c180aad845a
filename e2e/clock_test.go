package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"crisisdrill/internal/chattest"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/modeltest"
)

// inRealTime is a length in minutes at which payday_outage's clock moves only once a minute, so that
// a test moves it by skipping.
const inRealTime = "240"

func isClockCard(m chattest.Message) bool {
	return m.Thread == "" && strings.HasPrefix(m.Text, "⏱️")
}

// clockSays waits for the clock's card to hold some text.
func (c channel) clockSays(text string) chattest.Message {
	c.t.Helper()
	return c.await("clock with "+text, func(m chattest.Message) bool { return isClockCard(m) && strings.Contains(m.Text, text) })
}

func TestOneCardFollowsTheClockAndTheFacilitatorSteersIt(t *testing.T) {
	each(t, bothPlatforms, func(t *testing.T, via transport) {
		c := via.open(t).channel(0)
		ada, ben := c.player("ada"), c.player("ben")
		started := ada.run("start", "scenario", "payday_outage", "mode", "live", "minutes", inRealTime).says("4 h of crisis in about 4 h")
		assert.Contains(t, c.see("Live, 08:00 to 12:00").Text, "At stake: The regulator's next step · Savers' confidence")
		clock := c.clockSays("Publish by 09:00")
		assert.Contains(t, clock.Text, "Card declined at the till")
		assert.NotContains(t, c.transcript(), "formal investigation", "how a stake ends is a secret")

		ben.click(clock, "📥").says("Inbox")
		ben.click(clock, "⏱️").says("Only the facilitator")
		ben.run("control", "action", "skip").says("Only the facilitator")
		ada.run("control", "action", "skip", "amount", "0").says("a minute or more")
		ada.run("control", "action", "speed", "amount", "0").says("from 1 to 100,000")

		ada.click(started, "⏸️").says("Paused")
		c.clockSays("Paused")
		ada.run("control", "action", "skip").says("paused")
		ada.run("control", "action", "resume").says("Resumed")

		panel := ada.click(ada.click(clock, "⏱️").says("1× real time"), "+15 min").says("Skipping to 08:1")
		ada.click(panel, "+15 min").says("Skipping to 08:3")
		c.see("08:25 · Stranded at the pumps")
		assert.Regexp(t, "[▁-▃][▁-█]+█ +[0-9,]+ posts", c.clockSays("⏱️ 08:3").Text)

		ben.click(ben.click(clock, "🗳️").says("At 09:00, silence is your answer"), "✏️").
			submit(map[string]string{"text": "We are sorry. We will publish an update within one hour."}).says("option C")
		ada.run("strategy", "option", "C").says("Decided")
		assert.Regexp(t, `Promised by 09:3\d`, c.see("Scoreboard, 08:3").Text)
		letter := c.see("Letter to Marlpenny Bank")
		assert.Equal(t, "Helen Threshold", letter.Author)
		assert.Contains(t, letter.Text, "not public")
		ben.run("status").says("Promised by 09:3")

		ada.run("control", "action", "skip", "amount", "50").says("Skipping to 09:2")
		c.await("a warning of silence", func(m chattest.Message) bool {
			return m.Thread != "" && strings.HasPrefix(m.Text, "🔇 Publish by 09:3")
		})

		ada.click(panel, "Other speed").submit(map[string]string{"amount": "100000x"}).says("now runs at 100000×")
		ending := c.see("🏁 The drill is over")
		assert.Contains(t, ending.Text, "Lost: The regulator's next step")
		assert.Contains(t, ending.Text, "Not answered in time: Helen Threshold, Financial Conduct Authority.")
		assert.Empty(t, c.clockSays("12:00 · The drill is over").Buttons)
		assert.Equal(t, 1, lists.Count(c.messages(), isClockCard))
		assert.NotRegexp(t, `Round \d|of 20|20 rounds|round 1,?000`, c.transcript())
		ben.run("history").says("Live drill, finished at 12:00")
	})
}

func TestTheScenarioMenuStartsALiveDrillInChinese(t *testing.T) {
	each(t, bothPlatforms, func(t *testing.T, via transport) {
		c := via.open(t).channel(0)
		ada := c.player("ada")
		live := ada.click(ada.run("start", "lang", "zh").says("选"), "⏱️").says("约需 45 分钟")
		assert.Equal(t, "payday_outage", live.Menu[0].Value)
		longer := ada.click(live, "90").says("约需 90 分钟")
		ada.choose(ada.click(longer, "先写").says("约需 90 分钟"), "payday_outage").says("实际约用 1 小时 30 分钟")
		c.clockSays("否则视为沉默")
		c.see("先写后看。")
	})
}

func TestTheTeamWritesFirstAndTwoApproversSignInTurn(t *testing.T) {
	each(t, bothPlatforms, func(t *testing.T, via transport) {
		c := via.open(t).channel(0)
		e := exercise{channel: c, ada: c.player("ada"), ben: c.player("ben"), cy: c.player("cy")}
		e.ada.run("start", "scenario", "tea_safety", "drafts", "write-first").says("You are facilitating")
		held := c.see("Write first.")
		assert.False(t, hasButton(held, "A · "))
		e.ben.run("vote", "option", "A").says("held back")
		e.cy.run("status").says("waiting for the team's own wording")
		e.ada.run("control", "action", "skip").says("no running clock")
		eventually(t, func() bool { // each is put on the list just after being answered
			return len(e.control("⚖️").form().Fields[2].Choices) == 4
		}, func() string { return "ben and cy cannot be chosen" })
		e.setRules(map[string]string{"approver": "ben", "then": "cy"})
		c.see("sign-off by ben, then cy · the team writes first")

		e.ben.click(held, "✏️").submit(map[string]string{"text": "We are sorry."}).says("option C")
		c.ballot(1)
		e.ada.run("strategy", "option", "C").says("sign-off by ben, then cy")
		review := c.see("Waiting for ben")
		assert.Contains(t, review.Text, "Then cy")
		e.cy.click(review, "✅").says("ben")
		e.ben.click(review, "✅").says("next approver")
		c.see("ben has signed off. The wording is now with cy.")
		c.see("Waiting for cy")
		assert.NotContains(t, c.transcript(), " says\n")

		e.cy.click(e.cy.run("vote").says("Waiting for cy"), "✅").says("published word for word")
		assert.Regexp(t, `ben accepted it after \d+ (s|min).*\n✅ cy accepted it after \d+ (s|min)`, c.see("cy accepted it").Text)
		c.await("the next ballot, held back", func(m chattest.Message) bool {
			return strings.Contains(m.Text, "Round 2 of") && strings.Contains(m.Text, "Write first.")
		})
		e.setRules(map[string]string{"drafts": "shown at once"})
		c.ballot(2)
	})
}

func startLive(owner apiClient, speed int) (drill string) {
	body := fmt.Sprintf(`{"scenario": "payday_outage", "live": true, "speed": %d}`, speed)
	return "/api/drills/" + owner.field("id", http.StatusCreated, "POST /api/drills", body)
}

func TestALiveDrillWithNoAnswersEndsByItself(t *testing.T) {
	t.Parallel()
	owner := apiOwner(startReplica(t, fresh(t)))
	for _, bad := range []string{`"speed": 10`, `"live": true, "speed": 0`, `"live": true, "speed": 10, "minutes": 5`, `"live": true, "minutes": 0`} {
		owner.expect(http.StatusUnprocessableEntity, "POST /api/drills", `{"scenario": "payday_outage", `+bad+`}`)
	}
	outlook := gjson.Parse(owner.await("GET "+startLive(owner, 100_000), `"status":"finished"`))
	assert.Equal(t, "12:00", outlook.Get("clock.time").Str)
	assert.EqualValues(t, 4*60*60, outlook.Get("clock.seconds").Int())
	assert.Len(t, outlook.Get("clock.volume.bars").Array(), 4*12)
	assert.False(t, outlook.Get("rounds").Exists())
	assert.JSONEq(t, "[false, false, false]", outlook.Get("epilogue.stakes.#.won").Raw)
}

func TestTheClockCostsNoModelCallAndStandsStillWhileTheServerIsDown(t *testing.T) {
	t.Parallel()
	r := startReplica(t, fresh(t, modeltest.New(t, modeltest.Options{}).Env()))
	owner := apiOwner(r)
	drill := startLive(owner, 30) // a tick is one minute, and takes two seconds
	owner.await("GET "+drill+"/ballot", `"open":true`)
	owner.await("GET "+drill, `"seconds":120`)

	r.kill()
	time.Sleep(5 * time.Second) // the outage
	r.start()
	var ticks []gjson.Result
	stoodStill := false
	for e := range owner.events(drill + "/events") {
		if e.name != "ticked" {
			continue
		}
		if ticks = append(ticks, gjson.Get(e.data, "data.to")); stoodStill {
			break
		}
		stoodStill = len(ticks) > 2 && ticks[len(ticks)-1].Int() == ticks[len(ticks)-2].Int()
	}
	require.True(t, stoodStill)
	for i := range ticks[1:] {
		assert.LessOrEqual(t, ticks[i+1].Int()-ticks[i].Int(), int64(time.Minute), "the clock made up for the outage")
	}
	assert.Contains(t, figuresRoom{owner, drill}.give("status", nil), ": 2 calls", "those are for A and B")
}

func TestStakesAreSettledInAnOrdinaryDrill(t *testing.T) {
	t.Parallel()
	s, args := fresh(t), []string{"run", "tea_safety", "--seed", "1", "--move", "She is lying, and we will sue her."}
	stakes := gjson.Get(s.run(t, slices.Concat(args, []string{"--json"})...), "epilogue.stakes").Array()
	require.Len(t, stakes, 3)
	text := strings.Join(strings.Fields(s.run(t, args...)), " ")
	opening, ending, _ := strings.Cut(text, "The drill is over")
	for _, stake := range stakes {
		assert.False(t, stake.Get("won").Bool())
		assert.Contains(t, opening, stake.Get("title").Str)
		assert.NotContains(t, opening, stake.Get("outcome").Str)
		assert.Contains(t, ending, "Lost: "+stake.Get("title").Str)
		assert.Contains(t, ending, stake.Get("reasons.0").Str)
	}
}

func TestAWordingIsReadByTheClockAsTheLedgerWillReadIt(t *testing.T) {
	t.Parallel()
	ada := slackSocket.open(t).channel(0).player("ada")
	ada.run("start", "scenario", "payday_outage", "mode", "live", "minutes", inRealTime).says("4 h of crisis")
	ada.run("say", "text", "We will update you by 9.45.").says("A promise, due within 1 h 4")
}

func TestALiveDrillInTheTerminal(t *testing.T) {
	t.Parallel()
	out, errOut, err := fresh(t).try("/control skip 30\n\nWe are sorry.\n/stop\n", "play", "payday_outage", "--live", "--minutes", inRealTime, "--write-first")
	require.NoError(t, err, errOut)
	for _, text := range []string{"Write first.", "08:25 · Stranded", "⏱️ 08:3", "Marlpenny Bank says", "The drill was stopped"} {
		assert.Contains(t, out, text)
	}
	assert.Equal(t, 2, strings.Count(out, "Speed and skip"), "the reply and the clock have it, and no tick repeats it")
}

func TestTheRoomAndTheProjectorKeepTheClockInView(t *testing.T) {
	t.Parallel()
	const bars = `document.querySelectorAll(".plot > div:has(i)").length`
	r := startReplica(t, fresh(t))
	host := openBrowser(t, hostLink(r), 390, 800)
	host.press(".pace button", "Live")
	host.press("button.scenario", "payday")
	host.see("#time", "08:0")
	host.see("#next", "Publish by 09:00")

	owner := apiOwner(r)
	drill := "/api/drills/" + gjson.Get(owner.expect(http.StatusOK, "GET /api/drills", ""), "0.id").Str
	host.press("#pause", "")
	host.see("#next", "Paused")
	screen := openBrowser(t, owner.field("projector", http.StatusOK, "GET "+drill+"/links", ""), 1280, 720)
	screen.see("#next", "Paused")
	screen.see(".buzz li", "")
	before := screen.read(bars)

	host.press("#pause", "")
	host.see("#next", "Publish by")
	host.press("#skip", "")
	host.see(".message", "skips ahead to 08:")
	host.write("#line", "/control skip 25\r")
	screen.see("#headlines", "Stranded at the pumps")
	screen.await(bars + " >= 5 + " + before)
	assert.Equal(t, "false", screen.read(`!!`+screen.shown("#pause, #skip, #decide", "")))

	host.press("#decide", "")
	host.see(".private", "What do we say?")
	host.await(`document.querySelector("#time").getBoundingClientRect().top >= 0 && document.documentElement.scrollWidth <= innerWidth`)
}
