package cards

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
)

// DraftEntry is one entry of a part of a draft.
type DraftEntry struct {
	id   string
	full chat.Section
}

// NameID stands in for the id of an entry that has only a name. Unlike a position, it never comes
// to mean another entry.
func NameID(name string) string {
	letters := strings.FieldsFunc(lang.Fold(name), func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(strings.Join(letters, ""))))
}

func draftEntry(id, label, standing, text string, details ...string) DraftEntry {
	return DraftEntry{id, chat.Section{Heading: label, Lead: standing, Text: text, Note: lang.Join("\n", details...)}}
}

// Entries lists a part's entries.
func (d DraftView) Entries(part Part) []DraftEntry {
	switch s := d.Scenario; part {
	case PartCast:
		return entriesOf(s.Personas, d.personaEntry)
	case PartFacts:
		return entriesOf(s.Facts, d.factEntry)
	case PartInjects:
		return entriesOf(d.Legend.News(), d.newsEntry)
	case PartRequests:
		return entriesOf(d.Legend.Requests(), d.requestEntry)
	case PartSources:
		return entriesOf(s.Sources, d.sourceEntry)
	case PartStakes:
		return entriesOf(s.Stakes, d.stakeEntry)
	case PartCrowd:
		return entriesOf(s.Crowd.Segments, d.segmentEntry)
	case PartRumours:
		return entriesOf(s.Crowd.Rumours, d.rumourEntry)
	case PartResources:
		return entriesOf(s.Resources, func(r presets.Resource) DraftEntry {
			return draftEntry(r.ID, r.Name, "", strconv.Itoa(r.Amount), d.cues(r.Cues))
		})
	case PartTeam:
		return entriesOf(s.Team, func(seat presets.Seat) DraftEntry { return draftEntry(seat.ID, seat.Name, "", seat.Briefing) })
	}
	return nil
}

func entriesOf[T any](items []T, entry func(T) DraftEntry) (entries []DraftEntry) {
	for _, item := range items {
		entries = append(entries, entry(item))
	}
	return entries
}

// detail is empty if its text is.
func (d DraftView) detail(key, text string) string {
	if text == "" {
		return ""
	}
	return d.t(key, text)
}

func (d DraftView) cues(cues []string) string { return d.detail("author.cues", d.drill.list(cues)) }

func (d DraftView) personaEntry(p presets.Persona) DraftEntry {
	standing := joined(p.Role.Role().Name[d.drill.lang()], i18n.Signed(p.Stance), d.drill.VenueName(p.Venue))
	return draftEntry(p.ID, p.Name, standing, p.Description,
		d.detail("author.style", p.Style), d.detail("author.wants", p.Wants), d.t("author.influence", p.Influence))
}

func (d DraftView) factEntry(fact presets.Fact) DraftEntry {
	belief := d.detail("author.belief", fact.Belief.Text)
	if belief != "" && slices.Contains(fact.KnownBy, presets.Company) {
		belief = d.t("author.belief_unused", fact.Belief.Text)
	}
	var details []string
	for _, p := range d.Scenario.Personas {
		const room, most = 160, 3
		if written := fact.Reactions.Of(p).Lines; len(written) > 0 && len(details) < most {
			details = append(details, d.t("author.reaction", p.Name, lang.Clip(written[0], room)))
		}
	}
	return draftEntry(fact.ID, d.t("author.fact", d.Legend.FactNumbers(fact.ID)), joined(d.Legend.Standing(fact), belief), fact.Text,
		append(details, d.cues(fact.Cues))...)
}

func (d DraftView) newsEntry(inject presets.Inject) DraftEntry {
	reveals := d.detail("author.reveals", d.Legend.FactNumbers(inject.Reveals...))
	return draftEntry(inject.ID, inject.Title, joined(d.Legend.When(inject), reveals, d.drill.VenueName(inject.Venue)), inject.Text)
}

func (d DraftView) requestEntry(inject presets.Inject) DraftEntry {
	r := inject.Request
	standing := joined(d.t("author.from_to", r.From, d.Legend.Addressee(r)), d.t("author.severity."+string(r.Matters)))
	return draftEntry(inject.ID, fmt.Sprint(d.Legend.RequestNumber(inject.ID), ". ", inject.Title), standing, inject.Text,
		joined(d.t("author.party."+string(r.Party)), d.Legend.When(inject), d.t("author.due", d.Legend.Minutes(r.Minutes))),
		d.detail("author.wants", r.Wants), d.detail("author.missed", r.Missed), d.cues(r.Cues))
}

func (d DraftView) sourceEntry(source presets.Source) DraftEntry {
	standing := joined(d.t("author.takes", d.Legend.Minutes(source.Minutes)), d.detail("author.finds", d.Legend.FactNumbers(source.Finds...)))
	return draftEntry(source.ID, source.Name, standing, source.Says, d.cues(source.Cues))
}

func (d DraftView) stakeEntry(stake presets.Stake) DraftEntry {
	return draftEntry(NameID(stake.Title), stake.Title, d.Legend.Needs(stake), lines([]string{d.t("author.won", stake.Won), d.t("author.lost", stake.Lost)}))
}

func (d DraftView) segmentEntry(segment presets.Segment) DraftEntry {
	share := i18n.Percent(segment.Share / d.AllShares())
	return draftEntry(NameID(segment.Name), segment.Name, share, d.t("author.like", d.drill.list(d.Names(segment.Like))))
}

func (d DraftView) rumourEntry(r presets.Rumour) DraftEntry {
	return draftEntry(r.ID, r.Question, d.detail("author.settled_by", d.Legend.FactNumbers(r.SettledBy)), r.Text, d.cues(r.Cues))
}

// AllShares is the sum of the segments' shares, which need not be 1.
func (d DraftView) AllShares() (sum float64) {
	for _, segment := range d.Scenario.Crowd.Segments {
		sum += segment.Share
	}
	return sum
}

// Names names some personas or roles.
func (d DraftView) Names(ids []string) (names []string) {
	for _, id := range ids {
		names = append(names, d.Legend.Who(id))
	}
	return names
}
