package offline

import (
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// This file holds the sentences that may stand before or after a post's main line. Each function
// returns nothing if it has nothing new to say.

// opener is a sentence about a move of the statement. It is a grudging one if the persona liked the
// answer and still holds something against the organisation.
func (s script) opener(verdict sim.Verdict, move reading.Move, grudging bool) string {
	const longestQuote = 72
	welcome := move.Kind.Helps() && move.Kind != reading.Information
	var frames []string
	switch {
	case welcome && verdict >= noticeable && grudging:
		frames = s.lines.Grudging
	case welcome && verdict >= noticeable:
		frames = s.lines.Good
	case !welcome && (verdict <= -noticeable || verdict < 0 && s.known.innocence() == 0):
		frames = s.lines.Bad
	}
	quote := quotable(move.Words, longestQuote)
	for _, i := range s.hand(len(frames)) {
		if frame := frames[i]; s.unused(frame) && (quote != "" || !strings.Contains(frame, "{quote}")) {
			return strings.NewReplacer("{move}", s.Moves[move.Kind], "{quote}", quote).Replace(frame)
		}
	}
	return ""
}

// unused reports whether a frame has yet to be posted, whatever filled it.
func (s script) unused(frame string) bool {
	before, after, _ := strings.Cut(strings.Replace(frame, "{quote}", "{move}", 1), "{move}")
	return s.uses(before) == 0 || s.uses(after) == 0
}

// remark deals a few frames that suit any role round the first seats of the cast, so that some
// personas mention a thing and no two in the same words.
func (s script) remark(frames []string, quote string) string {
	const seats, speakers = 6, 2
	seat, start := s.scene.Persona.Number, speakers*s.scene.Round+s.shuffle("remark", seats)
	turn := (seat + start) % seats
	frame := frames[(start+turn)%len(frames)]
	if seat >= seats || turn >= speakers || quote == "" || !s.unused(frame) {
		return ""
	}
	return strings.ReplaceAll(frame, "{quote}", quote)
}

// headline names a piece of news.
func (s script) headline(it item) string {
	const longestQuote = 130
	sentences := lang.Sentences(it.text)
	if len(sentences) == 0 {
		return ""
	}
	return s.remark(s.Remarks.News, quotable(sentences[0], longestQuote))
}

// reminder brings up an action that has just failed, or a promise that is overdue and that the
// statement does not report on.
func (s script) reminder(findings []sim.Finding) string {
	recent := func(kind sim.Cause) (sim.Consequence, bool) {
		return lists.Find(s.scene.Record, func(c sim.Consequence) bool { return c.Kind == kind && c.Round >= s.scene.Round-1 })
	}
	if failure, found := recent(sim.Botched); found {
		return s.remark(s.Remarks.Botched, excerpt(failure.Quote))
	}
	for _, promise := range s.scene.Promises {
		_, reported := lists.Find(findings, func(f sim.Finding) bool { return f.Kind == sim.Delivery && f.Keeps == promise.Number })
		if promise.Due > 0 && promise.Due <= s.scene.Round && !reported {
			return s.remark(s.Remarks.Overdue, excerpt(promise.Quote))
		}
	}
	broken, _ := recent(sim.Broken)
	return s.remark(s.Remarks.Overdue, excerpt(broken.Quote))
}

// objection says why someone who counts the cost dislikes a generous statement.
func (s script) objection(verdict sim.Verdict, move reading.Move) string {
	p := s.scene.Persona
	frame := s.Remarks.Costly[(p.Number+s.scene.Round)%len(s.Remarks.Costly)]
	if p.AtStake() != presets.Money || verdict > -noticeable || !move.Kind.Helps() || move.Kind == reading.Information || !s.fresh(frame) {
		return ""
	}
	return frame
}

// citation lets one sober opinion leader a round quote a passage, whose number it returns.
func (s script) citation() (sentence string, passage int) {
	const shortestQuote, longestQuote = 30, 180
	style := s.scene.Persona.DecisionStyle
	if s.scene.Persona.Role != "kol" || style != "" && style != "rational" || len(s.hand(1)) == 0 {
		return "", 0
	}
	for i, p := range s.scene.Passages {
		// Only a passage's first sentence can be counted on to make sense alone.
		sentences := lang.Sentences(p.Text)
		if len(sentences) == 0 || lang.Of(p.Text) != s.scene.Lang {
			continue
		}
		if quote := quotable(sentences[0], longestQuote); len(quote) >= shortestQuote && s.fresh(quote) {
			return strings.NewReplacer("{source}", p.Source, "{quote}", quote).Replace(s.Cite), i + 1
		}
	}
	return "", 0
}
