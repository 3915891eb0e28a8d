// Package endstate compares where two runs ended, and what they made on the way.
//
// It errs towards silence. What is chance by nature (UIDs, times, generated names,
// addresses) is never compared, what differs between fault-free runs is learnt and
// masked, and values that have only changed places among like objects count as equal.
package endstate

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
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
	// followed holds the paths that controllers have written since the last edit or upgrade.
	followed map[class]map[string]bool
	// given holds the kinds of which the story has made an object.
	given map[class]bool
}

// A thing is an object, or a service's state.
type thing struct {
	ref trace.Ref
	// identity is the namespace and name, with * for a generated ending.
	identity string
	*flat
}

// A Recorder is a [trace.Sink] that notes who made what.
type Recorder struct {
	state State
	// ours holds the UIDs of the live objects that controllers made, and theirs of those
	// that only the cluster's actors have written.
	ours, theirs map[string]bool
	// gone holds the UIDs of deleted objects.
	gone map[string]bool
	// actorStatus holds the kinds whose status is an actor's.
	actorStatus map[class]bool
}

// NewRecorder returns a Recorder for one run.
func NewRecorder() *Recorder {
	state := State{made: map[class]*output{}, followed: map[class]map[string]bool{}, given: map[class]bool{}}
	return &Recorder{state: state, ours: map[string]bool{}, theirs: map[string]bool{}, gone: map[string]bool{}, actorStatus: map[class]bool{}}
}

func classOf(ref trace.Ref) class {
	return class{kind: trace.Ref{Cluster: ref.Cluster, Group: ref.Group, Kind: ref.Kind}}
}

// Observe takes the next record.
func (r *Recorder) Observe(record *trace.Record) {
	if record.End != nil {
		r.state.end, r.state.periodic = record.At, record.End.Periodic
	}
	change := record.Change
	if change != nil && change.Role == trace.RoleScenario || record.Step != nil && record.Step.Action == "upgrade" {
		clear(r.state.followed)
		for _, made := range r.state.made {
			made.edited = made.edited || made.ticking(record.At)
		}
	}
	if change == nil || change.Object.Chatter() {
		return
	}
	class := classOf(change.Object)
	switch {
	case change.Type == trace.Deleted:
		r.gone[change.UID] = true
		if r.ours[change.UID] {
			r.state.made[class].live--
		}
		delete(r.ours, change.UID)
		delete(r.theirs, change.UID)
	case change.Type == trace.Added && change.Role == trace.RoleScenario:
		r.state.given[class] = true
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
		r.follow(class, change.Fields)
	case change.Role == trace.RoleActor && slices.ContainsFunc(change.Fields, func(f trace.Field) bool { return under(f.Path, "status") }):
		r.actorStatus[class] = true
	}
}

func (r *Recorder) follow(c class, fields []trace.Field) {
	const most = 1000
	if r.state.followed[c] == nil {
		r.state.followed[c] = map[string]bool{}
	}
	for _, f := range fields {
		if paths := r.state.followed[c]; len(paths) < most {
			paths[listIndex.ReplaceAllString(f.Path, "")] = true
		}
	}
}

var listIndex = regexp.MustCompile(`\[\d+\].*`)

// keepsHistory reports whether a field may rightly tell how the world got here: it is a
// status, a label or an annotation, and it did change after the last edit.
func (s *State) keepsHistory(c class, path string) bool {
	if !under(path, "status") && !strings.Contains(path, "annotations[") && !strings.Contains(path, "labels[") {
		return false
	}
	for written := range s.followed[c] {
		if under(path, written) {
			return true
		}
	}
	return false
}

// MadeNothing reports whether the controllers created no object.
func (r *Recorder) MadeNothing() bool { return len(r.state.made) == 0 }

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
	state.things = map[class][]thing{}
	services = inJSONShape(services)
	chance := newChance(objects, services, scrub)
	for cluster, list := range objects {
		for _, content := range list {
			object := unstructured.Unstructured{Object: content}
			gvk := object.GroupVersionKind()
			ref := trace.Ref{Cluster: cluster, Group: gvk.Group, Kind: gvk.Kind, Namespace: object.GetNamespace(), Name: object.GetName()}
			if ref.Chatter() || r.theirs[string(object.GetUID())] {
				continue
			}
			class := classOf(ref)
			if r.actorStatus[class] || gvk.Kind == "CustomResourceDefinition" {
				content = maps.Clone(content)
				delete(content, "status")
			}
			identity := trace.Ref{Namespace: chance.name(ref.Namespace), Name: chance.name(ref.Name)}.String()
			state.things[class] = append(state.things[class], thing{ref, identity, flattenObject(ref, content, chance)})
		}
	}
	for name, value := range services {
		state.things[class{service: name}] = []thing{{flat: flattenService(value, chance)}}
	}
	return &state
}
