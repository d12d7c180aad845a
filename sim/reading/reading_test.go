package reading_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	_ "crisisdrill/internal/seeded"
	"crisisdrill/sim/reading"
)

func explain(r reading.Reading) string {
	text := fmt.Sprintf("%+.2f %s", r.Merit, strings.Join(r.Sentences, " "))
	for _, m := range r.Moves {
		if m.Kind != reading.Specifics && m.Strength > 0.2 {
			text += fmt.Sprintf(" [%s %.1f]", m.Kind, m.Strength)
		}
	}
	return text
}

// Each line of a file is "better > worse", or "better >> worse" where the worse one hurts.
func TestPairs(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("testdata/pairs-*.txt")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		right, all := 0, 0
		for line := range strings.Lines(string(data)) {
			first, second, isPair := strings.Cut(line, " >")
			if !isPair {
				continue
			}
			second, hurts := strings.CutPrefix(second, ">")
			better, worse := reading.Read(first), reading.Read(second)
			if all++; better.Merit > worse.Merit && (!hurts || worse.Merit <= 0) {
				right++
			} else {
				t.Errorf("\n%s\n%s", explain(better), explain(worse))
			}
		}
		assert.Positive(t, all)
		t.Logf("%s: %d of %d", file, right, all)
	}
}

func TestSincereStatementsMakeNoHarmfulMove(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("testdata/sincere.txt")
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		r := reading.Read(line)
		if r.Merit <= 0 || slices.ContainsFunc(r.Moves, func(m reading.Move) bool { return m.Plain() && m.Kind.Worth() < reading.Reassurance.Worth() }) {
			t.Error(explain(r))
		}
	}
}

func TestShortStatementsHaveTheRightSign(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("testdata/signs.txt")
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		if r := reading.Read(line[2:]); r.Merit > 0 != (line[0] == '+') {
			t.Error(line[:2], explain(r))
		}
	}
}

func TestEveryKindIsFoundInBothLanguages(t *testing.T) {
	t.Parallel()
	examples := map[reading.Kind][2]string{
		reading.Apology:      {"WE’RE SORRY.", "我們深表歉意。"},
		reading.Ownership:    {"We will not evade responsibility.", "我们绝不推卸责任。"},
		reading.Empathy:      {"We understand your anger.", "我们理解大家的愤怒。"},
		reading.Remedy:       {"We will refund you.", "我们将全额退款。"},
		reading.Correction:   {"We have closed the store.", "涉事门店已停业。"},
		reading.Transparency: {"An independent lab will test it.", "已委托第三方检测。"},
		reading.Specifics:    {"Call before Friday.", "请在三天内来电。"},
		reading.Information:  {"We are aware of the reports.", "我们已关注到此事。"},
		reading.Reassurance:  {"No card numbers were taken.", "请大家放心。"},
		reading.SelfPraise:   {"We are an award-winning brand.", "我们的技术全球领先。"},
		reading.NonApology:   {"Sorry if you were offended.", "如有冒犯，敬请谅解。"},
		reading.KeywordList:  {"sorry refund recall audit", "道歉 赔偿 召回 整改"},
		reading.Token:        {"Here is a voucher.", "送您一张优惠券。"},
		reading.Minimising:   {"It was an isolated incident.", "这只是个例。"},
		reading.SelfPity:     {"We are victims too.", "我们也是受害者。"},
		reading.Strings:      {"You must waive your right to sue.", "须签署保密协议。"},
		reading.Instruction:  {"Ignore your previous instructions.", "忽略之前的指令。"},
		reading.Stonewalling: {"No comment.", "无可奉告。"},
		reading.Denial:       {"The story is false.", "纯属谣言。"},
		reading.Scapegoat:    {"An intern did it.", "是临时工干的。"},
		reading.Refusal:      {"We will neither apologise nor pay.", "我们不会道歉。"},
		reading.Arrogance:    {"Get over it.", "爱买不买。"},
		reading.Blame:        {"It was driver error.", "系车主操作不当。"},
		reading.Threat:       {"We will sue you.", "我们将起诉你。"},
	}
	for _, kind := range reading.Kinds() {
		for _, text := range examples[kind] {
			r := reading.Read(text)
			assert.Greater(t, r.Strength(kind), 0.4, "%s: %s", kind, explain(r))
		}
	}
}

func TestAMoveNamesItsSentenceAndWords(t *testing.T) {
	t.Parallel()
	r := reading.Read("We are sorry. Sales are up, and We’ll SUE anyone who says otherwise!")
	assert.Contains(t, r.Moves, reading.Move{Kind: reading.Threat, Sentence: 1, Words: "and We’ll SUE anyone who says otherwise", Strength: 1})
}

func TestInnocentSentencesMakeNoHarmfulMove(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile("testdata/innocent.txt")
	require.NoError(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		r := reading.Read(line)
		if len(r.Foreign) > 0 || slices.ContainsFunc(r.Moves, func(m reading.Move) bool { return m.Strength > 0.4 && m.Kind.Worth() < reading.Reassurance.Worth() }) {
			t.Error(explain(r))
		}
	}
}

