package sim

import (
	"slices"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// News is something that breaks between statements: an inject, or the facilitator's own words.
type News struct {
	// Inject is the scenario's id for it, if it came from there.
	Inject string `json:"inject,omitempty"`
	Title  string `json:"title,omitempty"`
	Text   string `json:"text"`
	// Speaker is set when the facilitator speaks as a persona.
	Speaker *Speaker `json:"speaker,omitempty"`
	// Venue is where it breaks; empty means everywhere.
	Venue   string        `json:"venue,omitempty"`
	Reveals []string      `json:"reveals,omitempty"`
	Move    *presets.Move `json:"move,omitempty"`
	// Missed is how much a request mattered, if the news is that it got no answer.
	Missed presets.Severity `json:"missed,omitempty"`
	// At is the simulated time at which it broke.
	At time.Duration `json:"-"`
}

// Speaker is a persona as it is shown beside its words.
type Speaker struct {
	ID     string         `json:"id"`
	Name   string         `json:"name"`
	Role   presets.RoleID `json:"role"`
	Number int            `json:"number"`
}

// Speaker returns how the persona is shown.
func (p Persona) Speaker() Speaker { return Speaker{p.ID, p.Name, p.Role, p.Number} }

// NewsPublished adds news to a round.
type NewsPublished struct {
	Round int `json:"round"`
	News
}

func (e NewsPublished) apply(s *State, _ time.Time) {
	s.revision++
	r := s.Round(e.Round)
	e.At = s.timeOf(e.Round)
	r.News = lists.Plus(r.News, e.News)
	if e.Move != nil {
		if i := s.castIndex(e.Move.Persona); i >= 0 {
			s.Cast[i].Venue = e.Move.Venue
		}
	}
}

func newsOf(inject presets.Inject) News {
	return News{
		Inject: inject.ID, Title: inject.Title, Text: inject.Text,
		Venue: inject.Venue, Reveals: inject.Reveals, Move: inject.Move,
	}
}

// UnfiredInjects lists the scenario's injects that have yet to break. Only the facilitator may see them.
func (s *State) UnfiredInjects() []presets.Inject {
	return lists.Without(s.Scenario.Injects, func(inject presets.Inject) bool { return s.fired(inject.ID) })
}

func (s *State) fired(injectID string) bool {
	return slices.ContainsFunc(s.Requests, func(r Request) bool { return r.Inject == injectID }) || slices.ContainsFunc(s.Rounds, func(r Round) bool {
		return slices.ContainsFunc(r.News, func(n News) bool { return n.Inject == injectID })
	})
}

// Breaking is the news that will break before a ballot.
type Breaking struct {
	Injects []string `json:"upcoming,omitempty"`
	// Leaks are the ids of facts that come out by themselves.
	Leaks []string `json:"leaks,omitempty"`
}

func (s *State) breaking(round int, cast []Persona) Breaking {
	period, passed := s.periodOf(round)
	return Breaking{s.dueInjects(round, cast), s.leaks(period, passed, cast)}
}

// dueInjects lists the injects whose conditions hold before a round's ballot, given the cast by then.
// One that would reveal only what has already been in the news is left out.
func (s *State) dueInjects(round int, cast []Persona) (ids []string) {
	for _, inject := range s.UnfiredInjects() {
		stale := len(inject.Reveals) > 0 && len(lists.Without(inject.Reveals, s.knownEverywhere)) == 0
		if inject.When != (presets.Trigger{}) && !stale && s.holds(inject.When, round, cast) {
			ids = append(ids, inject.ID)
		}
	}
	return ids
}

// ScheduleOf is the simulated time before which an inject cannot break.
func (s *State) ScheduleOf(when presets.Trigger) time.Duration {
	at := max(time.Duration(when.Round-1)*s.Period(), time.Duration(when.Hour)*time.Hour)
	if s.Settings.Timed() {
		return at + minutes(when.Minute)
	}
	return at
}

func (s *State) holds(when presets.Trigger, round int, cast []Persona) bool {
	return s.timeOf(round) >= s.ScheduleOf(when) &&
		(when.After == "" || s.hasDone(when.After, s.consequences(round, everyone))) &&
		(when.StanceBelow == nil || MeanStance(cast) < *when.StanceBelow)
}

func (s *State) hasDone(conduct presets.Conduct, record []Consequence) bool {
	reckoned := func(kind Cause) bool {
		return slices.ContainsFunc(record, func(c Consequence) bool { return c.Kind == kind && (kind != Exposed || c.Severity != presets.Minor) })
	}
	switch conduct {
	case presets.Denial:
		return s.entered(Denial)
	case presets.Admission:
		return s.entered(Admission)
	case presets.Scrutiny:
		return s.entered(Scrutiny)
	case presets.Silence:
		return reckoned(Silence)
	case presets.BrokenPromise:
		return reckoned(Broken)
	case presets.FalseClaim:
		return reckoned(Contradicted)
	case presets.Exposure:
		return reckoned(Exposed)
	}
	return false
}

// breakNews returns the events with which news breaks before a round.
func (s *State) breakNews(round int, breaking Breaking) (bodies []Body) {
	for _, inject := range s.UnfiredInjects() {
		switch {
		case !slices.Contains(breaking.Injects, inject.ID):
		case inject.Request != nil:
			bodies = append(bodies, s.Assuming(bodies...).request(round, inject)...)
		default:
			bodies = append(bodies, NewsPublished{round, newsOf(inject)})
		}
	}
	for _, id := range breaking.Leaks {
		// The branch of a live drill may not hold the fact.
		if _, held := s.Fact(id); held && !s.Assuming(bodies...).Revealed(id) {
			bodies = append(bodies, NewsPublished{round, s.newsOfLeak(id)})
		}
	}
	return bodies
}

func (s *State) openBallot(round int, breaking Breaking) []Body {
	return append(s.breakNews(round, breaking), BallotOpened{round})
}

// Fire breaks one of the scenario's injects now.
func (s *State) Fire(injectID string) ([]Body, error) {
	if err := s.mustBeBetweenRounds(); err != nil {
		return nil, err
	}
	bodies := s.interrupt(Breaking{Injects: []string{injectID}})
	if len(bodies) == 0 {
		return nil, i18n.NewProblem("sim.no_inject")
	}
	return bodies, nil
}

// Announce breaks news of the facilitator's own writing, in one venue or, if that is empty, in all.
func (s *State) Announce(title, text, venue string) ([]Body, error) {
	if venue != "" {
		if err := s.checkVenues(venue); err != nil {
			return nil, err
		}
	}
	return s.publishNews(News{Title: strings.TrimSpace(title), Text: text, Venue: venue})
}

// SpeakAs puts the facilitator's words in a persona's mouth.
func (s *State) SpeakAs(personaID, text string) ([]Body, error) {
	p, ok := s.Persona(personaID)
	if !ok {
		return nil, ErrNoPersona
	}
	return s.publishNews(News{Text: text, Speaker: new(p.Speaker()), Venue: p.Venue})
}

func (s *State) publishNews(news News) (_ []Body, err error) {
	if err := s.mustBeBetweenRounds(); err != nil {
		return nil, err
	}
	if lists.Count(s.CurrentRound().News, func(n News) bool { return n.Inject == "" && n.Missed == "" }) >= MaxNews {
		return nil, i18n.NewProblem("sim.too_much_news", MaxNews)
	}
	news.Text, err = CheckText(news.Text)
	return []Body{NewsPublished{s.Current, news}}, err
}

// Fact finds one of the scenario's facts, hidden or not.
func (s *State) Fact(id string) (presets.Fact, bool) {
	return lists.Find(s.Scenario.Facts, func(f presets.Fact) bool { return f.ID == id })
}

// revealedIn returns the round in which a listener learnt a fact from the news, or zero.
func (s *State) revealedIn(factID string, hears listener) int {
	for _, r := range s.Rounds {
		for _, news := range r.News {
			if slices.Contains(news.Reveals, factID) && hears(r.Number, venueList(news.Venue)) {
				return r.Number
			}
		}
	}
	return 0
}

// Revealed reports whether a fact has come out anywhere.
func (s *State) Revealed(factID string) bool { return s.revealedIn(factID, everyone) > 0 }

// knownEverywhere reports whether a fact has been in news that broke in every venue.
func (s *State) knownEverywhere(factID string) bool {
	return s.revealedIn(factID, func(_ int, venues []string) bool { return len(venues) == 0 }) > 0
}

// SecretsOf returns the facts that a holder knows, with any wrong report that it takes for one.
func (s *State) SecretsOf(holder presets.Holder) (texts []string) {
	for _, fact := range s.Scenario.Facts {
		if slices.Contains(fact.KnownBy, holder) {
			texts = append(texts, fact.Text)
		}
	}
	if holder == presets.Company {
		return append(s.Beliefs(), texts...)
	}
	return texts
}
