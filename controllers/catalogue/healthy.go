package catalogue

import (
	"cmp"
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// Resyncing writes each Queue's status on every reconcile, changed or not. It is meant for a
// manager with a short resync period.
var Resyncing = declaringQueues(func(status *cataloguev1.QueueStatus) bool {
	meta.SetStatusCondition(&status.Conditions, declared)
	return true
})

// Announcing emits an Event for each Queue every 30 seconds.
func Announcing(mgr ctrl.Manager) error {
	events := mgr.GetEventRecorderFor("announcer") //nolint:staticcheck // Its successor is not in the oldest supported release.
	return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Queue{}).
		Complete(reconcile.AsReconciler(mgr.GetClient(), objectFunc[*cataloguev1.Queue](func(_ context.Context, queue *cataloguev1.Queue) (ctrl.Result, error) {
			events.Event(queue, corev1.EventTypeNormal, "Checked", "The queue is in order")
			return ctrl.Result{RequeueAfter: 30 * time.Second}, nil
		})))
}

// Polling asks the cloud about each Disk every 30 seconds, and notes when it did. Its own
// status writes do not wake it.
func Polling(mgr ctrl.Manager, cloud Cloud) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Disk{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).
		Complete(reconcile.AsReconciler(c, objectFunc[*cataloguev1.Disk](func(ctx context.Context, disk *cataloguev1.Disk) (ctrl.Result, error) {
			state, err := cloud.state(ctx)
			if err != nil {
				return ctrl.Result{}, err
			}
			now := metav1.Now()
			disk.Status.CloudState, disk.Status.LastChecked = state, &now
			if err := c.Status().Update(ctx, disk); err != nil {
				return ctrl.Result{}, err
			}
			return ctrl.Result{RequeueAfter: 30 * time.Second}, nil
		})))
}

// Contending has two controllers that label each Queue at the same moment. The one that
// loses reads it again and retries.
func Contending(mgr ctrl.Manager) error {
	return errors.Join(labelQueues(mgr, "metered"), labelQueues(mgr, "monitored"))
}

func labelQueues(mgr ctrl.Manager, label string) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).Named(label).For(&cataloguev1.Queue{}).
		Complete(whileWanted(c, func(ctx context.Context, queue *cataloguev1.Queue) error {
			return client.IgnoreNotFound(retry.RetryOnConflict(retry.DefaultRetry, func() error {
				if err := c.Get(ctx, client.ObjectKeyFromObject(queue), queue); err != nil || queue.Labels[label] == "true" {
					return err
				}
				metav1.SetMetaDataLabel(&queue.ObjectMeta, label, "true")
				return c.Update(ctx, queue)
			}))
		}))
}

// Stepping takes a Migration one version nearer on each reconcile. Only the event of its own
// write brings the next.
func Stepping(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Migration{}).
		Complete(whileWanted(c, func(ctx context.Context, migration *cataloguev1.Migration) error {
			if migration.Status.Version == migration.Spec.Version {
				return nil
			}
			migration.Status.Version += int32(cmp.Compare(migration.Spec.Version, migration.Status.Version))
			return c.Status().Update(ctx, migration)
		}))
}
