// Package clusterapi runs Cluster API's own binary beside two providers that are linked.
package clusterapi

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
)

// Scheme has the kinds that the providers and the tests use.
var Scheme = runtime.NewScheme()

func init() {
	utilruntime.Must(errors.Join(clientgoscheme.AddToScheme(Scheme), clusterv1.AddToScheme(Scheme)))
}

// Providers are the smallest that keep Cluster API's contracts. A BootConfig is ready at
// once, and a BoxMachine becomes a Node of the cluster "workload".
func Providers() sim.Program {
	return sim.Manager(Scheme, func(mgr manager.Manager) error {
		workload, err := client.New(sim.EnvOf(mgr).Configs["workload"], client.Options{})
		if err != nil {
			return err
		}
		p := providers{management: mgr.GetClient(), workload: workload}
		return errors.Join(
			p.watch(mgr, "bootstrap.cluster.x-k8s.io/v1", "BootConfig", p.bootstrap),
			p.watch(mgr, "infrastructure.cluster.x-k8s.io/v1", "BoxMachine", p.provision),
		)
	})
}

type providers struct{ management, workload client.Client }

func (p providers) watch(mgr manager.Manager, apiVersion, kind string, sync func(context.Context, *unstructured.Unstructured) error) error {
	blank := &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind}}
	return builder.ControllerManagedBy(mgr).For(blank).Complete(reconcile.Func(func(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
		o := blank.DeepCopy()
		if err := p.management.Get(ctx, request.NamespacedName, o); err != nil {
			return reconcile.Result{}, client.IgnoreNotFound(err)
		}
		if done, _, _ := unstructured.NestedMap(o.Object, "status", "initialization"); done != nil {
			return reconcile.Result{}, nil
		}
		return reconcile.Result{}, sync(ctx, o)
	}))
}

func merge(format string, values ...any) client.Patch {
	return client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, values...))
}

func (p providers) bootstrap(ctx context.Context, config *unstructured.Unstructured) error {
	return p.management.Status().Patch(ctx, config, merge(`{"status":{"dataSecretName":%q,"initialization":{"dataSecretCreated":true}}}`, config.GetName()))
}

func (p providers) provision(ctx context.Context, box *unstructured.Unstructured) error {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: box.GetName()}, Spec: corev1.NodeSpec{ProviderID: "box://" + box.GetName()}}
	if err := p.workload.Create(ctx, node); client.IgnoreAlreadyExists(err) != nil {
		return err
	}
	if err := p.management.Patch(ctx, box, merge(`{"spec":{"providerID":%q}}`, node.Spec.ProviderID)); err != nil {
		return err
	}
	return p.management.Status().Patch(ctx, box, merge(`{"status":{"initialization":{"provisioned":true}}}`))
}
