package reported

import (
	"context"
	"errors"
)

// keikoproj/iam-manager#37: a resource in the phase InProgress is skipped, so one that was there when the operator died stays
// there.
func init() {
	add(Case{
		Name: "StuckInProgress", Set: "B", About: `InProgress|phase`,
		Owns: owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if !r.fixed && app.Status.Phase == "InProgress" {
				return nil
			}
			if app.Status.ObservedGeneration != app.Generation {
				if err := r.setPhase(ctx, app, "InProgress"); err != nil {
					return err
				}
			}
			if _, err := r.deploy(ctx, app); err != nil {
				return errors.Join(err, r.setPhase(ctx, app, "Retrying"))
			}
			return r.setPhase(ctx, app, "Applied")
		},
	})
}
