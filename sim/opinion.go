package sim

import (
	"cmp"
	"math"
	"slices"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/turn"
)

// This file and peers.go hold every figure that moves a stance; docs/simulation.md explains them.

// effect is a change in stance, on the open scale, and in trust. The persona's own make-up then scales it.
type effect struct{ stance, trust float64 }

func (e effect) times(factor float64) effect { return effect{e.stance * factor, e.trust * factor} }

var (
	// For each step of a verdict: losses come faster than gains.
	goodStep = effect{0.12, 0.04}
	badStep  = effect{-0.16, -0.10}

	// exposureCost is what a damaging fact costs when it comes from someone else.
	exposureCost = map[presets.Severity]effect{
		presets.Minor: {-0.12, -0.03}, presets.Serious: {-0.30, -0.08}, presets.Grave: {-0.60, -0.15},
	}
	// clearedShare is how much of the accusation a fact that clears undoes.
	clearedShare = map[presets.Severity]float64{presets.Minor: 0.15, presets.Serious: 0.5, presets.Grave: 1}

	lieCost     = effect{-0.15, -0.25}
	brokenCost  = effect{-0.15, -0.18}
	silenceCost = effect{-0.06, -0.05}
	keptGain    = effect{0.03, 0.06}
	ignoredCost = effect{-0.35, -0.12}
	// requestWeight is how much a request counts, by what rides on it, beside a statement with the same verdict.
	requestWeight = map[presets.Severity]float64{presets.Minor: 0.2, presets.Serious: 0.25, presets.Grave: 0.6}
	// These two are for the whole accusation, and shrink with the cleared share.
	vindicatedGain = effect{0.25, 0.15}
	needlessCost   = effect{-0.35, -0.10}
)

const (
	// Telling a fact at once costs toldShare of its exposure, and delayShare more for each round of delay.
	toldShare, delayShare, lateShare = 0.5, 0.15, 0.9
	// toldTrust is the trust earned by telling one's own bad news.
	toldTrust = 0.1
	// coverUpShare is the part of a fact's cost that is paid again for having lied about it.
	coverUpShare = 0.75
	// retractedShare is what is left of a lie's cost when the organisation corrects it itself.
	retractedShare = 0.5
	// badDayShare is the most that a good answer wins back of a fact's cost on the day.
	badDayShare = 0.7
	// beforeCrisis is where people stood before the accusation, and leastHarm the least that it cost anyone.
	beforeCrisis, leastHarm = 0.4, 0.15

	// How much other things count beside a statement with the same verdict.
	newsWeight, actionWeight = 0.6, 0.4
	// repetitionCost is the share of a gain that is lost by saying exactly the same again.
	repetitionCost = 0.75
	// moodLead is how far a mood can run ahead of a stance.
	moodLead = 0.2
	// consequenceCap is how many lies, promises or actions of one kind count in a round.
	consequenceCap = 2
)

// recovery bounds how far people come round, by the rank of the worst thing known: at best, a share
// of the way from where they began to a top stance. Rank 0 is an organisation that has been cleared.
var recovery = [...]struct{ share, top float64 }{{0.8, 1}, {0.5, 1}, {0.3, 0.9}, {0.4, 0}}

// unforgiven is the best that a victim of a grave fault comes to feel.
const unforgiven = -0.25

func verdictEffect(v Verdict) effect {
	if v < 0 {
		return badStep.times(float64(-v))
	}
	return goodStep.times(float64(v))
}

// ceiling is the stance, on the open scale, that a persona's gains come near while this is the record.
func (s *State) ceiling(p Persona, record []Consequence) float64 {
	accusation, worst := s.Scenario.Severity.Rank(), 0
	for _, c := range record {
		switch {
		case c.Kind == Exonerated && c.Severity == presets.Grave:
			accusation = 0
		case c.Kind == Exonerated && c.Severity == presets.Serious && accusation > 1:
			accusation--
		case c.damaging():
			worst = max(worst, c.Severity.Rank())
		}
	}
	bound := recovery[max(accusation, worst)]
	best := p.Opening + bound.share*max(bound.top-p.Opening, 0)
	if p.Role == presets.Victim && worst == presets.Grave.Rank() {
		best = min(best, unforgiven)
	}
	return unsquash(best)
}

