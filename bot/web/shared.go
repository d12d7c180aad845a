package web

import (
	"slices"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/internal/lang"
	"crisisdrill/sim"
)

// This file has what all of a thread's readers share. Each of these simulates the crowd from the start
// of the drill, so it would cost every reader more with every round.

// moment names one event of one session. It holds a time, since a deleted drill's id may be used again.
type moment struct {
	session string
	event   int
	at      int64
}

func momentOf(s sim.Session, event int) moment {
	return moment{s.Info().ID, event, s.Info().Events[event].At.UnixNano()}
}

// scoreKey names all that a score's messages depend on. Only a retry changes a round that has been scored.
type scoreKey struct {
	moment
	reads    lang.Lang
	canRetry bool
	posts    int
}

// messagesOf returns an event's messages. A score's are the same for every reader, and come ready built.
func (s *Server) messagesOf(thread cards.Thread, event int) ([]cards.Message, error) {
	score, isScore := thread.Info().Events[event].Body.(sim.Scored)
	if !isScore {
		return thread.Messages(event), nil
	}
	v := thread.(cards.View)
	key := scoreKey{momentOf(v, event), v.Reads(), v.CanRetry(score.Round), len(v.Round(score.Round).Posts)}
	return s.scores.get(key, func() (parts []cards.Message, err error) {
		parts = v.Messages(event)
		for n, part := range parts {
			if part.Build != nil && err == nil {
				parts[n].Card, err = part.Build(s.serving)
				parts[n].Build = nil // it holds the whole drill
			}
		}
		return parts, err
	})
}

type buildKey struct {
	message string
	latest  moment
	reads   lang.Lang
}

// build makes a card once for all who want it at the same time, as they do a report. It keeps none, since a
// report changes with no event.
func (c *call) build(s sim.Session, message string, part cards.Message) (chat.Card, error) {
	key := buildKey{message, momentOf(s, len(s.Info().Events)-1), c.chosen()}
	defer c.building.forget(key)
	card, err := c.building.get(key, func() (chat.Card, error) { return part.Build(c.serving) })
	if err != nil { // another reader may have looked just before the judging ended, and this one will not be woken again
		return part.Build(c.context())
	}
	return card, nil
}

type clockKey struct {
	moment
	reads lang.Lang
}

func (s *Server) clockOf(v cards.View) *cards.Clock {
	clock, _ := s.clocks.get(clockKey{momentOf(v, len(v.Events)-1), v.Reads()}, func() (*cards.Clock, error) { return new(v.Clock()), nil })
	return clock
}

type filesKey struct {
	moment
	part int
}

// filesOf returns the images and documents of one of an event's messages.
func (s *Server) filesOf(session sim.Session, event, n int) ([]chat.File, error) {
	key := filesKey{momentOf(session, event), n}
	card, err := s.files.get(key, func() (chat.Card, error) {
		parts := s.bot.Draw.Thread(session).Messages(event)
		if n < 0 || n >= len(parts) || parts[n].Build == nil {
			return chat.Card{}, errNoRoute
		}
		return parts[n].Build(s.serving)
	})
	if len(card.Files) > 0 { // a report may yet change, as a chart never does
		s.files.forget(key)
	}
	return slices.Concat(card.Images, card.Files), err
}
