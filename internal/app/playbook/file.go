package playbook

import (
	"encoding/json"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/plaintext"
	"crisisdrill/rag/document/table"
)

// MaxFileSize is the largest file that is imported, in bytes.
const MaxFileSize = 2 << 20

// Export writes the playbook as a numbered list in plain text, which [Read] reads back.
func (b Book) Export(words i18n.Words) []byte {
	text := fmt.Appendf(nil, "# %s\n\n", words.T("playbook.title", b.Version))
	for _, lesson := range b.Lessons {
		text = fmt.Appendf(text, "%d. %s\n", lesson.Number, lesson.Text)
	}
	return text
}

// Read returns the lessons in a file: a list in text or Markdown, a table with a column of lessons,
// or a [Book] as JSON.
func Read(name string, content io.Reader) ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(content, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxFileSize {
		return nil, i18n.NewProblem("playbook.file.large", name, MaxFileSize>>20)
	}
	extension := strings.ToLower(path.Ext(name))
	text, err := plaintext.Decode(data)
	if err != nil || !slices.Contains([]string{"", ".txt", ".md", ".markdown", ".csv", ".tsv", ".json"}, extension) || strings.ContainsRune(text, 0) {
		return nil, i18n.NewProblem("playbook.file.format", name)
	}
	text = table.Unfenced(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "").Replace(text))

	var lessons []string
	switch {
	case extension == ".json" || strings.HasPrefix(strings.TrimSpace(text), "{"):
		var book Book
		if err := json.Unmarshal([]byte(text), &book); err != nil {
			return nil, i18n.NewProblem("playbook.file.json", name)
		}
		for i, lesson := range book.Lessons {
			if lang.OneLine(lesson.Text) == "" {
				return nil, i18n.NewProblem("playbook.file.blank", name, i+1)
			}
			lessons = append(lessons, lesson.Text)
		}
	case extension == ".csv" || extension == ".tsv":
		var headed bool
		if lessons, headed = lessonColumn(text, 1, ',', ';', '\t', '|'); !headed {
			return nil, i18n.NewProblem("playbook.file.column", name)
		}
	default:
		var headed bool
		if lessons, headed = lessonColumn(text, 2, '\t'); !headed { // Excel saves tab-separated text as .txt
			lessons = List(text)
		}
	}
	if len(lessons) == 0 {
		return nil, i18n.NewProblem("playbook.file.empty", name)
	}
	return lessons, nil
}

var lessonHeadings = []string{"lesson", "lessons", "lessons learned", "lessons learnt", "text", "经验", "教训", "经验教训", "内容"}

// lessonColumn returns the cells under a heading that names lessons, in a table at least so wide.
func lessonColumn(text string, columns int, separators ...byte) (lessons []string, found bool) {
	isHeading := func(cell string) bool { return slices.Contains(lessonHeadings, strings.ToLower(lang.OneLine(cell))) }
	// A title may look like the heading of a single column, so the widest heading row wins.
	var best table.Table
	line, column, width := 0, 0, columns-1
	for _, separator := range separators {
		t := table.Split(text, separator)
		for row := range t.Rows { //nolint:errcheck // only a workbook gives errors
			if at := slices.IndexFunc(row.Texts(), isHeading); at >= 0 && len(row.Cells) > width {
				best, line, column, width, found = t, row.Number, row.Cells[at].Column, len(row.Cells), true
			}
		}
	}
	if !found {
		return nil, false
	}
	for row := range best.Rows { //nolint:errcheck // only a workbook gives errors
		cell := row.Cell(column)
		if width == 1 && len(row.Cells) > 1 { // one column, typed without quotes
			cell = strings.Join(row.Texts(), ",")
		}
		if cell = lang.OneLine(cell); row.Number > line && cell != "" && !isHeading(cell) && !fence.MatchString(cell) {
			lessons = append(lessons, cell)
		}
	}
	return lessons, true
}

var (
	itemMark  = regexp.MustCompile(`^(?:[-*+–] (?:\[[ x]\] )?|[•·●▪] ?|\d{1,6}[.)] |[(（]\d{1,6}[)）] ?|\p{Nd}{1,6}[、）．] ?|[一二三四五六七八九十]+、 ?)`)
	tightMark = regexp.MustCompile(`^\d{1,6}[.)](\D)`)
	ornament  = regexp.MustCompile("^(?:#+ .*|[-=*_`]+)$")
	fence     = regexp.MustCompile("^(?:```+|~~~+) ?\\w*$")
	ended     = regexp.MustCompile(`[.!?。！？]$`)
)

// List returns the items of a list, without any title or prose around it. Unless most of the text
// is marked as items, every line is one.
func List(text string) []string {
	var items, lines []string
	open := false
	for raw := range strings.Lines(text) {
		line := lang.OneLine(raw)
		if tight := tightMark.FindStringSubmatchIndex(line); tight != nil {
			line = "- " + strings.TrimSpace(line[tight[2]:])
		}
		switch mark := itemMark.FindString(line); {
		case line == mark || ornament.MatchString(line) || fence.MatchString(line):
			open = false
		case mark != "":
			items, lines, open = append(items, line[len(mark):]), append(lines, line[len(mark):]), true
		case open && (raw[0] == ' ' || raw[0] == '\t' || !ended.MatchString(items[len(items)-1])): // a long item, wrapped
			items[len(items)-1] += " " + line
			lines[len(lines)-1] += " " + line
		case open:
			items, lines = append(items, line), append(lines, line)
		default:
			lines = append(lines, line)
		}
	}
	if 2*len(items) < len(lines) {
		return lines
	}
	return items
}