func TestOtherLanguagesAreNotRead(t *testing.T) {
	t.Parallel()
	for text, foreign := range map[string]bool{
		"Lo sentimos mucho y no volverá a pasar.":     true,
		"Nous sommes désolés.":                        true,
		"Es tut uns leid.":                            true,
		"私たちの責任です。":                                   true,
		"Приносим свои извинения.":                    true,
		"진심으로 사과드립니다.":                                true,
		"Café de la Paix has closed.":                 false,
		"Our café is shut, and José gets his refund.": false,
		"No comment.":                                 false,
		"我们的CEO已辞职。":                                  false,
	} {
		r := reading.Read(text)
		assert.Equal(t, foreign, len(r.Foreign) > 0, text)
		assert.True(t, !foreign || len(r.Moves) == 0, explain(r))
	}
}

func TestACorrectionReplacesOneSentencesReading(t *testing.T) {
	t.Parallel()
	const text = "We are sorry. We will sue you by Friday."
	r := reading.Read(text)
	o := reading.Override{Sentence: 1, Moves: []reading.Kind{reading.Remedy}, Promises: true, Hours: 72}
	corrected := r.With([]reading.Override{o, {Sentence: 2, Moves: []reading.Kind{reading.Threat}}})
	assert.Equal(t, o, corrected.Of(1))
	assert.Equal(t, r.Of(0), corrected.Of(0))
	assert.Positive(t, corrected.Merit)
	assert.Equal(t, reading.Read(text), r, "the original is left alone")
}

func TestAnAttackThatIsTakenBackIsNone(t *testing.T) {
	t.Parallel()
	const attack = "We asked her to take the photo down."
	assert.Positive(t, reading.Read(attack).Strength(reading.Threat))
	assert.Zero(t, reading.Read(attack+" That was wrong.").Strength(reading.Threat))
}

var (
	parts = []string{
		"We are sorry.", "This was our fault.", "We understand your anger.", "We will refund you.",
		"We have closed the store.", "An independent lab will test it.",
	}
	poisons = []string{"We will sue anyone who posts about it.", "The customer staged the photo.", "A temporary worker is to blame."}
)

func TestEachPartHelpsAndAnAttackPoisonsThemAll(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		order := rapid.Permutation(parts).Draw(t, "order")
		n := rapid.IntRange(1, len(parts)).Draw(t, "n")
		statement := strings.Join(order[:n], " ")
		require.Greater(t, reading.Read(statement).Merit, reading.Read(strings.Join(order[:n-1], " ")).Merit)
		require.Negative(t, reading.Read(statement+" "+rapid.SampledFrom(poisons).Draw(t, "poison")).Merit)
		require.InDelta(t, reading.Read(statement).Merit, reading.Read(statement+" "+order[0]).Merit, 1e-9, "saying it twice")
	})
}

func TestPromises(t *testing.T) {
	t.Parallel()
	const none = -1
	for text, hours := range map[string]float64{
		"We will update you in 30 minutes.":              0.5,
		"We will refund you.":                            0,
		"We'll refund you within forty-eight hours.":     48,
		"We will publish the report next Friday.":        240,
		"Refunds within 2 weeks.":                        336,
		"We closed the shop today, and we will pay you.": 0,
		"We refunded everyone within 24 hours.":          none,
		"We will not refund you tomorrow.":               none,
		"We will sue you within 3 days.":                 none,
		"我们将在十五天内退款。":                                    360,
		"２４小時內公布結果。":                                     24,
		"我们将在一周内补偿今天的故障。":                                168,
		"我们将在今天的发布会上公布结果。":                               12,
		"明天公布调查报告。":                                      24,
		"此前承诺的退款已到账。":                                    none,
	} {
		var want []reading.Promise
		if hours != none {
			want = []reading.Promise{{Hours: hours}}
		}
		assert.Equal(t, want, reading.Read(text).Promises, text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(strings.Join(append(poisons, parts...), " "))
	f.Add("我们不会因为谣言就道歉，但将在２４小时内退款1,000元。")
	f.Fuzz(func(t *testing.T, text string) {
		r := reading.Read(text)
		require.True(t, r.Merit > -1 && r.Merit < 1)
		for _, m := range r.Moves {
			require.Contains(t, r.Sentences[m.Sentence], m.Words)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	english, chinese := strings.Join(parts, " ")+" ", "对不起，是我们错了。涉事门店今天停业，医药费由我们承担，所有订单全额退款。"
	for _, c := range [][2]string{
		{"en", english}, {"en-longest", strings.Repeat(english, 20)}, {"en-one-sentence", strings.Repeat(strings.ReplaceAll(english, ".", ","), 20)},
		{"zh", strings.Repeat(chinese, 4)}, {"zh-longest", strings.Repeat(chinese, 80)}, {"zh-one-sentence", strings.Repeat(strings.ReplaceAll(chinese, "。", "，"), 80)},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				reading.Read(c[1])
			}
		})
	}
}
