package charts

import (
	"math"
	"slices"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// Scores is a team's score in each of its drills, oldest first.
type Scores struct {
	Lang   lang.Lang
	Drills []ScorePoint
}

// ScorePoint is one drill's score, from 0 to 100.
type ScorePoint struct {
	Label string
	Score float64
}

// Scores draws the scores as a line. Of more than MaxRows drills, it shows the latest.
func (p *Painter) Scores(s Scores) (Image, error) {
	s.Drills = s.Drills[max(len(s.Drills)-MaxRows, 0):]
	return p.paint(s.Lang, s)
}

func (s Scores) size() int { return len(s.Drills) }

func (s Scores) draw(c *canvas) {
	const left, top, bottom = margin + 64, 44.0, 484.0
	labels := c.labels(each(s.Drills, func(d ScorePoint) string { return d.Label })...)
	count, right := float64(len(s.Drills)), rightEdge
	captions := c.layOutCaptions(labels, (right-left)/count)
	if captions.slant > 0 { // the last one leans out to the right
		right -= captions.height / math.Tan(captions.slant)
		captions = c.layOutCaptions(labels, (right-left)/count)
	}
	slot := (right - left) / count
	x := func(i int) float64 { return left + (float64(i)+0.5)*slot }
	c.open(heading{"", "charts.scores.title", c.words.T("charts.scores.note"), nil}, bottom+gap+captions.height)

	up := scale{0, 100, bottom, top, 4, whole}
	c.gridUp(up, left, right)
	c.writeCaptions(captions, x, bottom+gap)
	points := make([]point, len(s.Drills))
	for i, drill := range s.Drills {
		points[i] = point{x(i), up.at(drill.Score)}
	}
	c.stroke(pen{colour: blue, width: 5}, points...)
	for _, at := range points {
		c.mark(marker{shape: circle, colour: blue}, at, min(slot/2, 11))
	}
	for i := len(points) - 1; i >= 0; i -= stride(slot, 48) {
		// A dip's score goes under it, clear of the line.
		at, offset := points[i], -32.0
		if points[max(i-1, 0)].y+points[min(i+1, len(points)-1)].y < 2*at.y && at.y < bottom-48 {
			offset = 34
		}
		c.write(whole(s.Drills[i].Score), at.x, at.y+offset, bodyStyle.in(blue).strong().at(centred))
	}
}

// describe starts from the latest drill, since a long description loses its end.
func (s Scores) describe(w i18n.Words) string {
	drills := each(s.Drills, func(d ScorePoint) string { return w.T("charts.scores.alt_drill", brief(d.Label), whole(d.Score)) })
	slices.Reverse(drills)
	return w.T("charts.scores.alt", clauses(w, drills))
}
