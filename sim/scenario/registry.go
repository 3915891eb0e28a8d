// Package scenario reads stories written as YAML, and names the programs that they run.
// The format is described in docs/scenarios.md.
package scenario

import (
	"io/fs"

	"github.com/reconsim/reconsim/sim/program"
)

// A Registry holds all that a scenario can name.
type Registry struct {
	// Programs are what "start" and "upgrade" steps can run.
	Programs map[string]program.Program
	// Models are what "services" can be made from.
	Models map[string]program.Model
	// Scenarios has the bundled scenarios as *.yaml at its root, and the files that
	// they name. It may be nil.
	Scenarios fs.FS
}