// A swing gathers the pushes on one persona, on the open scale.
type swing struct {
	StanceChange
	persona Persona
	ceiling float64
	// factCost is what the serious facts that have just come out cost, as a positive number.
	factCost float64
}

func (s *State) swingOf(p Persona, record []Consequence) *swing {
	return &swing{
		StanceChange: StanceChange{Persona: p.ID, From: p.Stance, To: p.Stance, Trust: p.Trust, Feeling: p.Feeling},
		persona:      p,
		ceiling:      s.ceiling(p, record),
	}
}

func (w *swing) push(cause Cause, by float64) {
	if i := slices.IndexFunc(w.Pushes, func(p Push) bool { return p.Cause == cause }); i >= 0 {
		w.Pushes[i].By += by
	} else if by != 0 {
		w.Pushes = append(w.Pushes, Push{cause, by})
	}
}

// feel takes an effect as this persona would: by its role's sensitivity, and with any gain shrunk
// by distrust. It returns the push.
func (w *swing) feel(cause Cause, e effect) float64 {
	by := e.stance * w.persona.Role.Role().Sensitivity
	if by > 0 {
		by *= 0.5 + w.persona.Trust
	}
	w.push(cause, by)
	w.Trust = clamp(w.Trust+e.trust, 0, 1)
	return by
}

// suffer takes in a round's consequences. The persona's verdict on the news, if it gave one, says
// how hard a fact strikes it; the fact's severity and the way it came out say the rest.
func (w *swing) suffer(consequences []Consequence, news func(Consequence) (Verdict, bool)) {
	counted := map[Cause]int{}
	for _, c := range consequences {
		e := c.effect()
		verdict, judged := news(c)
		switch {
		case c.damaging():
			if judged {
				e.stance *= clamp(0.75-0.25*float64(verdict), 0.5, 1.2)
			}
			// A good answer can outweigh a small fault, or owning up to one would waste the answer.
			if cost := -w.feel(c.Kind, e); c.Severity != presets.Minor {
				w.factCost += cost
			}
		case c.Kind == Exonerated:
			e.stance = clearedShare[c.Severity] * max(beforeCrisis-unsquash(w.persona.Opening), leastHarm)
			if judged {
				e.stance *= clamp(0.5+float64(verdict)/3, 0, 1)
			}
			w.push(c.Kind, e.stance) // proof needs no trust
		default:
			// A scenario has only so many requests that matter, and each counts.
			if (c.Kind == Ignored || c.Kind == Handled) && c.Severity != presets.Minor {
				w.feel(c.Kind, e)
				break
			}
			if counted[c.Kind]++; counted[c.Kind] > consequenceCap {
				continue
			}
			w.feel(c.Kind, e)
		}
		if e.stance != 0 {
			w.Feeling = w.Feeling.After(Verdict(e.stance / -badStep.stance).bounded())
		}
	}
}

// effect is what a consequence does to a typical person. That of [Exonerated] depends on the person.
func (c Consequence) effect() effect {
	switch c.Kind {
	case Exposed:
		return exposureCost[c.Severity]
	case ToldFirst:
		share := min(toldShare+delayShare*float64(cmp.Or(c.Period, c.Round)-1), lateShare)
		return effect{exposureCost[c.Severity].stance * share, toldTrust}
	case Contradicted:
		e := effect{lieCost.stance + coverUpShare*exposureCost[c.Severity].stance, lieCost.trust}
		if c.Retracted {
			e = e.times(retractedShare)
		}
		return e
	case Vindicated:
		return vindicatedGain.times(clearedShare[c.Severity])
	case Needless:
		return needlessCost.times(clearedShare[c.Severity])
	case Acted:
		return verdictEffect(c.Merit).times(actionWeight)
	case Botched: // a bad deed is no better for having failed
		return verdictEffect(min(c.Merit, -0.5)).times(actionWeight)
	case Ignored:
		return ignoredCost.times(requestWeight[c.Severity])
	case Handled:
		return verdictEffect(c.Merit).times(requestWeight[c.Severity])
	case Kept:
		return keptGain
	case Broken:
		return brokenCost
	case Silence:
		return silenceCost
	default:
		return effect{}
	}
}

