package reported

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Altinity/clickhouse-operator#983: a headless Service is updated in place to a load balancer, which the server refuses.
func init() {
	add(Case{
		Name: "HeadlessKept", Set: "C", About: `clusterIP`,
		Fields: `serviceType: {type: string, enum: [ClusterIP, LoadBalancer], default: ClusterIP}`,
		Owns:   owning(&corev1.Service{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			s, headless := &corev1.Service{ObjectMeta: named(app, "")}, app.Spec.ServiceType == corev1.ServiceTypeClusterIP
			if r.fixed && r.Get(ctx, beside(app, app.Name), s) == nil && headless != (s.Spec.ClusterIP == corev1.ClusterIPNone) {
				r.again = time.Second
				return r.remove(ctx, s)
			}
			if err := r.own(ctx, app, s, func() {
				if s.Spec.Type = app.Spec.ServiceType; headless {
					s.Spec.ClusterIP = corev1.ClusterIPNone
				}
				shapeService(s, labelsOf(app))
			}); err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
