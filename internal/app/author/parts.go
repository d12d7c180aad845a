package author

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/safe"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

// parts is an outline written out. A part whose call failed is left zero.
type parts struct {
	// personas, secrets, seats and stakes are in the outline's order.
	personas []character
	secrets  []hiddenFact
	seats    []seat
	stakes   []stake
	crowd    crowd
	leads    leads
	pressure pressure
	comments comments
	means    means

	mu sync.Mutex
	// unwritten holds the key of each failed part's name, and failure the first cause.
	unwritten []string
	failure   error
}

type (
	character struct {
		Description, Style, Wants, Reach string
		Emotion                          presets.Emotion
		Decides                          presets.DecisionStyle
		Stake                            presets.Concern
	}
	hiddenFact struct {
		Fact       string
		Cues       []string
		Leak       news
		Reactions  []reaction
		BeliefCues []string `json:"belief_cues"`
		Source     source
	}
	reaction struct {
		// Number is the persona's place in the cast.
		Number        int
		Post, Opinion string
	}
	news     struct{ Title, Text string }
	pressure struct{ Demand, Backlash, Twist news }
	comments struct{ Opinions []presets.Opinion }
	means    struct{ Resources []presets.Resource }

	seat struct {
		Briefing string
		Requests []request
	}
	stake struct {
		Request   request
		Won, Lost string
		// Judge is the place in the cast of the persona whose opinion decides it.
		Judge int
	}
	request struct {
		From, Title, Text, Wants, Pleased, Displeased, Missed string
		Party                                                 presets.Party
		Cues                                                  []string
	}
	source struct {
		Name, Says string
		Cues       []string
	}
	// leads are the sources that find nothing.
	leads struct{ Sources []source }
	crowd struct {
		Segments             []segment
		Cause, Scale, Remedy rumour
	}
	segment struct {
		Name    string
		Percent int
		// Like holds places in the cast.
		Like []int
	}
	rumour struct {
		Question, Text string
		Cues           []string
	}
)

// brief is what a part's prompt is made from: all that is public, and the part's own subject.
type brief struct {
	Organisation, Briefing string
	Platforms              []string
	Cast                   []sketch
	Team                   []string
	LiveHours, OpeningHour int
	Stakes                 []stakeSketch

	// Beliefs are for the parts that only the team reads, which are not told that they are wrong.
	Beliefs []string
	// Motives has one for each request that a role is to get.
	Motives []motive
	Teller  teller
	Stake   stakeSketch
	Persona sketch
	Seat    string
	Secret  secret
	// Holder names the persona or team role that knows the secret, and Passages are what it rests on.
	Holder   string
	Passages []presets.Passage
}

func askParts(ctx context.Context, asker prompt.Asker, o outline, m *material) *parts {
	p := &parts{
		personas: make([]character, len(o.Cast)), secrets: make([]hiddenFact, len(o.Secrets)),
		seats: make([]seat, len(o.Team)), stakes: make([]stake, len(o.Stakes)),
	}
	public := brief{
		Organisation: o.Organisation, Briefing: o.Briefing, Platforms: o.Platforms, Cast: o.Cast, Team: o.Team,
		LiveHours: o.LiveHours, OpeningHour: o.OpeningHour, Stakes: o.Stakes,
	}
	internal := public
	internal.Beliefs = o.beliefs()
	var calls sync.WaitGroup
	write := func(part string, ask func() error) { calls.Go(func() { p.note(part, safe.Call(ask)) }) }
	// The longest parts come first, in case the model takes only a few calls at once.
	for i, s := range o.Secrets {
		own := public
		own.Secret, own.Passages, own.Teller = s, m.cited(s.Passages), tellerOf(i)
		if _, own.Holder = o.holder(s); s.Gist != "" {
			write("facts", func() error { return secretPart(s, len(o.Cast)).ask(ctx, asker, own, &p.secrets[i]) })
		}
	}
	for i, name := range o.Team {
		own := internal
		own.Seat, own.Motives = name, o.motivesFor(i)
		write("team", func() error { return seatPart(len(own.Motives)).ask(ctx, asker, own, &p.seats[i]) })
	}
	for i, sketch := range o.Stakes {
		own := public
		if own.Stake = sketch; sketch.Role > 0 && sketch.Role <= len(o.Team) {
			own.Seat = o.Team[sketch.Role-1]
		}
		write("stakes", func() error { return stakePart(len(o.Cast)).ask(ctx, asker, own, &p.stakes[i]) })
	}
	write("crowd", func() error { return crowdPart(len(o.Cast)).ask(ctx, asker, public, &p.crowd) })
	write("sources", func() error { return leadsPart().ask(ctx, asker, internal, &p.leads) })
	write("injects", func() error { return pressurePart().ask(ctx, asker, public, &p.pressure) })
	write("opinions", func() error { return commentsPart().ask(ctx, asker, public, &p.comments) })
	for i, persona := range o.Cast {
		own := public
		own.Persona = persona
		write("cast", func() error { return personaPart().ask(ctx, asker, own, &p.personas[i]) })
	}
	write("resources", func() error { return meansPart().ask(ctx, asker, public, &p.means) })
	calls.Wait()
	return p
}

func (p *parts) note(part string, err error) {
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.unwritten, p.failure = append(p.unwritten, "author.part."+part), cmp.Or(p.failure, err)
	}
}

// shortfall says which parts are incomplete, and why.
func (p *parts) shortfall(words i18n.Words) string {
	var names []string
	for _, key := range slices.Compact(slices.Sorted(slices.Values(p.unwritten))) {
		names = append(names, words.T(key))
	}
	return words.T("author.unwritten", words.List(names), sim.ReasonOf(p.failure).In(words.Lang))
}

