package builtin

import (
	"fmt"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var autoscalerKind = define(Kind{
	Resource: "horizontalpodautoscalers", Namespaced: true,
	ShortNames: []string{"hpa"}, Categories: []string{"all"}, Subresources: []string{"status"},
	Columns: []table.Column{
		table.Name, table.Pair("Reference", "spec.scaleTargetRef.kind", "spec.scaleTargetRef.name"), table.Computed("Targets", autoscalerTargets),
		table.Text("MinPods", "spec.minReplicas", "<unset>"), table.Typed("string", table.Number("MaxPods", "spec.maxReplicas")),
		table.Typed("string", table.Number("Replicas", "status.currentReplicas")), table.Age,
	},
}, rulesOf[*autoscalingv2.HorizontalPodAutoscaler]{
	defaults:      defaultAutoscaler,
	prepareCreate: dropTolerance,
	prepareUpdate: func(a, _ *autoscalingv2.HorizontalPodAutoscaler) { dropTolerance(a) },
	validate: func(p place, a *autoscalingv2.HorizontalPodAutoscaler) {
		validateAutoscaler(p.at("spec"), &a.Spec)
	},
	validateStatus: func(p place, a, _ *autoscalingv2.HorizontalPodAutoscaler) {
		validateCounts(p.at("status"), count{"currentReplicas", a.Status.CurrentReplicas}, count{"desiredReplicas", a.Status.DesiredReplicas})
	},
})

// An object of v1 is then converted, and meets the rules above.
var autoscalerV1Kind = define(Kind{
	Resource: "horizontalpodautoscalers", Namespaced: true,
	ShortNames: []string{"hpa"}, Categories: []string{"all"}, Subresources: []string{"status"},
}, rulesOf[*autoscalingv1.HorizontalPodAutoscaler]{
	defaults: func(a *autoscalingv1.HorizontalPodAutoscaler) { fillPointer(&a.Spec.MinReplicas, 1) },
})

func defaultAutoscaler(a *autoscalingv2.HorizontalPodAutoscaler) {
	s := &a.Spec
	fillPointer(&s.MinReplicas, 1)
	if len(s.Metrics) == 0 {
		s.Metrics = []autoscalingv2.MetricSpec{{
			Type: autoscalingv2.ResourceMetricSourceType,
			Resource: &autoscalingv2.ResourceMetricSource{
				Name:   corev1.ResourceCPU,
				Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: new(int32(80))},
			},
		}}
	}
	if s.Behavior == nil {
		return
	}
	doubling := autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PercentScalingPolicy, Value: 100, PeriodSeconds: 15}
	defaultScaling(&s.Behavior.ScaleUp, autoscalingv2.HPAScalingPolicy{Type: autoscalingv2.PodsScalingPolicy, Value: 4, PeriodSeconds: 15}, doubling)
	fillPointer(&s.Behavior.ScaleUp.StabilizationWindowSeconds, 0)
	defaultScaling(&s.Behavior.ScaleDown, doubling)
}

func defaultScaling(field **autoscalingv2.HPAScalingRules, policies ...autoscalingv2.HPAScalingPolicy) {
	fillPointer(field, autoscalingv2.HPAScalingRules{})
	rules := *field
	fillPointer(&rules.SelectPolicy, autoscalingv2.MaxChangePolicySelect)
	if rules.Policies == nil {
		rules.Policies = policies
	}
}

// dropTolerance removes a field whose feature gate is off.
func dropTolerance(a *autoscalingv2.HorizontalPodAutoscaler) {
	if b := a.Spec.Behavior; b != nil && b.ScaleUp != nil && b.ScaleDown != nil {
		b.ScaleUp.Tolerance, b.ScaleDown.Tolerance = nil, nil
	}
}