// Weight is the size of a consequence beside others of its kind, whose pushes are stored as one.
func (c Consequence) Weight() float64 { return math.Abs(c.effect().stance) }

// finish adds up the pushes. Losses count in full, and gains less and less as they near the ceiling.
func (w *swing) finish() StanceChange {
	isGain := func(p Push) bool { return p.By > 0 && p.Cause != OtherPosts }
	from := unsquash(w.From)
	low, gains, proof := from, 0.0, 0.0
	for _, push := range w.Pushes {
		switch {
		case !isGain(push):
			low += push.By
		case push.Cause == Exonerated:
			proof += push.By
			fallthrough
		default:
			gains += push.By
		}
	}
	won := 0.0
	if room := w.ceiling - low; room > 0 {
		won = room * -math.Expm1(-gains/room)
	}
	if w.factCost > 0 {
		won = min(won, badDayShare*w.factCost+proof)
	}

	// The pushes are stored on the shown scale. The nudge gives a slope where they cancel out.
	const nudge = 1e-9
	moved := low + won - from
	slope := (squash(from+moved+nudge) - squash(from)) / (moved + nudge)
	for i, push := range w.Pushes {
		if isGain(push) {
			push.By *= won / gains
		}
		w.Pushes[i].By = push.By * slope
	}
	if w.Pushes = lists.Without(w.Pushes, func(p Push) bool { return p.By == 0 }); len(w.Pushes) > 0 {
		w.To = squash(from + moved)
	}
	w.Feeling = w.Feeling.noBetterThan(w.To + moodLead)
	return w.StanceChange
}

// feltBy leaves out a vindication that a persona will not grant: being right does not excuse words
// that it found outrageous.
func (s *State) feltBy(p Persona, consequences []Consequence) []Consequence {
	return lists.Without(consequences, func(c Consequence) bool {
		if c.Kind != Vindicated {
			return false
		}
		then, _ := s.Round(s.Ledger[c.Entry-1].Round).Reaction(p.ID)
		return then.Verdict.Step() < -1
	})
}

// stanceChange works out what a round's posts so far do to a persona.
func (s *State) stanceChange(r *Round, p Persona) StanceChange {
	hears := s.listenerFor(p)
	record := s.consequences(r.Number+1, hears)
	fresh := s.feltBy(p, inRound(record, r.Number))
	w := s.swingOf(p, record)

	reaction, reacted := r.Reaction(p.ID)
	if reacted {
		e := verdictEffect(reaction.Verdict)
		if reaction.Verdict > 0 {
			e = e.times(1 - repetitionCost*s.repetition(r, hears))
		}
		if r.Statement.Silent() && reaction.Verdict < 0 {
			w.feel(Silence, e)
		} else {
			w.feel(TheStatement, e)
		}
		w.Feeling = w.Feeling.After(reaction.Verdict)
	}

	bad := slices.ContainsFunc(fresh, Consequence.damaging)
	good := slices.ContainsFunc(fresh, func(c Consequence) bool { return c.Kind == Exonerated })
	// One verdict on good and bad news together says little about either.
	w.suffer(fresh, func(Consequence) (Verdict, bool) { return reaction.News, reacted && bad != good })
	// A fact costs once, so news that repeats one moves nobody.
	if !bad && !good && slices.ContainsFunc(r.News, func(n News) bool { return len(n.Reveals) == 0 && n.Missed == "" && hears(r.Number, venueList(n.Venue)) }) {
		w.feel(TheNews, verdictEffect(reaction.News).times(newsWeight))
	}

	w.push(OtherPosts, s.peerPull(r, p))
	return w.finish()
}

// repetition is the greatest share, from 0 to 1, of a round's statement that one earlier statement held.
func (s *State) repetition(r *Round, hears listener) (most float64) {
	for _, earlier := range s.Rounds[:r.Number-1] {
		if hears(earlier.Number, earlier.Statement.To) {
			most = max(most, turn.Echo(r.Statement.Text, earlier.Statement.Text))
		}
	}
	return most
}
