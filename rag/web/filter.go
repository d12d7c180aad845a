package web

import (
	"net/url"
	"slices"
	"strings"

	"crisisdrill/internal/lang"
	"crisisdrill/rag/terms"
)

// A resultFilter keeps the results that are relevant to a query, each once. Engines that suspect a robot answer with
// pages about something else entirely, and a news story is reprinted at many addresses.
type resultFilter struct {
	query terms.Bag
	seen  map[string]bool
	kept  []Result
}

func newResultFilter(query string) *resultFilter {
	return &resultFilter{query: terms.OfQuery(query).Keywords, seen: map[string]bool{}}
}

func (f *resultFilter) add(results []Result) {
	const longestTitle, longestSnippet = 150, 600
	for _, r := range results {
		r.Title, r.Snippet = lang.Clip(lang.OneLine(r.Title), longestTitle), lang.Clip(lang.OneLine(r.Snippet), longestSnippet)
		address, err := url.Parse(r.URL)
		if err != nil || !isWeb(address) || r.Title == "" || !f.related(r) {
			continue
		}
		keys := duplicateKeys(address, r)
		if slices.ContainsFunc(keys, func(key string) bool { return f.seen[key] }) {
			continue
		}
		for _, key := range keys {
			f.seen[key] = true
		}
		f.kept = append(f.kept, r)
	}
}

// related asks for a third of the query's terms, two if it has two, and never more than three.
func (f *resultFilter) related(r Result) bool {
	found, shared := terms.Of(r.Title+"\n"+r.Snippet), 0
	for _, tally := range f.query {
		if found.Count(tally.Term()) > 0 {
			shared++
		}
	}
	return shared >= min(max((len(f.query)+2)/3, 2), 3, len(f.query))
}

// duplicateKeys lists what a result shares with its duplicates. Short texts are alike by chance.
func duplicateKeys(address *url.URL, r Result) []string {
	const shortestUnique = 24
	query := address.Query()
	for name := range query {
		if strings.HasPrefix(name, "utm_") || name == "spm" || name == "from" || name == "ref" {
			query.Del(name)
		}
	}
	host := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(address.Host), "www."), "m.")
	keys := []string{host + strings.TrimSuffix(address.Path, "/") + "?" + query.Encode()}
	for _, text := range []string{r.Title, r.Snippet} {
		if len(text) >= shortestUnique {
			keys = append(keys, strings.ToLower(text))
		}
	}
	return keys
}
