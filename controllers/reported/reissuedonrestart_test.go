package reported

import (
	"context"
	"crypto/rand"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
)

// ricoberger/vault-secrets-operator#367: each reconcile issues a new certificate, so a restart of the operator replaces those
// that are still good.
func init() {
	add(Case{
		Name: "ReissuedOnRestart", Set: "C", About: `Secret.*(data|certificate)`,
		NoWorkload: true,
		Fields:     `host: ` + word, Required: `host`, Sample: `host: www`,
		Watch: func(r *reconciler, b *builder.Builder) error {
			r.only = []builder.ForOption{builder.WithPredicates(predicate.GenerationChangedPredicate{})}
			b.Owns(&corev1.Secret{}, builder.WithPredicates(predicate.Funcs{
				CreateFunc: func(event.CreateEvent) bool { return r.fixed },
				UpdateFunc: func(event.UpdateEvent) bool { return r.fixed },
			}))
			return nil
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			secret := &corev1.Secret{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, secret, func() {
				if !r.fixed || string(secret.Data["host"]) != app.Spec.Host || len(secret.Data["certificate"]) == 0 {
					secret.Data = map[string][]byte{"host": []byte(app.Spec.Host), "certificate": []byte(rand.Text())}
				}
			}); err != nil {
				return err
			}
			return r.setReady(ctx, app, true)
		},
	})
}
