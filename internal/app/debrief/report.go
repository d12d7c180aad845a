// Package debrief makes a drill's after-action report, and judges its statements.
//
// A [Report] is made in three steps. A recorder copies the drill as its reader may see it. The
// judge, with a model or by rule, then reads that copy and never the log,
// so it cannot give away what the report would not. Last, the layout sets the result as a brief of
// two pages and an appendix. A [Reporter] does all three, and keeps the judgement.
package debrief

import (
	"cmp"
	"time"

	"crisisdrill/charts"
	"crisisdrill/internal/app/compare"
	"crisisdrill/internal/app/plot"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/reading"
)

// Version is the format of a report as JSON.
const Version = 1

// Report is everything that is said about one drill, in the drill's language.
type Report struct {
	Version      int        `json:"version"`
	ID           string     `json:"id"`
	Parent       string     `json:"parent,omitempty"`
	Scenario     string     `json:"scenario"`
	Title        string     `json:"title"`
	Organisation string     `json:"organisation"`
	Briefing     string     `json:"briefing"`
	Lang         lang.Lang  `json:"lang"`
	Status       sim.Status `json:"status"`
	// Sealed is set while the drill, or one that it was branched from, is live. The report then
	// holds nothing that is hidden from the players.
	Sealed      bool      `json:"sealed"`
	Began       time.Time `json:"began"`
	Facilitator string    `json:"facilitator,omitempty"`
	// Planned is how many rounds the drill was to have.
	Planned       int `json:"planned_rounds"`
	HoursPerRound int `json:"hours_per_round"`
	// Clock is nil unless the drill was played against one.
	Clock *Clock `json:"clock,omitempty"`
	// Seed is nil in a sealed report.
	Seed *uint64 `json:"seed,omitempty"`
	// Model spoke for the personas, and is empty offline.
	Model   string `json:"model,omitempty"`
	Prompts string `json:"prompts,omitempty"`

	Verdict Verdict `json:"verdict"`
	// Stakes are settled in the epilogue.
	Stakes     []sim.Settlement `json:"stakes,omitempty"`
	Chronology []Milestone      `json:"chronology"`
	Findings   []Finding        `json:"findings"`
	Objectives []Objective      `json:"objectives,omitempty"`
	// LateObjectives is set if they were stated after the drill had ended.
	LateObjectives bool `json:"objectives_stated_afterwards,omitempty"`
	// Previous is nil unless the room's last drill had findings to check.
	Previous *Previous `json:"previous_drill,omitempty"`
	Tasks    []Task    `json:"next_actions"`

	*Appendix
}

// Appendix is the record behind the brief.
type Appendix struct {
	Lessons []string `json:"lessons"`
	// Shares add up to the whole change in mean stance, less the facilitator's edits.
	Shares []Share `json:"traced_changes"`
	Turns  []Turn  `json:"turning_points"`
	Rounds []Round `json:"rounds"`
	// Epilogue is nil in a sealed report, and for a drill that has none.
	Epilogue *Epilogue `json:"epilogue,omitempty"`
	// Crowd is nil if no round was played.
	Crowd       *Crowd       `json:"crowd,omitempty"`
	Ledger      []Entry      `json:"ledger"`
	Actions     []Action     `json:"actions"`
	Conferences []Conference `json:"press_conferences"`
	Requests    []Request    `json:"requests,omitempty"`
	Messages    []Message    `json:"messages,omitempty"`
	Facts       []Fact       `json:"facts"`
	// Averted are the scenario's injects that never broke.
	Averted []News `json:"unfired_injects"`
	Judge   Judge  `json:"judge"`
	// Usage includes the judge's own calls.
	Usage sim.Usage `json:"usage"`

	// timeline ends with any epilogue.
	timeline sim.Timeline
	// end is where play stopped.
	end    Moment
	charts func() (plot.Pair, error)
	course func() (charts.Image, error)
}

