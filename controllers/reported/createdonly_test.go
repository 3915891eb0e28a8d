package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
)

// vmware-archive/operator-builder#63: children are made, but an update of the resource never reaches them.
func init() {
	add(Case{
		Name: "CreatedOnly", Set: "D", About: `diverged Deployment`,
		Owns: owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if d := (&appsv1.Deployment{}); !r.fixed && r.Get(ctx, beside(app, app.Name), d) == nil {
				return r.setReady(ctx, app, rolledOut(d))
			}
			return r.serve(ctx, app)
		},
	})
}
