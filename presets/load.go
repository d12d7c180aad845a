package presets

import (
	"errors"
	"reflect"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/plaintext"
)

// The YAML parser's cost grows faster than its input, so what it is given is bounded. A scenario
// with every list full has about half this many tokens.
const (
	maxTokens    = 40_000
	maxMarkup    = 3 * maxTokens // characters that could each start a token
	maxFieldName = 200
)

var (
	// Text copied from a web page or a chat brings no-break spaces and a code fence with it.
	plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ")
	codeFence    = regexp.MustCompile("(?m)^```\\w* *$")
)

// Load reads a scenario file, in YAML or JSON, and fills in its defaults. Its error is Mistakes.
// A file that is not valid YAML has one mistake, since nothing after it can be trusted.
func Load(data []byte) (*Scenario, error) {
	if len(data) > MaxFileSize {
		return nil, fileMistake(0, tooLarge())
	}
	text, err := plaintext.Decode(data)
	if err != nil || strings.ContainsRune(text, 0) {
		return nil, fileMistake(0, i18n.NewProblem("presets.not_text"))
	}
	markup := 0
	for _, mark := range `[]{},:-?#&*!|>"'` {
		markup += strings.Count(text, string(mark))
	}
	if markup > maxMarkup {
		return nil, fileMistake(0, tooComplex())
	}
	tokens := lexer.Tokenize(codeFence.ReplaceAllString(plainSpacing.Replace(text), ""))
	if err := checkShape(tokens); err != nil {
		return nil, err
	}
	cutByComment := cutByHashtags(tokens)
	root, err := parse(tokens)
	if err != nil {
		return nil, err
	}

	var s Scenario
	d := newDecoder(root, cutByComment)
	d.decode(root, reflect.ValueOf(&s).Elem(), "", root.GetToken().Position.Line)
	switch {
	case d.overLimit():
		return nil, fileMistake(0, tooComplex())
	case s.Version > Version: // its other fields may be right in ways that this release can't know
		return nil, Mistakes{{d.lines["version"], "version", i18n.NewProblem("presets.newer", s.Version, Version)}}
	}
	if err := d.scenario(&s); err != nil {
		return nil, err
	}
	return &s, nil
}

func tooLarge() *i18n.Problem { return i18n.NewProblem("presets.too_large", MaxFileSize>>20) }

func tooComplex() *i18n.Problem { return i18n.NewProblem("presets.too_complex") }

// checkShape refuses, before parsing, a file that is larger or more deeply nested than any scenario.
func checkShape(tokens token.Tokens) error {
	if len(tokens) > maxTokens {
		return fileMistake(0, tooComplex())
	}
	var indents []int
	brackets := 0
	for _, t := range tokens {
		isField := t.NextType() == token.MappingValueType
		switch {
		case t.Type == token.MappingKeyType, isField && len(t.Value) > maxFieldName:
			return fileMistake(t.Position.Line, i18n.NewProblem("presets.needs_quotes"))
		case t.Type == token.SequenceStartType, t.Type == token.MappingStartType:
			brackets++
		case t.Type == token.SequenceEndType, t.Type == token.MappingEndType:
			brackets = max(brackets-1, 0)
		case brackets == 0 && (isField || t.Type == token.SequenceEntryType):
			for len(indents) > 0 && indents[len(indents)-1] >= t.Position.Column {
				indents = indents[:len(indents)-1]
			}
			indents = append(indents, t.Position.Column)
		}
		if len(indents)+brackets > MaxDepth {
			return fileMistake(t.Position.Line, i18n.NewProblem("presets.too_deep", MaxDepth))
		}
	}
	return nil
}

// cutByHashtags finds unquoted text that is followed by a #hashtag, which YAML drops as a comment.
func cutByHashtags(tokens token.Tokens) map[*token.Token]bool {
	cut := map[*token.Token]bool{}
	for _, t := range tokens {
		if t.Type == token.StringType && t.NextType() == token.CommentType &&
			t.Next.Position.Line == t.Position.Line && t.Next.Value != "" && t.Next.Value[0] != ' ' {
			cut[t] = true
		}
	}
	return cut
}

// parse returns the file's one document.
func parse(tokens token.Tokens) (ast.Node, error) {
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
	if err != nil {
		line, cause := 0, err.Error()
		if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
			line, cause = syntax.GetToken().Position.Line, syntax.GetMessage()
		}
		return nil, fileMistake(line, i18n.NewProblem("presets.syntax", lang.OneLine(cause)))
	}
	var root ast.Node
	for _, doc := range file.Docs {
		switch {
		case doc.Body == nil || doc.Body.Type() == ast.DirectiveType:
		case root != nil:
			return nil, fileMistake(doc.Body.GetToken().Position.Line, i18n.NewProblem("presets.second_document"))
		default:
			root = doc.Body
		}
	}
	if root == nil {
		return nil, fileMistake(0, i18n.NewProblem("presets.empty"))
	}
	return root, nil
}
