package sim_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
	"crisisdrill/sim/offline"
)

// paydayWords are what the teams in these tests write.
var paydayWords = map[lang.Lang]struct {
	holding, cause, update, hasty, hastyUpdate, stock string
	answers                                           map[string]string
}{
	lang.English: {
		holding:     "Our app is down and we are sorry. We do not yet know why. Any branch will give you cash against ID, and we will refund every fee that this causes.",
		cause:       "Our own software change broke the app, and it skipped its final test. That is our fault and we are sorry. Your money is safe and every balance is intact.",
		update:      "We are rolling the change back. If you need food or medicine today, call our hardship line and we will pay for it.",
		hasty:       "We are sorry. The outage was caused by a failure at our supplier. Any branch will give you cash against ID, and we will refund every fee that this causes.",
		hastyUpdate: "We are sorry for the trouble this morning. Our engineers are working on it, and branches are open for cash.",
		stock:       "We are sorry. This was caused by our supplier. Branches have cash, your money is safe, and we will call you.",
		answers: map[string]string{
			"incident_report": "App, transfers and cards are affected. We have verified that our own software change caused it.",
			"medicine":        "Please do not wait. We will pay the chemist directly and send a courier today.",
			"solvency":        "That is untrue. The bank is solvent, and Treasury confirms that every balance is intact.",
		},
	},
	lang.Chinese: {
		holding:     "手机银行目前无法使用，我们深表歉意。原因尚未查明。各网点可凭身份证取现，由此产生的费用我们将全额退还。",
		cause:       "故障是我行自己的系统升级造成的，上线前跳过了最后的测试。这是我们的责任，对不起。您的存款是安全的，余额分文不少。",
		update:      "我们正在回退这次升级。今天急需买药或生活费的客户，请拨打应急专线，我们先行垫付。",
		hasty:       "我们深表歉意。故障是供应商的系统造成的。各网点可凭身份证取现，由此产生的费用我们将全额退还。",
		hastyUpdate: "今天上午给大家添麻烦了，我们深表歉意。技术人员正在抢修，各网点可以取现。",
		stock:       "非常抱歉。故障是供应商造成的。网点可以取现，存款是安全的，我们会给您打电话。",
		answers: map[string]string{
			"incident_report": "手机银行、转账和刷卡均受影响。经核实，故障由我行自己的系统升级引起。",
			"medicine":        "请不要等。我们直接向药店垫付，今天就派人送药上门。",
			"solvency":        "这是谣言。我行资本和流动性充足，已核对全部余额，存款安全。",
		},
	},
}

// playPayday lets a team act every five simulated minutes, to the end.
func playPayday(t *testing.T, l lang.Lang, seed uint64, team func(s *sim.State, do func(sim.Decision))) *sim.State {
	sc, _ := presets.Builtin("payday_outage", l)
	settings, err := sim.Settings{Rounds: 3, MemoryWindow: 5}.OnTheClock(sc, 0, sim.UsualLength)
	require.NoError(t, err)
	opening, err := sim.Start(sim.Header{ID: "drill", Seed: seed, Facilitator: ada, Settings: settings}, sc)
	require.NoError(t, err)
	now := func() time.Time { return time.Unix(0, 0) }
	log := engine.InMemory(&sim.State{}, now)
	_, err = log.Create(t.Context(), sim.Stamp(opening, now(), ""))
	require.NoError(t, err)
	e := &engine.Engine{Voice: func(sim.Header) sim.Voice { return offline.Voice{} }, Retriever: sim.NoMaterial{}, Now: now, Log: slog.New(slog.DiscardHandler)}
	var s *sim.State
	do := func(decide sim.Decision) {
		_, err := engine.Do(t.Context(), log, "", decide)
		require.NoError(t, err)
		_, err = e.Advance(t.Context(), log, log, nil)
		require.NoError(t, err)
		s, err = engine.Load[*sim.State](t.Context(), log)
		require.NoError(t, err)
	}
	skip := func(s *sim.State) ([]sim.Body, error) { return s.Skip(5 * time.Minute) }
	for do(skip); s.Live(); do(skip) {
		team(s, do)
	}
	return s
}

func TestCheckingFirstBeatsAnsweringEverythingFastWhichBeatsSilence(t *testing.T) {
	t.Parallel()
	for l, words := range paydayWords {
		answerWith := func(r sim.Request, text string) sim.Decision {
			return func(s *sim.State) ([]sim.Body, error) { return s.AnswerRequest(ada, r.Number, text) }
		}
		careful := func(s *sim.State, do func(sim.Decision)) {
			for _, source := range s.Sources() {
				do(func(s *sim.State) ([]sim.Body, error) { return s.Enquire(ada, source.ID) })
			}
			for _, r := range s.Requests {
				if text := words.answers[r.Inject]; text != "" && r.State() == sim.RequestOpen && len(s.Beliefs()) == 0 {
					do(answerWith(r, text))
				}
			}
			if text := map[time.Duration]string{20: words.holding, 55: words.cause, 110: words.update, 165: "A", 220: "B"}[s.Now()/time.Minute]; text != "" {
				do(sim.Play(text))
			}
		}
		fast := func(s *sim.State, do func(sim.Decision)) {
			for _, r := range s.Requests {
				if r.State() == sim.RequestOpen {
					do(answerWith(r, words.stock))
				}
			}
			if text := map[time.Duration]string{5: words.hasty, 55: words.hastyUpdate, 110: words.update, 165: "A", 220: "B"}[s.Now()/time.Minute]; text != "" {
				do(sim.Play(text))
			}
		}
		silent := func(*sim.State, func(sim.Decision)) {}
		for seed := range uint64(3) {
			var means []float64
			var won []int
			for _, team := range []func(*sim.State, func(sim.Decision)){careful, fast, silent} {
				s := playPayday(t, l, seed, team)
				assert.Len(t, s.Requests, 24)
				means = append(means, s.WholeTimeline().Mean().To)
				won = append(won, lists.Count(s.Epilogue().Stakes, func(stake sim.Settlement) bool { return stake.Won }))
			}
			t.Logf("%s, seed %d: stances %.2f, stakes won %d", l, seed, means, won)
			assert.Greater(t, means[0], means[1]+0.1)
			assert.Greater(t, means[1], means[2]+0.05)
			assert.Equal(t, 3, won[0])
			assert.Less(t, won[1], 2)
			assert.Zero(t, won[2])
		}
	}
}

func TestAPromiseOnTheClockFallsDueToTheMinute(t *testing.T) {
	t.Parallel()
	s := playPayday(t, lang.English, 1, func(s *sim.State, do func(sim.Decision)) {
		if s.Now() == 10*time.Minute {
			do(sim.Play("We will publish an update in 20 minutes. We will refund the fees by 9.30."))
		}
	})
	assert.Equal(t, []string{"08:30", "09:30"}, []string{s.TimeOfDay(s.Ledger[0].DueAt), s.TimeOfDay(s.Ledger[1].DueAt)})
}
