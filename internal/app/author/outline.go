package author

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim/prompt"
)

const temperature = 0.7

// outline is a scenario in brief. Its numbers count from 1.
type outline struct {
	Title, Organisation, Briefing string
	Platforms                     []string
	// Innocent is set if the accusation is false, and Severity is how bad it would be if true.
	Innocent bool
	Severity presets.Severity
	// LiveHours is zero unless a live drill was asked for.
	LiveHours   int `json:"live_hours"`
	OpeningHour int `json:"opening_hour"`
	SeenBy      int `json:"seen_by"`
	Cast        []sketch
	Team        []string
	Secrets     []secret
	Stakes      []stakeSketch
	// Background is the passages that are fit to be public knowledge.
	Background []publicPassage
}

type publicPassage struct {
	Passage int
	// For is the roles that would know it, or empty for everyone.
	For []string
}

type sketch struct {
	Name, Stance, Stake string
	Role                presets.RoleID
}

// stakeSketch is a stake, with the sender of the request on which it turns and the number of the role that gets it.
type stakeSketch struct {
	Title, Sender string
	Role          int
}

// A topic is what a rumour is about.
type topic string

var topics = []topic{"cause", "scale", "remedy"}

type secret struct {
	Gist, Holder, Emerges string
	// Belief is the wrong first report that it corrects, if any.
	Belief  string
	Settles topic
	// Number is that of the persona or the team role that holds it.
	Number   int
	Clears   bool
	Severity presets.Severity
	Passages []int
}

// Proves reports whether the secret disproves the whole accusation.
func (s secret) Proves() bool { return s.Clears && s.Severity == presets.Grave }

// Findable reports whether a source can find the secret for the team.
func (s secret) Findable() bool { return s.Belief != "" || s.Holder == byNobody }

// Who can hold a secret.
const (
	byCompany = "company"
	byPersona = "persona"
	byPlayer  = "player"
	byNobody  = "nobody"
)

func askOutline(ctx context.Context, asker prompt.Asker, m *material) (outline, error) {
	type view struct {
		Passages []presets.Passage
		Roles    []presets.Role
	}
	const mostCast, mostTeam, mostCited = 8, 12, 12
	var roles []presets.RoleID
	for _, role := range presets.Roles() {
		roles = append(roles, role.ID)
	}
	// A number past the last passage is ignored, which is cheaper than asking again.
	text, passage := prompt.Text("").Schema, prompt.Whole("", 0, len(m.passages)+mostCited).Schema
	var account []string // a scenario drawn from only a part of it would be about something else
	for _, p := range m.passages {
		account = append(account, p.Text)
	}
	o, err := prompt.Question[view, outline]{
		Name: "author_outline", Temperature: temperature, MaxTokens: 2000, Needs: account,
		Schema: prompt.Object(
			prompt.Text("title"), prompt.Text("organisation"), prompt.Text("briefing"),
			prompt.List("platforms", 5, text), prompt.OneOf("severity", presets.Severities), prompt.YesOrNo("innocent"),
			prompt.Whole("live_hours", 0, 72), prompt.Whole("opening_hour", 0, 23), prompt.Whole("seen_by", 25, 5e8),
			prompt.Between("cast", 5, mostCast, prompt.Object(
				prompt.Text("name"), prompt.OneOf("role", roles), prompt.OneOf("stance", stances.words()), prompt.Text("stake"),
			)),
			prompt.Between("team", 2, mostTeam, text),
			prompt.Between("secrets", 2, 5, prompt.Object(
				prompt.Text("gist"), prompt.Text("belief"), prompt.OneOf("settles", []topic{"cause", "scale", "neither"}), prompt.YesOrNo("clears"),
				prompt.OneOf("severity", presets.Severities), prompt.OneOf("emerges", chances.words()),
				prompt.OneOf("holder", []string{byCompany, byPersona, byPlayer, byNobody}),
				prompt.Whole("number", 0, max(mostCast, mostTeam)),
				prompt.List("passages", mostCited, passage),
			)),
			prompt.Between("stakes", 2, 3, prompt.Object(prompt.Text("title"), prompt.Text("sender"), prompt.Whole("role", 0, mostTeam))),
			prompt.List("background", mostCited, prompt.Object(
				prompt.Field{Name: "passage", Schema: passage.CloneSchemas()}, prompt.List("for", len(roles), prompt.OneOf("", roles).Schema),
			)),
		),
		Check: func(o outline) error { return o.check(asker) },
		Shrink: func(v *view) bool {
			halved := m.halve()
			v.Passages = m.passages
			return halved
		},
	}.Ask(ctx, asker, view{m.passages, presets.Roles()})
	o.settle(asker, m)
	return o, err
}

// check insists only on what code cannot supply.
func (o outline) check(asker prompt.Asker) error {
	err := errors.Join(asker.Prose("title", tidy(o.Title, presets.MaxTitle)), asker.Prose("briefing", tidy(o.Briefing, presets.MaxText)))
	if tidy(o.Organisation, presets.MaxName) == "" { // a name may be in either language
		err = errors.Join(err, asker.Prose("organisation", ""))
	}
	return err
}

