// Package bot is the conversation with a team, written once for every platform. Adapters hand it
// actions, which it routes to the commands under bot/command. It also gives app's worker its way to
// the platforms.
//
// A command only writes to the store and answers privately. Everything that the whole team sees
// comes from the log, so it does not matter which replica took the command.
package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"crisisdrill/bot/cards"
	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/bot/command/explore"
	"crisisdrill/bot/command/facilitate"
	"crisisdrill/bot/command/inbox"
	"crisisdrill/bot/command/library"
	"crisisdrill/bot/command/play"
	"crisisdrill/bot/command/review"
	"crisisdrill/bot/command/talk"
	"crisisdrill/bot/command/write"
	"crisisdrill/bot/delivery"
	"crisisdrill/internal/app"
	"crisisdrill/internal/app/directory"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lists"
	"crisisdrill/internal/safe"
	"crisisdrill/internal/store"
	"crisisdrill/sim"
)

// Options is what a Bot is made of.
type Options struct {
	command.Settings
	// Platforms are where threads are posted.
	Platforms []chat.Platform
	// Messengers reach people after a restart. One that has no platform of its name draws its threads
	// from the log, as the browser room does.
	Messengers []chat.Messenger
	// Observe, if set, is told of each command that was handled. Refusing one is not failing.
	Observe func(command string, took time.Duration, failed bool)
}

// Bot is a chat.Handler and an app.Frontend.
type Bot struct {
	*app.App
	Options
	Draw cards.Drawer

	commands []command.Command
	// members saves writing to the directory for every click.
	members *lru.Cache[member, struct{}]
}

type member struct {
	room   sim.Room
	person sim.Person
}

var (
	_ chat.Handler = (*Bot)(nil)
	_ app.Frontend = (*Bot)(nil)
)

// New returns a bot, which has not yet touched its store.
func New(a *app.App, options Options) *Bot {
	const cachedMembers = 2048
	b := &Bot{App: a, Options: options, Draw: cards.NewDrawer(a), commands: slices.Concat(
		play.Commands(), inbox.Commands(), facilitate.Commands(), explore.Commands(), talk.Commands(), review.Commands(), write.Commands(), library.Commands(),
		[]command.Command{command.Cancel, command.FormAgain},
	)}
	b.members, _ = lru.New[member, struct{}](cachedMembers) // fails only on a size below one
	return b
}

// Commands implements chat.Handler.
func (b *Bot) Commands() (specs []chat.Spec) {
	for _, c := range b.commands {
		if c.Typed {
			specs = append(specs, chat.Spec{Name: c.Name, Summary: command.InBoth("command." + c.Name), Options: c.Options})
		}
	}
	return specs
}

func (b *Bot) command(name string) (command.Command, bool) {
	return lists.Find(b.commands, func(c command.Command) bool { return c.Name == name })
}

func (b *Bot) newRequest(ctx context.Context, action chat.Action, respond chat.Responder) *command.Request {
	r := &command.Request{
		App: b.App, Settings: b.Settings, Draw: b.Draw, Action: action, Responder: respond,
		Caller: command.CallerOf(action), Words: i18n.In(cmp.Or(action.Reads, b.Lang, action.Lang)),
	}
	r.Draw.Reader, r.Draw.Lang = action.User.ID, action.Reads
	r.Messenger, _ = named(b.Messengers, action.Place.Platform)
	_, r.Posts = named(b.Platforms, action.Place.Platform)
	r.Caller.Say = func(key string, args ...any) {
		if ctx.Err() == nil {
			_ = r.Say(ctx, key, args...) // the work matters more than its progress
		}
	}
	r.Caller.Prepare = func(ctx context.Context) error {
		// The platform may be slow to answer, and the person should know what they are waiting for.
		err := r.Say(ctx, "start.preparing")
		if platform, posts := named(b.Platforms, action.Place.Platform); posts && err == nil {
			channel := action.Place
			channel.Thread = ""
			return platform.Prepare(ctx, channel)
		}
		return err
	}
	return r
}

