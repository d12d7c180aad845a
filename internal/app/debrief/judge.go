package debrief

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"crisisdrill/internal/app/playbook"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

const (
	maxLessons = 3
	maxTasks   = 4
	// These keep prompts from growing with the cast and with the length of the drill.
	postsWeighed        = 8
	statementsRecalled  = 3
	entriesRecalled     = 16
	conferencesRecalled = 2
	exchangesRecalled   = 6
	temperature         = 0.2
)

// A judge puts a report's statements to a model.
type judge struct {
	asker  prompt.Asker
	report *Report
	vetter vetter
	log    *slog.Logger
}

// A view is what the judge reads before it gives an Answer.
type view[Answer any] struct {
	sim.Setting
	Facts  []Fact
	Ledger []Entry
	// Rounds are those to sum up, or those before the Round to mark.
	Rounds  []Round
	Actions []Action
	// Epilogue may be nil.
	Epilogue *Epilogue
	// Findings and Stakes are for the summary alone.
	Findings []Finding
	Stakes   []sim.Settlement
	// Conferences are those before the Round to mark, or all; each is cut to its first few exchanges.
	Conferences []Conference
	Round       Round
	Sentences   []string
	Posts       []Voice
	// Draft is the answer to revise, and Struck its sentences that failed the vetter.
	Draft  *Answer
	Struck []string
}

func newView[Answer any](r *Report, upTo int) view[Answer] {
	ledger := slices.DeleteFunc(slices.Clone(r.Ledger), func(e Entry) bool { return e.Round > upTo || e.Fate == Stood || e.Restated })
	var conferences []Conference
	for _, c := range r.Conferences {
		if c.Exchanges = lists.First(c.Exchanges, exchangesRecalled); c.Round <= upTo {
			conferences = append(conferences, c)
		}
	}
	return view[Answer]{
		Conferences: lists.Last(conferences, conferencesRecalled),
		Setting:     sim.Setting{Lang: r.Lang, Organisation: r.Organisation, Briefing: r.Briefing},
		Epilogue:    r.Epilogue, Facts: r.Facts, Ledger: lists.Last(ledger, entriesRecalled),
		Actions: lists.Last(slices.DeleteFunc(slices.Clone(r.Actions), func(a Action) bool { return a.Round > upTo || a.Outcome != sim.Done }), sim.MaxActions),
	}
}

// shrink never drops a post, since a draft cites them by number.
func (b *view[Answer]) shrink() bool {
	switch {
	case len(b.Conferences) > 0:
		b.Conferences = b.Conferences[1:]
	case len(b.Ledger) > 0:
		b.Ledger = b.Ledger[1:]
	case len(b.Rounds) > 1:
		b.Rounds = b.Rounds[1:]
	default:
		return false
	}
	return true
}

// An outcome is how far the judge got with one question.
type outcome[Answer any] struct {
	answer            Answer
	struck            int
	failed, unrevised sim.Reason
}

// deliberate has the model draft an answer, then criticise and revise it. Vet strikes out of an
// answer what the log does not bear out, and returns those sentences.
func deliberate[Answer any](ctx context.Context, j judge, q prompt.Question[view[Answer], Answer], fields []prompt.Field,
	b view[Answer], vet func(Answer) (Answer, []string),
) (o outcome[Answer]) {
	ask := func() (Answer, sim.Reason) {
		answer, err := q.Ask(ctx, j.asker, b)
		if err != nil {
			j.log.Warn("the judge's model failed", "drill", j.report.ID, "question", q.Name, "error", err)
			return answer, sim.ReasonOf(err)
		}
		return answer, ""
	}
	q.Schema, q.Temperature, q.Shrink = prompt.Object(fields...), temperature, (*view[Answer]).shrink
	draft, failed := ask()
	if failed != "" {
		return outcome[Answer]{failed: failed}
	}
	var struck []string
	o.answer, struck = vet(draft)
	b.Struck = slices.Compact(slices.Sorted(slices.Values(struck)))
	q.Name, b.Draft = q.Name+"_revise", &draft
	q.Schema = prompt.Object(slices.Insert(fields, 0, prompt.Text("critique"))...)
	revised, unrevised := ask()
	if o.unrevised = unrevised; unrevised == "" {
		o.answer, struck = vet(revised)
	}
	o.struck = len(struck)
	return o
}

// marking is the model's answer on one statement.
type marking struct{ Marks map[Criterion]draftMark }

type draftMark struct {
	// Sentence and Post are numbers from 1, or zero for none.
	Sentence, Post        int
	Reason, Level, Better string
}

// Criteria lets a prompt list the marks in the rubric's order.
func (marking) Criteria() []Criterion { return worded }

