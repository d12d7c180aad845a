package debrief

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/sim"
)

// A judgement is the part of a report that is not in the log. It is stored, so that it is paid for
// once and a report reads the same each time.
type judgement struct {
	// Basis tells what was judged. The judgement is void once that has changed.
	Basis string `json:"basis"`
	// Model is empty for a judgement by rule. Run counts the times that it was asked afresh.
	Model string `json:"model,omitempty"`
	Run   int    `json:"run"`
	// Cause identifies the action that asked for it afresh, so that a repeat can be ignored.
	Cause  string `json:"cause,omitempty"`
	Branch bool   `json:"branch,omitempty"`

	Assessments []Assessment `json:"assessments"`
	Advice      advice       `json:"advice"`
	// AdviceFailed is why the model's advice is missing, and AdviceUnrevised why it is a first draft.
	AdviceFailed    sim.Reason    `json:"advice_failed,omitempty"`
	AdviceUnrevised sim.Reason    `json:"advice_unrevised,omitempty"`
	Struck          int           `json:"struck"`
	Alternatives    []alternative `json:"roads,omitempty"`
	// Rulings are on the objectives that no check decides, by their words. Objectives can change after
	// the drill, so a missing ruling is asked for alone.
	Rulings       map[string]ruling `json:"rulings,omitempty"`
	RulingsFailed sim.Reason        `json:"rulings_failed,omitempty"`
}

// An alternative is the rehearsal of an option that lost.
type alternative struct {
	Round  int        `json:"round"`
	Letter string     `json:"letter"`
	Effect *Effect    `json:"effect,omitempty"`
	Failed sim.Reason `json:"failed,omitempty"`
}

// basis changes when a round is played or retried, and when a report's seal is lifted.
func (r *Report) basis() string {
	posts := 0
	for _, round := range r.Rounds {
		posts += lists.Count(round.Voices, func(v Voice) bool { return v.Post != "" })
	}
	return fmt.Sprintf("sealed=%t rounds=%d posts=%d", r.Sealed, len(r.Rounds), posts)
}

func (d Reporter) judgeOf(s *sim.State, r *Report, run int) judge {
	header := s.Header
	header.Trial = run + 1
	return judge{d.Voices.Asker(header), r, r.vetter(), d.Engine.Log}
}

// judge works out every part of a judgement at once. It rehearses no alternative that is known.
func (d Reporter) judge(ctx context.Context, s *sim.State, r *Report, model string, run int, known []alternative) (judgement, error) {
	j := judgement{Basis: r.basis(), Model: model, Run: run, Branch: s.Parent != "", Assessments: make([]Assessment, len(r.Rounds))}
	judge := d.judgeOf(s, r, run)

	group := safe.NewGroup()
	work := func(part func()) { group.Go(func() error { part(); return nil }) }
	struck := make([]int, len(r.Rounds))
	for i, round := range r.Rounds {
		if model == "" || round.Statement == "" {
			j.Assessments[i] = r.markByRule(round)
		} else {
			work(func() { j.Assessments[i], struck[i] = judge.mark(ctx, round) })
		}
	}
	if model != "" && len(r.Rounds) > 0 {
		work(func() {
			o := judge.advise(ctx)
			j.Advice, j.Struck, j.AdviceFailed, j.AdviceUnrevised = o.answer, o.struck, o.failed, o.unrevised
		})
		work(func() { j.Rulings, j.RulingsFailed = judge.rule(ctx, nil) })
	}
	if j.Alternatives = slices.Clone(known); j.Alternatives == nil && !r.Sealed {
		j.Alternatives = alternativesOf(s)
	}
	for i := range j.Alternatives {
		// A drill that was played with a model cannot be rehearsed without one.
		if j.Alternatives[i].Effect == nil && (s.Settings.Offline() || !d.Voices.Offline()) {
			work(func() { d.rehearse(ctx, s, &j.Alternatives[i]) })
		}
	}
	err := group.Wait()
	for _, n := range struck {
		j.Struck += n
	}
	return j, err
}

// alternativesOf lists the losing options that are worth rehearsing. With a model, which charges for each,
// those are the advisor's and the runner-up.
func alternativesOf(s *sim.State) (all []alternative) {
	for _, r := range s.Played() {
		runnerUp, _ := r.Alternative()
		for _, o := range r.Ballot.Options {
			if o.Letter != r.Statement.Letter && (s.Settings.Offline() || o.Author == nil || o.Letter == runnerUp.Letter) {
				all = append(all, alternative{Round: r.Number, Letter: o.Letter})
			}
		}
	}
	return all
}

