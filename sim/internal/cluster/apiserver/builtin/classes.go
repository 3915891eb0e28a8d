package builtin

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/validation/path"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

// SystemPriorities are the values of the PriorityClasses that every real cluster has.
var SystemPriorities = map[string]int32{"system-cluster-critical": 2000000000, "system-node-critical": 2000001000}

var priorityClassKind = define(Kind{
	Resource: "priorityclasses", ShortNames: []string{"pc"},
	Columns: []table.Column{
		table.Name, table.Number("Value", "value"), table.Flag("Global-Default", "globalDefault"), table.Age, table.Text("PreemptionPolicy", "preemptionPolicy", ""),
	},
}, rulesOf[*schedulingv1.PriorityClass]{
	defaults:      func(c *schedulingv1.PriorityClass) { fillPointer(&c.PreemptionPolicy, corev1.PreemptLowerPriority) },
	prepareCreate: func(c *schedulingv1.PriorityClass) { c.Generation = 1 }, // It never rises.
	validate: func(p place, c *schedulingv1.PriorityClass) {
		const highest = 1_000_000_000
		if strings.HasPrefix(c.Name, "system-") {
			if _, known := SystemPriorities[c.Name]; !known {
				p.at("metadata", "name").forbidden("priority class names with 'system-' prefix are reserved for system use only. error: " +
					c.Name + " is not a known system priority class")
			}
		} else if c.Value > highest {
			p.at("value").forbidden(fmt.Sprint("maximum allowed value of a user defined priority is ", highest))
		}
		requiredOneOf(p.at("preemptionPolicy"), *c.PreemptionPolicy, corev1.PreemptLowerPriority, corev1.PreemptNever)
	},
	validateUpdate: func(p place, c, old *schedulingv1.PriorityClass) {
		if c.Value != old.Value {
			p.at("value").forbidden("may not be changed in an update.")
		}
		immutable(p.at("preemptionPolicy"), c.PreemptionPolicy, old.PreemptionPolicy)
	},
})

var ingressClassKind = define(Kind{
	Resource: "ingressclasses", generation: onSpec,
	Columns: []table.Column{table.Name, table.Text("Controller", "spec.controller", ""), table.Computed("Parameters", classParameters), table.Age},
}, rulesOf[*networkingv1.IngressClass]{
	defaults: func(c *networkingv1.IngressClass) {
		if c.Spec.Parameters != nil {
			fillPointer(&c.Spec.Parameters.Scope, networkingv1.IngressClassParametersReferenceScopeCluster)
		}
	},
	validate: func(p place, c *networkingv1.IngressClass) {
		p.add(validation.IsDomainPrefixedPath(p.at("spec", "controller").path, c.Spec.Controller)...)
		validateClassParameters(p.at("spec", "parameters"), c.Spec.Parameters)
	},
	validateUpdate: func(p place, c, old *networkingv1.IngressClass) {
		immutable(p.at("spec", "controller"), c.Spec.Controller, old.Spec.Controller)
		validateClassParameters(p.at("spec", "parameters"), c.Spec.Parameters)
	},
})

func validateClassParameters(p place, r *networkingv1.IngressClassParametersReference) {
	if r == nil {
		return
	}
	if r.APIGroup != nil {
		p.at("apiGroup").subdomain(*r.APIGroup)
	}
	if p.at("kind").present(r.Kind) {
		p.at("kind").each(r.Kind, path.IsValidPathSegmentName(r.Kind))
	}
	if p.at("name").present(r.Name) {
		p.at("name").each(r.Name, path.IsValidPathSegmentName(r.Name))
	}
	switch oneOf(p.at("scope"), *r.Scope, "Cluster", "Namespace"); {
	case *r.Scope == "Namespace" && r.Namespace == nil:
		p.at("namespace").required("`parameters.scope` is set to 'Namespace'")
	case *r.Scope == "Namespace":
		p.at("namespace").dnsLabel(*r.Namespace)
	case *r.Scope == "Cluster" && r.Namespace != nil:
		p.at("namespace").forbidden("`parameters.scope` is set to 'Cluster'")
	}
}

var runtimeClassKind = define(Kind{
	Resource: "runtimeclasses", CreateOnUpdate: true, NeedsVersion: true,
	Columns: []table.Column{table.Name, table.Text("Handler", "handler", ""), table.Age},
}, rulesOf[*nodev1.RuntimeClass]{
	validate: validateRuntimeClass,
	validateUpdate: func(p place, c, old *nodev1.RuntimeClass) {
		validateRuntimeClass(p, c)
		immutable(p.at("handler"), c.Handler, old.Handler)
	},
})

func validateRuntimeClass(p place, c *nodev1.RuntimeClass) {
	p.at("handler").dnsLabel(c.Handler)
	if c.Overhead != nil {
		validateResources(p.at("overhead"), corev1.ResourceRequirements{Limits: c.Overhead.PodFixed}, nil, validateContainerResourceName)
	}
	if s := c.Scheduling; s != nil {
		p.at("scheduling", "nodeSelector").labels(s.NodeSelector)
		validateTolerations(p.at("scheduling", "tolerations", "tolerations"), s.Tolerations)
		tolerations := seen[corev1.Toleration]{}
		for i, t := range s.Tolerations {
			if tolerations.again(corev1.Toleration{Key: t.Key, Operator: t.Operator, Value: t.Value, Effect: t.Effect}) {
				p.at("scheduling", "tolerations").index(i).duplicate(t)
			}
		}
	}
}
