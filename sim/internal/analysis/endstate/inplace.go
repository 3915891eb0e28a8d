package endstate

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/reconsim/reconsim/sim/trace"
)

func isClaim(ref trace.Ref) bool { return ref.Kind == "PersistentVolumeClaim" && ref.Group == "" }

func allTheirs(things []thing) bool {
	return !slices.ContainsFunc(things, func(t thing) bool { return !t.theirs })
}

// outlivesEdits reports whether a field, or with an empty path the number of things, may stay as it
// was where a fresh install has it otherwise, because Kubernetes does not change it in place.
func (d *difference) outlivesEdits(path string) bool {
	switch d.class.kind.Kind {
	case "PersistentVolumeClaim":
		return slices.ContainsFunc(d.got, func(t thing) bool { return t.theirs }) && !d.leftSmall(path)
	case "PersistentVolume":
		return path == ""
	case "Pod":
		return path != "" && !d.ignoredByPods(path)
	}
	return d.class.kind.Kind == "Job" || d.class.kind.Kind == "ControllerRevision"
}

// leftSmall reports whether a claim could have been grown to the size that it has in a fresh install, and was not.
func (d *difference) leftSmall(path string) bool {
	want, got, differ := d.example(path)
	if path != "spec.resources.requests.storage" || !differ {
		return false
	}
	wanted, err := resource.ParseQuantity(want.text(path))
	size, _ := resource.ParseQuantity(got.text(path))
	classes := d.run.things[class{kind: trace.Ref{Cluster: d.class.kind.Cluster, Group: "storage.k8s.io", Kind: "StorageClass"}}]
	return err == nil && wanted.Cmp(size) > 0 && slices.ContainsFunc(classes, func(t thing) bool {
		return t.ref.Name == got.text("spec.storageClassName") && t.text("allowVolumeExpansion") == "true"
	})
}

// ignoredByPods reports whether an edit has had no effect at all, where it gives a fresh install's pods
// another spec. A pool of pods with generated names is let off, since a ReplicaSet's does the same.
func (d *difference) ignoredByPods(path string) bool {
	pool := len(d.got) > 1 && slices.ContainsFunc(d.got, func(t thing) bool { return strings.HasSuffix(t.identity, "*") })
	return len(d.run.edit) > 0 && !d.run.acted && d.run.made[d.class] != nil && under(path, "spec") && !pool
}

// text gives the one value at a path, or "".
func (t thing) text(path string) string { return strings.Trim(strings.Join(t.leaves[path], ""), `"`) }

func (t thing) owned() bool {
	_, has := t.parents["metadata.ownerReferences"]
	return has
}

const byInheritance = "it tells of work done, which what the earlier resource left behind has made needless"

// isRecordOfWork reports whether the things are custom resources that the controllers make, and that a healthy end can do without.
func (d *difference) isRecordOfWork() bool {
	return d.class.service == "" && !scheme.Scheme.IsGroupRegistered(d.class.kind.Group) && !d.reference.given[d.class] && d.run.claimsHealth()
}

// claimsHealth reports whether one of the script's resources says that it is ready.
func (s *State) claimsHealth() bool {
	for c := range s.given {
		if slices.ContainsFunc(s.things[c], func(t thing) bool { return t.text("status.conditions[type=Ready].status") == "True" }) {
			return true
		}
	}
	return false
}
