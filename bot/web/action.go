package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/app"
	"crisisdrill/internal/lang"
	"crisisdrill/sim"
)

// order is a command as a page or a program gives it: typed as a line, or encoded as on a button.
type order struct {
	Line    string       `json:"line"`
	Command chat.Command `json:"command"`
	// Args are added to the command, as a form's fields are.
	Args chat.Args `json:"args"`
	// Drill is what the command addresses unless it names another.
	Drill string `json:"drill"`
}

// answer is the bot's private response to an action so far. Each replaces the one before.
type answer struct {
	Card *chat.Card `json:"card,omitempty"`
	Form *chat.Form `json:"form,omitempty"`
	// Working means that the card shows a job's progress.
	Working bool `json:"working,omitempty"`
}

// outcome closes an action's stream.
type outcome struct {
	Refused bool `json:"refused"`
	// Opened is the thread that the action started, if any.
	Opened string `json:"opened,omitempty"`
	// Refresh, if the action only showed how things stand, shows that again.
	Refresh *chat.Command `json:"refresh,omitempty"`
	// Keep means that the answer took work, so the next one should not push it out.
	Keep bool `json:"keep,omitempty"`
}

// responder is a chat.Responder that shows each answer, if anyone is there to see it, and keeps the last.
type responder struct {
	show func(answer)
	// caller ends when the caller hangs up.
	caller context.Context

	mu   sync.Mutex
	last answer
}

func (r *responder) give(a answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.last = a; r.show != nil {
		r.show(a)
	}
}

func (r *responder) Reply(_ context.Context, card chat.Card) error {
	if r.caller.Err() != nil {
		return chat.ErrLeft
	}
	r.give(answer{Card: &card, Working: command.IsProgress(card)})
	return nil
}

func (r *responder) Ask(_ context.Context, form chat.Form) error {
	r.give(answer{Form: &form})
	return nil
}

// close returns the last answer, and shows no more.
func (r *responder) close() answer {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.show = nil
	return r.last
}

// action attributes a command to the caller. A repeated Idempotency-Key makes it the same action.
func (c *call) action(room sim.Room, command chat.Command, files ...chat.Attachment) chat.Action {
	user := c.user()
	return chat.Action{
		ID:    strings.Join([]string{room.Channel, user.ID, digest([]byte(cmp.Or(c.request.Header.Get("Idempotency-Key"), rand.Text())))}, "/"),
		Place: chat.Place{Platform: room.Platform, Workspace: room.Workspace, Channel: room.Channel},
		User:  user, Command: command, Files: files, Lang: c.words.Lang, Reads: c.reads(command), Guest: c.grant.Role == guest, IsAdmin: c.caller().IsAdmin,
		ChannelOnly: c.grant.Role == host,
	}
}

// reads is the language of a command's replies, if the caller decides it. Accept-Language does only
// for a command that is about the room rather than a drill.
func (c *call) reads(command chat.Command) lang.Lang {
	if app.Permissions[command.Name].Scope.AboutRoom() {
		return cmp.Or(c.chosen(), c.accepted)
	}
	return c.chosen()
}

// caller is the token's holder, in a room that the token reaches. A host is that room's admin.
func (c *call) caller() app.Caller {
	admin := c.grant.Role == owner || c.grant.Role == host
	return app.Caller{Person: sim.Person(c.user()), Guest: c.grant.Role == guest, IsAdmin: func(context.Context) (bool, error) { return admin, nil }}
}

// createdBy is the id of the session that an action opens, if it opens one.
func createdBy(action chat.Action) string { return command.CallerOf(action).NewID() }

// perform hands an action to the bot, which finishes it even if the caller hangs up.
func (c *call) perform(action chat.Action, show func(answer)) (answer, error) {
	respond, done := &responder{show: show, caller: c.context()}, make(chan struct{})
	var err error = errInternal // unless the command returns
	handle := func(ctx context.Context, action chat.Action, respond chat.Responder) {
		defer close(done)
		err = c.bot.Perform(ctx, action, respond)
	}
	if !c.actions.Dispatch(handle, action, respond, chat.NewAck(func() {})) {
		return answer{}, errDraining
	}
	<-done
	return respond.close(), err
}

