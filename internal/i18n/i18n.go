// Package i18n holds every sentence that the interface shows, in each language.
//
// The sentences live in text/<language>/*.yaml as printf formats under flat keys. One that
// depends on a count, which must be its first argument, gives its singular under "<key>.one".
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/message/catalog"

	"crisisdrill/internal/lang"
)

//go:embed text
var files embed.FS

// Words speaks one language.
type Words struct {
	Lang    lang.Lang
	printer *message.Printer
}

// In returns the words of a language; an unset language is English.
func In(l lang.Lang) Words {
	if l == lang.Chinese {
		return chinese()
	}
	return english()
}

// T formats the sentence stored under key.
func (w Words) T(key string, args ...any) string {
	return w.printer.Sprintf(key, args...)
}

// List joins some names as the language does.
func (w Words) List(names []string) string { return strings.Join(names, w.T("list.separator")) }

var (
	english = sync.OnceValue(func() Words { return mustBuild(lang.English) })
	chinese = sync.OnceValue(func() Words { return mustBuild(lang.Chinese) })
)

// mustBuild panics only on a broken embedded file, which the package's tests rule out.
func mustBuild(l lang.Lang) Words {
	formats, err := read(l)
	if err != nil {
		panic(err)
	}
	tag, builder := language.Make(string(l)), catalog.NewBuilder()
	for key, format := range formats {
		sentence := catalog.String(format)
		if one, counted := formats[key+".one"]; counted {
			err = builder.Set(tag, key, plural.Selectf(1, "", "=1", one, plural.Other, sentence))
		} else {
			err = builder.Set(tag, key, sentence)
		}
		if err != nil {
			panic(fmt.Errorf("%s sentence %q: %w", l, key, err))
		}
	}
	return Words{Lang: l, printer: message.NewPrinter(tag, message.Catalog(builder))}
}

func read(l lang.Lang) (map[string]string, error) {
	names, err := fs.Glob(files, "text/"+string(l)+"/*.yaml")
	if err != nil {
		return nil, err
	}
	all := map[string]string{}
	for _, name := range names {
		data, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		var formats map[string]string
		if err := yaml.Unmarshal(data, &formats); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		maps.Copy(all, formats)
	}
	return all, nil
}
