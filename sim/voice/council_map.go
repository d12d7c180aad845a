package voice

import (
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/sim/council"
	"crisisdrill/sim/prompt"
)

// mapping is what the judge is shown.
type mapping struct {
	council.View
	// Lists names the lists of the map that it is to write.
	Lists []string
}

// Judge drafts a map or, if the view has a draft, reviews it and gives the final one. The team waits
// for the review, so it is written in parts, side by side. Each part sees the whole draft, which keeps
// their wording in step.
func (v Voice) Judge(ctx context.Context, view council.View) (council.Map, error) {
	parts := mapParts(len(view.Advisors))
	if view.Draft == nil {
		return v.writeMap(ctx, "council_map", view, slices.Concat(parts.positions, parts.options, parts.risks))
	}
	var positions, options, risks council.Map
	group, ctx := safe.WithContext(ctx)
	review := func(into *council.Map, fields []prompt.Field) {
		group.Go(func() (err error) {
			*into, err = v.writeMap(ctx, "council_review", view, fields, prompt.Text("reasoning"))
			return err
		})
	}
	review(&positions, parts.positions)
	review(&options, parts.options)
	review(&risks, parts.risks)
	err := group.Wait()
	return council.Map{
		Consensus: positions.Consensus, Disagreements: positions.Disagreements,
		Tradeoffs: options.Tradeoffs, Unknowns: options.Unknowns, Risks: risks.Risks,
	}, err
}

// mapParts gives the schema of a map's lists. Those that must not contradict each other share a part.
func mapParts(seats int) (parts struct{ positions, options, risks []prompt.Field }) {
	const most, mostRisks = 5, 6
	parts.positions = []prompt.Field{
		prompt.List("consensus", most, prompt.Text("").Schema),
		prompt.List("disagreements", most, prompt.Object(prompt.Text("topic"), prompt.List("sides", most, prompt.Object(
			prompt.List("advisors", seats, prompt.Whole("", 1, seats).Schema), prompt.Text("view"),
		)))),
	}
	parts.options = []prompt.Field{
		prompt.List("tradeoffs", most, prompt.Object(prompt.Text("option"), prompt.Text("gain"), prompt.Text("cost"))),
		prompt.List("unknowns", most, prompt.Text("").Schema),
	}
	parts.risks = []prompt.Field{
		prompt.List("risks", mostRisks, prompt.Object(
			prompt.Text("name"), prompt.OneOf("likelihood", council.Levels), prompt.OneOf("impact", council.Levels), prompt.Text("mitigation"),
		)),
	}
	return parts
}

// writeMap asks for some lists of a map, after any fields that the judge writes first.
func (v Voice) writeMap(ctx context.Context, name string, view council.View, fields []prompt.Field, first ...prompt.Field) (council.Map, error) {
	type answer struct {
		council.Map
		// Advisors are named by seat.
		Disagreements []struct {
			Topic string
			Sides []struct {
				Advisors []int
				View     string
			}
		} `json:"disagreements"`
	}
	shown := mapping{View: view}
	for _, list := range fields {
		shown.Lists = append(shown.Lists, list.Name)
	}
	a, err := prompt.Question[mapping, answer]{
		Name: name, Temperature: 0.3, MaxTokens: 2000, Needs: []string{view.Question}, Schema: prompt.Object(slices.Concat(first, fields)...),
		Shrink: func(m *mapping) bool { return shrinkCouncilView(&m.View) },
		Check: func(a answer) error {
			lines := slices.Concat(a.Consensus, a.Unknowns)
			for _, d := range a.Disagreements {
				lines = append(lines, d.Topic)
			}
			for _, t := range a.Tradeoffs {
				lines = append(lines, t.Gain)
			}
			for _, r := range a.Risks {
				lines = append(lines, r.Mitigation)
			}
			// A council of one may have neither a consensus nor a disagreement.
			if len(lines) == 0 && len(view.Advisors) == 1 && view.Draft != nil {
				return nil
			}
			return v.asker.Prose(fields[0].Name, strings.Join(lines, " "))
		},
	}.Ask(ctx, v.asker, shown)
	a.Map.Disagreements = []council.Disagreement{}
	for _, d := range a.Disagreements {
		disagreement := council.Disagreement{Topic: d.Topic, Sides: []council.Side{}}
		for _, side := range d.Sides {
			names := []string{}
			for _, seat := range slices.Compact(slices.Sorted(slices.Values(side.Advisors))) {
				names = append(names, lists.Numbered(view.Advisors, seat).Name)
			}
			disagreement.Sides = append(disagreement.Sides, council.Side{Advisors: names, View: side.View})
		}
		a.Map.Disagreements = append(a.Map.Disagreements, disagreement)
	}
	return a.Map, err
}
