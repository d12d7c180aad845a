package web

import (
	"slices"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
)

// A shortcut is a button that can also be typed. Discord has no room for more commands, but a page has.
// A sign-off has none, since its buttons name the very wording that was read.
type shortcut struct {
	name, label string
	// ofControl says that the name is an action of "control", and not a command of its own.
	ofControl bool
}

var shortcuts = []shortcut{
	{"close", "button.close", false},
	{"withdraw", "button.withdraw", false},
	{"pause", "button.pause", true},
	{"resume", "button.resume", true},
	{"skip", "button.skip_next", true},
}

// typeable lists the bot's commands, and then the shortcuts.
func (s *Server) typeable() []chat.Spec {
	specs := s.bot.Commands()
	for _, short := range shortcuts {
		specs = append(specs, chat.Spec{Name: short.name, Summary: command.InBoth(short.label)})
	}
	return specs
}

func (s *Server) parse(line string) (chat.Command, error) {
	typed, err := chat.Parse(s.typeable(), afterSlash(line))
	return meant(typed), err
}

// meant is the command that a typed one stands for.
func meant(typed chat.Command) chat.Command {
	if slices.ContainsFunc(shortcuts, func(s shortcut) bool { return s.name == typed.Name && s.ofControl }) {
		return chat.Command{Name: "control"}.With("action", typed.Name)
	}
	return typed
}

// afterSlash drops the "/" or "/crisis" that a line may begin with.
func afterSlash(line string) string {
	return strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(line, " /／"), "crisis"), " ")
}
