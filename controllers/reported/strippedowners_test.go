package reported

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ansible/awx-operator#1190: so that its Secret outlives the resource, the operator removes all of the Secret's owners, even if
// another controller made it.
func init() {
	add(Case{
		Name: "StrippedOwners", Set: "B", About: `ownerReferences`,
		Fields: `secret: ` + word, Required: `secret`, Sample: `secret: database`, With: secretYAML("database"),
		Owns: owning(), Watch: watchSecrets,
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			secret := &corev1.Secret{}
			if err := r.Get(ctx, beside(app, app.Spec.Secret), secret); apierrors.IsNotFound(err) {
				return r.setReady(ctx, app, false)
			} else if err != nil {
				return err
			}
			owners := len(secret.OwnerReferences)
			secret.OwnerReferences = slices.DeleteFunc(secret.OwnerReferences, func(o metav1.OwnerReference) bool { return !r.fixed || o.UID == app.UID })
			if len(secret.OwnerReferences) < owners {
				if err := r.Update(ctx, secret); err != nil {
					return err
				}
			}
			return r.serve(ctx, app, func(d *appsv1.Deployment) {
				d.Spec.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: secret.Name}}}}
			})
		},
	})
}
