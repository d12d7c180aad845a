package sim

import (
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/reading"
)

// firstScore is a round's score from its first reactions alone.
func (s *State) firstScore(r *Round) Score {
	first := *r
	first.Posts = r.Reactions()
	return s.score(&first)
}

// Situation is what the advisor knows of the public before a round's ballot.
func (s *State) Situation(round int) Situation {
	situation := Situation{Story: s.story(round, everyone), Rounds: s.Settings.Rounds, Cast: s.Cast}
	if round == 1 {
		return situation
	}
	latest := s.Round(round - 1)
	score := s.firstScore(latest)
	situation.Cast = score.after(latest)
	for _, post := range lists.Last(latest.memorableLast(latest.Reactions()), postsWeighed) {
		situation.Latest = append(situation.Latest, latest.heard(post))
	}
	for _, r := range lists.Last(s.Rounds[:round-2], reflectionsRecalled) {
		if r.Reflection.Text != "" {
			situation.Reflections = append(situation.Reflections, Said{r.Number, r.Reflection.Text})
		}
	}
	return situation
}

func (s *State) reflectionView(r *Round) ReflectionView {
	public := lists.Without(s.Scenario.Facts, func(f presets.Fact) bool {
		since := s.publicSince(f, r.Number+1, everyone)
		return since == 0 || since > r.Number
	})
	return ReflectionView{Situation: s.Situation(r.Number + 1), Statement: r.Statement.Text, ReadAs: r.Statement.ReadAs, Score: s.score(r), Public: public}
}

// advisorView is what the advisor knows when it drafts one of a round's options, but for the material.
func (s *State) advisorView(round, option int) AdvisorView {
	if round > 1 {
		s = s.Assuming(s.breakNews(round, s.Round(round-1).Settled.Breaking)...)
	}
	view := AdvisorView{Situation: s.Situation(round), Lessons: s.Settings.Lessons, Commitments: s.commitments(round), Resources: s.Resources()}
	for _, fact := range s.stillPrivate() {
		view.Secrets = append(view.Secrets, fact.Text)
	}
	view.Beliefs, view.Rumours = s.Beliefs(), s.rumoursBefore(round)
	postures := s.postures(round)
	view.Posture, view.Rival = postures[option], postures[1-option]
	view.Template = s.template(view.Posture)
	return view
}

// stillPrivate lists the facts that the organisation knows and the public does not.
func (s *State) stillPrivate() []presets.Fact {
	return lists.Without(s.Scenario.Facts, func(f presets.Fact) bool {
		return !slices.Contains(f.KnownBy, presets.Company) || s.told(f) || s.Revealed(f.ID)
	})
}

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
		if slices.ContainsFunc(s.stillPrivate(), func(f presets.Fact) bool { return !f.Clears }) {
			pair[0] = "disclose"
		}
	}
	// Turns alternate in pairs, so that any three rounds show both orders.
	if s.dice("order", (round-1)/2).IntN(2) == round%2 {
		pair[0], pair[1] = pair[1], pair[0]
	}
	return pair
}

func (s *State) template(posture presets.Posture) presets.Strategy {
	if own, ok := lists.Find(s.Scenario.Strategies, func(st presets.Strategy) bool { return st.Posture == posture }); ok && !s.outdated(own) {
		return own
	}
	words, key := i18n.In(s.Lang), "template."+string(posture)
	return presets.Strategy{
		Posture:     posture,
		Title:       words.T(key + ".title"),
		Description: words.T(key + ".description"),
		Statement:   words.T(key+".statement", s.Scenario.Organisation),
		Reasoning:   words.T(key + ".reasoning"),
	}
}

// outdated reports whether a written strategy repeats a report that the team now knows to be wrong.
func (s *State) outdated(strategy presets.Strategy) bool {
	return slices.ContainsFunc(s.Scenario.Facts, func(f presets.Fact) bool {
		return !slices.Contains(s.Beliefs(), f.Belief.Text) &&
			slices.ContainsFunc(f.Belief.Cues, func(cue string) bool { return reading.Mentions(strategy.Statement, cue) == reading.Affirmed })
	})
}
