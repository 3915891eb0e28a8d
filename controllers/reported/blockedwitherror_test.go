package reported

import (
	"context"
	"errors"
	"time"
)

// rook/rook#8026: while a dependent blocks the deletion, the wait is returned as an error, so the pause that goes with it is
// ignored.
func init() {
	add(Case{
		Name: "BlockedWithError", Set: "D", About: `still has a dependent`,
		With:      dependent,
		Owns:      owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error { return r.serve(ctx, app) },
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			used, err := r.hasDependent(ctx, app)
			if err != nil || !used {
				return !used, err
			}
			if r.again = 10 * time.Second; r.fixed {
				return false, nil
			}
			return false, errors.New("it still has a dependent")
		},
	})
}
