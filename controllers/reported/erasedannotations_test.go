package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
)

// bbdsoftware/litellm-operator#233: the Service is built anew and written whole in each reconcile, which erases the annotations
// of other controllers.
func init() {
	add(Case{
		Name: "ErasedAnnotations", Set: "B", About: `Service.*annotation|annotation.*Service`,
		Owns: owning(&corev1.Service{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			s := &corev1.Service{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, s, func() { shapeService(s, labelsOf(app)) }); err != nil {
				return err
			}
			if !r.fixed {
				fresh := &corev1.Service{ObjectMeta: named(app, "")}
				fresh.ResourceVersion, fresh.OwnerReferences = s.ResourceVersion, controlledBy(app)
				shapeService(fresh, labelsOf(app))
				if err := r.Update(ctx, fresh); err != nil {
					return err
				}
			}
			return r.serve(ctx, app)
		},
	})
}
