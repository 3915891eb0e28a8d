package reported

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// VictoriaMetrics/operator#701: one target whose Secret is missing ends the reconcile, so no other target, and no other change,
// is applied.
func init() {
	add(Case{
		Name: "OneBadTarget", Set: "A", About: `Secret.*not found`,
		Fields: `targets: {type: array, maxItems: 5, items: ` + word + `}`, Sample: `targets: [orders, stock]`,
		With: secretYAML("orders") + "\n---\n" + secretYAML("stock"),
		Owns: owning(&corev1.ConfigMap{}), Watch: watchSecrets,
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			var usable []string
			for _, target := range app.Spec.Targets {
				if err := r.Get(ctx, beside(app, target), &corev1.Secret{}); err == nil {
					usable = append(usable, target)
				} else if !r.fixed || !apierrors.IsNotFound(err) {
					return err
				}
			}
			config := &corev1.ConfigMap{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, config, func() { config.Data = map[string]string{"targets": strings.Join(usable, " ")} }); err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
