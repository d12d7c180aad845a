// Package charts draws a drill's numbers as PNG images that read on a phone and on a slide.
//
// go-chart's ready-made charts take one font, refuse a single point and let labels collide, so the
// charts here are laid out on its drawing layer instead. Each is 1,200 pixels wide and as tall as
// its data needs, and each carries the drill mark.
package charts

import (
	"bytes"
	"errors"
	"fmt"
	"image/png"
	"runtime"
	"strings"
	"sync"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

const (
	// MaxRows is the most rounds, lines, rows, bars or risks that a chart shows.
	MaxRows = 120
	// maxAlt is the length of alt text that both Slack and Discord take.
	maxAlt = 1000
)

// ErrNoData is returned for a chart that has nothing to show.
var ErrNoData = errors.New("charts: nothing to draw")

// Image is a finished chart.
type Image struct {
	PNG []byte
	// Title is the heading that is drawn on it.
	Title string
	// Alt describes the data in the chart's language, in at most 1,000 characters.
	Alt string
	// Key is empty unless some text had no font. The image then has English labels and numbers
	// such as [1] in its place, and Key, to be posted with it, says what they stand for.
	Key string
}

// Painter draws charts. It is safe for concurrent use.
type Painter struct {
	chinese func() installedFont
	// drawing bounds the bitmaps in memory, which are megabytes each, to those being worked on. It
	// leaves half the processors to the commands that people are waiting on.
	drawing chan struct{}
	// describing leaves the images out.
	describing bool
}

// New returns a painter that draws Chinese with the TrueType font at fontPath or, if that is
// empty, with an installed one. No font is read until some text needs it.
func New(fontPath string) *Painter {
	return &Painter{
		chinese: sync.OnceValue(func() installedFont { return findChineseFont(fontPath) }),
		drawing: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)),
	}
}

// WithoutImages returns a painter whose images have their Alt and Key but no PNG, which takes far
// less time.
func (p *Painter) WithoutImages() *Painter { return &Painter{chinese: p.chinese, describing: true} }

// ChineseFont reports the font used for Chinese. If the path given to New is no such font, it
// returns that path and false.
func (p *Painter) ChineseFont() (path string, ok bool) {
	found := p.chinese()
	return found.path, found.font != nil
}

// A chart is the data of one kind of image.
type chart interface {
	// size is the number of rows, or of whatever else makes the image grow.
	size() int
	// draw opens the canvas and fills its body.
	draw(c *canvas)
	// describe puts the data into words.
	describe(w i18n.Words) string
}

func (p *Painter) paint(l lang.Lang, ch chart) (Image, error) {
	switch n := ch.size(); {
	case n == 0:
		return Image{}, ErrNoData
	case n > MaxRows:
		return Image{}, fmt.Errorf("charts: %d rows are more than the %d that can be shown", n, MaxRows)
	}
	if !p.describing {
		p.drawing <- struct{}{}
		defer func() { <-p.drawing }()
	}
	c := newCanvas(l, p.chinese)
	c.blank = p.describing
	ch.draw(c)
	var out bytes.Buffer
	if encoder := (png.Encoder{CompressionLevel: png.BestSpeed}); !c.blank {
		if err := encoder.Encode(&out, withPalette(c.bitmap)); err != nil {
			return Image{}, fmt.Errorf("charts: encode: %w", err)
		}
	}
	w := c.reader
	image := Image{PNG: out.Bytes(), Title: c.title, Alt: lang.Clip(w.T("charts.alt", w.T("drill.mark"), c.title, ch.describe(w)), maxAlt)}
	if len(c.key) > 0 {
		image.Key = w.T("charts.key", clauses(w, c.key))
	}
	return image, nil
}

func clauses(w i18n.Words, parts []string) string {
	return strings.Join(parts, w.T("charts.separator"))
}

func each[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
