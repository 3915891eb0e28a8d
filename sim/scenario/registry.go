// Package scenario names the programs, models and checks that YAML scenarios can use.
// Give a [Registry] to cli.Main or sim.RunScenario. docs/scenarios.md describes the files.
package scenario

import (
	"io/fs"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/program"
)

// A Registry holds all that a scenario can name.
type Registry struct {
	// Programs are what "start" and "upgrade" steps can run.
	Programs map[string]program.Program
	// Models are what "services" can be made from.
	Models map[string]program.Model
	// Checks make further checks, afresh for each run. The key is the name that their findings carry.
	Checks map[string]func() check.Check
	// Scenarios has the bundled scenarios at its root, each as NAME.yaml, and the files
	// that they name. It may be nil.
	Scenarios fs.FS
}
