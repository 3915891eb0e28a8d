// Package sound holds three operators with no known bug, written in three common styles: one
// keeps children in the cluster, one keeps a resource in a cloud, and one uses plain client-go.
// "make mutants" breaks them in every mechanical way, to measure what a clean result is worth.
package sound

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

var groupVersion = schema.GroupVersion{Group: "sound.reconsim.dev", Version: "v1"}

// Scheme returns the built-in kinds, and those of the operators that use controller-runtime.
func Scheme() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(s))
	s.AddKnownTypeWithName(groupVersion.WithKind("Site"), &site{})
	s.AddKnownTypeWithName(groupVersion.WithKind("SiteList"), &list[siteSpec]{})
	s.AddKnownTypeWithName(groupVersion.WithKind("Volume"), &volume{})
	s.AddKnownTypeWithName(groupVersion.WithKind("VolumeList"), &list[volumeSpec]{})
	metav1.AddToGroupVersion(s, groupVersion)
	return s
}

// A resource is a custom object. The three kinds differ only in their specs.
type resource[Spec any] struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              Spec   `json:"spec"`
	Status            status `json:"status,omitzero"`
}

type status struct {
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	Replicas   int32              `json:"replicas,omitempty"`
	ID         string             `json:"id,omitempty"`
}

type list[Spec any] struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []resource[Spec] `json:"items"`
}

func (r *resource[Spec]) DeepCopyObject() runtime.Object { return clone(r) }
func (l *list[Spec]) DeepCopyObject() runtime.Object     { return clone(l) }

func clone[T any](value *T) *T {
	copied := new(T)
	encoded, err := json.Marshal(value)
	utilruntime.Must(err)
	utilruntime.Must(json.Unmarshal(encoded, copied))
	return copied
}

func readiness(is bool, reason string) metav1.Condition {
	status := map[bool]metav1.ConditionStatus{true: metav1.ConditionTrue, false: metav1.ConditionFalse}[is]
	return metav1.Condition{Type: "Ready", Status: status, Reason: reason}
}
