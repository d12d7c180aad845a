// Package plaintext turns the bytes of a text file into a string, however the file was saved.
package plaintext

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/wlynxg/chardet"
	"github.com/wlynxg/chardet/consts"
	"golang.org/x/net/html/charset"
)

// Decode returns data as UTF-8, without a byte order mark. Line endings are left as they are.
func Decode(data []byte) (string, error) {
	if !utf8.Valid(data) {
		// Without the filter, a few words of Chinese pass for Russian or Turkish. Western text is always a candidate.
		detector := chardet.NewUniversalDetector(consts.ChineseLangFilter)
		detector.Feed(data)
		// The detector calls the whole family by its oldest name, which has no emoji.
		label := strings.Replace(detector.GetResult().Encoding, "GB2312", "GB18030", 1)
		text, err := charset.NewReaderLabel(label, bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(text)
		}
		if err != nil {
			return "", fmt.Errorf("the text's encoding is unclear, so save it as UTF-8: %w", err)
		}
	}
	return strings.TrimPrefix(string(data), "\ufeff"), nil
}

// DecodeHTML is Decode for a web page, which may declare its encoding itself or in its content type.
func DecodeHTML(data []byte, contentType string) string {
	const declaredWithin = 1024 // bytes
	if !utf8.Valid(data) {
		encoding, name, certain := charset.DetermineEncoding(data, contentType)
		// The library takes a page that declares nothing for Western, even if it is Chinese.
		if start := data[:min(len(data), declaredWithin)]; name == "windows-1252" && !certain && !bytes.Contains(bytes.ToLower(start), []byte("charset")) {
			if text, err := Decode(data); err == nil {
				return text
			}
		}
		data, _ = encoding.NewDecoder().Bytes(data) // a decoder replaces what it cannot read
	}
	return strings.TrimPrefix(string(data), "\ufeff")
}
