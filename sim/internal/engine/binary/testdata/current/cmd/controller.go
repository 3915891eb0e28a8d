package main

import (
	"context"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"example.reconsim.dev/current/api"
)

// pageOf is the flaw "memory": only it knows which ConfigMap a Widget has.
var pageOf = map[types.UID]string{}

type reconciler struct{ client.Client }

func setUp(mgr ctrl.Manager) error {
	builder := ctrl.NewControllerManagedBy(mgr).For(&api.Widget{})
	if flaw != "no-owns" {
		builder = builder.Owns(&corev1.ConfigMap{})
	}
	return builder.Complete(reconciler{mgr.GetClient()})
}

// Reconcile keeps a ConfigMap for each Widget.
func (r reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var w api.Widget
	if err := r.Get(ctx, request.NamespacedName, &w); err != nil || w.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	page := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: w.Namespace, Name: w.Name}}
	switch flaw {
	case "panic":
		page.Data["colour"] = w.Spec.Colour
	case "memory":
		if pageOf[w.UID] == "" {
			pageOf[w.UID] = w.Name + "-" + time.Now().Format("150405")
		}
		page.Name = pageOf[w.UID]
	}
	_, err := ctrl.CreateOrUpdate(ctx, r, page, func() error {
		page.Data = map[string]string{"colour": w.Spec.Colour, "greeting": os.Getenv("GREETING")}
		return ctrl.SetControllerReference(&w, page, r.Scheme())
	})
	if err != nil {
		return ctrl.Result{}, err
	}
	before := w.Status
	if w.Status.Ready = true; flaw == "status-loop" {
		w.Status.LastSeen = time.Now().Format(time.RFC3339Nano)
	}
	if w.Status == before {
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, r.Status().Update(ctx, &w)
}
