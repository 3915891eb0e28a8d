// Package apply puts manifests in a simulated cluster as kubectl apply does, for runs and for serve.
//
// It goes further than kubectl in three ways: it makes a missing namespace, it sets the status that a
// manifest has, and it stores kinds of a group that has no CRD.
package apply

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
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
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// An Applier applies manifests to one cluster, and remembers the last of each object.
// It is not safe for concurrent use.
type Applier struct {
	Server *apiserver.Server
	Actors *kube.Cluster
	// Manager is the field manager of the writes.
	Manager string
	// Serve has Server answer a request.
	Serve func(r *http.Request, body []byte) (code int, reply []byte)
	// Restore stores an object as it is.
	Restore func(*unstructured.Unstructured) error
	// CreateCRD, if set, creates a CRD in place of a request, for which it would have to be encoded.
	CreateCRD func(*unstructured.Unstructured) error

	last map[identity]map[string]any
	// undefined holds the groups that are served with no CRD.
	undefined []string
}

type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

// Apply creates or updates an object, which it does not modify. namespace is for one that names none.
func (a *Applier) Apply(given *unstructured.Unstructured, namespace string) error {
	o, gvk := withoutServerFields(given), given.GroupVersionKind()
	kind, known := a.Server.Resolve(gvk.GroupKind().String())
	if !known || kind.GVK.Group != gvk.Group {
		return a.applyUnknown(o, namespace)
	}
	if !kind.Namespaced {
		o.SetNamespace("")
	} else if err := a.place(o, namespace); err != nil {
		return err
	}
	status, _ := o.Object["status"].(map[string]any)
	isCRD := gvk.Kind == "CustomResourceDefinition"
	if kind.Status {
		delete(o.Object, "status")
	}
	id, collection := identity{gvk.GroupKind(), o.GetNamespace(), o.GetName()}, collectionPath(gvk, kind, o.GetNamespace())
	var err error
	switch live := a.Server.Get(id.kind, id.namespace, id.name); {
	case live != nil:
		err = a.update(path.Join(collection, id.name), a.last[id], o.Object, live)
	case isCRD && a.CreateCRD != nil:
		err = a.CreateCRD(o.DeepCopy())
	default:
		id.name, err = a.create(collection, o.Object)
	}
	if apierrors.IsNotFound(err) && gvk.Version != kind.GVK.Version {
		return fmt.Errorf("%s is not served: %w", gvk.GroupVersion(), err)
	} else if err != nil {
		return err
	}
	if a.last == nil {
		a.last = map[identity]map[string]any{}
	}
	a.last[id] = o.Object
	if kind.Status && len(status) > 0 && !isCRD {
		_, err = a.send(types.MergePatchType, path.Join(collection, id.name, "status"), content.Marshal(map[string]any{"status": status}))
	}
	return err
}

// update sends what changed since the last manifest, and keeps what others have added.
func (a *Applier) update(path string, last, next map[string]any, live *store.Object) error {
	before, after := content.Marshal(content.CloneMap(last)), content.Marshal(next)
	if live.Typed() == nil || live.Kind == "CustomResourceDefinition" {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(before, after, live.JSON())
		if err == nil {
			_, err = a.send(types.MergePatchType, path, patch)
		}
		return err
	}
	strategy, err := strategicpatch.NewPatchMetaFromStruct(live.Typed())
	if err != nil {
		return err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(before, after, live.JSON(), strategy, true)
	if err == nil {
		_, err = a.send(types.StrategicMergePatchType, path, patch)
	}
	return err
}

// withoutServerFields copies as much of o as apply changes.
func withoutServerFields(o *unstructured.Unstructured) *unstructured.Unstructured {
	object := maps.Clone(o.Object)
	if metadata, ok := object["metadata"].(map[string]any); ok {
		metadata = maps.Clone(metadata)
		for _, key := range []string{"resourceVersion", "uid", "creationTimestamp", "generation", "managedFields"} {
			delete(metadata, key)
		}
		object["metadata"] = metadata
	}
	return &unstructured.Unstructured{Object: object}
}

// applyUnknown stores what an install brings for another operator, such as a ServiceMonitor.
// In a group that the cluster serves, an unknown kind is a mistake.
func (a *Applier) applyUnknown(o *unstructured.Unstructured, namespace string) error {
	gvk := o.GroupVersionKind()
	var siblings []string
	for _, kind := range a.Server.Kinds() {
		if kind.GVK.Group == gvk.Group && !slices.Contains(a.undefined, gvk.Group) {
			siblings = append(siblings, kind.GVK.Kind)
		}
	}
	if len(siblings) > 0 {
		return fmt.Errorf("%s has no kind %s, only %s; a custom kind needs its CRD first", gvk.GroupVersion(), gvk.Kind, strings.Join(siblings, ", "))
	}
	if o.GetNamespace() != "" || !strings.HasPrefix(gvk.Kind, "Cluster") {
		if err := a.place(o, namespace); err != nil {
			return err
		}
	}
	a.undefined = append(a.undefined, gvk.Group)
	return a.Restore(o.DeepCopy())
}

// place gives o a namespace that exists.
func (a *Applier) place(o *unstructured.Unstructured, fallback string) error {
	name := cmp.Or(o.GetNamespace(), fallback, metav1.NamespaceDefault)
	o.SetNamespace(name)
	if err := a.ensureNamespace(name); err != nil || o.GetKind() != "Pod" {
		return err
	}
	return a.Actors.PrepareNamespace(name)
}

func (a *Applier) ensureNamespace(name string) error {
	if a.Server.Get(schema.GroupKind{Kind: "Namespace"}, "", name) != nil {
		return nil
	}
	body := map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": name}}
	_, err := a.create("/api/v1/namespaces", body)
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

// create returns the object's name, which the server may have chosen.
func (a *Applier) create(collection string, object map[string]any) (string, error) {
	reply, err := a.send(noPatch, collection, content.Marshal(object))
	name := content.String(object, "metadata", "name")
	if err == nil && name == "" {
		stored, _ := content.ParseMap(reply)
		name = content.String(stored, "metadata", "name")
	}
	return name, err
}

const noPatch types.PatchType = ""

// send patches or creates, and refuses unknown fields.
func (a *Applier) send(patch types.PatchType, path string, body []byte) ([]byte, error) {
	r, err := http.NewRequest(http.MethodPost, "/?fieldValidation=Strict&fieldManager="+a.Manager, nil)
	if err != nil {
		return nil, err
	}
	r.URL.Path = path
	r.Header.Set("Content-Type", "application/json")
	if patch != noPatch {
		r.Method = http.MethodPatch
		r.Header.Set("Content-Type", string(patch))
	}
	code, reply := a.Serve(r, body)
	if code < http.StatusBadRequest {
		return reply, nil
	}
	var status metav1.Status
	if json.Unmarshal(reply, &status) != nil || status.Message == "" {
		return nil, errors.New(strings.TrimSpace(string(reply)))
	}
	return nil, &apierrors.StatusError{ErrStatus: status}
}