func validateAutoscaler(p place, s *autoscalingv2.HorizontalPodAutoscalerSpec) {
	if s.MinReplicas != nil && *s.MinReplicas < 1 {
		p.at("minReplicas").invalid(*s.MinReplicas, "must be greater than or equal to 1")
	}
	if s.MaxReplicas < 1 {
		p.at("maxReplicas").invalid(s.MaxReplicas, "must be greater than 0")
	}
	if s.MinReplicas != nil && s.MaxReplicas < *s.MinReplicas {
		p.at("maxReplicas").invalid(s.MaxReplicas, "must be greater than or equal to `minReplicas`")
	}
	target := s.ScaleTargetRef
	validateTargetRef(p.at("scaleTargetRef"), target)
	if gv, err := schema.ParseGroupVersion(target.APIVersion); err == nil && gv.Group == "" && target.Kind != "ReplicationController" {
		p.at("scaleTargetRef", "apiVersion").invalid(target.APIVersion, "apiVersion must specify API group")
	}
	wakes := false
	for i, metric := range s.Metrics {
		validateMetric(p.at("metrics").index(i), metric)
		wakes = wakes || metric.Type == autoscalingv2.ObjectMetricSourceType || metric.Type == autoscalingv2.ExternalMetricSourceType
	}
	if s.MinReplicas != nil && *s.MinReplicas == 0 && !wakes {
		p.at("metrics").forbidden("must specify at least one Object or External metric to support scaling to zero replicas")
	}
	if s.Behavior != nil {
		validateScaling(p.at("behavior", "scaleUp"), s.Behavior.ScaleUp)
		validateScaling(p.at("behavior", "scaleDown"), s.Behavior.ScaleDown)
	}
}

func validateTargetRef(p place, ref autoscalingv2.CrossVersionObjectReference) {
	validateSegment(p.at("kind"), ref.Kind)
	validateSegment(p.at("name"), ref.Name)
	if _, err := schema.ParseGroupVersion(ref.APIVersion); err != nil {
		p.at("apiVersion").invalid(ref.APIVersion, err.Error())
	}
}

func validateMetric(p place, m autoscalingv2.MetricSpec) {
	if m.Type == "" {
		p.at("type").required("must specify a metric source type")
	}
	oneOf(p.at("type"), m.Type, "ContainerResource", "External", "Object", "Pods", "Resource")
	sources := []struct {
		name     string
		kind     autoscalingv2.MetricSourceType
		set      bool
		validate func(place)
	}{
		{"object", "Object", m.Object != nil, func(p place) { validateObjectMetric(p, m.Object) }},
		{"external", "External", m.External != nil, func(p place) { validateExternalMetric(p, m.External) }},
		{"pods", "Pods", m.Pods != nil, func(p place) { validatePodsMetric(p, m.Pods) }},
		{"resource", "Resource", m.Resource != nil, func(p place) { validateResourceMetric(p, m.Resource.Name, m.Resource.Target) }},
		{"containerResource", "ContainerResource", m.ContainerResource != nil, func(p place) { validateContainerMetric(p, m.ContainerResource) }},
	}
	set := 0
	for _, source := range sources {
		if source.set {
			if set++; set == 1 {
				source.validate(p.at(source.name))
			}
		}
	}
	for _, source := range sources {
		if source.kind == m.Type && !source.set {
			p.at(source.name).required("must populate information for the given metric source")
		}
		if source.kind != m.Type && source.set && set > 1 {
			p.at(source.name).forbidden("must populate the given metric source only")
		}
	}
}

func validateObjectMetric(p place, m *autoscalingv2.ObjectMetricSource) {
	validateTargetRef(p.at("describedObject"), m.DescribedObject)
	validateNamedMetric(p, m.Metric, m.Target)
	if m.Target.Value == nil && m.Target.AverageValue == nil {
		p.at("target", "averageValue").required("must set either a target value or averageValue")
	}
}

func validateExternalMetric(p place, m *autoscalingv2.ExternalMetricSource) {
	validateNamedMetric(p, m.Metric, m.Target)
	switch countTrue(m.Target.Value != nil, m.Target.AverageValue != nil) {
	case 0:
		p.at("target", "averageValue").required("must set either a target value for metric or a per-pod target")
	case 2:
		p.at("target", "value").forbidden("may not set both a target value for metric and a per-pod target")
	}
}

