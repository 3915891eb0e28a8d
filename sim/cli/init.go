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
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write what check finds as a scenario, to edit and commit",
		Long: `Find the operator in DIR as check does, and write the scenario to DIR/` + project.ScenarioFile + `.
From then on, check explores that file. Nothing is built or run.`,
		Example: `  reconsim init
  reconsim init --main cmd/controller --samples examples/basic.yaml --force`,
	}
	f := newFinder(cmd)
	cmd.Flags().BoolVar(&force, "force", false, "replace an existing "+project.ScenarioFile)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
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
	return cmd
}
