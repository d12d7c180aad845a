package offline

import (
	"math"
	"regexp"
	"slices"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

var (
	// absolute matches, in folded text, a claim that allows no exception.
	absolute = regexp.MustCompile(`\b(never|always|nobody|no one|none of|at no (time|point)|no (evidence|risk|danger|indication)|zero|guarantee\w*|isolated|` +
		`(completely|fully|entirely|totally|perfectly) (safe|secure|compliant|resolved|contained|restored)|all (of )?our \w+ (is|are))\b|100 ?%|` +
		`从未|从来没|从不|绝无|绝对|始终|一贯|百分之百|没有任何|不存在任何|未发现任何|无一|个例|个别现象|完全(安全|符合|合规)|(全部|均)(合格|符合)`)
	// everyday words are in nearly every statement, and do not show that one is about a fact.
	everyday = regexp.MustCompile(`^(customer|company|people?|team|were?|when|what|which|would|could|after|befor|may|more?|than|them|also|any|into|onli?y?|on|out|som|thes|thos|` +
		`公司|用户|客户|顾客|消费|相关|目前|进行|情况|问题|没有|我们)$`)
)

// tones are the moves that make each fault of tone.
var tones = []struct {
	kind  sim.EntryKind
	moves []reading.Kind
}{
	{sim.NonApology, []reading.Kind{reading.NonApology}},
	{sim.Blaming, []reading.Kind{reading.Blame, reading.Scapegoat}},
	{sim.Threatening, []reading.Kind{reading.Threat}},
}

// draftFindings reads a draft. Only a fact with cues can show a sentence to be untrue: from shared words
// alone, rules cannot tell a contradiction from a restatement.
func (a audit) draftFindings() []sim.Finding {
	facts := a.view.Facts
	a.view.Facts = lists.Without(facts, func(f presets.Fact) bool { return len(f.Cues) == 0 })
	findings := a.findings()
	for i, f := range findings {
		fact, tied := lists.Find(facts, func(fact presets.Fact) bool { return fact.ID == f.Fact })
		switch {
		case tied && fact.Clears == (f.Kind == sim.Admission):
			findings[i].Truth = sim.Untrue
		case tied:
			findings[i].Truth = sim.Supported
		case a.Makes(f.Sentence, reading.Threat, reading.Blame): // they deny nothing that could be checked
		case f.Kind == sim.Denial || f.Kind == sim.Claim && a.Makes(f.Sentence, reading.Reassurance):
			findings[i].Truth = sim.Unchecked
		}
	}
	for i, sentence := range a.Sentences {
		note := func(kind sim.EntryKind, fact string, truth sim.Truth) {
			findings = append(findings, sim.Finding{Sentence: i, Kind: kind, Fact: fact, DraftFinding: sim.DraftFinding{Truth: truth}})
		}
		if fact, related := nearestFact(sentence, facts); related {
			note(sim.Claim, fact.ID, sim.Related)
		}
		if absolute.MatchString(lang.Fold(sentence)) && !reading.Unsure.In(sentence) {
			note(sim.Claim, "", sim.Unchecked)
		}
		for _, tone := range tones {
			if a.Makes(i, tone.moves...) {
				note(tone.kind, "", sim.NoClaim)
			}
		}
	}
	return findings
}

// nearestFact finds the fact with which a sentence shares most. A word counts for less the more facts have
// it, and the longer the fact is.
func nearestFact(sentence string, facts []presets.Fact) (nearest presets.Fact, found bool) {
	shared, factsWith := make([][]string, len(facts)), map[string]float64{}
	for i, fact := range facts {
		shared[i] = slices.DeleteFunc(reading.SharedWords(sentence, fact.Text), everyday.MatchString)
		for _, word := range shared[i] {
			factsWith[word]++
		}
	}
	most := 0.0
	for i, words := range shared {
		weight := 0.0
		for _, word := range words {
			weight += 1 / factsWith[word] / math.Sqrt(float64(len(facts[i].Text)))
		}
		if weight > most {
			nearest, most = facts[i], weight
		}
	}
	return nearest, most > 0
}

// Questions lists what a press conference would ask after a statement, with what that leaves open first.
func Questions(l lang.Lang, statement string) []string {
	book := talkbooks[l]()
	var open, touched []string
	for _, t := range book.Topics {
		switch {
		case t.Closed:
		case book.speaksTo(t, statement):
			touched = append(touched, t.Ask[len(t.Ask)-1])
		default:
			open = append(open, t.Ask[0])
		}
	}
	return append(open, touched...)
}
