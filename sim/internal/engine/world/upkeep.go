package world

import (
	"context"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// Dependents returns the objects that name uid as an owner. Never modify them.
func (w *World) Dependents(cluster string, uid types.UID) ([]*unstructured.Unstructured, error) {
	c, err := w.cluster(cluster)
	if err != nil {
		return nil, err
	}
	var dependents []*unstructured.Unstructured
	for _, fields := range c.everything() {
		o := &unstructured.Unstructured{Object: fields}
		if slices.ContainsFunc(o.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == uid }) {
			dependents = append(dependents, o)
		}
	}
	return dependents, nil
}

// Evict asks for a pod's eviction, which a disruption budget may refuse with a 429.
func (w *World) Evict(cluster, namespace, name string) error {
	c, ref, err := w.resolve(Target{Cluster: cluster, Kind: "Pod", Namespace: namespace, Name: name})
	if err != nil || !w.step("delete", ref.String()) {
		return err
	}
	request, err := http.NewRequestWithContext(context.Background(), http.MethodPost, "/api/v1/namespaces/"+ref.Namespace+"/pods/"+name+"/eviction", nil)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	answer, _ := c.serveScript(request, content.Marshal(map[string]any{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": map[string]any{"name": name}}))
	if answer.code < http.StatusBadRequest {
		return nil
	}
	refusal := &apierrors.StatusError{}
	if err := json.Unmarshal(answer.body, &refusal.ErrStatus); err != nil {
		return err
	}
	return refusal
}

// KillControllers kills the leader of each process that is not a neighbour.
func (w *World) KillControllers() error {
	for _, s := range w.processes {
		if s.spec.Neighbour {
			continue
		}
		if err := w.Kill(s.spec.Name); err != nil {
			return err
		}
	}
	return nil
}
