package catalogue

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// NamespaceStuck runs a Job before it lets an App go. A namespace that is being deleted
// refuses the Job, and waits for the App.
var NamespaceStuck = Pair[Setup]{
	Buggy: cleaningUp(func(error) bool { return false }),
	Fixed: cleaningUp(func(err error) bool { return apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) }),
}

const cleanupFinalizer = "catalogue.reconsim.dev/cleanup"

// cleaningUp does without the Job when its error shows that there will be nothing left to clean.
func cleaningUp(needless func(error) bool) Setup {
	return func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.App{}).Owns(&batchv1.Job{}).
			Complete(reconcile.AsReconciler(c, objectFunc[*cataloguev1.App](func(ctx context.Context, app *cataloguev1.App) (ctrl.Result, error) {
				if app.DeletionTimestamp == nil {
					if controllerutil.AddFinalizer(app, cleanupFinalizer) {
						return ctrl.Result{}, c.Update(ctx, app)
					}
					return ctrl.Result{}, nil
				}
				if !controllerutil.RemoveFinalizer(app, cleanupFinalizer) {
					return ctrl.Result{}, nil
				}
				if done, err := cleanUp(ctx, c, app); !done && !needless(err) {
					return ctrl.Result{}, err
				}
				return ctrl.Result{}, client.IgnoreNotFound(c.Update(ctx, app))
			})))
	}
}

func cleanUp(ctx context.Context, c client.Client, app *cataloguev1.App) (done bool, err error) {
	job := newJob(app.Namespace, app.Name+"-cleanup", app.Spec.Image)
	if err := c.Get(ctx, client.ObjectKeyFromObject(job), job); !apierrors.IsNotFound(err) {
		return job.Status.Succeeded > 0, err
	}
	if err := ctrl.SetControllerReference(app, job, c.Scheme()); err != nil {
		return false, err
	}
	return false, client.IgnoreAlreadyExists(c.Create(ctx, job))
}

func newJob(namespace, name, image string) *batchv1.Job {
	job := &batchv1.Job{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}
	job.Spec.Template.Spec = corev1.PodSpec{RestartPolicy: corev1.RestartPolicyNever, Containers: []corev1.Container{{Name: "job", Image: image}}}
	return job
}
