package sim

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Tasks implements [Session].
func (s *State) Tasks() (tasks []Task) {
	if s.Status != StatusRunning && s.Status != StatusFinished {
		return nil
	}
	for i := range s.Rounds {
		tasks = append(tasks, s.roundTasks(&s.Rounds[i])...)
	}
	if action, pending := s.unruledAction(); pending {
		tasks = append(tasks, s.ruleTask(action))
	}
	if s.Status != StatusRunning || s.Trial > 0 { // a rehearsal holds no conversations
		return tasks
	}
	return slices.Concat(tasks, s.interviewTasks(), s.pressTasks(), s.mailTasks())
}

func (s *State) roundTasks(r *Round) (tasks []Task) {
	if r.Statement == nil {
		for i, letter := range Advised {
			if _, offered := r.Ballot.Option(letter); !offered && !s.HoldsBack(r) {
				tasks = append(tasks, s.adviseTask(r.Number, i))
			}
		}
		return tasks
	}
	if r.scored() {
		return nil
	}
	reacting, audience := false, s.Audience(r)
	if r.LargeCast() { // the first few are read with most care, so those should be the loudest
		audience = slices.SortedStableFunc(slices.Values(audience), func(a, b Persona) int { return cmp.Compare(b.Influence, a.Influence) })
	}
	for _, p := range audience {
		if !r.answered(p.ID, false) {
			tasks, reacting = append(tasks, s.reactTask(r, p)), true
		}
	}
	if r.Audit == nil {
		tasks = append(tasks, s.auditTask(r))
	}
	if r.Settled == nil {
		return tasks
	}
	for _, p := range r.followUpAuthors() {
		if !reacting && !r.answered(p.ID, true) && len(s.answerable(r, p)) > 0 {
			tasks = append(tasks, s.followUpTask(r, p))
		}
	}
	if r.Commented == nil && r.Score == nil && s.Trial == 0 {
		tasks = append(tasks, s.commentTask(r))
	}
	// Offline the reflection quotes the score, so it waits for the follow-ups. A model is shown no
	// figures, and reflects while they are being written.
	if r.Reflection == nil && s.Trial == 0 && (len(tasks) == 0 || !s.Settings.Offline()) {
		tasks = append(tasks, s.reflectTask(r))
	}
	return tasks
}

// followUpAuthors are the personas that get a second turn: the most influential of those whose role has one.
func (r *Round) followUpAuthors() (followUpAuthors []Persona) {
	// More would bury the first reactions, and each costs a posting turn in chat.
	const most = 4
	for _, post := range r.loudestLast(r.Reactions()) {
		if p := r.Persona(post.Persona); p.Role.Role().FollowsUp {
			followUpAuthors = append(followUpAuthors, p)
		}
	}
	return lists.Last(followUpAuthors, most)
}

// scored reports whether the round's score takes in all that it will get.
func (r *Round) scored() bool { return r.Score != nil && r.Score.Retries == r.retries }

// taskKey names work on a round's statement by everything that its view depends on.
func (r *Round) taskKey(work, persona string) string {
	return fmt.Sprintf("%s/%d/%s/%d.%d/%s", work, r.Number, persona, r.revision, r.retries, r.Statement.wording())
}

// wording is the same for statements that the public could not tell apart.
func (st Statement) wording() string {
	said := []byte(st.Text + "\x00" + strings.Join(st.To, ","))
	for _, correction := range st.ReadAs {
		said = fmt.Append(said, correction)
	}
	digest := sha256.Sum256(said)
	return hex.EncodeToString(digest[:8])
}

func (s *State) adviseTask(round, option int) Task {
	letter := Advised[option]
	key := fmt.Sprintf("advise/%d/%s/%d", round, letter, s.Round(round).Ballot.drafts)
	if round > 1 {
		key += s.Round(round-1).taskKey("/after", "")
	}
	return Task{
		Key: key,
		Run: func(ctx context.Context, tools Tools) (_ []Body, err error) {
			view := s.advisorView(round, option)
			if view.Material, err = tools.Retrieve(ctx, s.Room, s.Scenario, view.latest(), s.Scenario.Title); err != nil {
				return nil, err
			}
			view.Passages = s.readableBy(view.Passages, presets.Advisor)
			if round > 1 { // the crowd's latest are still being written
				view.Opinions = s.withoutOpeningComments(view.Opinions)
			}
			strategy, err := tools.Advise(ctx, view)
			strategy.Posture = view.Posture
			return []Body{Offered{round, Option{Letter: letter, Strategy: strategy}}}, err
		},
		GiveUp: func(reason Reason) Body {
			return Offered{round, Option{Letter: letter, Strategy: s.advisorView(round, option).Template, Fallback: reason}}
		},
	}
}

