package factcheck

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Sentence is one sentence of a draft, word for word.
type Sentence struct {
	Text string `json:"text"`
	// Flags has the gravest first, and is never nil.
	Flags []Flag `json:"flags"`
}

// Flag is one thing that a sentence's author must see. The model wrote none of its words.
type Flag struct {
	Kind  Kind   `json:"kind"`
	Cause Cause  `json:"cause"`
	Why   string `json:"why"`
	// Words is the part of the sentence concerned, if not all.
	Words string `json:"words,omitempty"`
	// Fact is what the words were held against, and Private says that it is not public.
	Fact    string `json:"fact,omitempty"`
	Private bool   `json:"private,omitempty"`
	// When is a promise's time, as the sentence gives it.
	When string `json:"when,omitempty"`
}

// Kind is a sort of flag.
type Kind string

// The kinds.
const (
	False      Kind = "false"
	Threat     Kind = "threat"
	Blame      Kind = "blame"
	NonApology Kind = "non_apology"
	Blank      Kind = "blank"
	Check      Kind = "check"
	Liability  Kind = "liability"
	Promise    Kind = "promise"
)

var gravestFirst = []Kind{False, Threat, Blame, NonApology, Blank, Check, Liability, Promise}

// Rank counts from 0 for the gravest kind.
func (k Kind) Rank() int { return slices.Index(gravestFirst, k) }

// In names the kind.
func (k Kind) In(words i18n.Words) string { return words.T("pretest.kind." + string(k)) }

// Cause is why a flag was raised. A kind that has only one cause gives it its own name.
type Cause string

// The causes of the other kinds.
const (
	Contradicts       Cause = "contradicts"
	ContradictsPublic Cause = "contradicts_public"
	ContradictsHidden Cause = "contradicts_hidden"
	Misleading        Cause = "misleading"
	Touches           Cause = "touches"
	Unchecked         Cause = "unchecked"
	Admits            Cause = "admits"
	Tells             Cause = "tells"
	Dated             Cause = "dated"
	Undated           Cause = "undated"
)

// In explains the cause, without the words that it is about.
func (c Cause) In(words i18n.Words) string { return words.T("pretest.why." + string(c)) }

// Has reports whether the sentence has a flag of any of these kinds.
func (s Sentence) Has(kinds ...Kind) bool {
	return slices.ContainsFunc(s.Flags, func(f Flag) bool { return slices.Contains(kinds, f.Kind) })
}

// Kinds names the kinds of the sentence's flags, on one line.
func (s Sentence) Kinds(words i18n.Words) string {
	var names []string
	for _, f := range s.Flags {
		names = append(names, f.Kind.In(words))
	}
	return strings.Join(slices.Compact(names), " · ")
}

// Reasons explains each of the sentence's flags. Where there are several, each says which words it is about.
func (s Sentence) Reasons(words i18n.Words) (reasons []string) {
	if len(s.Flags) == 1 {
		return []string{s.Flags[0].Why}
	}
	const room = 40 // the whole sentence stands beside it
	for _, f := range s.Flags {
		if f.Words != "" {
			f.Why = words.T("pretest.part", lang.Excerpt(f.Words, room), f.Why)
		}
		reasons = append(reasons, "• "+f.Why)
	}
	return reasons
}

// Count counts the sentences that have a flag of any of these kinds.
func Count(sentences []Sentence, kinds ...Kind) int {
	return lists.Count(sentences, func(s Sentence) bool { return s.Has(kinds...) })
}

// Cites reports whether any flag quotes a fact.
func Cites(sentences []Sentence, fact string) bool {
	return slices.ContainsFunc(sentences, func(s Sentence) bool {
		return slices.ContainsFunc(s.Flags, func(f Flag) bool { return f.Fact == fact })
	})
}

// Checker checks drafts.
type Checker struct {
	Facts
	Auditor sim.Voice
	Lang    lang.Lang
	// Words are those in which flags are explained.
	Words i18n.Words
}

// Check returns every sentence of a draft, with its flags. It makes one call.
func (c Checker) Check(ctx context.Context, draft string) ([]Sentence, error) {
	view := sim.AuditView{
		Story: sim.Story{Setting: sim.Setting{Lang: c.Lang, Briefing: c.Briefing()}, Round: 1},
		Facts: slices.Concat(c.Private, c.Hidden), Sentences: lang.Sentences(draft), Draft: &sim.DraftView{Public: c.Public},
	}
	findings, err := c.Auditor.Audit(ctx, view)
	if err != nil {
		return nil, err
	}
	sentences := make([]Sentence, len(view.Sentences))
	for i, text := range view.Sentences {
		var flags []Flag
		for _, f := range findings {
			if f.Sentence == i {
				flags = append(flags, c.flagsOf(text, f)...)
			}
		}
		sentences[i] = Sentence{text, c.explained(tidied(flags))}
	}
	c.flagBlanks(draft, sentences)
	return sentences, nil
}

