package sim

import (
	"cmp"
	"slices"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// A view of a round depends only on what came before that round's own answers. So it is the same
// during look-ahead, after publication and after a crash, and a stored reply still fits it.

// How much of the past a view holds.
const (
	statementsRecalled   = 2
	newsRecalled         = 4
	consequencesRecalled = 4
	admissionsRecalled   = 4
	promisesRecalled     = 6
	commitmentsRecalled  = 4
	ownPostsRecalled     = 2
	reflectionsRecalled  = 2
	// postsWeighed is how many of a round's first reactions the advisor or a debater reads.
	postsWeighed = 10
)

func (s *State) story(round int, hears listener) Story {
	sc := s.Scenario
	story := Story{
		Setting:  Setting{s.Lang, sc.Organisation, sc.Briefing, sc.Platforms},
		Round:    round,
		Hour:     int(s.timeOf(round).Hours()),
		Promises: lists.Last(s.openPromises(round, hears), promisesRecalled),
		Record:   lists.Last(s.record(round, hears), consequencesRecalled),
	}
	for _, r := range s.Rounds[:min(round, len(s.Rounds))] {
		for _, news := range r.News {
			if hears(r.Number, venueList(news.Venue)) {
				story.News = append(story.News, heardNews(r.Number, news))
			}
		}
		if r.Number < round && hears(r.Number, r.Statement.To) && !r.StatementFiltered() {
			story.Statements = append(story.Statements, Said{r.Number, r.Statement.Text})
		}
	}
	story.News = s.withMail(s.withPress(lists.Last(story.News, newsRecalled), round), round, hears)
	story.Statements = lists.Last(story.Statements, statementsRecalled)
	if s.Settings.Timed() {
		story.Time = s.TimeOfDay(s.timeOf(round))
	}
	for _, fact := range sc.Facts {
		if in := s.revealedIn(fact.ID, hears); in > 0 && in <= round {
			story.Facts = append(story.Facts, fact.Text)
		}
	}
	story.News = lists.Without(story.News, func(news Heard) bool { return news.Round < round && slices.Contains(story.Facts, news.Text) })
	for _, e := range s.Ledger {
		if fact, tied := s.Fact(e.Fact); tied && e.Kind == Admission && !fact.Clears && e.Round < round && hears(e.Round, e.Venues) &&
			!slices.Contains(story.Admitted, e.Quote) {
			story.Admitted = append(story.Admitted, e.Quote)
		}
	}
	story.Admitted = lists.Last(story.Admitted, admissionsRecalled)
	return story
}

// record lists what has caught up with the organisation's words and deeds. A sentence that several
// facts disprove stands once.
func (s *State) record(round int, hears listener) (record []Consequence) {
	for _, c := range s.consequences(round, hears) {
		if !slices.Contains([]Cause{Exposed, Exonerated, Unreported, Ignored, Handled}, c.Kind) {
			record = append(slices.DeleteFunc(record, func(earlier Consequence) bool {
				return c.Kind == Contradicted && earlier.Kind == Contradicted && earlier.Quote == c.Quote
			}), c)
		}
	}
	return record
}

func heardNews(round int, news News) Heard {
	heard := Heard{Round: round, Text: news.Text}
	if news.Speaker != nil {
		heard.Speaker = *news.Speaker
	}
	return heard
}

func (r *Round) heard(post Post) Heard {
	return Heard{r.Number, r.Persona(post.Persona).Speaker(), post.Text, post.Sentiment, post.Verdict}
}

// loudestLast orders posts by their speakers' influence.
func (r *Round) loudestLast(posts []Post) []Post {
	return slices.SortedStableFunc(slices.Values(posts), func(a, b Post) int {
		return cmp.Compare(r.Persona(a.Persona).Influence, r.Persona(b.Persona).Influence)
	})
}

// memorableLast orders posts so that a short memory keeps the loudest voice of each role, and a
// victim's above all, before it keeps a second of any.
func (r *Round) memorableLast(posts []Post) []Post {
	rest, leaders := r.loudestLast(posts), []Post{}
	for _, role := range slices.Backward(presets.Roles()) {
		for i, post := range slices.Backward(rest) {
			if !post.FollowUp() && r.Persona(post.Persona).Role == role.ID {
				leaders, rest = append(leaders, post), slices.Delete(rest, i, i+1)
				break
			}
		}
	}
	return append(rest, leaders...)
}

// publicSince returns the round in which a listener learnt a fact, from the news or from the
// organisation, if that was before a round's statement. Otherwise it returns zero.
func (s *State) publicSince(fact presets.Fact, round int, hears listener) int {
	revealed := s.revealedIn(fact.ID, hears)
	if revealed > round {
		revealed = 0
	}
	if telling, told := lists.Find(s.Ledger, func(e Entry) bool {
		return !fact.Clears && e.Kind == Admission && e.Fact == fact.ID && e.Round < cmp.Or(revealed, round) && hears(e.Round, e.Venues)
	}); told {
		return telling.Round
	}
	return revealed
}

// secretsKept lists the facts that a persona knows, and has not yet seen come out.
func (s *State) secretsKept(p Persona, round int) []presets.Fact {
	return lists.Without(s.Scenario.Facts, func(f presets.Fact) bool {
		return !f.KnownTo(p.Persona) || s.publicSince(f, round, s.listenerFor(p)) > 0
	})
}

// fillPlot tells an offline voice where the scenario's facts and injects stand for a listener.
func (s *State) fillPlot(script *Script, round int, hears listener) {
	for _, fact := range s.Scenario.Facts {
		switch s.publicSince(fact, round, hears) {
		case 0:
			script.Hidden = append(script.Hidden, fact)
		case round:
			script.Fresh = append(script.Fresh, fact)
		default:
			script.Known = append(script.Known, fact)
		}
	}
	script.Injects = lists.Without(s.Scenario.Injects, func(inject presets.Inject) bool {
		broke := slices.ContainsFunc(s.Round(round).News, func(n News) bool { return n.Inject == inject.ID })
		return !broke || len(inject.Reveals) > 0 || !hears(round, venueList(inject.Venue))
	})
}

// scene is what a persona knows as a round's statement is made, without the statement itself and
// the material.
func (s *State) scene(round int, p Persona) Scene {
	hears := s.listenerFor(p)
	scene := Scene{Story: s.story(round, hears), Persona: p, Venue: s.VenueName(p.Venue)}
	for _, secret := range s.secretsKept(p, round) {
		scene.Secrets = append(scene.Secrets, secret.Text)
	}
	if s.Settings.Offline() { // no prompt can then reach a hidden fact, however it is written
		s.fillPlot(&scene.Script, round, hears)
	}
	for i := range round - 1 {
		r := &s.Rounds[i]
		for _, post := range r.memorableLast(r.Posts) {
			scene.Script.Spoken = append(scene.Script.Spoken, post.Text)
			if !post.Letter && hears(r.Number, venueList(r.Persona(post.Persona).Venue)) {
				scene.Feed = append(scene.Feed, r.heard(post))
			}
			if post.Persona == p.ID {
				scene.Own = append(scene.Own, r.heard(post))
			}
		}
	}
	scene.Feed = lists.Last(scene.Feed, s.Settings.MemoryWindow)
	scene.Own = lists.Last(scene.Own, ownPostsRecalled)
	return scene
}

// Memory is what a persona of the current cast knows as the current round's statement is made.
// Only the facilitator may see it.
func (s *State) Memory(personaID string) Scene {
	p, _ := s.Persona(personaID)
	return s.scene(s.Current, p)
}

// reactionScene is what a persona knows when it reacts to a published statement, without the material.
func (s *State) reactionScene(r *Round, p Persona) Scene {
	scene := s.scene(r.Number, p)
	scene.Statement, scene.ReadAs = r.Statement.Text, r.Statement.ReadAs
	scene.Leaked = len(r.Statement.To) > 0 && !slices.Contains(r.Statement.To, p.Venue)
	peers := lists.Without(r.Cast, func(other Persona) bool { return other.Role != p.Role })
	for _, post := range r.Posts {
		scene.Script.Posted = append(scene.Script.Posted, post.Text)
	}
	scene.Script.Seed, scene.Script.Peers = s.Seed, len(peers)
	scene.Script.Rank = slices.IndexFunc(peers, func(other Persona) bool { return other.ID == p.ID })
	return scene
}

// answerable lists the first reactions that a persona heard and could answer.
func (s *State) answerable(r *Round, p Persona) (others []Heard) {
	hears := s.listenerFor(p)
	for _, post := range r.memorableLast(public(r.Reactions())) {
		if post.Persona != p.ID && hears(r.Number, venueList(r.Persona(post.Persona).Venue)) {
			others = append(others, r.heard(post))
		}
	}
	return lists.Last(others, postsWeighed)
}

func (s *State) auditView(round int, text string) AuditView {
	view := AuditView{Story: s.story(round, everyone), Facts: s.Scenario.Facts, Rumours: s.Scenario.Crowd.Rumours, Resources: s.Resources(), Sentences: lang.Sentences(text)}
	view.Promises, view.Clock = s.promisesOnRecord(round), s.Opens()+s.timeOf(round)
	return view
}

func (s *State) actionView(action Action) ActionView {
	view := ActionView{Story: s.story(action.Round, everyone), Action: action.Text, Resources: s.Resources(), HoursPerRound: s.Scenario.HoursPerRound}
	for _, source := range s.Sources() {
		view.Sources = append(view.Sources, presets.Source{ID: source.ID, Name: source.Name, Cues: source.Cues})
	}
	return view
}
