package reported

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// bitwarden/sm-kubernetes#59: the sync is skipped while its source is unchanged, so a Secret that is deleted is not made again.
func init() {
	add(Case{
		Name: "SkippedSync", Set: "A", About: `Secret`,
		NoWorkload: true,
		Fields:     `group: ` + word, Required: `group`, Sample: `group: web`,
		Owns: []client.Object{&corev1.Secret{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			r.again = 5 * time.Minute
			if !r.fixed && app.Status.ObservedGeneration == app.Generation {
				return nil
			}
			secret := &corev1.Secret{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, secret, func() { secret.Data = map[string][]byte{"token": []byte("token-of-" + app.Spec.Group)} }); err != nil {
				return err
			}
			return r.setReady(ctx, app, true)
		},
	})
}
