package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/app/playbook"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

// Reader finds the checks that sentences ask for.
type Reader struct {
	// Asker is nil offline.
	Asker *prompt.Asker
}

// State makes an objective of each line. One that is known keeps its check, which may have been corrected.
func (r Reader) State(ctx context.Context, typed []string, known []sim.Objective) ([]sim.Objective, error) {
	lines, err := tidy(typed)
	if err != nil {
		return nil, err
	}
	with := func(line string) func(sim.Objective) bool {
		return func(o sim.Objective) bool { return o.Text == line }
	}
	read, err := r.read(ctx, view{Lines: lists.Without(lines, func(line string) bool { return slices.ContainsFunc(known, with(line)) })})
	objectives := make([]sim.Objective, len(lines))
	for i, line := range lines {
		objectives[i], _ = lists.Find(slices.Concat(known, read), with(line))
		objectives[i].Text = line
	}
	return objectives, err
}

// Draw picks objectives from a crisis plan, given in parts that may overlap. Each is one of the plan's own sentences.
func (r Reader) Draw(ctx context.Context, name string, parts ...string) ([]sim.Objective, error) {
	const mostRead = 250
	lines := sentencesOf(parts)
	if r.Asker != nil && len(lines) > mostRead {
		lines = likeliest(lines, mostRead)
	}
	objectives, err := r.read(ctx, view{Lines: lines, Choose: MaxObjectives})
	switch {
	case err != nil || len(objectives) > 0:
		return objectives, err
	case r.Asker == nil:
		return nil, i18n.NewProblem("plan.none_by_rule", name)
	}
	return nil, i18n.NewProblem("plan.none", name)
}

// sentencesOf leaves out repeats, and the marks of lists, headings and emphasis.
func sentencesOf(parts []string) (sentences []string) {
	const shortest = 12 // bytes, which lets a Han character stand for three letters
	seen := map[string]bool{}
	for _, part := range parts {
		for line := range strings.Lines(lang.Unwrap(markless.Replace(part))) {
			for _, sentence := range lang.Sentences(strings.Join(playbook.List(line), "")) {
				if sentence = lang.Clip(sentence, MaxLength); len(sentence) >= shortest && !seen[sentence] {
					seen[sentence], sentences = true, append(sentences, sentence)
				}
			}
		}
	}
	return sentences
}

var markless = strings.NewReplacer("**", "", "|", " ")

// likeliest keeps, in their order, the sentences of a long plan that most look like rules for a crisis team.
func likeliest(lines []string, most int) []string {
	weights := map[string]int{}
	for _, line := range lines {
		weights[line] = weightOf(line)
	}
	ranked := slices.SortedStableFunc(slices.Values(lines), func(a, b string) int { return cmp.Compare(weights[b], weights[a]) })
	return lists.Without(lines, func(line string) bool { return !slices.Contains(ranked[:most], line) })
}

// A view is numbered lines. Choose, if set, is how many of them at most to pick; otherwise all are objectives.
type view struct {
	Lines  []string
	Choose int
}

func (r Reader) read(ctx context.Context, v view) (objectives []sim.Objective, _ error) {
	read, err := r.answer(ctx, v)
	for _, o := range read {
		same := func(other sim.Objective) bool {
			sameText := other.Text == o.Text
			other.Text = o.Text
			return sameText || v.Choose > 0 && o.Check != "" && other == o
		}
		if len(objectives) < MaxObjectives && !slices.ContainsFunc(objectives, same) {
			objectives = append(objectives, o)
		}
	}
	return objectives, err
}

func (r Reader) answer(ctx context.Context, v view) (objectives []sim.Objective, _ error) {
	if r.Asker == nil || len(v.Lines) == 0 {
		for _, line := range v.Lines {
			if o := byRule(line); o.Check != "" {
				objectives = append(objectives, o)
			}
		}
		return objectives, nil
	}
	type answer struct {
		Objectives []struct {
			Line, Minutes int
			Check         sim.Check
			Party         presets.Party
			Role          string
		}
	}
	q := prompt.Question[view, answer]{
		Name: "objectives", Temperature: 0.1, MaxTokens: 700,
		Schema: prompt.Object(prompt.List("objectives", MaxObjectives, prompt.Object(
			prompt.Whole("line", 1, len(v.Lines)), prompt.OneOf("check", lists.Plus(sim.Checks, "other")),
			prompt.Whole("minutes", 0, maxMinutes), prompt.OneOf("party", lists.Plus(presets.Parties, "none")), prompt.Text("role"),
		))),
		// Lines go from the end, so that the rest keep their numbers.
		Shrink: func(v *view) bool {
			shorter := len(v.Lines) > MaxObjectives
			v.Lines = lists.First(v.Lines, max(len(v.Lines)*3/4, MaxObjectives))
			return shorter
		},
	}
	a, err := q.Ask(ctx, *r.Asker, v)
	for _, o := range a.Objectives {
		if o.Line < 1 || o.Line > len(v.Lines) {
			continue
		}
		line := v.Lines[o.Line-1]
		if o.Check == sim.SignedOff && !strings.Contains(lang.Fold(line), lang.Fold(o.Role)) { // a role that nobody wrote
			o.Check = ""
		}
		objectives = append(objectives, sound(sim.Objective{Text: line, Check: o.Check, Minutes: o.Minutes, Party: o.Party, Role: o.Role}))
	}
	return objectives, err
}
