package document

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/safe"
	"crisisdrill/rag"
)

// The limits of one PDF.
const (
	MaxPages = 5000

	pdfTimeout = 3 * time.Minute
)

// pagesAtATime is how many pages one sandbox reads. A longer document is read on several cores, and
// lets other documents in between.
const pagesAtATime = 250

func (f File) pdfPages(ctx context.Context) ([]rag.Part, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, pdfTimeout, i18n.NewProblem("library.too_slow", f.Name))
	defer cancel()
	pages, err := f.blankPages(ctx)
	if err != nil {
		return nil, err
	}
	var size atomic.Int64
	reading, ctx := safe.WithContext(ctx)
	reading.SetLimit(runtime.GOMAXPROCS(0))
	for some := range slices.Chunk(pages, pagesAtATime) {
		reading.Go(func() error { return f.fillPages(ctx, some, &size) })
	}
	if err := reading.Wait(); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(pages, func(page rag.Part) bool { return strings.ContainsFunc(page.Text, unicode.IsLetter) }) {
		return nil, i18n.NewProblem("library.scan", f.Name)
	}
	return pages, nil
}

// blankPages returns a numbered part for each page.
func (f File) blankPages(ctx context.Context) (pages []rag.Part, _ error) {
	err := f.inSandbox(ctx, func(pdf openPDF) error {
		count, err := pdf.pageCount()
		if err != nil {
			return f.damaged()
		}
		if count > MaxPages {
			return i18n.NewProblem("library.too_many_pages", f.Name, count, MaxPages)
		}
		for i := range count {
			pages = append(pages, rag.Part{Page: i + 1})
		}
		return nil
	})
	return pages, err
}

// fillPages gives some pages their text, and adds its length to the size of the whole.
func (f File) fillPages(ctx context.Context, pages []rag.Part, size *atomic.Int64) error {
	return f.inSandbox(ctx, func(pdf openPDF) error {
		for i, page := range pages {
			text, err := pdf.pageText(page.Page - 1)
			if err != nil {
				return f.damaged()
			}
			if size.Add(int64(len(text))) > MaxText {
				return f.tooMuchText()
			}
			pages[i].Text = plainText(text)
		}
		return nil
	})
}
