package scenariofile

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/source"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

// mostRepeats turns a slip of the finger into an error, before it uses all the memory.
const mostRepeats = 100_000

type manifestsForm struct {
	Cluster string       `yaml:"cluster"`
	Files   []string     `yaml:"files"`
	Objects []*yaml.Node `yaml:"objects"`
}

type applyForm struct {
	Manifests manifestsForm  `yaml:",inline"`
	Helm      *source.Chart  `yaml:"helm"`
	Changes   source.Changes `yaml:",inline"`
	Namespace string         `yaml:"namespace"`
	Repeat    *int           `yaml:"repeat"`
}

// apply expands only its objects for each index, so files are applied once.
func (r *resolver) apply(n *yaml.Node, name string) (story.Action, error) {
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
	return story.Apply{Cluster: form.Manifests.Cluster, Namespace: cmp.Or(form.Changes.MoveTo, form.Namespace), Objects: objects}, r.placed(n, err)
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

// onDisk gives the path of a file that is named relative to the scenario.
func (r *resolver) onDisk(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	return filepath.Join(filepath.Dir(r.File), file)
}

func (r *resolver) manifests(form manifestsForm, n *yaml.Node) ([]manifest.Object, error) {
	if err := r.known(n, "cluster", "cluster", form.Cluster, r.clusters); err != nil {
		return nil, err
	}
	var objects []manifest.Object
	if len(form.Files) > 0 {
		set, err := r.load(manifest.Options{}, form.Files, n)
		if err != nil {
			return nil, err
		}
		objects = set.Objects
	}
	for _, node := range form.Objects {
		object, err := r.object(node)
		if err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func (r *resolver) object(n *yaml.Node) (manifest.Object, error) {
	value, err := manifest.Value(n)
	if err != nil {
		return manifest.Object{}, r.placed(n, err)
	}
	content, _ := value.(map[string]any)
	object := &unstructured.Unstructured{Object: content}
	if object.GetAPIVersion() == "" || object.GetKind() == "" || object.GetName() == "" && object.GetGenerateName() == "" {
		return manifest.Object{}, r.form.Errorf(n, "an object needs apiVersion, kind and metadata.name, each as text")
	}
	return manifest.Object{Unstructured: object, File: r.form.File, Line: n.Line}, nil
}

// load reads files that are named relative to the scenario.
func (r *resolver) load(options manifest.Options, files []string, n *yaml.Node) (*manifest.Set, error) {
	options.FS = r.files
	var paths []string
	for _, file := range files {
		var err error
		if r.files != nil {
			file = path.Clean(file)
			_, err = fs.Stat(r.files, file)
		} else {
			file = r.onDisk(file)
			_, err = os.Stat(file)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil, r.form.Errorf(yamlform.At(n, "files"), "%s: no such file or folder; paths are relative to the scenario", file)
		}
		paths = append(paths, file)
	}
	set, err := manifest.Load(options, paths...)
	if err != nil {
		return nil, r.placed(yamlform.At(n, "files"), err)
	}
	r.noteRead(set)
	return set, nil
}

func (r *resolver) noteRead(set *manifest.Set) {
	for _, file := range set.Files {
		if !slices.Contains(r.story.Files, file) {
			r.story.Files = append(r.story.Files, file)
		}
	}
	r.story.Notes = append(r.story.Notes, set.Warnings...)
}

type restoreForm struct {
	Cluster    string   `yaml:"cluster"`
	Files      []string `yaml:"files,required"`
	Namespaces []string `yaml:"namespaces"`
	Kinds      []string `yaml:"kinds"`
}

func (r *resolver) restore(form restoreForm, n *yaml.Node) (story.Action, error) {
	if len(form.Files) == 0 {
		return nil, r.form.Errorf(n, "restore needs at least one file")
	}
	set, err := r.load(manifest.Options{Namespaces: form.Namespaces, Kinds: form.Kinds}, form.Files, n)
	if err != nil {
		return nil, err
	}
	// Without a date of its own, a story takes up where its dump left off.
	r.story.World.Date = cmp.Or(r.story.World.Date, set.Date)
	return story.Restore{Cluster: form.Cluster, Set: *set}, r.known(n, "cluster", "cluster", form.Cluster, r.clusters)
}

type targetForm struct {
	Cluster   string `yaml:"cluster"`
	Kind      string `yaml:"kind,required"`
	Namespace string `yaml:"namespace"`
	Name      string `yaml:"name,required"`
}

type patchForm struct {
	Target      targetForm      `yaml:",inline"`
	Subresource string          `yaml:"subresource"`
	Merge       json.RawMessage `yaml:"merge,required"`
}

func (r *resolver) patch(form patchForm, n *yaml.Node) (story.Action, error) {
	if len(form.Merge) == 0 || form.Merge[0] != '{' {
		return nil, r.form.Errorf(yamlform.At(n, "merge"), "merge must be a map, such as {spec: {replicas: 2}}")
	}
	return story.Patch{Target: world.Target(form.Target), Subresource: form.Subresource, Merge: form.Merge},
		r.known(n, "cluster", "cluster", form.Target.Cluster, r.clusters)
}

type deleteForm struct {
	Target      targetForm `yaml:",inline"`
	Propagation string     `yaml:"propagation"`
}

func (r *resolver) delete(form deleteForm, n *yaml.Node) (story.Action, error) {
	return story.Delete{Target: world.Target(form.Target), Propagation: form.Propagation}, first(
		r.known(n, "cluster", "cluster", form.Target.Cluster, r.clusters),
		r.known(n, "propagation", "propagation", form.Propagation, []string{"Background", "Foreground", "Orphan"}))
}
