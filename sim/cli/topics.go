package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/script/scenariofile"
)

func faultsTopic(*app) *cobra.Command {
	text := "A scenario injects these with \"inject: {type: NAME}\". docs/faults.md says how to aim them.\n"
	for _, t := range fault.Types() {
		text += fmt.Sprintf("\n  %-15s %s", t, t.Definition().Help)
	}
	return &cobra.Command{Use: "faults", Short: "The types of fault", Example: "  reconsim faults", Long: text}
}

func stepsTopic(*app) *cobra.Command {
	text := "Each step of a scenario is one of these. docs/scenarios.md gives their fields.\n"
	for name, help := range scenariofile.Steps() {
		text += fmt.Sprintf("\n  %-15s %s", name, help)
	}
	return &cobra.Command{Use: "steps", Short: "The steps of a scenario", Example: "  reconsim steps", Long: text}
}

func checksTopic(*app) *cobra.Command {
	text := "Every run is judged by these. docs/checks.md gives the evidence that each needs.\n"
	for _, name := range check.Names() {
		d := judge.Lookup(name)
		text += fmt.Sprintf("\n  %s\n      Finds %s.\n      Usual fix: %s", name, d.Finds, d.Fix)
	}
	return &cobra.Command{Use: "checks", Short: "What each check finds, and the usual fix", Example: "  reconsim checks", Long: text}
}
