package scenariofile

import (
	"cmp"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var startStep = step("start", "Starts a process", (*resolver).start)

type startForm struct {
	Name           string            `yaml:"name"`
	Program        string            `yaml:"program"`
	Binary         *binaryForm       `yaml:"binary"`
	Args           map[string]string `yaml:"args"`
	Env            map[string]string `yaml:"env"`
	Clusters       []string          `yaml:"clusters"`
	Replicas       int               `yaml:"replicas"`
	Version        string            `yaml:"version"`
	Arch           string            `yaml:"arch"`
	ServiceAccount string            `yaml:"serviceAccount"`
	QPS            float32           `yaml:"qps"`
	Burst          int               `yaml:"burst"`
	Neighbour      bool              `yaml:"neighbour"`
}

func (r *resolver) start(form startForm, n *yaml.Node) (script.Action, error) {
	if form.Program == "" && form.Binary == nil {
		return nil, r.form.Errorf(n, `start needs "program" or "binary"`)
	}
	name := cmp.Or(form.Name, form.Program, "operator")
	r.processes = append(r.processes, name)
	given, err := r.program(n, form.Program, form.Binary, nil)
	return script.Start{Name: name, Program: given.Program, Args: form.Args, Env: form.Env, Clusters: form.Clusters,
			Replicas: cmp.Or(form.Replicas, given.Replicas), Version: form.Version, Arch: form.Arch, ServiceAccount: cmp.Or(form.ServiceAccount, given.ServiceAccount),
			QPS: form.QPS, Burst: form.Burst, Neighbour: form.Neighbour},
		first(err, r.known(n, "arch", "arch", form.Arch, kube.Architectures()), each(form.Clusters, func(cluster string) error { return r.known(n, "clusters", "cluster", cluster, r.clusters) }))
}

// program gives the registered program of that name, or else the binary.
func (r *resolver) program(n *yaml.Node, name string, binary *binaryForm, manifests []manifest.Object) (world.Process, error) {
	switch {
	case binary == nil:
		return world.Process{Program: r.registry.Programs[name]}, r.known(n, "program", "program", name, slices.Collect(maps.Keys(r.registry.Programs)))
	case name != "":
		return world.Process{}, r.form.Errorf(n, `give "program" or "binary", not both`)
	}
	return r.binary(binary, manifests)
}

func (r *resolver) started(n *yaml.Node, name string) error {
	if name == "" {
		return r.form.Errorf(n, "this step needs the name of a process")
	}
	return r.known(n, "name", "process", name, r.processes)
}
