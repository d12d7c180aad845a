package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"crisisdrill/internal/app/runsheet"
	"crisisdrill/presets"
)

// loadScenario reads a SCENARIO argument: a built-in key, or a file.
func loadScenario(name string, l langFlag, s settings) (*presets.Scenario, error) {
	if scenario, builtin := presets.Builtin(strings.ToLower(name), l.or(s)); builtin {
		return scenario, nil
	}
	scenario, err := loadScenarioFile(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%q is neither a file nor a built-in scenario (%s)", name, strings.Join(presets.Keys, ", "))
	case err == nil && l.Lang != "" && l.Lang != scenario.Lang:
		return nil, fmt.Errorf("%s is written in %s, and cannot be played in %s", name, scenario.Lang, l.Lang)
	}
	return scenario, err
}

// loadScenarioAlone is loadScenario for a command that opens no store.
func loadScenarioAlone(name string, l langFlag) (*presets.Scenario, error) {
	s, err := loadSettings()
	if err != nil {
		return nil, err
	}
	return loadScenario(name, l, s)
}

func loadScenarioFile(path string) (*presets.Scenario, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, presets.MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	scenario, err := presets.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s:\n%w", path, err)
	}
	return scenario, nil
}

// completeScenario completes a SCENARIO argument.
func completeScenario(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return presets.Keys, cobra.ShellCompDirectiveDefault
}

func scenariosCommand() *cobra.Command {
	var l langFlag
	cmd := &cobra.Command{
		Use: "scenarios", Short: "List the built-in scenarios", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings()
			if err != nil {
				return err
			}
			var rows [][]string
			for _, key := range presets.Keys {
				scenario, _ := presets.Builtin(key, l.or(s))
				rows = append(rows, []string{key, scenario.Title})
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), columns(rows))
			return err
		},
	}
	l.addTo(cmd)
	return cmd
}

func runSheetCommand() *cobra.Command {
	var l langFlag
	var format string
	cmd := &cobra.Command{
		Use: "scenario SCENARIO", Short: "Print the facilitator's run sheet, which holds the scenario's secrets",
		Example: "  crisis scenario payday_outage --format html > sheet.html   # one page, to print",
		Args:    cobra.ExactArgs(1), ValidArgsFunction: completeScenario,
		RunE: func(cmd *cobra.Command, args []string) error {
			scenario, err := loadScenarioAlone(args[0], l)
			if err != nil {
				return err
			}
			file, err := runsheet.Of(scenario).File(format)
			if err == nil {
				_, err = cmd.OutOrStdout().Write(file.Data)
			}
			return err
		},
	}
	l.addTo(cmd)
	cmd.Flags().StringVar(&format, "format", runsheet.Markdown, "md or html")
	return cmd
}

func exportCommand() *cobra.Command {
	var l langFlag
	cmd := &cobra.Command{
		Use: "export SCENARIO", Short: "Print a scenario as one YAML file, to start your own from",
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeScenario,
		RunE: func(cmd *cobra.Command, args []string) error {
			scenario, err := loadScenarioAlone(args[0], l)
			if err != nil {
				return err
			}
			data, err := scenario.YAML()
			if err == nil {
				_, err = cmd.OutOrStdout().Write(data)
			}
			return err
		},
	}
	l.addTo(cmd)
	return cmd
}

func validateCommand() *cobra.Command {
	return &cobra.Command{
		Use: "validate FILE...", Short: "Check scenario files, and report every mistake with its line", Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (failures error) {
			for _, path := range paths {
				scenario, err := loadScenarioFile(path)
				if failures = errors.Join(failures, err); err == nil {
					fmt.Fprintf(cmd.OutOrStdout(), "%s is valid: %s (%s), %d personas, %d facts, %d injects\n",
						path, scenario.Key, scenario.Lang, len(scenario.Personas), len(scenario.Facts), len(scenario.Injects))
				}
			}
			return failures
		},
	}
}
