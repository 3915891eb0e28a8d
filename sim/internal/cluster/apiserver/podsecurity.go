package apiserver

import (
	"fmt"
	"maps"
	"reflect"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	securityapi "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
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

func securityPolicy(namespace *store.Object) (securityapi.Policy, field.ErrorList) {
	open := securityapi.LevelVersion{Level: securityapi.LevelPrivileged, Version: securityapi.LatestVersion()}
	return securityapi.PolicyToEvaluate(namespace.Meta().Labels, securityapi.Policy{Enforce: open, Audit: open, Warn: open})
}

// checkPodSecurity holds a new pod to the level that its namespace enforces, and warns of pods and workloads.
func checkPodSecurity(q *request, next, old *store.Object) error {
	if q.resource.home == namespaceKind {
		if _, errs := securityPolicy(next); len(errs) > 0 && (old == nil || !maps.Equal(next.Meta().Labels, old.Meta().Labels)) {
			return apierrors.NewInvalid(namespaceKind, next.Name, errs)
		}
		return nil
	}
	isPod := q.resource.home == podKind
	meta, spec := podIn(next.Typed())
	if spec == nil || isPod && old != nil {
		return nil
	}
	namespace := q.server.Get(namespaceKind, "", q.Namespace)
	if namespace == nil {
		return nil
	}
	wanted, _ := securityPolicy(namespace)
	if wanted.FullyPrivileged() {
		return nil
	}
	evaluator, err := securityEvaluator()
	if err != nil {
		return err
	}
	if result := policy.AggregateCheckResults(evaluator.EvaluatePod(wanted.Enforce, meta, spec)); isPod && !result.Allowed {
		return q.forbidden(next.Meta(), "violates PodSecurity %q: %s", wanted.Enforce.String(), result.ForbiddenDetail())
	}
	if result := policy.AggregateCheckResults(evaluator.EvaluatePod(wanted.Warn, meta, spec)); !result.Allowed {
		q.warn(fmt.Sprintf("would violate PodSecurity %q: %s", wanted.Warn.String(), result.ForbiddenDetail()))
	}
	return nil
}

// podIn returns the pod that an object is, or that it makes. Both are nil for any other kind.
func podIn(typed runtime.Object) (*metav1.ObjectMeta, *corev1.PodSpec) {
	var template *corev1.PodTemplateSpec
	switch o := typed.(type) {
	case *corev1.Pod:
		return &o.ObjectMeta, &o.Spec
	case *appsv1.Deployment:
		template = &o.Spec.Template
	case *appsv1.ReplicaSet:
		template = &o.Spec.Template
	case *appsv1.StatefulSet:
		template = &o.Spec.Template
	case *appsv1.DaemonSet:
		template = &o.Spec.Template
	case *batchv1.Job:
		template = &o.Spec.Template
	case *batchv1.CronJob:
		template = &o.Spec.JobTemplate.Spec.Template
	default:
		return nil, nil
	}
	return &template.ObjectMeta, &template.Spec
}