// A part is the question that writes out one piece of an outline.
type part[Answer any] struct {
	name   string
	schema *jsonschema.Schema
	// prose names an answer's main field and gives its text, which must be in the right language.
	prose func(Answer) (field, text string)
}

func (p part[Answer]) ask(ctx context.Context, asker prompt.Asker, view brief, into *Answer) error {
	answer, err := prompt.Question[brief, Answer]{
		Name: p.name, Schema: p.schema, Temperature: temperature, MaxTokens: 1400,
		Needs: []string{view.Briefing, view.Persona.Name, view.Secret.Gist, view.Seat, view.Stake.Title},
		Check: func(a Answer) error { return asker.Prose(p.prose(a)) },
	}.Ask(ctx, asker, view)
	if err == nil {
		*into = answer
	}
	return err
}

func cuesField() prompt.Field { return prompt.Between("cues", 3, 12, prompt.Text("").Schema) }

func newsField(name string) prompt.Field {
	return prompt.Field{Name: name, Schema: prompt.Object(prompt.Text("title"), prompt.Text("text"))}
}

func personaPart() part[character] {
	return part[character]{"author_persona", prompt.Object(
		prompt.Text("description"), prompt.Text("style"), prompt.Text("wants"), prompt.OneOf("reach", reaches.words()),
		prompt.OneOf("emotion", presets.Emotions), prompt.OneOf("decides", presets.DecisionStyles), prompt.OneOf("stake", presets.Concerns),
	), func(c character) (string, string) { return "description", c.Description }}
}

func secretPart(s secret, castSize int) part[hiddenFact] {
	// Each reaction delays the draft, and the rest of the cast can use general lines.
	const mostReactions = 3
	reactions := prompt.List("reactions", mostReactions, prompt.Object(
		prompt.Whole("number", 1, castSize), prompt.Text("post"), prompt.OneOf("opinion", verdicts.words()),
	))
	fields := []prompt.Field{prompt.Text("fact"), cuesField(), newsField("leak"), reactions}
	if s.Belief != "" {
		fields = append(fields, prompt.Field{Name: "belief_cues", Schema: cuesField().Schema})
	}
	if s.Findable() {
		fields = append(fields, prompt.Field{Name: "source", Schema: sourceSchema()})
	}
	return part[hiddenFact]{
		"author_secret", prompt.Object(fields...),
		func(f hiddenFact) (string, string) { return "fact", f.Fact },
	}
}

func pressurePart() part[pressure] {
	return part[pressure]{
		"author_pressure", prompt.Object(newsField("demand"), newsField("backlash"), newsField("twist")),
		func(p pressure) (string, string) { return "text", p.Demand.Text },
	}
}

func commentsPart() part[comments] {
	return part[comments]{
		"author_opinions", prompt.Object(prompt.Between("opinions", 4, 8, prompt.Object(prompt.Text("text"), prompt.OneOf("sentiment", lang.Sentiments)))),
		func(c comments) (string, string) { return "text", c.Opinions[0].Text },
	}
}

func meansPart() part[means] {
	return part[means]{
		"author_resources", prompt.Object(prompt.Between("resources", 1, 3, prompt.Object(prompt.Text("name"), prompt.Whole("amount", 1, 1e6), cuesField()))),
		func(m means) (string, string) { return "name", m.Resources[0].Name },
	}
}

func sourceSchema() *jsonschema.Schema {
	return prompt.Object(prompt.Text("name"), prompt.Text("says"), cuesField())
}

func requestSchema(more ...prompt.Field) *jsonschema.Schema {
	return prompt.Object(append([]prompt.Field{
		prompt.Text("from"), prompt.OneOf("party", presets.Parties), prompt.Text("title"), prompt.Text("text"),
		prompt.Text("wants"), cuesField(), prompt.Text("pleased"), prompt.Text("displeased"),
	}, more...)...)
}

func seatPart(requests int) part[seat] {
	return part[seat]{
		"author_seat", prompt.Object(prompt.Text("briefing"), prompt.Between("requests", 1, requests, requestSchema())),
		func(s seat) (string, string) { return "briefing", s.Briefing },
	}
}

func stakePart(castSize int) part[stake] {
	return part[stake]{"author_stake", prompt.Object(
		prompt.Field{Name: "request", Schema: requestSchema(prompt.Text("missed"))},
		prompt.Text("won"), prompt.Text("lost"), prompt.Whole("judge", 1, castSize),
	), func(s stake) (string, string) { return "text", s.Request.Text }}
}

func leadsPart() part[leads] {
	return part[leads]{
		"author_sources", prompt.Object(prompt.Between("sources", 1, 2, sourceSchema())),
		func(l leads) (string, string) { return "says", l.Sources[0].Says },
	}
}

func crowdPart(castSize int) part[crowd] {
	fields := []prompt.Field{prompt.Between("segments", 2, 5, prompt.Object(
		prompt.Text("name"), prompt.Whole("percent", 1, 100), prompt.Between("like", 1, castSize, prompt.Whole("", 1, castSize).Schema),
	))}
	for _, t := range topics {
		fields = append(fields, prompt.Field{Name: string(t), Schema: prompt.Object(prompt.Text("question"), prompt.Text("text"), cuesField())})
	}
	return part[crowd]{"author_crowd", prompt.Object(fields...), func(c crowd) (string, string) { return "text", c.Cause.Text }}
}
