package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/internal/base/wholefile"
	"github.com/reconsim/reconsim/sim/internal/script/project"
)

func initCommand(a *app) *cobra.Command {
	var force bool
	var ci string
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write what check finds as a scenario, to edit and commit",
		Long: `Find the operator in DIR as check does, and write the scenario to DIR/` + project.ScenarioFile + `.
From then on, check explores that file. Nothing is built or run.

With --ci github it writes two workflows instead, for pull requests and for the night, and a baseline for
the findings that are known. It then writes the scenario only if a flag says what to take.`,
		Example: `  reconsim init
  reconsim init --main cmd/controller --samples examples/basic.yaml --force
  reconsim init --ci github`,
	}
	f := newFinder(cmd)
	cmd.Flags().BoolVar(&force, "force", false, "replace an existing "+project.ScenarioFile+", or with --ci the workflows")
	cmd.Flags().StringVar(&ci, "ci", "", "write the workflows for this `system`: github")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("ci") {
			return a.initCI(cmd.Context(), ci, f, args, force)
		}
		return a.initScenario(f, args, force)
	}
	return cmd
}

func (a *app) initScenario(f *finder, args []string, force bool) error {
	path := filepath.Join(folderIn(args), project.ScenarioFile)
	if _, err := os.Lstat(path); err == nil && !force {
		return fmt.Errorf("%s exists; give --force to replace it", path)
	}
	p, err := a.find(f, folderIn(args))
	if err != nil {
		return err
	}
	text, err := p.Scenario()
	if err == nil {
		err = wholefile.Write(path, text, 0o644)
	}
	if err == nil {
		fmt.Fprintf(a.stderr, "Wrote %s. Explore it with: %s\n", path, commandLine(append([]string{"check"}, args...)...))
	}
	return err
}
