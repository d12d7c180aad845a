package document_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"

	"crisisdrill/internal/i18n"
	"crisisdrill/rag"
	"crisisdrill/rag/document"
)

func TestMain(m *testing.M) {
	if dir, err := os.UserCacheDir(); err == nil {
		document.CacheIn(filepath.Join(dir, "crisis-tests"))
	}
	m.Run()
}

func zipOf(t testing.TB, namesAndContents ...string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for i := 0; i < len(namesAndContents); i += 2 {
		entry, err := archive.Create(namesAndContents[i])
		require.NoError(t, err)
		_, err = entry.Write([]byte(namesAndContents[i+1]))
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return data.Bytes()
}

func run(text string) string       { return "<w:r><w:t>" + text + "</w:t></w:r>" }
func paragraph(text string) string { return "<w:p>" + run(text) + "</w:p>" }
func wordOf(t testing.TB, body string) []byte {
	return zipOf(t, "word/document.xml", "<w:document><w:body>"+body+"</w:body></w:document>")
}

// pdfOf makes a PDF with these texts on its pages, in a font that prints # as 𠮷. Readers rebuild its missing index.
func pdfOf(trailer string, pages ...string) []byte {
	const font = "begincmap 1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <23> <D842DFB7> endbfchar endcmap"
	var kids, objects []byte
	objects = fmt.Appendf(objects, "4 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", len(font), font)
	for i, text := range pages {
		kids = fmt.Appendf(kids, "%d 0 R ", 10+2*i)
		content := "BT /F 9 Tf 13 TL 50 750 Td (" + strings.ReplaceAll(text, "\n", ") Tj T* (") + ") Tj ET"
		objects = fmt.Appendf(objects, "%d 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents %d 0 R/Resources<</Font<</F 3 0 R>>>>>> endobj\n", 10+2*i, 11+2*i)
		objects = fmt.Appendf(objects, "%d 0 obj <</Length %d>> stream\n%s\nendstream endobj\n", 11+2*i, len(content), content)
	}
	return fmt.Appendf(nil, "%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[%s]/Count %d>> endobj\n"+
		"3 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 4 0 R>> endobj\n%strailer <</Root 1 0 R%s>>\n%%%%EOF", kids, len(pages), objects, trailer)
}

func workbookOf(t testing.TB, options excelize.Options) []byte {
	book := excelize.NewFile()
	for i, row := range [][]string{{"Recall list"}, {}, {"Batch", "Plant", "Units"}, {"B12", "", "4000"}} {
		require.NoError(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	_, err := book.NewSheet("Hidden")
	require.NoError(t, err)
	require.NoError(t, book.SetCellStr("Hidden", "A1", "salaries"))
	require.NoError(t, book.SetSheetVisible("Hidden", false))
	var data bytes.Buffer
	require.NoError(t, book.Write(&data, options))
	return data.Bytes()
}

func TestRead(t *testing.T) {
	t.Parallel()
	gbk := func(text string) []byte {
		data, err := simplifiedchinese.GBK.NewEncoder().Bytes([]byte(text))
		require.NoError(t, err)
		return data
	}
	cell := func(content string) string { return "<w:tc>" + content + "</w:tc>" }
	box := "<w:txbxContent>" + paragraph("In a box") + "</w:txbxContent>"
	story := strings.Repeat("The plant stopped its line on Monday, and inspectors came the next day. ", 8)
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"notes.MD": {[]byte("\ufeff# Recall\r\nBatch\u00a012\x1b\r\n"), "# Recall\nBatch 12"},
		"通知.txt":   {gbk("第12批次的产品已经全部下架。"), "第12批次的产品已经全部下架。"},
		"tracked.docx": {wordOf(t, "<w:p>"+run("We ")+"<w:del>"+run("deny")+"</w:del><w:ins>"+run("regret")+"</w:ins><w:moveFrom>"+run("moved")+"</w:moveFrom>"+
			"<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>"+run(" it.")+"</w:p>"), "We regret it."},
		"joined.docx": {wordOf(t, "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"+run("One ")+"</w:p>"+paragraph("line")), "One line"},
		"box.docx": {wordOf(t, "<w:p>"+run("A whole ")+"<w:r><mc:Choice>"+box+"</mc:Choice><mc:Fallback>"+box+"</mc:Fallback></w:r>"+run("sentence.")+"</w:p>"),
			"A whole sentence.\nIn a box"},
		"table.docx": {wordOf(t, "<w:tbl><w:tr>"+cell(paragraph("a")+paragraph("b"))+cell("<w:p/>")+cell(paragraph("c"))+"</w:tr>"+
			"<w:tr><w:trPr><w:del/></w:trPr>"+cell(paragraph("gone"))+"</w:tr></w:tbl>"+paragraph("After")), "a b | | c\nAfter"},
		"stories.docx": {zipOf(t, "word/footnotes.xml", paragraph("Note"), "word/document.xml", paragraph("Body"), "word/comments.xml", paragraph("Aside"),
			"word/header1.xml", paragraph("Head"), "word/header2.xml", paragraph("Head")), "Head\n\nBody\n\nNote"},
		"misnamed.txt":  {wordOf(t, paragraph("Word after all")), "Word after all"},
		"list.xlsx":     {workbookOf(t, excelize.Options{}), "Recall list\nBatch | Plant | Units\nBatch: B12 | Units: 4000"},
		"list.csv":      {[]byte("Batch;Plant;Units\nB12;\"Leeds; north\";4,5\n"), "Batch | Plant | Units\nBatch: B12 | Plant: Leeds; north | Units: 4,5"},
		"marked up.csv": {[]byte("```csv\nQ,A\nRefund?,Yes &amp; <b>soon</b>\n```\n"), "Q | A\nRefund? | Yes & soon"},
		"large.html":    {[]byte("<title>List</title><script>x()</script><table><tr><td>a<td>b<tr><td><b>c</b> <b>d</b>" + strings.Repeat("<td>", 300_000)), "List\na\tb\nc d"},
		"pairs.csv":     {[]byte("CEO,Jane\nHQ,Paris\n"), "CEO | Jane\nHQ | Paris"},
		"short.html":    {gbk(`<meta charset="gbk"><title>召回</title><nav>首页</nav><script>x()</script><p>已下架</p>`), "召回\n\n已下架"},
		"bare.html":     {gbk(`<p>我们对此次事件深表歉意，已经成立调查组。</p>`), "我们对此次事件深表歉意，已经成立调查组。"},
		"late.html":     {gbk(strings.Repeat("<link rel=icon href=/icon.png>", 50) + `<meta charset="gbk"><p>我们对此次事件深表歉意。</p>`), "我们对此次事件深表歉意。"},
		"plain.html":    {[]byte("<p>The caf\xe9\x92s owner offered \x8020.</p>"), "The café’s owner offered €20."},
		"western.html":  {[]byte("<meta charset=iso-8859-1><p>\xc9\xc9\xd6\xd0\xce\xc4</p>"), "ÉÉÖÐÎÄ"},
		"example.com/story.php": {[]byte(`<!doctype html><div class="sidebar">` + strings.Repeat(`<a href="/">Another headline</a> `, 80) +
			`</div><article><p>` + story + `</p></article>`), strings.TrimSpace(story)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			read, err := document.File{Name: name, Data: c.data}.Read(t.Context())
			require.NoError(t, err)
			assert.Equal(t, c.want, document.TextOf(read))
			assert.Equal(t, name, read.Source)
		})
	}
}

func TestPDFKeepsItsPages(t *testing.T) {
	t.Parallel()
	read, err := document.File{Name: "report.pdf", Data: pdfOf("", "First page", "", "Mr # of Third Street")}.Read(t.Context())
	require.NoError(t, err)
	assert.Equal(t, []rag.Part{{Page: 1, Text: "First page"}, {Page: 3, Text: "Mr 𠮷 of Third Street"}}, read.Parts)
	assert.Equal(t, 1, read.BlankPages)

	var texts []string
	var pages []rag.Part
	for i := range 501 {
		texts, pages = append(texts, fmt.Sprint("Page ", i+1)), append(pages, rag.Part{Page: i + 1, Text: fmt.Sprint("Page ", i+1)})
	}
	long := document.File{Name: "report.pdf", Data: pdfOf("", texts...)}
	read, err = long.Read(t.Context())
	require.NoError(t, err)
	assert.Equal(t, pages, read.Parts)

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = long.Read(ended)
	assert.ErrorIs(t, err, context.Canceled)
}

func TestEachRefusalNamesItsCause(t *testing.T) {
	t.Parallel()
	key := "<" + strings.Repeat("ab", 32) + ">"
	for name, c := range map[string]struct {
		data    []byte
		problem string
	}{
		"scan.pdf":    {pdfOf("", "", ""), "library.scan"},
		"locked.pdf":  {pdfOf("/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O"+key+"/U"+key+">>", "Secret"), "library.locked"},
		"locked.xlsx": {workbookOf(t, excelize.Options{Password: "secret"}), "library.locked"},
		"cut.pdf":     {[]byte("%PDF-1.4\n1 0"), "library.damaged"},
		"login.pdf":   {[]byte("<html>Sign in</html>"), "library.damaged"},
		"cut.docx":    {zipOf(t, "word/document.xml", "<w:p>"+run("Half")), "library.damaged"},
		"deep.docx":   {wordOf(t, strings.Repeat("<a>", 300)+strings.Repeat("</a>", 300)), "library.damaged"},
		"bomb.docx":   {wordOf(t, strings.Repeat(" ", 17<<20)), "library.bomb"},
		"old.doc":     {[]byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), "library.old_office"},
		"blank.pptx":  {zipOf(t, "ppt/presentation.xml", "<p/>"), "library.empty"},
		"folder.zip":  {zipOf(t, "notes.txt", "Text"), "library.unknown_type"},
		"photo.png":   {[]byte("\x89PNG\r\n"), "library.unknown_type"},
		"binary.txt":  {[]byte("a\x00b"), "library.not_text"},
		"blank.txt":   {[]byte(" \n"), "library.empty"},
		"app.html":    {[]byte("<title>App</title><script>draw()</script>"), "library.empty_page"},
		"huge.txt":    {make([]byte, document.MaxSize+1), "library.too_large"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := document.File{Name: name, Data: c.data}.Read(t.Context())
			require.ErrorIs(t, err, i18n.NewProblem(c.problem))
			assert.ErrorContains(t, err, name)
		})
	}
}

