package apiserver

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	securityapi "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/reconsim/reconsim/sim/internal/store"
)

var (
	limitRangeKind = schema.GroupKind{Kind: "LimitRange"}
	quotaKind      = schema.GroupKind{Kind: "ResourceQuota"}
)

var securityEvaluator = sync.OnceValues(func() (policy.Evaluator, error) {
	// Later versions of the library take an emulation version as well, and both must compile.
	build := reflect.ValueOf(policy.NewEvaluator)
	arguments := []reflect.Value{reflect.ValueOf(policy.DefaultChecks())}
	for len(arguments) < build.Type().NumIn() {
		arguments = append(arguments, reflect.Zero(build.Type().In(len(arguments))))
	}
	results := build.Call(arguments)
	err, _ := results[1].Interface().(error)
	evaluator, _ := results[0].Interface().(policy.Evaluator)
	return evaluator, err
})

// enforcePodSecurity holds a new pod to the level that its namespace's labels enforce.
func enforcePodSecurity(q *request, next, old *store.Object) error {
	namespace := q.server.Get(namespaceKind, "", q.Namespace)
	if old != nil || namespace == nil || namespace.Meta().Labels[securityapi.EnforceLevelLabel] == "" {
		return nil
	}
	open := securityapi.LevelVersion{Level: securityapi.LevelPrivileged, Version: securityapi.LatestVersion()}
	wanted, _ := securityapi.PolicyToEvaluate(namespace.Meta().Labels, securityapi.Policy{Enforce: open, Audit: open, Warn: open})
	evaluator, err := securityEvaluator()
	if err != nil {
		return err
	}
	pod := next.Typed().(*corev1.Pod)
	if result := policy.AggregateCheckResults(evaluator.EvaluatePod(wanted.Enforce, &pod.ObjectMeta, &pod.Spec)); !result.Allowed {
		return q.forbidden(next.Meta(), "violates PodSecurity %q: %s", wanted.Enforce.String(), result.ForbiddenDetail())
	}
	return nil
}

// refuseLimitRanges refuses a new object that a LimitRange would default or check.
func refuseLimitRanges(q *request, _ *draft, old *store.Object) error {
	for _, o := range q.server.List(limitRangeKind, q.Namespace) {
		applies := slices.ContainsFunc(o.Typed().(*corev1.LimitRange).Spec.Limits, func(item corev1.LimitRangeItem) bool {
			return (item.Type == corev1.LimitTypePersistentVolumeClaim) == (q.resource.home != podKind)
		})
		if old == nil && applies {
			return q.server.unsupported("the effect of the LimitRange %s/%s on a %s", o.Namespace, o.Name, q.Kind)
		}
	}
	return nil
}

// refuseQuotas refuses a new object that a ResourceQuota would count.
func (q *request) refuseQuotas() error {
	if q.Namespace == "" || q.Subresource != "" || !q.server.admits("ResourceQuota") {
		return nil
	}
	for _, o := range q.server.List(quotaKind, q.Namespace) {
		for name := range o.Typed().(*corev1.ResourceQuota).Spec.Hard {
			if q.resource.groupResource().String() == countedBy(string(name)) {
				return q.server.unsupported("the effect of the ResourceQuota %s/%s on a %s", o.Namespace, o.Name, q.Kind)
			}
		}
	}
	return nil
}

// countedBy returns the resource whose objects use up one item of a quota.
func countedBy(item string) string {
	switch counted, ok := strings.CutPrefix(item, "count/"); {
	case ok:
		return counted
	case strings.HasPrefix(item, "services"):
		return "services"
	case strings.HasSuffix(item, "requests.storage") || strings.HasSuffix(item, "persistentvolumeclaims"):
		return "persistentvolumeclaims"
	case slices.Contains([]string{"configmaps", "secrets", "replicationcontrollers", "resourcequotas"}, item):
		return item
	}
	return "pods"
}
