package builtin

import (
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var deploymentKind = define(Kind{
	Resource: "deployments", Namespaced: true, ShortNames: []string{"deploy"},
	Categories: []string{"all"}, Subresources: []string{"scale", "status"}, generation: onSpecOrAnnotations,
	Columns: table.Workload("spec", table.ReadyReplicas,
		table.Typed("string", table.Number("Up-to-date", "status.updatedReplicas")), table.Typed("string", table.Number("Available", "status.availableReplicas"))),
}, rulesOf[*appsv1.Deployment]{
	defaults: func(d *appsv1.Deployment) {
		s := &d.Spec
		fillPointer(&s.Replicas, 1)
		fillPointer(&s.RevisionHistoryLimit, 10)
		fillPointer(&s.ProgressDeadlineSeconds, 600)
		fill(&s.Strategy.Type, appsv1.RollingUpdateDeploymentStrategyType)
		if s.Strategy.Type == appsv1.RollingUpdateDeploymentStrategyType {
			fillPointer(&s.Strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
			fillPointer(&s.Strategy.RollingUpdate.MaxUnavailable, intstr.FromString("25%"))
			fillPointer(&s.Strategy.RollingUpdate.MaxSurge, intstr.FromString("25%"))
		} else if rolling := s.Strategy.RollingUpdate; rolling != nil {
			fillPointer(&rolling.MaxUnavailable, intstr.FromInt32(0))
			fillPointer(&rolling.MaxSurge, intstr.FromInt32(0))
		}
		defaultPodSpec(&s.Template.Spec)
	},
	prepareCreate: func(d *appsv1.Deployment) { dropGatedFields(&d.Spec.Template.Spec) },
	prepareUpdate: func(d, _ *appsv1.Deployment) { dropGatedFields(&d.Spec.Template.Spec) },
	prepareStatus: func(d, old *appsv1.Deployment) { d.Labels, d.Status.TerminatingReplicas = old.Labels, nil },
	statusIgnores: [][]string{{"metadata", "labels"}},
	validate: func(p place, d *appsv1.Deployment) {
		validateDeployment(p.at("spec"), &d.Spec)
	},
	validateUpdate: func(p place, d, old *appsv1.Deployment) {
		validateDeployment(p.at("spec"), &d.Spec)
		immutable(p.at("spec", "selector"), d.Spec.Selector, old.Spec.Selector)
	},
	validateStatus: func(p place, d, old *appsv1.Deployment) {
		p, s := p.at("status"), &d.Status
		nonNegative(p.at("observedGeneration"), &s.ObservedGeneration)
		nonNegative(p.at("unavailableReplicas"), &s.UnavailableReplicas)
		validateReplicaCounts(p, s.Replicas, count{"updatedReplicas", s.UpdatedReplicas},
			count{"readyReplicas", s.ReadyReplicas}, count{"availableReplicas", s.AvailableReplicas})
		validateAvailable(p, s.AvailableReplicas, s.ReadyReplicas, "readyReplicas")
		validateCollisions(p, s.CollisionCount, old.Status.CollisionCount)
	},
	warnings: func(d *appsv1.Deployment) []string { return templateWarnings(&d.Spec.Template) },
	nameUse:  podNames,
})

var replicaSetKind = define(Kind{
	Resource: "replicasets", Namespaced: true, ShortNames: []string{"rs"},
	Categories: []string{"all"}, Subresources: []string{"scale", "status"}, generation: onSpec,
	Columns: replicaSetColumns,
}, rulesOf[*appsv1.ReplicaSet]{
	defaults: func(r *appsv1.ReplicaSet) {
		fillPointer(&r.Spec.Replicas, 1)
		defaultPodSpec(&r.Spec.Template.Spec)
	},
	prepareCreate: func(r *appsv1.ReplicaSet) { dropGatedFields(&r.Spec.Template.Spec) },
	prepareUpdate: func(r, _ *appsv1.ReplicaSet) { dropGatedFields(&r.Spec.Template.Spec) },
	prepareStatus: func(r, _ *appsv1.ReplicaSet) { r.Status.TerminatingReplicas = nil },
	validate: func(p place, r *appsv1.ReplicaSet) {
		validateReplicaSet(p.at("spec"), &r.Spec)
	},
	validateUpdate: func(p place, r, old *appsv1.ReplicaSet) {
		validateReplicaSet(p.at("spec"), &r.Spec)
		immutable(p.at("spec", "selector"), r.Spec.Selector, old.Spec.Selector)
	},
	validateStatus: func(p place, r, _ *appsv1.ReplicaSet) { validateReplicaStatus(p.at("status"), r.Status) },
	warnings:       func(r *appsv1.ReplicaSet) []string { return templateWarnings(&r.Spec.Template) },
	nameUse:        podNames,
})

func validateReplicaStatus(p place, s appsv1.ReplicaSetStatus) {
	nonNegative(p.at("observedGeneration"), &s.ObservedGeneration)
	validateReplicaCounts(p, s.Replicas, count{"fullyLabeledReplicas", s.FullyLabeledReplicas},
		count{"readyReplicas", s.ReadyReplicas}, count{"availableReplicas", s.AvailableReplicas})
	validateAvailable(p, s.AvailableReplicas, s.ReadyReplicas, "readyReplicas")
}

var replicationControllerKind = define(Kind{
	Resource: "replicationcontrollers", Namespaced: true,
	ShortNames: []string{"rc"}, Categories: []string{"all"}, Subresources: []string{"scale", "status"},
	OrphansByDefault: true, generation: onSpec,
	Columns: replicaSetColumns,
}, rulesOf[*corev1.ReplicationController]{
	defaults: func(r *corev1.ReplicationController) {
		fillPointer(&r.Spec.Replicas, 1)
		if t := r.Spec.Template; t != nil {
			defaultPodSpec(&t.Spec)
			if len(r.Spec.Selector) == 0 {
				r.Spec.Selector = t.Labels
			}
			if len(r.Labels) == 0 {
				r.Labels = t.Labels
			}
		}
	},
	prepareCreate: prepareController,
	prepareUpdate: func(r, _ *corev1.ReplicationController) { prepareController(r) },
	validate: func(p place, r *corev1.ReplicationController) {
		p, s := p.at("spec"), &r.Spec
		nonNegative(p.at("minReadySeconds"), &s.MinReadySeconds)
		if len(s.Selector) == 0 {
			p.at("selector").required("")
		}
		if nonNegative(p.at("replicas"), s.Replicas); s.Template == nil {
			p.at("template").required("")
			return
		}
		validateSelects(p.at("template"), labels.SelectorFromValidatedSet(s.Selector), s.Template)
		validateTemplate(p.at("template"), s.Template)
		validateLongRunning(p.at("template", "spec"), &s.Template.Spec, "ReplicationController")
	},
	validateStatus: func(p place, r, _ *corev1.ReplicationController) {
		s := r.Status
		validateReplicaStatus(p.at("status"), appsv1.ReplicaSetStatus{Replicas: s.Replicas, FullyLabeledReplicas: s.FullyLabeledReplicas,
			ReadyReplicas: s.ReadyReplicas, AvailableReplicas: s.AvailableReplicas, ObservedGeneration: s.ObservedGeneration})
	},
	fields: func(r *corev1.ReplicationController) fields.Set {
		return fields.Set{"status.replicas": strconv.Itoa(int(r.Status.Replicas))}
	},
})

var controllerRevisionKind = define(Kind{
	Resource: "controllerrevisions", Namespaced: true,
	Columns: []table.Column{table.Name, table.Computed("Controller", revisionOwner), table.Typed("string", table.Number("Revision", "revision")), table.Age},
}, rulesOf[*appsv1.ControllerRevision]{
	validate: func(p place, r *appsv1.ControllerRevision) {
		validateRevision(p, r)
	},
	validateUpdate: func(p place, r, old *appsv1.ControllerRevision) {
		validateRevision(p, r)
		if !sameJSON(r.Data.Raw, old.Data.Raw) {
			p.at("data").invalid(r.Data, immutableText)
		}
	},
})

func validateRevision(p place, r *appsv1.ControllerRevision) {
	if r.Data.Raw == nil && r.Data.Object == nil {
		p.at("data").required("data is mandatory")
	}
	nonNegative(p.at("revision"), &r.Revision)
}

func validateDeployment(p place, s *appsv1.DeploymentSpec) {
	nonNegative(p.at("replicas"), s.Replicas)
	validateReplicated(p, s.Selector, &s.Template)
	switch p, rolling := p.at("strategy"), s.Strategy.RollingUpdate; s.Strategy.Type {
	case appsv1.RecreateDeploymentStrategyType:
		if rolling != nil {
			p.at("rollingUpdate").forbidden("may not be specified when strategy `type` is 'Recreate'")
		}
	case appsv1.RollingUpdateDeploymentStrategyType:
		p := p.at("rollingUpdate")
		unavailable := p.at("maxUnavailable").countOrPercent(*rolling.MaxUnavailable)
		if surge := p.at("maxSurge").countOrPercent(*rolling.MaxSurge); unavailable == 0 && surge == 0 {
			p.at("maxUnavailable").invalid(*rolling.MaxUnavailable, "may not be 0 when `maxSurge` is 0")
		}
		p.at("maxUnavailable").atMost100Percent(*rolling.MaxUnavailable)
	default:
		p.add(field.NotSupported(p.path, quoted(s.Strategy), []string{"Recreate", "RollingUpdate"}))
	}
	nonNegative(p.at("minReadySeconds"), &s.MinReadySeconds)
	nonNegative(p.at("revisionHistoryLimit"), s.RevisionHistoryLimit)
	nonNegative(p.at("progressDeadlineSeconds"), s.ProgressDeadlineSeconds)
	if deadline := s.ProgressDeadlineSeconds; deadline != nil && *deadline <= s.MinReadySeconds {
		p.at("progressDeadlineSeconds").invalid(deadline, "must be greater than minReadySeconds")
	}
}

func validateReplicaSet(p place, s *appsv1.ReplicaSetSpec) {
	nonNegative(p.at("replicas"), s.Replicas)
	nonNegative(p.at("minReadySeconds"), &s.MinReadySeconds)
	validateReplicated(p, s.Selector, &s.Template)
}

// validateReplicated checks the selector and template of a Deployment or ReplicaSet.
func validateReplicated(spec place, s *metav1.LabelSelector, t *corev1.PodTemplateSpec) {
	validateOwnerSelector(spec.at("selector"), s, "deployment")
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		spec.at("selector").invalid(s, "invalid label selector")
		return
	}
	validateSelects(spec.at("template"), selector, t)
	validateTemplate(spec.at("template"), t)
	validateLongRunning(spec.at("template", "spec"), &t.Spec, "ReplicaSet")
}

func validateOwnerSelector(p place, s *metav1.LabelSelector, owner string) {
	if s == nil {
		p.required("")
		return
	}
	p.selector(s)
	if len(s.MatchLabels)+len(s.MatchExpressions) == 0 {
		p.invalid(s, "empty selector is invalid for "+owner)
	}
}

func validateSelects(template place, selector labels.Selector, t *corev1.PodTemplateSpec) {
	if !selector.Matches(labels.Set(t.Labels)) {
		template.at("metadata", "labels").invalid(t.Labels, "`selector` does not match template `labels`")
	}
}

func validateLongRunning(p place, s *corev1.PodSpec, owner string) {
	oneOf(p.at("restartPolicy"), s.RestartPolicy, corev1.RestartPolicyAlways)
	if s.ActiveDeadlineSeconds != nil {
		p.at("activeDeadlineSeconds").forbidden(fmt.Sprintf("activeDeadlineSeconds in %s is not Supported", owner))
	}
}

// count is a number in a status, with the name of its field.
type count struct {
	name string
	n    int32
}

func validateCounts(p place, counts ...count) {
	for _, c := range counts {
		nonNegative(p.at(c.name), &c.n)
	}
}

func validateReplicaCounts(p place, replicas int32, parts ...count) {
	nonNegative(p.at("replicas"), &replicas)
	validateCounts(p, parts...)
	for _, c := range parts {
		if c.n > replicas {
			p.at(c.name).invalid(c.n, "cannot be greater than status.replicas")
		}
	}
}

func validateAvailable(p place, available, ready int32, readyName string) {
	if available > ready {
		p.at("availableReplicas").invalid(available, "cannot be greater than "+readyName)
	}
}

func validateCollisions(p place, n, old *int32) {
	nonNegative(p.at("collisionCount"), n)
	if old != nil && (n == nil || *n < *old) {
		p.at("collisionCount").invalid(ptr.Deref(n, 0), "cannot be decremented")
	}
}

var replicaSetColumns = table.Workload("spec", table.Number("Desired", "spec.replicas"), table.Number("Current", "status.replicas"), table.Number("Ready", "status.readyReplicas"))

func prepareController(r *corev1.ReplicationController) {
	if r.Spec.Template != nil {
		dropGatedFields(&r.Spec.Template.Spec)
	}
}
