package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// zalando/postgres-operator#2678: the children of a resource that is deleted while the operator is down are left. Here they
// have no owner, and the clean-up deletes only those that this process has synced.
func init() {
	add(Case{
		Name: "DeletedWhileDown", Set: "B", About: `Deployment`,
		Watch: func(r *reconciler, b *builder.Builder) error {
			b.Watches(&appsv1.Deployment{}, r.everyApp())
			return nil
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			d := &appsv1.Deployment{ObjectMeta: named(app, "")}
			r.memory[app.UID] = true
			if _, err := ctrl.CreateOrUpdate(ctx, r.Client, d, func() error { shapeDeployment(d, app); return nil }); err != nil {
				return err
			}
			return r.setReady(ctx, app, rolledOut(d))
		},
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			if !r.fixed && !r.memory[app.UID] {
				return true, nil
			}
			d := &appsv1.Deployment{}
			if err := r.live.Get(ctx, beside(app, app.Name), d); err != nil {
				return true, client.IgnoreNotFound(err)
			}
			return true, r.remove(ctx, d)
		},
	})
}
