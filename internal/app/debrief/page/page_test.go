package page_test

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crisisdrill/internal/app/debrief/page"
)

func TestMarkdownEscapesWhatWouldFormat(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"1. one": `1\. one`, "4.0 out of 4": "4.0 out of 4", "- item": `\- item`, "===": `\===`, "    code\n# title": `code \# title`,
		"[a](b) <i> `c` a|b": "\\[a\\](b) \\<i\\> \\`c\\` a\\|b", "www.e.invalid https://e.invalid": `www\.e.invalid https\://e.invalid`,
	} {
		assert.Equal(t, want+"\n", string(page.Page{Blocks: []page.Block{page.Para{Text: text}}}.Markdown()))
	}
}

func TestEveryPartOfAPageIsTextInHTML(t *testing.T) {
	t.Parallel()
	const x = `"'></style></title><b>x</b>`
	data, err := page.Page{Title: x, Mark: x, Blocks: []page.Block{page.Grouped(page.Unit,
		page.Heading{Level: 2, Text: x, Aside: x}, page.Para{Lead: x, Text: x}, page.Quote{Text: x, By: x}, page.List{Items: []string{x}},
		page.Tiles{{Label: x, Value: x, Note: x}}, page.Figure{Alt: x, Caption: x},
		page.Table{Columns: []page.Column{{Head: x}}, Rows: [][]page.Cell{{{Strong: x, Text: x, Quote: x, Note: x, Aside: x}}}},
	)}}.HTML()
	require.NoError(t, err)
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(string(data)))
	require.NoError(t, err)
	assert.Zero(t, doc.Find("b").Length())
	assert.Equal(t, 18, strings.Count(doc.Find("body").Text(), x))
}
