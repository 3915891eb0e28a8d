package catalogue

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// AutoscalerFight replaces a Deployment's whole spec, and leaves replicas empty for an
// autoscaler to decide. The server reads empty as 1, which undoes each scale-up.
var AutoscalerFight = Pair[Setup]{
	Buggy: deploying(func(app *cataloguev1.App, deployment *appsv1.Deployment) {
		deployment.Spec = appsv1.DeploymentSpec{}
		setServer(app, deployment)
	}),
	Fixed: deploying(setServer),
}

// Autoscaler looks at each Deployment every 15 seconds, and scales it for a load that needs four pods.
func Autoscaler(mgr ctrl.Manager) error {
	const needed, period = 4, 15 * time.Second
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).Named("autoscaler").
		For(&appsv1.Deployment{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: func(event.UpdateEvent) bool { return false }})).
		Complete(reconcile.AsReconciler(c, objectFunc[*appsv1.Deployment](func(ctx context.Context, deployment *appsv1.Deployment) (ctrl.Result, error) {
			var scale autoscalingv1.Scale
			err := c.SubResource("scale").Get(ctx, deployment, &scale)
			if err == nil && scale.Spec.Replicas != needed {
				scale.Spec.Replicas = needed
				err = c.SubResource("scale").Update(ctx, deployment, client.WithSubResourceBody(&scale))
			}
			if err != nil {
				ctrl.LoggerFrom(ctx).Info("Cannot scale until the next period", "reason", err)
			}
			return ctrl.Result{RequeueAfter: period}, nil
		})))
}
