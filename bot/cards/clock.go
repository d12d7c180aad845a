package cards

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"crisisdrill/bot/chat"
	"crisisdrill/charts"
	"crisisdrill/internal/app/plot"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// clockGap holds a running clock to six edits a minute at any speed. Slack allows a whole workspace fifty.
const clockGap = 10 * time.Second

// Clock is where a timed drill stands. It holds nothing secret.
type Clock struct {
	// Time, Opens and Ends are times of day.
	Time  string `json:"time"`
	Opens string `json:"opens"`
	Ends  string `json:"ends"`
	// Seconds are the simulated ones that have passed, of Length. Speed is how many pass in a real one.
	Seconds int     `json:"seconds"`
	Length  int     `json:"length"`
	Speed   float64 `json:"speed"`
	Running bool    `json:"running"`
	Left    string  `json:"left"`
	// Next says what the team must do by when, or why the clock stands still. It is Urgent near a deadline.
	Next   string `json:"next,omitempty"`
	Urgent bool   `json:"urgent,omitempty"`
	// Promise is the open one that falls due first, and Rumour the loudest that is going round.
	Promise string `json:"promise,omitempty"`
	Rumour  string `json:"rumour,omitempty"`
	// Comments are the strangers' latest, the newest first.
	Comments []string      `json:"comments,omitempty"`
	Volume   charts.Volume `json:"volume"`
}

// Clock reads the clock of a timed drill.
func (v View) Clock() Clock {
	now, length := v.Now(), v.Settings.Length
	c := Clock{
		Time: v.TimeOfDay(now), Opens: v.TimeOfDay(0), Ends: v.TimeOfDay(length),
		Seconds: int(now.Seconds()), Length: int(length.Seconds()), Speed: v.Settings.Speed, Running: v.ClockRuns(),
		Left: v.timeLeft(), Volume: plot.SoFar(v.State),
	}
	if !v.Live() {
		return c
	}
	c.Next, c.Urgent = v.nextDeadline()
	c.Comments = v.latestComments()
	const room = 90
	dated := lists.Without(v.OpenPromises(v.Current), func(e sim.Entry) bool { return e.DueAt == 0 })
	if len(dated) > 0 {
		first := slices.MinFunc(dated, func(a, b sim.Entry) int { return cmp.Compare(a.DueAt, b.DueAt) })
		c.Promise = v.t("clock.promise", v.TimeOfDay(first.DueAt), lang.Excerpt(first.Quote, room))
	}
	if rumour := v.CrowdIn(v.Current).Loudest(); rumour.Text != "" {
		c.Rumour = v.t("crowd.rumour", rumour.Text, v.words().About(rumour.Reached), rumour.Question)
	}
	return c
}

// ClockLine is the time of day and the time left.
func (v View) ClockLine() string { return "⏱️ " + joined(v.TimeOfDay(v.Now()), v.timeLeft()) }

func (v View) timeLeft() string {
	left := v.Settings.Length - v.Now()
	switch {
	case v.Status == sim.StatusStopped:
		return v.t("summary.stopped")
	case !v.Live():
		return v.t("summary.title")
	}
	return v.t("clock.left", v.words().Span(left), v.realSpan(left))
}

// realSpan is how long some simulated time takes to play, without seconds that would be out of date at once.
func (v View) realSpan(simulated time.Duration) string {
	span := v.RealTime(simulated)
	if span > time.Minute {
		span = span.Round(time.Minute)
	}
	return v.words().Span(span)
}

// silenceAt is when the team's silence will be taken as its answer, if a timed drill lasts that long.
func (v View) silenceAt() (at time.Duration, comes bool) {
	if v.Current == 1 { // a drill does not end with nothing said
		return min(v.SilenceAt(), v.Settings.Length), v.Settings.Timed()
	}
	return v.SilenceAt(), v.Settings.Timed() && v.SilenceAt() <= v.Settings.Length
}

func (v View) nextDeadline() (text string, urgent bool) {
	at, comes := v.silenceAt()
	_, pressing := v.OpenConference()
	switch r := v.CurrentRound(); {
	case v.Status == sim.StatusPaused:
		return v.t("ballot.paused"), false
	case v.Halt != "":
		return v.t("clock.halted"), false
	case r.Statement != nil:
		return v.t("clock.reacting"), false
	case pressing:
		return v.t("ballot.pressing"), false
	case !comes:
		return v.t("clock.ends", v.TimeOfDay(v.Settings.Length)), false
	case at <= v.Now():
		return v.t("clock.last_call"), true
	default:
		return v.t("clock.silence", v.TimeOfDay(at), v.words().Span(at-v.Now())), v.Now() >= v.warningAt(r)
	}
}

// warningAt is when the last quarter of a round's time begins.
func (v View) warningAt(r *sim.Round) time.Duration { return r.Began + v.Period()*3/4 }

// warning tells the thread that silence is near, at the tick that makes it so. Someone who reads
// the thread on a phone cannot see the clock beside it.
func (v View) warning(event int, tick sim.Ticked) []Message {
	for i := range v.Rounds {
		r := &v.Rounds[i]
		silence, open := r.Began+v.Period(), r.Statement == nil || r.Said >= tick.To
		if open && tick.To >= v.warningAt(r) && tick.To < silence && silence <= v.Settings.Length && v.TimeAt(event-1) < v.warningAt(r) {
			card := chat.Say(v.t("clock.silence", v.TimeOfDay(silence), v.words().Span(silence-tick.To)))
			card.Colour, card.Buttons = ColourAlert, []chat.Button{v.button("button.decision", "vote")}
			return []Message{{Card: card}}
		}
	}
	return nil
}

// clockMessages is the one card that follows a timed drill's clock.
func (v View) clockMessages() []Message {
	if !v.Settings.Timed() {
		return nil
	}
	c := v.Clock()
	card := chat.Card{Title: v.ClockLine(), Colour: ColourDecision, Sections: v.clockSections(c)}
	message := Message{Life: changingWhile(v.Live()), Beside: true}
	if v.Live() {
		card.Buttons = []chat.Button{v.button("button.inbox", "inbox"), v.button("button.decision", "vote"), v.button("button.clock", "control.clock")}
	}
	switch {
	case v.JustSkipped():
		message.EditGap = voteGap
	case v.Status == sim.StatusRunning:
		message.EditGap = clockGap
	}
	message.Card = card
	return []Message{message}
}

func (v View) clockSections(c Clock) (sections []chat.Section) {
	if c.Next != "" {
		sections = append(sections, chat.Section{Text: strings.TrimSpace(c.Next + "\n" + c.Promise)})
	}
	var posts, angry int
	for _, bar := range c.Volume.Bars {
		posts, angry = posts+bar[0]+bar[1]+bar[2], angry+bar[2]
	}
	volume := v.t("clock.volume", sparkline(c.Volume.Bars), v.words().About(posts), i18n.Percent(float64(angry)/float64(max(posts, 1))))
	sections = append(sections, chat.Section{Heading: v.t("crowd.heading"), Text: strings.TrimSpace(volume + "\n" + c.Rumour)})
	if len(c.Comments) > 0 {
		sections = append(sections, chat.Section{Text: lines(c.Comments)})
	}
	return sections
}

// stamp is a time of day in a timed drill, and nothing in any other.
func (v View) stamp(at time.Duration) string {
	if !v.Settings.Timed() {
		return ""
	}
	return v.TimeOfDay(at)
}

// RoundName is a round's number or, in a timed drill, the time of its statement.
func (v View) RoundName(r *sim.Round) string {
	return cmp.Or(v.stamp(max(r.Began, r.Said)), v.t("summary.round", r.Number))
}