// Handle implements chat.Handler.
func (b *Bot) Handle(ctx context.Context, action chat.Action, respond chat.Responder) {
	_ = b.Perform(ctx, action, respond) // the person has been told
}

// Perform is Handle, and also returns the error that the person was told of, if any.
func (b *Bot) Perform(ctx context.Context, action chat.Action, respond chat.Responder) error {
	ctx, began := store.Urgent(ctx), b.Now()
	r := b.newRequest(ctx, action, respond)
	c, known := b.command(action.Command.Name)
	var err error = app.ErrUnknown
	if known {
		err = safe.Call(func() error {
			if err := b.addressThread(ctx, r); err != nil {
				return err
			}
			return b.run(ctx, r, c)
		})
	}
	if errors.Is(err, app.ErrRepeated) {
		err = nil
	} else if err != nil && ctx.Err() != nil && b.OneOff { // the person pressed Ctrl-C
		err = app.ErrCancelled
	}
	if b.Observe != nil {
		_, refused := errors.AsType[i18n.Explained](err)
		_, modelFailed := errors.AsType[sim.Reason](err)
		b.Observe(cmp.Or(c.Name, "unknown"), b.Now().Sub(began), err != nil && (!refused || modelFailed))
	}
	if err != nil {
		// A job that a shutdown has cut short says so.
		telling, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
		defer cancel()
		if err := r.Refuse(telling, action.Command, err); err != nil {
			b.Log.Warn("could not report an error", "command", c.Name, "error", err)
		}
	}
	who := member{r.Caller.Room, r.Caller.Person}
	if seen, _ := b.members.ContainsOrAdd(who, struct{}{}); !seen && b.Directory.AddMember(ctx, who.room, directory.Member{Person: who.person}) != nil {
		b.members.Remove(who)
	}
	return err
}

// run checks the person's permission for a command, and carries it out.
func (b *Bot) run(ctx context.Context, r *command.Request, c command.Command) error {
	err := r.As(ctx, command.PermissionName(r.Action.Command))
	if instead, has := b.command(c.InCouncil); has && errors.Is(err, app.ErrInCouncil) {
		r.Action.Command.Name = instead.Name
		return b.run(ctx, r, instead)
	}
	if err != nil {
		return err
	}
	if r.Action.CutAt > 0 {
		return i18n.NewProblem("form.cut", r.Action.CutAt)
	}
	return c.Run(r, ctx)
}

// addressThread makes a command that was given in a session's thread about that session, unless it
// names another.
func (b *Bot) addressThread(ctx context.Context, r *command.Request) error {
	thread := r.Action.Place.Thread
	if thread == "" || r.Arg("drill") != "" || app.Permissions[r.Action.Command.Name].Scope == app.NoSession {
		return nil
	}
	listings, err := b.Directory.List(ctx, r.Caller.Room)
	for _, listing := range listings {
		cursor, err := delivery.Load(ctx, b.Store, listing.ID)
		if err != nil {
			return err
		}
		if cursor.Thread == thread {
			r.Action.Command = r.Action.Command.With("drill", listing.ID)
			break
		}
	}
	return err
}

// Suggest implements chat.Handler.
func (b *Bot) Suggest(ctx context.Context, action chat.Action, option string) (choices []chat.Choice) {
	c, _ := b.command(action.Command.Name)
	if c.Suggest == nil {
		return nil
	}
	r := b.newRequest(ctx, action, nil)
	typed := strings.ToLower(r.Arg(option))
	err := cmp.Or(b.addressThread(ctx, r), r.As(ctx, c.Name))
	// A half-typed id names no session, and is no reason to offer none.
	if option == "drill" && (!r.Caller.Guest || app.Permissions[c.Name].Guests) || err == nil {
		choices, err = c.Suggest(r, ctx)
	}
	if err != nil {
		b.Log.Debug("no suggestions", "command", c.Name, "error", err)
	}
	return lists.First(slices.DeleteFunc(choices, func(c chat.Choice) bool {
		return !strings.Contains(strings.ToLower(c.Label+" "+c.Value), typed)
	}), chat.MaxChoices)
}
