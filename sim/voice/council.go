package voice

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim/council"
	"crisisdrill/sim/prompt"
)

var _ council.Voice = Voice{}

// Assemble makes advisors with opposed outlooks.
func (v Voice) Assemble(ctx context.Context, agenda council.Agenda) (advisors []council.Advisor, _ error) {
	type answer struct {
		Advisors []struct {
			Name, Title, Description string
			Emotion                  presets.Emotion
			Style                    presets.DecisionStyle
		}
	}
	list := prompt.Between("advisors", agenda.Seats, agenda.Seats, prompt.Object(
		prompt.Text("name"), prompt.Text("title"), prompt.Text("description"),
		prompt.OneOf("emotion", presets.Emotions), prompt.OneOf("style", presets.DecisionStyles),
	))
	a, err := prompt.Question[council.Agenda, answer]{
		Name: "council_assemble", Temperature: 0.85, MaxTokens: 1400, Needs: []string{agenda.Question}, Schema: prompt.Object(list),
		Check: func(a answer) error {
			taken := map[string]bool{"": true}
			for _, made := range a.Advisors {
				name := lang.Fold(lang.OneLine(made.Name))
				if taken[name] {
					return errors.New(i18n.In(v.asker.Lang).T("council.prompt.names"))
				}
				taken[name] = true
				if err := v.asker.Prose("description", made.Description); err != nil {
					return err
				}
			}
			return nil
		},
	}.Ask(ctx, v.asker, agenda)
	for _, made := range a.Advisors {
		advisors = append(advisors, council.Advisor{
			Name: lang.Clip(lang.OneLine(made.Name), presets.MaxName), Title: lang.OneLine(made.Title), Outlook: lang.OneLine(made.Description),
			Emotion: made.Emotion, DecisionStyle: made.Style,
		})
	}
	return advisors, err
}

// Queries gives what an advisor would search the web for.
func (v Voice) Queries(ctx context.Context, agenda council.Agenda) ([]string, error) {
	type answer struct{ Queries []string }
	list := prompt.Between("queries", 1, council.MaxSearches, prompt.Text("").Schema)
	a, err := prompt.Question[council.Agenda, answer]{
		Name: "council_queries", Temperature: 0.5, MaxTokens: 200, Needs: []string{agenda.Question}, Schema: prompt.Object(list),
	}.Ask(ctx, v.asker, agenda)
	return a.Queries, err
}

// shrinkCouncilView gives up the drill's detail and the middle of the debate before the openings.
func shrinkCouncilView(c *council.View) bool {
	if c.Brief != nil {
		c.Brief = new(*c.Brief)
		if dropFirst(&c.Brief.Posts, 2) || dropFirst(&c.Brief.News, 2) || dropFirst(&c.Brief.Statements, 1) {
			return true
		}
	}
	if openings := len(c.Advisors); len(c.Remarks) > 2*openings {
		c.Remarks = slices.Concat(c.Remarks[:openings], c.Remarks[openings+1:])
		return true
	}
	return dropLast(&c.Reading) || dropFirst(&c.Remarks, 2)
}

// Remark speaks for an advisor or the moderator.
func (v Voice) Remark(ctx context.Context, kind council.Kind, view council.View) (council.Remark, error) {
	type answer struct {
		To                    int
		Attitude              council.Attitude
		Post, Reply, Question string
		Sources               []int
	}
	const mostCited, highestSource = 3, 99
	prose := "reply"
	if kind == council.Opening || kind == council.Recap {
		prose = "post"
	}
	fields := []prompt.Field{prompt.Text(prose)}
	if kind == council.Reply {
		fields = slices.Insert(fields, 0, prompt.Whole("to", 0, len(view.Advisors)), prompt.OneOf("attitude", council.Attitudes))
	}
	if kind == council.Opening || kind == council.Reply {
		// A number that is not the advisor's own is dropped later, which is cheaper than asking again.
		fields = append(fields, prompt.List("sources", mostCited, prompt.Whole("", 0, highestSource).Schema), prompt.Text("question"))
	}
	a, err := prompt.Question[council.View, answer]{
		Name: "council_" + string(kind), Temperature: 0.7, MaxTokens: 700, Schema: prompt.Object(fields...), Shrink: shrinkCouncilView,
		Needs: []string{view.Question, view.Asked.Text, view.Me.Name, view.Me.Outlook},
		Check: func(a answer) error { return v.asker.Prose(prose, cmp.Or(a.Post, a.Reply)) },
	}.Ask(ctx, v.asker, view)
	return council.Remark{
		To: a.To, Attitude: a.Attitude, Text: strings.TrimSpace(cmp.Or(a.Post, a.Reply)), Cites: a.Sources, Suggests: lang.OneLine(a.Question),
	}, err
}

// Word drafts a statement from a map.
func (v Voice) Word(ctx context.Context, view council.View) (presets.Strategy, error) {
	strategy, err := prompt.Question[council.View, presets.Strategy]{
		Name: "council_statement", Temperature: 0.7, MaxTokens: 700, Shrink: shrinkCouncilView, Needs: []string{view.Question},
		Schema: prompt.Object(prompt.Text("title"), prompt.Text("statement")),
		Check:  func(s presets.Strategy) error { return v.asker.Prose("statement", s.Statement) },
	}.Ask(ctx, v.asker, view)
	strategy.Title = lang.Clip(lang.OneLine(strategy.Title), presets.MaxName)
	return strategy, err
}
