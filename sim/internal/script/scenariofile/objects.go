package scenariofile

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/load/yamlform"
)

type manifestsForm struct {
	Cluster string       `yaml:"cluster"`
	Files   []string     `yaml:"files"`
	Objects []*yaml.Node `yaml:"objects"`
}

type targetForm struct {
	Cluster   string `yaml:"cluster"`
	Kind      string `yaml:"kind,required"`
	Namespace string `yaml:"namespace"`
	Name      string `yaml:"name,required"`
}

// onDisk gives the path of a file that is named relative to the scenario.
func (r *resolver) onDisk(file string) string { return r.borrow(r.ownPath(file)) }

func (r *resolver) ownPath(file string) string {
	if filepath.IsAbs(file) {
		return r.checkout.place(file)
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
		if !slices.Contains(r.script.Files, file) {
			r.script.Files = append(r.script.Files, file)
		}
	}
	r.script.Notes = append(r.script.Notes, set.Warnings...)
}
