// Package cpms models OpenShift's control-plane-machine-set operator for AWS as it was before
// 4.12 shipped, when a repeated failure domain pushed a master out of its zone, and its fix.
// See docs/cases/cpms-failure-domains.md.
package cpms

import (
	"cmp"
	"context"
	"slices"

	machinev1 "github.com/openshift/api/machine/v1"
	machinev1beta1 "github.com/openshift/api/machine/v1beta1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/controllers/machineapi"
)

// singleton is the only ControlPlaneMachineSet that the operator heeds.
var singleton = client.ObjectKey{Namespace: machineapi.Namespace, Name: "cluster"}

// A release is the part of the operator that the fix changed.
type release struct {
	// list gives the domains to write in a generated set.
	list func(ofMachineSets, ofMasters []domain) []domain
	// order gives the listed domains in the order in which they fill the slots.
	order func(listed []domain) []domain
}

var (
	buggy = release{
		list:  func(ofMachineSets, _ []domain) []domain { return ofMachineSets },
		order: sorted,
	}
	fixed = release{
		list: func(ofMachineSets, ofMasters []domain) []domain {
			return distinct(slices.Concat(ofMachineSets, ofMasters))
		},
		order: distinct,
	}
)

// AddBuggy adds the faulty generator and main controller.
func AddBuggy(mgr manager.Manager) error { return add(mgr, buggy) }

// AddFixed adds the fixed generator and main controller.
func AddFixed(mgr manager.Manager) error { return add(mgr, fixed) }

func add(mgr manager.Manager, r release) error {
	if err := watch(mgr, "controlplanemachineset-generator", &generator{release: r, client: mgr.GetClient()}); err != nil {
		return err
	}
	return watch(mgr, "controlplanemachineset", &roller{release: r, client: mgr.GetClient(), live: mgr.GetAPIReader()})
}

// watch reconciles the singleton when it or a master changes.
func watch(mgr manager.Manager, name string, r reconcile.Reconciler) error {
	fromMaster := func(_ context.Context, m client.Object) []reconcile.Request {
		if m.GetLabels()[machineapi.RoleLabel] != "master" {
			return nil
		}
		return []reconcile.Request{{NamespacedName: singleton}}
	}
	return builder.ControllerManagedBy(mgr).Named(name).
		For(&machinev1.ControlPlaneMachineSet{}).
		Watches(&machinev1beta1.Machine{}, handler.EnqueueRequestsFromMapFunc(fromMaster)).
		Complete(r)
}

// listMasters returns the control plane's Machines, oldest first.
func listMasters(ctx context.Context, from client.Reader) ([]machinev1beta1.Machine, error) {
	var list machinev1beta1.MachineList
	err := from.List(ctx, &list, client.InNamespace(machineapi.Namespace), client.MatchingLabels{machineapi.RoleLabel: "master"})
	slices.SortFunc(list.Items, func(a, b machinev1beta1.Machine) int { return byAge(&a, &b) })
	return list.Items, err
}

// byAge orders objects oldest first, and those of one second by name.
func byAge(a, b client.Object) int {
	return cmp.Or(a.GetCreationTimestamp().Compare(b.GetCreationTimestamp().Time), cmp.Compare(a.GetName(), b.GetName()))
}
