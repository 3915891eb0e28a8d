package judge

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/trace"
)

// A standing is how an object is doing. The zero value is that of a new one.
type standing struct {
	generation int64
	// specWrite made the present generation.
	specWrite *write
	// status is as it is now, and statusBefore as it was before the last write. Neither is ever modified.
	status, statusBefore status

	// workloads are those that controllers keep for this resource, and resource is a workload's.
	workloads []*object
	resource  *object
	// replicas is how many pods a workload's spec asks for.
	replicas int64
	// fellShort is the last write with which fewer of its pods were ready.
	fellShort trace.ID
	// ran is set once a pod has left the phase Pending.
	ran bool
}

// A status holds JSON values by their paths, such as status.conditions[type=Ready].status.
type status map[string]string

func conditionPath(name string) string { return "status.conditions[type=" + name + "]" }

func (s status) text(path string) string { return strings.Trim(s[path], `"`) }

// condition gives a condition's status, or "".
func (s status) condition(name string) string { return s.text(conditionPath(name) + ".status") }

// conditions gives the status of each.
func (s status) conditions() map[string]string {
	all := map[string]string{}
	for path := range s {
		rest, isCondition := strings.CutPrefix(path, "status.conditions[type=")
		if name, isStatus := strings.CutSuffix(rest, "].status"); isCondition && isStatus {
			all[name] = s.text(path)
		}
	}
	return all
}

// number gives the first of the fields that is there, or 0.
func (s status) number(paths ...string) int64 {
	for _, path := range paths {
		if n, err := strconv.ParseInt(s[path], 10, 64); err == nil {
			return n
		}
	}
	return 0
}

// set puts a value at a path. Of the lists, only the conditions are kept.
func (s status) set(path string, value json.RawMessage) {
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case len(value) == 0:
		maps.DeleteFunc(s, func(held, _ string) bool { return diff.Under(held, path) })
	case value[0] == '{' && json.Unmarshal(value, &fields) == nil:
		for key, entry := range fields {
			s.set(diff.Child(path, key), entry)
		}
	case path == "status.conditions" && json.Unmarshal(value, &items) == nil:
		for _, item := range items {
			if c := new(struct{ Type string }); json.Unmarshal(item, c) == nil {
				s.set(conditionPath(c.Type), item)
			}
		}
	default:
		s[path] = string(value)
	}
}

func isPod(ref trace.Ref) bool { return ref.Group == "" && ref.Kind == "Pod" }

// isWorkload reports whether ref is of a kind that rolls its pods.
func isWorkload(ref trace.Ref) bool {
	return ref.Group == "apps" && (ref.Kind == "Deployment" || ref.Kind == "StatefulSet" || ref.Kind == "DaemonSet")
}

func inTemplate(f trace.Field) bool { return diff.Under(f.Path, "spec.template") }

// follow brings the standing of a written object up to date. A status is read only if it is a
// workload's, or once someone other than the cluster has written it.
func (c *course) follow(e event) {
	w, o := e.write, c.objects[e.write.object]
	if w.typ == trace.Added {
		o.standing = standing{}
	}
	if o.statusBefore = o.status; o.specWrite == nil || o.generation != e.Change.Generation {
		o.generation, o.specWrite = e.Change.Generation, w
	}
	switch {
	case isPod(o.ref):
		o.ran = o.ran || slices.ContainsFunc(w.fields, func(f trace.Field) bool { return f.Path == "status.phase" && f.New != `"Pending"` })
	case isWorkload(o.ref):
		o.readStatus(e)
		if !o.serving() {
			o.fellShort = w.id
		}
		if o.resource == nil && w.Role == trace.RoleController {
			if o.resource = c.resourceOf(o, w); o.resource != nil && !slices.Contains(o.resource.workloads, o) {
				o.resource.workloads = append(o.resource.workloads, o)
			}
		}
	case w.Role != trace.RoleActor && slices.ContainsFunc(w.fields, inStatus):
		o.readStatus(e)
	}
}

func (o *object) readStatus(e event) {
	next := maps.Clone(o.status)
	if next == nil || e.Change.Content != nil {
		var content struct {
			Spec   struct{ Replicas json.Number }
			Status json.RawMessage
		}
		// What does not fit is left out.
		_ = json.Unmarshal(o.content, &content)
		o.replicas, _ = content.Spec.Replicas.Int64()
		next = status{}
		if next.set("status", content.Status); o.status == nil && e.Change.Content == nil {
			o.statusBefore = maps.Clone(next)
		}
	}
	for _, f := range e.write.fields {
		if e.Change.Content == nil && inStatus(f) && !f.Reordered {
			next.set(f.Path, json.RawMessage(f.New))
		}
	}
	o.status = next
}

// resourceOf gives the object that a controller keeps o for: its owner, or else the one that w's reconcile was about.
func (h *history) resourceOf(o *object, w *write) *object {
	if owner := h.ownerOf(o); owner != nil {
		return owner
	}
	if w.reconcile != nil && w.reconcile.Key != o.ref {
		return h.objects[w.reconcile.Key]
	}
	return nil
}

func (h *history) ownerOf(o *object) *object {
	for _, ref := range o.owners {
		for _, namespace := range []string{o.ref.Namespace, ""} {
			if owner := h.objects[trace.Ref{Cluster: o.ref.Cluster, Group: ref.Group, Kind: ref.Kind, Namespace: namespace, Name: ref.Name}]; owner != nil && owner.uid == ref.UID {
				return owner
			}
		}
	}
	return nil
}

// liveWorkloads leaves out those that are gone or going.
func (o *object) liveWorkloads() []*object {
	return slices.DeleteFunc(slices.Clone(o.workloads), func(w *object) bool { return w.gone || w.deleting || w.resource != o })
}

func (o *object) wanted() int64 {
	return max(o.replicas, o.status.number("status.desiredNumberScheduled"))
}

// serving reports whether a workload has as many ready pods as it asks for, of any revision.
func (o *object) serving() bool {
	return o.status.number("status.observedGeneration") > 0 && o.readyPods() >= o.wanted()
}

func (o *object) readyPods() int64 {
	return o.status.number("status.readyReplicas", "status.numberReady")
}

func (o *object) updatedPods() int64 {
	return o.status.number("status.updatedReplicas", "status.updatedNumberScheduled")
}

// updated reports whether it has as many pods of its present template as it asks for, ready or not.
func (o *object) updated() bool {
	return o.status.number("status.observedGeneration") >= o.generation && o.updatedPods() >= o.wanted()
}

// rolling reports whether it has yet to be rid of the pods of an older template.
func (o *object) rolling() bool {
	return !o.updated() || o.status.number("status.replicas") > o.wanted()
}
