package offline

import (
	"cmp"
	"fmt"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// An origin is how a piece of news came about.
type origin int

const (
	happened  origin = iota // an inject that reveals no fact
	cleared                 // a fact that speaks for the organisation
	confessed               // a damaging fact that the statement tells
	exposed                 // a damaging fact that someone else told
)

// An item is one piece of a round's news, as one persona takes it.
type item struct {
	origin origin
	// severity is empty for what only happened.
	severity presets.Severity
	// text is a fact's own words, or an inject's title.
	text    string
	verdict sim.Verdict
	// lines are those that the scenario wrote for the persona.
	lines []string
}

// factVerdict is the size of the usual verdict on a fact.
var factVerdict = map[presets.Severity]float64{presets.Minor: 0.7, presets.Serious: 1.4, presets.Grave: 2}

// rank is 0 for what only happened, and otherwise that of the fact's severity.
func (it item) rank() int {
	if it.origin == happened {
		return 0
	}
	return it.severity.Rank()
}

func (it item) damaging() bool { return it.origin == confessed || it.origin == exposed }

func (it item) serious() bool { return it.rank() >= presets.Serious.Rank() }

// newsFor lists what a round brings a persona, the weightiest first.
func newsFor(p presets.Persona, script sim.Script, told []presets.Fact) (news []item) {
	add := func(it item, usual float64, reactions presets.Reactions) {
		written := reactions.Of(p)
		if written.Verdict != nil {
			usual = *written.Verdict
		} else if p.AtStake() == presets.Amusement {
			usual *= shrug
		}
		it.verdict, it.lines = sim.Verdict(usual), written.Lines
		news = append(news, it)
	}
	for i, fact := range slices.Concat(script.Fresh, told) {
		it := item{origin: exposed, severity: fact.Severity.OrDefault(), text: fact.Text}
		usual := -factVerdict[it.severity]
		if fact.Clears {
			it.origin, usual = cleared, -usual
		} else if i >= len(script.Fresh) {
			it.origin = confessed
		}
		add(it, usual, fact.Reactions)
	}
	for _, inject := range script.Injects {
		add(item{text: inject.Title}, inject.Verdict, inject.Reactions)
	}
	slices.SortStableFunc(news, func(a, b item) int { return cmp.Or(b.rank()-a.rank(), int(b.origin-a.origin)) })
	return news
}

// verdictOnNews is the verdict on the weightiest item, so that a small piece of good news does not
// offset a cover-up. Among things that only happened, it is the strongest.
func verdictOnNews(news []item) (verdict sim.Verdict) {
	for _, it := range news {
		if it.origin != happened {
			return it.verdict
		}
		if it.verdict*it.verdict > verdict*verdict {
			verdict = it.verdict
		}
	}
	return verdict
}

// audits spares each persona of a round from auditing its statement afresh.
var audits, _ = lru.New[string, []sim.Finding](256) // fails only for a size below one

// findingsIn audits a scene's statement as the ledger will.
func findingsIn(scene sim.Scene) []sim.Finding {
	facts := slices.Concat(scene.Script.Known, scene.Script.Fresh, scene.Script.Hidden)
	key := fmt.Appendf(nil, "%q %q %q %v %v", scene.Statement, scene.Organisation, scene.Briefing, scene.ReadAs, scene.Promises)
	for _, f := range facts {
		key = fmt.Appendln(key, f.ID, f.Text, f.Cues, f.Belief.Cues, f.Clears, f.Severity, f.KnownBy)
	}
	if findings, known := audits.Get(string(key)); known {
		return findings
	}
	findings := findingsOf(sim.AuditView{Story: scene.Story, Facts: facts, Sentences: lang.Sentences(scene.Statement), ReadAs: scene.ReadAs})
	audits.Add(string(key), findings)
	return findings
}

// confessedIn lists the hidden facts that a scene's statement tells, each in the statement's own words,
// since those are all that the public has. Nobody can confess what they do not know.
func confessedIn(findings []sim.Finding, scene sim.Scene) (told []presets.Fact) {
	for _, fact := range scene.Script.Hidden {
		admission, admitted := lists.Find(findings, func(f sim.Finding) bool { return f.Kind == sim.Admission && f.Fact == fact.ID })
		if admitted && !fact.Clears && fact.KnownToTeam() {
			fact.Text = lang.Sentences(scene.Statement)[admission.Sentence]
			told = append(told, fact)
		}
	}
	return told
}

// evidence is what the public facts come to: the ranks of the worst that damages and of the best
// that clears, or zero.
type evidence struct {
	fault, proof int
	// overturned is set once the scenario's lines about other news cannot be trusted to fit: the whole
	// accusation has fallen, or half of it by a fact for which nobody wrote reactions.
	overturned bool
}

func evidenceOf(public ...[]presets.Fact) (e evidence) {
	for _, fact := range slices.Concat(public...) {
		if fact.Clears {
			e.proof = max(e.proof, fact.Severity.Rank())
			e.overturned = e.overturned || fact.Severity == presets.Grave || fact.Severity != presets.Minor && len(fact.Reactions) == 0
		} else {
			e.fault = max(e.fault, fact.Severity.Rank())
		}
	}
	return e
}

// guilty reports whether a serious fault is known, and disgraced whether a grave one is.
func (e evidence) guilty() bool    { return e.fault >= presets.Serious.Rank() }
func (e evidence) disgraced() bool { return e.fault == presets.Grave.Rank() }

// disproved reports whether the accusation can no longer be taken for granted, whatever else is known.
func (e evidence) disproved() bool { return e.proof >= presets.Serious.Rank() }

// innocence is how far the organisation has been cleared, from 0 to 1.
func (e evidence) innocence() float64 {
	if !e.disproved() || e.guilty() {
		return 0
	}
	return float64(e.proof-1) / 2
}

// closedFor reports whether someone in a role speaks as if the first accusation were behind them.
// Another fault keeps the others at it, but does not give a victim back the harm that was disproved.
func (e evidence) closedFor(role presets.RoleID) bool {
	return e.disproved() && (role == presets.Victim || !e.guilty())
}
