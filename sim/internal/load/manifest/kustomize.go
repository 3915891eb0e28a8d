package manifest

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/krusty"
)

func isKustomizationName(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name))
}

// builds is what kustomize made of a folder.
type builds struct {
	// output holds the JSON objects that each built kustomization file gave.
	output map[string][]byte
	// read holds the resolved names of the files that went into them.
	read map[string]bool
	// folders holds each folder with a kustomization.
	folders map[string]bool
}

func (b *builds) used(v volume, name string) bool {
	if len(b.read) == 0 {
		return false
	}
	resolved, err := v.resolve(name)
	return err == nil && b.read[resolved]
}

// covers reports whether a kustomization, and not the folder's listing, decides if a file is read.
func (b *builds) covers(name string) bool {
	for dir := path.Dir(name); len(b.folders) > 0; dir = path.Dir(dir) {
		if b.folders[dir] || dir == path.Dir(dir) {
			return b.folders[dir]
		}
	}
	return false
}

// kustomize builds the root's kustomization if it has one, or else each that no other includes.
func (f *folder) kustomize(files []string) (*builds, error) {
	b := &builds{output: map[string][]byte{}, read: map[string]bool{}, folders: map[string]bool{}}
	for _, name := range files {
		b.folders[path.Dir(name)] = true
	}
	if at := slices.IndexFunc(files, func(name string) bool { return path.Dir(name) == f.root }); at >= 0 {
		files = files[at : at+1]
	} else {
		var err error
		if files, err = f.outermost(files); err != nil {
			return nil, err
		}
	}
	for _, name := range files {
		var err error
		if b.output[name], err = f.build(name, b.read); err != nil {
			return nil, err
		}
	}
	return b, nil
}

func (f *folder) outermost(files []string) ([]string, error) {
	included := map[string]bool{}
	for _, name := range files {
		data, err := f.read(name)
		if err != nil {
			return nil, err
		}
		roots, err := Documents(f.show(name), data)
		if err != nil {
			return nil, err
		}
		for _, root := range roots {
			if kind := field(root, "kind"); kind != nil && kind.Value == "Component" {
				included[path.Dir(name)] = true
			}
			for _, key := range []string{"resources", "bases", "components", "transformers", "generators"} {
				for _, reference := range scalarsIn(field(root, key)) {
					included[path.Join(path.Dir(name), reference.Value)] = true
				}
			}
		}
	}
	outer := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return included[path.Dir(name)] })
	if len(outer) == 0 {
		return files, nil // a cycle, which kustomize will name
	}
	return outer, nil
}

// scalarsIn returns the values, but not the keys, in a tree.
func scalarsIn(n *yaml.Node) []*yaml.Node {
	if n == nil {
		return nil
	}
	if n = unalias(n); n.Kind == yaml.ScalarNode {
		return []*yaml.Node{n}
	}
	var scalars []*yaml.Node
	for i, child := range n.Content {
		if n.Kind != yaml.MappingNode || i%2 == 1 {
			scalars = append(scalars, scalarsIn(child)...)
		}
	}
	return scalars
}

// kustomizeLock guards kustomize's global OpenAPI schema.
var kustomizeLock sync.Mutex

func (f *folder) build(file string, read map[string]bool) (output []byte, err error) {
	resolved, err := f.resolve(path.Dir(file))
	if err != nil {
		return nil, err
	}
	files := &kustomizeFiles{volume: f.volume, dir: path.Dir(file), resolvedDir: resolved, seen: read}
	kustomizeLock.Lock()
	defer kustomizeLock.Unlock()
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
		if files.refusal != nil {
			err = files.refusal // kustomize rewords or swallows it
		} else if err != nil {
			err = refuse(f.show(file), 0, "kustomize: %s", files.withoutValues(err.Error()))
		}
	}()
	resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(files, resolved)
	if err != nil {
		return nil, err
	}
	for _, resource := range resources.Resources() {
		encoded, err := resource.MarshalJSON()
		if err != nil {
			return nil, err
		}
		output = append(append(output, encoded...), '\n')
	}
	return output, nil
}

// addBuilt adds kustomize's output, whose lines mean nothing to the user.
func (f *folder) addBuilt(name string, output []byte) error {
	before := len(f.set.Objects)
	if err := f.file(name, output, false); err != nil {
		return refuse(name, 0, "in what kustomize builds: %s", fileError(name, err).Cause)
	}
	for i := before; i < len(f.set.Objects); i++ {
		f.set.Objects[i].Line = 0
	}
	return nil
}
