package reported

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// prometheus-operator/prometheus-operator#8312: the cache holds only StatefulSets with the operator's label, so one that lacks
// it is created again and again, and is refused. The fix is #8343.
func init() {
	add(Case{
		Name: "FilteredCache", Set: "C", About: `already exists|AlreadyExists`,
		Owns: []client.Object{&appsv1.StatefulSet{}},
		Options: func(o *ctrl.Options) {
			o.Cache.ByObject = map[client.Object]cache.ByObject{&appsv1.StatefulSet{}: {Label: labels.SelectorFromSet(labels.Set{"managed-by": "operator"})}}
		},
		Reconcile: func(ctx context.Context, r *reconciler, app *App) error {
			set := &appsv1.StatefulSet{ObjectMeta: named(app, "")}
			err := r.own(ctx, app, set, func() {
				metav1.SetMetaDataLabel(&set.ObjectMeta, "managed-by", "operator")
				shapeSet(set, app, labelsOf(app))
			})
			if r.fixed && apierrors.IsAlreadyExists(err) {
				r.again = time.Second
				return r.Patch(ctx, set, client.RawPatch(client.Merge.Type(), []byte(`{"metadata":{"labels":{"managed-by":"operator"}}}`)))
			}
			if err != nil {
				return err
			}
			return r.setReady(ctx, app, setRolledOut(set))
		},
	})
}
