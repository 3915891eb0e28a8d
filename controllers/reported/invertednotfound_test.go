package reported

import (
	"context"
	"errors"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// netbirdio/kubernetes-operator#191: the clean-up takes any answer but NotFound for an error, so the resource stays for as long
// as its Service does.
func init() {
	add(Case{
		Name: "InvertedNotFound", Set: "A", About: `finalizer`,
		With:      `{apiVersion: v1, kind: Service, metadata: {name: shop}, spec: {selector: {app: shop}, ports: [{port: 80}]}}`,
		Owns:      owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error { return r.serve(ctx, app) },
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			err := r.Get(ctx, beside(app, app.Name), &corev1.Service{})
			if !apierrors.IsNotFound(err) && (err != nil || !r.fixed) {
				return false, errors.New("kubernetes API error")
			}
			return true, nil
		},
	})
}
