package manifest

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	crdKind       = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	namespaceKind = schema.GroupKind{Kind: "Namespace"}
	secretKind    = schema.GroupKind{Kind: "Secret"}
)

func (o Object) groupKind() schema.GroupKind { return o.GroupVersionKind().GroupKind() }

// InstallOrder returns the objects with those that others need first: CRDs, Namespaces, then
// accounts, permissions and configuration. Webhook configurations come last, since they would
// refuse the rest while their server is not up. Otherwise the order is kept.
func InstallOrder(objects []Object) []Object {
	var stages [5][]Object
	for _, o := range objects {
		stage := 3
		switch kind := o.groupKind(); {
		case kind == crdKind:
			stage = 0
		case kind == namespaceKind:
			stage = 1
		case slices.Contains(prerequisites[kind.Group], kind.Kind):
			stage = 2
		case kind.Group == "admissionregistration.k8s.io":
			stage = 4
		}
		stages[stage] = append(stages[stage], o)
	}
	return slices.Concat(stages[:]...)
}

var prerequisites = map[string][]string{
	"":                          {"ServiceAccount", "Secret", "ConfigMap", "LimitRange", "ResourceQuota"},
	"rbac.authorization.k8s.io": {"ClusterRole", "Role", "ClusterRoleBinding", "RoleBinding"},
	"scheduling.k8s.io":         {"PriorityClass"},
	"storage.k8s.io":            {"StorageClass"},
	"node.k8s.io":               {"RuntimeClass"},
}
