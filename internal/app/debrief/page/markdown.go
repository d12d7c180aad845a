package page

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"crisisdrill/internal/lang"
)

// Markdown writes the page in GitHub's dialect.
func (p Page) Markdown() []byte {
	return []byte(lang.Join("\n\n", bold(p.Mark), Group{Blocks: p.Blocks}.markdown()) + "\n")
}

var (
	// inline is what could format, link or embed anywhere in a line.
	inline = regexp.MustCompile("[\\\\`*_\\[\\]<>#|~&$]")
	// opening is what would start a list or underline a heading.
	opening = regexp.MustCompile(`^([-+=])|^(\d+)([.)](?: |$))`)
	// address is what would become a link by itself.
	address = regexp.MustCompile(`(?i)(www)(\.)|(\w)(://)`)
)

// escaped puts text on one line, on which none of it is markup.
func escaped(text string) string {
	text = lang.OneLine(text)
	text = address.ReplaceAllString(inline.ReplaceAllString(text, `\$0`), `$1$3\$2$4`)
	return opening.ReplaceAllString(text, `$2\$1$3`)
}

func wrapped(mark, text string) string {
	if text = escaped(text); text == "" {
		return ""
	}
	return mark + text + mark
}

func bold(text string) string   { return wrapped("**", text) }
func italic(text string) string { return wrapped("*", text) }

func (h Heading) markdown() string {
	return strings.Repeat("#", h.Level) + " " + lang.Join(" · ", escaped(h.Text), escaped(h.Aside))
}

func (p Para) markdown() string {
	switch {
	case p.Text == "":
		return ""
	case p.Style == Warning:
		return lang.Join(" ", "⚠️", bold(p.Lead), escaped(p.Text))
	default:
		return lang.Join(" ", bold(p.Lead), escaped(p.Text))
	}
}

func (q Quote) markdown() string {
	var lines []string
	for line := range strings.Lines(q.Text) {
		if line = escaped(line); line != "" {
			lines = append(lines, "> "+line)
		}
	}
	if len(lines) > 0 && q.By != "" {
		lines = append(lines, "> — "+escaped(q.By))
	}
	return strings.Join(lines, "\n>\n")
}

func (l List) markdown() string {
	var lines []string
	for i, item := range l.Items {
		mark := "- "
		if l.Numbered {
			mark = strconv.Itoa(i+1) + ". "
		}
		lines = append(lines, mark+escaped(item))
	}
	return strings.Join(lines, "\n")
}

func (t Tiles) markdown() string {
	var lines []string
	for _, tile := range t {
		lines = append(lines, "- "+lang.Join(" · ", escaped(tile.Label), bold(tile.Value), escaped(tile.Note)))
	}
	return strings.Join(lines, "\n")
}

func (t Table) markdown() string {
	if len(t.Rows) == 0 {
		return ""
	}
	row := func(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
	var heads []string
	for _, column := range t.Columns {
		heads = append(heads, escaped(column.Head))
	}
	lines := []string{row(heads), row(slices.Repeat([]string{"---"}, len(heads)))}
	for _, cells := range t.Rows {
		var texts []string
		for _, c := range cells {
			texts = append(texts, lang.Join("<br>", bold(c.Strong), escaped(c.Text), italic(c.Quote), escaped(c.Note), escaped(c.Aside)))
		}
		lines = append(lines, row(texts))
	}
	return strings.Join(lines, "\n")
}

func (f Figure) markdown() string { return lang.Join("\n\n", italic(f.Caption), escaped(f.Alt)) }

func (g Group) markdown() string {
	var parts []string
	for _, block := range g.Blocks {
		parts = append(parts, block.markdown())
	}
	return lang.Join("\n\n", parts...)
}

func (f Folded) markdown() string {
	if inside := (Group{Blocks: f.Blocks}).markdown(); inside != "" {
		return italic(f.Summary) + "\n\n" + inside
	}
	return ""
}
