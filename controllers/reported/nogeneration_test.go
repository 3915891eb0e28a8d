package reported

import (
	"context"

	"k8s.io/apimachinery/pkg/api/meta"
)

// stacklok/toolhive#4597: the conditions do not say which generation they are about, so a reader cannot tell a stale one.
func init() {
	add(Case{
		Name: "NoGeneration", Set: "C", About: `eneration`,
		Owns: owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			ready, err := r.deploy(ctx, app)
			if err != nil {
				return err
			}
			if r.fixed {
				return r.setReady(ctx, app, ready)
			}
			return r.writeStatus(ctx, app, func(s *AppStatus) {
				s.ObservedGeneration = 0
				meta.SetStatusCondition(&s.Conditions, readiness(ready, 0))
			})
		},
	})
}
