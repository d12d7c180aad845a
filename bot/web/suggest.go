package web

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/internal/app"
	"crisisdrill/sim"
)

// suggestion is a line that could take the place of the one typed so far.
type suggestion struct {
	Line  string `json:"line"`
	Label string `json:"label"`
	About string `json:"about,omitempty"`
}

// suggest completes a command's name and then its first option.
func (c *call) suggest(room sim.Room) error {
	typed := strings.ToLower(afterSlash(c.query("line")))
	suggestions := []suggestion{}
	for _, spec := range c.typeable() {
		rest, named := strings.CutPrefix(typed, spec.Name+" ")
		switch {
		case !named && !strings.HasPrefix(spec.Name, typed), c.wouldRefuse(room, meant(chat.Command{Name: spec.Name})):
		case named:
			suggestions = append(suggestions, c.completeOption(room, spec, rest)...)
		default:
			suggestions = append(suggestions, suggestion{Line: "/" + spec.Name + " ", Label: "/" + spec.Name, About: spec.Summary[c.words.Lang]})
		}
	}
	return writeJSON(c, http.StatusOK, suggestions)
}

// wouldRefuse reports whether a command is not for the caller, in the thread that they have open.
func (c *call) wouldRefuse(room sim.Room, given chat.Command) bool {
	caller := c.caller()
	caller.Room = room
	_, err := c.bot.Authorize(c.context(), caller, command.PermissionName(given), c.query("drill"))
	return errors.Is(err, app.ErrForbidden)
}

// completeOption offers the values of a command's first option or, if it has no list, says what it takes.
func (c *call) completeOption(room sim.Room, spec chat.Spec, typed string) (suggestions []suggestion) {
	if len(spec.Options) == 0 {
		return nil
	}
	option := spec.Options[0]
	if option.Kind == chat.Upload && len(spec.Options) > 1 { // a file cannot be typed
		option = spec.Options[1]
	}
	choices := slices.DeleteFunc(slices.Clone(option.Choices), func(choice chat.Choice) bool { return !strings.HasPrefix(choice.Value, typed) })
	if option.Suggested {
		begun := chat.Command{Name: spec.Name, Args: chat.Args{"drill": c.query("drill"), "lang": string(c.words.Lang)}}
		choices = c.bot.Suggest(c.context(), c.action(room, begun.With(option.Name, typed)), option.Name)
	}
	for _, choice := range choices {
		if choice.Label == choice.Value { // a keyword, which is the same in both languages
			choice.Label = option.Summary[c.words.Lang]
		}
		suggestions = append(suggestions, suggestion{Line: "/" + spec.Name + " " + choice.Value + " ", Label: choice.Value, About: choice.Label})
	}
	if len(choices) == 0 && typed == "" {
		return []suggestion{{Line: "/" + spec.Name + " ", Label: "/" + spec.Name + " …", About: option.Summary[c.words.Lang]}}
	}
	return suggestions
}
