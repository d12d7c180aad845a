package council

import (
	"context"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Voice is a [sim.Voice] that can also hold a council. The offline one cannot.
type Voice interface {
	// Assemble makes advisors with opposed outlooks.
	Assemble(ctx context.Context, agenda Agenda) ([]Advisor, error)
	// Queries gives what an advisor would search the web for, the most promising first.
	Queries(ctx context.Context, agenda Agenda) ([]string, error)
	// Remark speaks for an advisor or the moderator. Code says whose remark it is, and of what kind.
	Remark(ctx context.Context, kind Kind, view View) (Remark, error)
	// Judge drafts a map or, if the view has a draft, reviews it and gives the final one.
	Judge(ctx context.Context, view View) (Map, error)
	// Word drafts a statement from the map that the view has as its draft.
	Word(ctx context.Context, view View) (presets.Strategy, error)
}

// Agenda is the question, and what the public knows of its drill. It holds nothing private, since
// what comes of it may be sent to a search engine.
type Agenda struct {
	Question, Briefing string
	// Seats is how many advisors to make.
	Seats int
	// Me is the advisor who is to search.
	Me Advisor
}

// View is what someone in a council knows.
type View struct {
	Question  string
	Brief     *Brief
	Advisors  []Advisor
	Remarks   []Remark
	Narrowing bool
	// Me is the advisor who is to speak, in the mood that it is now in, and Reading is its own sources.
	// The moderator and the judge read those that have been cited.
	Me      Advisor
	Reading []Source
	// Asked is a human's remark that this turn is to answer, if it has any text.
	Asked Remark
	Draft *Map
}

func (s *State) agenda() Agenda {
	agenda := Agenda{Question: s.Question, Seats: s.Panel.Made}
	if s.Brief != nil {
		agenda.Briefing = s.Brief.Briefing
	}
	return agenda
}

// view is the view from a seat or, with zero, from the chair.
func (s *State) view(seat int) View {
	view := View{
		Question: s.Question, Brief: s.Brief, Advisors: s.Advisors, Narrowing: s.Narrowing,
		Remarks: lists.Without(s.Remarks, func(r Remark) bool { return !isArgument(r) }),
	}
	view.Reading = lists.Without(s.Sources, func(source Source) bool {
		cited := slices.ContainsFunc(s.Remarks, func(r Remark) bool { return slices.Contains(r.Cites, source.Number) })
		return source.Advisor != seat && (seat > 0 || !cited)
	})
	if seat == 0 {
		return view
	}
	if view.Me = s.Advisors[seat-1]; view.Me.Emotion != "" {
		view.Me.Emotion = s.feelings[seat-1].Emotion()
	}
	for _, taken := range lists.Last(s.turns, answerers) {
		asked := func(r Remark) bool { return r.Kind == Interjection && r.Text == taken.Text }
		if remark, is := lists.Find(s.Remarks, asked); is {
			view.Asked = remark
		}
	}
	return view
}

// BriefOf returns what the whole team knows of a drill, for a council: nothing that only the
// facilitator, one player or one persona does.
func BriefOf(s *sim.State) *Brief {
	const statementsRecalled = 2
	round, words := len(s.Played())+1, i18n.In(s.Lang)
	situation := s.Situation(round)
	brief := &Brief{
		Drill: s.ID, Organisation: s.Scenario.Organisation, Briefing: s.Scenario.Briefing, Background: s.Scenario.Knowledge,
		Resources: s.Resources(),
		Secrets:   lists.Without(s.SecretsOf(presets.Company), func(text string) bool { return slices.Contains(situation.Facts, text) }),
	}
	for _, r := range lists.Last(lists.Without(s.Rounds, func(r sim.Round) bool { return r.Statement == nil || r.Statement.Silent() }), statementsRecalled) {
		brief.Statements = append(brief.Statements, r.Statement.Text)
	}
	for _, news := range situation.News {
		brief.News = append(brief.News, news.Text)
	}
	brief.News = append(brief.News, situation.Facts...)
	for _, reckoning := range situation.Record {
		brief.News = append(brief.News, reckoning.Explain(words))
	}
	for _, promise := range situation.Promises {
		brief.Promises = append(brief.Promises, promise.Quote)
	}
	for _, post := range situation.Latest {
		brief.Posts = append(brief.Posts, post.Speaker.Name+": "+post.Text)
	}
	if s.CurrentRound().Statement == nil {
		for _, option := range s.CurrentRound().Ballot.Options {
			brief.Options = append(brief.Options, option.Letter+": "+option.Statement)
		}
	}
	return brief
}

// Word turns the council's map into a wording for its drill's ballot, as that drill now stands. If
// the model fails, the error wraps a [sim.Reason].
func (s *State) Word(ctx context.Context, voice sim.Voice, drill *sim.State) (presets.Strategy, error) {
	if s.Map == nil {
		return presets.Strategy{}, i18n.NewProblem("council.no_map")
	}
	writer, err := sim.VoiceAs[Voice](voice)
	if err != nil {
		return presets.Strategy{}, err
	}
	view := s.view(0)
	view.Brief, view.Draft = BriefOf(drill), s.Map
	return writer.Word(ctx, view)
}
