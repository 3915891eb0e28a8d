package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
)

// kubevirt/containerized-data-importer#1871: the Service's ports are kept but not its type, so once someone makes it a
// NodePort, each reconcile takes the node port away.
func init() {
	add(Case{
		Name: "TypeNotRestored", Set: "A", About: `nodePort|spec\.type`,
		Owns: owning(&corev1.Service{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			s := &corev1.Service{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, s, func() {
				if r.fixed {
					s.Spec.Type = corev1.ServiceTypeClusterIP
				}
				shapeService(s, labelsOf(app))
			}); err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
