// Package opinion imports what real people said: it finds the comments in a file, tells the tone of
// each, and puts them in the library.
package opinion

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/rag"
	"crisisdrill/rag/document"
)

// MaxComments is the most that one file may hold.
const MaxComments = 100_000

// Set is the comments of one file, as their readers saw them and in order.
type Set struct {
	Source string `json:"source"`
	// Column names the column that they came from, if there were several.
	Column   string   `json:"column,omitempty"`
	Comments []string `json:"comments"`
	// Deleted counts the notices that a comment was deleted, which are left out.
	Deleted int `json:"deleted,omitempty"`
}

// Ambiguous is the error for a table in which several columns could hold the comments, or none seems to.
type Ambiguous struct {
	// Candidates holds what each column would give.
	Candidates []Set
}

func (a *Ambiguous) Error() string { return a.In(lang.English) }

// In asks which column is meant, and shows how each begins.
func (a *Ambiguous) In(l lang.Lang) string {
	lines := []string{i18n.In(l).T("library.which_column", a.Candidates[0].Source)}
	for _, set := range a.Candidates {
		lines = append(lines, "• "+set.Column+": "+Glimpse(set.Comments[0]))
	}
	return strings.Join(lines, "\n")
}

// Glimpse is the start of a text, on one line.
func Glimpse(text string) string { return lang.Clip(lang.OneLine(text), 40) }

// Read finds the comments in a file: its lines, one column of its table, or one key of its JSON. The column may be given by
// name, letter or number. If it is not, and the file leaves doubt, the error is an *Ambiguous; any
// other is an *i18n.Problem.
func Read(file document.File, wanted string) (Set, error) {
	candidates, err := candidatesIn(file, strings.TrimSpace(wanted))
	if err != nil {
		return Set{}, file.Explain(err)
	}
	sets, err := collect(file.Name, candidates)
	switch {
	case err != nil:
		return Set{}, file.Explain(err)
	case len(sets) == 0:
		return Set{}, i18n.NewProblem("library.no_comments", file.Name)
	case len(candidates) > 1 || strings.TrimSpace(wanted) == "" && candidates[0].isDoubtful():
		return Set{}, &Ambiguous{sets}
	case candidates[0].alone:
		sets[0].Column = ""
	}
	return sets[0], nil
}

func candidatesIn(file document.File, wanted string) ([]column, error) {
	sources, err := sourcesOf(file, wanted)
	if err != nil {
		return nil, err
	}
	var all []column
	for _, s := range sources {
		columns, err := columnsOf(s)
		if err != nil {
			return nil, err
		}
		all = append(all, columns...)
	}
	if wanted == "" || len(all) == 0 {
		return withoutCopies(plausible(all)), nil
	}
	candidates := called(all, wanted)
	if len(candidates) == 0 {
		return nil, i18n.NewProblem("library.no_column", file.Name, wanted, labelsOf(all))
	}
	return candidates, nil
}

// collect reads the columns whole, and returns those that have any comments. It stops at the first
// comment that is over a limit.
func collect(file string, columns []column) (_ []Set, tooMuch error) {
	// Decoding can make text larger than its file. A workbook can repeat one string without end.
	const maxSize, overhead = 2 * document.MaxSize, 16
	sets, size := make([]Set, len(columns)), 0
	for start := 0; start < len(columns); {
		from, places := columns[start].source, map[int]int{}
		for ; start < len(columns) && columns[start].source == from; start++ {
			places[columns[start].index], sets[start] = start, Set{Source: file, Column: columns[start].label()}
		}
		err := from.each(func(index int, v value) bool {
			i, wanted := places[index]
			if !wanted {
				return true
			}
			switch comment := columns[i].comment(v); {
			case isDeleted(comment):
				sets[i].Deleted++
			case len(sets[i].Comments) == MaxComments:
				tooMuch = i18n.NewProblem("library.too_many_comments", file, MaxComments)
			case len(comment) > longestCell:
				tooMuch = i18n.NewProblem("rag.opinion_too_long", file, rag.MaxOpinionLength)
			case size > maxSize:
				tooMuch = i18n.NewProblem("library.too_much_text", file, maxSize>>20)
			case strings.TrimSpace(comment) != "":
				sets[i].Comments, size = append(sets[i].Comments, comment), size+overhead+len(comment)
			}
			return tooMuch == nil
		})
		if err != nil || tooMuch != nil {
			return nil, cmp.Or(err, tooMuch)
		}
	}
	return slices.DeleteFunc(sets, func(s Set) bool { return len(s.Comments) == 0 }), nil
}

// Load is Read for a file that is yet to be loaded.
func Load(ctx context.Context, input document.Input, wanted string) (Set, error) {
	file, err := input.Load(ctx)
	if err != nil {
		return Set{}, err
	}
	return Read(file, wanted)
}
