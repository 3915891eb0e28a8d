package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var killStep = step("kill", "Kills a process, and lets it restart", (*resolver).kill)

// kill is the name of a process.
type kill string

func (r *resolver) kill(name string, n *yaml.Node) (script.Action, error) {
	return kill(name), r.started(n, name)
}

func (k kill) Do(w *world.World) error { return w.Kill(string(k)) }
