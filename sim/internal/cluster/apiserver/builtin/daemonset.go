package builtin

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var daemonSetKind = define(Kind{
	Resource: "daemonsets", Namespaced: true, ShortNames: []string{"ds"},
	Categories: []string{"all"}, Subresources: []string{"status"}, generation: onSpec,
	Columns: table.Workload("spec", table.Number("Desired", "status.desiredNumberScheduled"), table.Number("Current", "status.currentNumberScheduled"),
		table.Number("Ready", "status.numberReady"), table.Number("Up-to-date", "status.updatedNumberScheduled"),
		table.Number("Available", "status.numberAvailable"), table.Selector("Node Selector", "spec.template.spec.nodeSelector")),
}, rulesOf[*appsv1.DaemonSet]{
	defaults: func(d *appsv1.DaemonSet) {
		s := &d.Spec
		setTemplateGeneration(d, templateGeneration(d))
		fillPointer(&s.RevisionHistoryLimit, 10)
		fill(&s.UpdateStrategy.Type, appsv1.RollingUpdateDaemonSetStrategyType)
		if s.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
			fillPointer(&s.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateDaemonSet{})
		}
		if rolling := s.UpdateStrategy.RollingUpdate; rolling != nil {
			if s.UpdateStrategy.Type == appsv1.RollingUpdateDaemonSetStrategyType {
				fillPointer(&rolling.MaxUnavailable, intstr.FromInt32(1))
			}
			fillPointer(&rolling.MaxUnavailable, intstr.FromInt32(0))
			fillPointer(&rolling.MaxSurge, intstr.FromInt32(0))
		}
		defaultPodSpec(&s.Template.Spec)
	},
	prepareCreate: func(d *appsv1.DaemonSet) {
		dropGatedFields(&d.Spec.Template.Spec)
		setTemplateGeneration(d, max(1, templateGeneration(d)))
	},
	prepareUpdate: func(d, old *appsv1.DaemonSet) {
		dropGatedFields(&d.Spec.Template.Spec)
		generation := templateGeneration(old)
		if !same(&d.Spec.Template, &old.Spec.Template) {
			generation++
		}
		setTemplateGeneration(d, generation)
	},
	prepareStatus: func(d, old *appsv1.DaemonSet) { setTemplateGeneration(d, templateGeneration(old)) },
	validate: func(p place, d *appsv1.DaemonSet) {
		validateDaemonSet(p.at("spec"), &d.Spec)
	},
	validateUpdate: func(p place, d, old *appsv1.DaemonSet) {
		immutable(p.at("spec", "selector"), d.Spec.Selector, old.Spec.Selector)
		validateDaemonSet(p.at("spec"), &d.Spec)
	},
	validateStatus: func(p place, d, old *appsv1.DaemonSet) {
		p, s := p.at("status"), &d.Status
		validateCounts(p, count{"currentNumberScheduled", s.CurrentNumberScheduled}, count{"numberMisscheduled", s.NumberMisscheduled},
			count{"desiredNumberScheduled", s.DesiredNumberScheduled}, count{"numberReady", s.NumberReady},
			count{"updatedNumberScheduled", s.UpdatedNumberScheduled}, count{"numberAvailable", s.NumberAvailable},
			count{"numberUnavailable", s.NumberUnavailable})
		nonNegative(p.at("observedGeneration"), &s.ObservedGeneration)
		validateCollisions(p, s.CollisionCount, old.Status.CollisionCount)
	},
	warnings: func(d *appsv1.DaemonSet) []string { return templateWarnings(&d.Spec.Template) },
})

// The server counts a DaemonSet's templates in an annotation, which no client can change or remove.
func templateGeneration(d *appsv1.DaemonSet) int64 {
	n, _ := strconv.ParseInt(d.Annotations[appsv1.DeprecatedTemplateGeneration], 10, 64) // None counts as 0.
	return n
}

func setTemplateGeneration(d *appsv1.DaemonSet, n int64) {
	metav1.SetMetaDataAnnotation(&d.ObjectMeta, appsv1.DeprecatedTemplateGeneration, strconv.FormatInt(n, 10))
}

func validateDaemonSet(p place, s *appsv1.DaemonSetSpec) {
	p.at("selector").selector(s.Selector)
	if selector, err := metav1.LabelSelectorAsSelector(s.Selector); err == nil {
		validateSelects(p.at("template"), selector, &s.Template)
		if s.Selector != nil && selector.Empty() {
			p.at("selector").invalid(s.Selector, "empty selector is invalid for daemonset")
		}
	}
	validateTemplate(p.at("template"), &s.Template)
	validateLongRunning(p.at("template", "spec"), &s.Template.Spec, "DaemonSet")
	nonNegative(p.at("minReadySeconds"), &s.MinReadySeconds)
	switch p, rolling := p.at("updateStrategy"), s.UpdateStrategy.RollingUpdate; s.UpdateStrategy.Type {
	case appsv1.OnDeleteDaemonSetStrategyType:
	case appsv1.RollingUpdateDaemonSetStrategyType:
		maxUnavailable, maxSurge := p.at("rollingUpdate", "maxUnavailable"), p.at("rollingUpdate", "maxSurge")
		unavailable, surge := maxUnavailable.countOrPercent(*rolling.MaxUnavailable), maxSurge.countOrPercent(*rolling.MaxSurge)
		maxUnavailable.atMost100Percent(*rolling.MaxUnavailable)
		maxSurge.atMost100Percent(*rolling.MaxSurge)
		if unavailable != 0 && surge != 0 {
			maxSurge.invalid(*rolling.MaxSurge, "may not be set when maxUnavailable is non-zero")
		} else if unavailable == 0 && surge == 0 {
			maxUnavailable.required("cannot be 0 when maxSurge is 0")
		}
	default:
		p.add(field.NotSupported(p.path, quoted(s.UpdateStrategy), []string{"RollingUpdate", "OnDelete"}))
	}
	nonNegative(p.at("revisionHistoryLimit"), s.RevisionHistoryLimit)
}
