package reported

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// redpanda-data/redpanda#6884: the operator replaces the pods itself, but only after it has changed the StatefulSet, so a
// restart ends the rollout half way.
func init() {
	add(Case{
		Name: "ForgottenRollout", Set: "B", About: `Pod|Ready|updatedReplicas`,
		Owns: []client.Object{&appsv1.StatefulSet{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			set := &appsv1.StatefulSet{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, set, func() {
				if set.ResourceVersion != "" && set.Spec.Template.Spec.Containers[0].Image != app.Spec.Image {
					r.memory[app.UID] = true
				}
				shapeSet(set, app, labelsOf(app))
				set.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{Type: appsv1.OnDeleteStatefulSetStrategyType}
			}); err != nil {
				return err
			}
			if (r.fixed || r.memory[app.UID]) && set.Status.ObservedGeneration == set.Generation && !setRolledOut(set) {
				r.again = 10 * time.Second
				var pods corev1.PodList
				if err := r.live.List(ctx, &pods, client.InNamespace(app.Namespace), client.MatchingLabels(labelsOf(app))); err != nil {
					return err
				}
				whole := len(pods.Items) == int(*app.Spec.Replicas) && !slices.ContainsFunc(pods.Items, func(p corev1.Pod) bool { return !podReady(&p) })
				for _, pod := range pods.Items {
					if metav1.IsControlledBy(&pod, set) && pod.Labels[appsv1.StatefulSetRevisionLabel] != set.Status.UpdateRevision && (whole || !podReady(&pod)) {
						whole = false
						if err := r.remove(ctx, &pod); err != nil {
							return err
						}
					}
				}
			}
			return r.setReady(ctx, app, setRolledOut(set))
		},
	})
}
