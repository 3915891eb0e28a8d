package builtin

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/reconsim/reconsim/sim/internal/cluster/apiserver/table"
)

var eventKind = define(Kind{
	Resource: "events", Namespaced: true, ShortNames: []string{"ev"}, CreateOnUpdate: true,
	MetadataLast: true, ValidateName: pathSegmentName,
	Columns: table.Event("involvedObject", "message", "lastTimestamp", "firstTimestamp", "count", "source"),
}, rulesOf[*corev1.Event]{
	validate: func(p place, e *corev1.Event) {
		validateEvent(p, e)
	},
	fields: func(e *corev1.Event) fields.Set {
		about, source := &e.InvolvedObject, e.Source.Component
		fill(&source, e.ReportingController)
		return fields.Set{
			"involvedObject.kind": about.Kind, "involvedObject.namespace": about.Namespace, "involvedObject.name": about.Name,
			"involvedObject.uid": string(about.UID), "involvedObject.apiVersion": about.APIVersion,
			"involvedObject.resourceVersion": about.ResourceVersion, "involvedObject.fieldPath": about.FieldPath,
			"reason": e.Reason, "reportingComponent": e.ReportingController, "source": source, "type": e.Type,
		}
	},
})

func validateEvent(p place, e *corev1.Event) {
	about, modern := e.InvolvedObject.Namespace, !e.EventTime.IsZero()
	homeless := about == "" && e.Namespace != metav1.NamespaceDefault && (!modern || e.Namespace != metav1.NamespaceSystem)
	if homeless || !modern && about != "" && about != e.Namespace {
		p.at("involvedObject", "namespace").invalid(about, "does not match event.namespace")
	}
	if !modern {
		return
	}
	p.at("reportingComponent").present(e.ReportingController)
	p.at("reportingComponent").qualifiedName(e.ReportingController)
	for _, f := range [][2]string{{"reportingInstance", e.ReportingInstance}, {"action", e.Action}, {"reason", e.Reason}} {
		if p.at(f[0]).present(f[1]) && len(f[1]) > 128 {
			p.at(f[0]).invalid("", "can have at most 128 characters")
		}
	}
	if len(e.Message) > 1024 {
		p.at("message").invalid("", "can have at most 1024 characters")
	}
}

// ValidateStrictEvent has the further checks for an Event that was written through events.k8s.io.
// It takes Events in their stored form. On a create, old is nil.
func ValidateStrictEvent(e, old *corev1.Event) field.ErrorList {
	return collect(func(p place) {
		if s := e.Series; s != nil && (old == nil || !same(s, old.Series)) {
			if s.Count < 2 {
				p.at("series.count").invalid("", "should be at least 2")
			}
			if s.LastObservedTime.IsZero() {
				p.at("series.lastObservedTime").required("")
			}
		}
		if old != nil {
			validateEventChange(p, e, old)
			return
		}
		if e.EventTime.IsZero() {
			p.at("eventTime").required("")
		}
		if e.Type != corev1.EventTypeNormal && e.Type != corev1.EventTypeWarning {
			p.at("type").invalid("", "has invalid value: "+e.Type)
		}
		unset := func(name string, zero bool) {
			if !zero {
				p.at(name).invalid("", "needs to be unset")
			}
		}
		unset("firstTimestamp", e.FirstTimestamp.IsZero())
		unset("lastTimestamp", e.LastTimestamp.IsZero())
		unset("count", e.Count == 0)
		unset("source", e.Source == corev1.EventSource{})
	})
}

func validateEventChange(p place, e, old *corev1.Event) {
	immutable(p.at("involvedObject"), e.InvolvedObject, old.InvolvedObject)
	immutable(p.at("reason"), e.Reason, old.Reason)
	immutable(p.at("message"), e.Message, old.Message)
	immutable(p.at("source"), e.Source, old.Source)
	immutable(p.at("firstTimestamp"), e.FirstTimestamp, old.FirstTimestamp)
	immutable(p.at("lastTimestamp"), e.LastTimestamp, old.LastTimestamp)
	immutable(p.at("count"), e.Count, old.Count)
	immutable(p.at("type"), e.Type, old.Type)
	immutable(p.at("eventTime"), e.EventTime, old.EventTime)
	immutable(p.at("action"), e.Action, old.Action)
	immutable(p.at("related"), e.Related, old.Related)
	immutable(p.at("reportingController"), e.ReportingController, old.ReportingController)
	immutable(p.at("reportingInstance"), e.ReportingInstance, old.ReportingInstance)
}

// newEventKind is the same collection in events.k8s.io, whose writes follow the rules of eventKind.
var newEventKind = kind("Event", Kind{
	Resource: "events", Namespaced: true, ShortNames: []string{"ev"}, CreateOnUpdate: true,
	Columns: table.Event("regarding", "note", "deprecatedLastTimestamp", "deprecatedFirstTimestamp", "deprecatedCount", "deprecatedSource"),
})
