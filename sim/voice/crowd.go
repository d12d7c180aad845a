package voice

import (
	"context"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

// Comment writes the strangers' comments, all in one call.
func (v Voice) Comment(ctx context.Context, view sim.CommentsView) (texts []string, _ error) {
	type answer struct{ Comments []struct{ Comment string } }
	comments := prompt.Between("comments", len(view.Wanted), len(view.Wanted), prompt.Object(prompt.Text("comment")))
	a, err := prompt.Question[sim.CommentsView, answer]{
		Name: "comment", Temperature: 0.95, MaxTokens: 700, Needs: []string{view.Briefing, view.Statement}, Schema: prompt.Object(comments),
		Check: func(a answer) error {
			var all strings.Builder
			for _, c := range a.Comments {
				all.WriteString(c.Comment + " ")
			}
			return v.asker.Prose("comments", all.String())
		},
		Shrink: func(view *sim.CommentsView) bool { return dropFirst(&view.Earlier, 0) || shrinkStory(&view.Story) },
	}.Ask(ctx, v.asker, view)
	for _, c := range a.Comments {
		texts = append(texts, lang.OneLine(c.Comment))
	}
	return texts, err
}