// mark judges one statement, and counts the sentences that were struck out.
func (j judge) mark(ctx context.Context, round Round) (_ Assessment, struck int) {
	b := newView[marking](j.report, round.Number)
	b.Round, b.Sentences, b.Posts = round, lang.Sentences(round.Statement), loudest(round, postsWeighed)
	b.Rounds = lists.Last(j.report.Rounds[:round.Number-1], statementsRecalled)

	var parts []prompt.Field
	for _, criterion := range worded {
		parts = append(parts, prompt.Field{Name: string(criterion), Schema: prompt.Object(
			prompt.Whole("sentence", 0, len(b.Sentences)), prompt.Whole("post", 0, len(b.Posts)),
			prompt.Text("reason"), prompt.OneOf("level", levelNames), prompt.Text("better"),
		)})
	}
	q := prompt.Question[view[marking], marking]{Name: "judge", MaxTokens: 1400, Needs: b.Sentences, Check: func(m marking) (err error) {
		for _, criterion := range worded {
			err = errors.Join(err, j.asker.Prose(string(criterion)+".reason", m.Marks[criterion].Reason))
		}
		return err
	}}
	o := deliberate(ctx, j, q, []prompt.Field{{Name: "marks", Schema: prompt.Object(parts...)}}, b, j.vetMarking)

	a := Assessment{Failed: o.failed, Unrevised: o.unrevised}
	for _, criterion := range worded {
		if f, marked := o.answer.Marks[criterion]; marked {
			post := lists.Numbered(b.Posts, f.Post)
			if slices.ContainsFunc(a.Marks, func(m Mark) bool { return m.Reaction.By == post.Name }) {
				post = Voice{} // once is enough
			}
			a.Marks = append(a.Marks, Mark{
				Criterion: criterion, Level: Level(slices.Index(levelNames, f.Level)), Reason: f.Reason,
				Sentence: lists.Numbered(b.Sentences, f.Sentence), Reaction: Citation{post.Name, post.Post}, Better: f.Better,
			})
		}
	}
	return j.report.assess(round, a), o.struck
}

func (j judge) vetMarking(m marking) (vetted marking, struck []string) {
	vetted.Marks = map[Criterion]draftMark{}
	for _, criterion := range worded {
		f := m.Marks[criterion]
		var fromReason, fromBetter []string
		f.Reason, fromReason = j.vetter.prose(f.Reason)
		f.Better, fromBetter = j.vetter.wording(unquoted(f.Better))
		vetted.Marks[criterion], struck = f, slices.Concat(struck, fromReason, fromBetter)
	}
	return vetted, struck
}

// unquoted takes off the marks that a model likes to put round the whole of a suggested wording.
func unquoted(text string) string {
	const marks = `"“”「」`
	text = strings.TrimSpace(text)
	if inner := strings.Trim(text, marks); !strings.ContainsAny(inner, marks) && strings.IndexAny(text, marks) == 0 {
		return inner
	}
	return text
}

// loudest returns the personas who reacted, those with the most sway first.
func loudest(round Round, most int) []Voice {
	voices := slices.DeleteFunc(slices.Clone(round.Voices), func(v Voice) bool { return v.Post == "" })
	slices.SortStableFunc(voices, func(a, b Voice) int { return cmp.Compare(b.Sway, a.Sway) })
	return lists.First(voices, most)
}

// advice is what is drawn from the drill as a whole.
type advice struct {
	Summary string   `json:"summary,omitempty"`
	Lessons []string `json:"lessons"`
	Actions []string `json:"actions"`
}

// advise sums up the drill. It does not see the marks, so that it need not wait for them.
func (j judge) advise(ctx context.Context) outcome[advice] {
	const postsPerRound = 2
	b := newView[advice](j.report, j.report.end.Round)
	b.Findings, b.Stakes = j.report.layout().findings(), j.report.Stakes
	for _, round := range j.report.Rounds {
		round.Voices = loudest(round, postsPerRound)
		b.Rounds = append(b.Rounds, round)
	}
	text := func() *jsonschema.Schema { return prompt.Text("").Schema }
	fields := []prompt.Field{prompt.Text("summary"), prompt.List("lessons", maxLessons, text()), prompt.List("actions", maxTasks, text())}
	q := prompt.Question[view[advice], advice]{Name: "verdict", MaxTokens: 1100, Check: func(a advice) error { return j.asker.Prose("summary", a.Summary) }}
	return deliberate(ctx, j, q, fields, b, j.vetAdvice)
}

func (j judge) vetAdvice(a advice) (vetted advice, struck []string) {
	vetted.Summary, struck = j.vetter.summary(a.Summary)
	// An item stands or falls whole: half a lesson may say the opposite.
	sound := func(items []string) (kept []string) {
		for _, item := range items {
			text, faulty := j.vetter.prose(item)
			text = lang.Clip(lang.OneLine(text), playbook.MaxLength)
			if struck = append(struck, faulty...); text != "" && len(faulty) == 0 && !slices.Contains(kept, text) {
				kept = append(kept, text)
			}
		}
		return kept
	}
	vetted.Lessons, vetted.Actions = sound(a.Lessons), sound(a.Actions)
	return vetted, struck
}
