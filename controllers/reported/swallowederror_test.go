package reported

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// grafana/k6-operator#840: a failure to create a Job is logged and not returned, so nothing tries again.
func init() {
	add(Case{
		Name: "SwallowedError", Set: "A", About: `Job`,
		Owns: []client.Object{&batchv1.Job{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			job, err := r.runJob(ctx, app)
			if err != nil && !r.fixed {
				ctrl.LoggerFrom(ctx).Error(err, "cannot launch")
				return nil
			}
			if err != nil {
				return err
			}
			return r.setPhase(ctx, app, phaseOf(job))
		},
	})
}
