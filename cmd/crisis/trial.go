package main

import (
	"fmt"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/spf13/cobra"

	"crisisdrill/internal/app/batch/dry"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
	"crisisdrill/sim"
)

// playedWith says, in a result, which model played the public.
type playedWith struct {
	Offline bool   `json:"offline"`
	Model   string `json:"model,omitempty"`
	Prompts string `json:"prompts,omitempty"`
}

func (a *program) playedWith() playedWith {
	settings := a.Voices.Stamp(sim.Settings{})
	return playedWith{settings.Offline(), settings.Model, settings.Prompts}
}

func (p playedWith) cost(words i18n.Words, usage sim.Usage) string {
	if p.Offline {
		return words.T("usage.offline")
	}
	return words.T("usage.model", p.Model, usage.Calls, usage.InputTokens, usage.OutputTokens)
}

func addEstimateFlag(cmd *cobra.Command, estimate *bool) {
	cmd.Flags().BoolVar(estimate, "estimate", false, "say what it would cost, and stop")
}

// announceCost runs a job without the model, and says what doing it so many times will take.
func (a *program) announceCost(cmd *cobra.Command, words i18n.Words, times int, job func(*dry.Meter) error) error {
	if a.Voices.Offline() {
		if cmd.Flag("estimate").Changed {
			fmt.Fprintln(cmd.ErrOrStderr(), words.T("usage.offline"))
		}
		return nil
	}
	var meter dry.Meter
	if err := job(&meter); err != nil {
		return err
	}
	bill, err := meter.Estimate()
	if err != nil {
		return i18n.NewProblem("prompts.broken", a.Prompts, err)
	}
	const thousand = 1000
	_, err = fmt.Fprintln(cmd.ErrOrStderr(), words.T("trial.estimate", times*bill.Calls, (times*bill.Tokens/thousand+1)*thousand))
	return err
}

// columns lines cells up by their width on screen, which text/tabwriter gets wrong for Chinese. Each
// is kept to one line, without the control characters that could drive a terminal.
func columns(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			row[i] = lang.OneLine(cell)
			widths[i] = max(widths[i], lipgloss.Width(row[i]))
		}
	}
	var out strings.Builder
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-lipgloss.Width(cell)+2))
		}
		fmt.Fprintln(&out, strings.TrimRight(line.String(), " "))
	}
	return out.String()
}
