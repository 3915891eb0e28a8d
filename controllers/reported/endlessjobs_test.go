package reported

import (
	"context"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// slauger/openvox-operator#553: a failed Job is deleted and made again with no limit, and the status never tells of it.
func init() {
	add(Case{
		Name: "EndlessJobs", Set: "A", About: `loop.*Job|Job.*(again|times)`,
		Owns: []client.Object{&batchv1.Job{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			job, err := r.runJob(ctx, app)
			if err != nil {
				return err
			}
			if !r.fixed && phaseOf(job) == "Failed" {
				r.again = 15 * time.Second
				return r.remove(ctx, job)
			}
			return r.setPhase(ctx, app, phaseOf(job))
		},
	})
}
