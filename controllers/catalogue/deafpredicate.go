package catalogue

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// DeafPredicate filters all its events by generation. A Secret has none, so no edit to
// the Secret that it keeps for an App gets through.
var DeafPredicate = Pair[Setup]{
	Buggy: func(mgr ctrl.Manager) error {
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.App{}).Owns(&corev1.Secret{}).
			WithEventFilter(predicate.GenerationChangedPredicate{}).
			Complete(bindSecrets(mgr.GetClient()))
	},
	Fixed: func(mgr ctrl.Manager) error {
		return ctrl.NewControllerManagedBy(mgr).
			For(&cataloguev1.App{}, builder.WithPredicates(predicate.GenerationChangedPredicate{})).Owns(&corev1.Secret{}).
			Complete(bindSecrets(mgr.GetClient()))
	},
}

func bindSecrets(c client.Client) reconcile.Reconciler {
	return whileWanted(c, func(ctx context.Context, app *cataloguev1.App) error {
		secret := &corev1.Secret{ObjectMeta: namedAfter(app)}
		return ensure(ctx, c, app, secret, func() {
			secret.Data = map[string][]byte{"endpoint": []byte(app.Name + "." + app.Namespace + ".svc")}
		})
	})
}
