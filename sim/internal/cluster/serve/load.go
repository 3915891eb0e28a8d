package serve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver"
	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

// manager is kubectl's own, so that applying a changed manifest later meets no conflict.
const manager = "kubectl"

type loader struct {
	api     *apiserver.Server
	cluster *kube.Cluster
	notice  func(string)
	// undefined holds the groups that are served with no CRD.
	undefined map[string]bool
}

// load restores the objects that came from a cluster, and applies the others.
func load(api *apiserver.Server, cluster *kube.Cluster, set *manifest.Set, notice func(string)) (err error) {
	for _, warning := range set.Warnings {
		notice(warning)
	}
	l := loader{api, cluster, notice, map[string]bool{}}
	for _, o := range manifest.InstallOrder(set.Objects) {
		if o.GetUID() != "" {
			cluster.Restored(func() { err = l.restore(o.DeepCopy()) })
		} else {
			err = l.apply(o.DeepCopy())
		}
		if err != nil {
			return fmt.Errorf("%s: %s: %w", o.Place(), o.Title(), err)
		}
	}
	return nil
}

func (l loader) restore(o *unstructured.Unstructured) error {
	warnings, err := l.api.Restore(context.Background(), o)
	for _, warning := range warnings {
		l.notice(warning)
	}
	return err
}

func (l loader) apply(o *unstructured.Unstructured) error {
	gvk := o.GroupVersionKind()
	kind, known := l.api.Resolve(gvk.GroupKind().String())
	if !known || kind.GVK.Group != gvk.Group || l.undefined[gvk.Group] {
		return l.storeUnknown(o)
	}
	collection := path.Join("/apis", gvk.Group, gvk.Version)
	if gvk.Group == "" {
		collection = path.Join("/api", gvk.Version)
	}
	if kind.Namespaced {
		if err := l.place(o); err != nil {
			return err
		}
		collection = path.Join(collection, "namespaces", o.GetNamespace())
	} else {
		o.SetNamespace("")
	}
	collection = path.Join(collection, kind.Resource)
	for _, field := range []string{"resourceVersion", "creationTimestamp", "generation", "managedFields"} {
		unstructured.RemoveNestedField(o.Object, "metadata", field)
	}
	status, _ := o.Object["status"].(map[string]any)
	if kind.Status {
		delete(o.Object, "status")
	}
	method, target, contentType := http.MethodPost, collection, "application/json"
	if l.api.Get(gvk.GroupKind(), o.GetNamespace(), o.GetName()) != nil {
		method, target, contentType = http.MethodPatch, path.Join(collection, o.GetName()), string(types.MergePatchType)
	}
	name, err := l.send(method, target, contentType, o.Object)
	if err == nil && kind.Status && len(status) > 0 && gvk.Kind != "CustomResourceDefinition" {
		_, err = l.send(http.MethodPatch, path.Join(collection, name, "status"), string(types.MergePatchType), map[string]any{"status": status})
	}
	return err
}

// storeUnknown keeps what an install brings for another operator, such as a ServiceMonitor.
// In a group that the cluster serves, an unknown kind is a mistake.
func (l loader) storeUnknown(o *unstructured.Unstructured) error {
	gvk := o.GroupVersionKind()
	if !l.undefined[gvk.Group] && slices.ContainsFunc(l.api.Kinds(), func(k apiserver.KindInfo) bool { return k.GVK.Group == gvk.Group }) {
		return fmt.Errorf("%s has no kind %s; a custom kind needs its CRD", gvk.GroupVersion(), gvk.Kind)
	}
	if o.GetNamespace() != "" || !strings.HasPrefix(gvk.Kind, "Cluster") {
		if err := l.place(o); err != nil {
			return err
		}
	}
	l.undefined[gvk.Group] = true
	return l.restore(o)
}

// place gives o a namespace that exists.
func (l loader) place(o *unstructured.Unstructured) error {
	name := cmp.Or(o.GetNamespace(), metav1.NamespaceDefault)
	o.SetNamespace(name)
	if l.api.Get(schema.GroupKind{Kind: "Namespace"}, "", name) == nil {
		if _, err := l.api.Create(context.Background(), manager, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}); err != nil {
			return err
		}
	}
	return l.cluster.PrepareNamespace(name)
}

// send makes a write that refuses unknown fields, and returns the object's name.
func (l loader) send(method, target, contentType string, content map[string]any) (string, error) {
	body, err := json.Marshal(content)
	if err != nil {
		return "", err
	}
	r, err := http.NewRequest(method, "/?fieldValidation=Strict&fieldManager="+manager, bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	r.URL.Path = target
	r.Header.Set("Content-Type", contentType)
	reply := &heldReply{header: http.Header{}, code: http.StatusOK}
	l.api.ServeHTTP(reply, r)
	if reply.code >= http.StatusBadRequest {
		var status metav1.Status
		_ = json.Unmarshal(reply.Bytes(), &status) // failing that, the reply is shown as it is
		if reply.code == http.StatusNotFound {
			return "", fmt.Errorf("%s is not served", content["apiVersion"])
		}
		return "", errors.New(cmp.Or(status.Message, strings.TrimSpace(reply.String())))
	}
	var stored metav1.PartialObjectMetadata
	err = json.Unmarshal(reply.Bytes(), &stored)
	return stored.Name, err
}
