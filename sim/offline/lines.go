package offline

import (
	"embed"
	"sync"

	"github.com/goccy/go-yaml"

	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim/reading"
)

// A phrasebook is the general lines of one language; lines/en.yaml says how they fit together.
type phrasebook struct {
	// Space goes between sentences, and between a head and its tail.
	Space string
	// Stop ends a sentence.
	Stop     string
	Cite     string
	Moves    map[reading.Kind]string
	Thoughts struct {
		Worse, Same, Better []string
		BadNews             []string `json:"bad_news"`
		GoodNews            []string `json:"good_news"`
	}
	Remarks struct{ News, Overdue, Botched, Costly []string }
	Replies struct {
		Heads                 []string
		Open, Guilty, Cleared replies
	}
	Roles map[presets.RoleID]roleLines
	// Disgraced and Closed replace some of a role's lists, once the [evidence] is such.
	Disgraced, Closed map[presets.RoleID]roleLines
	// Amused replaces them for anyone who is there for the show.
	Amused    roleLines
	Strangers strangerLines
}

type replies struct {
	ToCritic   []string `json:"to_critic"`
	ToDefender []string `json:"to_defender"`
}

func (r replies) to(defender bool) []string {
	if defender {
		return r.ToDefender
	}
	return r.ToCritic
}

type roleLines struct {
	Heads []string
	// Tails about the answer; about where the persona stands, whatever the answer; and about the news.
	Worse, Same, Better                 []string
	Against, Loyal                      []string
	Confessed, Exposed, Shaken, Cleared []string
	// Openers name a helpful move, gladly or not, or a harmful one.
	Good, Grudging, Bad []string
	// Private are the tails of thoughts.
	Private []string
}

// byTone returns the tails about the answer that have a tone.
func (l roleLines) byTone(tone lang.Sentiment) []string {
	return map[lang.Sentiment][]string{lang.Negative: l.Worse, lang.Neutral: l.Same, lang.Positive: l.Better}[tone]
}

func (l *roleLines) lists() []*[]string {
	return []*[]string{
		&l.Heads, &l.Worse, &l.Same, &l.Better, &l.Against, &l.Loyal, &l.Confessed, &l.Exposed, &l.Shaken, &l.Cleared,
		&l.Good, &l.Grudging, &l.Bad, &l.Private,
	}
}

// replace takes over each list that other has.
func (l *roleLines) replace(other roleLines) {
	mine := l.lists()
	for i, list := range other.lists() {
		if len(*list) > 0 {
			*mine[i] = *list
		}
	}
}

// linesFor returns a persona's general lines that fit what is known. A role that has none yet borrows the opinion leaders'.
func (b *phrasebook) linesFor(p presets.Persona, known evidence) roleLines {
	role := p.Role
	if _, written := b.Roles[role]; !written {
		role = "kol"
	}
	lines := b.Roles[role]
	if known.disgraced() {
		lines.replace(b.Disgraced[role])
	}
	if known.closedFor(role) {
		lines.replace(b.Closed[role])
	}
	if p.AtStake() == presets.Amusement {
		lines.replace(b.Amused)
	}
	return lines
}

var phrasebooks = booksIn[phrasebook]("lines")

//go:embed lines talk
var bookFiles embed.FS

// booksIn reads each language's file in a folder when it is first needed. It panics on a mistake,
// since the files are embedded and the tests read them.
func booksIn[Book any](folder string) map[lang.Lang]func() *Book {
	books := map[lang.Lang]func() *Book{}
	for _, l := range lang.All {
		books[l] = sync.OnceValue(func() *Book {
			var book Book
			data, err := bookFiles.ReadFile(folder + "/" + string(l) + ".yaml")
			if err == nil {
				err = yaml.UnmarshalWithOptions(data, &book, yaml.Strict())
			}
			if err != nil {
				panic(err)
			}
			return &book
		})
	}
	return books
}
