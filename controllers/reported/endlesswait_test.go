package reported

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// verfio/fortio-operator#12: the reconcile itself waits for its Job to complete, so a Job that is deleted or fails holds the
// only worker for ever.
func init() {
	add(Case{
		Name: "EndlessWait", Set: "A", About: `reconcile.*(never|still|block|stuck|return)|blocked`,
		Owns: []client.Object{&batchv1.Job{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			job, err := r.runJob(ctx, app)
			if err == nil && !r.fixed && job.Name != "" {
				err = wait.PollUntilContextCancel(ctx, 10*time.Second, true, func(ctx context.Context) (bool, error) {
					return r.Get(ctx, beside(app, app.Name), job) == nil && phaseOf(job) == "Complete", nil
				})
			}
			if err != nil {
				return err
			}
			return r.setPhase(ctx, app, phaseOf(job))
		},
	})
}
