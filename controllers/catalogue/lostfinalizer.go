package catalogue

import (
	"context"
	"errors"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// LostFinalizer has two controllers that each merge-patch their finalizer into an App. A merge
// patch replaces the whole list, so the second erases the first unless it names the version it read.
var LostFinalizer = Pair[Setup]{
	Buggy: guardingApps(),
	Fixed: guardingApps(client.MergeFromWithOptimisticLock{}),
}

func guardingApps(options ...client.MergeFromOption) Setup {
	return func(mgr ctrl.Manager) error {
		return errors.Join(guardApps(mgr, "dns", options), guardApps(mgr, "billing", options))
	}
}

func guardApps(mgr ctrl.Manager, name string, options []client.MergeFromOption) error {
	c, finalizer := mgr.GetClient(), cataloguev1.GroupVersion.Group+"/"+name
	return ctrl.NewControllerManagedBy(mgr).Named(name).For(&cataloguev1.App{}).
		Complete(reconcile.AsReconciler(c, objectFunc[*cataloguev1.App](func(ctx context.Context, app *cataloguev1.App) (ctrl.Result, error) {
			patch := client.MergeFromWithOptions(app.DeepCopy(), options...)
			change := controllerutil.AddFinalizer
			if app.DeletionTimestamp != nil {
				change = controllerutil.RemoveFinalizer
			}
			if !change(app, finalizer) {
				return ctrl.Result{}, nil
			}
			return ctrl.Result{}, client.IgnoreNotFound(c.Patch(ctx, app, patch))
		})))
}
