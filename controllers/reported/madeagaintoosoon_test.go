package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// educates/educates-training-platform#1154: a resource that is deleted and made again at once meets its forerunner's Secret,
// which is not yet collected, and fails for good.
func init() {
	add(Case{
		Name: "MadeAgainTooSoon", Set: "A", About: `Failed|phase`,
		Owns: owning(&corev1.Secret{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			secret := &corev1.Secret{ObjectMeta: named(app, "")}
			if !r.fixed && (app.Status.Phase == "Failed" || r.Get(ctx, beside(app, app.Name), secret) == nil && !metav1.IsControlledBy(secret, app)) {
				return r.setPhase(ctx, app, "Failed")
			}
			if err := r.own(ctx, app, secret, func() { secret.Data = map[string][]byte{"user": []byte("administrator")} }); err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
