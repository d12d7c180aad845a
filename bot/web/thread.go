package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/url"
	"path"
	"reflect"
	"slices"
	"strconv"
	"time"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/app"
	"crisisdrill/internal/app/debrief"
	"crisisdrill/internal/lists"
	"crisisdrill/sim"
	"crisisdrill/sim/engine"
)

// pageSize is about the most bytes of messages in one event of a stream. A reader that has stalled
// holds no more than one page.
const pageSize = 32 << 10

// message is a card in a thread.
type message struct {
	Key string `json:"key"`
	// Kind is the type of the message's event, and Open says that the message may yet change.
	Kind string `json:"kind,omitempty"`
	Open bool   `json:"open,omitempty"`
	// ForYou says that it mentions the reader.
	ForYou bool      `json:"for_you,omitempty"`
	At     time.Time `json:"at"`
	// Time is the time of day in a timed drill.
	Time string        `json:"time,omitempty"`
	As   *chat.Speaker `json:"as,omitempty"`
	Card chat.Card     `json:"card"`
}

// A reader is one stream's place in a thread.
type reader struct {
	*call
	out *stream
	// had is the number of events whose messages the page has from before, and drawn the number
	// that have been looked at since.
	had, drawn int
	// changing holds, by event, the messages last sent of those that may yet change or are not ready.
	changing map[int][]message
	// chosenFor is what the buttons were chosen for.
	chosenFor standing
	page      [][]byte
	size      int
	// behind says that a message or an outlook has been sent since "caught_up". A page shows them together.
	behind bool
}

// catchUp sends what is new or has changed, and returns when it will next have something to send
// even if nothing happens, or zero.
func (r *reader) catchUp(ctx context.Context, s sim.Session, v cards.Thread) (again time.Time, _ error) {
	info, now := s.Info(), r.standingIn(s)
	if r.changing == nil { // the stream has just opened
		if r.changing = map[int][]message{}; r.had > 1 {
			r.chosenFor = r.standingIn(engine.Extend(&sim.State{}, lists.First(info.Events, r.had)...))
		}
	}
	otherButtons := now != r.chosenFor
	r.chosenFor = now
	// place is where the page would go on from: never past a message that is not ready.
	place, waiting := r.had, false
	for event := info.FirstOwnEvent(); event < len(info.Events); event++ {
		sent, changing := r.changing[event]
		settled := event < r.drawn && !changing
		if settled && !otherButtons {
			continue
		}
		delete(r.changing, event)
		parts, err := r.messagesOf(v, event)
		if err != nil {
			return again, err
		}
		messages := make([]message, len(parts))
		for n, part := range parts {
			if part.Beside { // the overview has it
				continue
			}
			hasButtons := len(part.Card.Buttons) > 0 || part.Card.Menu != nil || part.Build != nil
			onPage := settled || part.Life == cards.Fixed && (event < r.had || changing && sent[n].Key != "")
			if onPage && (!otherButtons || !hasButtons) {
				messages[n].Key = cards.Key(info.ID, event, n)
				continue
			}
			m, err := r.draw(s, event, n, part)
			if errors.Is(err, debrief.ErrUnjudged) {
				r.changing[event], place, r.had, waiting = messages, event, min(r.had, event), true
				continue
			}
			if err != nil {
				return again, err
			}
			if messages[n] = m; part.Life == cards.Changing {
				r.changing[event], again = messages, app.Earliest(again, part.Stale)
			}
			if !changing || !reflect.DeepEqual(m, sent[n]) {
				r.add(m)
			}
		}
		if r.drawn = max(r.drawn, event+1); !waiting {
			place = max(r.had, r.drawn)
		}
		if r.size >= pageSize {
			r.flush(place)
		}
		if ctx.Err() != nil {
			return again, ctx.Err()
		}
	}
	if r.flush(place); r.behind {
		send(r.out, "caught_up", "", info.ID)
		r.behind = false
	}
	return again, nil
}

// draw makes a message for this reader: with the buttons that they may use, and files by address.
func (r *reader) draw(s sim.Session, event, n int, part cards.Message) (m message, err error) {
	info := s.Info()
	m = message{Key: cards.Key(info.ID, event, n), At: info.Events[event].At, As: part.As, Card: part.Card}
	m.Kind, m.Open = info.Events[event].Type(), part.Life == cards.Changing
	m.ForYou = slices.ContainsFunc(part.Card.Mentions, func(u chat.User) bool { return u.ID == r.grant.Subject })
	if drill, is := s.(*sim.State); is && drill.Settings.Timed() {
		m.Time = drill.TimeOfDay(drill.TimeAt(event))
	}
	if part.Build != nil {
		if m.Card, err = r.build(s, m.Key, part); err != nil {
			return m, err
		}
	}
	m.Card.Images, m.Card.Files = slices.Clone(m.Card.Images), slices.Clone(m.Card.Files) // other readers may have them
	for _, files := range [][]chat.File{m.Card.Images, m.Card.Files} {
		for i, file := range files {
			files[i].Data, files[i].URL = nil, fmt.Sprintf("/api/drills/%s/files/%d-%d/%s", info.ID, event, n, url.PathEscape(file.Name))
		}
	}
	m.Card = command.Offering(m.Card, func(c chat.Command) bool { return r.offers(c, s) })
	return m, nil
}

func (r *reader) add(m message) {
	data, _ := json.Marshal(m) // strings and times always encode
	r.page, r.size, r.behind = append(r.page, data), r.size+len(data), true
}

func (r *reader) flush(place int) {
	if len(r.page) > 0 {
		r.out.event("messages", strconv.Itoa(place), slices.Concat([]byte("["), bytes.Join(r.page, []byte(",")), []byte("]")))
	}
	r.page, r.size = nil, 0
}

// serveThreadFile sends an image or a document of one of a thread's messages.
func (c *call) serveThreadFile(s sim.Session) error {
	var event, n int
	_, err := fmt.Sscanf(c.request.PathValue("message"), "%d-%d", &event, &n)
	if err != nil || event < s.Info().FirstOwnEvent() || event >= len(s.Info().Events) {
		return errNoRoute
	}
	files, err := c.filesOf(s, event, n)
	file, found := lists.Find(files, func(f chat.File) bool { return f.Name == c.request.PathValue("name") })
	switch {
	case err != nil && !errors.Is(err, debrief.ErrUnjudged):
		return err
	case !found:
		return errNoRoute
	}
	c.sendFile(file)
	return nil
}

// sendFile answers with a file that a browser saves, and never runs as a page of this site.
func (c *call) sendFile(file chat.File) {
	header := c.response.Header()
	header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(file.Name)), "text/plain; charset=utf-8"))
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.Name}))
	_, _ = c.response.Write(file.Data) // a caller that has gone cannot be told so
}
