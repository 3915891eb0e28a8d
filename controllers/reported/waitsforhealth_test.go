package reported

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// humio/humio-operator#210: no change is applied while a pod is not ready, so a mistake in the spec cannot be mended.
func init() {
	add(Case{
		Name: "WaitsForHealth", Set: "D", About: `Ready.*"False"`,
		Owns: []client.Object{&corev1.Pod{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			var pods corev1.PodList
			if err := r.List(ctx, &pods, client.InNamespace(app.Namespace), client.MatchingLabels(labelsOf(app))); err != nil {
				return err
			}
			for _, pod := range pods.Items {
				if !r.fixed && !podReady(&pod) && !podEnded(&pod) {
					r.again = 10 * time.Second
					return r.setReady(ctx, app, false)
				}
			}
			return r.runPods(ctx, app, app.Namespace, podEnded)
		},
	})
}
