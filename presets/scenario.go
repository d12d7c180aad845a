// Package presets defines the scenario file format, loads and checks scenario files, and embeds
// the built-in scenarios and persona roles.
package presets

import (
	"cmp"

	"crisisdrill/internal/lang"
)

// Version is the scenario format that this program writes. It also reads version 1, whose fields
// are a subset.
const Version = 2

// Scenario is one crisis in one language. Load fills in most defaults. Methods give the others, such as
// [Severity.OrDefault], [Scenario.ChanceOf] and [Scenario.FullCrowd].
type Scenario struct {
	Version      int       `json:"version" jsonschema:"The format version: 2, or 1 for an older file."`
	Key          string    `json:"key" jsonschema:"What people type to start it: lower-case letters, digits and underscores."`
	Lang         lang.Lang `json:"lang" jsonschema:"en or zh."`
	Title        string    `json:"title"`
	Organisation string    `json:"organisation" jsonschema:"The name of the organisation that the team speaks for."`
	Briefing     string    `json:"briefing" jsonschema:"What everyone knows when the drill opens."`
	Severity     Severity  `json:"severity,omitempty" jsonschema:"How bad the accusation is, if true; serious by default."`
	Platforms    []string  `json:"platforms,omitempty" jsonschema:"Where the story is spreading."`
	// HoursPerRound defaults to 24.
	HoursPerRound int        `json:"hours_per_round,omitempty" jsonschema:"Simulated hours between statements; 24 by default."`
	LiveHours     int        `json:"live_hours,omitempty" jsonschema:"Simulated hours that a live drill covers; by default, those of the drill's rounds."`
	Personas      []Persona  `json:"personas"`
	Crowd         Crowd      `json:"crowd,omitzero" jsonschema:"The public at large."`
	Knowledge     []Passage  `json:"knowledge,omitempty" jsonschema:"Public background that personas and the advisor can draw on."`
	Opinions      []Opinion  `json:"opinions,omitempty" jsonschema:"Comments already online when the drill opens."`
	Facts         []Fact     `json:"facts,omitempty" jsonschema:"What is true but not yet public."`
	Reports       []string   `json:"reports,omitempty" jsonschema:"What the team has been told internally, and no fact disproves."`
	Injects       []Inject   `json:"injects,omitempty" jsonschema:"Events that break during the drill, and requests to the team."`
	Sources       []Source   `json:"sources,omitempty" jsonschema:"Whom the team can ask, to find something out."`
	Stakes        []Stake    `json:"stakes,omitempty" jsonschema:"What there is to win or lose."`
	Resources     []Resource `json:"resources,omitempty" jsonschema:"What actions can spend."`
	Venues        []Venue    `json:"venues,omitempty" jsonschema:"Separate audiences; with none there is one public venue."`
	Team          []Seat     `json:"team,omitempty" jsonschema:"Roles that players can take."`
	Strategies    []Strategy `json:"strategies,omitempty" jsonschema:"Options offered offline, or when the advisor fails."`
}

// Persona is a member of the public as the drill opens.
type Persona struct {
	ID          string  `json:"id"`
	Name        string  `json:"name"`
	Role        RoleID  `json:"role"`
	Description string  `json:"description" jsonschema:"Who this is, and their stake in the crisis."`
	Style       string  `json:"style,omitempty" jsonschema:"How they write."`
	Wants       string  `json:"wants,omitempty" jsonschema:"What they want from the organisation."`
	Stance      float64 `json:"stance" jsonschema:"From -1, hostile, to 1, a defender."`
	// Influence defaults to 0.5.
	Influence float64 `json:"influence,omitempty" jsonschema:"From 0.1 to 1; 0.5 by default."`
	// Venue defaults to the first venue, and is empty where the scenario declares none.
	Venue         string        `json:"venue,omitempty" jsonschema:"The id of the venue where they listen and post."`
	Emotion       Emotion       `json:"emotion,omitempty" jsonschema:"Their opening mood; by default it follows their stance."`
	DecisionStyle DecisionStyle `json:"decision_style,omitempty" jsonschema:"How they make up their mind."`
	Stake         Concern       `json:"stake,omitempty" jsonschema:"What they read a statement for; by default their role's."`
	Lines         Lines         `json:"lines,omitzero" jsonschema:"What they post offline."`
}