// settle fits the outline to the format's limits, and gives each persona a name that is its own and
// not that of someone in the material, who may be real.
func (o *outline) settle(asker prompt.Asker, m *material) {
	l := asker.Lang
	o.Title, o.Organisation = tidy(o.Title, presets.MaxTitle), tidy(o.Organisation, presets.MaxName)
	o.Briefing, o.Platforms = tidy(o.Briefing, presets.MaxText), tidyAll(o.Platforms, presets.MaxName)
	mentioned, taken := fold(m.text()), map[string]bool{"": true}
	for i := range o.Cast {
		p, role := &o.Cast[i], o.Cast[i].Role.Role().Name[l]
		p.Name, p.Stake = tidy(p.Name, presets.MaxName), cmp.Or(tidy(p.Stake, presets.MaxShortText), role)
		if strings.Contains(mentioned, fold(p.Name)) {
			p.Name = ""
		}
		for n := i + 1; taken[fold(p.Name)]; n++ {
			p.Name = fmt.Sprint(role, " ", n)
		}
		taken[fold(p.Name)] = true
	}
	for i, name := range o.Team {
		o.Team[i] = cmp.Or(tidy(name, presets.MaxName), i18n.In(l).T("author.seat", i+1))
	}
	for i, s := range o.Secrets {
		o.Secrets[i] = s.settled(asker)
	}
	for i, s := range o.Stakes {
		o.Stakes[i].Title = tidy(s.Title, presets.MaxTitle)
	}
	if o.LiveHours > 0 { // a round takes an hour at least
		o.LiveHours = max(o.LiveHours, usualRounds)
	}
	o.settleProof()
}

// settled makes a wrong first report a trap that closes: the whole team does not know better, and the truth comes out.
func (s secret) settled(asker prompt.Asker) secret {
	s.Gist, s.Belief = short(s.Gist), short(s.Belief)
	if asker.Prose("belief", s.Belief) != nil { // such as "none"
		s.Belief = ""
		return s
	}
	s.Emerges = certain
	if s.Holder == byCompany {
		s.Holder = byNobody
	}
	return s
}

// beliefs lists the first reports that the team is given.
func (o outline) beliefs() (reports []string) {
	for _, s := range o.Secrets {
		if s.Belief != "" {
			reports = append(reports, s.Belief)
		}
	}
	return reports
}

// minorRequests is how many requests that do not matter each role gets.
func (o outline) minorRequests() int {
	const usual, live, mostEach = 8, 18, 3 // more for one role would delay the draft
	all := usual
	if o.LiveHours > 0 {
		all = live
	}
	return min((all+len(o.Team)-1)/len(o.Team), mostEach)
}

// settleProof makes the secrets agree with the plot: proof comes out for an innocent organisation, and
// no good news wholly clears a guilty one.
func (o *outline) settleProof() {
	if !o.Innocent {
		for i, s := range o.Secrets {
			if s.Proves() {
				o.Secrets[i].Severity = presets.Serious
			}
		}
		return
	}
	i := slices.IndexFunc(o.Secrets, secret.Proves)
	if i < 0 {
		i = slices.IndexFunc(o.Secrets, func(s secret) bool { return s.Clears })
	}
	if i >= 0 {
		o.Secrets[i].Severity, o.Secrets[i].Emerges = presets.Grave, certain
	}
}

// holder returns who knows a secret, if anyone does, and their name unless it is the company.
// A number that points at nobody leaves it with the company, unless the company believes otherwise.
func (o outline) holder(s secret) (holders []presets.Holder, name string) {
	switch i := s.Number - 1; {
	case s.Holder == byNobody:
		return nil, ""
	case s.Holder == byPersona && i >= 0 && i < len(o.Cast):
		return []presets.Holder{presets.PersonaHolder(id("persona", i))}, o.Cast[i].Name
	case s.Holder == byPlayer && i >= 0 && i < len(o.Team):
		return []presets.Holder{presets.PlayerHolder(id("role", i))}, o.Team[i]
	case s.Belief != "":
		return nil, ""
	}
	return []presets.Holder{presets.Company}, ""
}

func id(kind string, index int) string { return fmt.Sprint(kind, "_", index+1) }

// tidy makes text one line of at most so many characters.
func tidy(text string, limit int) string {
	return lang.Clip(lang.OneLine(strings.ReplaceAll(text, "\ufeff", " ")), limit)
}

// tidyAll also leaves out what is empty or repeated.
func tidyAll(texts []string, limit int) (tidied []string) {
	for _, text := range texts {
		if text = tidy(text, limit); text != "" && !slices.Contains(tidied, text) {
			tidied = append(tidied, text)
		}
	}
	return tidied
}

// fold spells alike the names that a scenario counts as the same.
func fold(name string) string { return strings.ToLower(strings.TrimSpace(norm.NFKC.String(name))) }

// A scale has a figure for each of some words: a model places things among words more reliably.
type scale []struct {
	word  string
	value float64
}

var (
	stances  = scale{{"hostile", -0.8}, {"unhappy", -0.45}, {"undecided", 0}, {"sympathetic", 0.4}, {"defender", 0.7}}
	reaches  = scale{{"friends", 0.2}, {"community", 0.4}, {"wide", 0.7}, {"national", 0.9}}
	chances  = scale{{"unlikely", 0.05}, {"possible", 0.15}, {"likely", 0.3}, {certain, 0.4}}
	verdicts = scale{{"much_worse", -2}, {"worse", -1}, {"same", 0}, {"better", 1}, {"much_better", 2}}
)

// certain marks a secret that has a last round as well as a chance.
const certain = "certain"

func (s scale) words() (words []string) {
	for _, step := range s {
		words = append(words, step.word)
	}
	return words
}

// value is zero for a word that is not on the scale.
func (s scale) value(word string) float64 {
	if i := slices.Index(s.words(), word); i >= 0 {
		return s[i].value
	}
	return 0
}
