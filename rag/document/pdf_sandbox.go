package document

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

// The limits of the sandboxes.
const (
	sandboxMemoryPages = 768 << 20 >> 16
	sandboxesAtOnce    = 4
)

var cacheDir atomic.Pointer[string]

// CacheIn names a folder in which to keep the compiled PDF reader, which otherwise takes seconds to
// start in every process. It does nothing until the first PDF is read, and has no effect after that.
func CacheIn(dir string) { cacheDir.Store(&dir) }

// pdfReaders runs PDFium in a sandbox with no files, a fresh one for each use.
var pdfReaders = sync.OnceValues(func() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(sandboxMemoryPages).
		WithCloseOnContextDone(true)
	if dir := cacheDir.Load(); dir != nil {
		if cache, err := wazero.NewCompilationCacheWithDir(*dir); err == nil { // without one it is only slower
			config = config.WithCompilationCache(cache)
		}
	}
	// The compiler needs over 200 MB for PDFium's largest function, and each further worker would add to
	// that. Left to itself, an idle server would keep most of it for about six minutes.
	defer debug.FreeOSMemory()
	return webassembly.Init(webassembly.Config{
		MaxTotal: min(runtime.GOMAXPROCS(0), sandboxesAtOnce), RuntimeConfig: config,
		FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
})

// openPDF is a document in a sandbox.
type openPDF struct {
	reader   pdfium.Pdfium
	document references.FPDF_DOCUMENT
}

// inSandbox opens the file for some work. The end of the context stops that work wherever it is.
func (f File) inSandbox(ctx context.Context, work func(openPDF) error) error {
	readers, err := pdfReaders()
	if err != nil {
		return fmt.Errorf("start the PDF reader: %w", err)
	}
	reader, err := readers.GetInstanceWithContext(ctx)
	if err != nil {
		return cmp.Or(context.Cause(ctx), fmt.Errorf("start the PDF reader: %w", err))
	}
	spare := context.AfterFunc(ctx, func() { _ = reader.Kill() })
	switch opened, openErr := reader.OpenDocument(&requests.OpenDocument{File: &f.Data}); {
	case errors.Is(openErr, pdferrors.ErrPassword) || errors.Is(openErr, pdferrors.ErrSecurity):
		err = f.locked()
	case openErr != nil:
		err = f.damaged()
	default:
		err = work(openPDF{reader, opened.Document})
	}
	if !spare() {
		return context.Cause(ctx)
	}
	_ = reader.Close() // the sandbox is thrown away in any case
	return err
}

func (p openPDF) pageCount() (int, error) {
	count, err := p.reader.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: p.document})
	if err != nil {
		return 0, err
	}
	return count.PageCount, nil
}

// pageText does not use the reader's GetPageText, which enters the sandbox once for each character.
func (p openPDF) pageText(index int) (string, error) {
	page, err := p.reader.FPDFText_LoadPage(&requests.FPDFText_LoadPage{
		Page: requests.Page{ByIndex: &requests.PageByIndex{Document: p.document, Index: index}},
	})
	if err != nil {
		return "", err
	}
	characters, err := p.reader.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: page.TextPage})
	if err != nil {
		return "", err
	}
	text, err := p.reader.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: page.TextPage, Count: characters.Count})
	if err != nil {
		return "", err
	}
	_, err = p.reader.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: page.TextPage})
	return text.Text, err
}
