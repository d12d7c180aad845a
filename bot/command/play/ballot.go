package play

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"crisisdrill/bot/chat"
	"crisisdrill/bot/command"
	"crisisdrill/bot/delivery"
	"crisisdrill/internal/i18n"
	"crisisdrill/sim"
)

func ballotCommands() []command.Command {
	letter := []chat.Option{command.Suggested("option")}
	return []command.Command{
		{Name: "vote", Typed: true, Run: command.Of(request.vote), Options: letter, Suggest: command.Suggestions(request.suggestOptions)},
		{Name: "strategy", Typed: true, Run: command.Of(request.pick), Options: letter, Suggest: command.Suggestions(request.suggestOptions)},
		{
			Name: "say", Typed: true, Run: command.Of(request.propose), Suggest: (*command.Request).SuggestVenues, InCouncil: "council.say",
			Options: []chat.Option{command.TextOption("option.statement"), command.Suggested("to")},
		},
		{Name: "withdraw", Run: command.Of(request.withdraw)},
		{Name: "reading", Run: command.Of(request.reading)},
		{Name: "close", Run: command.Of(request.closeVote)},
		{Name: "retry", Run: command.Of(request.retry)},
	}
}

func (r request) letter() string {
	letter, _ := sim.AsLetter(r.Arg("option"))
	return letter
}

// mustHaveSeenBallot refuses a typed command if the thread has yet to show the current round's ballot,
// since the person then means the one before. A button names its ballot, and a program reads no thread.
func (r request) mustHaveSeenBallot(ctx context.Context) error {
	s := r.Drill
	if r.Has("ballot") || r.Has("sure") || !r.Posts || s.Current == 1 {
		return nil
	}
	opened := slices.IndexFunc(s.Events, func(e sim.Event) bool { return e.Body == sim.Body(sim.BallotOpened{Round: s.Current}) })
	cursor, err := delivery.Load(ctx, r.Store, s.ID)
	if err == nil && cursor.Before(r.Draw.Drill(s), opened) {
		err = sim.ErrClosed
	}
	return err
}

func (r request) suggestOptions(context.Context) (choices []chat.Choice, _ error) {
	s := r.Drill
	for _, button := range r.Draw.Drill(s).OptionButtons("vote", s.CurrentRound().Ballot.Options) {
		choices = append(choices, chat.Choice{Label: button.Label, Value: button.Command.Args["option"]})
	}
	return choices, nil
}

func (r request) vote(ctx context.Context) error {
	s := r.Drill
	if err := r.MustBeCurrent(s); err != nil {
		return err
	}
	if r.letter() == "" {
		return r.showBallot(ctx)
	}
	if err := r.mustHaveSeenBallot(ctx); err != nil {
		return err
	}
	if err := r.Vote(ctx, r.Caller, s, r.letter()); err != nil {
		return err
	}
	return r.Reply(ctx, r.WithTip(ctx, s, "vote", chat.Say(r.T("vote.counted", r.letter()))))
}

// showBallot shows the current ballot, and how the person has voted in each round.
func (r request) showBallot(ctx context.Context) error {
	s := r.Drill
	v, err := r.Draw.DrillWithVotes(ctx, s)
	if err != nil {
		return err
	}
	var votes []string
	for _, round := range s.Rounds[:s.Current] {
		_, choice, err := r.Tally(ctx, s, round.Ballot, r.Caller.ID)
		switch {
		case err != nil:
			return err
		case choice == "":
			votes = append(votes, r.T("vote.none_in", round.Number))
		case round.Ballot.Phase != sim.Voting: // an open ballot says so itself
			votes = append(votes, r.T("vote.cast_in", round.Number, choice))
		}
	}
	card := v.Ballot()
	if len(votes) > 0 && !s.Settings.Timed() { // its rounds have no numbers
		card.Sections = append([]chat.Section{{Note: strings.Join(votes, "\n")}}, card.Sections...)
	}
	return r.Reply(ctx, v.Marked(card))
}

// pick chooses an option outright or, given text, the facilitator's own wording.
func (r request) pick(ctx context.Context) error {
	if r.letter() == "" && r.Arg("text") == "" {
		s := r.Drill
		if !s.Live() || s.CurrentRound().Statement != nil {
			return sim.ErrClosed
		}
		card := chat.Say(r.T("pick.which"))
		card.Buttons = r.Draw.Drill(s).OptionButtons("strategy", s.CurrentRound().Ballot.Options)
		return r.Reply(ctx, card)
	}
	return r.conclude(ctx, func(s *sim.State) ([]sim.Body, error) {
		if err := r.mustHaveSeenBallot(ctx); err != nil {
			return nil, err
		}
		if r.letter() == "" {
			return s.PickWording(r.wording(s))
		}
		return s.Pick(r.letter())
	})
}

