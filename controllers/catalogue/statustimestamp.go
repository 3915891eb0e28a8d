package catalogue

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// StatusTimestamp stamps a condition with the time of each reconcile. Times are stored to the
// second, so the write changes nothing until a trip round the work queue takes longer than that.
var StatusTimestamp = Pair[Setup]{
	Buggy: declaringQueues(func(status *cataloguev1.QueueStatus) bool {
		ready := declared
		ready.LastTransitionTime = metav1.Now()
		status.Conditions = []metav1.Condition{ready}
		return true
	}),
	Fixed: declaringQueues(func(status *cataloguev1.QueueStatus) bool {
		return meta.SetStatusCondition(&status.Conditions, declared)
	}),
}

var declared = metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Declared"}

// declaringQueues writes each Queue's status whenever setReady says so.
func declaringQueues(setReady func(*cataloguev1.QueueStatus) bool) Setup {
	return func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Queue{}).
			Complete(whileWanted(c, func(ctx context.Context, queue *cataloguev1.Queue) error {
				if !setReady(&queue.Status) {
					return nil
				}
				return c.Status().Update(ctx, queue)
			}))
	}
}
