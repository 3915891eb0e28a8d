package scenariofile

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/engine/binary"
	"github.com/reconsim/reconsim/sim/internal/engine/guest"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// binaryForm is an operator's own main package, in place of a registered program.
type binaryForm struct {
	Node       *yaml.Node        `yaml:",self"`
	Package    string            `yaml:"package,required"`
	Tags       []string          `yaml:"tags"`
	LDFlags    string            `yaml:"ldflags"`
	Deployment string            `yaml:"deployment"`
	Container  string            `yaml:"container"`
	Args       []string          `yaml:"args"`
	WorkingDir string            `yaml:"workingDir"`
	Files      map[string]string `yaml:"files"`
	Lacks      []string          `yaml:"lacks"`
}

// binary builds the package, and gives the process that its Deployment describes. also are
// the manifests that come with the same step.
func (r *resolver) binary(form *binaryForm, also []manifest.Object) (p world.Process, err error) {
	if r.files != nil {
		return p, r.form.Errorf(form.Node, "a bundled scenario cannot build a binary")
	}
	source := guest.Locate(r.beside("."), r.checkout.place(form.Package))
	source.Tags, source.LDFlags = form.Tags, form.LDFlags
	if r.checkout != nil {
		source.Checkout, source.WorkingTree = r.checkout.root, r.checkout.workingTree
	}
	spec := binary.Spec{Files: map[string]string{}, Lacks: form.Lacks}
	for to, from := range form.Files {
		spec.Files[to] = r.beside(from)
		if _, err := os.Stat(spec.Files[to]); err != nil {
			return p, r.placed(yamlform.At(form.Node, "files"), err)
		}
	}
	if form.Deployment != "" {
		d, err := r.deployment(form, also)
		if err != nil {
			return p, err
		}
		spec.Pod = &corev1.Pod{ObjectMeta: d.Spec.Template.ObjectMeta, Spec: d.Spec.Template.Spec}
		spec.Pod.Name, spec.Pod.Namespace = d.Name, d.Namespace
		p.Replicas = int(ptr.Deref(d.Spec.Replicas, 1))
		p.ServiceAccount = d.Namespace + "/" + cmp.Or(spec.Pod.Spec.ServiceAccountName, spec.Pod.Spec.DeprecatedServiceAccount, "default")
		if spec.Container, err = r.container(form, spec.Pod.Spec.Containers); err != nil {
			return p, err
		}
	}
	c := &spec.Container
	c.WorkingDir = cmp.Or(c.WorkingDir, form.WorkingDir)
	if len(c.Command) == 0 {
		c.Command = []string{"/" + filepath.Base(source.String())}
	}
	if shell := slices.Contains([]string{"sh", "bash", "ash", "dash"}, path.Base(c.Command[0])); form.Args != nil {
		c.Command, c.Args = c.Command[:1], form.Args
	} else if shell {
		return p, r.form.Errorf(form.Node, `the container %s runs a shell, so its arguments cannot be told: give them in "args", or with --arg`, c.Name)
	}
	spec.Executable, err = source.Build(context.Background(), os.Stderr)
	p.Program = spec.Program()
	return p, r.placed(yamlform.At(form.Node, "package"), err)
}

// beside resolves a path that is relative to the scenario.
func (r *resolver) beside(name string) string {
	// It fails only with no working directory, and then so does the use of the path.
	name, _ = filepath.Abs(r.ownPath(name))
	return name
}

// deployment finds the workload as it was last applied. A StatefulSet has the same fields.
func (r *resolver) deployment(form *binaryForm, also []manifest.Object) (*appsv1.Deployment, error) {
	applied := map[string]manifest.Object{}
	note := func(namespace string, objects []manifest.Object) {
		for _, o := range objects {
			if o.GetKind() == "Deployment" || o.GetKind() == "StatefulSet" {
				applied[cmp.Or(o.GetNamespace(), namespace, "default")+"/"+o.GetName()] = o
			}
		}
	}
	for _, step := range r.script.Steps {
		switch a := step.Action.(type) {
		case script.Apply:
			note(a.Namespace, a.Objects)
		case script.Restore:
			note("", a.Set.Objects)
		case script.Upgrade:
			note("", a.Objects)
		}
	}
	note("", also)
	names := slices.Sorted(maps.Keys(applied))
	matches := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasSuffix("/"+name, "/"+form.Deployment) })
	at := yamlform.At(form.Node, "deployment")
	if len(matches) != 1 {
		return nil, r.form.Errorf(at, "earlier steps apply %d Deployments named %q; give one of %v", len(matches), form.Deployment, names)
	}
	d := new(appsv1.Deployment)
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(applied[matches[0]].Object, d); err != nil {
		return nil, r.form.Errorf(at, "%s: %w", applied[matches[0]].Place(), err)
	}
	d.Namespace = path.Dir(matches[0])
	return d, nil
}

func (r *resolver) container(form *binaryForm, containers []corev1.Container) (corev1.Container, error) {
	var names []string
	for _, c := range containers {
		if c.Name == form.Container || form.Container == "" && len(containers) == 1 {
			return c, nil
		}
		names = append(names, c.Name)
	}
	return corev1.Container{}, r.form.Errorf(yamlform.At(form.Node, "container"), `"container" must be one of %v`, names)
}
