package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
)

// mongodb/mongodb-kubernetes-operator#488: a list is indexed by member, and may be shorter than the number of members.
func init() {
	add(Case{
		Name: "ShortList", Set: "B", About: `index out of range`,
		Fields: `horizons: {type: array, items: ` + word + `}`,
		Owns:   owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			var args []string
			if horizons := app.Spec.Horizons; len(horizons) > 0 {
				if r.fixed && len(horizons) < int(*app.Spec.Replicas) {
					return r.setReady(ctx, app, false)
				}
				for i := range *app.Spec.Replicas {
					args = append(args, "--horizon="+horizons[i])
				}
			}
			return r.serve(ctx, app, func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].Args = args })
		},
	})
}
