package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// banzaicloud/koperator#769: the disruption budget follows the spec and not the pods, so it lets too many go while the cluster
// shrinks.
func init() {
	add(Case{
		Name: "EarlyBudget", Set: "C", About: `PodDisruptionBudget`,
		Owns: []client.Object{&appsv1.StatefulSet{}, &policyv1.PodDisruptionBudget{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			set := &appsv1.StatefulSet{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, set, func() { shapeSet(set, app, labelsOf(app)) }); err != nil {
				return err
			}
			members := *app.Spec.Replicas
			if r.fixed {
				members = max(members, set.Status.Replicas)
			}
			budget := &policyv1.PodDisruptionBudget{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, budget, func() {
				budget.Spec.Selector, budget.Spec.MinAvailable = set.Spec.Selector, new(intstr.FromInt32(max(members-1, 0)))
			}); err != nil {
				return err
			}
			return r.setReady(ctx, app, setRolledOut(set))
		},
	})
}