// act carries out any command, and streams the private answers to it.
func (c *call) act(room sim.Room) error {
	o, files, err := c.readOrder(room)
	if err != nil {
		return err
	}
	command, err := c.commandOf(o)
	if err != nil {
		return err
	}
	if c.serving.Err() != nil {
		return errDraining
	}
	action, out := c.action(room, command, files...), c.openStream()
	action.SeesInbox = true
	stopHeartbeat := out.keepAlive()
	_, err = c.perform(action, func(a answer) { send(out, "answer", "", a) })
	stopHeartbeat()
	result := outcome{Refused: err != nil, Keep: err == nil && slices.Contains(results, command.Name)}
	if err == nil && onlyShows(command) {
		result.Refresh = &command
	}
	if s, err := c.load(createdBy(action)); err == nil {
		result.Opened = s.Info().ID
	}
	send(out, "outcome", "", result)
	return nil
}

// panels are the commands that show how things stand, and panelArgs the arguments with which they
// still change nothing.
var (
	panels = []string{
		"help", "status", "history", "control", "control.secrets", "cast", "vote", "strategy", "role", "kb list", "playbook", "scenarios", "new.drafts",
		"inbox", "control.clock",
	}
	panelArgs = []string{"drill", "lang", "page", "persona", "manage", "rounds"}
)

// results are the commands whose answers are worth keeping on the page.
var results = []string{"ask", "alternative", "compare", "compare.situation", "pretest", "pretest.retest", "pretest.compare", "pretest.facts", "report", "report.judge"}

func onlyShows(c chat.Command) bool {
	for name := range c.Args {
		if !slices.Contains(panelArgs, name) {
			return false
		}
	}
	return slices.Contains(panels, c.Name)
}

func (c *call) commandOf(o order) (command chat.Command, err error) {
	switch command = o.Command; {
	case o.Line != "":
		if command, err = c.parse(o.Line); err != nil {
			return command, err
		}
		if c.grant.Role == owner { // a program, which would not answer a question
			command = command.With("sure", "1")
		}
	case command.Name == "":
		return command, missing("line")
	}
	maps.Copy(command.Args, o.Args)
	if o.Drill != "" && command.Args["drill"] == "" {
		command.Args["drill"] = o.Drill
	}
	if !c.grant.mayGive(command.Name) {
		return command, errHostOnly
	}
	return command, nil
}

// readOrder reads JSON, or a multipart body with the JSON in its "action" part.
func (c *call) readOrder(room sim.Room) (o order, files []chat.Attachment, err error) {
	if !strings.HasPrefix(c.request.Header.Get("Content-Type"), "multipart/") {
		size := int64(maxBody)
		if c.grant.hosts(room.Channel) {
			size = maxPaste
		}
		o, err = readJSONOf[order](c, size)
		return o, nil, err
	}
	if !c.grant.hosts(room.Channel) {
		return o, nil, errHostOnly
	}
	if files, err = c.readUploads(); err != nil {
		return o, nil, err
	}
	return o, files, unreadable(json.Unmarshal([]byte(c.request.PostFormValue("action")), &o))
}

// readUploads returns the "file" parts of a multipart body. They last as long as the request.
func (c *call) readUploads() ([]chat.Attachment, error) {
	const inMemory = 4 << 20
	defer c.limitBody(maxUpload, 10*time.Minute)()
	if err := c.request.ParseMultipartForm(inMemory); err != nil {
		return nil, unreadable(err)
	}
	return c.uploadsNamed("file"), nil
}

// uploadsNamed returns the files in the parts of one name, once readUploads has read the body.
func (c *call) uploadsNamed(name string) (files []chat.Attachment) {
	if c.request.MultipartForm == nil {
		return nil
	}
	for _, part := range c.request.MultipartForm.File[name] {
		open := func(context.Context) (io.ReadCloser, error) { return part.Open() }
		files = append(files, chat.Attachment{Name: part.Filename, Size: part.Size, Open: open})
	}
	return files
}

// confirm carries out a command for a program, and answers with the bot's reply.
func (c *call) confirm(room sim.Room, command chat.Command, files ...chat.Attachment) error {
	last, err := c.perform(c.action(room, command, files...), nil)
	if err != nil {
		return err
	}
	return writeJSON(c, http.StatusOK, last)
}
