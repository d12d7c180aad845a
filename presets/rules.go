package presets

import (
	"regexp"
	"slices"
	"sync"

	"crisisdrill/internal/lang"
)

// Limits on a file.
const (
	MaxFileSize = 1 << 20 // bytes
	MaxDepth    = 16      // lists and mappings inside each other
)

// Limits on text, in characters.
const (
	MaxID        = 24
	MaxKey       = 40
	MaxName      = 60
	MaxTitle     = 120
	MaxRumour    = 200
	MaxShortText = 1000 // a description, a post, a fact
	MaxText      = 3000 // a briefing, a passage, a statement
)

// Limits on lists.
const (
	MaxPersonas   = 24
	MaxPlatforms  = 20
	MaxFacts      = 20
	MaxInjects    = 80 // with the requests
	MaxSegments   = 12
	MaxRumours    = 8
	MaxSources    = 12
	MaxStakes     = 6
	MaxConditions = 6 // for each stake
	MaxResources  = 20
	MaxVenues     = 20
	MaxSeats      = 20
	MaxLines      = 30 // of each kind, for each persona
	MaxReactions  = 40 // to each fact or inject
	MaxStrategies = 40
	MaxCues       = 60
	MaxPassages   = 100
	MaxOpinions   = 200
)

// A rule says what one field may hold. On a list, required and maxEntries describe the list, and
// the rest describes each entry. Both the checks and the published schema are made from the rules.
type rule struct {
	required   bool
	maxEntries int
	length     int
	oneLine    bool
	pattern    *regexp.Regexp
	oneOf      []string
	low, high  float64
}

func (r rule) mandatory() rule { r.required = true; return r }

func (r rule) list(maxEntries int) rule { r.maxEntries = maxEntries; return r }

// isProse is true for text that people read, and false for ids and choices.
func (r rule) isProse() bool { return r.length > 0 && r.pattern == nil }

func oneOf[S ~string](choices []S) rule {
	var r rule
	for _, choice := range choices {
		r.oneOf = append(r.oneOf, string(choice))
	}
	return r
}

var entryNumber = regexp.MustCompile(`\[\d+\]`)

// ruleAt returns the rule for a path such as "personas[2].stance".
func ruleAt(path string) rule { return rules()[entryNumber.ReplaceAllString(path, "")] }

