package offline_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/offline"
	"crisisdrill/sim/reading"
)

var (
	company = []presets.Holder{presets.Company}
	guilty  = []presets.Fact{
		{
			ID: "lids", KnownBy: company, Severity: presets.Grave, Cues: []string{"earlier complaints", "blender"},
			Text: "Head office had earlier complaints about cracking blender lids, and put off replacing them to save money.",
		},
		{ID: "hush", Text: "区域经理付给一位顾客3000元，让对方删帖并签了保密协议。", Cues: []string{"保密协议"}},
		{ID: "clean", Text: "The samples were clean. 留样全部合格。", Clears: true, Severity: presets.Minor, Cues: []string{"samples", "留样"}},
	}
	innocent = []presets.Fact{
		{ID: "check", Text: "One detector check was skipped.", KnownBy: company, Cues: []string{"detector check"}},
		{ID: "staged", Text: "Shop cameras show that she planted the needle.", Clears: true, Severity: presets.Grave, Cues: []string{"planted"}},
	}
)

// assertAudits checks findings, each written as its kind and whichever of its other fields are set.
func assertAudits(t *testing.T, view sim.AuditView, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		question, answer, asked := strings.Cut(text, " → ")
		if view.Sentences = lang.Sentences(text); asked {
			view.Question, view.Sentences = question, lang.Sentences(answer)
		}
		findings, err := offline.Voice{}.Audit(t.Context(), view)
		require.NoError(t, err)
		var got []string
		for _, f := range findings {
			parts := strings.Fields(fmt.Sprintf("%s %s %gh #%d $%d", f.Kind, f.Fact, f.Hours, f.Keeps, f.Amount))
			got = append(got, strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "0h" || p == "#0" || p == "$0" }), " "))
		}
		assert.Equal(t, want, strings.Join(got, ", "), text)
	}
}

func TestAuditTiesWordsToSecrets(t *testing.T) {
	t.Parallel()
	assertAudits(t, sim.AuditView{Facts: guilty}, map[string]string{
		"We had earlier complaints.":                           "admission lids",
		"We should not have ignored earlier complaints.":       "admission lids",
		"The lids were cracking, and we wanted to save money.": "admission lids",
		"We knew about this and kept quiet.":                   "admission lids",
		"We had earlier complaints, and we will publish them.": "admission lids, promise",
		"我们的区域经理给过顾客3000元，要他删帖。":                               "admission hush",
		"我们早就知道，却没有说。":                                         "admission lids",
		"There were no earlier complaints.":                    "claim lids",
		"我们从未要求任何人签保密协议。":                                      "claim hush",
		"The story is false. It is all lies, a hoax.":          "denial lids, denial hush, denial",
		"We are checking whether we had earlier complaints.":   "",
		"We will replace every blender within two days.":       "promise 48h",
		"This was our fault.":                                  "admission",
	})
}

func TestAuditTiesWordsToFactsThatClear(t *testing.T) {
	t.Parallel()
	assertAudits(t, sim.AuditView{Facts: guilty}, map[string]string{
		"Claims about our samples are false.":                "denial clean",
		"The lab found no contamination in the samples.":     "claim clean",
		"This was our fault, but the samples were clean.":    "claim clean",
		"Our samples were contaminated.":                     "admission clean",
		"We do not yet know whether the samples were clean.": "",
		"留样检测未发现任何问题。":                                       "claim clean",
	})
	assertAudits(t, sim.AuditView{Facts: innocent}, map[string]string{
		"We understand your worry. The needle did not come from our factory.": "denial staged",
		"网传内容不属实。":                                           "denial staged",
		"This was our fault.":                                "admission staged",
		"这是我们的错。":                                            "admission staged",
		"We are sorry for the worry that this has caused.":   "",
		"让大家担心了，非常抱歉。":                                       "",
		"We take responsibility for finding the truth.":      "admission",
		"We skipped a detector check. That was our mistake.": "admission check, admission",
	})
}

