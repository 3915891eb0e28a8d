package reported

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// sai3010/Typesense-Kubernetes-Operator#11: the clean-up deletes the whole namespace, with all that others keep there.
func init() {
	add(Case{
		Name: "NamespaceDeleted", Set: "A", About: `Namespace`,
		Namespace: "search", With: `{apiVersion: v1, kind: Namespace, metadata: {name: search}}`,
		Owns:      owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error { return r.serve(ctx, app) },
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			if r.fixed {
				return true, r.disown(ctx, app, &appsv1.Deployment{ObjectMeta: named(app, "")})
			}
			return true, client.IgnoreNotFound(r.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: app.Namespace}}))
		},
	})
}
