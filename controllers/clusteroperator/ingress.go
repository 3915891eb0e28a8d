package clusteroperator

import (
	"context"
	"fmt"

	configv1 "github.com/openshift/api/config/v1"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

var router = client.ObjectKey{Namespace: "openshift-ingress", Name: "router-default"}

// AddIngressChain adds controllers that report ingress as available while a router is,
// authentication while ingress is, and console while authentication is.
func AddIngressChain(mgr manager.Manager) error {
	c := mgr.GetClient()
	if err := builder.ControllerManagedBy(mgr).Named("ingress").
		For(&configv1.ClusterOperator{}, Only("ingress")).
		Watches(&appsv1.Deployment{}, Enqueue("ingress"), Only(router.Name)).
		Complete(ingress{c}); err != nil {
		return err
	}
	if err := addDependent(mgr, "authentication", "ingress"); err != nil {
		return err
	}
	return addDependent(mgr, "console", "authentication")
}

type ingress struct{ client client.Client }

func (i ingress) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var routers appsv1.Deployment
	if err := i.client.Get(ctx, router, &routers); client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	var health Health
	if routers.Status.AvailableReplicas == 0 {
		health.Unavailable = fmt.Sprintf("Deployment %s has no available pod.", router)
	}
	return reconcile.Result{}, Report(ctx, i.client, req.Name, health)
}

func addDependent(mgr manager.Manager, name, needs string) error {
	return builder.ControllerManagedBy(mgr).Named(name).
		Watches(&configv1.ClusterOperator{}, Enqueue(name), Only(name, needs)).
		Complete(dependent{client: mgr.GetClient(), needs: needs})
}

type dependent struct {
	client client.Client
	needs  string
}

func (d dependent) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	var needed configv1.ClusterOperator
	if err := d.client.Get(ctx, client.ObjectKey{Name: d.needs}, &needed); client.IgnoreNotFound(err) != nil {
		return reconcile.Result{}, err
	}
	var health Health
	if find(&needed, configv1.OperatorAvailable).Status != configv1.ConditionTrue {
		health.Unavailable = fmt.Sprintf("ClusterOperator %s is not available.", d.needs)
	}
	return reconcile.Result{}, Report(ctx, d.client, req.Name, health)
}
