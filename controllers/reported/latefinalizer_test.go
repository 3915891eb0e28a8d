package reported

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// redhat-cop/namespace-configuration-operator#119: the finalizer is added before the check for deletion, so the server refuses
// each reconcile of a resource that another finalizer holds.
func init() {
	add(Case{
		Name: "LateFinalizer", Set: "C", About: `no new finalizers`,
		Owns: owning(),
		Before: func(ctx context.Context, r *reconciler, app *App) error {
			if !r.fixed && controllerutil.AddFinalizer(app, finalizer) {
				return r.Update(ctx, app)
			}
			return nil
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error { return r.serve(ctx, app) },
		CleanUp:   func(ctx context.Context, r *reconciler, app *App) (bool, error) { return true, nil },
	})
}
