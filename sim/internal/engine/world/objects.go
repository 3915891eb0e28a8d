package world

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/base/spelling"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Target names an object. Kind is "Kind" or "Kind.group"; Namespace defaults to "default".
type Target struct{ Cluster, Kind, Namespace, Name string }

func (c *cluster) noSuchKind(name string) error {
	var names []string
	for _, kind := range c.server.Kinds() {
		names = append(names, kind.GVK.Kind)
	}
	if nearest, near := spelling.Nearest(name, names); near {
		return fmt.Errorf("cluster %s has no kind %q; did you mean %q?", c.name, name, nearest)
	}
	return fmt.Errorf("cluster %s has no kind %q", c.name, name)
}

func (w *World) resolve(t Target) (*cluster, trace.Ref, error) {
	c, err := w.cluster(t.Cluster)
	if err != nil {
		return nil, trace.Ref{}, err
	}
	kind, ok := c.server.Resolve(t.Kind)
	if !ok {
		return nil, trace.Ref{}, c.noSuchKind(t.Kind)
	}
	ref := trace.Ref{Cluster: c.name, Group: kind.GVK.Group, Kind: kind.GVK.Kind, Name: t.Name}
	if kind.Namespaced {
		ref.Namespace = cmp.Or(t.Namespace, metav1.NamespaceDefault)
	}
	if w.onResolve != nil {
		w.onResolve(ref)
	}
	return c, ref, nil
}

// Objects returns all objects of a kind, by namespace and name. Never modify them.
func (w *World) Objects(cluster, kind string) ([]map[string]any, error) {
	c, ref, err := w.resolve(Target{Cluster: cluster, Kind: kind})
	if err != nil {
		return nil, err
	}
	stored := c.server.List(groupKind(ref), "")
	objects := make([]map[string]any, len(stored))
	for n, o := range stored {
		objects[n] = o.Content
	}
	return objects, nil
}

// Object returns one object, or nil. Never modify it. A Sink may call it.
func (w *World) Object(t Target) (map[string]any, error) {
	c, ref, err := w.resolve(t)
	if err != nil {
		return nil, err
	}
	if o := c.server.Get(groupKind(ref), ref.Namespace, ref.Name); o != nil {
		return o.Content, nil
	}
	return nil, nil
}

// Patch merge-patches an object.
func (w *World) Patch(t Target, subresource string, merge []byte) error {
	c, ref, err := w.resolve(t)
	if err != nil || !w.step("patch", ref.String()) {
		return err
	}
	return w.persist(func() error { return c.patch(byScenario, ref, subresource, merge) })
}

func (c *cluster) patch(by author, ref trace.Ref, subresource string, merge []byte) error {
	ref, merge = c.lockPatch(ref, merge)
	return c.direct(context.Background(), by, "patch", ref, subresource, func(ctx context.Context) error {
		_, err := c.server.Patch(ctx, by.Process, groupKind(ref), ref.Namespace, ref.Name, subresource, types.MergePatchType, merge)
		return err
	})
}

// Delete deletes an object. propagation is Background (the default), Foreground or Orphan.
func (w *World) Delete(t Target, propagation string) error {
	c, ref, err := w.resolve(t)
	if err != nil {
		return err
	}
	policies := []metav1.DeletionPropagation{metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan}
	chosen := slices.IndexFunc(policies, func(p metav1.DeletionPropagation) bool {
		return propagation == "" || strings.EqualFold(propagation, string(p))
	})
	if chosen < 0 {
		return fmt.Errorf("unknown propagation %q: use one of %v", propagation, policies)
	}
	if !w.step("delete", ref.String()) {
		return nil
	}
	return w.persist(func() error { return c.delete(byScenario, ref, policies[chosen]) })
}

func (c *cluster) delete(by author, ref trace.Ref, policy metav1.DeletionPropagation) error {
	return c.direct(context.Background(), by, "delete", ref, "", func(ctx context.Context) error {
		return c.server.Delete(ctx, groupKind(ref), ref.Namespace, ref.Name, metav1.DeleteOptions{PropagationPolicy: &policy})
	})
}

// persist repeats a write while its webhook's process is down, as a person would.
func (w *World) persist(write func() error) error {
	deadline := w.Now() + 2*time.Minute
	for {
		err := write()
		if w.kernel.Halted() {
			return nil
		}
		if err == nil || !strings.Contains(err.Error(), apiserver.ErrNoEndpoints.Error()) {
			return err
		}
		if w.Now() >= deadline {
			return fmt.Errorf("%w (%s)", err, w.whyNoWebhook())
		}
		w.kernel.RunUntil(w.Now()+5*time.Second, nil)
	}
}

// Restore loads objects as they are, with their UIDs, owners and status.
func (w *World) Restore(cluster string, set *manifest.Set) error {
	c, err := w.cluster(cluster)
	if err != nil || !w.step("restore", summary(set.Objects)) {
		return err
	}
	c.actors.Restored(func() {
		for _, o := range manifest.InstallOrder(set.Objects) {
			if err = c.restore(o.DeepCopy()); err != nil {
				err = refused(o, err)
				return
			}
		}
	})
	return err
}

func (c *cluster) restore(o *unstructured.Unstructured) error {
	return c.direct(context.Background(), byScenario, "create", c.refOf(o), "", func(ctx context.Context) error {
		warnings, err := c.server.Restore(ctx, o)
		for _, warning := range warnings {
			c.world.Note(warning, false)
		}
		return err
	})
}

func (c *cluster) refOf(o *unstructured.Unstructured) trace.Ref {
	gvk := o.GroupVersionKind()
	return trace.Ref{Cluster: c.name, Group: gvk.Group, Kind: gvk.Kind, Namespace: o.GetNamespace(), Name: o.GetName()}
}

func refused(o manifest.Object, err error) error {
	if o.File == "" {
		return fmt.Errorf("%s: %w", o.Title(), err)
	}
	return fmt.Errorf("%s: %s: %w", o.Place(), o.Title(), err)
}

func summary(objects []manifest.Object) string {
	if len(objects) == 1 {
		return objects[0].Title()
	}
	return fmt.Sprintf("%d objects", len(objects))
}
