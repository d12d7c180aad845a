// Package plan turns a team's own words, typed or in its crisis plan, into objectives for its drills.
//
// A model, or offline a few rules, only says which of [sim.Checks] a sentence asks for. The debrief
// decides each objective from the log.
package plan

import (
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/internal/store"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// Limits on objectives, which share the brief's two pages with all else.
const (
	MaxObjectives = 8
	MaxLength     = 240 // characters
	maxMinutes    = 30 * 24 * 60
	maxRole       = 40 // characters
)

// kept is a room's record.
type kept struct {
	Objectives []sim.Objective `json:"objectives"`
}

func table(records store.Records) store.Table[kept] {
	return store.TableOf[kept](records, "objectives")
}

// Of returns the objectives that a room's next drill starts with.
func Of(ctx context.Context, records store.Records, room sim.Room) ([]sim.Objective, error) {
	record, _, err := table(records).Find(ctx, room.String())
	return record.Objectives, err
}

// Keep replaces them.
func Keep(ctx context.Context, records store.Records, room sim.Room, objectives []sim.Objective) error {
	if len(objectives) == 0 {
		return table(records).Delete(ctx, room.String())
	}
	return table(records).Put(ctx, room.String(), kept{objectives})
}

// tidy drops empty lines and repeats from what a person typed, and refuses too much.
func tidy(typed []string) (lines []string, _ error) {
	for _, line := range typed {
		switch line = lang.OneLine(line); {
		case utf8.RuneCountInString(line) > MaxLength:
			return nil, i18n.NewProblem("plan.long", lang.Clip(line, 30), MaxLength)
		case line != "" && !slices.Contains(lines, line):
			lines = append(lines, line)
		}
	}
	if len(lines) > MaxObjectives {
		return nil, i18n.NewProblem("plan.many", len(lines), MaxObjectives)
	}
	return lines, nil
}

// sound keeps only what an objective's check takes, and leaves it to the judge if the check lacks what it needs.
func sound(o sim.Objective) sim.Objective {
	taken := sim.Objective{Text: o.Text, Check: o.Check}
	if !slices.Contains(presets.Parties, o.Party) {
		o.Party = ""
	}
	o.Minutes = min(max(o.Minutes, 0), maxMinutes)
	complete := slices.Contains(sim.Checks, o.Check)
	switch o.Check {
	case sim.FirstStatement, sim.Updates:
		taken.Minutes, complete = o.Minutes, o.Minutes > 0
	case sim.PartyTold:
		taken.Minutes, taken.Party, complete = o.Minutes, o.Party, o.Party != ""
	case sim.RequestsMet:
		taken.Minutes, taken.Party = o.Minutes, o.Party
	case sim.SignedOff:
		taken.Role = lang.Clip(lang.OneLine(o.Role), maxRole)
	}
	if !complete {
		return sim.Objective{Text: o.Text}
	}
	return taken
}

// Limit is the time that an objective allows, or zero.
func Limit(o sim.Objective) time.Duration { return time.Duration(o.Minutes) * time.Minute }

// Describe says how an objective will be decided, so that the facilitator can see a wrong reading.
func Describe(words i18n.Words, o sim.Objective) string {
	var within, from string
	if o.Minutes > 0 {
		within = words.T("plan.within", words.Span(Limit(o)))
	}
	if o.Party != "" {
		from = words.T("plan.from", words.T("party."+string(o.Party)))
	}
	var check string
	switch key := "plan.check." + string(o.Check); {
	case !slices.Contains(sim.Checks, o.Check):
		return words.T("plan.by_judge")
	case o.Check == sim.FirstStatement, o.Check == sim.Updates:
		check = words.T(key, words.Span(Limit(o)))
	case o.Check == sim.PartyTold:
		check = words.T(key, words.T("party."+string(o.Party)), within)
	case o.Check == sim.RequestsMet && within == "":
		check = words.T(key, from, words.T("plan.by_deadline"))
	case o.Check == sim.RequestsMet:
		check = words.T(key, from, within)
	case o.Role != "":
		check = words.T("plan.check.signed_off_by", o.Role)
	default:
		check = words.T(key)
	}
	return words.T("plan.by_code", check)
}
