package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// infinispan/infinispan-operator#783: a predicate drops the deletion of the StatefulSet, so it is not made again.
func init() {
	add(Case{
		Name: "DeletionFiltered", Set: "D", About: `deletes StatefulSet`,
		Watch: func(r *reconciler, b *builder.Builder) error {
			b.Owns(&appsv1.StatefulSet{}, builder.WithPredicates(predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return r.fixed }}))
			return nil
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			return r.serveSet(ctx, app)
		},
	})
}
