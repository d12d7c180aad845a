package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"crisisdrill/internal/app/batch"
	"crisisdrill/internal/app/batch/dry"
	"crisisdrill/internal/app/compare"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/sim"
)

// batchOptions are those that batch and battle share.
type batchOptions struct {
	lang           langFlag
	seed           uint64
	runs           int
	choose, kb     string
	moves          []string
	json, estimate bool
}

// batchHead is what both commands say of how they played.
type batchHead struct {
	Scenario string    `json:"scenario"`
	Lang     lang.Lang `json:"lang"`
	Seed     uint64    `json:"seed"`
	Runs     int       `json:"runs"`
	Moves    []string  `json:"moves"`
	playedWith
	Usage sim.Usage `json:"usage"`
}

const randomMove = "random"

func (o *batchOptions) addTo(cmd *cobra.Command) {
	cmd.Args, cmd.ValidArgsFunction = cobra.ExactArgs(1), completeScenario
	o.lang.addTo(cmd)
	flags := cmd.Flags()
	flags.IntVar(&o.runs, "runs", 10, fmt.Sprintf("how many seeds to play, up to %d", batch.MaxRuns))
	flags.Uint64Var(&o.seed, "seed", 0, "the first seed; the rest count on from it (default random)")
	flags.StringVar(&o.choose, "choose", randomMove, "the option to publish in each of MAX_ROUNDS rounds: A, B, or random by seed")
	flags.BoolVar(&o.json, "json", false, "print the result as one JSON object")
	flags.StringVar(&o.kb, "kb", "", "the documents and comments to draw on, as named in \"crisis kb\"")
	addMoodFlag(cmd)
	addEstimateFlag(cmd, &o.estimate)
}

func batchCommand() *cobra.Command {
	var o batchOptions
	cmd := &cobra.Command{
		Use: "batch SCENARIO", Short: "Play many unattended drills, and show the mean and spread",
		Long: `Play many unattended drills, each on its own seed, and show how far stances moved.

The drills are not stored. The results compare options within a simulation, and are not a forecast.`,
		Example: `  crisis batch tea_safety --runs 20
  crisis batch tea_safety --move "We were wrong, and we will refund every order." --move A`,
		RunE: withProgram(o.run),
	}
	o.addTo(cmd)
	cmd.Flags().StringArrayVar(&o.moves, "move", nil, "in place of --choose, the next round's move: A, B or a statement")
	cmd.MarkFlagsMutuallyExclusive("choose", "move")
	return cmd
}

// request reads the flags.
func (o *batchOptions) request(a *program, cmd *cobra.Command, name string) (request batch.Request, _ *batchHead, err error) {
	request = batch.Request{Moves: o.moves, Runs: o.runs}
	if request.Header, err = a.header(cmd, a.caller(cmd, o.kb, ""), o.seed); err != nil {
		return request, nil, err
	}
	switch letter, _ := sim.AsLetter(o.choose); {
	case len(o.moves) > 0:
	case strings.EqualFold(o.choose, randomMove):
		request.Moves = slices.Repeat(batch.Moves{batch.Random}, a.Rounds)
	case slices.Contains(sim.Advised, letter):
		request.Moves = slices.Repeat(batch.Moves{letter}, a.Rounds)
	default:
		return request, nil, i18n.NewProblem("batch.choose", o.choose)
	}
	request.Scenario, err = loadScenario(name, o.lang, a.settings)
	if err = errors.Join(err, checkMoves(o.moves), request.Check()); err != nil {
		return request, nil, err
	}
	head := &batchHead{Scenario: request.Scenario.Key, Lang: request.Scenario.Lang, Seed: request.Header.Seed, Runs: o.runs, playedWith: a.playedWith()}
	for _, move := range request.Moves {
		head.Moves = append(head.Moves, cmp.Or(move, randomMove))
	}
	return request, head, nil
}

// play runs a request as a job, and notes its cost.
func (h *batchHead) play(a *program, cmd *cobra.Command, request batch.Request, run func(context.Context, batch.Request) error) (err error) {
	debug.SetGCPercent(400) // drills make much garbage and keep little, so this trades 70 MB for a fifth of the time
	caller := a.caller(cmd, request.Header.Room.Channel, h.Lang)
	h.Usage, err = a.Trials(cmd.Context(), caller, request.Scenario, func(ctx context.Context, job string, ended func(string) error) error {
		request.Header.ID, request.Progress, request.Over = job, caller.Progress("trial.progress"), ended
		return run(ctx, request)
	})
	return err
}

// firstSeed is as much of a request as an estimate needs.
func firstSeed(request batch.Request) batch.Request {
	request.Runs = 1
	return request
}

