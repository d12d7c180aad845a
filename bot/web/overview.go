package web

import (
	"cmp"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/presets"
	"crisisdrill/sim"
)

// overview is the summary of a drill that is shown beside its thread. It holds nothing secret.
type overview struct {
	ID          string     `json:"id"`
	Lang        lang.Lang  `json:"lang"`
	Status      sim.Status `json:"status"`
	Facilitator string     `json:"facilitator"`
	// Facilitates and Backstage say whether the caller steers the drill, and may see its secrets.
	Facilitates bool        `json:"facilitates"`
	Backstage   bool        `json:"backstage"`
	Title       string      `json:"title"`
	Standing    string      `json:"standing"`
	Input       cards.Input `json:"input"`
	// A council has none of the rest.
	Scenario string          `json:"scenario,omitempty"`
	Round    int             `json:"round,omitempty"`
	Rounds   int             `json:"rounds,omitempty"`
	Personas []personaStance `json:"personas,omitempty"`
	Epilogue *epilogue       `json:"epilogue,omitempty"`
	// A timed drill has a clock, and no set number of rounds.
	Clock *cards.Clock `json:"clock,omitempty"`
}

// epilogue is where the personas stand once what was hidden or promised has played out.
type epilogue struct {
	Stances map[string]float64 `json:"stances"`
	Bands   map[string]string  `json:"bands"`
	Mean    sim.Shift          `json:"mean"`
	Stakes  []sim.Settlement   `json:"stakes,omitempty"`
}

// personaStance is a persona as it now stands.
type personaStance struct {
	ID string `json:"id"`
	chat.Speaker
	Role     presets.RoleID `json:"role"`
	RoleName string         `json:"role_name"`
	Stance   float64        `json:"stance"`
	Band     string         `json:"band"`
}

func (c *call) overview(s sim.Session, v cards.Thread) overview {
	info := s.Info()
	o := overview{
		ID: info.ID, Lang: info.Lang, Status: info.Status, Facilitator: info.Facilitator.Name,
		Facilitates: c.grant.plays(s) && c.grant.Subject == info.Facilitator.ID, Title: s.Title(), Standing: v.StatusLine(), Input: v.Input(),
	}
	drill, is := s.(*sim.State)
	if !is {
		return o
	}
	words := i18n.In(cmp.Or(c.chosen(), o.Lang))
	o.Backstage = c.grant.seesSecrets(s)
	o.Scenario, o.Round, o.Rounds = drill.Scenario.Key, drill.Current, drill.Settings.Rounds
	if drill.Settings.Timed() {
		o.Rounds, o.Clock = 0, c.clockOf(v.(cards.View))
	}
	if e := drill.Epilogue(); e != nil {
		o.Epilogue = &epilogue{e.Changes.Stances(), map[string]string{}, e.Changes.Mean(), e.Stakes}
		for id, stance := range o.Epilogue.Stances {
			o.Epilogue.Bands[id] = sim.BandOf(stance).In(words)
		}
	}
	for _, p := range drill.Cast {
		o.Personas = append(o.Personas, personaStance{
			ID: p.ID, Speaker: *cards.SpeakerOf(p.Speaker()), Role: p.Role, RoleName: p.Role.Role().Name[words.Lang],
			Stance: p.Stance, Band: p.Band().In(words),
		})
	}
	return o
}
