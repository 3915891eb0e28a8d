package reported

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

// kcp-dev/kcp-operator#131: the spec's limits are copied into a map that was never made.
func init() {
	add(Case{
		Name: "NilLimits", Set: "A", About: `nil map`,
		Fields: `limits: {type: object, properties: {memory: {type: string, pattern: '^[1-9][0-9]{0,2}Mi$'}}}`,
		Owns:   owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			return r.serve(ctx, app, func(d *appsv1.Deployment) {
				var limits corev1.ResourceList
				if r.fixed {
					limits = corev1.ResourceList{}
				}
				maps.Copy(limits, app.Spec.Limits)
				d.Spec.Template.Spec.Containers[0].Resources.Limits = limits
			})
		},
	})
}
