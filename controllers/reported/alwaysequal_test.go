package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// k0sproject/k0smotron#533: the function that compares two StatefulSets takes a changed one for equal.
func init() {
	add(Case{
		Name: "AlwaysEqual", Set: "D", About: `diverged StatefulSet`,
		Owns: []client.Object{&appsv1.StatefulSet{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if set := (&appsv1.StatefulSet{}); !r.fixed && r.Get(ctx, beside(app, app.Name), set) == nil && *set.Spec.Replicas == *app.Spec.Replicas {
				return r.setReady(ctx, app, setRolledOut(set))
			}
			return r.serveSet(ctx, app)
		},
	})
}
