// Package catalogue holds small controllers that each have one kind of failure that a real
// operator had, with their fixed twins, and healthy controllers that only look suspicious.
// They are models of the mechanisms in public bug reports, not those projects' code.
package catalogue

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/catalogue/cataloguev1"
)

// A Setup adds controllers to a manager.
type Setup = func(ctrl.Manager) error

// A Pair is a faulty controller and its fixed twin.
type Pair[T any] struct{ Buggy, Fixed T }

// Scheme returns the built-in kinds and the catalogue's own.
func Scheme() *runtime.Scheme {
	s := runtime.NewScheme()
	utilruntime.Must(clientgoscheme.AddToScheme(s))
	utilruntime.Must(cataloguev1.AddToScheme(s))
	return s
}

// whileWanted reconciles objects that exist and are not being deleted, for a controller
// that leaves the cleaning up to owner references.
func whileWanted[T client.Object](c client.Client, pass func(context.Context, T) error) reconcile.Reconciler {
	return reconcile.AsReconciler(c, objectFunc[T](func(ctx context.Context, object T) (ctrl.Result, error) {
		if object.GetDeletionTimestamp() != nil {
			return ctrl.Result{}, nil
		}
		return ctrl.Result{}, pass(ctx, object)
	}))
}

// objectFunc makes a function a [reconcile.ObjectReconciler].
type objectFunc[T client.Object] func(context.Context, T) (ctrl.Result, error)

func (f objectFunc[T]) Reconcile(ctx context.Context, object T) (ctrl.Result, error) {
	return f(ctx, object)
}

// ensure creates or updates a child of owner, as set leaves it.
func ensure(ctx context.Context, c client.Client, owner, child client.Object, set func()) error {
	_, err := controllerutil.CreateOrUpdate(ctx, c, child, func() error {
		set()
		return ctrl.SetControllerReference(owner, child, c.Scheme())
	})
	return err
}

// namedAfter gives a child the name and namespace of its owner.
func namedAfter(owner client.Object) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: owner.GetNamespace(), Name: owner.GetName()}
}
