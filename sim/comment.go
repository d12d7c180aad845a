package sim

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Comment is what a stranger says under a statement. Code decides all of it but the words, so that
// the comments agree with the crowd's figures.
type Comment struct {
	Type      CommentType    `json:"type"`
	Sentiment lang.Sentiment `json:"sentiment"`
	Text      string         `json:"text"`
	Likes     int            `json:"likes"`
}

// CommentType is the sort of thing that a stranger says.
type CommentType string

// The types of comment.
const (
	Joke    CommentType = "joke"
	Hearsay CommentType = "hearsay"
	Anger   CommentType = "anger"
	// Unaware is from someone who has missed the answer, or the proof.
	Unaware  CommentType = "unaware"
	Shrug    CommentType = "shrug"
	Question CommentType = "question"
	Blame    CommentType = "blame" // of the victims, or the accuser
	Defence  CommentType = "defence"
	Credit   CommentType = "credit"
)

// CommentTypes lists the types of comment.
var CommentTypes = []CommentType{Joke, Hearsay, Anger, Unaware, Shrug, Question, Blame, Defence, Credit}

const (
	commentsShown = 7
	// commentsSeen is how many of them a persona comes across.
	commentsSeen = 3
)

// CommentsView is what strangers know of a round: what is public, and nothing else.
type CommentsView struct {
	Story
	// Statement is empty for silence.
	Statement string
	// Loudest is the first reaction that most people have seen, if there was one.
	Loudest []Heard
	Crowd   CrowdRound
	// Rumour is the largest that is going round, if one is.
	Rumour Rumour
	// Wanted are the comments to write, without their words. Earlier are those of the last few rounds.
	Wanted, Earlier []Comment
	// Seed lets an offline voice choose its lines.
	Seed uint64
}

// Commented adds the strangers' comments to a round, or says why there are none.
type Commented struct {
	Round    int       `json:"round"`
	Comments []Comment `json:"comments,omitempty"`
	Failed   Reason    `json:"failed,omitempty"`
}

func (e Commented) apply(s *State, _ time.Time) { s.Round(e.Round).Commented = &e }

// Comments are the strangers' comments on the round, the most liked first.
func (r *Round) Comments() []Comment {
	if r.Commented == nil {
		return nil
	}
	return r.Commented.Comments
}

func (s *State) commentTask(r *Round) Task {
	return Task{
		Key: r.taskKey("comment", ""),
		Run: func(ctx context.Context, tools Tools) ([]Body, error) {
			if r.StatementFiltered() {
				return nil, Filtered
			}
			view := s.commentsView(r)
			texts, err := tools.Comment(ctx, view)
			var comments []Comment
			for i, text := range lists.First(texts, len(view.Wanted)) {
				if view.Wanted[i].Text = text; text != "" {
					comments = append(comments, view.Wanted[i])
				}
			}
			slices.SortStableFunc(comments, func(a, b Comment) int { return cmp.Compare(b.Likes, a.Likes) })
			return []Body{Commented{Round: r.Number, Comments: comments}}, err
		},
		GiveUp: func(reason Reason) Body { return Commented{Round: r.Number, Failed: reason} },
	}
}

func (s *State) commentsView(r *Round) CommentsView {
	const roundsRecalled = 2
	view := CommentsView{Story: s.story(r.Number, s.inTheOpen()), Statement: r.Statement.Text, Crowd: s.CrowdIn(r.Number), Seed: s.Seed}
	for _, post := range lists.Last(r.loudestLast(lists.Without(public(r.Reactions()), func(p Post) bool { return r.Persona(p.Persona).Venue != s.openVenue() })), 1) {
		view.Loudest = append(view.Loudest, r.heard(post))
	}
	if !s.inTheOpen()(r.Number, r.Statement.To) {
		view.Statement = ""
	}
	// Strangers have not followed the story. They know what came of it, and what is new today.
	view.Statements, view.News = nil, lists.Without(view.News, func(news Heard) bool { return news.Round < r.Number })
	view.Rumour = view.Crowd.Loudest()
	for _, earlier := range lists.Last(s.Rounds[:r.Number-1], roundsRecalled) {
		view.Earlier = append(view.Earlier, earlier.Comments()...)
	}
	view.Wanted = s.castComments(r.Number, view.Crowd)
	return view
}

// castComments decides who comments. Every mood is heard, the rest of the places go by the mood of
// the posts, and each mood's likes are in proportion to its share.
func (s *State) castComments(round int, public CrowdRound) (comments []Comment) {
	const likesPerPost = 0.4
	types := [][]CommentType{{Defence, Blame, Credit, Joke, Defence}, {Shrug, Question, Joke, Shrug, Question}, {Joke, Hearsay, Anger, Unaware, Anger}}
	if public.Cleared {
		types[2] = []CommentType{Unaware, Hearsay, Anger, Unaware, Anger}
	}
	shares, counts := []float64{public.Posters.Positive, public.Posters.Neutral, public.Posters.Negative}, []int{1, 1, 1}
	for range commentsShown - len(counts) {
		owed := func(i int) float64 { return shares[i]*commentsShown - float64(counts[i]) }
		counts[slices.MaxFunc([]int{2, 1, 0}, func(a, b int) int { return cmp.Compare(owed(a), owed(b)) })]++
	}
	if counts[0] == 1 { // someone always blames the victim
		if counts[1] > 1 {
			types[1][1] = Blame
		} else if round%2 == 0 {
			types[0][0] = Blame
		}
	}
	dice := s.dice("likes", round)
	for i, sentiment := range lang.Sentiments {
		weights, total := make([]float64, counts[i]), 0.0
		for k := range weights {
			weights[k] = math.Exp(0.7 * dice.NormFloat64())
			total += weights[k]
		}
		for k, weight := range weights {
			likes := likesPerPost * float64(public.Posts) * shares[i] * weight / total
			comments = append(comments, Comment{Type: types[i][k], Sentiment: sentiment, Likes: int(math.Round(likes))})
		}
	}
	return comments
}

// strangersSeenBy returns the comments that a persona comes across before a round's statement. Once the
// crowd has spoken, its comments replace the scenario's opening ones, beside one of the channel's own.
func (s *State) strangersSeenBy(reader, round int, found []string) []string {
	if round == 1 {
		return found
	}
	seen := lists.First(s.withoutOpeningComments(found), 1)
	comments := s.Round(round - 1).Comments()
	for i := range min(commentsSeen-len(seen), len(comments)) {
		seen = append(seen, comments[(reader*commentsSeen+i)%len(comments)].Text)
	}
	return seen
}

func (s *State) withoutOpeningComments(found []string) []string {
	return lists.Without(found, func(text string) bool {
		return slices.ContainsFunc(s.Scenario.Opinions, func(o presets.Opinion) bool { return o.Text == text })
	})
}
