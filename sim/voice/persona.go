package voice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

func shrinkScene(scene *sim.Scene) bool {
	return dropLast(&scene.Opinions) || dropFirst(&scene.Feed, 2) || dropLast(&scene.Passages) ||
		dropFirst(&scene.Own, 1) || shrinkStory(&scene.Story) || dropFirst(&scene.Feed, 0)
}

// essentials are what a persona cannot speak without, and some more.
func essentials(scene sim.Scene, more ...string) []string {
	return append(more, scene.Briefing, scene.Persona.Name, scene.Persona.Description, scene.Statement)
}

// React gives a persona's first reaction.
func (v Voice) React(ctx context.Context, scene sim.Scene) (sim.Reaction, error) {
	type answer struct {
		Thought, Post, News, Verdict string
		Sentiment                    lang.Sentiment
		Source, Tells                int
	}
	// The verdicts come before the post, which depends on them.
	fields := []prompt.Field{
		prompt.Text("thought"),
		prompt.OneOf("news", verdicts),
		prompt.OneOf("verdict", verdicts),
		prompt.Text("post"),
		prompt.OneOf("sentiment", lang.Sentiments),
		prompt.Whole("source", 0, len(scene.Passages)),
	}
	if len(scene.Secrets) > 0 {
		fields = append(fields, prompt.Whole("tells", 0, presets.MaxFacts)) // a wrong number is ignored, and costs no post
	}
	a, err := prompt.Question[sim.Scene, answer]{
		Name: "react", Temperature: 0.85, MaxTokens: 600, Shrink: shrinkScene, Needs: essentials(scene),
		Schema: prompt.Object(fields...),
		Check:  func(a answer) error { return v.checkPost(scene, "post", a.Post) },
	}.Ask(ctx, v.asker, scene)
	if err == nil {
		v.written.add(scene, "post", a.Post) // a stored reply has skipped the check
	} else if errors.Is(err, sim.Filtered) && v.asker.Refusals.Has(scene.Statement) {
		err = fmt.Errorf("%w: %w", sim.StatementFiltered, err)
	}
	return sim.Reaction{
		Thought: strings.TrimSpace(a.Thought), Post: strings.TrimSpace(a.Post),
		Sentiment: a.Sentiment, Verdict: verdictOf(a.Verdict), News: verdictOf(a.News), Passage: a.Source, Tells: a.Tells,
	}, err
}

// FollowUp lets a persona answer another.
func (v Voice) FollowUp(ctx context.Context, view sim.FollowUpView) (sim.FollowUp, error) {
	type answer struct {
		To        int
		Reply     string
		Sentiment lang.Sentiment
	}
	refused := func(post sim.Heard) bool { return v.asker.Refusals.Has(post.Text) }
	shown := view
	if shown.Others = lists.Without(view.Others, refused); len(shown.Others) == 0 {
		return sim.FollowUp{}, sim.Filtered
	}
	a, err := prompt.Question[sim.FollowUpView, answer]{
		Name: "follow_up", Temperature: 0.8, MaxTokens: 400, Needs: essentials(view.Scene),
		Schema: prompt.Object(
			prompt.Whole("to", 1, len(shown.Others)),
			prompt.Text("reply"),
			prompt.OneOf("sentiment", lang.Sentiments),
		),
		Check:  func(a answer) error { return v.checkPost(view.Scene, "reply", a.Reply) },
		Shrink: func(d *sim.FollowUpView) bool { return shrinkScene(&d.Scene) },
	}.Ask(ctx, v.asker, shown)
	answered := lists.Numbered(shown.Others, a.To)
	if err == nil && refused(answered) { // it was left out of this very call, so the reply is to nothing
		return v.FollowUp(ctx, view)
	}
	return sim.FollowUp{To: slices.Index(view.Others, answered), Reply: strings.TrimSpace(a.Reply), Sentiment: a.Sentiment}, err
}
