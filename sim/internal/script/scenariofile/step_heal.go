package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var healStep = step("heal", "Ends every fault", (*resolver).heal)

type heal struct{}

func (r *resolver) heal(struct{}, *yaml.Node) (script.Action, error) { return heal{}, nil }

func (heal) Do(w *world.World) error { w.Heal(); return nil }
