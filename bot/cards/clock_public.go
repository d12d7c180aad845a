package cards

import (
	"cmp"
	"math"
	"slices"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
)

// This file shows the public at large as a timed drill's clock moves.

// latestComments lets out the comments on the last statement, or the scenario's opening ones, one by one
// until the next is due. So the public keeps talking at no model call.
func (v View) latestComments() (rows []string) {
	const atFirst, shown = 2, 3
	var comments []sim.Comment
	for _, opinion := range v.Scenario.Opinions {
		comments = append(comments, sim.Comment{Sentiment: opinion.Sentiment, Text: opinion.Text})
	}
	for _, r := range v.Played() {
		if len(r.Comments()) > 0 {
			comments = r.Comments()
		}
	}
	passed := float64(v.Now()-v.CurrentRound().Began) / float64(v.Period())
	for _, c := range slices.Backward(lists.Last(lists.First(mixed(comments), atFirst+int(passed*float64(len(comments)))), shown)) {
		rows = append(rows, sentimentDots[c.Sentiment]+" "+c.Text)
	}
	return rows
}

// mixed spreads each mood's comments evenly, so that any few of them show the mood of all.
func mixed(comments []sim.Comment) []sim.Comment {
	place := func(c sim.Comment) float64 {
		alike := lists.Without(comments, func(other sim.Comment) bool { return other.Sentiment != c.Sentiment })
		return (float64(slices.Index(alike, c)) + 0.5) / float64(len(alike))
	}
	return slices.SortedStableFunc(slices.Values(comments), func(a, b sim.Comment) int { return cmp.Compare(place(a), place(b)) })
}

// crowdOnTheClock opens a timed drill's scoreboard. Nobody has had time to see the statement, so
// this says only which rumours it answered.
func (v View) crowdOnTheClock(public sim.CrowdRound) (sections []chat.Section) {
	for _, rumour := range public.Rumours {
		switch {
		case rumour.Answered:
			sections = append(sections, chat.Section{Text: v.t("clock.answered", rumour.Question)})
		case rumour.Stopped == 0:
			sections = append(sections, chat.Section{Text: v.t("clock.unanswered", rumour.Question)})
		}
	}
	return sections
}

// sparkline draws the posts over time in a few characters, since a card with an image cannot be edited.
func sparkline(bars [][3]int) string {
	const widest = 16
	if len(bars) < 2 { // one bar has no shape
		return ""
	}
	levels := []rune("▁▂▃▄▅▆▇█")
	var means []float64
	for group := range slices.Chunk(bars, (len(bars)+widest-1)/widest) {
		mean := 0.0
		for _, bar := range group {
			mean += float64(bar[0]+bar[1]+bar[2]) / float64(len(group))
		}
		means = append(means, mean)
	}
	var line []rune
	for _, mean := range means {
		line = append(line, levels[int(math.Round(mean/max(slices.Max(means), 1)*float64(len(levels)-1)))])
	}
	return string(line)
}
