package pretest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/offline"
	"crisisdrill/sim/prompt"
	"crisisdrill/sim/reading"
)

// This file asks outsiders. Nothing in it reads a private fact.

const (
	questionCount = 5
	// askedPerRole bounds the calls for a scenario's cast.
	askedPerRole = 2
)

// Reaction is how one kind of stakeholder takes the draft.
type Reaction struct {
	Role presets.RoleID `json:"role"`
	// Verdict is the change in their opinion, from -2 (much worse) to 2 (much better).
	Verdict int `json:"verdict"`
	// Reply is the sharpest that any of them gave, and Name says whose it is.
	Name  string `json:"name"`
	Reply string `json:"reply"`
	// Sharpest marks the sharpest reply of all, if anyone objected.
	Sharpest bool `json:"sharpest,omitempty"`
}

// Takes puts the verdict into a word.
func (r Reaction) Takes(words i18n.Words) string {
	return words.T("pretest.takes." + []string{"much_worse", "worse", "same", "better", "much_better"}[r.Verdict+2])
}

// newsroom gives the likely headline, and the hardest questions.
func (t Tester) newsroom(ctx context.Context, draft string) (headline string, questions []string, _ error) {
	if t.offline() {
		headline, questions = newsroomByRule(t.Lang, draft)
		return headline, questions, nil
	}
	type view struct{ Briefing, Statement string }
	type answer struct {
		Headline  string
		Questions []string
	}
	asker, list := t.asker(), prompt.Between("questions", questionCount, questionCount, prompt.Text("").Schema)
	a, err := prompt.Question[view, answer]{
		Name: "newsroom", Temperature: 0.5, MaxTokens: 600, Needs: []string{t.Briefing(), draft},
		Schema: prompt.Object(prompt.Text("headline"), list),
		Check: func(a answer) error {
			err := asker.Prose("headline", a.Headline)
			for _, question := range a.Questions {
				err = errors.Join(err, asker.Prose("questions", question))
			}
			return err
		},
	}.Ask(ctx, asker, view{t.Briefing(), draft})
	return strings.TrimSpace(a.Headline), a.Questions, err
}

func newsroomByRule(l lang.Lang, draft string) (quoted string, questions []string) {
	const room = 120
	read := reading.Read(draft)
	if claim, found := lists.Find(read.Telling(false), func(m reading.Move) bool {
		return (m.Kind == reading.Denial || m.Kind == reading.Reassurance) && !read.Makes(m.Sentence, reading.Threat)
	}); found {
		questions = []string{i18n.In(l).T("pretest.question.proof", lang.Excerpt(claim.Words, room))}
	}
	return "“" + lang.Excerpt(read.Gist(), room) + "”", lists.First(append(questions, offline.Questions(l, draft)...), questionCount)
}

type heard struct {
	sim.Reaction
	by  sim.Persona
	err error
}

// felt is what the answer and any news in it do together.
func (h heard) felt() sim.Verdict { return min(max(h.Verdict+h.News/2, -2), 2) }

func bySharpness(a, b heard) int {
	hostility := func(h heard) int { return slices.Index(lang.Sentiments, h.Sentiment) }
	return cmp.Or(cmp.Compare(b.felt(), a.felt()), cmp.Compare(hostility(a), hostility(b)), cmp.Compare(a.by.Influence, b.by.Influence))
}

// reactions gives one reaction for each role, and a note for each persona that failed.
func (t Tester) reactions(ctx context.Context, draft string) (reactions []Reaction, notes []string, _ error) {
	all, err := t.hear(ctx, draft)
	for _, h := range all {
		notes = append(notes, t.failure(h.by.Name, h.err)...)
	}
	if all = lists.Without(all, func(h heard) bool { return h.err != nil }); len(all) == 0 {
		return nil, notes, err
	}
	worst := slices.MaxFunc(all, bySharpness)
	for _, role := range presets.Roles() {
		group := lists.Without(all, func(h heard) bool { return h.by.Role != role.ID })
		if len(group) == 0 {
			continue
		}
		var mean sim.Verdict
		for _, h := range group {
			mean += h.felt() / sim.Verdict(len(group))
		}
		sharpest := slices.MaxFunc(group, bySharpness)
		reactions = append(reactions, Reaction{
			Role: role.ID, Verdict: mean.Step(), Name: sharpest.by.Name, Reply: sharpest.Post,
			Sharpest: role.ID == worst.by.Role && (worst.felt() < 0 || worst.Sentiment == lang.Negative),
		})
	}
	return reactions, notes, err
}

// hear puts the draft to the most influential personas of each role, all at once.
func (t Tester) hear(ctx context.Context, draft string) ([]heard, error) {
	header := t.Header
	header.Settings.Rounds = 1
	s, err := sim.Unstored(header, t.publicScenario())
	if err != nil {
		return nil, err
	}
	personas := t.Voices.For(t.Header)
	var scenes []sim.Scene
	ranks := map[presets.RoleID]int{}
	for _, p := range slices.SortedStableFunc(slices.Values(s.Cast), func(a, b sim.Persona) int { return cmp.Compare(b.Influence, a.Influence) }) {
		scene := s.Memory(p.ID)
		scene.Statement, scene.Script.Rank, scene.Script.Peers = draft, ranks[p.Role], askedPerRole
		if ranks[p.Role]++; ranks[p.Role] <= askedPerRole {
			scenes = append(scenes, scene)
		}
	}
	all, calls := make([]heard, len(scenes)), safe.NewGroup()
	for i, scene := range scenes {
		calls.Go(func() error {
			all[i].by = scene.Persona
			all[i].Reaction, all[i].err = personas.React(ctx, scene)
			return nil
		})
	}
	return all, cmp.Or(calls.Wait(), ctx.Err())
}
