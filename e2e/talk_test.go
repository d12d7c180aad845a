package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/chattest"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/modeltest"
	"crisisdrill/sim/council"
)

// talkModel is a model whose personas take "value" for a dodge, and whose advisors always have something to say.
func talkModel(t testing.TB, options modeltest.Options) *modeltest.Server {
	model := modeltest.New(t, options)
	model.Answer(func(r modeltest.Request) (modeltest.Response, bool) {
		switch _, answer, _ := strings.Cut(r.Prompt, "<answer>"); {
		case r.Name == "press_reply" && strings.Contains(answer, "value"):
			return modeltest.Response{Set: map[string]any{"answer": "dodged", "verdict": "worse"}}, true
		case r.Name == "press_reply":
			return modeltest.Response{Set: map[string]any{"answer": "straight", "verdict": "much_better"}}, true
		case r.Name == "council_reply":
			return modeltest.Response{Set: map[string]any{"attitude": "disputes"}}, true
		}
		return modeltest.Response{}, false
	})
	return model
}

// talkCount is how many messages hold some text.
func (c channel) talkCount(text string) int {
	return len(slices.DeleteFunc(c.messages(), func(m chattest.Message) bool { return !strings.Contains(m.Text, text) }))
}

// talkNth waits for the nth message that holds some text.
func (c channel) talkNth(n int, text string) chattest.Message {
	c.t.Helper()
	eventually(c.t, func() bool { return c.talkCount(text) >= n }, c.transcript)
	return c.see(text)
}

// microphone waits for the Answer button of a press conference, once so many answers have been taken.
func (c channel) microphone(answered int) chattest.Message {
	c.t.Helper()
	eventually(c.t, func() bool { return c.talkCount("Answered by") == answered }, c.transcript)
	return c.await("Answer button", func(m chattest.Message) bool { return hasButton(m, "🎤") })
}

func TestTalkPressConference(t *testing.T) {
	each(t, bothPlatforms, func(t *testing.T, via transport) {
		model := talkModel(t, modeltest.Options{})
		model.Answer(func(r modeltest.Request) (modeltest.Response, bool) {
			promise := `{"findings":[{"sentence":1,"words":"","kind":"promise","fact":0,"hours":24,"keeps":0,"takes":0,"resource":0,"amount":0}],"answers":[]}`
			return modeltest.Response{JSON: promise}, r.Name == "audit" && strings.Contains(r.Prompt, "refund every cup")
		})
		s := via.open(t, model.Env(), settings{"CRISIS_LOOKAHEAD": "off"})
		c := s.channel(0)
		ada, ben := c.player("ada"), c.player("ben")
		ada.run("start", "scenario", "tea_safety")
		c.ballot(1)

		shown := len(c.messages())
		ben.run("ask", "persona", "Maddie", "text", "How are you?").says("only you see this")
		assert.Len(t, c.messages(), shown)
		menu := ben.click(c.see("Who is watching"), "💬").says("Whom")
		ben.choose(menu, "Dev").submit(map[string]string{"text": "What do you need?", "where": "thread"}).says("in the thread")
		c.await("interview", func(m chattest.Message) bool { return m.Author == "Dev Nullman" })

		ben.run("press").says("Only the facilitator")
		ada.run("press").says("is open")
		first := c.microphone(0)
		ben.click(first, "🎤").submit(map[string]string{"text": "We value our customers."}).says("on the record")
		c.see("dodge, and presses")
		ben.click(first, "🎤").says("no longer open")
		ada.run("strategy", "option", "A").says("press conference is under way")

		c.microphone(1)
		s.replica.kill()
		s.replica.start()
		ben.run("press", "text", "We will refund every cup by tomorrow.").says("on the record")
		ada.click(c.microphone(2), "⏹️")
		result := c.see("After the press conference")
		assert.Contains(t, result.Text, "Answers: 2, of which taken as dodges: 1")
		assert.Contains(t, result.Text, "Promised: “We will refund every cup by tomorrow.”")
		assert.Contains(t, result.Text, "liked the answers")
		assert.Equal(t, 1, c.talkCount("The public has questions"))

		ada.run("strategy", "option", "A")
		assert.Contains(t, c.ballot(2).Text, "We will refund every cup by tomorrow.", "the promise falls due")
		for _, r := range model.Requests() {
			if r.Name == "react" {
				assert.Contains(t, r.Prompt, "We will refund every cup")
			}
		}
	})
}

