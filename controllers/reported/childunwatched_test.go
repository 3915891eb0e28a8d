package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
)

// operator-framework/java-operator-plugins#44: the Deployment is not watched, so a change to its replicas stays.
func init() {
	add(Case{
		Name: "ChildUnwatched", Set: "D", About: `lost-wakeup Deployment`,
		Watch: func(r *reconciler, b *builder.Builder) error {
			if r.fixed {
				b.Owns(&appsv1.Deployment{})
			}
			return nil
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if _, err := r.deploy(ctx, app); err != nil {
				return err
			}
			return r.setPhase(ctx, app, "Deployed")
		},
	})
}
