// Package endstate compares where two runs ended, and what they made on the way.
//
// A [Recorder] follows a run and gives its [State], in which UIDs, times, generated names and
// addresses are blanked out. A [Reference] learns from several fault-free runs what else is
// chance, and compares a State with them. Values that have only changed places among like objects
// count as equal. Any other difference is reported, or is excused with a reason: excuse.go has
// those for a field, and edit.go those for an edit as a whole.
package endstate

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/trace"
)

// A class is the objects of one kind in one cluster, or one service.
type class struct {
	kind    trace.Ref
	service string
}

func (c class) compare(d class) int {
	return cmp.Or(cmp.Compare(c.service, d.service), cmp.Compare(c.kind.Cluster, d.kind.Cluster),
		cmp.Compare(c.kind.Kind, d.kind.Kind), cmp.Compare(c.kind.Group, d.kind.Group))
}

// A State is the end of one run.
type State struct {
	things   map[class][]thing
	made     map[class]*output
	end      time.Duration
	periodic bool
	conduct
	// givenObjects are those that the script has made, and given their kinds.
	givenObjects []trace.Ref
	given        map[class]bool
	// uncompared holds the identities of the objects that only the cluster's actors have written.
	uncompared map[class][]string
	// autoscaled holds what HorizontalPodAutoscalers are aimed at, with no cluster or group.
	autoscaled map[trace.Ref]bool
}

// A thing is an object, or a service's state.
type thing struct {
	ref trace.Ref
	// identity is the namespace and name, with * for a generated ending.
	identity string
	// theirs is set for a claim that the cluster made.
	theirs bool
	*flat
}

// A Recorder is a [trace.Sink] that notes who made what.
type Recorder struct {
	state State
	// ours holds the UIDs of the live objects that controllers made, and theirs of those
	// that only the cluster's actors have written.
	ours, theirs map[string]bool
	// definitions holds the UIDs of the CRDs that no controller has written. They are large, and say nothing of a run.
	definitions map[string]bool
	// claims holds the UIDs of the claims that actors made. They hold data, so they are compared all the same.
	claims map[string]bool
	// gone holds the UIDs of deleted objects.
	gone map[string]bool
	// actorStatus holds the kinds whose status is an actor's.
	actorStatus map[class]bool
	// written is the JSON of all that the script has written.
	written [][]byte
}

// NewRecorder returns a Recorder for one run.
func NewRecorder() *Recorder {
	state := State{made: map[class]*output{}, conduct: newConduct(), given: map[class]bool{}}
	return &Recorder{state: state, ours: map[string]bool{}, theirs: map[string]bool{}, definitions: map[string]bool{}, claims: map[string]bool{}, gone: map[string]bool{}, actorStatus: map[class]bool{}}
}

// Inherit has r count all that the script wrote in another run as written in its own, so
// that the two states take the same texts for IDs.
func (r *Recorder) Inherit(other *Recorder) { r.written = append(r.written, other.written...) }

func classOf(ref trace.Ref) class {
	return class{kind: trace.Ref{Cluster: ref.Cluster, Group: ref.Group, Kind: ref.Kind}}
}

