// Package source turns what a project ships into the objects that a cluster would get from it.
//
// [Chart.Render] runs the user's helm. [Changes] are what installers and people do to manifests on the
// way to a cluster: OLM expands a ClusterServiceVersion (olm.go), clusterctl fills in variables and sed
// replaces placeholders (substitute.go), and removed API versions need converting.
// A scenario's apply step names these, so that it can refer to manifests and never has to copy them.
package source

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/removed"
)

// Changes adjust objects that have been read. They take effect in the order of the fields.
type Changes struct {
	// OLM is [OLMInstall] or [OLMExamples].
	OLM string `yaml:"olm"`
	// Variables, if not nil, fills in "${NAME}" and "${NAME:=default}".
	Variables map[string]string `yaml:"variables"`
	// Replace replaces each key with its value in the objects' texts.
	Replace map[string]string `yaml:"replace"`
	// Convert turns objects of API versions that Kubernetes has removed into today's.
	Convert bool `yaml:"convert"`
	// Without removes the fields at these paths, such as "spec.nodes[1].colour".
	Without []string `yaml:"without"`
	// Only and Except choose objects as "Kind", "Kind name" or "Kind namespace/name".
	Only   []string `yaml:"only"`
	Except []string `yaml:"except"`
	// MoveTo replaces the namespace that an object names.
	MoveTo string `yaml:"moveTo"`
}

// Apply gives the changed objects, and leaves the given ones as they are.
// namespace is where OLM installs; the default is "default".
func (c Changes) Apply(objects []manifest.Object, namespace string) ([]manifest.Object, error) {
	objects, err := expandOLM(slices.Clone(objects), c.OLM, namespace)
	if err != nil {
		return nil, err
	}
	for i, o := range objects {
		if objects[i], err = c.rewrite(o); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", o.Place(), o.Title(), err)
		}
	}
	if objects, err = c.choose(objects); err != nil {
		return nil, err
	}
	for i, o := range objects {
		if c.MoveTo != "" && o.GetNamespace() != "" {
			objects[i] = with(o, content.With(o.Object, c.MoveTo, "metadata", "namespace"))
		}
	}
	return objects, nil
}

func (c Changes) rewrite(o manifest.Object) (manifest.Object, error) {
	if o = c.substitute(o); c.Without != nil {
		o = with(o, without(o.Object, "", c.Without).(map[string]any))
	}
	if !c.Convert || !Outdated(o) {
		return o, nil
	}
	object, err := removed.Find(o.GetAPIVersion(), o.GetKind()).Up(o.Object)
	return with(o, object), err
}

// Outdated reports whether [Changes.Convert] would change o.
func Outdated(o manifest.Object) bool { return removed.Find(o.GetAPIVersion(), o.GetKind()) != nil }

func (c Changes) choose(objects []manifest.Object) ([]manifest.Object, error) {
	for _, selector := range slices.Concat(c.Only, c.Except) {
		if !slices.ContainsFunc(objects, func(o manifest.Object) bool { return selects(selector, o) }) {
			var titles []string
			for _, o := range objects {
				titles = append(titles, o.Title())
			}
			return nil, spelling.Unknown("object", selector, titles)
		}
	}
	return slices.DeleteFunc(objects, func(o manifest.Object) bool {
		matches := func(selector string) bool { return selects(selector, o) }
		return c.Only != nil && !slices.ContainsFunc(c.Only, matches) || slices.ContainsFunc(c.Except, matches)
	}), nil
}

func selects(selector string, o manifest.Object) bool {
	kind, name, _ := strings.Cut(selector, " ")
	return selector == o.Title() || kind == o.GetKind() && (name == "" || name == o.GetName())
}

// with gives an object of other content, from the same place as o.
func with(o manifest.Object, object map[string]any) manifest.Object {
	o.Unstructured = &unstructured.Unstructured{Object: object}
	return o
}