func FuzzWord(f *testing.F) {
	f.Add("<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc><w:p><w:txbxContent>" + paragraph("a") + "</w:txbxContent></w:p></w:tc></w:tr></w:tbl>")
	f.Add("<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:tab/></w:r>" + run("b") + "</w:p>")
	f.Fuzz(func(t *testing.T, body string) {
		read, err := document.File{Name: "fuzz.docx", Data: zipOf(t, "word/document.xml", body)}.Read(t.Context())
		if err != nil {
			require.ErrorAs(t, err, new(*i18n.Problem))
			return
		}
		require.NotEmpty(t, document.TextOf(read))
	})
}

func BenchmarkRead(b *testing.B) {
	const line = "The plant stopped its line on Monday and inspectors came."
	var paragraphs, pages []string
	for i := range 10_000 {
		paragraphs = append(paragraphs, paragraph(fmt.Sprint(i, line)))
	}
	for range 4000 {
		pages = append(pages, strings.Repeat(line+" It opened again in the next week.\n", 50))
	}
	for name, data := range map[string][]byte{
		"10000-paragraphs.docx": wordOf(b, strings.Join(paragraphs, "")),
		"40-pages.pdf":          pdfOf("", pages[:40]...),
		"4000-pages.pdf":        pdfOf("", pages...),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := document.File{Name: name, Data: data}.Read(b.Context())
				require.NoError(b, err)
			}
		})
	}
}