// Observe takes the next record.
func (r *Recorder) Observe(record *trace.Record) {
	if record.End != nil {
		r.state.end, r.state.periodic = record.At, record.End.Periodic
	}
	r.state.observe(record)
	change := record.Change
	if change != nil && change.Role == trace.RoleScenario || record.Step != nil && record.Step.Action == "upgrade" {
		for _, made := range r.state.made {
			made.edited = made.edited || made.ticking(record.At)
		}
	}
	if change == nil || change.Object.Chatter() {
		return
	}
	class := classOf(change.Object)
	if change.Object.Kind == "CustomResourceDefinition" && (change.Type == trace.Added || change.Role == trace.RoleController) {
		r.definitions[change.UID] = change.Role == trace.RoleScenario
	}
	if change.Role == trace.RoleScenario && change.Object.Kind != "CustomResourceDefinition" {
		if change.Type == trace.Added {
			r.written = append(r.written, change.Content)
		}
		for _, f := range change.Fields {
			r.written = append(r.written, []byte(f.New))
		}
	}
	switch {
	case change.Type == trace.Deleted:
		r.gone[change.UID] = true
		if r.ours[change.UID] {
			r.state.made[class].live--
		}
		delete(r.ours, change.UID)
		delete(r.theirs, change.UID)
	case change.Type == trace.Added && change.Role == trace.RoleScenario:
		r.state.given[class], r.state.givenObjects = true, append(r.state.givenObjects, change.Object)
	case change.Type == trace.Added && change.Role == trace.RoleActor && isClaim(change.Object):
		r.claims[change.UID] = true
	case change.Type == trace.Added && change.Role == trace.RoleActor:
		r.theirs[change.UID] = true
	case change.Type == trace.Added && slices.ContainsFunc(change.Owners, func(o trace.Owner) bool { return r.gone[o.UID] }):
		// Any controller goes on working for an owner until it hears of its end. The collector tidies up.
	case change.Type == trace.Added && change.Role == trace.RoleController:
		made := r.state.made[class]
		if made == nil {
			made = &output{}
			r.state.made[class] = made
		}
		r.ours[change.UID] = true
		made.add(record.At)
	case change.Role == trace.RoleController:
		delete(r.theirs, change.UID)
	case change.Role == trace.RoleActor && slices.ContainsFunc(change.Fields, func(f trace.Field) bool { return under(f.Path, "status") }):
		r.actorStatus[class] = true
	}
}

// MadeNothing reports whether the controllers created no object.
func (r *Recorder) MadeNothing() bool { return len(r.state.made) == 0 }

// Made reports whether they created one of a kind.
func (r *Recorder) Made(group, kind string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(r.state.made)), func(c class) bool { return c.kind.Group == group && c.kind.Kind == kind })
}

// inJSONShape turns a model's own types into maps and lists.
func inJSONShape(services map[string]any) map[string]any {
	var shaped map[string]any
	if encoded, err := json.Marshal(services); err != nil || json.Unmarshal(encoded, &shaped) != nil {
		return services
	}
	return shaped
}

// State gives the end of the run from its objects by cluster, and its services' states.
// scrub removes Secret values.
func (r *Recorder) State(objects map[string][]map[string]any, services map[string]any, scrub func(string) string) *State {
	state := r.state
	state.things, state.uncompared, state.autoscaled = map[class][]thing{}, map[class][]string{}, map[trace.Ref]bool{}
	services = inJSONShape(services)
	chance := newChance(objects, services, r.written, scrub)
	for cluster, list := range objects {
		for _, content := range list {
			object := unstructured.Unstructured{Object: content}
			gvk := object.GroupVersionKind()
			ref := trace.Ref{Cluster: cluster, Group: gvk.Group, Kind: gvk.Kind, Namespace: object.GetNamespace(), Name: object.GetName()}
			if ref.Chatter() {
				continue
			}
			identity := trace.Ref{Namespace: chance.name(ref.Namespace), Name: chance.name(ref.Name)}.String()
			if uid := string(object.GetUID()); r.theirs[uid] || r.definitions[uid] {
				state.uncompared[classOf(ref)] = append(state.uncompared[classOf(ref)], identity)
				continue
			}
			if gvk.Kind == "HorizontalPodAutoscaler" {
				target, _, _ := unstructured.NestedStringMap(content, "spec", "scaleTargetRef")
				state.autoscaled[trace.Ref{Kind: target["kind"], Namespace: ref.Namespace, Name: target["name"]}] = true
			}
			class := classOf(ref)
			if r.actorStatus[class] || gvk.Kind == "CustomResourceDefinition" || gvk.Kind == "Namespace" {
				content = maps.Clone(content)
				delete(content, "status")
			}
			state.things[class] = append(state.things[class], thing{ref, identity, r.claims[string(object.GetUID())], flattenObject(ref, content, chance)})
		}
	}
	for name, value := range services {
		state.things[class{service: name}] = []thing{{flat: flattenService(value, chance)}}
	}
	return &state
}
