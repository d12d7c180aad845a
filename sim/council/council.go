// Package council is a debate among advisors that ends in a decision map. A council is a
// [sim.Session] with a log of its own, run by the same engine as a drill.
package council

import "crisisdrill/presets"

// Advisor is a member of a council.
type Advisor struct {
	Name string `json:"name"`
	// Title says in a few words what they stand for.
	Title string `json:"title"`
	// Outlook is their introduction, in their own words.
	Outlook string `json:"outlook"`
	// Archetype is empty for an advisor who was made for the question.
	Archetype Archetype `json:"archetype,omitempty"`
	// Emotion is their opening mood. One with none stays calm throughout.
	Emotion       presets.Emotion       `json:"emotion,omitempty"`
	DecisionStyle presets.DecisionStyle `json:"decision_style,omitempty"`
}

// Brief is what a team knew of its drill when it called a council.
type Brief struct {
	Drill        string   `json:"drill"`
	Organisation string   `json:"organisation"`
	Briefing     string   `json:"briefing"`
	Statements   []string `json:"statements,omitempty"`
	// News also holds the facts that have come out, and what has caught up with the organisation.
	News     []string `json:"news,omitempty"`
	Promises []string `json:"promises,omitempty"`
	// Resources are what the team has left to spend.
	Resources []presets.Resource `json:"resources,omitempty"`
	// Secrets are the hidden facts that the whole team knows.
	Secrets []string `json:"secrets,omitempty"`
	// Posts are the latest reactions, each under its author's name.
	Posts []string `json:"posts,omitempty"`
	// Options are those on the open ballot, each under its letter.
	Options []string `json:"options,omitempty"`
	// Background is the scenario's public knowledge.
	Background []presets.Passage `json:"background,omitempty"`
}

// Source is something that one advisor has read.
type Source struct {
	// Number is what it is cited by. It counts from 1 through the council, as Advisor does through the seats.
	Number  int    `json:"number"`
	Advisor int    `json:"advisor"`
	Title   string `json:"title"`
	// URL is empty for one of the team's own documents.
	URL  string `json:"url,omitempty"`
	Text string `json:"text"`
}

// Deal shares out what each advisor found, in turn and best first, so that no two read the same
// thing and none reads more than most.
func Deal(found [][]Source, most int) (dealt []Source) {
	taken := map[string]bool{}
	for range most {
		for i, finds := range found {
			for _, source := range finds {
				if !taken[source.Text] && !taken[source.URL] {
					taken[source.Text], taken[source.URL] = true, source.URL != ""
					source.Number, source.Advisor = len(dealt)+1, i+1
					dealt = append(dealt, source)
					break
				}
			}
		}
	}
	return dealt
}

// Kind is what sort of remark one is.
type Kind string

// The kinds of remark.
const (
	Opening      Kind = "opening"
	Reply        Kind = "reply"
	Interjection Kind = "interjection" // a human's
	Nudge        Kind = "nudge"        // the moderator's, when the talk is stuck
	Recap        Kind = "recap"
)

// Attitude is how a reply takes what it answers.
type Attitude string

// The attitudes.
const (
	Disputes Attitude = "disputes"
	Adds     Attitude = "adds"
	Concedes Attitude = "concedes"
	Repeats  Attitude = "nothing_new"
)

// Attitudes lists the attitudes.
var Attitudes = []Attitude{Disputes, Adds, Concedes, Repeats}

// Remark is one thing said in a council.
type Remark struct {
	Kind Kind `json:"kind"`
	// Advisor is the seat of the one who speaks, and To of the one spoken to. Seats count from 1.
	Advisor int `json:"advisor,omitempty"`
	To      int `json:"to,omitempty"`
	// Name is the advisor's or the human's.
	Name     string          `json:"name,omitempty"`
	Text     string          `json:"text,omitempty"`
	Attitude Attitude        `json:"attitude,omitempty"`
	Mood     presets.Emotion `json:"mood,omitempty"`
	// Cites holds the Numbers of its sources.
	Cites []int `json:"cites,omitempty"`
	// Suggests is a question that the team might put next.
	Suggests string `json:"suggests,omitempty"`
	// Lost is why the model gave no text, if it gave none.
	Lost string `json:"lost,omitempty"`
}

// Map lays a decision out. It does not make it.
type Map struct {
	Consensus     []string       `json:"consensus"`
	Disagreements []Disagreement `json:"disagreements"`
	Tradeoffs     []Tradeoff     `json:"tradeoffs"`
	Unknowns      []string       `json:"unknowns"`
	Risks         []Risk         `json:"risks"`
}

// Disagreement is a point on which the advisors still differ.
type Disagreement struct {
	Topic string `json:"topic"`
	Sides []Side `json:"sides"`
}

// Side is one view of a disagreement, with the names of those who hold it.
type Side struct {
	Advisors []string `json:"advisors"`
	View     string   `json:"view"`
}

// Tradeoff is what one course would win, and at what price.
type Tradeoff struct {
	Option string `json:"option"`
	Gain   string `json:"gain"`
	Cost   string `json:"cost"`
}

// Risk is something that could go wrong.
type Risk struct {
	Name       string `json:"name"`
	Likelihood Level  `json:"likelihood"`
	Impact     Level  `json:"impact"`
	Mitigation string `json:"mitigation"`
}

// Level is one of Levels.
type Level string

// Levels rise from the least.
var Levels = []Level{"low", "medium", "high"}