func (s *State) reactTask(r *Round, p Persona) Task {
	return Task{
		Key: r.taskKey("react", p.ID),
		Run: func(ctx context.Context, tools Tools) ([]Body, error) {
			scene, err := s.sceneWithMaterial(ctx, tools, r, p)
			if err != nil {
				return nil, err
			}
			reaction, err := tools.React(ctx, scene)
			if err != nil {
				return nil, err
			}

			post := Post{
				Persona: p.ID, Text: reaction.Post, Sentiment: reaction.Sentiment,
				Verdict: reaction.Verdict.bounded(), News: reaction.News.bounded(), Mood: moodOf(p, reaction), Letter: p.Role.Role().Writes,
			}
			if n := reaction.Tells; n >= 1 && n <= len(scene.Secrets) {
				post.Tells = s.secretsKept(p, r.Number)[n-1].ID
			}
			if n := reaction.Passage; n >= 1 && n <= len(scene.Passages) {
				post.Source = scene.Passages[n-1].Source
			}
			return []Body{Thought{r.Number, p.ID, reaction.Thought}, Posted{r.Number, post}}, nil
		},
		GiveUp: func(reason Reason) Body { return Missed{Round: r.Number, Persona: p.ID, Reason: reason} },
	}
}

func (s *State) followUpTask(r *Round, p Persona) Task {
	return Task{
		Key: r.taskKey("follow-up", p.ID),
		Run: func(ctx context.Context, tools Tools) ([]Body, error) {
			scene, err := s.sceneWithMaterial(ctx, tools, r, p)
			if err != nil {
				return nil, err
			}
			mine, _ := r.Reaction(p.ID)
			view := FollowUpView{Scene: scene, Mine: r.heard(mine), Others: s.answerable(r, p)}
			followUp, err := tools.FollowUp(ctx, view)
			if err != nil {
				return nil, err
			}
			if followUp.To < 0 || followUp.To >= len(view.Others) {
				return nil, fmt.Errorf("%w: no post %d to answer", Unusable, followUp.To)
			}
			return []Body{Posted{r.Number, Post{
				Persona: p.ID, Text: followUp.Reply, Sentiment: followUp.Sentiment,
				Mood: mine.Mood, ReplyTo: view.Others[followUp.To].Speaker.ID,
			}}}, nil
		},
		GiveUp: func(reason Reason) Body {
			return Missed{Round: r.Number, Persona: p.ID, FollowUp: true, Reason: reason}
		},
	}
}

func (s *State) auditTask(r *Round) Task {
	return Task{
		Key: r.taskKey("audit", ""),
		Run: func(ctx context.Context, tools Tools) ([]Body, error) {
			if r.Statement.Silent() {
				return []Body{Audited{Round: r.Number}}, nil
			}
			view := s.auditView(r.Number, r.Statement.Text)
			view.ReadAs = r.Statement.ReadAs
			findings, err := tools.Audit(ctx, view)
			return []Body{Audited{Round: r.Number, Entries: s.entriesOf(r.Statement.To, view, findings), Answers: answersIn(findings)}}, err
		},
		GiveUp: func(reason Reason) Body { return Audited{Round: r.Number, Failed: reason} },
	}
}

func (s *State) reflectTask(r *Round) Task {
	return Task{
		Key: r.taskKey("reflect", ""),
		Run: func(ctx context.Context, tools Tools) ([]Body, error) {
			if r.StatementFiltered() {
				return nil, Filtered
			}
			text, err := tools.Reflect(ctx, s.reflectionView(r))
			return []Body{Reflected{Round: r.Number, Text: text}}, err
		},
		GiveUp: func(reason Reason) Body { return Reflected{Round: r.Number, Failed: reason} },
	}
}

func (s *State) ruleTask(action Action) Task {
	return Task{
		Key: fmt.Sprint("rule/", action.Number),
		Run: func(ctx context.Context, tools Tools) ([]Body, error) {
			assessment, err := tools.Rule(ctx, s.actionView(action))
			return []Body{s.rule(action, assessment)}, err
		},
		GiveUp: func(Reason) Body { return ActionRuled{Action: action.Number, Outcome: Unruled, Round: action.Round} },
	}
}

// FullyScored reports whether every published statement has its final score.
func (s *State) FullyScored() bool {
	return !slices.ContainsFunc(s.Rounds, func(r Round) bool { return r.Statement != nil && !r.scored() })
}
