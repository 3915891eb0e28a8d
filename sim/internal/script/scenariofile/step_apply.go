package scenariofile

import (
	"cmp"
	"errors"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// applyStep expands its form by itself, since its objects may need an index.
var applyStep = stepKind{name: "apply", help: "Creates or updates objects", check: checkForm[applyForm], resolve: (*resolver).apply}

// mostRepeats turns a slip of the finger into an error, before it uses all the memory.
const mostRepeats = 100_000

type applyForm struct {
	Manifests manifestsForm  `yaml:",inline"`
	Helm      *source.Chart  `yaml:"helm"`
	Changes   source.Changes `yaml:",inline"`
	Namespace string         `yaml:"namespace"`
	Repeat    *int           `yaml:"repeat"`
}

// apply expands only its objects for each index, so files are applied once.
func (r *resolver) apply(n *yaml.Node, name string) (script.Action, error) {
	var form applyForm
	repeated := yamlform.Field(n, "repeat") != nil
	once := n
	if repeated {
		once = without(n, "objects")
	}
	if err := r.read(once, name, &form); err != nil {
		return nil, err
	}
	switch {
	case repeated && (form.Repeat == nil || *form.Repeat > mostRepeats):
		return nil, r.form.Errorf(yamlform.At(n, "repeat"), "repeat must be a whole number up to %d", mostRepeats)
	case repeated && yamlform.Field(n, "objects") == nil:
		return nil, r.form.Errorf(n, `repeat needs "objects"; files are applied once`)
	case !isTemplate(n) && yamlform.Field(n, "objects") == nil && yamlform.Field(n, "files") == nil && form.Helm == nil:
		return nil, r.form.Errorf(n, `apply needs "files" or "objects", or a chart in "helm"`)
	}
	for i := 0; repeated && i < *form.Repeat; i++ {
		var objects []*yaml.Node
		expanded, err := r.expand(yamlform.Field(n, "objects"), r.indexed, withIndex(r.variables, i))
		if err == nil {
			err = r.form.Decode(expanded, "objects", &objects)
		}
		if err != nil {
			return nil, err
		}
		form.Manifests.Objects = append(form.Manifests.Objects, objects...)
	}
	objects, err := r.manifests(form.Manifests, n)
	if err != nil {
		return nil, err
	}
	if form.Helm != nil {
		rendered, err := r.render(*form.Helm)
		if err != nil {
			return nil, r.placed(yamlform.At(n, "helm"), err)
		}
		objects, form.Namespace = append(rendered, objects...), cmp.Or(form.Namespace, form.Helm.Namespace)
	}
	objects, err = form.Changes.Apply(objects, form.Namespace)
	return script.Apply{Cluster: form.Manifests.Cluster, Namespace: cmp.Or(form.Changes.MoveTo, form.Namespace), Objects: objects}, r.placed(n, err)
}

func (r *resolver) render(chart source.Chart) ([]manifest.Object, error) {
	if r.files != nil {
		return nil, errors.New("helm cannot read the files of a bundled scenario")
	}
	chart.Path = r.onDisk(chart.Path)
	for i, file := range chart.Values {
		chart.Values[i] = r.onDisk(file)
	}
	set, err := chart.Render()
	if err != nil {
		return nil, err
	}
	r.noteRead(set)
	return set.Objects, nil
}
