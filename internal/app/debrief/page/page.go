// Package page describes a document once, and writes it as self-contained HTML or as Markdown.
//
// Every string is plain text. Escaping happens here and nowhere else, so nothing that a person or
// a model wrote can become markup.
package page

import "crisisdrill/internal/lang"

// Page is a whole document.
type Page struct {
	Lang  lang.Lang
	Title string
	// Mark stands at the top, and on every printed sheet.
	Mark   string
	Blocks []Block
}

// Block is a part of a page.
type Block interface {
	// Template names the HTML template that draws the block.
	Template() string
	markdown() string
}

// Style is how a paragraph or a group is set. Markdown ignores most styles.
type Style string

// The styles of a paragraph, besides the plain default.
const (
	Lede    Style = "lede"
	Small   Style = "small"
	Warning Style = "warning"
)

// The styles of a group.
const (
	Brief   Style = "brief"   // set closely, and followed by a new sheet; see [Sheets]
	Chapter Style = "chapter" // a heading and what follows it
	Unit    Style = "unit"    // kept on one sheet
	Gallery Style = "gallery" // figures, side by side on a wide screen
)

// Tone colours a figure. The text must say as much without it.
type Tone string

// The tones, besides the neutral default.
const (
	Good Tone = "good"
	Bad  Tone = "bad"
)

// Heading has a level from 1 to 4, and perhaps a remark at its side.
type Heading struct {
	Level       int
	Text, Aside string
}

// Para is a paragraph, which may open with a few words in bold. One without text is left out.
type Para struct {
	Lead, Text string
	Style      Style
}

// Quote is someone's exact words. One without text is left out.
type Quote struct{ Text, By string }

// List is a list of short items.
type List struct {
	Items    []string
	Numbered bool
}

// Tiles are headline figures.
type Tiles []Tile

// Tile is one headline figure.
type Tile struct {
	Label, Value, Note string
	Tone               Tone
}

// Table becomes a stack of labelled cells on a phone, unless it is Narrow.
type Table struct {
	Columns []Column
	Rows    [][]Cell
	Narrow  bool
}

// Column has a width in percent, or zero to share what is left.
type Column struct {
	Head  string
	Width int
}

// Cell shows whichever of its parts are set, in the order declared.
type Cell struct {
	Strong                   string
	Meter                    *Meter
	Text, Quote, Note, Aside string
	Tone                     Tone
}

// Meter is a bar, filled from 0 to 100 percent.
type Meter struct{ Percent int }

// Figure is a PNG image. Markdown has its description alone.
type Figure struct {
	PNG          []byte
	Alt, Caption string
}

// Group sets some blocks together.
type Group struct {
	Style  Style
	Blocks []Block
}

// Folded is detail that a reader opens on screen. Closed, it is not printed.
type Folded struct {
	Summary string
	Blocks  []Block
}

// Grouped returns a group.
func Grouped(style Style, blocks ...Block) Group { return Group{style, blocks} }

// Add appends blocks to the group.
func (g *Group) Add(blocks ...Block) { g.Blocks = append(g.Blocks, blocks...) }
