package catalogue

import (
	"context"
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// Cron starts a Job for each Backup in every period, for ever, and keeps only the last.
func Cron(mgr ctrl.Manager) error {
	c := mgr.GetClient()
	return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Backup{}).
		Complete(reconcile.AsReconciler(c, objectFunc[*cataloguev1.Backup](func(ctx context.Context, backup *cataloguev1.Backup) (ctrl.Result, error) {
			period := time.Duration(backup.Spec.EveryMinutes) * time.Minute
			due := time.Now().Truncate(period)
			if last := backup.Status.LastRun; backup.DeletionTimestamp == nil && (last == nil || last.Time.Before(due)) {
				if err := runBackup(ctx, c, backup, due); err != nil {
					return ctrl.Result{}, err
				}
			}
			return ctrl.Result{RequeueAfter: max(time.Until(due.Add(period)), time.Second)}, nil
		})))
}

func runBackup(ctx context.Context, c client.Client, backup *cataloguev1.Backup, due time.Time) error {
	// The name makes a second attempt at one period harmless.
	job := newJob(backup.Namespace, fmt.Sprintf("%s-%d", backup.Name, due.Unix()/60), "example.com/backup:1")
	if err := ctrl.SetControllerReference(backup, job, c.Scheme()); err != nil {
		return err
	}
	if err := c.Create(ctx, job); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	var jobs batchv1.JobList
	if err := c.List(ctx, &jobs, client.InNamespace(backup.Namespace)); err != nil {
		return err
	}
	for _, old := range jobs.Items {
		if metav1.IsControlledBy(&old, backup) && old.Name != job.Name {
			if err := c.Delete(ctx, &old, client.PropagationPolicy(metav1.DeletePropagationBackground)); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
	}
	backup.Status.LastRun = &metav1.Time{Time: due}
	return c.Status().Update(ctx, backup)
}
