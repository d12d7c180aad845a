package reading_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"crisisdrill/sim/reading"
)

func TestADeedKeepsOnlyThePromiseThatItCarriesOut(t *testing.T) {
	t.Parallel()
	for promise, deeds := range map[string]struct{ keep, miss []string }{
		"We will pay her medical bills within 24 hours.": {
			[]string{"We have paid the hospital.", "We have compensated her.", "We have refunded her dental costs.", "治疗费已结清。"},
			[]string{"We have refunded every drink.", "We have paid our staff a bonus.", "We have sent her a voucher.", "所有订单已退款。"},
		},
		"We will refund every customer through our website.": {
			[]string{"Everyone has been paid.", "We have paid about $300,000 in refunds.", "We are sorry about the wait and have refunded everyone."},
			[]string{"We have emailed customers about refunds.", "We have updated our website.", "We have paid her medical bills."},
		},
		"We will compensate everyone affected.": {
			[]string{"We have refunded every order.", "We have paid her medical bills."},
			[]string{"We have met the family to discuss compensation."},
		},
		"We will publish the audit results by Friday.": {
			[]string{"The findings are on our website.", "We have published them.", "It is now online.", "审计报告已公布。"},
			[]string{"We have hired an auditor.", "We have posted an apology on our website.", "We have published a new menu.", "Our app is now online."},
		},
		"We will give you an update within an hour.": {
			[]string{"Here is our update.", "We have published the findings."},
			[]string{"We have updated the app."},
		},
		"We will recall every bar and refund every customer.": {
			[]string{"We have recalled them all.", "We have refunded everyone."},
			[]string{"We have replaced the plant manager."},
		},
		"We will close the shop today.":        {[]string{"The store is closed.", "We have shut it."}, []string{"We have paused our advertising."}},
		"We will contact every affected user.": {[]string{"We have emailed everyone."}, []string{"We have notified the regulator."}},
		"We will reset every password.":        {[]string{"All passwords have been reset."}, []string{"We have fixed the app."}},
		"我们将承担她的全部医药费。": {
			[]string{"治疗费用已结清。", "赔偿已到账。"},
			[]string{"所有订单已退款。", "我们已发放优惠券。", "我们已就赔偿事宜联系家属。"},
		},
		"我们将在周五前公布调查结果。": {
			[]string{"调查报告已在官网发布。", "我们已如期公布。"},
			[]string{"我们已启动调查。", "我们已发布道歉声明。", "我们已发布新品。"},
		},
		"我们将关闭涉事门店。": {[]string{"该店已停业。"}, []string{"相关广告已撤下。"}},
	} {
		for _, deed := range deeds.keep {
			assert.True(t, reading.Read(deed).Delivers(0, promise), "%s → %s", promise, deed)
		}
		for _, deed := range deeds.miss {
			assert.False(t, reading.Read(deed).Delivers(0, promise), "%s → %s", promise, deed)
		}
	}
}

func TestAPromiseOnNoKnownTopicNeedsMoreThanAChanceWord(t *testing.T) {
	t.Parallel()
	const promise = "We will build a standby service to keep cards working."
	assert.True(t, reading.Fulfils("Launch the standby service", promise))
	assert.False(t, reading.Fulfils("Move more people to customer service", promise))
}
