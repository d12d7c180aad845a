package cards

import (
	"fmt"
	"math"
	"strings"
	"time"

	"crisisdrill/bot/chat"
	"crisisdrill/charts"
	"crisisdrill/internal/lang"
	"crisisdrill/sim"
)

// Accents, by what a card is.
const (
	ColourAlert     = "#d1495b"
	ColourDecision  = "#3d7ebf"
	ColourStatement = "#5c6b7a"
	ColourResult    = "#2a9d6f"
	ColourNews      = "#d98a1f"
)

var sentimentDots = map[lang.Sentiment]string{lang.Positive: "🟢", lang.Neutral: "⚪", lang.Negative: "🔴"}

// joined puts the parts that are not empty on one line.
func joined(parts ...string) string { return lang.Join(" · ", parts...) }

func lines(parts []string) string { return strings.Join(parts, "\n") }

func (v session) list(items []string) string { return v.words().List(items) }

// Shares writes sentiment shares on one line.
func (v session) Shares(shares lang.Shares) string {
	var parts []string
	for i, percent := range shares.Percents() {
		s := lang.Sentiments[i]
		parts = append(parts, fmt.Sprintf("%s %d%% %s", sentimentDots[s], percent, v.t("sentiment."+string(s))))
	}
	return strings.Join(parts, "   ")
}

// remaining writes a time left coarsely, so that a countdown costs few edits, and says when the
// words will next change.
func (v View) remaining(until time.Time) (text string, stale time.Time) {
	left, step := until.Sub(v.Time), 15*time.Second
	if left > time.Minute {
		step = time.Minute
	}
	steps := max(int((left+step-1)/step), 1)
	if steps > 1 {
		stale = until.Add(-time.Duration(steps-1) * step)
	}
	if step == time.Minute {
		return v.t("time.minutes", steps), stale
	}
	return v.t("time.seconds", min(steps*int(step.Seconds()), int(math.Ceil(max(v.Settings.VoteTime, left).Seconds())))), stale
}

// SpeakerOf is how a persona signs its posts.
func SpeakerOf(speaker sim.Speaker) *chat.Speaker {
	return new(chat.NewSpeaker(speaker.Name, speaker.Number, speaker.Role.Role().Colour))
}

// WithImage adds a chart to a card, and its key if it lacked a font.
func WithImage(card chat.Card, name string, image charts.Image) chat.Card {
	card.Images = append(card.Images, chat.File{Name: name, Title: image.Title, Alt: image.Alt, Data: image.PNG})
	if image.Key != "" {
		card.Sections = append(card.Sections, chat.Section{Note: image.Key})
	}
	return card
}

func (v View) venues(ids []string) string {
	var names []string
	for _, id := range ids {
		names = append(names, v.VenueName(id))
	}
	return v.list(names)
}
