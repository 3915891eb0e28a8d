// Package removed knows the API versions that Kubernetes no longer serves, and converts objects between
// each and its successor. Old manifests are read through it, and a cluster can serve an old operator.
package removed

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

// A Version is a removed API version of some kinds.
type Version struct {
	APIVersion, Successor string
	Kinds                 []string
	// In is the first minor release of Kubernetes that lacks it.
	In int
	// up and down, if set, change an object so that it means the same in the successor, and in the old version.
	up, down func(object map[string]any) error
}

// Versions leaves out those whose objects have no equal in today's versions.
var Versions = []Version{
	{"extensions/v1beta1", "apps/v1", []string{"Deployment", "DaemonSet", "ReplicaSet"}, 16, workloadUp, nil},
	{"apps/v1beta2", "apps/v1", []string{"Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "ControllerRevision"}, 16, workloadUp, nil},
	{"apps/v1beta1", "apps/v1", []string{"Deployment", "StatefulSet", "ControllerRevision"}, 16, workloadUp, nil},
	{"extensions/v1beta1", "networking.k8s.io/v1", []string{"NetworkPolicy"}, 16, nil, nil},
	{"extensions/v1beta1", "networking.k8s.io/v1", []string{"Ingress"}, 22, ingressUp, ingressDown},
	{"networking.k8s.io/v1beta1", "networking.k8s.io/v1", []string{"Ingress"}, 22, ingressUp, ingressDown},
	{"networking.k8s.io/v1beta1", "networking.k8s.io/v1", []string{"IngressClass"}, 22, nil, nil},
	{"apiextensions.k8s.io/v1beta1", "apiextensions.k8s.io/v1", []string{"CustomResourceDefinition"}, 22, definitionUp, definitionDown},
	{"admissionregistration.k8s.io/v1beta1", "admissionregistration.k8s.io/v1", []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"}, 22, webhooksUp, nil},
	{"rbac.authorization.k8s.io/v1beta1", "rbac.authorization.k8s.io/v1", []string{"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"}, 22, nil, nil},
	{"scheduling.k8s.io/v1beta1", "scheduling.k8s.io/v1", []string{"PriorityClass"}, 22, nil, nil},
	{"coordination.k8s.io/v1beta1", "coordination.k8s.io/v1", []string{"Lease"}, 22, nil, nil},
	{"storage.k8s.io/v1beta1", "storage.k8s.io/v1", []string{"StorageClass", "CSIDriver", "CSINode", "VolumeAttachment"}, 22, nil, nil},
	{"policy/v1beta1", "policy/v1", []string{"PodDisruptionBudget"}, 25, nil, nil},
	{"batch/v1beta1", "batch/v1", []string{"CronJob"}, 25, nil, nil},
	{"autoscaling/v2beta2", "autoscaling/v2", []string{"HorizontalPodAutoscaler"}, 26, nil, nil},
}

// Last is the latest release in which one of [Versions] was removed.
const Last = 26

// Find gives the removed version of a kind, or nil.
func Find(apiVersion, kind string) *Version {
	if i := slices.IndexFunc(Versions, func(v Version) bool { return v.APIVersion == apiVersion && slices.Contains(v.Kinds, kind) }); i >= 0 {
		return &Versions[i]
	}
	return nil
}

// Up gives a copy of an object of this version in its successor.
func (v *Version) Up(object map[string]any) (map[string]any, error) {
	return convert(object, v.Successor, v.up)
}

// Down undoes [Version.Up]. It leaves in the fields that the old version never had.
func (v *Version) Down(object map[string]any) (map[string]any, error) {
	return convert(object, v.APIVersion, v.down)
}

func convert(object map[string]any, apiVersion string, adjust func(map[string]any) error) (map[string]any, error) {
	object = content.CloneMap(object)
	if object["apiVersion"] = apiVersion; adjust == nil {
		return object, nil
	}
	return object, adjust(object)
}
