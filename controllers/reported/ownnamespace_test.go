package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// stackabletech/zookeeper-operator#297: pods are made in the operator's namespace and looked for in the resource's, so they are
// made without end where the two differ.
func init() {
	add(Case{
		Name: "OwnNamespace", Set: "A", About: `lost-child Pod|hot-loop Pod`,
		Owns: []client.Object{&corev1.Pod{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			if r.fixed {
				return r.runPods(ctx, app, app.Namespace, podEnded)
			}
			return r.runPods(ctx, app, "default", podEnded)
		},
	})
}
