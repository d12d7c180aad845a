package sim

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
	"crisisdrill/sim/reading"
)

// Round is one statement and everything around it.
type Round struct {
	Number int
	// Began and Said are the simulated times at which it opened, and its statement went out.
	Began, Said time.Duration
	// News is what broke before the statement.
	News   []News
	Ballot Ballot
	// Statement is nil until one is published.
	Statement *Statement
	// TimeToDecide runs from the ballot's opening to publication, less any pause.
	TimeToDecide time.Duration
	// SignOffs are the approvers' decisions on its wordings, in order.
	SignOffs []SignOff
	// Cast is the personas as they were when the statement was published.
	Cast []Persona
	// Posts are the first reactions and then the follow-ups, each in cast order however they arrived.
	Posts []Post
	// Thoughts, by persona, are hidden until the debrief.
	Thoughts map[string]string
	Missing  []Missed
	// Audit is nil until the statement has been entered in the ledger.
	Audit *Audited
	// Settled is nil until the first reactions are in.
	Settled    *Settled
	Reflection *Reflected
	Commented  *Commented
	Score      *Score
	// Epilogue is set on the last round that was played, once the drill is over.
	Epilogue *Epilogue

	revision int
	// retries counts the times that missing personas were asked again.
	retries int
}

// Hour is the whole number of simulated hours that had passed when the round began.
func (r *Round) Hour() int { return int(r.Began.Hours()) }

func (s *State) addRound() {
	number := len(s.Rounds) + 1
	s.Rounds = append(s.Rounds, Round{Number: number, Began: s.timeOf(number)})
}

// Statement is what the organisation said. One with no text is silence.
type Statement struct {
	Letter string `json:"letter,omitempty"`
	Title  string `json:"title,omitempty"`
	Text   string `json:"text"`
	// To lists the venues addressed; none means all.
	To []string `json:"to,omitempty"`
	// ReadAs is its author's corrections of the offline reading.
	ReadAs []reading.Override `json:"read_as,omitempty"`
}

// Silent reports whether the team let its deadline pass.
func (st Statement) Silent() bool { return st.Text == "" }

// Published makes a statement public.
type Published struct {
	Round     int       `json:"round"`
	Statement Statement `json:"statement"`
}

func (e Published) apply(s *State, at time.Time) {
	r := s.Round(e.Round)
	r.Said, r.TimeToDecide = s.timeOf(e.Round)+s.timeToAnswer(), at.Sub(r.Ballot.Opened)
	r.Statement, r.Ballot.Phase = &e.Statement, Decided
	r.Cast, r.revision = slices.Clone(s.Cast), s.revision
}

// Post is a persona's public word.
type Post struct {
	Persona   string         `json:"persona"`
	Text      string         `json:"text"`
	Sentiment lang.Sentiment `json:"sentiment"`
	// Verdict is on the organisation's answer, and News on what has come to light. Both are zero in a follow-up.
	Verdict Verdict `json:"verdict"`
	News    Verdict `json:"news,omitempty"`
	// Tells is the id of a hidden fact that the post gives away.
	Tells string          `json:"tells,omitempty"`
	Mood  presets.Emotion `json:"mood"`
	// Source names the passage that the post draws on, if any.
	Source string `json:"source,omitempty"`
	// ReplyTo is the persona whose first reaction a follow-up answers.
	ReplyTo string `json:"reply_to,omitempty"`
	// Letter is set if it went to the organisation alone, as a regulator's does.
	Letter bool `json:"letter,omitempty"`
}

// FollowUp reports whether the post answers another persona rather than the statement.
func (p Post) FollowUp() bool { return p.ReplyTo != "" }

// Persona returns a persona as it was when the round's statement was published.
func (r *Round) Persona(id string) Persona {
	p, _ := personaIn(r.Cast, id)
	return p
}

// LargeCast reports whether the round has too many personas for each one's post to get equal room.
func (r *Round) LargeCast() bool {
	const usualCast = 9
	return len(r.Cast) > usualCast
}

// Reaction returns a persona's first reaction.
func (r *Round) Reaction(persona string) (Post, bool) {
	return lists.Find(r.Posts, func(p Post) bool { return p.Persona == persona && !p.FollowUp() })
}

