package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"crisisdrill/bot/cards"
	"crisisdrill/internal/app/plot"
	"crisisdrill/internal/lang/keywords"
	"crisisdrill/sim"
)

type runOptions struct {
	lang         langFlag
	seed         uint64
	moves        []string
	pause        time.Duration
	json, events bool
	out, kb      string
	objectives   objectiveFlags
}

func runCommand() *cobra.Command {
	var o runOptions
	cmd := &cobra.Command{
		Use: "run SCENARIO", Short: "Play a drill with no questions asked",
		Long: `Play a drill with no questions asked, with as many rounds as moves.

SCENARIO is a built-in key or a YAML file. A move is A, B or a statement of your own.
With no moves, option A is played in every round.`,
		Example: `  crisis run tea_safety --move A --move "We were wrong, and we will refund every order." --json`,
		Args:    cobra.ExactArgs(1), ValidArgsFunction: completeScenario,
		RunE: withProgram(o.run),
	}
	o.lang.addTo(cmd)
	flags := cmd.Flags()
	flags.Uint64Var(&o.seed, "seed", 0, "fixes all chance but the model's own (default random)")
	flags.StringArrayVar(&o.moves, "move", nil, "the next round's move: A, B or a statement")
	flags.DurationVar(&o.pause, "pause", 0, "wait at each ballot as a team would, such as 20s")
	flags.BoolVar(&o.json, "json", false, "print the result as one JSON object")
	flags.BoolVar(&o.events, "events", false, "print a JSON line as each thing happens")
	flags.StringVar(&o.out, "out", "", "a folder for each round's two charts")
	flags.StringVar(&o.kb, "kb", "", "the documents and comments to draw on, as named in \"crisis kb\"")
	addMoodFlag(cmd)
	o.objectives.addTo(cmd)
	cmd.MarkFlagsMutuallyExclusive("json", "events")
	return cmd
}

// checkMoves refuses a bad move before anything is spent on the rounds ahead of it.
func checkMoves(moves []string) error {
	for i, move := range moves {
		if letter, is := sim.AsLetter(move); is && !slices.Contains(sim.Advised, letter) {
			return fmt.Errorf("move %d is %q: a move is A, B or a statement", i+1, move)
		}
		if _, err := sim.CheckText(move); err != nil {
			return fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return nil
}

func (o *runOptions) run(ctx context.Context, a *program, cmd *cobra.Command, args []string) error {
	scenario, err := loadScenario(args[0], o.lang, a.settings)
	if err = errors.Join(err, checkMoves(o.moves)); err != nil {
		return err
	}
	go keywords.Warm(scenario.Lang) // it cannot fail or be cut short, and the first scoreboard waits for it
	if len(o.moves) == 0 {
		o.moves = slices.Repeat([]string{"A"}, a.Rounds)
	}
	if o.out != "" {
		if err := os.MkdirAll(o.out, 0o750); err != nil {
			return err
		}
	}
	if o.pause <= 0 {
		a.Engine.LookAhead = nil // there is no time to look ahead in
	}
	a.Engine.Intends = o.move
	a.hintOffline(cmd)
	if err := o.objectives.keep(ctx, a, cmd, o.kb, scenario.Lang); err != nil {
		return err
	}
	caller := a.caller(cmd, o.kb, scenario.Lang)
	header, err := a.header(cmd, caller, o.seed)
	if err != nil {
		return err
	}
	header.Settings.Rounds = len(o.moves)
	log, err := a.StartUnattended(ctx, caller, header, scenario)
	if err != nil {
		return err
	}
	s, err := showWhile(ctx, log, o.shower(a, cmd), func(ctx context.Context) (*sim.State, error) { return a.Engine.Play(ctx, log, o.decide) })
	if err != nil {
		return err
	}
	if err := o.saveCharts(a, s); err != nil || !o.json {
		return err
	}
	return printJSON(cmd, resultOf(s))
}

func (o *runOptions) move(s *sim.State) ([]sim.Body, error) { return sim.Play(o.moves[s.Current-1])(s) }

func (o *runOptions) decide(ctx context.Context, _ *sim.State) (sim.Decision, error) {
	select {
	case <-time.After(o.pause):
		return o.move, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (o *runOptions) saveCharts(a *program, s *sim.State) error {
	if o.out == "" {
		return nil
	}
	for _, r := range s.Played() {
		pair, err := plot.Rounds(a.Painter, s, s.Timeline().UpTo(r.Number))
		if err != nil {
			return err
		}
		err = errors.Join(
			os.WriteFile(filepath.Join(o.out, fmt.Sprintf("sentiment-%d.png", r.Number)), pair.Sentiment.PNG, 0o600),
			os.WriteFile(filepath.Join(o.out, fmt.Sprintf("stance-%d.png", r.Number)), pair.Stance.PNG, 0o600),
		)
		if err != nil {
			return err
		}
		if key := pair.Stance.Key; key != "" && r.Number == len(s.Played()) {
			a.Log.Warn("no font with these characters is installed, so the charts use numbers", "key", key)
		}
	}
	return nil
}

func (o *runOptions) shower(a *program, cmd *cobra.Command) shower {
	switch {
	case o.events:
		return eventLines(cmd.OutOrStdout())
	case o.json:
		return func(sim.Session, sim.Event) error { return nil }
	default:
		return transcript(cards.NewDrawer(a.App), printerFor(cmd))
	}
}
