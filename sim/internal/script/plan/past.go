package plan

import (
	"errors"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// longestDeletion is how long a [Remake] waits for the object to go.
const longestDeletion = 20 * time.Minute

// remake deletes the object, and applies source once it has gone.
func (e Edit) remake(w *world.World, source script.Apply) error {
	propagation := metav1.DeletePropagationBackground
	if e.Orphan {
		propagation = metav1.DeletePropagationOrphan
	}
	if err := w.Delete(e.target(), string(propagation)); err != nil {
		return err
	}
	for began, pause := w.Now(), 10*time.Millisecond; ; pause *= 2 {
		if _, err := e.find(w); err != nil {
			break
		}
		if pause > longestDeletion || w.Now()-began > longestDeletion {
			return errors.New("its deletion does not end")
		}
		w.Run(pause)
	}
	if !e.Hasty {
		w.Settle(0)
	}
	return source.Do(w)
}

// restore leaves the object as a restore from a backup does: it has a new UID and no status, and
// keeps its labels, annotations and finalizers. Its children have lost their references to it, and
// the controllers start anew.
func (e Edit) restore(w *world.World) error {
	old, err := e.find(w)
	if err != nil {
		return err
	}
	children, err := w.Dependents(e.Cluster, old.GetUID())
	if err != nil {
		return err
	}
	for _, child := range children {
		others := slices.DeleteFunc(slices.Clone(content.List(child.Object, "metadata", "ownerReferences")), func(owner any) bool {
			return content.Step(owner, "uid") == string(old.GetUID())
		})
		target := world.Target{Cluster: e.Cluster, Kind: child.GroupVersionKind().GroupKind().String(), Namespace: child.GetNamespace(), Name: child.GetName()}
		if err := w.Patch(target, "", content.Marshal(content.With(nil, others, "metadata", "ownerReferences"))); err != nil {
			return err
		}
	}
	if err := errors.Join(w.Patch(e.target(), "", []byte(`{"metadata":{"finalizers":null}}`)), w.Delete(e.target(), "")); err != nil {
		return err
	}
	if _, err := e.find(w); err == nil {
		return errors.New("its finalizer is back")
	}
	if err := applyTo(w, e.Cluster, content.With(old.Object, nil, "status")); err != nil {
		return err
	}
	return w.KillControllers()
}

// copy applies source with the edit's value merged into it.
func (e Edit) copy(w *world.World, source script.Apply) error {
	if _, err := e.Copied().find(w); err == nil {
		return errors.New("the name is taken")
	}
	patch, _ := content.ParseMap(e.Value)
	copied := manifest.Object{Unstructured: source.Objects[0].DeepCopy()}
	content.Merge(copied.Object, patch)
	source.Objects = []manifest.Object{copied}
	return source.Do(w)
}

// Copied is the edit's object as a [Copy] names it.
func (e Edit) Copied() Edit {
	patch, _ := content.ParseMap(e.Value)
	copied := Edit{Cluster: e.Cluster, Kind: e.Kind, Namespace: e.Namespace, Name: e.Name}
	if namespace := content.String(patch, "metadata", "namespace"); namespace != "" {
		copied.Namespace = namespace
	}
	if name := content.String(patch, "metadata", "name"); name != "" {
		copied.Name = name
	}
	return copied
}

func applyTo(w *world.World, cluster string, objects ...map[string]any) error {
	a := script.Apply{Cluster: cluster}
	for _, fields := range objects {
		a.Objects = append(a.Objects, manifest.Object{Unstructured: &unstructured.Unstructured{Object: fields}})
	}
	return a.Do(w)
}

// haste is the pause ahead of an upgrade that does not wait for rest.
type haste struct{ script.Run }

func (haste) String() string { return "upgrade, without waiting for rest" }

// hastened gives steps with a pause in place of the waits and checks that lead up to each upgrade.
// Several upgrades in a row are one.
func hastened(steps []script.Step, pause time.Duration) []script.Step {
	var kept []script.Step
	upgrading := false
	for _, step := range steps {
		_, upgrades := step.Action.(script.Upgrade)
		if upgrades && !upgrading {
			for len(kept) > 0 && script.RoleOf(kept[len(kept)-1].Action) != script.Changing {
				kept = kept[:len(kept)-1]
			}
			kept = append(kept, script.Step{Action: haste{script.Run(pause)}})
		}
		kept, upgrading = append(kept, step), upgrades
	}
	return kept
}
