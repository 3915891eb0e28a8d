package reported

import (
	"context"

	networkingv1 "k8s.io/api/networking/v1"
)

// open-telemetry/opentelemetry-operator#2651: the Ingress stays when the spec no longer asks for one.
func init() {
	add(Case{
		Name: "IngressLeft", Set: "A", About: `Ingress`,
		Fields: `host: ` + word,
		Owns:   owning(&networkingv1.Ingress{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			ingress := &networkingv1.Ingress{ObjectMeta: named(app, "")}
			var err error
			if app.Spec.Host != "" {
				err = r.own(ctx, app, ingress, func() { ingress.Spec.Rules = []networkingv1.IngressRule{{Host: app.Spec.Host + ".example.com"}} })
			} else if r.fixed {
				err = r.disown(ctx, app, ingress)
			}
			if err != nil {
				return err
			}
			return r.serve(ctx, app)
		},
	})
}
