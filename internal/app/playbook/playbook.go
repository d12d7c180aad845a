// Package playbook keeps the lessons that a team has chosen to remember. Each workspace has one
// playbook, every change to it makes a new version, and its latest lessons inform the advisor.
package playbook

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

// Limits on a playbook.
const (
	MaxLessons = 500
	MaxLength  = 400 // characters in a lesson
	// Advised is how many lessons the advisor reads: those last added or edited.
	Advised = 8
)

// Book is one version of a playbook. The zero Book is version 0, which is empty.
type Book struct {
	Version int `json:"version"`
	// Kind, By and At describe the change that made this version.
	Kind    Kind      `json:"change,omitempty"`
	By      string    `json:"by,omitempty"`
	At      time.Time `json:"at,omitzero"`
	Lessons []Lesson  `json:"lessons"`
	// Issued is the highest lesson number so far. A number is never given out twice, so that an old
	// button cannot reach another lesson.
	Issued int `json:"issued"`
}

// Lesson is one thing to remember.
type Lesson struct {
	Number int    `json:"number"`
	Text   string `json:"text"`
	// Drill is the id of the drill that taught it, if one did.
	Drill string `json:"drill,omitempty"`
	// Version is the one in which it was added or last edited.
	Version int `json:"version"`
}

// Kind is a sort of change.
type Kind string

// The changes.
const (
	Added    Kind = "added"
	Edited   Kind = "edited"
	Removed  Kind = "removed"
	Restored Kind = "restored"
)

// A Change rewrites the lessons of the next version, or refuses. It may be applied more than once.
type Change func(next *Book) error

// Add appends the lessons that the playbook does not have yet. Drill may be empty.
func Add(drill string, texts ...string) Change {
	return func(b *Book) error {
		b.Kind = Added
		known := map[string]bool{}
		for _, lesson := range b.Lessons {
			known[strings.ToLower(lesson.Text)] = true
		}
		for _, text := range texts {
			text, err := checked(text)
			if err != nil {
				return err
			}
			if known[strings.ToLower(text)] {
				continue
			}
			if len(b.Lessons) == MaxLessons {
				return i18n.NewProblem("playbook.full", MaxLessons)
			}
			known[strings.ToLower(text)] = true
			b.Issued++
			b.Lessons = append(b.Lessons, Lesson{b.Issued, text, drill, b.Version})
		}
		return nil
	}
}

// Edit rewords a lesson.
func Edit(number int, text string) Change {
	return func(b *Book) error {
		i, err := b.index(number)
		if err != nil {
			return err
		}
		text, err := checked(text)
		if err == nil && text != b.Lessons[i].Text {
			b.Kind, b.Lessons[i].Text, b.Lessons[i].Version = Edited, text, b.Version
		}
		return err
	}
}

// Remove drops a lesson, which earlier versions still hold.
func Remove(number int) Change {
	return func(b *Book) error {
		i, err := b.index(number)
		if err == nil {
			b.Kind, b.Lessons = Removed, slices.Delete(b.Lessons, i, i+1)
		}
		return err
	}
}

// Restore brings back an earlier version's lessons, as a new version.
func Restore(earlier Book) Change {
	return func(b *Book) error {
		b.Kind, b.Lessons = Restored, earlier.Lessons
		return nil
	}
}

// Lesson finds a lesson by its number.
func (b Book) Lesson(number int) (Lesson, error) {
	i, err := b.index(number)
	if err != nil {
		return Lesson{}, err
	}
	return b.Lessons[i], nil
}

func (b Book) index(number int) (int, error) {
	if i := slices.IndexFunc(b.Lessons, func(l Lesson) bool { return l.Number == number }); i >= 0 {
		return i, nil
	}
	return 0, i18n.NewProblem("playbook.no_lesson", number)
}

// Has reports whether the playbook holds a lesson with this wording.
func (b Book) Has(text string) bool {
	text = lang.OneLine(text)
	return slices.ContainsFunc(b.Lessons, func(l Lesson) bool { return strings.EqualFold(l.Text, text) })
}

// Latest returns at most the n lessons last added or edited, the oldest first.
func (b Book) Latest(n int) []Lesson {
	byAge := slices.SortedStableFunc(slices.Values(b.Lessons), func(x, y Lesson) int { return cmp.Compare(x.Version, y.Version) })
	return byAge[max(len(byAge)-n, 0):]
}

// Describe says in a line what made this version.
func (b Book) Describe(words i18n.Words) string {
	return words.T("playbook.version", b.Version, b.At.Format(time.DateOnly), words.T("playbook.change."+string(b.Kind), b.By),
		words.T("playbook.count", len(b.Lessons)))
}

// Since says in a sentence what a change did, given the version that it began from.
func (b Book) Since(before Book, words i18n.Words) string {
	switch {
	case b.Version == before.Version:
		return words.T("playbook.unchanged")
	case b.Kind == Added:
		return words.T("playbook.added", len(b.Lessons)-len(before.Lessons), b.Version)
	default:
		return words.T("playbook.saved", b.Version)
	}
}

func checked(text string) (string, error) {
	const echoed = 40
	switch text = lang.OneLine(text); {
	case text == "":
		return "", i18n.NewProblem("sim.empty_text")
	case utf8.RuneCountInString(text) > MaxLength:
		return "", i18n.NewProblem("playbook.long", lang.Clip(text, echoed), MaxLength)
	}
	return text, nil
}
