// Package clusteroperator writes the ClusterOperators in which OpenShift's components report
// their health, and models the three that depend on the routers.
package clusteroperator

import (
	"context"
	"slices"

	configv1 "github.com/openshift/api/config/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// Health says why a component is unavailable or degraded. The zero value is healthy.
type Health struct{ Unavailable, Degraded string }

// Report writes the Available and Degraded conditions of a ClusterOperator, if they differ.
// It does nothing until the release's manifests have created the object.
func Report(ctx context.Context, c client.Client, name string, health Health) error {
	operator := &configv1.ClusterOperator{}
	if err := c.Get(ctx, client.ObjectKey{Name: name}, operator); err != nil {
		return client.IgnoreNotFound(err)
	}
	conditions := []configv1.ClusterOperatorStatusCondition{
		next(operator, configv1.OperatorAvailable, health.Unavailable == "", health.Unavailable),
		next(operator, configv1.OperatorDegraded, health.Degraded != "", health.Degraded),
	}
	if equality.Semantic.DeepEqual(operator.Status.Conditions, conditions) {
		return nil
	}
	operator.Status.Conditions = conditions
	return c.Status().Update(ctx, operator)
}

// next builds a condition, and keeps the stored transition time if the status is the same.
func next(operator *configv1.ClusterOperator, kind configv1.ClusterStatusConditionType, holds bool, message string) configv1.ClusterOperatorStatusCondition {
	condition := configv1.ClusterOperatorStatusCondition{Type: kind, Status: configv1.ConditionFalse, Message: message, LastTransitionTime: metav1.Now()}
	if holds {
		condition.Status = configv1.ConditionTrue
	}
	if stored := find(operator, kind); stored.Status == condition.Status {
		condition.LastTransitionTime = stored.LastTransitionTime
	}
	return condition
}

// find returns a stored condition, or the zero value.
func find(operator *configv1.ClusterOperator, kind configv1.ClusterStatusConditionType) configv1.ClusterOperatorStatusCondition {
	for _, condition := range operator.Status.Conditions {
		if condition.Type == kind {
			return condition
		}
	}
	return configv1.ClusterOperatorStatusCondition{}
}

// Enqueue reconciles the named ClusterOperator on any event.
func Enqueue(name string) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: client.ObjectKey{Name: name}}}
	})
}

// Only limits a watch to the objects with one of the names.
func Only(names ...string) builder.Predicates {
	return builder.WithPredicates(predicate.NewPredicateFuncs(func(o client.Object) bool { return slices.Contains(names, o.GetName()) }))
}
