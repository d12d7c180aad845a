package sim

import (
	"slices"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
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
		return !slices.Contains(f.KnownBy, presets.Company) || s.Told(f) || s.Revealed(f.ID)
	})
}
