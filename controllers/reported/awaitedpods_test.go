package reported

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// tigera/operator#4209: the clean-up waits for pods to go, which are not watched, and asks for no requeue.
func init() {
	add(Case{
		Name: "AwaitedPods", Set: "D", About: `stuck-deletion App|lost-wakeup Pod`,
		Owns:      owning(),
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error { return r.serve(ctx, app) },
		CleanUp: func(ctx context.Context, r *reconciler, app *App) (bool, error) {
			if err := r.disown(ctx, app, &appsv1.Deployment{ObjectMeta: named(app, "")}); err != nil {
				return false, err
			}
			var pods corev1.PodList
			err := r.live.List(ctx, &pods, client.InNamespace(app.Namespace), client.MatchingLabels(labelsOf(app)))
			if len(pods.Items) > 0 && r.fixed {
				r.again = 5 * time.Second
			}
			return len(pods.Items) == 0, err
		},
	})
}