func (r request) closeVote(ctx context.Context) error {
	return r.conclude(ctx, func(s *sim.State) ([]sim.Body, error) {
		tally, _, err := r.Tally(ctx, s, s.CurrentRound().Ballot, "")
		if err != nil {
			return nil, err
		}
		return s.Close(tally.Total())
	})
}

// conclude ends the vote, and says what comes of it.
func (r request) conclude(ctx context.Context, decision sim.Decision) error {
	s, err := r.Decide(ctx, decision)
	if err != nil {
		return err
	}
	closed, _ := sim.CausedBy[sim.Closed](s, r.Caller.Cause)
	chosen := []string{closed.Pick}
	if closed.Pick == "" {
		tally, _, err := r.Tally(ctx, s, s.Round(r.Drill.Current).Ballot, "")
		if err != nil {
			return err
		}
		chosen = tally.Leaders()
	}
	letters := r.Words.List(chosen)
	card := chat.Say(r.T("pick.done", letters))
	switch {
	case len(chosen) > 1:
		card = chat.Say(r.T("pick.tied", letters))
		card.Buttons = r.Draw.Drill(s).TieBreakers(chosen)
		return r.Reply(ctx, card)
	case s.Team.Approver != nil:
		card = chat.Say(r.T("pick.to_approver", letters, r.Draw.Drill(s).Chain(s.Team.Chain())))
	}
	if offered, own := sim.CausedBy[sim.Offered](s, r.Caller.Cause); own && s.Settings.Offline() {
		card.Sections = slices.Concat(card.Sections, r.Draw.Drill(s).Reading(offered.Option), []chat.Section{{Note: r.T("reading.check_first")}})
	}
	return r.Reply(ctx, r.WithTip(ctx, s, "publish", card))
}

func (r request) wording(s *sim.State) sim.Wording {
	return sim.Wording{Text: r.Arg("text"), To: r.Venues(s), Author: r.Caller.Person}
}

// propose adds someone's own wording to the ballot. A mere letter is their vote.
func (r request) propose(ctx context.Context) error {
	if letter, is := sim.AsLetter(r.Arg("text")); is {
		r.Action.Command = r.Action.Command.With("option", letter).With("text", "")
		return r.vote(ctx)
	}
	if r.Arg("text") == "" {
		s := r.Drill
		if err := errors.Join(r.MustBeCurrent(s), s.CanPropose()); err != nil {
			return err
		}
		statement := chat.Field{Name: "text", Label: r.T("form.statement"), Hint: r.T("form.statement_hint"), Long: true, MaxLength: sim.MaxStatement}
		return r.Ask(ctx, chat.Form{
			Title: r.T("form.say"), Command: r.Draw.Drill(s).BallotCommand("say"),
			Fields: append([]chat.Field{statement}, r.VenueFields(s)...),
		})
	}
	if !strings.ContainsFunc(r.Arg("text"), unicode.IsLetter) { // such as "+1" or a thumb
		return i18n.NewProblem("say.no_words")
	}
	s, err := r.Decide(ctx, func(s *sim.State) ([]sim.Body, error) {
		if err := r.mustHaveSeenBallot(ctx); err != nil {
			return nil, err
		}
		return s.Propose(r.wording(s))
	})
	if err != nil {
		return err
	}
	offered, _ := sim.CausedBy[sim.Offered](s, r.Caller.Cause)
	return r.Reply(ctx, r.Draw.Drill(s).Proposal(offered.Option))
}

// withdraw takes a wording off the ballot and hands its text back, or asks which.
func (r request) withdraw(ctx context.Context) error {
	v := r.Draw.Drill(r.Drill)
	if r.letter() == "" {
		if err := cmp.Or(r.MustBeCurrent(r.Drill), r.Drill.CanPropose()); err != nil {
			return err
		}
		card := chat.Say(r.T("withdraw.which"))
		if card.Buttons = v.OptionButtons("withdraw", v.Withdrawable()); len(card.Buttons) == 0 {
			return i18n.NewProblem("withdraw.not_yours")
		}
		return r.Reply(ctx, card)
	}
	_, err := r.Decide(ctx, func(s *sim.State) ([]sim.Body, error) {
		tally, _, err := r.Tally(ctx, s, s.CurrentRound().Ballot, "")
		if err != nil {
			return nil, err
		}
		return s.Withdraw(r.letter(), r.Caller.Person, tally)
	})
	if err != nil {
		return err
	}
	option, _ := v.CurrentRound().Ballot.Option(r.letter())
	return r.Reply(ctx, chat.Card{Sections: []chat.Section{{Lead: r.T("withdraw.done", r.letter()), Quote: option.Statement}}})
}

func (r request) retry(ctx context.Context) error {
	round, err := r.Whole("round", 0)
	if err != nil {
		return err
	}
	return r.DecideAndSay(ctx, "notice.retried", func(s *sim.State) ([]sim.Body, error) { return s.Retry(round) })
}
