package term

import (
	"bufio"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/sim"
)

// slashes begin a command. A Chinese keyboard may give the wide one, and the line must not then be published.
const slashes = "/／"

// Session is one person at a terminal.
type Session struct {
	Terminal *Terminal
	Handler  chat.Handler
	Place    chat.Place
	User     chat.User
	Words    i18n.Words
	// Piped means that the lines come from a script, which would not answer if asked whether it is sure.
	Piped bool

	lines <-chan string
	// form is the one that the last action opened, if any.
	form *chat.Form
}

// Listen starts reading what is typed. Its goroutine ends only with the process, since a read from a
// terminal cannot be interrupted.
func (s *Session) Listen(in io.Reader) {
	const longestLine = 1 << 20
	lines := make(chan string)
	s.lines = lines
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, longestLine)
		for scanner.Scan() {
			lines <- strings.TrimSpace(scanner.Text())
		}
	}()
}

// read prompts for a line. It returns io.EOF when there are no more.
func (s *Session) read(ctx context.Context, prompt string) (string, error) {
	if _, err := fmt.Fprint(s.Terminal.printer.Out, Inert(prompt)+"› "); err != nil {
		return "", err
	}
	select {
	case line, more := <-s.lines:
		if !more {
			return "", io.EOF
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// Focus is the drill or council that the person is looking at.
type Focus struct {
	// Thread is its id, which commands address, and Drill that of the drill whose ballot a letter decides.
	Thread, Drill string
	// Text is the command that takes any other line.
	Text chat.Command
	// Over lets an empty line leave.
	Over bool
}

// Turn shows a hint, then reads one line and carries it out. It returns io.EOF when the person leaves.
func (s *Session) Turn(ctx context.Context, hint string, focus Focus) error {
	if err := s.Terminal.printer.Print(chat.Card{Footer: hint}, nil); err != nil {
		return err
	}
	line, err := s.read(ctx, "")
	switch {
	case err != nil:
		return err
	case line == "" && !focus.Over:
		return nil
	case slices.Contains([]string{"", "q", "quit", "exit"}, strings.ToLower(strings.TrimLeft(line, slashes))):
		return io.EOF
	}
	command, err := s.interpret(line, focus)
	if problem, mistyped := errors.AsType[*i18n.Problem](err); mistyped {
		return s.Reply(ctx, chat.Say(problem.In(s.Words.Lang)))
	}
	if err != nil {
		return err
	}
	return s.Do(ctx, command)
}

// interpret reads a line as the number of a button, a command, or text for the thread in focus.
func (s *Session) interpret(line string, focus Focus) (chat.Command, error) {
	s.Terminal.mu.Lock()
	defer s.Terminal.mu.Unlock()
	narrow, specs := width.Narrow.String(line), s.Handler.Commands()
	if number, err := strconv.Atoi(narrow); err == nil {
		if number < 1 || number > len(s.Terminal.actions) {
			return chat.Command{}, i18n.NewProblem("term.no_button", number)
		}
		return s.Terminal.actions[number-1], nil
	}
	typed := strings.TrimLeft(line, slashes)
	if typed != line || slices.ContainsFunc(specs, func(spec chat.Spec) bool { return strings.EqualFold(spec.Name, line) }) {
		command, err := chat.Parse(specs, strings.TrimPrefix(typed, "crisis"))
		if command.Name == "vote" && command.Args["option"] != "" {
			command.Name = "strategy"
		}
		if focus.Thread != "" && command.Args["drill"] == "" {
			command = command.With("drill", focus.Thread)
		}
		if s.Piped {
			command = command.With("sure", "1")
		}
		return command, err
	}
	// A team of one need not vote: what they type is published.
	if letter, is := sim.AsLetter(line); is || len(narrow) == 1 {
		return chat.Command{Name: "strategy"}.With("drill", focus.Drill).With("option", letter), nil
	}
	if focus.Text.Name == "" || focus.Text.Name == "say" {
		focus.Text.Name = "strategy"
	}
	return focus.Text.With("text", line), nil
}

// Do carries out a command, and then any form that it opens.
func (s *Session) Do(ctx context.Context, command chat.Command, files ...chat.Attachment) error {
	s.form = nil
	s.Handler.Handle(ctx, chat.Action{ID: rand.Text(), Place: s.Place, User: s.User, Command: command, Files: files, Lang: s.Words.Lang}, s)
	if s.form == nil {
		return nil
	}
	return s.fill(ctx, *s.form)
}

// Reply implements chat.Responder.
func (s *Session) Reply(_ context.Context, card chat.Card) error {
	s.Terminal.mu.Lock()
	defer s.Terminal.mu.Unlock()
	return s.Terminal.show(card, nil)
}

// Ask implements chat.Responder.
func (s *Session) Ask(_ context.Context, form chat.Form) error {
	s.form = &form
	return nil
}

// fill asks for each field in turn. An empty answer keeps the value shown, and leaving a required
// field empty cancels the form.
func (s *Session) fill(ctx context.Context, form chat.Form) error {
	head := chat.Card{Title: form.Title, Sections: form.About}
	if slices.ContainsFunc(form.Fields, func(f chat.Field) bool { return f.Value != "" }) {
		head.Footer = s.Words.T("term.form")
	}
	if err := s.Reply(ctx, head); err != nil {
		return err
	}
	command := form.Command
	var files []chat.Attachment
	for _, field := range form.Fields {
		if err := s.Reply(ctx, chat.Card{Sections: []chat.Section{s.question(field)}}); err != nil {
			return err
		}
		answer, err := s.read(ctx, "")
		if err != nil {
			return err
		}
		if answer == "" {
			answer = field.Value
		}
		switch {
		case answer == "" && !field.Optional:
			return s.Terminal.printer.Note("%s", s.Words.T("term.cancelled"))
		case !field.Upload:
			command = command.With(field.Name, answer)
		case answer != "":
			info, err := os.Stat(answer)
			if err != nil {
				return s.Reply(ctx, chat.Say(err.Error()))
			}
			open := func(context.Context) (io.ReadCloser, error) { return os.Open(answer) }
			files = append(files, chat.Attachment{Name: filepath.Base(answer), Size: info.Size(), Open: open})
		}
	}
	return s.Do(ctx, command, files...)
}

func (s *Session) question(field chat.Field) chat.Section {
	question := chat.Section{Heading: field.Label, Quote: field.Value, Note: field.Hint}
	var labels []string
	for _, choice := range field.Choices {
		labels = append(labels, choice.Label)
		if choice.Value == field.Value {
			question.Quote = choice.Label
		}
	}
	question.Text = strings.Join(labels, " / ")
	if field.Upload {
		question.Text = s.Words.T("term.path")
	}
	return question
}
