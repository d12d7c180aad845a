package offline

import (
	"context"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// FollowUp answers someone who took the statement differently, where there is such a one.
func (Voice) FollowUp(_ context.Context, debate sim.FollowUpView) (sim.FollowUp, error) {
	heard := []string{debate.Mine.Text}
	for _, other := range debate.Others {
		heard = append(heard, other.Text)
	}
	s := newScript(debate.Scene, confessedIn(findingsIn(debate.Scene), debate.Scene), heard...)
	to := addressee(debate)
	toDefender, critical := defends(debate.Others[to]), debate.Mine.Sentiment == lang.Negative

	// A persona's own replies were written while the accusation was an open question.
	own, general, tone := replies{}, s.Replies.Open, lang.Neutral
	switch {
	case s.known.guilty() && critical:
		general, tone = s.Replies.Guilty, lang.Negative
	case s.known.guilty():
	case s.known.disproved():
		general = s.Replies.Cleared
	default:
		own = replies{debate.Persona.Lines.ToCritic, debate.Persona.Lines.ToDefender}
		if critical && toDefender {
			tone = lang.Negative
		}
	}
	if debate.Persona.AtStake() != presets.Amusement {
		s.lines.Heads = s.Replies.Heads
	}
	return sim.FollowUp{To: to, Reply: s.pick(own.to(toDefender), general.to(toDefender)), Sentiment: tone}, nil
}

func defends(post sim.Heard) bool {
	return post.Sentiment == lang.Positive || post.Sentiment == lang.Neutral && post.Speaker.Role == "supporter"
}

// addressee prefers the other side to its own, and people with a stake to other commentators.
// Personas take turns among those who are equally worth answering.
func addressee(debate sim.FollowUpView) int {
	var best []int
	most := -1
	for i, other := range debate.Others {
		worth := 0
		if other.Speaker.Role != debate.Persona.Role {
			worth += 2
		}
		if defends(other) == (debate.Mine.Sentiment == lang.Negative) {
			worth++
		}
		if worth > most {
			best, most = nil, worth
		}
		if worth == most {
			best = append(best, i)
		}
	}
	return best[(debate.Script.Rank+debate.Round)%len(best)]
}
