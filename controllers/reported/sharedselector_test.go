package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// keycloak/keycloak#14220: the selector does not name the resource, so two in one namespace select each other's pods.
func init() {
	add(Case{
		Name: "SharedSelector", Set: "C", About: `select`,
		Owns: []client.Object{&appsv1.StatefulSet{}, &corev1.Service{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			selector := map[string]string{"app": "server"}
			if r.fixed {
				selector["instance"] = app.Name
			}
			set, s := &appsv1.StatefulSet{ObjectMeta: named(app, "")}, &corev1.Service{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, set, func() { shapeSet(set, app, selector) }); err != nil {
				return err
			}
			if err := r.own(ctx, app, s, func() { shapeService(s, selector) }); err != nil {
				return err
			}
			return r.setReady(ctx, app, setRolledOut(set))
		},
	})
}
