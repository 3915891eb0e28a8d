package project

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// AddStorageClasses gives the cluster the classes that a run has shown claims to wait for, as
// the cluster of the samples' author had them. It reports whether it changed the project.
func (p *Project) AddStorageClasses(names []string) bool {
	made := &step{madeUp: "what claims ask for"}
	for _, name := range names {
		applied := func(o manifest.Object) bool { return o.GetKind() == "StorageClass" && o.GetName() == name }
		if slices.ContainsFunc(objectsOf(p.samples...), applied) || len(validation.IsDNS1123Subdomain(name)) > 0 {
			continue
		}
		made.all = append(made.all, manifest.Object{Unstructured: &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": map[string]any{"name": name},
			"provisioner": "reconsim.dev/volumes", "allowVolumeExpansion": true,
		}}})
		p.note("made the StorageClass %s, which a claim names", name)
	}
	if made.taken = made.all; len(made.all) > 0 {
		p.samples = slices.Insert(p.samples, 0, made)
	}
	return len(made.all) > 0
}
