package builtin

import (
	"slices"
	"strconv"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	netutils "k8s.io/utils/net"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var namespaceKind = define(Kind{
	Resource: "namespaces", ShortNames: []string{"ns"},
	Verbs:        []string{"create", "delete", "get", "list", "patch", "update", "watch"},
	Subresources: []string{"finalize", "status"}, ReturnsDeleted: true,
	ValidateName: apivalidation.ValidateNamespaceName,
	Columns:      []table.Column{table.Name, table.Text("Status", "status.phase", ""), table.Age},
}, rulesOf[*corev1.Namespace]{
	defaults: func(n *corev1.Namespace) {
		fill(&n.Status.Phase, corev1.NamespaceActive)
		labelWithName(n)
	},
	prepareCreate: func(n *corev1.Namespace) {
		n.Status.Phase = corev1.NamespaceActive
		labelWithName(n) // A generated name was not known before.
		if !slices.Contains(n.Spec.Finalizers, corev1.FinalizerKubernetes) {
			n.Spec.Finalizers = append(n.Spec.Finalizers, corev1.FinalizerKubernetes)
		}
	},
	prepareUpdate: func(n, old *corev1.Namespace) { n.Spec.Finalizers = old.Spec.Finalizers },
	validate: func(p place, n *corev1.Namespace) {
		for _, finalizer := range n.Spec.Finalizers {
			validateFinalizer(p.at("spec", "finalizers"), string(finalizer))
		}
	},
	validateStatus: func(p place, n, _ *corev1.Namespace) {
		if n.DeletionTimestamp == nil && n.Status.Phase != corev1.NamespaceActive {
			p.at("status", "Phase").invalid(n.Status.Phase, "may only be 'Active' if `deletionTimestamp` is empty")
		}
		if n.DeletionTimestamp != nil && n.Status.Phase != corev1.NamespaceTerminating {
			p.at("status", "Phase").invalid(n.Status.Phase, "may only be 'Terminating' if `deletionTimestamp` is not empty")
		}
	},
	fields: func(n *corev1.Namespace) fields.Set { return fields.Set{"status.phase": string(n.Status.Phase)} },
})

func labelWithName(n *corev1.Namespace) {
	if n.Name != "" {
		metav1.SetMetaDataLabel(&n.ObjectMeta, corev1.LabelMetadataName, n.Name)
	}
}

func validateFinalizer(p place, name string) {
	p.qualifiedName(name)
	standard := name == string(corev1.FinalizerKubernetes) || name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
	if !standard && !strings.Contains(name, "/") {
		p.invalid(name, "name is neither a standard finalizer name nor is it fully qualified")
	}
}

var nodeKind = define(Kind{
	Resource: "nodes", ShortNames: []string{"no"}, Subresources: []string{"proxy", "status"},
	Columns: []table.Column{
		table.Name, table.Computed("Status", nodeStatus), table.Computed("Roles", nodeRoles), table.Age, table.Text("Version", "status.nodeInfo.kubeletVersion", ""),
		nodeAddress("Internal-IP", corev1.NodeInternalIP), nodeAddress("External-IP", corev1.NodeExternalIP),
		table.Wide(table.Text("OS-Image", "status.nodeInfo.osImage", "<unknown>")), table.Wide(table.Text("Kernel-Version", "status.nodeInfo.kernelVersion", "<unknown>")),
		table.Wide(table.Text("Container-Runtime", "status.nodeInfo.containerRuntimeVersion", "<unknown>")),
	},
}, rulesOf[*corev1.Node]{
	keepsStatusOnCreate: true,
	defaults: func(n *corev1.Node) {
		if n.Status.Allocatable == nil {
			fillAllocatable(n)
		}
		roundUp(n.Status.Capacity, n.Status.Allocatable)
		// Where the two disagree, podCIDR wins: an old client knows only that one.
		switch s := &n.Spec; {
		case s.PodCIDR != "" && (len(s.PodCIDRs) == 0 || s.PodCIDRs[0] != s.PodCIDR):
			s.PodCIDRs = []string{s.PodCIDR}
		case len(s.PodCIDRs) > 0:
			s.PodCIDR = s.PodCIDRs[0]
		}
	},
	// An empty list is not stored, and so gets the default when the Node is read back.
	prepareCreate: prepareNode,
	prepareUpdate: func(n, _ *corev1.Node) { n.Spec.ConfigSource = nil },
	prepareStatus: func(n, _ *corev1.Node) { prepareNode(n) },
	validate: func(p place, n *corev1.Node) {
		validateNode(p, n)
		validateSwap(p, n)
	},
	validateUpdate: func(p place, n, old *corev1.Node) {
		validateNodeUpdate(p, n, old)
		validateSwap(p, n)
	},
	validateStatus: validateNodeUpdate,
	fields: func(n *corev1.Node) fields.Set {
		return fields.Set{"spec.unschedulable": strconv.FormatBool(n.Spec.Unschedulable)}
	},
})

// prepareNode also drops what is left of the kubelet's dynamic configuration.
func prepareNode(n *corev1.Node) {
	fillAllocatable(n)
	n.Spec.ConfigSource, n.Status.Config = nil, nil
}

func fillAllocatable(n *corev1.Node) {
	if len(n.Status.Allocatable) == 0 {
		n.Status.Allocatable = n.Status.Capacity.DeepCopy()
	}
}

func validateNode(p place, n *corev1.Node) {
	taints := seen[corev1.Taint]{}
	for i, taint := range n.Spec.Taints {
		p := p.at("metadata", "taints").index(i)
		p.at("key").qualifiedName(taint.Key)
		if problems := validation.IsValidLabelValue(taint.Value); len(problems) > 0 {
			p.at("value").invalid(taint.Value, strings.Join(problems, ";"))
		}
		requiredOneOf(p.at("effect"), taint.Effect, taintEffects...)
		if taints.again(corev1.Taint{Key: taint.Key, Effect: taint.Effect}) {
			err := field.Duplicate(p.path, quoted(taint))
			err.Detail = "taints must be unique by key and effect pair"
			p.add(err)
		}
	}
	for _, name := range sortedKeys(n.Status.Capacity) {
		validateQuantity(p.at("status", "capacity", string(name)), name, n.Status.Capacity[name])
	}
	for _, name := range sortedKeys(n.Status.Allocatable) {
		validateQuantity(p.at("status", "allocatable", string(name)), name, n.Status.Allocatable[name])
	}
	for i, cidr := range n.Spec.PodCIDRs {
		p.at("spec", "podCIDRs").index(i).cidr(cidr)
	}
	if dual, err := netutils.IsDualStackCIDRStrings(n.Spec.PodCIDRs); len(n.Spec.PodCIDRs) > 1 && err == nil && (!dual || len(n.Spec.PodCIDRs) > 2) {
		p.at("spec", "podCIDRs").invalid(n.Spec.PodCIDRs, "may specify no more than one CIDR for each IP family")
	}
}

// validateSwap is not asked of a write to the status, so a bad value can hold up later writes.
func validateSwap(p place, n *corev1.Node) {
	if swap := n.Status.NodeInfo.Swap; swap != nil && ptr.Deref(swap.Capacity, 1) <= 0 {
		p.at("metadata", "nodeSwapStatus", "capacity").invalid(*swap.Capacity, "must be greater than zero")
	}
}

func validateNodeUpdate(p place, n, old *corev1.Node) {
	validateNode(p, n)
	addresses := seen[corev1.NodeAddress]{}
	for i, address := range n.Status.Addresses {
		if addresses.again(address) {
			p.at("status", "addresses").index(i).duplicate(address)
		}
	}
	if len(old.Spec.PodCIDRs) > 0 && !slices.Equal(n.Spec.PodCIDRs, old.Spec.PodCIDRs) {
		p.at("spec", "podCIDRs").forbidden(`node updates may not change podCIDR except from "" to valid`)
	}
	if n.Spec.DoNotUseExternalID != old.Spec.DoNotUseExternalID {
		p.at("spec", "externalID").forbidden("may not be updated")
	}
	if old.Spec.ProviderID != "" && n.Spec.ProviderID != old.Spec.ProviderID {
		p.at("spec", "providerID").forbidden(`node updates may not change providerID except from "" to valid`)
	}
}

var leaseKind = define(Kind{
	Resource: "leases", Namespaced: true, CreateOnUpdate: true, NeedsVersion: true,
	Columns: []table.Column{table.Name, table.Text("Holder", "spec.holderIdentity", ""), table.Age},
}, rulesOf[*coordinationv1.Lease]{
	// Coordinated leader election is behind a feature gate that is off.
	prepareCreate: func(l *coordinationv1.Lease) { l.Spec.Strategy, l.Spec.PreferredHolder = nil, nil },
	prepareUpdate: func(l, _ *coordinationv1.Lease) { l.Spec.Strategy, l.Spec.PreferredHolder = nil, nil },
	validate: func(p place, l *coordinationv1.Lease) {
		if seconds := l.Spec.LeaseDurationSeconds; seconds != nil && *seconds <= 0 {
			p.at("spec", "leaseDurationSeconds").invalid(seconds, "must be greater than 0")
		}
		nonNegative(p.at("spec", "leaseTransitions"), l.Spec.LeaseTransitions)
	},
})

// now has the precision that an object keeps.
func now() metav1.Time { return metav1.Now().Rfc3339Copy() }
