package debrief

import (
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/prompt"
	"crisisdrill/sim/reading"
)

// draftCriteria are the parts of the rubric that a draft's words alone can meet.
var draftCriteria = []Criterion{Responsibility, Empathy, Remedy, Evidence}

// Draft is a statement that is not yet published, with what the judge may know of its case.
type Draft struct {
	Briefing string
	// Facts are those that only the team knows.
	Facts     []presets.Fact
	Sentences []string
}

// Mark has the model mark the draft in one call. Untold are the facts that it had better tell first.
func (d Draft) Mark(ctx context.Context, asker prompt.Asker) (marks []Mark, untold []presets.Fact, _ error) {
	const mostUntold = 3
	type answer struct {
		Marks  map[Criterion]struct{ Level, Reason string }
		Untold []int
	}
	var parts []prompt.Field
	for _, criterion := range draftCriteria {
		parts = append(parts, prompt.Field{Name: string(criterion), Schema: prompt.Object(prompt.OneOf("level", levelNames), prompt.Text("reason"))})
	}
	a, err := prompt.Question[Draft, answer]{
		Name: "judge_draft", Temperature: temperature, MaxTokens: 600, Needs: d.Sentences,
		Schema: prompt.Object(
			prompt.Field{Name: "marks", Schema: prompt.Object(parts...)},
			prompt.List("untold", mostUntold, prompt.Whole("", 0, len(d.Facts)).Schema),
		),
	}.Ask(ctx, asker, d)
	if err != nil {
		return nil, nil, err
	}
	for _, criterion := range draftCriteria {
		mark := a.Marks[criterion]
		marks = append(marks, Mark{Criterion: criterion, Level: Level(slices.Index(levelNames, mark.Level)), Reason: strings.TrimSpace(mark.Reason)})
	}
	for i, number := range a.Untold {
		if number >= 1 && number <= len(d.Facts) && !slices.Contains(lists.First(a.Untold, i), number) {
			untold = append(untold, d.Facts[number-1])
		}
	}
	return marks, untold, nil
}

// MarkByRule is Mark without a model.
func (d Draft) MarkByRule(words i18n.Words) (marks []Mark) {
	read, blank := reading.ReadSentences(d.Sentences), &Report{Appendix: &Appendix{}}
	for _, criterion := range draftCriteria {
		mark := blank.measure(words, Round{}, read, criterion)
		if mark.Criterion = criterion; mark.Level == Harmful {
			mark.Reason = "" // it says what does harm, and not what is lacking
		}
		marks = append(marks, mark)
	}
	return marks
}
