package reported

import (
	"context"
	"time"
)

// EnMasseProject/enmasse#4913: a resource that is in use keeps its finalizer, and nothing looks again once it is free.
func init() {
	add(Case{
		Name: "BlockedUnqueued", Set: "D", About: `stuck-deletion App|lost-wakeup.*NetworkPolicy`,
		With:      dependent,
		Owns:      owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error { return r.serve(ctx, app) },
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			used, err := r.hasDependent(ctx, app)
			if used && r.fixed {
				r.again = 10 * time.Second
			}
			return !used, err
		},
	})
}
