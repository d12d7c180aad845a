package offline

import (
	"cmp"
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// React judges the news and the statement as the persona would, and posts about whichever matters more.
func (Voice) React(_ context.Context, scene sim.Scene) (sim.Reaction, error) {
	findings := findingsIn(scene)
	p, told := scene.Persona, confessedIn(findings, scene)
	s, news := newScript(scene, told), newsFor(p.Persona, scene.Script, told)
	// The answer is judged by what was known before it.
	before := evidenceOf(scene.Script.Known, scene.Script.Fresh)
	if len(told) > 0 {
		before.proof = 0 // being cleared of one thing does not make it needless to confess another
	}
	g := gistOf(scene.Statement, scene.ReadAs, scene.Statements, func(r reading.Reading) float64 { return meritFor(p.AtStake(), r, before) })
	reaction := sim.Reaction{Verdict: verdictOf(g.merit, scene), News: verdictOnNews(news)}
	// Different personas seize on different moves.
	move := g.moves[p.Number%min(len(g.moves), 3)]

	tone := s.toneAfter(reaction.Verdict, reaction.News)
	post, onNews := s.onNews(news, tone, reaction.Verdict)
	if !onNews {
		post = s.onAnswer(tone, reaction.Verdict)
	}
	opener := s.objection(reaction.Verdict, move)
	// Some go without an opener, and most if there is only one thing to say, so that a thread has variety.
	if opener == "" && (post.needsOpener || (p.Number+scene.Round)%3 < min(len(g.moves), 2)) && !post.complete {
		opener = s.opener(reaction.Verdict, move, post.tone == lang.Negative || s.known.disgraced() || onNews && reaction.News < 0)
	}
	var closer string
	if post.tone != lang.Positive {
		closer = s.reminder(findings)
	}
	if closer == "" && !onNews && !s.known.disproved() {
		closer, reaction.Passage = s.citation()
	}
	if first, _ := utf8.DecodeRuneInString(post.line); unicode.IsLower(first) {
		opener, closer = strings.ToLower(opener), strings.ToLower(closer) // as this persona writes
	}
	reaction.Post, reaction.Sentiment = s.join(opener, post.line, closer), post.tone
	if onNews { // the news comes first, and the answer is an afterthought
		reaction.Post = s.join(post.line, opener, closer)
	}
	reaction.Thought = s.thought(reaction.Verdict, move, news)
	return reaction, nil
}

// A draft is the main line of a post, and the tone of its words.
type draft struct {
	line string
	tone lang.Sentiment
	// needsOpener is set if the line alone would hide what the persona made of the answer.
	needsOpener bool
	// complete is set if a word about the answer would only get in the way.
	complete bool
}

func toneOf(stance float64) lang.Sentiment {
	switch sim.BandOf(stance) {
	case "hostile", "unhappy":
		return lang.Negative
	case "undecided":
		return lang.Neutral
	default:
		return lang.Positive
	}
}

// toneAfter is where the persona stands once the day has sunk in. Feelings run ahead of a stance,
// so a verdict counts for more here than it does on the scoreboard.
func (s script) toneAfter(answer, news sim.Verdict) lang.Sentiment {
	const gain, loss = 0.3, 0.5
	felt := func(v sim.Verdict) float64 { return gain*float64(max(v, 0)) + loss*float64(min(v, 0)) }
	cheer := felt(answer)
	switch {
	case answer < 0:
	case answer < noticeable || news <= -1: // no answer cheers anyone on a very bad day
		cheer = 0
	case s.known.disgraced():
		cheer /= 2
	}
	p := s.scene.Persona
	tone := toneOf(p.Stance + cheer + felt(news))
	displeased := answer <= -noticeable || news <= -noticeable
	unreconciled := p.Role == presets.Victim && p.Stance < 0 || s.known.disgraced() && toneOf(p.Opening) != lang.Positive
	switch {
	case tone == lang.Positive && (displeased || unreconciled):
		return lang.Neutral
	case tone == lang.Negative && !displeased && s.known.innocence() > 0:
		return lang.Neutral // there is nothing left to be angry about in public
	default:
		return tone
	}
}

// onNews drafts a post about the round's news, if any of it is serious or has lines written for it.
func (s script) onNews(news []item, tone lang.Sentiment, answer sim.Verdict) (draft, bool) {
	offended := answer <= -1
	for _, it := range news {
		line, written := s.own(it.lines)
		fits := !s.known.overturned || it.origin == cleared && it.serious() || it.damaging() && s.scene.Persona.Role != presets.Victim
		switch {
		case written && fits && (it.serious() || !offended):
			// A written line says how the persona takes the news, however it stood before.
			if it.verdict <= -1 {
				tone = lang.Negative
			} else if it.verdict >= noticeable && tone == lang.Negative || it.verdict < noticeable && tone == lang.Positive {
				tone = lang.Neutral
			}
			return draft{line: line, tone: tone, needsOpener: offended, complete: !offended && it.origin == cleared}, true
		case !it.serious():
			continue
		}
		tails := s.lines.Shaken
		switch {
		case it.origin == cleared:
			tails = s.lines.Cleared
			if tone == lang.Negative || s.scene.Persona.Role == presets.Victim || s.known.guilty() {
				tone = lang.Neutral
			}
		case tone != lang.Negative:
			tone = lang.Neutral
		case it.origin == confessed:
			tails = s.lines.Confessed
		default:
			tails = s.lines.Exposed
		}
		line = s.join(s.headline(it), s.pick(nil, tails, s.lines.byTone(tone)))
		return draft{line: line, tone: tone, needsOpener: offended, complete: !offended && it.origin == cleared}, true
	}
	return draft{}, false
}

// onAnswer drafts a post about the statement. A persona's own lines were written for where it stood
// at first and for what was known then, so they serve only while they still fit.
func (s script) onAnswer(tone lang.Sentiment, answer sim.Verdict) draft {
	p := s.scene.Persona
	own, opening := p.Lines, toneOf(p.Opening)
	if s.known.guilty() && opening != lang.Negative || (tone == lang.Negative) != (opening == lang.Negative) {
		own.Same = nil
	}
	if s.known.disgraced() {
		own.Better = nil
	}
	silence := s.scene.Statement == ""
	if s.known.disproved() || silence { // they speak of what was said, and so do not fit a silence
		own = presets.Lines{}
	}
	general := s.lines.byTone(tone)
	switch {
	case silence && tone == lang.Negative:
		return draft{line: s.pick(nil, s.lines.Against, general), tone: tone, needsOpener: true}
	case answer <= -noticeable && p.Stance >= 0 && p.AtStake() == presets.Money && reading.ReadOnce(s.scene.Statement).With(s.scene.ReadAs).Merit > 0:
		return draft{line: s.pick(nil, s.lines.Same), tone: lang.Neutral} // it minds the cost, not the manner
	case answer <= -noticeable && tone == lang.Negative:
		return draft{line: s.pick(own.Worse, general), tone: tone}
	case answer >= noticeable && tone != lang.Negative && !s.known.disgraced():
		return draft{line: s.pick(own.Better, s.lines.Better), tone: tone}
	case tone == lang.Negative:
		return draft{line: s.pick(own.Same, s.lines.Against, general), tone: tone, needsOpener: answer >= noticeable}
	case tone == lang.Positive:
		if line, written := s.own(own.Same); written {
			return draft{line: line, tone: lang.Neutral} // such lines wait and see
		}
		return draft{line: s.pick(nil, s.lines.Loyal, general), tone: tone}
	default:
		return draft{line: s.pick(own.Same, general), tone: tone, needsOpener: answer*answer >= noticeable*noticeable}
	}
}

// thought counts through the rounds and the role's personas, since thoughts are never heard.
func (s script) thought(answer sim.Verdict, move reading.Move, news []item) string {
	heads := byVerdict(answer, s.Thoughts.Worse, s.Thoughts.Same, s.Thoughts.Better)
	if len(news) > 0 && news[0].serious() {
		heads = byVerdict(news[0].verdict, s.Thoughts.BadNews, heads, s.Thoughts.GoodNews)
	}
	tails := s.lines.Private
	turn := s.shuffle("thought"+string(s.scene.Persona.Role), len(heads)*len(tails)) + s.scene.Round*cmp.Or(s.scene.Script.Peers, 1) + s.scene.Script.Rank
	return strings.ReplaceAll(heads[turn%len(heads)], "{move}", s.Moves[move.Kind]) + s.Space + tails[turn%len(tails)]
}