func TestTalkCouncilInADrill(t *testing.T) {
	each(t, bothPlatforms, func(t *testing.T, via transport) {
		model := talkModel(t, modeltest.Options{})
		s := via.open(t, model.Env(), settings{"CRISIS_LOOKAHEAD": "off"})
		c := s.channel(0)
		ada, ben := c.player("ada"), c.player("ben")
		ada.run("start", "scenario", "tea_safety")
		ballot := c.ballot(1)

		// The server dies with the judge at work.
		judging := make(chan struct{})
		model.Answer(func(r modeltest.Request) (modeltest.Response, bool) {
			return modeltest.Response{Block: judging}, r.Name == "council_review"
		})
		ben.click(c.see("Who is watching"), "🏛️").submit(map[string]string{"text": "Do we tell them about the lids?"}).says("council is called")
		c.see("check it against the whole debate")
		assert.True(t, slices.ContainsFunc(model.Requests(), func(r modeltest.Request) bool {
			return r.Name == "council_opening" && strings.Contains(r.Prompt, "Left to spend")
		}), "advisors know the budget")
		const reviewParts = 3
		eventually(t, func() bool {
			return lists.Count(model.Requests(), func(r modeltest.Request) bool { return r.Name == "council_review" }) == reviewParts
		}, c.transcript)
		s.replica.kill()
		close(judging)
		s.replica.start()
		floor := c.see("The floor is yours")
		assert.NotEqual(t, ballot.Thread, floor.Thread)
		assert.Equal(t, 5, c.talkCount("· opening"))
		assert.Contains(t, c.see("Decision map").Text, "Trade-offs")
		c.await("risk matrix", func(m chattest.Message) bool {
			return slices.ContainsFunc(m.Files, func(f chat.File) bool { return strings.HasPrefix(f.Name, "risks") })
		})

		ada.click(floor, "💬").submit(map[string]string{"text": "What would it cost?"})
		floor = c.talkNth(2, "The floor is yours")
		ada.choose(floor, floor.Menu[0].Value)
		for i, button := range []string{"🎯", "🔁", "📋", "🗺️"} {
			ada.click(c.talkNth(3+i, "The floor is yours"), button).says("council has it")
		}
		floor = c.talkNth(7, "The floor is yours")
		assert.Equal(t, 2, c.talkCount("Trade-offs"))
		c.see("Debate, pass 2")
		c.see("Recap")

		ada.click(floor, "📝").says("as option C")
		c.await("option C", func(m chattest.Message) bool { return hasButton(m, "C · ") })
		calls := len(model.Requests())
		assert.Contains(t, ada.run("status").says("calls").Text, fmt.Sprintf(": %d calls", calls-reviewParts), "the drill pays, but for the calls that were cut off")

		ada.click(floor, "⏹️").says("Only")
		ben.click(floor, "⏹️")
		c.see("The council is closed")
		ada.click(floor, "🔁").says("has closed")
		past := ada.choose(ada.run("history").says("Council: Do we tell"), councilID(t, c)).says("Trade-offs")
		ada.click(past, "▶️").says("open again")
		minutes := ada.click(c.talkNth(8, "The floor is yours"), "📄")
		eventually(t, func() bool { reply, _ := minutes.Reply(); return len(reply.Files) == 2 }, c.transcript)
		reply, _ := minutes.Reply()
		assert.Contains(t, string(reply.Files[1].Data), "What would it cost?")
	})
}

// councilID finds the id of a channel's council in the name of its risk matrix.
func councilID(t testing.TB, c channel) string {
	for _, m := range c.messages() {
		for _, f := range m.Files {
			if id, is := strings.CutPrefix(f.Name, "risks-"); is {
				return strings.TrimSuffix(id, ".png")
			}
		}
	}
	require.FailNow(t, "no risk matrix")
	return ""
}

func TestTalkCouncilOfPickedArchetypesStopsAtTheCap(t *testing.T) {
	each(t, bothPlatforms, func(t *testing.T, via transport) {
		model := talkModel(t, modeltest.Options{})
		s := via.open(t, model.Env(), settings{"CRISIS_TOKEN_CAP": "1"})
		c := s.channel(0)
		ada := c.player("ada")
		picker := ada.run("council", "advisors", "pick", "text", "要不要提价？").says("请哪些顾问")
		picker = ada.choose(picker, "financial").submit(map[string]string{"emotion": "anger", "decision": "intuitive"}).says("账房先生")
		picker = ada.choose(picker, "critical").submit(nil).says("质疑者")
		ada.click(picker, "▶️")
		paused := c.see("顾问团已暂停")

		s.replica.kill()
		s.replica.settings["CRISIS_TOKEN_CAP"] = "0"
		s.replica.start()
		ada.click(paused, "▶️")
		c.see("轮到你们了")
		assert.True(t, slices.ContainsFunc(model.Requests(), func(r modeltest.Request) bool {
			return strings.Contains(r.Prompt, "# 你是账房先生\n你感到愤怒。你凭感觉")
		}))
	})
}