// Reactions returns the first reactions.
func (r *Round) Reactions() []Post { return lists.Without(r.Posts, Post.FollowUp) }

// public leaves the letters out of some posts.
func public(posts []Post) []Post { return lists.Without(posts, func(p Post) bool { return p.Letter }) }

// answered reports whether a persona has taken, or failed to take, one of its two turns.
func (r *Round) answered(persona string, followUp bool) bool {
	return slices.ContainsFunc(r.Posts, func(p Post) bool { return p.Persona == persona && p.FollowUp() == followUp }) ||
		slices.ContainsFunc(r.Missing, func(m Missed) bool { return m.Persona == persona && m.FollowUp == followUp })
}

// Posted adds a post to a round.
type Posted struct {
	Round int `json:"round"`
	Post
}

func (e Posted) apply(s *State, _ time.Time) {
	r := s.Round(e.Round)
	place := func(p Post) int {
		if p.FollowUp() {
			return s.joined + r.Persona(p.Persona).Number
		}
		return r.Persona(p.Persona).Number
	}
	r.Posts = lists.Plus(r.Posts, e.Post)
	slices.SortFunc(r.Posts, func(a, b Post) int { return cmp.Compare(place(a), place(b)) })
}

// Thought is what a persona thought before it posted.
type Thought struct {
	Round   int    `json:"round"`
	Persona string `json:"persona"`
	Text    string `json:"text"`
}

func (e Thought) apply(s *State, _ time.Time) {
	r := s.Round(e.Round)
	thoughts := map[string]string{e.Persona: e.Text}
	maps.Copy(thoughts, r.Thoughts)
	r.Thoughts = thoughts
}

// Missed records a persona whose call failed. It counts for nothing, not as neutral.
type Missed struct {
	Round    int    `json:"round"`
	Persona  string `json:"persona"`
	FollowUp bool   `json:"follow_up,omitempty"`
	Reason   Reason `json:"reason"`
}

func (e Missed) apply(s *State, _ time.Time) {
	r := s.Round(e.Round)
	r.Missing = lists.Plus(r.Missing, e)
}

// StatementFiltered reports whether nobody could react, because the content filter refused the statement.
func (r *Round) StatementFiltered() bool {
	return len(r.Posts) == 0 && slices.ContainsFunc(r.Missing, func(m Missed) bool { return m.Reason == StatementFiltered })
}

// CanRetry reports whether a round has missing personas that can still be asked again: until the
// next statement is published, which is built on the round's result.
func (s *State) CanRetry(round int) bool {
	return round >= 1 && round == len(s.Played()) && len(s.Round(round).Missing) > 0 && !s.Round(round).StatementFiltered() &&
		(s.Status == StatusFinished || s.Live() && s.CurrentRound().Ballot.Phase == Voting)
}

// Retry asks a round's missing personas again. The round is then scored again.
func (s *State) Retry(round int) ([]Body, error) {
	if !s.CanRetry(round) {
		return nil, ErrNoRetry
	}
	return []Body{Retried{round}}, nil
}

// Retried reopens a scored round for its missing personas.
type Retried struct {
	Round int `json:"round"`
}

func (e Retried) apply(s *State, _ time.Time) {
	r := s.Round(e.Round)
	r.Missing = nil
	r.retries++
}

// Settled says that the first reactions are in, which starts all the rest of the round's work.
type Settled struct {
	Round int `json:"round"`
	// Breaking is decided now, so that the advisor can start on the next options without waiting for
	// the scoreboard.
	Breaking
}

func (e Settled) apply(s *State, _ time.Time) {
	s.Round(e.Round).Settled = &e
	if !s.isLast(e.Round) {
		s.addRound()
	}
}

// Reflected is the advisor's reading of a round, or why there is none.
type Reflected struct {
	Round  int    `json:"round"`
	Text   string `json:"text,omitempty"`
	Failed Reason `json:"failed,omitempty"`
}

func (e Reflected) apply(s *State, _ time.Time) { s.Round(e.Round).Reflection = &e }

// ErrNoRetry means that a round has no missing persona that can still be asked.
var ErrNoRetry = i18n.NewProblem("sim.no_retry")
