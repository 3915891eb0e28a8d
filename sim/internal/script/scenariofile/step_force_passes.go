package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var forcePassesStep = step("forcePasses", "Makes every controller reconcile all that it has seen", (*resolver).forcePasses)

type forcePasses struct{}

func (r *resolver) forcePasses(struct{}, *yaml.Node) (script.Action, error) {
	return forcePasses{}, nil
}

func (forcePasses) Do(w *world.World) error { w.ForcePasses(); return nil }