// Clock is the times of day between which a timed drill was played.
type Clock struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Moment is when something happened.
type Moment struct {
	// Round is one past the last for what followed the last statement.
	Round int `json:"round"`
	// Time is the time of day, in a timed drill.
	Time string `json:"time,omitempty"`
	// Elapsed runs from the opening. With no clock, it is the start of the round plus the real time that
	// the ballot had been open.
	Elapsed time.Duration `json:"-"`
}

// by reports whether something that may never have happened had, by another moment.
func (m *Moment) by(other Moment) bool { return m != nil && m.Elapsed <= other.Elapsed }

// Verdict is the drill in brief.
type Verdict struct {
	// Score is the mean of the statements' scores, out of 100. It is nil unless all have one.
	Score *int `json:"score"`
	// Headline is written by code from the figures, and Summary by the judge's model, if any.
	Headline string `json:"headline"`
	Summary  string `json:"summary,omitempty"`
	// Stance is the personas' mean stance, from the opening to the last round.
	Stance sim.Shift `json:"stance"`
	// InTheEnd is the same to the end of the epilogue, if there is one.
	InTheEnd *sim.Shift `json:"stance_after_epilogue,omitempty"`
	// Edited is the part of the whole change which came from the facilitator's changes to the cast.
	Edited float64 `json:"edited,omitempty"`
	// Averages are the mean levels of the parts of the rubric.
	Averages []Average `json:"rubric"`
}

// whole is the change by which the drill is judged.
func (v Verdict) whole() sim.Shift { return *cmp.Or(v.InTheEnd, &v.Stance) }

// Epilogue is what became of all that was still hidden or promised at the end.
type Epilogue struct {
	Stance sim.Shift `json:"stance"`
	// Cause pushed hardest in the direction that opinion went, if it moved.
	Cause        sim.Cause         `json:"cause,omitempty"`
	Consequences []sim.Consequence `json:"reckonings,omitempty"`
	// Stances are by persona id.
	Stances map[string]float64 `json:"stances"`
}

// Average is how the statements did on one part of the rubric.
type Average struct {
	Criterion Criterion `json:"criterion"`
	Level     float64   `json:"level"`
}

// Judge says how the judging was done.
type Judge struct {
	// Model is empty where the statements were marked by rule.
	Model string `json:"model,omitempty"`
	// Struck counts the model's sentences that were left out for a quotation or figure not in the log.
	Struck int `json:"struck_sentences"`
	// Gaps say, a sentence each, what is missing because the model failed.
	Gaps []string `json:"missing,omitempty"`
}

// Round is one statement, how it was chosen and what it did.
type Round struct {
	Number int `json:"number"`
	Hour   int `json:"hour"`
	// Time is the time of day of its statement, in a timed drill.
	Time     string    `json:"time,omitempty"`
	News     []News    `json:"news,omitempty"`
	Options  []Option  `json:"options"`
	Decision Decision  `json:"decision"`
	SignOffs []SignOff `json:"sign_offs,omitempty"`
	// Seconds is the time to decide. It is nil for a what-if, which nobody decided against a clock.
	Seconds *float64 `json:"seconds_to_decide"`
	Letter  string   `json:"choice,omitempty"`
	Title   string   `json:"title"`
	// Statement is empty for silence.
	Statement string `json:"statement"`
	// ReadAs is its author's corrections of the offline reading.
	ReadAs []reading.Override `json:"read_as,omitempty"`
	// To names the venues addressed; none means all.
	To []string `json:"to,omitempty"`
	Effect
	Consequences []sim.Consequence `json:"reckonings,omitempty"`
	// CalledOutBy names the personas who pointed out a false claim or a broken promise.
	CalledOutBy []string   `json:"called_out_by,omitempty"`
	Keywords    []string   `json:"keywords"`
	Reflection  string     `json:"reflection,omitempty"`
	Voices      []Voice    `json:"personas"`
	Assessment  Assessment `json:"judgement"`

	elapsed time.Duration
	// unsigned is set if a wording still waited for sign-off when silence became the answer.
	unsigned bool
}

