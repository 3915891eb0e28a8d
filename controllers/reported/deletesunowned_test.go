package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// DataDog/datadog-operator#247: while a feature is off, the object of its name is deleted, whoever made it.
func init() {
	add(Case{
		Name: "DeletesUnowned", Set: "A", About: `delet.*shop-metrics|shop-metrics.*delet`,
		Fields: `metrics: {type: boolean}`,
		Owns:   owning(&corev1.Service{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			s := &corev1.Service{ObjectMeta: named(app, "-metrics")}
			var err error
			switch {
			case app.Spec.Metrics:
				err = r.own(ctx, app, s, func() { shapeService(s, labelsOf(app)) })
			case r.fixed:
				err = r.disown(ctx, app, s)
			case r.Get(ctx, client.ObjectKeyFromObject(s), s) == nil:
				err = r.remove(ctx, s)
			}
			if err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
