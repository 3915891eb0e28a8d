package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// stackabletech/operator-rs#861: leftovers are pruned by label alone. Another controller copies a child's labels to a Service
// of its own, and makes it again each time.
func init() {
	add(Case{
		Name: "InheritedLabels", Set: "B", About: `Service`,
		Owns: owning(&corev1.ConfigMap{}),
		Watch: func(r *reconciler, b *builder.Builder) error {
			b.Watches(&corev1.Service{}, r.everyApp())
			return ctrl.NewControllerManagedBy(r.mgr).Named("listener").For(&corev1.ConfigMap{}).Owns(&corev1.Service{}).
				Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
					listener := &corev1.ConfigMap{}
					if err := r.Get(ctx, req.NamespacedName, listener); err != nil || listener.Labels["app"] == "" || listener.DeletionTimestamp != nil {
						return ctrl.Result{}, client.IgnoreNotFound(err)
					}
					s := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: req.Namespace, Name: req.Name}}
					_, err := ctrl.CreateOrUpdate(ctx, r.Client, s, func() error {
						metav1.SetMetaDataLabel(&s.ObjectMeta, "app", listener.Labels["app"])
						shapeService(s, map[string]string{"app": listener.Labels["app"]})
						return ctrl.SetControllerReference(listener, s, scheme)
					})
					return ctrl.Result{}, err
				}))
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			listener := &corev1.ConfigMap{ObjectMeta: named(app, "-listener")}
			if err := r.own(ctx, app, listener, func() { metav1.SetMetaDataLabel(&listener.ObjectMeta, "app", app.Name) }); err != nil {
				return err
			}
			var leftovers corev1.ServiceList
			if err := r.List(ctx, &leftovers, client.InNamespace(app.Namespace), client.MatchingLabels(labelsOf(app))); err != nil {
				return err
			}
			for _, s := range leftovers.Items {
				if !r.fixed || metav1.IsControlledBy(&s, app) {
					if err := r.remove(ctx, &s); err != nil {
						return err
					}
				}
			}
			return r.serve(ctx, app)
		},
	})
}
