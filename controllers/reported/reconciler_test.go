package reported

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
)

const finalizer = "example.com/clean-up"

// A reconciler runs a case's functions. It has one worker.
type reconciler struct {
	client.Client
	c     Case
	mgr   ctrl.Manager
	live  client.Reader
	fixed bool
	// memory is lost when the process ends.
	memory map[types.UID]bool
	// again, if a reconcile sets it, is the time until the next.
	again time.Duration
	// only are the options for the watch on Apps.
	only []builder.ForOption
}

func setUp(mgr ctrl.Manager, c Case, fixed bool) error {
	r := &reconciler{Client: mgr.GetClient(), c: c, mgr: mgr, live: mgr.GetAPIReader(), fixed: fixed, memory: map[types.UID]bool{}}
	b := ctrl.NewControllerManagedBy(mgr)
	for _, kind := range c.Owns {
		b.Owns(kind)
	}
	if c.Watch != nil {
		if err := c.Watch(r, b); err != nil {
			return err
		}
	}
	return b.For(&App{}, r.only...).Complete(r)
}

func (r *reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	r.again = 0
	if err := r.reconcile(ctx, app); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: r.again}, nil
}

func (r *reconciler) reconcile(ctx context.Context, app *App) error {
	if r.c.Before != nil {
		if err := r.c.Before(ctx, r, app); err != nil {
			return err
		}
	}
	if app.DeletionTimestamp == nil {
		if r.c.CleanUp != nil && controllerutil.AddFinalizer(app, finalizer) {
			if err := r.Update(ctx, app); err != nil {
				return err
			}
		}
		return r.c.Reconcile(ctx, r, app)
	}
	if r.c.CleanUp == nil || !controllerutil.RemoveFinalizer(app, finalizer) {
		return nil
	}
	if finished, err := r.c.CleanUp(ctx, r, app); err != nil || !finished {
		return err
	}
	return client.IgnoreNotFound(r.Update(ctx, app))
}

// everyApp queues all Apps for any event.
func (r *reconciler) everyApp() handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, _ client.Object) (requests []ctrl.Request) {
		var apps AppList
		_ = r.List(ctx, &apps) // The cache does not fail once it has started.
		for _, app := range apps.Items {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(&app)})
		}
		return requests
	})
}

func watchSecrets(r *reconciler, b *builder.Builder) error {
	b.Watches(&corev1.Secret{}, r.everyApp())
	return nil
}

func named(app *App, suffix string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name + suffix}
}

func beside(app *App, name string) client.ObjectKey {
	return client.ObjectKey{Namespace: app.Namespace, Name: name}
}

func labelsOf(app *App) map[string]string { return map[string]string{"app": app.Name} }

// own creates or updates a child, as shape leaves it.
func (r *reconciler) own(ctx context.Context, app *App, child client.Object, shape func()) error {
	_, err := ctrl.CreateOrUpdate(ctx, r.Client, child, func() error {
		shape()
		return ctrl.SetControllerReference(app, child, scheme)
	})
	return err
}

// remove deletes the object that was read, and not a later one of its name.
func (r *reconciler) remove(ctx context.Context, o client.Object) error {
	if o.GetDeletionTimestamp() != nil {
		return nil
	}
	return client.IgnoreNotFound(r.Delete(ctx, o, client.Preconditions{UID: new(o.GetUID())}, client.PropagationPolicy(metav1.DeletePropagationBackground)))
}

// disown deletes the child of this name, if there is one and it is the App's.
func (r *reconciler) disown(ctx context.Context, app *App, child client.Object) error {
	if err := r.Get(ctx, client.ObjectKeyFromObject(child), child); err != nil || !metav1.IsControlledBy(child, app) {
		return client.IgnoreNotFound(err)
	}
	return r.remove(ctx, child)
}

// writeStatus writes the status only if change makes it differ.
func (r *reconciler) writeStatus(ctx context.Context, app *App, change func(*AppStatus)) error {
	before := app.DeepCopy().Status
	app.Status.ObservedGeneration = app.Generation
	if change(&app.Status); equality.Semantic.DeepEqual(before, app.Status) {
		return nil
	}
	return client.IgnoreNotFound(r.Status().Update(ctx, app))
}

func (r *reconciler) setPhase(ctx context.Context, app *App, phase string) error {
	return r.writeStatus(ctx, app, func(s *AppStatus) { s.Phase = phase })
}

func (r *reconciler) setReady(ctx context.Context, app *App, ready bool) error {
	return r.writeStatus(ctx, app, func(s *AppStatus) { meta.SetStatusCondition(&s.Conditions, readiness(ready, app.Generation)) })
}

func readiness(ready bool, generation int64) metav1.Condition {
	if ready {
		return metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Running", ObservedGeneration: generation}
	}
	return metav1.Condition{Type: "Ready", Status: metav1.ConditionFalse, Reason: "Waiting", ObservedGeneration: generation}
}
