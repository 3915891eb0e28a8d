// Package hive models Hive's MachinePool controller for oVirt, before and after the fixes for
// HIVE-1789. It watches a hub cluster, and manages MachineSets in other clusters without
// watching them. See docs/cases/hive.md.
package hive

import (
	"context"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/hive/hivev1"
)

const (
	finalizer      = "hive.openshift.io/remotemachineset"
	readyCondition = "Ready"

	// Hive gets no events from a spoke, so it polls.
	pollWhileUnready = 10 * time.Minute
	pollWhileReady   = 30 * time.Minute
)

// Spokes reaches each managed cluster by the name of its ClusterDeployment.
type Spokes map[string]*rest.Config

// AddBuggy adds the faulty controller to a manager of the hub.
func AddBuggy(mgr manager.Manager, spokes Spokes) error { return add(mgr, spokes, generateBuggy) }

// AddFixed adds the fixed controller to a manager of the hub.
func AddFixed(mgr manager.Manager, spokes Spokes) error { return add(mgr, spokes, generateFixed) }

type reconciler struct {
	hub      client.Client
	spokes   Spokes
	generate generator
}

func add(mgr manager.Manager, spokes Spokes, generate generator) error {
	r := &reconciler{hub: mgr.GetClient(), spokes: spokes, generate: generate}
	return builder.ControllerManagedBy(mgr).Named("machinepool").
		For(&hivev1.MachinePool{}).
		Watches(&hivev1.ClusterDeployment{}, handler.EnqueueRequestsFromMapFunc(r.poolsOf)).
		// The controller-runtime of the time let a panic end the process.
		WithOptions(controller.Options{RecoverPanic: ptr.To(false)}).
		Complete(r)
}

func (r *reconciler) poolsOf(ctx context.Context, cluster client.Object) []reconcile.Request {
	var pools hivev1.MachinePoolList
	if err := r.hub.List(ctx, &pools, client.InNamespace(cluster.GetNamespace())); err != nil {
		log.FromContext(ctx).Error(err, "Cannot list MachinePools")
	}
	var requests []reconcile.Request
	for _, pool := range pools.Items {
		if pool.Spec.ClusterDeploymentRef.Name == cluster.GetName() {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&pool)})
		}
	}
	return requests
}

func (r *reconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	pool := &hivev1.MachinePool{}
	if err := r.hub.Get(ctx, req.NamespacedName, pool); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if pool.DeletionTimestamp != nil {
		return reconcile.Result{}, r.finalize(ctx, pool)
	}
	if len(pool.Status.Conditions) == 0 {
		meta.SetStatusCondition(&pool.Status.Conditions, metav1.Condition{Type: readyCondition, Status: metav1.ConditionUnknown, Reason: "Initialized"})
		return reconcile.Result{}, r.hub.Status().Update(ctx, pool)
	}
	if controllerutil.AddFinalizer(pool, finalizer) {
		return reconcile.Result{}, r.hub.Update(ctx, pool)
	}
	spoke, err := r.connect(ctx, pool)
	if spoke == nil {
		return reconcile.Result{}, err
	}
	wanted, err := r.generate(spoke.infraID, &pool.Spec)
	if err != nil {
		return reconcile.Result{}, err
	}
	set, err := spoke.sync(ctx, pool.Spec.Name, wanted)
	if err != nil {
		return reconcile.Result{}, err
	}
	return r.report(ctx, pool, hivev1.MachineSetStatus{Name: set.Name, Replicas: pool.Spec.Replicas, ReadyReplicas: set.Status.ReadyReplicas})
}

// connect returns the pool's cluster, or nil if there is no such cluster or it is not installed.
func (r *reconciler) connect(ctx context.Context, pool *hivev1.MachinePool) (*spoke, error) {
	var cluster hivev1.ClusterDeployment
	if err := r.hub.Get(ctx, client.ObjectKey{Namespace: pool.Namespace, Name: pool.Spec.ClusterDeploymentRef.Name}, &cluster); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if !cluster.Spec.Installed || cluster.Spec.ClusterMetadata == nil {
		return nil, nil
	}
	config := r.spokes[cluster.Name]
	if config == nil {
		return nil, fmt.Errorf("no credentials for cluster %q", cluster.Name)
	}
	remote, err := client.New(config, client.Options{Scheme: r.hub.Scheme()})
	if err != nil {
		return nil, err
	}
	return &spoke{client: remote, name: cluster.Spec.ClusterName, infraID: cluster.Spec.ClusterMetadata.InfraID}, nil
}

func (r *reconciler) report(ctx context.Context, pool *hivev1.MachinePool, set hivev1.MachineSetStatus) (reconcile.Result, error) {
	ready, poll := metav1.Condition{Type: readyCondition, Status: metav1.ConditionTrue, Reason: "MachinesReady"}, pollWhileReady
	if set.ReadyReplicas != set.Replicas {
		ready.Status, ready.Reason, poll = metav1.ConditionFalse, "MachinesNotReady", pollWhileUnready
	}
	before := pool.Status.DeepCopy()
	pool.Status.Replicas, pool.Status.MachineSets = set.Replicas, []hivev1.MachineSetStatus{set}
	meta.SetStatusCondition(&pool.Status.Conditions, ready)
	if !equality.Semantic.DeepEqual(before, &pool.Status) {
		if err := r.hub.Status().Update(ctx, pool); err != nil {
			return reconcile.Result{}, err
		}
	}
	return reconcile.Result{RequeueAfter: poll}, nil
}

func (r *reconciler) finalize(ctx context.Context, pool *hivev1.MachinePool) error {
	if !controllerutil.RemoveFinalizer(pool, finalizer) {
		return nil
	}
	spoke, err := r.connect(ctx, pool)
	if err != nil {
		return err
	}
	if spoke != nil {
		if err := spoke.clear(ctx, pool.Spec.Name); err != nil {
			return err
		}
	}
	return client.IgnoreNotFound(r.hub.Update(ctx, pool))
}
