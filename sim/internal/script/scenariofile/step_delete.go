package scenariofile

import (
	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var deleteStep = step("delete", "Deletes an object", (*resolver).delete)

type deleteForm struct {
	Target      targetForm `yaml:",inline"`
	Propagation string     `yaml:"propagation"`
}

func (r *resolver) delete(form deleteForm, n *yaml.Node) (script.Action, error) {
	return script.Delete{Target: world.Target(form.Target), Propagation: form.Propagation}, first(
		r.known(n, "cluster", "cluster", form.Target.Cluster, r.clusters),
		r.known(n, "propagation", "propagation", form.Propagation, []string{"Background", "Foreground", "Orphan"}))
}
