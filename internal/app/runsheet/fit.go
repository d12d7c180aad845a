package runsheet

import (
	"strings"

	"golang.org/x/text/width"

	"crisisdrill/internal/app/debrief/page"
	"crisisdrill/internal/lang"
)

// What sheet.css fits on the smaller of A4 and Letter each way, with some to spare for a wider font.
const (
	lineWidth = 64  // Latin letters across one column
	pageLines = 149 // down both columns
)

// widthOf counts a Chinese character as two letters.
func widthOf(text string) (letters int) {
	for _, r := range text {
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			letters++
		}
		letters++
	}
	return letters
}

func (w writer) cut(text string) string { return cut(text, w.room) }

// extra is empty unless the sheet has space for colour.
func (w writer) extra(text string) string {
	if !w.colour {
		return ""
	}
	return w.cut(text)
}

// nameIn is a signature up to its first comma.
func nameIn(signature string) string {
	const room = 36
	name, _, _ := strings.Cut(signature, ", ")
	return cut(name, room)
}

// cut keeps the sentences that fit a width or, if they would leave most of it empty, all that fits.
func cut(text string, room int) string {
	text = lang.OneLine(text)
	if widthOf(text) <= room {
		return text
	}
	var kept string
	for end := range lang.SentenceEnds(text) {
		if widthOf(text[:end]) > room {
			break
		}
		kept = text[:end]
	}
	if widthOf(kept) >= room/3 {
		return kept
	}
	kept = lang.Clip(text, room*len([]rune(text))/widthOf(text))
	if space := strings.LastIndex(kept, " "); space > len(kept)/2 {
		return strings.TrimRight(kept[:space], ",;:.") + "…"
	}
	return kept
}

// linesOf estimates the height of a block. The fractions are margins.
func linesOf(block page.Block) (lines float64) {
	wrapped := func(across int, texts ...string) float64 {
		return float64((widthOf(lang.Join(" ", texts...)) + across - 1) / across)
	}
	switch b := block.(type) {
	case page.Heading:
		return 2
	case page.Para:
		return wrapped(lineWidth, b.Lead, b.Text) + 0.2
	case page.List:
		for _, item := range b.Items {
			lines += wrapped(lineWidth-2, item) + 0.1
		}
	case page.Table:
		share := 100
		for _, column := range b.Columns {
			share -= column.Width
		}
		for _, row := range b.Rows {
			last := row[len(row)-1]
			lines += wrapped(lineWidth*share/100, last.Strong, last.Text, last.Note, last.Aside) + 0.2
		}
		lines++
	case page.Group:
		for _, inner := range b.Blocks {
			lines += linesOf(inner)
		}
	}
	return lines
}
