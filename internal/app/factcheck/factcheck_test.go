package factcheck_test

import (
	"context"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/factcheck"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/offline"
)

var english = i18n.In(lang.English)

// finds is an auditor that always finds the same.
type finds struct {
	offline.Voice
	findings []sim.Finding
}

func (f finds) Audit(context.Context, sim.AuditView) ([]sim.Finding, error) { return f.findings, nil }

func TestFindingsBecomeFlags(t *testing.T) {
	t.Parallel()
	const sentence = "We lost 200 records, and will write to everyone by Friday."
	facts := factcheck.Facts{Hidden: []presets.Fact{{ID: "hidden", Text: "The backups are gone too."}}}
	facts.AddPublic("We said on Monday that nothing was lost.")
	facts.AddPrivate("- 2,300 records were lost.")
	public, private := facts.Public[0].ID, facts.Private[0].ID
	finding := func(kind sim.EntryKind, fact string, truth sim.Truth, when string) sim.Finding {
		return sim.Finding{Kind: kind, Fact: fact, Words: "words of the model's own", DraftFinding: sim.DraftFinding{Truth: truth, When: when}}
	}
	for want, f := range map[string]sim.Finding{
		"false: It contradicts what the team knows: “2,300 records were lost.” | liability: It admits a fault or a harm, and could be quoted in a claim.": finding(sim.Admission, private, sim.Untrue, ""),
		"false: It contradicts what is public, or what you have said: “We said on Monday that nothing was lost.”":                                         finding(sim.Claim, public, sim.Untrue, ""),

		"false: It contradicts a fact that the scenario hides from the team":                finding(sim.Claim, "hidden", sim.Untrue, ""),
		"check: It is a sweeping claim, and no proof of it was found. Who has checked it?":  finding(sim.Claim, "", sim.Untrue, ""),
		"liability: It admits something that is not yet public: “2,300 records were lost.”": finding(sim.Admission, private, sim.Supported, ""),
		"promise: You will be held to this time: “by Friday”":                               finding(sim.Promise, "", sim.NoClaim, "by Friday"),
		"promise: You will be held to this time: “Friday”":                                  finding(sim.Promise, "", sim.NoClaim, "in four days"),
		"promise: It names no time, so people will ask when.":                               finding(sim.Promise, "", sim.NoClaim, ""),
		"threat: It threatens critics, which tends to become the story.":                    finding(sim.Threatening, "", sim.NoClaim, ""),
		"": finding(sim.Claim, private, sim.Supported, ""),
	} {
		sentences, err := factcheck.Checker{Facts: facts, Auditor: finds{findings: []sim.Finding{f, f}}, Words: english}.Check(t.Context(), sentence)
		require.NoError(t, err)
		var got []string
		for _, flag := range sentences[0].Flags {
			got = append(got, string(flag.Kind)+": "+flag.Why)
			assert.Empty(t, flag.Words, "only the draft's own words are quoted")
		}
		assert.Equal(t, want, strings.Join(got, " | "))
	}
}

func TestRulesFlagEachKind(t *testing.T) {
	t.Parallel()
	for sentence, kind := range map[string]factcheck.Kind{
		"We had received no complaints.":             factcheck.Check,
		"This has never happened before.":            factcheck.Check,
		"We will refund every order by Friday.":      factcheck.Promise,
		"This was our fault.":                        factcheck.Liability,
		"We are sorry if anyone was offended.":       factcheck.NonApology,
		"The customer stored it wrongly.":            factcheck.Blame,
		"We will sue anyone who spreads this story.": factcheck.Threat,
		"Refunds begin on [date].":                   factcheck.Blank,
		"我们此前没有接到过投诉。":                               factcheck.Check,
		"我们将在三天内全额退款。":                               factcheck.Promise,
		"我们将追究造谣者的法律责任。":                             factcheck.Threat,
	} {
		checker := factcheck.Checker{Auditor: offline.Voice{}, Lang: lang.Of(sentence), Words: english}
		checker.AddPrivate("There were 11 complaints in March.\n三月有 11 起投诉。")
		sentences, err := checker.Check(t.Context(), sentence)
		require.NoError(t, err)
		assert.True(t, sentences[0].Has(kind), "%s: %v", sentence, sentences[0].Flags)
	}
}

func TestOnlyADeadlineIsShownAsOne(t *testing.T) {
	t.Parallel()
	for sentence, when := range map[string]string{
		"We will refund this month's fee by Friday.": "Friday",
		"我们将在三天内退还本月的会员费。":                           "三天",
	} {
		checker := factcheck.Checker{Auditor: offline.Voice{}, Lang: lang.Of(sentence), Words: english}
		sentences, err := checker.Check(t.Context(), sentence)
		require.NoError(t, err)
		assert.Equal(t, when, sentences[0].Flags[0].When)
	}
}

func TestWhatWasNotGivenBecomesABlank(t *testing.T) {
	t.Parallel()
	given := factcheck.GivenIn(
		"On March 3rd Larkmoor Bank lost 2,300 records and £1.5 million; 14% of branches closed for two days. See larkmoor.example/help.",
		"５月２０号，嘉磐置业发现 5.2 万件产品中有三百件不合格，两天内已报告市场监管局。",
	)
	for text, want := range map[string]string{
		"On 3 March we lost 2300 records, worth £1,500,000.":         "",
		"In March, 14 per cent closed for 2 days at Larkmoor Bank.":  "",
		"Go to larkmoor.example/help by [4 April, if Legal agrees].": "",
		"One of our team may be in touch, and I am sorry.":           "",
		"5月20日，52000 件中有 300 件不合格，我们 2 天内报告了市场监管局。":                  "",
		"我们十分抱歉，会第一时间逐一联系，一定给大家一个交代。":                                "",

		"On 4 March we lost 2,400 records.":                 "On [date] we lost [figure] records.",
		"Fourteen people get £2,300 each by Friday.":        "[figure] people get [figure] each by [date].",
		"We will reply to three people within 14 days.":     "We will reply to [figure] people within [date].",
		"Our chief, Dana Whitlock, has asked the FCA.":      "Our chief, [name], has asked the [name].",
		"Brightwater will audit us.":                        "[name] will audit us.",
		"Call 0800 123 456 or write to help@other.example.": "Call [address] or write to [address].",
		"我们将在 48 小时内向五百名业主每人赔偿 300 元，由王女士和华衡检测负责，下周公布。": "我们将在 [date]内向[figure]名业主每人赔偿 [figure]元，由[name]和[name]负责，[date]公布。",
	} {
		if want == "" {
			want = text
		}
		assert.Equal(t, want, given.Blank(english, text, []string{"Brightwater", "华衡检测", "Larkmoor Bank", " "}))
	}
}

func FuzzATextGivesAllThatIsInIt(f *testing.F) {
	f.Add("On 3 March, Dana Whitlock paid £1.5m to 2,300 people within two days.")
	f.Add("５月２０号，王女士向三百名业主赔偿了 5.2 万元。")
	f.Fuzz(func(t *testing.T, text string) {
		if utf8.ValidString(text) {
			assert.Equal(t, text, factcheck.GivenIn(text).Blank(english, text, nil))
			assert.True(t, utf8.ValidString(factcheck.GivenIn("").Blank(english, text, []string{text})))
		}
	})
}