var rules = sync.OnceValue(func() map[string]rule {
	var roles []RoleID
	for _, role := range Roles() {
		roles = append(roles, role.ID)
	}
	var (
		id      = rule{length: MaxID, pattern: regexp.MustCompile(`^[a-z0-9_-]+$`)}
		name    = rule{length: MaxName, oneLine: true}
		title   = rule{length: MaxTitle, oneLine: true}
		short   = rule{length: MaxShortText}
		long    = rule{length: MaxText}
		stance  = rule{low: -1, high: 1}
		verdict = rule{low: -2, high: 2}
		minutes = rule{low: 1, high: 100_000}
	)
	return map[string]rule{
		"version":         {low: 1, high: Version},
		"key":             {length: MaxKey, pattern: regexp.MustCompile(`^[a-z0-9_]+$`)},
		"lang":            oneOf(lang.All),
		"title":           title.mandatory(),
		"organisation":    name.mandatory(),
		"briefing":        long.mandatory(),
		"severity":        oneOf(Severities),
		"platforms":       name.list(MaxPlatforms),
		"reports":         short.list(MaxFacts),
		"hours_per_round": {low: 1, high: 720},
		"live_hours":      {low: 1, high: 720},

		"personas":                   {required: true, maxEntries: MaxPersonas},
		"personas.id":                id,
		"personas.name":              name.mandatory(),
		"personas.role":              oneOf(roles).mandatory(),
		"personas.description":       short.mandatory(),
		"personas.style":             short,
		"personas.wants":             short,
		"personas.stance":            stance.mandatory(),
		"personas.influence":         {low: 0.1, high: 1},
		"personas.venue":             id,
		"personas.emotion":           oneOf(Emotions),
		"personas.decision_style":    oneOf(DecisionStyles),
		"personas.stake":             oneOf(Concerns),
		"personas.lines.worse":       short.list(MaxLines),
		"personas.lines.same":        short.list(MaxLines),
		"personas.lines.better":      short.list(MaxLines),
		"personas.lines.to_critic":   short.list(MaxLines),
		"personas.lines.to_defender": short.list(MaxLines),

		"crowd.audience":           {low: 100, high: 2e9},
		"crowd.opening_hour":       {high: 23},
		"crowd.segments":           {maxEntries: MaxSegments},
		"crowd.segments.name":      name.mandatory(),
		"crowd.segments.share":     {required: true, low: 0.001, high: 100},
		"crowd.segments.like":      id.list(MaxPersonas).mandatory(),
		"crowd.rumours":            {maxEntries: MaxRumours},
		"crowd.rumours.id":         id.mandatory(),
		"crowd.rumours.question":   title.mandatory(),
		"crowd.rumours.text":       {required: true, length: MaxRumour, oneLine: true},
		"crowd.rumours.cues":       name.list(MaxCues),
		"crowd.rumours.settled_by": id,

		"knowledge":        {maxEntries: MaxPassages},
		"knowledge.source": title.mandatory(),
		"knowledge.text":   long.mandatory(),
		"knowledge.for":    id.list(MaxPersonas),

		"opinions":           {maxEntries: MaxOpinions},
		"opinions.text":      short.mandatory(),
		"opinions.sentiment": oneOf(lang.Sentiments).mandatory(),

		"facts":          {maxEntries: MaxFacts},
		"facts.id":       id.mandatory(),
		"facts.text":     short.mandatory(),
		"facts.known_by": {maxEntries: 1 + MaxPersonas + MaxSeats},
		"facts.severity": oneOf(Severities),
		"facts.chance":   {high: 1},
		"facts.earliest": {low: 1, high: 100},
		"facts.cues":     name.list(MaxCues),

		"facts.belief.text": short,
		"facts.belief.cues": name.list(MaxCues),

		"facts.reactions":         {maxEntries: MaxReactions},
		"facts.reactions.who":     id.mandatory(),
		"facts.reactions.verdict": verdict,
		"facts.reactions.lines":   short.list(MaxLines),

		"injects":                   {maxEntries: MaxInjects},
		"injects.id":                id.mandatory(),
		"injects.title":             title.mandatory(),
		"injects.text":              short.mandatory(),
		"injects.when.round":        {low: 1, high: 100},
		"injects.when.hour":         {low: 1, high: 10_000},
		"injects.when.minute":       minutes,
		"injects.when.after":        oneOf(Conducts),
		"injects.when.stance_below": stance,
		"injects.reveals":           id.list(MaxFacts),
		"injects.venue":             id,
		"injects.move.persona":      id.mandatory(),
		"injects.move.venue":        id.mandatory(),
		"injects.verdict":           verdict,
		"injects.reactions":         {maxEntries: MaxReactions},
		"injects.reactions.who":     id.mandatory(),
		"injects.reactions.verdict": verdict,
		"injects.reactions.lines":   short.list(MaxLines),

		"injects.request.from":       title.mandatory(),
		"injects.request.party":      oneOf(Parties).mandatory(),
		"injects.request.persona":    id,
		"injects.request.to":         id,
		"injects.request.minutes":    minutes.mandatory(),
		"injects.request.matters":    oneOf(Severities),
		"injects.request.wants":      short,
		"injects.request.missed":     short,
		"injects.request.cues":       name.list(MaxCues),
		"injects.request.pleased":    short,
		"injects.request.displeased": short,

		"sources":         {maxEntries: MaxSources},
		"sources.id":      id.mandatory(),
		"sources.name":    name.mandatory(),
		"sources.minutes": minutes.mandatory(),
		"sources.says":    short.mandatory(),
		"sources.finds":   id.list(MaxFacts),
		"sources.cues":    name.list(MaxCues),

		"stakes":                    {maxEntries: MaxStakes},
		"stakes.title":              title.mandatory(),
		"stakes.won":                short.mandatory(),
		"stakes.lost":               short.mandatory(),
		"stakes.needs":              {required: true, maxEntries: MaxConditions},
		"stakes.needs.answered":     id,
		"stakes.needs.did":          oneOf(Conducts),
		"stakes.needs.never":        oneOf(Conducts),
		"stakes.needs.stance_above": stance,
		"stakes.needs.who":          id,

		"resources":        {maxEntries: MaxResources},
		"resources.id":     id.mandatory(),
		"resources.name":   name.mandatory(),
		"resources.amount": {required: true, high: 1e9},
		"resources.cues":   name.list(MaxCues),

		"venues":              {maxEntries: MaxVenues},
		"venues.id":           id.mandatory(),
		"venues.name":         name.mandatory(),
		"venues.leaks":        {maxEntries: MaxVenues},
		"venues.leaks.to":     id.mandatory(),
		"venues.leaks.chance": {required: true, high: 1},

		"team":          {maxEntries: MaxSeats},
		"team.id":       id.mandatory(),
		"team.name":     name.mandatory(),
		"team.briefing": long.mandatory(),

		"strategies":             {maxEntries: MaxStrategies},
		"strategies.posture":     oneOf(slices.Concat(Conceding, Guarded)).mandatory(),
		"strategies.title":       title.mandatory(),
		"strategies.description": short.mandatory(),
		"strategies.statement":   long.mandatory(),
		"strategies.reasoning":   short.mandatory(),
	}
})