// flagsOf gives the flag for how a finding stands to the facts, and the one for what its words do.
func (c Checker) flagsOf(sentence string, f sim.Finding) (flags []Flag) {
	cited := func(fact presets.Fact) bool { return fact.ID == f.Fact }
	fact, known := lists.Find(slices.Concat(c.Private, c.Public), cited)
	private, part := slices.ContainsFunc(c.Private, cited), partOf(sentence, f.Words)
	note := func(kind Kind, cause Cause) { flags = append(flags, Flag{Kind: kind, Cause: cause, Words: part}) }
	cite := func(kind Kind, cause Cause) {
		flags = append(flags, Flag{Kind: kind, Cause: cause, Words: part, Fact: fact.Text, Private: private})
	}
	switch untrue := f.Truth == sim.Untrue; {
	case untrue && private:
		cite(False, Contradicts)
	case untrue && known:
		cite(False, ContradictsPublic)
	case untrue && slices.ContainsFunc(c.Hidden, cited):
		note(False, ContradictsHidden)
	case f.Truth == sim.Misleading && known:
		cite(Check, Misleading)
	case f.Truth == sim.Related && known:
		cite(Check, Touches)
	case untrue, f.Truth == sim.Misleading, f.Truth == sim.Unchecked: // nothing is called false without a fact to show for it
		note(Check, Unchecked)
	}
	switch f.Kind {
	case sim.Promise:
		when := partOf(sentence, f.When)
		if when == "" && (f.When != "" || f.Hours > 0) {
			when = cmp.Or(c.Words.List(deadlinesIn(sentence)), sentence)
		}
		if note(Promise, Undated); when != "" {
			flags[len(flags)-1].Cause, flags[len(flags)-1].When = Dated, when
		}
	case sim.Admission:
		if private && f.Truth == sim.Supported {
			cite(Liability, Tells)
		} else {
			note(Liability, Admits)
		}
	case sim.NonApology, sim.Blaming, sim.Threatening:
		note(Kind(f.Kind), Cause(f.Kind))
	}
	return flags
}

// partOf returns words if they are copied from a sentence, and are not the whole of it.
func partOf(sentence, words string) string {
	const stops = " .,;!?。，；！？"
	if words = strings.Trim(words, stops); !strings.Contains(sentence, words) || words == strings.Trim(sentence, stops) {
		return ""
	}
	return words
}

// tidied sorts one sentence's flags, and drops those that another makes needless.
func tidied(flags []Flag) []Flag {
	slices.SortStableFunc(flags, func(a, b Flag) int { return a.Kind.Rank() - b.Kind.Rank() })
	kept := []Flag{}
	for _, f := range flags {
		if !slices.ContainsFunc(kept, func(k Flag) bool {
			repeats := k.Cause == f.Cause && k.Fact == f.Fact && (f.Kind != Promise || k.Words == f.Words)
			settled := k.Kind == False && f.Kind == Check && (f.Words == "" || f.Words == k.Words)
			return repeats || settled
		}) {
			kept = append(kept, f)
		}
	}
	return kept
}

func (c Checker) explained(flags []Flag) []Flag {
	for i, f := range flags {
		flags[i].Why = f.Cause.In(c.Words)
		if quoted := cmp.Or(f.Fact, f.When); quoted != "" {
			flags[i].Why = c.Words.T("pretest.cited", flags[i].Why, quoted)
		}
	}
	return flags
}

// flagBlanks flags the sentence in which each blank begins. A blank may hold a full stop.
func (c Checker) flagBlanks(draft string, sentences []Sentence) {
	blanks, i := blankPattern.FindAllStringIndex(draft, -1), 0
	for end := range lang.SentenceEnds(draft) {
		var found []string
		for ; len(blanks) > 0 && blanks[0][0] < end; blanks = blanks[1:] {
			found = append(found, draft[blanks[0][0]:blanks[0][1]])
		}
		if found != nil {
			why := c.Words.T("pretest.cited", Cause(Blank).In(c.Words), strings.Join(found, " "))
			sentences[i].Flags = tidied(append(sentences[i].Flags, Flag{Kind: Blank, Cause: Cause(Blank), Why: why}))
		}
		i++
	}
}

// deadlinesIn lists a sentence's dates, except those that only describe a thing: "this month's fee".
func deadlinesIn(sentence string) []string {
	return lists.Without(datePattern.FindAllString(sentence, -1), func(date string) bool {
		return slices.ContainsFunc([]string{"'s", "’s", "的"}, func(of string) bool { return strings.Contains(sentence, date+of) })
	})
}
