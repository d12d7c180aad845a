package sim

import (
	"cmp"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/reading"
)

// This file chooses the two lines that the advisor takes, and the written strategy for each.

// postures sets a conceding line against a guarded one. The seed decides which is A, and the order
// in which each kind comes round, except that bad news is best told early. Once the accusation is
// disproved in public, there is nothing to concede but what is still hidden.
func (s *State) postures(round int) [2]presets.Posture {
	conceding := slices.Clone(presets.Conceding)
	s.dice("conceding", 0).Shuffle(len(conceding), func(i, j int) { conceding[i], conceding[j] = conceding[j], conceding[i] })
	if i := slices.Index(conceding, "disclose"); i > 1 {
		conceding[1], conceding[i] = conceding[i], conceding[1]
	}
	guarded := s.dice("guarded", 0).Perm(len(presets.Guarded))
	pair := [2]presets.Posture{conceding[(round-1)%len(conceding)], presets.Guarded[guarded[(round-1)%len(guarded)]]}
	if slices.ContainsFunc(s.Scenario.Facts, func(f presets.Fact) bool { return f.Clears && f.Severity == presets.Grave && s.Revealed(f.ID) }) {
		pair[0] = presets.Guarded[guarded[round%len(guarded)]]
		if s.hidesBadNews() {
			pair[0] = "disclose"
		}
	}
	// Turns alternate in pairs, so that any three rounds show both orders.
	if s.dice("order", (round-1)/2).IntN(2) == round%2 {
		pair[0], pair[1] = pair[1], pair[0]
	}
	return pair
}

func (s *State) hidesBadNews() bool {
	return slices.ContainsFunc(s.stillPrivate(), func(f presets.Fact) bool { return !f.Clears })
}

// template is the scenario's own strategy for a posture, unless events have overtaken it, or else a general one.
func (s *State) template(posture presets.Posture) presets.Strategy {
	badNews := lists.Without(s.Scenario.Facts, func(f presets.Fact) bool { return f.Clears || !s.Told(f) && !s.Revealed(f.ID) })
	own, written := lists.Find(s.Scenario.Strategies, func(st presets.Strategy) bool { return st.Posture == posture })
	tells := func(f presets.Fact) bool { return affirms(own.Statement, f.Cues) }
	tooLate := posture == "disclose" && len(badNews) > 0 &&
		(!s.hidesBadNews() || slices.ContainsFunc(badNews, tells) && !slices.ContainsFunc(s.stillPrivate(), tells))
	corrected := lists.Without(s.Scenario.Facts, func(f presets.Fact) bool { return f.Belief.Text == "" || slices.Contains(s.Beliefs(), f.Belief.Text) })
	repeatsWrongReport := slices.ContainsFunc(corrected, func(f presets.Fact) bool { return affirms(own.Statement, f.Belief.Cues) })
	published := slices.ContainsFunc(s.Rounds, func(r Round) bool {
		return r.Statement != nil && (r.Statement.Title == own.Title || r.Statement.Text == own.Statement)
	})

	if written && !tooLate && !repeatsWrongReport && !published {
		if len(corrected) > 0 { // "we do not know why" is no longer true
			own.Statement = cmp.Or(s.Lang.Prose(lists.Without(lang.Sentences(own.Statement), reading.Unaware.In)...), own.Statement)
		}
		return own
	}
	words, key := i18n.In(s.Lang), "template."+string(posture)
	if tooLate && !s.hidesBadNews() {
		key = "template.answer"
	}
	return presets.Strategy{
		Posture: posture, Title: words.T(key + ".title"), Description: words.T(key + ".description"),
		Statement: words.T(key+".statement", s.Scenario.Organisation), Reasoning: words.T(key + ".reasoning"),
	}
}

func affirms(statement string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return reading.Mentions(statement, cue) == reading.Affirmed })
}
