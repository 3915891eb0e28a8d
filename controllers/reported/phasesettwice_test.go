package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
)

// argoproj-labs/argocd-operator#917: the step that records the host also sets the phase, so the phase is Available while the
// pods cannot start.
func init() {
	add(Case{
		Name: "PhaseSetTwice", Set: "C", About: `Available|phase`,
		Owns: owning(&corev1.Service{}),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			ready, err := r.deploy(ctx, app)
			if err != nil {
				return err
			}
			phase := "Pending"
			if ready {
				phase = "Available"
			}
			s := &corev1.Service{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, s, func() { shapeService(s, labelsOf(app)) }); err != nil {
				return err
			}
			if !r.fixed && s.Spec.ClusterIP != "" {
				phase = "Available"
			}
			return r.setPhase(ctx, app, phase)
		},
	})
}
