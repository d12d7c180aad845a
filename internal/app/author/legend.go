package author

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/presets"
)

// Legend puts a scenario's workings into words, for those who may know its secrets.
type Legend struct {
	*presets.Scenario
	i18n.Words
}

// News lists the injects that are not requests.
func (l Legend) News() []presets.Inject {
	return lists.Without(l.Injects, func(inject presets.Inject) bool { return inject.Request != nil })
}

// Requests lists the injects that are.
func (l Legend) Requests() []presets.Inject {
	return lists.Without(l.Injects, func(inject presets.Inject) bool { return inject.Request == nil })
}

// Minutes writes a simulated wait.
func (l Legend) Minutes(n int) string { return l.Span(time.Duration(n) * time.Minute) }

// When says what makes an inject break.
func (l Legend) When(inject presets.Inject) string {
	var parts []string
	when := inject.When
	if when.Round > 0 {
		parts = append(parts, l.T("trigger.round", when.Round))
	}
	if when.Hour > 0 {
		parts = append(parts, l.T("trigger.hour", when.Hour))
	}
	if when.Minute > 0 {
		if len(parts) == 0 {
			parts = append(parts, l.T("trigger.round", 1))
		}
		parts = append(parts, l.T("trigger.minute", l.Minutes(when.Minute)))
	}
	return strings.Join(append(parts, l.Provisos(inject)...), " · ")
}

// Provisos says what decides whether an inject breaks, besides the time.
func (l Legend) Provisos(inject presets.Inject) (parts []string) {
	when := inject.When
	if when.After != "" {
		parts = append(parts, l.T("trigger."+string(when.After)))
	}
	if when.StanceBelow != nil {
		parts = append(parts, l.T("trigger.stance", i18n.Signed(*when.StanceBelow)))
	}
	byChance := len(parts) == 0 && slices.ContainsFunc(l.Facts, func(f presets.Fact) bool {
		return slices.Contains(inject.Reveals, f.ID) && l.ChanceOf(f) > 0
	})
	switch untimed := when == (presets.Trigger{}); {
	case byChance && untimed:
		return []string{l.T("trigger.chance")}
	case byChance:
		return []string{l.T("trigger.sooner")}
	case untimed:
		return []string{l.T("trigger.manual")}
	}
	return parts
}

// Addressee names the role that gets a request.
func (l Legend) Addressee(r *presets.Request) string {
	seat, _ := lists.Find(l.Team, func(seat presets.Seat) bool { return seat.ID == r.To })
	return cmp.Or(seat.Name, l.T("author.whole_team"))
}

// Who names a persona by its id, or a role; given neither, everyone.
func (l Legend) Who(name string) string {
	p, _ := lists.Find(l.Personas, func(p presets.Persona) bool { return p.ID == name })
	return cmp.Or(p.Name, presets.RoleID(name).Role().Name[l.Words.Lang], l.T("author.everyone"))
}

// Holder names someone who knows a fact.
func (l Legend) Holder(holder presets.Holder) string {
	p, _ := lists.Find(l.Personas, func(p presets.Persona) bool { return presets.PersonaHolder(p.ID) == holder })
	seat, _ := lists.Find(l.Team, func(seat presets.Seat) bool { return presets.PlayerHolder(seat.ID) == holder })
	return cmp.Or(p.Name, seat.Name, l.T("secrets.company"))
}

// Holders names all who know a fact.
func (l Legend) Holders(fact presets.Fact) (names []string) {
	for _, holder := range fact.KnownBy {
		names = append(names, l.Holder(holder))
	}
	return names
}

// Standing says how much a fact weighs, how likely it is to come out, and who knows it.
func (l Legend) Standing(fact presets.Fact) string {
	parts := []string{l.T("author.effect.damages"), l.T("author.severity." + string(fact.Severity.OrDefault()))}
	if fact.Clears {
		parts[0] = l.T("author.effect.clears")
	}
	if chance := l.ChanceOf(fact); chance > 0 {
		parts = append(parts, l.T("author.chance", 100*chance))
	}
	return strings.Join(append(parts, l.T("secrets.known_by", cmp.Or(l.List(l.Holders(fact)), l.T("author.facilitator_only")))), " · ")
}

// Finders lists the sources that find a fact.
func (l Legend) Finders(fact presets.Fact) []presets.Source {
	return lists.Without(l.Sources, func(source presets.Source) bool { return !slices.Contains(source.Finds, fact.ID) })
}

// FactNumbers lists facts by the numbers that they are shown under.
func (l Legend) FactNumbers(ids ...string) string {
	var numbers []string
	for i, fact := range l.Facts {
		if slices.Contains(ids, fact.ID) {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return l.List(numbers)
}

// RequestNumber is the number that a request is shown under.
func (l Legend) RequestNumber(id string) int {
	return 1 + slices.IndexFunc(l.Requests(), func(inject presets.Inject) bool { return inject.ID == id })
}

// Needs says what it takes to win a stake.
func (l Legend) Needs(stake presets.Stake) string {
	var needs []string
	for _, c := range stake.Needs {
		switch {
		case c.Answered != "":
			needs = append(needs, l.T("author.need.answered", l.RequestNumber(c.Answered)))
		case c.Did != "":
			needs = append(needs, l.T("author.need.did", l.T("author.conduct."+string(c.Did))))
		case c.Never != "":
			needs = append(needs, l.T("author.need.never", l.T("author.conduct."+string(c.Never))))
		case c.StanceAbove != nil:
			needs = append(needs, l.T("author.need.stance", l.Who(c.Who), i18n.Signed(*c.StanceAbove)))
		}
	}
	return l.T("author.needs", strings.Join(needs, l.T("author.need.and")))
}
