package reported

import (
	"context"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// OT-CONTAINER-KIT/redis-operator#1321: the resource's annotations are copied to the claim template, which cannot change, so
// after a new annotation each update is refused.
func init() {
	add(Case{
		Name: "AnnotatedClaims", Set: "A", About: `StatefulSet.*(Forbidden|forbidden|invalid)`,
		Owns: []client.Object{&appsv1.StatefulSet{}},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			set := &appsv1.StatefulSet{ObjectMeta: named(app, "")}
			if err := r.own(ctx, app, set, func() {
				shapeSet(set, app, labelsOf(app))
				if set.ResourceVersion == "" {
					set.Spec.VolumeClaimTemplates = []corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: corev1.PersistentVolumeClaimSpec{
						AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
						Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
					}}}
				}
				if !r.fixed {
					set.Spec.VolumeClaimTemplates[0].Annotations = maps.Clone(app.Annotations)
				}
			}); err != nil {
				return err
			}
			return r.setReady(ctx, app, setRolledOut(set))
		},
	})
}