func TestAuditFindsPromisesAndTheirCost(t *testing.T) {
	t.Parallel()
	assertAudits(t, sim.AuditView{Resources: []presets.Resource{{ID: "budget", Name: "Budget ($ thousand)", Amount: 900}}}, map[string]string{
		"We will pay $50 to each of 200,000 customers.":      "promise $10000",
		"We will put $2 million into refunding every order.": "promise $2000",
		"我们将向20万名用户每人赔偿50元。":                                 "promise $10000",
		"We have paid $300,000 in refunds.":                  "delivery $300",
		"We will refund anyone who bought one this month.":   "promise",
		"Anyone who bought one this month gets a refund.":    "",
		"本月购买的顾客，我们将全额退款。":                                   "promise",
		"Customers can claim a refund within 30 days.":       "",
		"We will sue her by Friday.":                         "",
		"The inspection began on Monday.":                    "",
		"Any reporter may film our kitchens tomorrow.":       "scrutiny",
		"欢迎记者明天到后厨拍摄。":                                       "scrutiny",
		"We will publish our factory logs by Friday.":        "promise 72h, scrutiny",
		"We will not publish our factory logs.":              "",
	})
}

func TestAuditFindsKeptPromises(t *testing.T) {
	t.Parallel()
	promises := []sim.Entry{
		{Number: 1, Quote: "We will cover her medical costs."},
		{Number: 2, Quote: "We have closed the shop and will publish the results by Friday."},
	}
	assertAudits(t, sim.AuditView{Story: sim.Story{Promises: promises}}, map[string]string{
		"Her bills are paid.":                  "delivery #1",
		"She got the money this morning.":      "delivery #1",
		"医药费已付清。":                              "delivery #1",
		"The results are on our website.":      "delivery #2",
		"You can read the report online.":      "delivery #2",
		"检测报告可在官网查看。":                          "delivery #2",
		"We have done everything we promised.": "delivery #1, delivery #2",
		"Refunds are paid within three days.":  "promise 72h",
		"Her bills are not paid yet.":          "",
		"We have not published the results.":   "",
		"We have closed the shop.":             "",
	})
}

func TestAFindingKeepsItsSentenceAfterALongQuotation(t *testing.T) {
	t.Parallel()
	sentences := lang.Sentences(`店长说："对不起。我们很难过。"我们会在三天内全额退款。`)
	findings, err := offline.Voice{}.Audit(t.Context(), sim.AuditView{Sentences: sentences})
	require.NoError(t, err)
	require.Len(t, findings, 1)
	assert.Equal(t, 2, findings[0].Sentence)
	assert.Equal(t, "我们会在三天内全额退款。", sentences[2])
}

func TestAuditReadsYesAndNoWithTheQuestion(t *testing.T) {
	t.Parallel()
	assertAudits(t, sim.AuditView{Facts: guilty}, map[string]string{
		"Did you have earlier complaints? → Yes.":                       "admission lids",
		"People are angry. Were there earlier complaints? → No.":        "denial lids",
		"Can you promise that there were no earlier complaints? → Yes.": "claim lids",
		"Did you know about this before? → No.":                         "denial lids",
		"Were the samples contaminated? → No.":                          "denial clean",
		"Will you refund everyone by Friday? → Yes.":                    "promise 72h",
		"Will you refund everyone by Friday? → No.":                     "",
		"Why did you ignore earlier complaints? → No.":                  "",
		"你们有没有让顾客签保密协议？ → 没有。":                                          "denial hush",
		"你们让顾客签过保密协议吗？ → 是。":                                            "admission hush",
	})
}

func TestAuditFollowsTheAuthorsCorrection(t *testing.T) {
	t.Parallel()
	view := sim.AuditView{Facts: innocent, ReadAs: []reading.Override{{Moves: []reading.Kind{reading.Denial}, Promises: true, Hours: 24}}}
	assertAudits(t, view, map[string]string{"La aguja no es nuestra, y lo probaremos mañana.": "denial staged, promise 24h"})
}

func TestAPromiseMadeAgainIsEnteredOnce(t *testing.T) {
	t.Parallel()
	promises := func(second string) int {
		s := play(t, builtin(t, "tea_safety", lang.English), 1, "We will refund every order by Friday.", second)
		return lists.Count(s.Ledger, func(e sim.Entry) bool { return e.Kind == sim.Promise })
	}
	assert.Equal(t, 1, promises("All customers will get their refunds this week."))
	assert.Equal(t, 2, promises("We will pay her medical bills this week."))
	assert.Equal(t, 2, promises("We will refund $2 million this week."))
}