func (d Reporter) rehearse(ctx context.Context, s *sim.State, alt *alternative) {
	statement, err := s.StatementOf(alt.Round, alt.Letter)
	var r *sim.Round
	if err == nil {
		r, err = d.Engine.Rehearse(ctx, s, alt.Round, statement, 1)
	}
	switch {
	case err != nil:
		alt.Failed = sim.ReasonOf(err)
	case len(r.Missing) > 0: // part of a public cannot be compared with the whole
		alt.Failed = r.Missing[0].Reason
	default:
		alt.Effect, alt.Failed = new(effectOf(s, r)), ""
	}
}

// A gap is a part of a judgement that the model failed to give.
type gap struct {
	part   string
	rounds []string
	reason sim.Reason
}

func (j judgement) gaps() (gaps []gap) {
	note := func(part string, round int, reason sim.Reason) {
		if reason == "" {
			return
		}
		i := slices.IndexFunc(gaps, func(g gap) bool { return g.part == part && g.reason == reason })
		if i < 0 {
			i, gaps = len(gaps), append(gaps, gap{part: part, reason: reason})
		}
		gaps[i].rounds = slices.Compact(append(gaps[i].rounds, fmt.Sprint(round)))
	}
	for i, a := range j.Assessments {
		note("marks", i+1, a.Failed)
		note("revision", i+1, a.Unrevised)
	}
	note("advice", 0, j.AdviceFailed)
	note("advice_revision", 0, j.AdviceUnrevised)
	for _, alt := range j.Alternatives {
		note("road", alt.Round, alt.Failed)
	}
	return gaps
}

// marked counts the statements that have a score.
func (j judgement) marked() int {
	return lists.Count(j.Assessments, func(a Assessment) bool { return a.Score != nil })
}

// failure is the reason for the first statement that has no marks, if there is one.
func (j judgement) failure() (reason sim.Reason) {
	for _, a := range j.Assessments {
		reason = cmp.Or(reason, a.Failed)
	}
	return reason
}

// addJudgement completes a report with its judgement, and with the next actions that have owners.
func (r *Report) addJudgement(j judgement, owned []Task) {
	l, words := r.layout(), i18n.In(r.Lang)
	for i := range r.Rounds {
		r.Rounds[i].Assessment = j.Assessments[i]
	}
	for _, alt := range j.Alternatives {
		round := r.Rounds[alt.Round-1]
		option := &round.Options[slices.IndexFunc(round.Options, func(o Option) bool { return o.Letter == alt.Letter })]
		if option.Effect = alt.Effect; alt.Effect != nil {
			option.Why = l.whyItDiffers(alt.Effect.Tally, round.Tally)
		}
	}
	r.Judge.Model = j.Model
	r.Judge.Struck += j.Struck
	for _, g := range j.gaps() {
		missing := words.T("debrief.gap."+g.part, len(g.rounds), words.List(g.rounds))
		r.Judge.Gaps = append(r.Judge.Gaps, words.Lang.Prose(missing, g.reason.In(r.Lang)))
	}
	if j.RulingsFailed != "" && len(r.unruled(j.Rulings)) > 0 {
		r.Judge.Gaps = append(r.Judge.Gaps, words.Lang.Prose(words.T("debrief.gap.objectives"), j.RulingsFailed.In(r.Lang)))
	}
	for i, o := range r.Objectives {
		r.Objectives[i] = l.decide(o.Objective, j)
	}
	r.Turns, r.Findings = r.turns(), l.findings()
	r.Chronology = l.chronology()
	r.Verdict = r.verdict(overall(j.Assessments), j.Advice.Summary)

	r.Lessons, r.Tasks = []string{}, []Task{}
	if len(r.Rounds) == 0 {
		return
	}
	if j.Model == "" {
		j.Advice = r.adviseByRule()
	}
	r.Lessons = append(r.Lessons, j.Advice.Lessons...)
	for _, text := range j.Advice.Actions {
		r.Tasks = append(r.Tasks, Task{Text: text})
	}
	// What someone has taken on stays in the report, even if a later judge no longer suggests it.
	for _, task := range owned {
		if i := slices.IndexFunc(r.Tasks, func(t Task) bool { return t.Text == task.Text }); i >= 0 {
			r.Tasks[i] = task
		} else {
			r.Tasks = append(r.Tasks, task)
		}
	}
}
