package reported

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// humio/humio-operator#512: a pod that the kubelet has evicted stays in the phase Failed, and still counts as a member.
func init() {
	add(Case{
		Name: "EvictedPod", Set: "B", About: `Ready.*"False"`,
		Owns: []client.Object{&corev1.Pod{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			return r.runPods(ctx, app, app.Namespace, func(pod *corev1.Pod) bool { return r.fixed && podEnded(pod) })
		},
	})
}