func validatePodsMetric(p place, m *autoscalingv2.PodsMetricSource) {
	validateNamedMetric(p, m.Metric, m.Target)
	if m.Target.AverageValue == nil {
		p.at("target", "averageValue").required("must specify a positive target averageValue")
	}
}

func validateContainerMetric(p place, m *autoscalingv2.ContainerResourceMetricSource) {
	if m.Name != "" {
		validateContainerResourceName(p.at("name"), m.Name)
	}
	if m.Container == "" {
		p.at("container").required("must specify a container")
	} else {
		p.at("container").dnsLabel(m.Container)
	}
	validateResourceMetric(p, m.Name, m.Target)
}

func validateResourceMetric(p place, name corev1.ResourceName, target autoscalingv2.MetricTarget) {
	if name == "" {
		p.at("name").required("must specify a resource name")
	}
	validateMetricTarget(p.at("target"), target)
	switch countTrue(target.AverageUtilization != nil, target.AverageValue != nil) {
	case 0:
		p.at("target", "averageUtilization").required("must set either a target raw value or a target utilization")
	case 2:
		p.at("target", "averageValue").forbidden("may not set both a target raw value and a target utilization")
	}
}

func validateNamedMetric(p place, id autoscalingv2.MetricIdentifier, target autoscalingv2.MetricTarget) {
	if id.Name == "" {
		p.at("metric", "name").required("must specify a metric name")
	}
	p.at("metric", "name").each(id.Name, pathSegmentName(id.Name, false))
	validateMetricTarget(p.at("target"), target)
}

func validateMetricTarget(p place, t autoscalingv2.MetricTarget) {
	if t.Type == "" {
		p.at("type").required("must specify a metric target type")
	}
	if t.Type != autoscalingv2.UtilizationMetricType && t.Type != autoscalingv2.ValueMetricType && t.Type != autoscalingv2.AverageValueMetricType {
		p.at("type").invalid(t.Type, "must be either Utilization, Value, or AverageValue")
	}
	if t.Value != nil && t.Value.Sign() <= 0 {
		p.at("value").invalid(t.Value, "must be positive")
	}
	if t.AverageValue != nil && t.AverageValue.Sign() <= 0 {
		p.at("averageValue").invalid(t.AverageValue, "must be positive")
	}
	if t.AverageUtilization != nil && *t.AverageUtilization < 1 {
		p.at("averageUtilization").invalid(t.AverageUtilization, "must be greater than 0")
	}
}

func validateScaling(p place, rules *autoscalingv2.HPAScalingRules) {
	const maxWindow, maxPeriod = 3600, 1800
	if rules == nil {
		return
	}
	if window := rules.StabilizationWindowSeconds; window != nil && *window < 0 {
		p.at("stabilizationWindowSeconds").invalid(window, "must be greater than or equal to zero")
	} else if window != nil && *window > maxWindow {
		p.at("stabilizationWindowSeconds").invalid(window, fmt.Sprint("must be less than or equal to ", maxWindow))
	}
	optionalOneOf(p.at("selectPolicy"), rules.SelectPolicy, "Disabled", "Max", "Min")
	if len(rules.Policies) == 0 {
		p.at("policies").required("must specify at least one Policy")
	}
	for i, policy := range rules.Policies {
		p := p.at("policies").index(i)
		oneOf(p.at("type"), policy.Type, "Percent", "Pods")
		if policy.Value <= 0 {
			p.at("value").invalid(policy.Value, "must be greater than zero")
		}
		if policy.PeriodSeconds <= 0 {
			p.at("periodSeconds").invalid(policy.PeriodSeconds, "must be greater than zero")
		} else if policy.PeriodSeconds > maxPeriod {
			p.at("periodSeconds").invalid(policy.PeriodSeconds, fmt.Sprint("must be less than or equal to ", maxPeriod))
		}
	}
}

// ScaleColumns are those of the scale subresource.
var ScaleColumns = []table.Column{table.Text("Name", "metadata.name", ""), table.Number("Desired", "spec.replicas"), table.Number("Available", "status.replicas"), table.Age}
