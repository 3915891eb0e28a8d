package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var stopStep = step("stop", "Stops a process gracefully, for good", (*resolver).stop)

// stop is the name of a process.
type stop string

func (r *resolver) stop(name string, n *yaml.Node) (script.Action, error) {
	return stop(name), r.started(n, name)
}

func (s stop) Do(w *world.World) error { return w.Stop(string(s)) }
