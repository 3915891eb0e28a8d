package reported

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// rook/rook#4476: a Job is replaced only once it has ended, so one that cannot start never gets the spec that would mend it.
func init() {
	add(Case{
		Name: "StuckJobKept", Set: "C", About: `Job|"Pending"`,
		Owns: []client.Object{&batchv1.Job{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if job := (&batchv1.Job{}); !r.fixed && r.Get(ctx, beside(app, app.Name), job) == nil && phaseOf(job) == "Pending" {
				return r.setPhase(ctx, app, "Pending")
			}
			job, err := r.runJob(ctx, app)
			if err != nil {
				return err
			}
			return r.setPhase(ctx, app, phaseOf(job))
		},
	})
}
