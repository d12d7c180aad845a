package sim

import (
	"context"
	"time"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim/reading"
)

// Voice speaks for the personas, the advisor and the referee of one drill, with a model or without.
// It knows only what each view holds. Its errors wrap a [Reason].
type Voice interface {
	// Advise drafts one option for the ballot.
	Advise(ctx context.Context, view AdvisorView) (presets.Strategy, error)
	// React gives a persona's first reaction to a statement.
	React(ctx context.Context, scene Scene) (Reaction, error)
	// FollowUp lets a persona answer one of the other personas' first reactions.
	FollowUp(ctx context.Context, view FollowUpView) (FollowUp, error)
	// Comment writes the strangers' comments, one for each that the view wants.
	Comment(ctx context.Context, view CommentsView) ([]string, error)
	// Reflect tells the team why a round went as it did.
	Reflect(ctx context.Context, view ReflectionView) (string, error)
	// Audit finds a statement's claims and promises. It sees every hidden fact, so nothing that it
	// writes in its own words is kept.
	Audit(ctx context.Context, view AuditView) ([]Finding, error)
	// Rule assesses an action.
	Rule(ctx context.Context, view ActionView) (Assessment, error)
	// Answer gives a persona's answer to a question from the team.
	Answer(ctx context.Context, view InterviewView) (string, error)
	// Question gives a persona's question at a press conference.
	Question(ctx context.Context, view PressView) (string, error)
	// Weigh gives a persona's response to the spokesperson's answer.
	Weigh(ctx context.Context, view PressView) (PressReply, error)
	// Correspond gives the reply to a message from the team.
	Correspond(ctx context.Context, view MailView) (PressReply, error)
	// Usage is what the drill has cost so far.
	Usage(ctx context.Context) (Usage, error)
}

// Setting is the part of a scenario that everyone knows.
type Setting struct {
	Lang         lang.Lang
	Organisation string
	Briefing     string
	Platforms    []string
}

// Story is what one listener knows as a round's statement is made. Every list is oldest first, and
// bounded, so that prompts stop growing.
type Story struct {
	Setting
	Round, Hour int
	// Time is the time of day, in a timed drill.
	Time string
	// Statements are the last few before this round's.
	Statements []Said
	// News is the last few items.
	News []Heard
	// Facts are the hidden facts that have come out.
	Facts []string
	// Admitted is the words in which the organisation has told hidden facts.
	Admitted []string
	// Record is the last few consequences, other than facts merely coming out.
	Record []Consequence
	// Promises are the last few that are still open.
	Promises []Entry
}

// Said is an earlier statement. It has no text if the organisation stayed silent.
type Said struct {
	Round int
	Text  string
}

// Heard is a post or a piece of news.
type Heard struct {
	Round int
	// Speaker is zero for news.
	Speaker   Speaker
	Text      string
	Sentiment lang.Sentiment
	// Verdict is set for a first reaction.
	Verdict Verdict
}

// Scene is all that a persona knows when it reacts.
type Scene struct {
	Story
	// Feed is the last posts that it heard, as many as the memory window holds.
	Feed    []Heard
	Persona Persona
	// Venue is the name of where it posts, if the scenario has venues.
	Venue string
	// Secrets are the hidden facts that it knows.
	Secrets []string
	// Own is its last few posts.
	Own []Heard
	Material
	// Standing is how many of the passages were chosen before the statement was read.
	Standing int
	// Statement is empty for silence.
	Statement string
	// ReadAs is as in [Statement].
	ReadAs []reading.Override
	// Leaked is set if the statement was meant for someone else.
	Leaked bool
	Script Script
}

// Script is what an offline voice needs to pick written lines without repeating one. It is not
// something that the persona knows, and never goes into a prompt.
type Script struct {
	Seed uint64
	// Rank is the persona's place, from 0, among the Peers personas that share its role.
	Rank, Peers int
	// Spoken is every post of the earlier rounds.
	Spoken []string
	// Posted is this round's posts so far, in which views of one round may differ. It is only for
	// checking that a model does not repeat them.
	Posted []string
	// The scenario's facts: those that the persona knew to be public before this round, those that this
	// round's news has brought it, and the rest, which the statement may tell.
	Known, Fresh, Hidden []presets.Fact
	// Injects are those of this round that reveal no fact.
	Injects []presets.Inject
}

// Reaction is a persona's answer to a statement.
type Reaction struct {
	Thought   string
	Post      string
	Sentiment lang.Sentiment
	// Verdict is on the organisation's answer, and News on what has come to light, whoever told it.
	Verdict, News Verdict
	// Tells is the number, from 1, of the scene's secret that the post gives away, or zero.
	Tells int
	// Passage is the number, from 1, of the scene's passage that the post draws on, or zero.
	Passage int
}

