package scenariofile

import (
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/script"
)

var upgradeStep = step("upgrade", "Applies manifests, and replaces a process", (*resolver).upgrade)

type upgradeForm struct {
	Name      string            `yaml:"name,required"`
	Program   string            `yaml:"program"`
	Binary    *binaryForm       `yaml:"binary"`
	Args      map[string]string `yaml:"args"`
	Version   string            `yaml:"version"`
	Overlap   time.Duration     `yaml:"overlap"`
	Manifests manifestsForm     `yaml:",inline"`
}

func (r *resolver) upgrade(form upgradeForm, n *yaml.Node) (script.Action, error) {
	objects, objectsErr := r.manifests(form.Manifests, n)
	given, programErr := r.program(n, form.Program, form.Binary, objects)
	return script.Upgrade{Name: form.Name, Program: given.Program, Args: form.Args, Version: form.Version, Overlap: form.Overlap,
		ServiceAccount: given.ServiceAccount, Replicas: given.Replicas, Cluster: form.Manifests.Cluster, Objects: objects}, first(r.started(n, form.Name), objectsErr, programErr)
}
