package reported

import (
	"context"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// zalando/postgres-operator#2031: a Secret that cannot be read counts as empty, so a timeout takes the pods' environment away
// and restarts them.
func init() {
	add(Case{
		Name: "FailedRead", Set: "A", About: `env|restart`,
		Fields: `secret: ` + word, Required: `secret`, Sample: `secret: environment`, With: secretYAML("environment"),
		Owns: owning(), Watch: watchSecrets,
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			r.again = 30 * time.Minute
			secret := &corev1.Secret{}
			if err := r.live.Get(ctx, beside(app, app.Spec.Secret), secret); apierrors.IsNotFound(err) {
				return r.setReady(ctx, app, false)
			} else if err != nil && r.fixed {
				return err
			}
			var env []corev1.EnvVar
			for _, key := range slices.Sorted(maps.Keys(secret.Data)) {
				from := &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secret.Name}, Key: key}
				env = append(env, corev1.EnvVar{Name: key, ValueFrom: &corev1.EnvVarSource{SecretKeyRef: from}})
			}
			return r.serve(ctx, app, func(d *appsv1.Deployment) { d.Spec.Template.Spec.Containers[0].Env = env })
		},
	})
}
