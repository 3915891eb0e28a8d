package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/utils/ptr"
)

// knative/operator#1688: the replicas become an autoscaler's minimum, which cannot be zero, so a workload cannot be turned off.
func init() {
	add(Case{
		Name: "ZeroIgnored", Set: "B", About: `replicas = [12], where a fresh install has 0`,
		Owns: owning(&autoscalingv2.HorizontalPodAutoscaler{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			off := r.fixed && *app.Spec.Replicas == 0
			scaler := &autoscalingv2.HorizontalPodAutoscaler{ObjectMeta: named(app, "")}
			var err error
			if off {
				err = r.disown(ctx, app, scaler)
			} else {
				err = r.own(ctx, app, scaler, func() {
					scaler.Spec.ScaleTargetRef = autoscalingv2.CrossVersionObjectReference{APIVersion: "apps/v1", Kind: "Deployment", Name: app.Name}
					scaler.Spec.MinReplicas, scaler.Spec.MaxReplicas = new(max(*app.Spec.Replicas, 1)), 20
				})
			}
			if err != nil {
				return err
			}
			d := &appsv1.Deployment{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, d, func() {
				scaled := max(ptr.Deref(d.Spec.Replicas, 1), 1)
				if shapeDeployment(d, app); !off {
					d.Spec.Replicas = &scaled
				}
			}); err != nil {
				return err
			}
			return r.setReady(ctx, app, rolledOut(d))
		},
	})
}
