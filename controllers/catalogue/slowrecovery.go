package catalogue

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// SlowRecovery returns an error while the cloud is in maintenance. Each one doubles the
// back-off, so it notices the end of a long window up to 1000 seconds late.
var SlowRecovery = Pair[CloudSetup]{
	Buggy: awaitingCloud(func() (ctrl.Result, error) { return ctrl.Result{}, errors.New("the cloud is in maintenance") }),
	Fixed: awaitingCloud(func() (ctrl.Result, error) { return ctrl.Result{RequeueAfter: 30 * time.Second}, nil }),
}

func awaitingCloud(notYet func() (ctrl.Result, error)) CloudSetup {
	return func(mgr ctrl.Manager, cloud Cloud) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Disk{}).
			Complete(reconcile.AsReconciler(c, objectFunc[*cataloguev1.Disk](func(ctx context.Context, disk *cataloguev1.Disk) (ctrl.Result, error) {
				if disk.Status.CloudState == available {
					return ctrl.Result{}, nil
				}
				state, err := cloud.state(ctx)
				if err != nil {
					ctrl.LoggerFrom(ctx).Error(err, "Cannot reach the cloud")
				}
				if state != available {
					return notYet()
				}
				disk.Status.CloudState = state
				return ctrl.Result{}, c.Status().Update(ctx, disk)
			})))
	}
}
