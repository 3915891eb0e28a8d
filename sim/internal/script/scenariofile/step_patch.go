package scenariofile

import (
	"encoding/json"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var patchStep = step("patch", "Merge-patches an object", (*resolver).patch)

type patchForm struct {
	Target      targetForm      `yaml:",inline"`
	Subresource string          `yaml:"subresource"`
	Merge       json.RawMessage `yaml:"merge,required"`
}

func (r *resolver) patch(form patchForm, n *yaml.Node) (script.Action, error) {
	if len(form.Merge) == 0 || form.Merge[0] != '{' {
		return nil, r.form.Errorf(yamlform.At(n, "merge"), "merge must be a map, such as {spec: {replicas: 2}}")
	}
	return script.Patch{Target: world.Target(form.Target), Subresource: form.Subresource, Merge: form.Merge},
		r.known(n, "cluster", "cluster", form.Target.Cluster, r.clusters)
}
