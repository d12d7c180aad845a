// Package terms reduces English and Chinese text to search terms, and scores texts by them. Both
// indexes are given its terms in place of text, so neither's own tokeniser or syntax matters.
package terms

import (
	"hash/fnv"
	"strconv"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"

	"crisisdrill/internal/lang"
	"crisisdrill/internal/memo"
)

// Term identifies a stemmed word, a character or a pair of characters. A character is its own code
// point; the others are hashes, of which a vocabulary of a million gives a query term one chance in
// a million of colliding. Stored indexes depend on these values: a change needs a new Version.
type Term uint64

// Version changes whenever a text's terms do, so that stored passages are indexed again.
const Version = 1

const termBits = 40

// Append spells the term as a word that no search engine splits or reads as a number.
func (t Term) Append(text []byte) []byte {
	return strconv.AppendUint(append(text, 't'), uint64(t), 36)
}

// Of returns the terms that a passage can be found by.
func Of(passage string) Bag {
	found := make([]Term, 0, len(passage)*2/3)
	split(passage, func(word string) {
		found = append(found, stem(word))
	}, func(run []rune) {
		found = appendPairs(appendCharacters(found, run), run)
	})
	return count(found)
}

// Query is what a search looks for.
type Query struct {
	// Keywords are the terms of which a passage must hold at least one.
	Keywords Bag
	// characters add to a passage's score, but would match nearly anything on their own.
	characters Bag
}

// OfQuery leaves out function words, unless there is nothing else.
func OfQuery(query string) Query {
	var telling, common, characters []Term
	split(query, func(word string) {
		if functionWords[word] {
			common = append(common, stem(word))
		} else {
			telling = append(telling, stem(word))
		}
	}, func(run []rune) {
		if len(run) == 1 {
			telling = appendCharacters(telling, run)
		} else {
			telling, characters = appendPairs(telling, run), appendCharacters(characters, run)
		}
	})
	if len(telling) == 0 {
		telling = common
	}
	return Query{count(telling), count(characters)}
}

// split finds the words of text, in lower case and without accents, and its runs of characters from
// scripts that are written without spaces. Traditional characters, and full-width and other
// compatibility forms, are folded.
func split(text string, onWord func(string), onRun func([]rune)) {
	var word, run []rune
	endWord := func() {
		if len(word) > 0 {
			onWord(string(word))
			word = word[:0]
		}
	}
	endRun := func() {
		if len(run) > 0 {
			onRun(run)
			run = run[:0]
		}
	}
	for _, r := range norm.NFKD.String(text) {
		switch {
		case unspaced(r):
			endWord()
			run = append(run, lang.FoldRune(r))
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			endRun()
			word = append(word, unicode.ToLower(r))
		case r > unicode.MaxASCII && unicode.In(r, unicode.Mn, unicode.Cf):
			// Accents, soft hyphens and zero-width joiners are inside a word.
		case r == '\n' || r == '\r':
			// A PDF wraps Chinese lines in the middle of words.
			endWord()
		default:
			endWord()
			endRun()
		}
	}
	endWord()
	endRun()
}

func unspaced(r rune) bool {
	const firstRadical, firstCommon, lastCommon = 0x2E80, 0x4E00, 0x9FFF
	return firstCommon <= r && r <= lastCommon ||
		r >= firstRadical && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func appendCharacters(found []Term, run []rune) []Term {
	for _, r := range run {
		found = append(found, Term(r))
	}
	return found
}

func appendPairs(found []Term, run []rune) []Term {
	for i := 1; i < len(run); i++ {
		found = append(found, fibonacciHash(uint64(run[i-1])<<32|uint64(run[i])))
	}
	return found
}

// stem remembers recent words, since stemming costs more than all the rest of indexing English.
func stem(word string) Term {
	const longestRemembered = 40
	if len(word) > longestRemembered {
		return hashOfStem(word)
	}
	return rememberedStem(word)
}

var rememberedStem = memo.Of(1<<15, hashOfStem)

func hashOfStem(word string) Term {
	stemmer := snowballstem.NewEnv(word)
	english.Stem(stemmer)
	hash := fnv.New64a()
	hash.Write([]byte(stemmer.Current()))
	return fibonacciHash(hash.Sum64())
}

func fibonacciHash(n uint64) Term {
	return Term(n * 0x9E3779B97F4A7C15 >> (64 - termBits))
}

var functionWords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		a an the this that these those there here
		i me my we our you your he him his she her it its they them their
		what which who whom whose when where why how
		am is are was were be been being do does did have has had can could shall should will would
		and or but if so as than then not no of in on at to for from by with about into
		s t d m ll re ve`) {
		set[word] = true
	}
	return set
}()