func (o *batchOptions) run(ctx context.Context, a *program, cmd *cobra.Command, args []string) error {
	request, head, err := o.request(a, cmd, args[0])
	if err != nil {
		return err
	}
	a.hintOffline(cmd)
	words := i18n.In(head.Lang)
	err = a.announceCost(cmd, words, o.runs, func(meter *dry.Meter) error {
		_, err := batch.Run(ctx, meter.Engine(a.Voices.Prompts), firstSeed(request))
		return err
	})
	if err != nil || o.estimate {
		return err
	}
	var result *batch.Result
	err = head.play(a, cmd, request, func(ctx context.Context, request batch.Request) (err error) {
		result, err = batch.Run(ctx, a.Engine, request)
		return err
	})
	if err != nil {
		return err
	}
	if o.json {
		err = printJSON(cmd, struct {
			*batchHead
			*batch.Result
		}{head, result})
	} else {
		err = head.print(cmd, request, batchTable(words, result), result)
	}
	return errors.Join(err, shortfall(result))
}

func batchTable(words i18n.Words, result *batch.Result) string {
	if result.Counted == 0 {
		return ""
	}
	rows := [][]string{{words.T("batch.change"), words.T("batch.mean"), words.T("batch.spread")}}
	for _, f := range figuresOf(words, result) {
		rows = append(rows, []string{f.name, fmt.Sprintf("%+.3f", f.Mean), fmt.Sprintf("%.3f", f.Spread)})
		if result.Counted == 1 {
			rows[len(rows)-1][2] = "–"
		}
	}
	table := columns(rows) + "\n"
	counted := slices.DeleteFunc(slices.Clone(result.Drills), func(d batch.Drill) bool { return d.LeftOut != "" })
	byChange := func(x, y batch.Drill) int { return cmp.Compare(x.InTheEnd, y.InTheEnd) }
	if worst, best := slices.MinFunc(counted, byChange), slices.MaxFunc(counted, byChange); worst.InTheEnd < best.InTheEnd {
		table += words.T("batch.range", fmt.Sprint(worst.Seed), worst.InTheEnd, fmt.Sprint(best.Seed), best.InTheEnd) + "\n"
	}
	return table + result.Crowd.In(words) + "\n"
}

type figure struct {
	name string
	compare.Change
}

func figuresOf(words i18n.Words, result *batch.Result) []figure {
	figures := []figure{{words.T("batch.everyone"), *result.InTheEnd.Overall}}
	for _, group := range result.InTheEnd.Groups {
		figures = append(figures, figure{group.Role.Role().Name[words.Lang], group.Change})
	}
	for i, change := range result.Rounds {
		figures = append(figures, figure{words.T("batch.after_round", i+1), change})
	}
	return figures
}

// print frames a table with how it was played, what was left out and what it cost.
func (h *batchHead) print(cmd *cobra.Command, request batch.Request, table string, sides ...*batch.Result) error {
	const room = 30
	words := i18n.In(h.Lang)
	var moves []string
	for _, move := range request.Moves {
		moves = append(moves, cmp.Or(lang.Clip(move, room), words.T("batch.random")))
	}
	if len(slices.Compact(slices.Clone(request.Moves))) == 1 {
		moves = []string{fmt.Sprintf("%s × %d", moves[0], len(moves))}
	}
	var out strings.Builder
	out.WriteString(columns([][]string{
		{words.T("batch.heading", request.Scenario.Title, words.T("batch.drills", len(sides)*h.Runs), fmt.Sprint(h.Seed), fmt.Sprint(h.Seed+uint64(h.Runs-1)))},
		{words.T("batch.moves", strings.Join(moves, " → "))},
	}) + "\n" + table)
	if sides[0].Counted > 0 {
		fmt.Fprintln(&out, words.T("batch.epilogue"))
	}
	leftOut := map[sim.Reason]int{}
	for _, side := range sides {
		for _, d := range side.Drills {
			leftOut[d.LeftOut]++
		}
	}
	delete(leftOut, "")
	for _, reason := range slices.Sorted(maps.Keys(leftOut)) {
		fmt.Fprintln(&out, words.T("batch.left_out", words.T("batch.drills", leftOut[reason]), reason.In(h.Lang)))
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s%s\n%s\n", out.String(), h.cost(words, h.Usage), words.T("batch.caveat"))
	return err
}

// shortfall is an error if the model's service cut a job short, or nothing could be counted.
func shortfall(sides ...*batch.Result) error {
	for _, side := range sides {
		for _, d := range side.Drills {
			if d.LeftOut != "" && !d.LeftOut.OneCall() {
				return d.LeftOut.Problem()
			}
		}
	}
	if sides[0].Counted == 0 {
		return i18n.NewProblem("batch.none")
	}
	return nil
}
