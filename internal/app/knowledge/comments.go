package knowledge

import (
	"cmp"
	"context"
	"strings"
	"unicode/utf8"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/lang/keywords"
	"crisisdrill/internal/lang/sentiment"
	"crisisdrill/internal/lists"
	"crisisdrill/rag"
	"crisisdrill/rag/opinion"
	"crisisdrill/sim"
	"crisisdrill/sim/voice"
)

// Comment is a comment with its tone, which is unset if the model failed to give one.
type Comment struct {
	Text      string         `json:"text"`
	Sentiment lang.Sentiment `json:"sentiment"`
}

// Importer adds comments to a room's shelf.
type Importer struct {
	Library *rag.Library
	Voices  *voice.Source
	Room    sim.Room
	// Job is the id of the account for the model's calls.
	Job string
	// Progress is told how many comments the model has seen, one call at a time.
	Progress func(done, all int)
}

// Imported is what an import found.
type Imported struct {
	rag.Added
	Name, Column string
	Comments     []Comment
	// Deleted counts the deleted comments that were left out.
	Deleted int
	// Model classified the comments. It is empty if the word list did.
	Model string
	// Failure is why some comments have no sentiment. They are stored all the same.
	Failure error
	// Labelled counts the comments that an earlier import had stored with no sentiment, and that now have one.
	Labelled int
}

// Import classifies comments and stores them.
func (im Importer) Import(ctx context.Context, set opinion.Set) (Imported, error) {
	result := Imported{Name: set.Source, Column: set.Column, Deleted: set.Deleted, Model: im.Voices.Model, Comments: make([]Comment, len(set.Comments))}
	for i, text := range set.Comments {
		if utf8.RuneCountInString(text) > rag.MaxOpinionLength { // refused before the model is paid for
			return Imported{}, i18n.NewProblem("rag.opinion_too_long", set.Source, rag.MaxOpinionLength)
		}
		result.Comments[i].Text = text
		if im.Voices.Offline() {
			result.Comments[i].Sentiment = sentiment.Of(text)
		}
	}
	if !im.Voices.Offline() {
		asker := im.Voices.Asker(sim.Header{ID: im.Job, Room: im.Room, Lang: languageOf(set.Comments)})
		result.Failure = classify(ctx, asker, result.Comments, func(done int) { im.Progress(done, len(set.Comments)) })
	}
	if err := ctx.Err(); err != nil {
		return Imported{}, err
	}
	document := rag.Document{Source: set.Source, Collection: rag.Opinions}
	for _, c := range result.Comments {
		document.Parts = append(document.Parts, rag.Part{Text: c.Text, Sentiment: c.Sentiment})
	}
	added, err := im.Library.Add(ctx, ShelfOf(im.Room), document)
	if err != nil {
		return Imported{}, err
	}
	if result.Added = added[0]; result.Duplicate {
		sentiments := map[string]lang.Sentiment{}
		for _, c := range result.Comments {
			sentiments[c.Text] = cmp.Or(c.Sentiment, sentiments[c.Text])
		}
		result.Labelled, err = im.Library.Label(ctx, ShelfOf(im.Room), result.ID, sentiments)
	}
	return result, err
}

// Describe tells what was added, with its shares and keywords, a line each.
func (r Imported) Describe(words i18n.Words) string {
	const topKeywords = 8
	lines := []string{words.T("library.comments_added", len(r.Comments), r.Name)}
	if r.Labelled > 0 {
		lines[0] = words.T("library.labelled", r.Labelled, r.Source)
	} else if r.Duplicate {
		lines[0] = words.T("library.duplicate", r.Name, r.Source)
	}
	if r.Column != "" {
		lines = append(lines, words.T("library.from_column", r.Column))
	}
	if r.Deleted > 0 {
		lines = append(lines, words.T("library.deleted_comments", r.Deleted))
	}
	if tones := r.sentiments(); len(tones) > 0 {
		shares, by := lang.SharesOf(tones).Percents(), words.T("library.by_word_list")
		if r.Model != "" {
			by = words.T("library.by_model", r.Model)
		}
		lines = append(lines, words.T("library.shares", shares[0], shares[1], shares[2]), by)
	}
	texts := make([]string, len(r.Comments))
	for i, c := range r.Comments {
		texts[i] = c.Text
	}
	if top := keywords.Top(languageOf(texts), texts, topKeywords); len(top) > 0 {
		lines = append(lines, words.T("library.keywords", words.List(top)))
	}
	return strings.Join(lines, "\n")
}

// Shortfall says how many comments went unclassified and why. It is empty if none did.
func (r Imported) Shortfall(words i18n.Words) string {
	if r.Failure == nil {
		return ""
	}
	return words.T("library.unclassified", len(r.Comments)-len(r.sentiments()), sim.ReasonOf(r.Failure).In(words.Lang))
}

func (r Imported) sentiments() (tones []lang.Sentiment) {
	for _, c := range r.Comments {
		if c.Sentiment != "" {
			tones = append(tones, c.Sentiment)
		}
	}
	return tones
}

func languageOf(texts []string) lang.Lang {
	const sample = 500
	return lang.Of(strings.Join(lists.First(texts, sample), " "))
}
