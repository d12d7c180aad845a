package voice

import (
	"context"
	"strings"

	"crisisdrill/sim"
	"crisisdrill/sim/prompt"
)

// say asks for one field of prose.
func say[View any](ctx context.Context, v Voice, name string, needs []string, shrink func(*View) bool, view View) (string, error) {
	type answer struct{ Reply string }
	a, err := prompt.Question[View, answer]{
		Name: name, Temperature: 0.8, MaxTokens: 400, Shrink: shrink, Needs: needs,
		Schema: prompt.Object(prompt.Text("reply")),
		Check:  func(a answer) error { return v.asker.Prose("reply", a.Reply) },
	}.Ask(ctx, v.asker, view)
	return strings.TrimSpace(a.Reply), err
}

// Answer gives a persona's answer to a question from the team.
func (v Voice) Answer(ctx context.Context, view sim.InterviewView) (string, error) {
	shrink := func(s *sim.InterviewView) bool { return dropFirst(&s.Earlier, 1) || shrinkScene(&s.Scene) }
	return say(ctx, v, "interview", essentials(view.Scene, view.Question), shrink, view)
}

func shrinkPressView(p *sim.PressView) bool {
	return dropFirst(&p.Earlier, 2) || shrinkScene(&p.Scene) || dropFirst(&p.Earlier, 0)
}

// Question gives a persona's question at a press conference.
func (v Voice) Question(ctx context.Context, view sim.PressView) (string, error) {
	return say(ctx, v, "press_question", essentials(view.Scene), shrinkPressView, view)
}

// Weigh gives a persona's response to the spokesperson's answer.
func (v Voice) Weigh(ctx context.Context, view sim.PressView) (sim.PressReply, error) {
	const dodged = "dodged"
	type answer struct{ Answer, Verdict, Reply string }
	a, err := prompt.Question[sim.PressView, answer]{
		Name: "press_reply", Temperature: 0.8, MaxTokens: 400, Shrink: shrinkPressView, Needs: essentials(view.Scene, view.Mine.Answer),
		// The judgement comes first, since the reply depends on it.
		Schema: prompt.Object(prompt.OneOf("answer", []string{"straight", dodged}), prompt.OneOf("verdict", verdicts), prompt.Text("reply")),
		Check:  func(a answer) error { return v.asker.Prose("reply", a.Reply) },
	}.Ask(ctx, v.asker, view)
	return sim.PressReply{Reply: strings.TrimSpace(a.Reply), Verdict: verdictOf(a.Verdict), Dodged: a.Answer == dodged}, err
}

// Correspond gives the reply to a message from the team.
func (v Voice) Correspond(ctx context.Context, view sim.MailView) (sim.PressReply, error) {
	type answer struct{ Verdict, Reply string }
	a, err := prompt.Question[sim.MailView, answer]{
		Name: "correspond", Temperature: 0.7, MaxTokens: 400, Needs: []string{view.Briefing, view.Request.Text, view.Text},
		Schema: prompt.Object(prompt.OneOf("verdict", verdicts), prompt.Text("reply")),
		Check:  func(a answer) error { return v.asker.Prose("reply", a.Reply) },
		Shrink: func(view *sim.MailView) bool { return dropFirst(&view.Earlier, 1) || shrinkStory(&view.Story) },
	}.Ask(ctx, v.asker, view)
	return sim.PressReply{Reply: strings.TrimSpace(a.Reply), Verdict: verdictOf(a.Verdict)}, err
}
