package sim

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"crisisdrill/internal/i18n"
	"crisisdrill/presets"
)

// ErrClosed is the answer to anything that comes too late for its ballot.
var ErrClosed = i18n.NewProblem("sim.closed")

// CanVote says why a vote for an option would not count now, if it would not.
func (s *State) CanVote(letter string) error {
	return s.mustOffer(letter, Voting)
}

func (s *State) mustBeIn(phases ...Phase) error {
	if err := s.mustBeRunning(); err != nil {
		return err
	}
	if !slices.Contains(phases, s.CurrentRound().Ballot.Phase) {
		return ErrClosed
	}
	return nil
}

func (s *State) mustOffer(letter string, phases ...Phase) error {
	if err := s.mustBeIn(phases...); err != nil {
		return err
	}
	if _, ok := s.CurrentRound().Ballot.Option(letter); ok {
		return nil
	}
	if slices.Contains(Advised, letter) && s.HoldsBack(s.CurrentRound()) {
		return i18n.NewProblem("sim.write_first")
	}
	if slices.Contains(Advised, letter) {
		return i18n.NewProblem("sim.still_drafting", letter)
	}
	return i18n.NewProblem("sim.no_option", letter)
}

// Wording is a statement in the team's own words.
type Wording struct {
	Text string
	// Title is optional.
	Title string
	// To lists the venues to address; none means all.
	To     []string
	Author Person
}

// CheckText trims what a person wrote, and refuses nothing or too much.
func CheckText(text string) (string, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return "", i18n.NewProblem("sim.empty_text")
	}
	if length := utf8.RuneCountInString(text); length > MaxStatement {
		return "", i18n.NewProblem("sim.long_text", length, MaxStatement)
	}
	return text, nil
}

func (s *State) ownOption(w Wording) (Option, error) {
	text, err := CheckText(w.Text)
	if err != nil {
		return Option{}, err
	}
	if err := s.checkVenues(w.To...); err != nil {
		return Option{}, err
	}
	b := s.CurrentRound().Ballot
	letter := string(rune('A' + len(Advised) + len(b.Wordings()) + b.withdrawn))
	return Option{Letter: letter, Strategy: presets.Strategy{Title: w.Title, Statement: text}, To: w.To, Author: &w.Author}, nil
}

// CanPropose says why the ballot would take no wording now, if it would not.
func (s *State) CanPropose() error { return s.mustBeIn(Voting) }

// Propose adds the team's own wording to the ballot.
func (s *State) Propose(w Wording) ([]Body, error) {
	if err := s.CanPropose(); err != nil {
		return nil, err
	}
	option, err := s.ownOption(w)
	if err != nil {
		return nil, err
	}
	b := s.CurrentRound().Ballot
	if len(Advised)+len(b.Wordings()) >= MaxOptions || b.withdrawn >= MaxOptions { // or the letters would run out
		return nil, i18n.NewProblem("sim.ballot_full", MaxOptions)
	}
	if twin, exists := b.twinOf(option.Statement, option.To); exists {
		return nil, i18n.NewProblem("sim.same_option", twin.Letter)
	}
	return []Body{Offered{s.Current, option}}, nil
}

// Controls reports whether a person may withdraw or correct an option: its author and the
// facilitator may, if it is one of the team's own.
func (s *State) Controls(by Person, o Option) bool {
	return o.Author != nil && (by.ID == o.Author.ID || by.ID == s.Facilitator.ID)
}

// Withdraw takes one of the team's wordings off the ballot, given the votes so far.
func (s *State) Withdraw(letter string, by Person, tally Tally) ([]Body, error) {
	if err := s.mustOffer(letter, Voting); err != nil {
		return nil, err
	}
	if option, _ := s.CurrentRound().Ballot.Option(letter); !s.Controls(by, option) {
		return nil, i18n.NewProblem("withdraw.not_yours")
	}
	return []Body{Withdrawn{Letter: letter, By: by, Votes: tally[letter]}}, nil
}

// Pick chooses an option outright, or breaks a tie.
func (s *State) Pick(letter string) ([]Body, error) {
	phases := []Phase{Voting, Tied}
	if s.CurrentRound().Ballot.Pick == "" { // whoever closes a vote hears of a tie before it is counted
		phases = append(phases, Counting)
	}
	return []Body{Closed{Pick: letter}}, cmp.Or(s.mustOffer(letter, phases...), s.mustNotBeInConference())
}

// PickWording chooses the facilitator's own wording outright.
func (s *State) PickWording(w Wording) ([]Body, error) {
	if err := cmp.Or(s.mustBeIn(Voting, Tied), s.mustNotBeInConference()); err != nil {
		return nil, err
	}
	option, err := s.ownOption(w)
	return []Body{Offered{s.Current, option}, Closed{Pick: option.Letter}}, err
}

// Close ends the vote early. There must be some votes to count.
func (s *State) Close(votes int) ([]Body, error) {
	if err := cmp.Or(s.mustBeIn(Voting), s.mustNotBeInConference()); err != nil {
		return nil, err
	}
	if votes == 0 {
		return nil, i18n.NewProblem("sim.no_votes")
	}
	return []Body{Closed{}}, nil
}

// AsLetter reads text as an option's letter, in either case or width: "b", "Ｂ。", "option B", "I vote for B", "选B".
func AsLetter(text string) (string, bool) {
	typed := strings.ToUpper(width.Narrow.String(strings.TrimSpace(text)))
	if match := typedLetter.FindStringSubmatch(typed); match != nil {
		return match[1], true
	}
	return typed, false
}

// Play is the decision to publish a move: an option's letter, or a wording.
func Play(move string) Decision {
	return func(s *State) ([]Body, error) {
		if letter, is := AsLetter(move); is {
			return s.Pick(letter)
		}
		return s.PickWording(Wording{Text: move, Author: s.Facilitator})
	}
}
