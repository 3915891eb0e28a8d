package catalogue

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// DefaultRecreate recreates a StatefulSet when an immutable field differs. It leaves one of
// them unset, and so never matches the default that the server gives it.
var DefaultRecreate = Pair[Setup]{
	Buggy: recreatingSets(""),
	Fixed: recreatingSets(appsv1.OrderedReadyPodManagement),
}

func recreatingSets(policy appsv1.PodManagementPolicyType) Setup {
	return func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.App{}).Owns(&appsv1.StatefulSet{}).
			Complete(whileWanted(c, func(ctx context.Context, app *cataloguev1.App) error {
				set := &appsv1.StatefulSet{ObjectMeta: namedAfter(app)}
				err := c.Get(ctx, client.ObjectKeyFromObject(set), set)
				if client.IgnoreNotFound(err) != nil {
					return err
				}
				if err == nil && (set.Spec.ServiceName != app.Name || set.Spec.PodManagementPolicy != policy) {
					// The event of the deletion brings the reconcile that creates it again.
					ctrl.LoggerFrom(ctx).Info("An immutable field changed, recreating the StatefulSet")
					return client.IgnoreNotFound(c.Delete(ctx, set, client.Preconditions{UID: &set.UID}))
				}
				err = ensure(ctx, c, app, set, func() {
					set.Spec.ServiceName, set.Spec.PodManagementPolicy = app.Name, policy
					set.Spec.Selector = &metav1.LabelSelector{MatchLabels: appLabels(app)}
					setTemplate(app, &set.Spec.Template)
				})
				if err != nil {
					return err
				}
				return reportReady(ctx, c, app, set.Status.ReadyReplicas)
			}))
	}
}