func TestTalkCouncilCommand(t *testing.T) {
	t.Parallel()
	model := talkModel(t, modeltest.Options{})
	model.Answer(func(r modeltest.Request) (modeltest.Response, bool) {
		_, outlook, _ := strings.Cut(r.Prompt, "Your outlook: <profile>")
		switch title, _, _ := strings.Cut(outlook, "."); {
		case r.Name == "council_queries":
			return modeltest.Response{Set: map[string]any{"queries": []string{title + " recall"}}}, true
		case strings.Contains(r.Prompt, "# You are The Sceptic"):
			return modeltest.Response{Filtered: true}, true
		case r.Name == "council_opening":
			return modeltest.Response{Set: map[string]any{"sources": []int{1, 2, 3}}}, true
		}
		return modeltest.Response{}, false
	})
	engine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.Contains(r.FormValue("q"), "Financial") {
			http.Error(w, "down", http.StatusInternalServerError)
			return
		}
		fmt.Fprint(w, `{"results":[{"title":"The financial cost of a recall","url":"https://example.org/cost","content":"A financial study of recall costs."}]}`)
	}))
	defer engine.Close()
	s := fresh(t, model.Env(), settings{"SEARCH_PROVIDER": "searxng", "SEARXNG_URL": engine.URL})

	var result struct {
		Advisors []council.Advisor
		Sources  []council.Source
		Remarks  []council.Remark
		Map      map[string][]json.RawMessage
	}
	out := t.TempDir()
	printed := s.run(t, "council", "Recall now, or wait?", "--advisors", "financial,critical,pragmatic", "--web", "--json", "--out", out)
	require.NoError(t, json.Unmarshal([]byte(printed), &result))
	assert.Len(t, result.Advisors, 3)
	for _, part := range []string{"consensus", "disagreements", "tradeoffs", "unknowns", "risks"} {
		assert.NotEmpty(t, result.Map[part], part)
	}
	for _, remark := range result.Remarks {
		assert.Equal(t, remark.Name == "The Sceptic", remark.Lost != "")
	}
	require.Len(t, result.Sources, 1)
	minutes, err := os.ReadFile(filepath.Join(out, "council.html"))
	require.NoError(t, err)
	assert.Contains(t, string(minutes), "[1] The financial cost of a recall · https://example.org/cost")

	assert.Contains(t, s.run(t, "council", "--advisors", "neutral", "Recall", "now?"), "Decision map")
	_, complaint, err := fresh(t).try("", "council", "Recall now?")
	require.Error(t, err)
	assert.Contains(t, complaint, "needs a model")
}

// BenchmarkTalk times the conversations as people in a chat see them, with the platform's posting
// limits and a hosted model's pace. CRISIS_BENCH_MODEL_URL replaces that model with another.
func BenchmarkTalk(b *testing.B) {
	for _, via := range bothPlatforms {
		b.Run(via.name, func(b *testing.B) {
			env := talkModel(b, modeltest.Options{Pace: modeltest.Hosted}).Env()
			if url := os.Getenv("CRISIS_BENCH_MODEL_URL"); url != "" {
				env["OPENAI_BASE_URL"] = url
			}
			s := via.openMetered(b, env)
			took := map[string]time.Duration{}
			for b.Loop() {
				c := s.channel(0)
				ada := c.player("ada")
				answered := func(what string, act func()) {
					time.Sleep(3 * time.Second) // as a person takes to type, which lets the posting limit recover
					began := time.Now()
					act()
					took[what] += c.await(what, func(m chattest.Message) bool { return m.Author != "" && m.Posted.After(began) }).Posted.Sub(began)
				}
				began := time.Now()
				ada.run("council", "text", "Do we recall now, or wait for the lab?")
				took["map"] += c.see("Trade-offs").Posted.Sub(began)
				joining := ada.click(c.see("The floor is yours"), "💬")
				answered("council", func() { joining.submit(map[string]string{"text": "What would it cost?"}) })
				c.talkNth(2, "The floor is yours")

				ada.run("start", "scenario", "tea_safety")
				c.ballot(1)
				answered("ask", func() { ada.run("ask", "persona", "Maddie", "where", "thread", "text", "How are you?") })
				ada.run("press")
				answering := ada.click(c.microphone(0), "🎤")
				answered("press", func() { answering.submit(map[string]string{"text": "We were wrong."}) })
			}
			for what, total := range took {
				b.ReportMetric(total.Seconds()/float64(b.N), what+"-s")
			}
		})
	}
}
