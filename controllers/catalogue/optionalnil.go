package catalogue

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// OptionalNil reads a Database's archive section, which its schema lets a user leave out.
var OptionalNil = Pair[Setup]{
	Buggy: configuring(func(spec cataloguev1.DatabaseSpec) map[string]string {
		return map[string]string{"version": spec.Version, "archive": spec.Archive.Bucket}
	}),
	Fixed: configuring(func(spec cataloguev1.DatabaseSpec) map[string]string {
		settings := map[string]string{"version": spec.Version}
		if spec.Archive != nil {
			settings["archive"] = spec.Archive.Bucket
		}
		return settings
	}),
}

func configuring(settings func(cataloguev1.DatabaseSpec) map[string]string) Setup {
	return func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&cataloguev1.Database{}).Owns(&corev1.ConfigMap{}).
			Complete(whileWanted(c, func(ctx context.Context, database *cataloguev1.Database) error {
				config := &corev1.ConfigMap{ObjectMeta: namedAfter(database)}
				return ensure(ctx, c, database, config, func() { config.Data = settings(database.Spec) })
			}))
	}
}
