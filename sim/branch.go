package sim

import (
	"cmp"
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
)

// beforeStatement returns the state as it was just before a round's statement went out, or the present one
// if that statement is yet to come.
func (s *State) beforeStatement(round int) (*State, error) {
	if round < 1 || round > s.Current {
		return nil, i18n.NewProblem("sim.no_round", round, s.Current)
	}
	published := slices.IndexFunc(s.Events, func(e Event) bool {
		p, is := e.Body.(Published)
		return is && p.Round == round
	})
	if published >= 0 {
		return new(State).With(s.Events[:published]...), nil
	}
	return s, nil
}

// Alternative returns the best-placed option that a round did not publish.
func (r *Round) Alternative() (Option, bool) {
	var best Option
	for _, o := range r.Ballot.Options {
		if o.Letter != r.Statement.Letter && (best.Letter == "" || r.Ballot.Tally[o.Letter] > r.Ballot.Tally[best.Letter]) {
			best = o
		}
	}
	return best, best.Letter != ""
}

// StatementOf reads a move as people give it: the letter of one of a round's options, or a wording.
func (s *State) StatementOf(round int, move string) (Statement, error) {
	if round < 1 || round > s.Current {
		return Statement{}, i18n.NewProblem("sim.no_round", round, s.Current)
	}
	text, err := CheckText(move)
	if letter, is := AsLetter(text); is {
		option, offered := s.Round(round).Ballot.Option(letter)
		if !offered {
			return Statement{}, i18n.NewProblem("sim.no_option", letter)
		}
		return option.asStatement(), nil
	}
	return Statement{Text: text}, err
}

// Branch returns the events of a new drill that shares this one's past up to a round, and publishes
// another statement in it. Answers, which may be nil, is a rehearsal of that statement to go on from.
//
// Anyone may facilitate a branch, and it ends in a report that tells everything. So a branch of a
// live drill holds only what the whole team knows.
func (s *State) Branch(id string, facilitator Person, round int, statement Statement, answers *Round, now time.Time) ([]Event, error) {
	base, err := s.beforeStatement(round)
	if err != nil {
		return nil, err
	}
	branched := Branched{ID: id, Room: s.Room, Parent: s.ID, Facilitator: facilitator, Round: round}
	bodies := append([]Body{branched, Briefed{}, Published{round, statement}}, answers.asEvents()...)
	events := lists.Plus(base.Events, Stamp(bodies, now, "")...)
	if s.Live() {
		return s.redact(events, ForTeam), nil
	}
	return events, nil
}

// asEvents lists what a voice gave in a round. Whatever failed is left out, to be asked again.
func (r *Round) asEvents() (bodies []Body) {
	if r == nil {
		return nil
	}
	for _, post := range r.Posts {
		if !post.FollowUp() {
			bodies = append(bodies, Thought{r.Number, post.Persona, r.Thoughts[post.Persona]})
		}
		bodies = append(bodies, Posted{r.Number, post})
	}
	if r.Audit.Failed == "" {
		bodies = append(bodies, *r.Audit)
	}
	return bodies
}

// Rehearsal returns the state in which a round has just begun with another statement, and is the
// last. Trial, from 1, is as in [Header].
func (s *State) Rehearsal(round int, statement Statement, trial int) (*State, error) {
	base, err := s.beforeStatement(round)
	if err != nil {
		return nil, err
	}
	start := base.Assuming(Published{round, statement})
	start.ID, start.Room, start.Trial = s.ID, s.Room, trial
	start.Settings.Rounds, start.Status, start.Halt = round, StatusRunning, ""
	return start, nil
}

// Branched turns a copy of a drill's past into a drill of its own.
type Branched struct {
	ID          string `json:"id"`
	Room        Room   `json:"room"`
	Parent      string `json:"parent"`
	Facilitator Person `json:"facilitator"`
	Round       int    `json:"round"`
}

func (e Branched) apply(s *State, at time.Time) {
	s.CurrentRound().Ballot.Opened = at
	s.ID, s.Room, s.Parent, s.Facilitator = e.ID, e.Room, e.Parent, e.Facilitator
	s.Status, s.Halt, s.Usage, s.Team = StatusRunning, "", Usage{}, Team{}
	s.skipTo = 0
	s.Interviews = lists.Without(s.Interviews, func(i Interview) bool { return !i.answered() })
}

// Origin is the id of the drill that this one comes from through any number of branches, or its own.
func (s *State) Origin() string { return s.Events[0].Body.(Opened).ID }

// branchTitle says where a branch left its original, and with what. The start of its id tells apart
// two that made the same choice.
func (s *State) branchTitle() string {
	const titleRoom, saidRoom, idLength = 50, 24, 4 // the name of a Discord thread holds 100 characters
	round := s.Events[s.FirstOwnEvent()].Body.(Branched).Round
	statement := cmp.Or(s.Round(round).Statement, &Statement{})
	said := cmp.Or(statement.Title, lang.OneLine(statement.Text))
	return i18n.In(s.Lang).T("branch.title", lang.Clip(s.Scenario.Title, titleRoom), round, lang.Clip(said, saidRoom), s.ID[:min(len(s.ID), idLength)])
}
