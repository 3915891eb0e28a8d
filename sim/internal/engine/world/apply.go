package world

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/trace"
)

// Apply creates or updates objects as kubectl apply does, then sets the status of those
// that have one. namespace is for those that name none, and is created if it is missing.
func (w *World) Apply(cluster, namespace string, objects []manifest.Object) error {
	c, err := w.cluster(cluster)
	if err != nil || !w.step("apply", summary(objects)) {
		return err
	}
	for _, o := range manifest.InstallOrder(objects) {
		if err := w.persist(func() error { return c.apply(o.Unstructured, namespace) }); err != nil {
			return refused(o, err)
		}
	}
	return nil
}

func (c *cluster) apply(given *unstructured.Unstructured, namespace string) error {
	o, gvk := withoutServerFields(given), given.GroupVersionKind()
	if gvk.Kind == "Secret" {
		c.world.trace.secrets.learn(o.Object)
	}
	kind, known := c.server.Resolve(gvk.GroupKind().String())
	if !known || kind.GVK.Group != gvk.Group {
		return c.applyUnknown(o, namespace)
	}
	if !kind.Namespaced {
		o.SetNamespace("")
	} else if err := c.place(o, namespace); err != nil {
		return err
	}
	status, _ := o.Object["status"].(map[string]any)
	isCRD := gvk.Kind == "CustomResourceDefinition"
	if kind.Status {
		delete(o.Object, "status")
	}
	ref, collection := c.refOf(o), collectionPath(gvk, kind, o.GetNamespace())
	var err error
	switch live := c.server.Get(gvk.GroupKind(), ref.Namespace, ref.Name); {
	case live != nil:
		err = c.update(path.Join(collection, ref.Name), c.lastApplied(ref), o.Object, live)
	case isCRD: // too large to encode for every run
		err = c.direct(context.Background(), byScenario, "create", ref, "", func(ctx context.Context) error {
			_, err := c.server.Create(ctx, byScenario.Process, o.DeepCopy())
			return err
		})
	default:
		ref.Name, err = c.send(noPatch, collection, []byte(encode(o.Object)))
	}
	if err != nil {
		return err
	}
	c.applied[ref] = o.Object
	if kind.Status && len(status) > 0 && !isCRD {
		_, err = c.send(types.MergePatchType, path.Join(collection, ref.Name, "status"), []byte(encode(map[string]any{"status": status})))
	}
	return err
}

// update sends what changed since the last manifest, and keeps what others have added.
func (c *cluster) update(path string, last, next map[string]any, live *store.Object) error {
	before, after := content.Marshal(last), content.Marshal(next)
	if live.Typed() == nil || live.Kind == "CustomResourceDefinition" {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(before, after, live.JSON())
		if err == nil {
			_, err = c.send(types.MergePatchType, path, patch)
		}
		return err
	}
	strategy, err := strategicpatch.NewPatchMetaFromStruct(live.Typed())
	if err != nil {
		return err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(before, after, live.JSON(), strategy, true)
	if err == nil {
		_, err = c.send(types.StrategicMergePatchType, path, patch)
	}
	return err
}

func (c *cluster) lastApplied(ref trace.Ref) map[string]any {
	if last := c.applied[ref]; last != nil {
		return last
	}
	return map[string]any{}
}

// withoutServerFields copies as much of o as apply changes.
func withoutServerFields(o *unstructured.Unstructured) *unstructured.Unstructured {
	content := maps.Clone(o.Object)
	if metadata, ok := content["metadata"].(map[string]any); ok {
		metadata = maps.Clone(metadata)
		for _, key := range []string{"resourceVersion", "uid", "creationTimestamp", "generation", "managedFields"} {
			delete(metadata, key)
		}
		content["metadata"] = metadata
	}
	return &unstructured.Unstructured{Object: content}
}

// applyUnknown stores what an install brings for another operator, such as a ServiceMonitor.
// In a group that the cluster serves, an unknown kind is a mistake.
func (c *cluster) applyUnknown(o *unstructured.Unstructured, namespace string) error {
	gvk := o.GroupVersionKind()
	var siblings []string
	for _, kind := range c.server.Kinds() {
		if kind.GVK.Group == gvk.Group && !c.guessed[gvk.Group] {
			siblings = append(siblings, kind.GVK.Kind)
		}
	}
	if len(siblings) > 0 {
		return fmt.Errorf("%s has no kind %s, only %s; a custom kind needs its CRD first", gvk.GroupVersion(), gvk.Kind, strings.Join(siblings, ", "))
	}
	if o.GetNamespace() != "" || !strings.HasPrefix(gvk.Kind, "Cluster") {
		if err := c.place(o, namespace); err != nil {
			return err
		}
	}
	c.guessed[gvk.Group] = true
	return c.restore(o.DeepCopy())
}

// place gives o a namespace that exists.
func (c *cluster) place(o *unstructured.Unstructured, fallback string) error {
	name := cmp.Or(o.GetNamespace(), fallback, metav1.NamespaceDefault)
	o.SetNamespace(name)
	if err := c.ensureNamespace(name); err != nil || o.GetKind() != "Pod" {
		return err
	}
	return c.actors.PrepareNamespace(name)
}

func (c *cluster) ensureNamespace(name string) error {
	if c.server.Get(schema.GroupKind{Kind: "Namespace"}, "", name) != nil {
		return nil
	}
	body := map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": name}}
	_, err := c.send(noPatch, "/api/v1/namespaces", []byte(encode(body)))
	return err
}

func collectionPath(gvk schema.GroupVersionKind, kind apiserver.KindInfo, namespace string) string {
	root := path.Join("/apis", gvk.Group, gvk.Version)
	if gvk.Group == "" {
		root = path.Join("/api", gvk.Version)
	}
	if namespace != "" {
		root = path.Join(root, "namespaces", namespace)
	}
	return path.Join(root, kind.Resource)
}

const noPatch types.PatchType = ""

// send patches or creates as the script, refusing unknown fields, and returns the object's name.
func (c *cluster) send(patch types.PatchType, path string, body []byte) (string, error) {
	r, err := http.NewRequest(http.MethodPost, c.host(), nil)
	if err != nil {
		return "", err
	}
	r.URL.Path, r.URL.RawQuery = path, "fieldValidation=Strict&fieldManager="+byScenario.Process
	r.Header.Set("Content-Type", "application/json")
	if patch != noPatch {
		r.Method = http.MethodPatch
		r.Header.Set("Content-Type", string(patch))
	}
	reply, record := c.serveScript(r, body)
	if reply.code < 400 {
		return record.Object.Name, nil
	}
	var status metav1.Status
	if json.Unmarshal(reply.body, &status) != nil || status.Message == "" {
		return "", errors.New(strings.TrimSpace(string(reply.body)))
	}
	return "", &apierrors.StatusError{ErrStatus: status}
}
