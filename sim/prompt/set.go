// Package prompt turns a view into a request for a model, and the reply into a Go value.
//
// A prompt is a pair of templates in text/<language>/*.tmpl: "<name>.system" for the instructions,
// and "<name>" for the user's turn. What many requests share comes first, so that providers can
// cache it, and {{cut}} marks where one shared part ends.
//
// Whatever a user, a document or a model wrote goes through {{line}}, {{clip}} or {{ends}}. They keep it on
// one line and free of the tags and brackets that enclose it, so that it cannot pass for the prompt's own words.
// They are also where a text that the content filter refuses is left out.
package prompt

import (
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"text/template"
	"unicode"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
)

//go:embed text
var embedded embed.FS

// Set is the prompts of both languages.
type Set struct {
	// Name tells one set from another in a drill's record: where it came from, and a digest.
	Name      string
	templates map[lang.Lang]*template.Template
}

// Builtin returns the embedded prompts.
var Builtin = sync.OnceValue(func() *Set {
	set, err := load("builtin", Files())
	if err = errors.Join(err, definedOnce(Files())); err != nil {
		panic(err) // the files are embedded, and every test reads them
	}
	return set
})

// Files returns the embedded prompts, laid out as a folder of overrides is.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "text") // fails only on an invalid name
	return files
}

// Load returns the embedded prompts, overridden by any templates in dir/<language>/*.tmpl.
func Load(dir string) (*Set, error) {
	if dir == "" {
		return Builtin(), nil
	}
	overrides := os.DirFS(dir)
	if found, _ := fs.Glob(overrides, "??/*.tmpl"); len(found) == 0 {
		return nil, fmt.Errorf("no prompts in %s: it should hold files such as en/persona.tmpl", dir)
	}
	return load(filepath.Base(dir), Files(), overrides)
}

func load(origin string, layers ...fs.FS) (*Set, error) {
	set, digest := &Set{templates: map[lang.Lang]*template.Template{}}, sha256.New()
	for _, l := range lang.All {
		set.templates[l] = template.New("").Funcs(functions(l))
		for _, layer := range layers {
			names, _ := fs.Glob(layer, string(l)+"/*.tmpl") // fails only on an invalid pattern
			for _, name := range names {
				text, err := fs.ReadFile(layer, name)
				if err == nil {
					_, err = set.templates[l].New(name).Parse(strings.ReplaceAll(string(text), "\r\n", "\n"))
				}
				if err != nil {
					return nil, fmt.Errorf("prompts of %s: %w", origin, err)
				}
				digest.Write(text)
			}
		}
	}
	set.Name = fmt.Sprintf("%s@%x", origin, digest.Sum(nil)[:4])
	return set, nil
}

// definedOnce refuses two files that define one template, since the later would win unnoticed. A
// user's overrides are not held to this: they exist to define templates again.
func definedOnce(files fs.FS) error {
	for _, l := range lang.All {
		definedIn := map[string]string{}
		names, _ := fs.Glob(files, string(l)+"/*.tmpl") // fails only on an invalid pattern
		for _, name := range names {
			file, err := template.New("").Funcs(functions(l)).ParseFS(files, name)
			if err != nil {
				return err
			}
			for _, t := range file.Templates() {
				if other, twice := definedIn[t.Name()]; twice {
					return fmt.Errorf("%s and %s both define the prompt %q", other, name, t.Name())
				}
				definedIn[t.Name()] = name
			}
		}
	}
	return nil
}

// cutMark cannot come from quoted text, which loses its control characters.
const cutMark = "\x1e"

func functions(l lang.Lang) template.FuncMap {
	all := template.FuncMap{
		"cut":  func() string { return cutMark },
		"inc":  func(n int) int { return n + 1 },
		"add":  func(a, b int) int { return a + b },
		"role": func(id presets.RoleID) string { return id.Role().Name[l] },
		// word looks up interface text, as in {{word "emotion" .Mood}}.
		"word": func(group string, key any) string { return i18n.In(l).T(fmt.Sprint(group, ".", key)) },
	}
	maps.Copy(all, quoting(l, func(text string) string { return text }))
	return all
}

// quoting are the functions that put a text in a prompt. Each passes it through screen first.
func quoting(l lang.Lang, screen func(text string) string) template.FuncMap {
	return template.FuncMap{
		"line": func(text string) string { return line(screen(text)) },
		// clip takes its limit in Chinese characters, each worth about three and a half letters.
		"clip": func(limit int, text string) string { return lang.Clip(line(screen(text)), room(limit, text)) },
		// ends is clip for a statement, which often keeps its apology or its offer for last.
		"ends": func(limit int, text string) string { return ends(line(screen(text)), room(limit, text)) },
		"join": func(items []string) string { return line(screen(i18n.In(l).List(items))) },
	}
}

func room(limit int, text string) int {
	if lang.Of(text) == lang.English {
		return limit * 7 / 2
	}
	return limit
}

// ends shortens a text by leaving out its middle.
func ends(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	return lang.Clip(text, limit/2) + string(runes[len(runes)-limit/2:])
}

var tagless = strings.NewReplacer("<", "‹", ">", "›", "「", "『", "」", "』")

func line(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	return tagless.Replace(strings.Join(words, " "))
}
