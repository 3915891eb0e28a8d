// Package operator is the reconciler that both sides of the fuzzing benchmark run.
package operator

import (
	"context"
	"errors"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// Scheme has the kinds that the reconciler uses.
func Scheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	utilruntime.Must(errors.Join(corev1.AddToScheme(scheme), cataloguev1.AddToScheme(scheme)))
	return scheme
}

// Reconcile keeps an App's settings in a ConfigMap, and then calls the App ready.
func Reconcile(ctx context.Context, c client.Client, app *cataloguev1.App) error {
	settings := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name}}
	_, err := controllerutil.CreateOrUpdate(ctx, c, settings, func() error {
		settings.Data = map[string]string{"image": app.Spec.Image}
		maps.Copy(settings.Data, app.Spec.Env)
		return controllerutil.SetControllerReference(app, settings, c.Scheme())
	})
	if err != nil || app.Status.ReadyReplicas == 1 {
		return err
	}
	app.Status.ReadyReplicas = 1
	return c.Status().Update(ctx, app)
}
