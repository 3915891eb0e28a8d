package apiserver

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/managed"
)

// eventFields pairs the names in a core Event with those in events.k8s.io.
var eventFields = [][2]string{
	{"message", "note"}, {"involvedObject", "regarding"}, {"reportingComponent", "reportingController"},
	{"source", "deprecatedSource"}, {"count", "deprecatedCount"},
	{"firstTimestamp", "deprecatedFirstTimestamp"}, {"lastTimestamp", "deprecatedLastTimestamp"},
}

// convertBuiltin converts between the versions of a built-in kind. It consumes body.
func convertBuiltin(body map[string]any, from, to *resource) (map[string]any, error) {
	switch {
	case from == to, from.removed != nil, to.removed != nil:
	case to.home == eventKind:
		for _, names := range eventFields {
			if to == to.storage {
				slices.Reverse(names[:])
			}
			body[names[1]] = body[names[0]]
			delete(body, names[0])
		}
	case to == to.storage:
		autoscalerToV2(body)
	default:
		autoscalerToV1(body)
	}
	body["apiVersion"] = to.apiVersion
	typed, bare := to.newTyped(), content.With(body, nil, "metadata", "managedFields")
	if from != to && (from.removed != nil || to.removed != nil) {
		var err error
		if typed, err = convertRemoved(bare, from, to); err != nil {
			return nil, err
		}
	} else if !content.ToTyped(bare, typed) {
		return nil, fmt.Errorf("cannot convert a %s from %s to %s", to.gvk.Kind, from.apiVersion, to.apiVersion)
	}
	out := content.FromTyped(typed, nil)
	if entries := managed.Entries(body); entries != nil {
		out = content.With(out, entries, "metadata", "managedFields")
	}
	return out, nil
}

// What autoscaling/v1 has no field for travels in annotations, here in the shape that it has in v2.
const autoscalerAnnotation = "autoscaling.alpha.kubernetes.io/"

var autoscalerExtras = []struct{ annotation, part, field string }{
	{"metrics", "spec", "metrics"}, {"behavior", "spec", "behavior"},
	{"current-metrics", "status", "currentMetrics"}, {"conditions", "status", "conditions"},
}

func cpuUtilization(metric any, of string) any {
	if m, _ := metric.(map[string]any); content.String(m, "resource", "name") == "cpu" {
		return content.Get(m, "resource", of, "averageUtilization")
	}
	return nil
}

func autoscalerToV1(body map[string]any) {
	spec, status := content.Map(body, "spec"), content.Map(body, "status")
	for _, metric := range content.List(status, "currentMetrics") {
		if percent := cpuUtilization(metric, "current"); percent != nil {
			status["currentCPUUtilizationPercentage"] = percent
		}
	}
	metrics := content.List(spec, "metrics")
	if i := slices.IndexFunc(metrics, func(m any) bool { return cpuUtilization(m, "target") != nil }); i >= 0 {
		spec["targetCPUUtilizationPercentage"] = cpuUtilization(metrics[i], "target")
		if spec["metrics"] = slices.Delete(metrics, i, i+1); len(metrics) == 1 {
			delete(spec, "metrics")
		}
	}
	for _, extra := range autoscalerExtras {
		if value := content.Get(body, extra.part, extra.field); value != nil {
			body["metadata"] = content.With(content.Map(body, "metadata"), string(content.Marshal(value)), "annotations", autoscalerAnnotation+extra.annotation)
		}
		delete(content.Map(body, extra.part), extra.field)
	}
}

func autoscalerToV2(body map[string]any) {
	annotations := content.Map(body, "metadata", "annotations")
	for _, extra := range autoscalerExtras {
		value, ok := content.Parse([]byte(content.String(annotations, autoscalerAnnotation+extra.annotation)))
		if ok {
			body[extra.part] = content.With(content.Map(body, extra.part), value, extra.field)
		}
		delete(annotations, autoscalerAnnotation+extra.annotation)
	}
	cpu := func(of string, value map[string]any) any {
		return map[string]any{"type": "Resource", "resource": map[string]any{"name": "cpu", of: value}}
	}
	spec, status := content.Map(body, "spec"), content.Map(body, "status")
	if percent := spec["targetCPUUtilizationPercentage"]; percent != nil {
		spec["metrics"] = append(content.List(spec, "metrics"), cpu("target", map[string]any{"type": "Utilization", "averageUtilization": percent}))
	}
	if percent := status["currentCPUUtilizationPercentage"]; percent != nil && status["currentMetrics"] == nil {
		status["currentMetrics"] = []any{cpu("current", map[string]any{"averageUtilization": percent})}
	}
	delete(spec, "targetCPUUtilizationPercentage")
	delete(status, "currentCPUUtilizationPercentage")
}
