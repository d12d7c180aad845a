package offline

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// A talkbook is what personas say aloud in one language; talk/en.yaml says how it fits together.
type talkbook struct {
	Subjects []subject
	Asides   map[presets.RoleID][]string
	// ClosedAsides replace a role's asides once the accusation is behind it.
	ClosedAsides map[presets.RoleID][]string `json:"closed_asides"`
	Topics       []topic
	Points       map[sim.PointKind]topic
	// Dodged and Fobbed open a reply to a first and to a second dodge.
	Dodged, Fobbed []string
	Heard          struct{ Worse, Same, Better []string }
	// YesOrNo matches a question that one word can answer, and Plainly an answer that opens with such a word.
	YesOrNo *regexp.Regexp `json:"yes_or_no"`
	Plainly *regexp.Regexp
	// Figure matches a number, in digits or words.
	Figure *regexp.Regexp
}

// A subject is something that an interviewer may ask about.
type subject struct {
	Cues                   []string
	Against, Unsure, Loyal []string
	// Closed is said once the accusation is behind the persona, wherever it stands.
	Closed []string
}

// A topic is something to ask a spokesperson.
type topic struct {
	Roles      []presets.RoleID
	Ask, Again []string
	// An answer is straight if it makes one of the Moves or uses one of the Cues.
	Moves []reading.Kind
	Cues  []string
	// Figure makes any number a straight answer too.
	Figure bool
	// Closed topics are raised once the accusation is behind the persona, and the others until then.
	Closed bool
}

var talkbooks = booksIn[talkbook]("talk")

// leastWorn returns the line that has been said least, starting from a place that a purpose picks.
func (s script) leastWorn(purpose string, lines []string) string {
	start := s.shuffle(purpose, len(lines))
	return slices.MinFunc(slices.Concat(lines[start:], lines[:start]), func(a, b string) int { return s.uses(a) - s.uses(b) })
}

// Answer goes by what the question is about, where the persona stands, and its role.
func (Voice) Answer(_ context.Context, sitting sim.InterviewView) (string, error) {
	s, book, p := newScript(sitting.Scene, nil), talkbooks[sitting.Lang](), sitting.Persona
	subjects := book.Subjects
	about := subjects[len(subjects)-1]
	if i := slices.IndexFunc(subjects, func(sub subject) bool { return cued(sitting.Question, sub.Cues) }); i >= 0 {
		about = subjects[i]
	}
	lines := about.Unsure
	switch tone := toneOf(p.Stance); {
	case s.known.closedFor(p.Role):
		lines = about.Closed
	case tone == lang.Negative:
		lines = about.Against
	case tone == lang.Positive && !s.known.disgraced():
		lines = about.Loyal
	}
	// Private questions leave no trace, so it is their wording that varies the answer.
	purpose, aside := p.ID+sitting.Question, book.Asides[p.Role]
	if closed := book.ClosedAsides[p.Role]; closed != nil && s.known.closedFor(p.Role) {
		aside = closed
	} else if aside == nil {
		aside = book.Asides["kol"]
	}
	return s.join(s.leastWorn(purpose, lines), s.leastWorn(purpose+"aside", aside)), nil
}

// Question takes up the point that it is given, or else a topic that nobody has raised, and one that
// suits the persona's role if there is one.
func (Voice) Question(_ context.Context, podium sim.PressView) (string, error) {
	s, book, p := newScript(podium.Scene, nil), talkbooks[podium.Lang](), podium.Persona
	if point, given := book.Points[podium.Point.Kind]; given {
		return s.leastWorn(p.ID, point.Ask), nil
	}
	wear := func(t topic) (wear int) {
		for _, line := range t.Ask {
			wear += 2 * s.uses(line)
		}
		if !slices.Contains(t.Roles, p.Role) {
			wear++
		}
		return wear
	}
	topics := lists.Without(book.Topics, func(t topic) bool { return t.Closed != s.known.closedFor(p.Role) })
	start := s.shuffle(p.ID, len(topics))
	chosen := slices.MinFunc(slices.Concat(topics[start:], topics[:start]), func(a, b topic) int { return wear(a) - wear(b) })
	return s.leastWorn(p.ID, chosen.Ask), nil
}

// topicOf finds the topic of a question that was put or pressed. One that takes up an evasion is
// answered by whatever would have answered the question that was evaded.
func (b *talkbook) topicOf(question string) (found topic) {
	for _, t := range slices.Concat(b.Topics, []topic{b.Points[sim.FalseClaim], b.Points[sim.BrokenPromise], b.Points[sim.OpenPromise]}) {
		if slices.ContainsFunc(slices.Concat(t.Ask, t.Again), func(line string) bool { return strings.HasSuffix(question, line) }) {
			found = t
		}
	}
	return found
}

// speaksTo reports whether some words say anything on a topic.
func (b *talkbook) speaksTo(t topic, text string) bool {
	return makes(reading.ReadOnce(text), t.Moves...) || cued(text, t.Cues) || t.Figure && b.Figure.MatchString(lang.Fold(text))
}

// Weigh takes an answer as a dodge if it stonewalls, or says nothing on the question's topic.
func (Voice) Weigh(_ context.Context, podium sim.PressView) (sim.PressReply, error) {
	const dodgeMerit = -0.25
	s, book, x := newScript(podium.Scene, nil), talkbooks[podium.Lang](), podium.Mine
	asked := x.Question
	if x.Point.Kind == sim.Evasion {
		asked = x.Point.Quote
	}
	t, r := book.topicOf(asked), reading.ReadOnce(x.Answer)
	// A flat no is an answer, however bad.
	onTopic := book.speaksTo(t, x.Answer) || makes(r, reading.Denial, reading.Refusal) ||
		book.YesOrNo.MatchString(lang.Fold(asked)) && book.Plainly.MatchString(lang.Fold(x.Answer))
	dodged := makes(r, reading.Stonewalling, reading.KeywordList, reading.Instruction) && !makes(r, t.Moves...) || !onTopic

	merit := meritFor(podium.Persona.AtStake(), r, s.known)
	if dodged {
		merit = min(merit, dodgeMerit)
	}
	retort := sim.PressReply{Dodged: dodged, Verdict: verdictOf(merit, podium.Scene)}
	switch purpose := podium.Persona.ID; {
	case dodged && podium.MayPress:
		retort.Reply = s.join(s.leastWorn(purpose, book.Dodged), s.leastWorn(purpose, t.Again))
	case dodged:
		retort.Reply = s.leastWorn(purpose, book.Fobbed)
	default:
		retort.Reply = s.leastWorn(purpose, byVerdict(retort.Verdict, book.Heard.Worse, book.Heard.Same, book.Heard.Better))
	}
	return retort, nil
}
