package delivery_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/bot/delivery"
	"crisisdrill/internal/app"
	"crisisdrill/internal/lang"
	_ "crisisdrill/internal/seeded"
	"crisisdrill/presets"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
)

func TestNoticesThatWaitShareAPostAndEachAlertsItsPlayerOnce(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), openBallot(t)
	rapid.Check(t, func(t *rapid.T) {
		u := &unreliable{shown: map[string]chat.Card{}, fails: func() bool { return false }}
		drawer, log := cards.NewDrawer(app.New(app.Options{Store: records{u: u}, Now: time.Now})), engine.InMemory(s, time.Now)
		var sender *delivery.Sender
		takeOver := func(t *rapid.T) {
			var err error
			sender, err = delivery.New(ctx, drawer, log, u, u)
			require.NoError(t, err)
		}
		catchUp := func() {
			u.fails = func() bool { return false }
			for posted := true; posted; {
				var err error
				posted, err = sender.Post(ctx)
				require.NoError(t, err)
			}
		}
		arrived := 0
		arrive := func(t *rapid.T) {
			arrived++
			_, err := engine.Do(ctx, log, "", func(s *sim.State) ([]sim.Body, error) {
				number := len(s.Requests) + 1
				return []sim.Body{
					sim.Requested{Number: number, Text: "Why?", Request: presets.Request{From: fmt.Sprintf("<%d>", arrived)}},
					sim.Notified{Request: number, Player: &sim.Person{ID: fmt.Sprintf("<%d>", arrived)}},
				}, nil
			})
			require.NoError(t, err)
		}
		takeOver(t)
		catchUp()
		before := len(u.keys)
		for range 10 {
			arrive(t)
		}
		catchUp()
		require.Len(t, u.keys, before+2)

		u.fails = func() bool { return rapid.IntRange(0, 3).Draw(t, "luck") == 3 }
		t.Repeat(map[string]func(*rapid.T){"arrive": arrive, "crash": takeOver, "post": func(*rapid.T) { _, _ = sender.Post(ctx) }})
		catchUp()

		var said, alerted string
		for _, key := range u.keys {
			said, alerted = said+fmt.Sprint(u.shown[key].Sections), alerted+fmt.Sprint(u.shown[key].Mentions)
		}
		for n := 1; n <= arrived; n++ {
			require.Equal(t, 1, strings.Count(said, fmt.Sprintf("<%d>", n)), said)
			require.Equal(t, 1, strings.Count(alerted, fmt.Sprintf("<%d>", n)), alerted)
		}
	})
}

func TestALargeCastSharesPostsAndEveryoneKeepsTheirName(t *testing.T) {
	t.Parallel()
	for size, want := range map[int]int{7: 7, presets.MaxPersonas: 6} {
		s := openBallot(t)
		for i := len(s.Cast); i < size; i++ {
			joining, err := s.ChangePersona(presets.Persona{Name: fmt.Sprint("Twin ", i), Role: presets.Victim, Description: "Hurt.", Influence: 0.2})
			require.NoError(t, err)
			s = s.Assuming(joining...)
		}
		s = s.Assuming(sim.Published{Round: 1, Statement: sim.Statement{Text: "Sorry."}})
		for _, p := range s.Cast {
			s = s.Assuming(sim.Posted{Round: 1, Post: sim.Post{Persona: p.ID, Text: "<" + p.ID + ">", Sentiment: lang.Neutral}})
		}
		u := &unreliable{shown: map[string]chat.Card{}, fails: func() bool { return false }}
		drawer := cards.NewDrawer(app.New(app.Options{Store: records{u: u}, Now: time.Now}))
		sender, err := delivery.New(t.Context(), drawer, engine.InMemory(s, time.Now), u, u)
		for posted := true; posted; posted, err = sender.Post(t.Context()) {
			require.NoError(t, err)
		}

		posts, said := map[string]bool{}, 0
		for key, card := range u.shown {
			for _, section := range card.Sections {
				if p, spoke := s.Persona(strings.Trim(section.Text, "<>")); spoke {
					posts[key], said = true, said+1
					assert.Contains(t, card.Footer+section.Note, "DRILL")
					if len(card.Sections) > 1 {
						assert.Equal(t, p.Name, section.Heading)
					}
				}
			}
		}
		assert.Equal(t, size, said)
		assert.Len(t, posts, want, "%d personas", size)
	}
}