// FollowUpView is a scene once the first reactions are in.
type FollowUpView struct {
	Scene
	// Mine is the persona's own first reaction.
	Mine Heard
	// Others are those that it could answer; there is at least one.
	Others []Heard
}

// FollowUp is a follow-up. Code adds the quotation.
type FollowUp struct {
	// To is an index into the debate's Others.
	To        int
	Reply     string
	Sentiment lang.Sentiment
}

// Situation is what the advisor knows of the public. It holds no secret.
type Situation struct {
	Story
	Rounds int
	// Cast is the personas, with their stances after the latest first reactions.
	Cast []Persona
	// Latest is the latest round's first reactions, or as many as fit; none in the first round.
	Latest []Heard
	// Reflections are the advisor's own on the last few rounds before that.
	Reflections []Said
}

// AdvisorView is what the advisor knows when it drafts an option.
type AdvisorView struct {
	Situation
	// Secrets are the hidden facts that the company knows, and has neither told nor seen revealed.
	Secrets []string
	// Beliefs are reports that the company has been given. The advisor is not told that they are wrong.
	Beliefs []string
	// Commitments are the story's open promises, with how each really stands.
	Commitments []Commitment
	// Resources have the amounts that are left.
	Resources []presets.Resource
	// Rumours are those that are going round.
	Rumours []Rumour
	Lessons []string
	Material
	// Posture is the line to take, and Rival the line that the other option takes.
	Posture, Rival presets.Posture
	// Template is the scenario's own strategy for the posture, or a general one.
	Template presets.Strategy
}

// ReflectionView is what the advisor knows when it reflects on the round before Situation.Round.
type ReflectionView struct {
	Situation
	// Statement is empty for silence.
	Statement string
	// ReadAs is as in [Statement].
	ReadAs []reading.Override
	// Score counts the posts that there are so far, which offline are all of them.
	Score Score
	// Public are the facts that were known by the end of the round, for an offline voice.
	Public []presets.Fact
}

// AuditView is a statement, or an answer at a press conference, put before the auditor.
type AuditView struct {
	// Story is what is public. Its promises are all the open ones.
	Story
	// Facts are all the scenario's, hidden or not.
	Facts []presets.Fact
	// Resources have the amounts that are left.
	Resources []presets.Resource
	// Rumours are all the scenario's, whether or not they have started.
	Rumours []presets.Rumour
	// Clock is the story's Time, counted from the first midnight.
	Clock time.Duration
	// Question is what the sentences answer, if anything.
	Question string
	// Aside is set if that is one sender's own request, which need not be about the accusation.
	Aside     bool
	Sentences []string
	// ReadAs is as in [Statement].
	ReadAs []reading.Override
	// Draft is set if the sentences are not yet published, and their author wants to know their faults.
	Draft *DraftView
}

// Finding is one thing that a sentence does. A sentence may have several.
type Finding struct {
	// Sentence is an index into the view's Sentences, and Words the part of it concerned, if not all.
	Sentence int
	Words    string
	Kind     EntryKind
	// Fact is an id, as in [Entry].
	Fact string
	// AgainstRecord is set if it contradicts the briefing or the news.
	AgainstRecord bool
	// Hours is how soon a promise is to be kept, or zero if it does not say.
	Hours float64
	// Takes is how many hours a promise or a delivery really needs.
	Takes float64
	// Keeps is the Number of the promise that a delivery reports on, or that a promise makes again, if any.
	Keeps int
	Cost
	// Answers is the id of a rumour whose question the words answer. Such a finding has nothing else.
	Answers string
	DraftFinding
}

// ActionView is an action put before the referee. It holds no secret, since the ruling is shown.
type ActionView struct {
	Story
	Action string
	// Resources have the amounts that are left.
	Resources []presets.Resource
	// Sources are those that could be asked, without what they know.
	Sources       []presets.Source
	HoursPerRound int
}

// Assessment is the referee's view of an action. Code decides what happens.
type Assessment struct {
	// Source is the id of the source that the action asks, if it is an enquiry. Nothing else then counts.
	Source string `json:"source,omitempty"`
	// Chance of success runs from 0, impossible, to 1.
	Chance float64 `json:"chance"`
	Cost
	Hours int `json:"hours"`
	// Keeps lists the Numbers of the promises that it would keep.
	Keeps []int `json:"keeps,omitempty"`
	// Merit is how the public would take it.
	Merit Verdict `json:"merit"`
	// Reasoning is one sentence for the team.
	Reasoning string `json:"reasoning,omitempty"`
	// Setback is what people see go wrong, if it fails.
	Setback string `json:"setback,omitempty"`
}
