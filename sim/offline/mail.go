package offline

import (
	"cmp"
	"context"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// Correspond is pleased by a message that gives what was wanted and offends nobody. Without cues to say
// what that is, it goes by the message's merit.
func (Voice) Correspond(_ context.Context, view sim.MailView) (sim.PressReply, error) {
	const enough = 0.15
	r, asked := reading.ReadOnce(view.Text), view.Request
	gives := r.Merit >= enough
	if len(asked.Cues) > 0 {
		gives = slices.ContainsFunc(r.Sentences, func(sentence string) bool { return cued(sentence, asked.Cues) })
	}
	general := func(mood string) string {
		return i18n.In(view.Lang).T("offline.mail." + mood + "." + string(view.Party))
	}
	switch {
	case makes(r, reading.Threat, reading.Blame, reading.Refusal, reading.Stonewalling, reading.Strings):
		return sim.PressReply{Verdict: -1, Reply: i18n.In(view.Lang).T("offline.mail.offended")}, nil
	case gives:
		return sim.PressReply{Verdict: 1, Reply: cmp.Or(asked.Pleased, general("pleased"))}, nil
	case len(view.Earlier) > 0:
		return sim.PressReply{Reply: i18n.In(view.Lang).T("offline.mail.again")}, nil
	default:
		return sim.PressReply{Reply: cmp.Or(asked.Displeased, general("unmoved"))}, nil
	}
}

// cued reports whether a text uses any of some cues, negated or not.
func cued(text string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return reading.Mentions(text, cue) != reading.Unmentioned })
}
