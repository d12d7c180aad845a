package pretest

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"crisisdrill/internal/app/factcheck"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/rag/document"
)

// Limits on what is given, in characters unless they say otherwise. More is refused and never cut: a
// check that had skipped a fact would pass what that fact shows to be false.
const (
	MaxDraft     = 8_000
	MaxSentences = 150
	MaxAbout     = 12_000
	MaxKnow      = 40_000
	MaxFiles     = 10
)

// Source is some words, as they were typed and in files.
type Source struct {
	Typed []string
	Files []document.Input
}

// Input is what someone gives about their case.
type Input struct {
	// About is what is public, and Know what only the team knows.
	About, Know Source
	// Scenario, if set, adds its briefing and facts to those, and gives the stakeholders and the language.
	Scenario *presets.Scenario
	// Lang, if unset, is that of the draft.
	Lang lang.Lang
}

// Situation is a case that drafts can be tested in.
type Situation struct {
	factcheck.Facts
	Lang lang.Lang
	// Organisation and Cast are set if it comes from a scenario.
	Organisation string
	Cast         []presets.Persona
	// Unread counts, by file, the pages that have no text, as a scanned one has not.
	Unread map[string]int
}

// ReadDraft returns the text of a draft that was typed, or is in one file.
func ReadDraft(ctx context.Context, source Source) (string, error) {
	texts, err := source.read(ctx, "pretest.long.draft", MaxDraft, map[string]int{}) // the result shows what was read of it
	switch {
	case err != nil:
		return "", err
	case len(texts) == 0:
		return "", i18n.NewProblem("pretest.no_draft")
	case len(texts) > 1:
		return "", i18n.NewProblem("pretest.two_drafts")
	}
	draft := lang.Unwrap(texts[0])
	if count := len(lang.Sentences(draft)); count > MaxSentences {
		return "", i18n.NewProblem("pretest.many_sentences", count, MaxSentences)
	}
	return draft, nil
}

// Read reads the case that a draft is for.
func (in Input) Read(ctx context.Context, draft string) (s Situation, _ error) {
	if files := len(in.About.Files) + len(in.Know.Files); files > MaxFiles {
		return s, i18n.NewProblem("pretest.many_files", files, MaxFiles)
	}
	s.Unread = map[string]int{}
	about, err := in.About.read(ctx, "pretest.long.about", MaxAbout, s.Unread)
	if err != nil {
		return s, err
	}
	know, err := in.Know.read(ctx, "pretest.long.know", MaxKnow, s.Unread)
	if err != nil {
		return s, err
	}
	s.Lang = cmp.Or(in.Lang, lang.Of(draft))
	if sc := in.Scenario; sc != nil {
		s.Lang, s.Organisation, s.Cast, s.Private = sc.Lang, sc.Organisation, sc.Personas, sc.Facts
		s.AddPublic(sc.Briefing)
	}
	for _, text := range about {
		s.AddPublic(text)
	}
	for _, text := range know {
		s.AddPrivate(text)
	}
	if len(s.Public) == 0 {
		return s, i18n.NewProblem("pretest.no_situation")
	}
	return s, nil
}

// read returns the texts that are not empty, or the problem under tooLong. It adds to unread.
func (s Source) read(ctx context.Context, tooLong string, most int, unread map[string]int) ([]string, error) {
	texts := slices.DeleteFunc(slices.Clone(s.Typed), func(text string) bool { return strings.TrimSpace(text) == "" })
	for _, file := range s.Files {
		read, err := file.Read(ctx)
		if err != nil {
			return nil, err
		}
		if texts = append(texts, document.TextOf(read)); read.BlankPages > 0 {
			unread[file.Name] += read.BlankPages
		}
	}
	length := 0
	for _, text := range texts {
		length += utf8.RuneCountInString(strings.TrimSpace(text))
	}
	if length > most {
		return nil, i18n.NewProblem(tooLong, length, most)
	}
	return texts, nil
}
