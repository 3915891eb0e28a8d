// Package quota says what objects use of a ResourceQuota, for admission and for the actor that keeps its status.
package quota

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
)

// CountedBy returns the resource, such as deployments.apps, whose objects use up an item of a quota.
// It is empty for an item that nothing counts, such as an extended resource without "requests.".
func CountedBy(item corev1.ResourceName) string {
	name := string(item)
	switch counted, ok := strings.CutPrefix(name, "count/"); {
	case ok:
		return counted
	case strings.HasPrefix(name, "services"):
		return "services"
	case strings.HasSuffix(name, "requests.storage") || strings.HasSuffix(name, "persistentvolumeclaims"):
		return "persistentvolumeclaims"
	case slices.Contains([]string{"configmaps", "secrets", "replicationcontrollers", "resourcequotas"}, name):
		return name
	case strings.Contains(name, "/") && !strings.HasPrefix(name, "requests."):
		return ""
	}
	return "pods"
}

// Add returns the sum of two lists, which it does not modify.
func Add(a, b corev1.ResourceList) corev1.ResourceList {
	sum := corev1.ResourceList{}
	maps.Copy(sum, a)
	for name, amount := range b {
		total := sum[name].DeepCopy()
		total.Add(amount)
		sum[name] = total
	}
	return sum
}

func count(n int) resource.Quantity { return *resource.NewQuantity(int64(n), resource.DecimalSI) }

// Usage returns what an object of a resource uses, under every name that a quota can give it.
func Usage(of string, o *store.Object) corev1.ResourceList {
	usage := corev1.ResourceList{corev1.ResourceName("count/" + of): count(1), corev1.ResourceName(of): count(1)}
	switch typed := o.Typed().(type) {
	case *corev1.Pod:
		if typed.Status.Phase == corev1.PodSucceeded || typed.Status.Phase == corev1.PodFailed {
			delete(usage, corev1.ResourcePods)
			break
		}
		for name, amount := range resourcehelper.PodRequests(typed, resourcehelper.PodResourcesOptions{}) {
			usage[name], usage["requests."+name] = amount, amount
		}
		for name, amount := range resourcehelper.PodLimits(typed, resourcehelper.PodResourcesOptions{}) {
			usage["limits."+name] = amount
		}
	case *corev1.Service:
		if typed.Spec.Type == corev1.ServiceTypeLoadBalancer {
			usage[corev1.ResourceServicesLoadBalancers] = count(1)
		}
		open := slices.DeleteFunc(slices.Clone(typed.Spec.Ports), func(p corev1.ServicePort) bool { return p.NodePort == 0 })
		usage[corev1.ResourceServicesNodePorts] = count(len(open))
	case *corev1.PersistentVolumeClaim:
		size := typed.Spec.Resources.Requests[corev1.ResourceStorage]
		class := corev1.ResourceName(ptr.Deref(typed.Spec.StorageClassName, "") + ".storageclass.storage.k8s.io/")
		usage[corev1.ResourceRequestsStorage], usage[class+corev1.ResourceRequestsStorage] = size, size
		usage[class+corev1.ResourcePersistentVolumeClaims] = count(1)
	}
	return usage
}

// Covers reports whether an object lies in all of a quota's scopes.
func Covers(q *corev1.ResourceQuota, o *store.Object) bool {
	var scopes []corev1.ScopedResourceSelectorRequirement
	for _, name := range q.Spec.Scopes {
		scopes = append(scopes, corev1.ScopedResourceSelectorRequirement{ScopeName: name, Operator: corev1.ScopeSelectorOpExists})
	}
	if q.Spec.ScopeSelector != nil {
		scopes = append(scopes, q.Spec.ScopeSelector.MatchExpressions...)
	}
	return !slices.ContainsFunc(scopes, func(scope corev1.ScopedResourceSelectorRequirement) bool { return !inScope(scope, o) })
}

func inScope(scope corev1.ScopedResourceSelectorRequirement, o *store.Object) bool {
	if claim, ok := o.Typed().(*corev1.PersistentVolumeClaim); ok {
		return scope.ScopeName == corev1.ResourceQuotaScopeVolumeAttributesClass && selects(scope, ptr.Deref(claim.Spec.VolumeAttributesClassName, ""))
	}
	pod, ok := o.Typed().(*corev1.Pod)
	if !ok {
		return false
	}
	switch scope.ScopeName {
	case corev1.ResourceQuotaScopeTerminating, corev1.ResourceQuotaScopeNotTerminating:
		return (pod.Spec.ActiveDeadlineSeconds != nil) == (scope.ScopeName == corev1.ResourceQuotaScopeTerminating)
	case corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeNotBestEffort:
		return (pod.Status.QOSClass == corev1.PodQOSBestEffort) == (scope.ScopeName == corev1.ResourceQuotaScopeBestEffort)
	case corev1.ResourceQuotaScopePriorityClass:
		return selects(scope, pod.Spec.PriorityClassName)
	case corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		return looksBeyondNamespace(content.Get(o.Content, "spec", "affinity"))
	}
	return false
}

func selects(scope corev1.ScopedResourceSelectorRequirement, class string) bool {
	switch scope.Operator {
	case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
		return slices.Contains(scope.Values, class) == (scope.Operator == corev1.ScopeSelectorOpIn)
	}
	return (class != "") == (scope.Operator == corev1.ScopeSelectorOpExists)
}

// looksBeyondNamespace reports whether any term within an affinity names or selects namespaces.
func looksBeyondNamespace(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, looksBeyondNamespace)
	case map[string]any:
		return value["namespaces"] != nil || value["namespaceSelector"] != nil || looksBeyondNamespace(slices.Collect(maps.Values(value)))
	}
	return false
}