// Lines are a persona's written posts for offline drills, grouped by their reaction to the statement.
// A line must fit any statement that causes that reaction, so it never claims what the statement
// said.
type Lines struct {
	Worse  []string `json:"worse,omitempty"`
	Same   []string `json:"same,omitempty"`
	Better []string `json:"better,omitempty"`
	// ToCritic and ToDefender answer another persona's post; only roles that follow up use them.
	ToCritic   []string `json:"to_critic,omitempty"`
	ToDefender []string `json:"to_defender,omitempty"`
}

// Emotion names a mood.
type Emotion string

// The moods that can be shown.
const (
	Joy      Emotion = "joy"
	Anger    Emotion = "anger"
	Fear     Emotion = "fear"
	Sadness  Emotion = "sadness"
	Surprise Emotion = "surprise"
	Disgust  Emotion = "disgust"
)

// Emotions lists the moods.
var Emotions = []Emotion{Joy, Anger, Fear, Sadness, Surprise, Disgust}

// DecisionStyle is how someone reaches a view.
type DecisionStyle string

// DecisionStyles lists the decision styles.
var DecisionStyles = []DecisionStyle{"rational", "intuitive", "dependent", "avoidant", "spontaneous"}

// Concern is what someone reads a statement for.
type Concern string

// The concerns.
const (
	Harm      Concern = "harm"      // their own or their family's safety, and being made whole
	Truth     Concern = "truth"     // facts, records and rules
	Loyalty   Concern = "loyalty"   // a reason to go on defending the organisation
	Money     Concern = "money"     // sales and costs
	Job       Concern = "job"       // their work, and not being blamed
	Amusement Concern = "amusement" // nothing but the show
)

// Concerns lists the concerns.
var Concerns = []Concern{Harm, Truth, Loyalty, Money, Job, Amusement}

// AtStake is the persona's own stake, or else its role's.
func (p Persona) AtStake() Concern { return cmp.Or(p.Stake, p.Role.Role().Stake) }

// Passage is a piece of public background.
type Passage struct {
	Source string   `json:"source" jsonschema:"A short name, shown under a post that draws on it."`
	Text   string   `json:"text"`
	For    []string `json:"for,omitempty" jsonschema:"Who would know it: ids of personas, roles, or advisor. Everyone by default."`
}

// Advisor stands for the team's advisor among a passage's readers.
const Advisor = "advisor"

// Opinion is a comment from the wider public.
type Opinion struct {
	Text      string         `json:"text"`
	Sentiment lang.Sentiment `json:"sentiment"`
}

// Resource is something that the organisation has a limited amount of.
type Resource struct {
	ID     string `json:"id"`
	Name   string `json:"name" jsonschema:"With its unit, such as: Crisis budget ($ thousand)."`
	Amount int    `json:"amount"`
	// Cues let the offline referee tell that an action draws on this resource.
	Cues []string `json:"cues,omitempty" jsonschema:"Words that mark an action as drawing on it, for offline drills."`
}

// Venue is an audience that hears only what is addressed to it or leaks to it.
type Venue struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Leaks []Leak `json:"leaks,omitempty"`
}

// Leak is the chance that news spreads from one venue to another.
type Leak struct {
	To     string  `json:"to"`
	Chance float64 `json:"chance" jsonschema:"From 0 to 1, each round."`
}

// Seat is a role on the team.
type Seat struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Briefing string `json:"briefing" jsonschema:"Shown only to the player who takes it."`
}

// Strategy is an option that can be put to the vote.
type Strategy struct {
	Posture     Posture `json:"posture"`
	Title       string  `json:"title"`
	Description string  `json:"description" jsonschema:"The approach in a sentence."`
	Statement   string  `json:"statement" jsonschema:"The full text to publish."`
	Reasoning   string  `json:"reasoning" jsonschema:"Why it may work, and what it risks."`
}

// Posture is a strategy's general approach.
type Posture string

// A ballot sets one conceding posture against one guarded posture, until the accusation is disproved.
var (
	// Conceding: admit the fault and apologise; start with a remedy; tell the bad news first.
	Conceding = []Posture{"apologise", "remedy", "disclose"}
	// Guarded: show care and investigate before admitting anything; give facts and context; start with
	// what has been changed, without discussing fault.
	Guarded = []Posture{"investigate", "explain", "reform"}
)
