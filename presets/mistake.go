package presets

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// Mistake is one thing wrong with a scenario.
type Mistake struct {
	// Line counts from 1, and is 0 where there is no file or the whole file is at fault.
	Line int
	// Path names the field, as in "personas[0].stance". It is empty for the file as a whole.
	Path    string
	Problem *i18n.Problem
}

// In says where the mistake is and how to fix it.
func (m Mistake) In(l lang.Lang) string {
	words, line, problem := i18n.In(l), strconv.Itoa(m.Line), m.Problem.In(l)
	switch {
	case m.Line > 0 && m.Path != "":
		return words.T("presets.at_line_and_field", line, m.Path, problem)
	case m.Line > 0:
		return words.T("presets.at_line", line, problem)
	case m.Path != "":
		return words.T("presets.at_field", m.Path, problem)
	}
	return problem
}

// Mistakes is the error that Load and Check return: everything wrong, in the file's order.
type Mistakes []Mistake

// Error lists the mistakes in English.
func (ms Mistakes) Error() string { return ms.In(lang.English) }

// In lists the mistakes, one a line.
func (ms Mistakes) In(l lang.Lang) string {
	lines := make([]string, len(ms))
	for i, m := range ms {
		lines[i] = m.In(l)
	}
	return strings.Join(lines, "\n")
}

func fileMistake(line int, problem *i18n.Problem) Mistakes {
	return Mistakes{{Line: line, Problem: problem}}
}

// A checker collects mistakes. Its zero value checks a scenario that came from no file.
type checker struct {
	// lines has the line of each path that the file names, and written those given a value there.
	lines    map[string]int
	written  map[string]bool
	rejected map[string]bool
	mistakes Mistakes
}

// reject records a mistake in a value, unless it only follows from one already found there.
func (r *checker) reject(path string, problem *i18n.Problem) {
	line := 0
	for at := path; ; at = parent(at) {
		if r.rejected[at] {
			return
		}
		if line = cmp.Or(line, r.lines[at]); at == "" {
			break
		}
	}
	if r.rejected == nil {
		r.rejected = map[string]bool{}
	}
	r.rejected[path] = true
	r.mistakes = append(r.mistakes, Mistake{line, path, problem})
}

func (r *checker) err() error {
	if len(r.mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(r.mistakes, func(a, b Mistake) int { return a.Line - b.Line })
	return r.mistakes
}

func join(path, field string) string { return strings.TrimPrefix(path+"."+field, ".") }

func entry(path string, i int) string { return path + "[" + strconv.Itoa(i) + "]" }

func parent(path string) string { return path[:max(strings.LastIndexAny(path, ".["), 0)] }

// excerpt shortens what someone typed, to show it back in a one-line message.
func excerpt(text string) string { return lang.Clip(lang.OneLine(text), MaxKey) }

// nearest returns the choice that word is probably a misspelling of, or "" if none is close.
func nearest(word string, choices []string) string {
	word = excerpt(word)
	best, fewest := "", min(len(word)/3+2, len(word))
	for _, choice := range choices {
		if edits := levenshtein.ComputeDistance(word, choice); edits < fewest {
			best, fewest = choice, edits
		}
	}
	return best
}
