package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// scylladb/scylla-operator#449: a StatefulSet is made only while the status does not know of it, so a deleted one stays away.
func init() {
	add(Case{
		Name: "MadeOnEdge", Set: "D", About: `StatefulSet.* not found|deletes StatefulSet|diverged StatefulSet`,
		Owns: []client.Object{&appsv1.StatefulSet{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if !r.fixed && len(app.Status.Conditions) > 0 {
				if err := r.Get(ctx, beside(app, app.Name), &appsv1.StatefulSet{}); err != nil {
					return err
				}
			}
			return r.serveSet(ctx, app)
		},
	})
}
