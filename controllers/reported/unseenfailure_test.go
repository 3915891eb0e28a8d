package reported

import (
	"context"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// keptn/lifecycle-toolkit#380: only a Job's success is looked for, so a task whose Job has failed stays pending.
func init() {
	add(Case{
		Name: "UnseenFailure", Set: "C", About: `Pending`,
		Owns: []client.Object{&batchv1.Job{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			job, err := r.runJob(ctx, app)
			if err != nil {
				return err
			}
			if !r.fixed && phaseOf(job) != "Complete" {
				return r.setPhase(ctx, app, "Pending")
			}
			return r.setPhase(ctx, app, phaseOf(job))
		},
	})
}