func (r Round) silent() bool { return r.Statement == "" }

func (r Round) moment() Moment { return Moment{r.Number, r.Time, r.elapsed} }

// SignOff is one approver's decision on a wording.
type SignOff struct {
	By       string `json:"by"`
	Role     string `json:"role,omitempty"`
	Accepted bool   `json:"accepted"`
	// Final is set if the words that it accepted were published.
	Final bool   `json:"final,omitempty"`
	Note  string `json:"note,omitempty"`
	// Waited is in seconds: on the drill's clock if it has one, and otherwise real ones.
	Waited float64 `json:"seconds_waited"`

	person string
}

// Effect is what a statement did to the public.
type Effect struct {
	Stance    sim.Shift   `json:"stance"`
	Sentiment lang.Shares `json:"sentiment"`
	// InTheEnd runs to the end of an epilogue straight after the statement. It is nil if the report has no epilogue.
	InTheEnd *sim.Shift `json:"stance_after_epilogue,omitempty"`
	// Crowd is set with InTheEnd, and on the same terms.
	Crowd compare.Crowd `json:"crowd,omitzero"`
	// Tally is set with InTheEnd too.
	Tally *Tally `json:"tally,omitempty"`
}

// whole is the change by which statements are compared. On the day, a confession does worse than hiding.
func (e Effect) whole() sim.Shift { return *cmp.Or(e.InTheEnd, &e.Stance) }

// Decision is how a statement came to be published.
type Decision string

// The ways to decide.
const (
	Voted  Decision = "voted"
	Picked Decision = "picked" // by the facilitator
	Lapsed Decision = "lapsed" // the deadline passed
	WhatIf Decision = "what_if"
)

// News is something that broke between statements.
type News struct {
	Title string `json:"title,omitempty"`
	Text  string `json:"text"`
	// Time is as in [Moment], and Facts are the numbers of those that it reveals.
	Time  string `json:"time,omitempty"`
	Facts []int  `json:"facts,omitempty"`

	// trifle is set if the news is only that a minor request was missed.
	trifle bool
}

// Option is one choice on a ballot. In a sealed report, it has no words but those that were published.
type Option struct {
	Letter    string `json:"letter"`
	Votes     int    `json:"votes"`
	Chosen    bool   `json:"chosen"`
	Author    string `json:"author,omitempty"`
	Title     string `json:"title,omitempty"`
	Statement string `json:"statement,omitempty"`
	Reasoning string `json:"reasoning,omitempty"`
	// Effect is what an option that lost did when it was rehearsed, if it was.
	Effect *Effect `json:"simulated_effect,omitempty"`
	// Why says how that differs from what was published, a sentence for each reason.
	Why []string `json:"why,omitempty"`

	// person is its author's id, and signature their name and role.
	person, signature string
}

// Voice is one persona in one round.
type Voice struct {
	ID   string         `json:"id"`
	Name string         `json:"name"`
	Role presets.RoleID `json:"role"`
	// Post is its first reaction, and is empty if the statement never reached it or it is Missing.
	Post      string         `json:"post,omitempty"`
	Sentiment lang.Sentiment `json:"sentiment,omitempty"`
	Missing   bool           `json:"missing,omitempty"`
	FollowUp  string         `json:"follow_up,omitempty"`
	Thought   string         `json:"thought,omitempty"`
	Stance    sim.Shift      `json:"stance"`
	Pushes    []sim.Push     `json:"pushes,omitempty"`
	// Sway is how much its posts weigh with the others.
	Sway float64 `json:"sway"`
}

// Task is a next action.
type Task struct {
	Text  string `json:"text"`
	Owner string `json:"owner,omitempty"`
}
