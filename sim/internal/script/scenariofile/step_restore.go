package scenariofile

import (
	"cmp"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

var restoreStep = step("restore", "Loads a dump or a saved end state as it is", (*resolver).restore)

type restoreForm struct {
	Cluster    string   `yaml:"cluster"`
	Files      []string `yaml:"files,required"`
	Namespaces []string `yaml:"namespaces"`
	Kinds      []string `yaml:"kinds"`
}

func (r *resolver) restore(form restoreForm, n *yaml.Node) (script.Action, error) {
	if len(form.Files) == 0 {
		return nil, r.form.Errorf(n, "restore needs at least one file")
	}
	set, err := r.load(manifest.Options{Namespaces: form.Namespaces, Kinds: form.Kinds}, form.Files, n)
	if err != nil {
		return nil, err
	}
	// Without a date of its own, a script takes up where its dump left off.
	r.script.World.Date = cmp.Or(r.script.World.Date, set.Date)
	return script.Restore{Cluster: form.Cluster, Set: *set}, r.known(n, "cluster", "cluster", form.Cluster, r.clusters)
}
