package evidence

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/trace"
)

// A Recorder is a [trace.Sink] that gathers [Evidence].
type Recorder struct {
	// customGroups are the API groups that CRDs define.
	customGroups map[string]bool
	restoring    bool
	samples      map[trace.Ref]*sample
	order        []*sample
	// byName serves the keys whose kind is not known.
	byName map[[2]string][]*sample
	byUID  map[string]*sample
	open   map[trace.ID]*reconcile

	// keyKinds are the kinds that controllers reconcile. read holds the objects and collections that any process read.
	keyKinds, read map[trace.Ref]bool
	// watchers gives the processes that watch each collection, and observed those whose reconciles have sure keys.
	watchers map[trace.Ref][]string
	observed map[string]bool
	woken    map[string]bool
	requests int
	acted    bool
	effects  map[string]int
	unserved unserved
}

type sample struct {
	ref                      trace.Ref
	restored, cameWithStatus bool
	reconciled, actedOn      bool
	// announced is set by a Normal Event, which is all that some controllers are meant to make.
	announced bool
	// madeSomething is set once the work has reached beyond the sample itself.
	statusWritten, madeSomething bool
	// failure is its last reconcile's error. awaited is what that looked for in vain, just before it asked to run again.
	failure string
	awaited trace.Ref
	// missed are all that it looked for by name, in vain.
	missed []trace.Ref
	// down is the service, down for good, that its last reconcile called.
	down string
}

type reconcile struct {
	samples []*sample
	missing trace.Ref
	missed  []trace.Ref
}

// NewRecorder returns a Recorder for one run.
func NewRecorder() *Recorder {
	return &Recorder{customGroups: map[string]bool{}, samples: map[trace.Ref]*sample{}, byName: map[[2]string][]*sample{}, byUID: map[string]*sample{},
		open: map[trace.ID]*reconcile{}, keyKinds: map[trace.Ref]bool{}, read: map[trace.Ref]bool{}, watchers: map[trace.Ref][]string{},
		observed: map[string]bool{}, woken: map[string]bool{}, effects: map[string]int{}, unserved: unserved{}}
}

// Observe takes the next record.
func (r *Recorder) Observe(record *trace.Record) {
	r.unserved.observe(record)
	switch {
	case record.Step != nil:
		r.restoring = record.Step.Action == "restore"
	case record.Pass != nil && record.Pass.Role != trace.RoleActor:
		r.begin(record.ID, record.Pass)
	case record.PassEnd != nil:
		r.end(record.PassEnd)
	case record.Read != nil:
		r.look(record.Read.Pass, record.Read.Object, record.Read.Version != 0)
	case record.Request != nil && (record.Request.Role == trace.RoleController || record.Request.Role == trace.RoleNeighbour):
		r.request(record.Request)
	case record.Call != nil && record.Call.Role == trace.RoleController && record.Call.Mutating:
		r.effects[Calls+record.Call.Service]++
		if record.Call.Error == "" && record.Call.Code < 400 {
			r.act(record.Call.Pass, trace.Ref{})
		}
	case record.Panic != nil:
		r.effects["panics"]++
	case record.Change != nil && record.Change.Role == trace.RoleScenario:
		r.given(record.Change)
	case record.Change != nil && record.Change.Role == trace.RoleController && !record.Change.Object.Chatter():
		r.changed(record.Change)
	case record.Change != nil && record.Change.Role == trace.RoleController && record.Change.Object.Kind == "Event":
		r.event(record.Change)
	}
}

func kindOf(ref trace.Ref) trace.Ref { return trace.Ref{Group: ref.Group, Kind: ref.Kind} }

func (r *Recorder) begin(id trace.ID, p *trace.Pass) {
	r.observed[p.Process] = r.observed[p.Process] || !p.Inferred
	if p.Role == trace.RoleNeighbour {
		r.read[p.Key] = true
		return
	}
	r.woken[p.Process+"/"+p.Controller] = true
	r.keyKinds[kindOf(p.Key)] = r.keyKinds[kindOf(p.Key)] || !p.Inferred
	r.open[id] = &reconcile{}
	for _, s := range r.byName[[2]string{p.Key.Namespace, p.Key.Name}] {
		if p.Key.Kind == "" || kindOf(p.Key) == kindOf(s.ref) {
			s.reconciled, r.open[id].samples = true, append(r.open[id].samples, s)
		}
	}
}

func (r *Recorder) end(end *trace.PassEnd) {
	if p := r.open[end.Pass]; p != nil && end.Outcome != trace.Interrupted {
		for _, s := range p.samples {
			if s.failure, s.awaited, s.missed, s.down = end.Error, p.missing, p.missed, end.Down; end.Outcome == trace.Success {
				s.awaited = trace.Ref{}
			}
		}
	}
	delete(r.open, end.Pass)
}

func (r *Recorder) look(id trace.ID, object trace.Ref, found bool) {
	r.read[object] = true
	if p := r.open[id]; p != nil {
		if p.missing = object; found {
			p.missing = trace.Ref{}
		} else if object.Name != "" {
			p.missed = append(p.missed, object)
		}
	}
}

func (r *Recorder) request(q *trace.Request) {
	if q.Role == trace.RoleController {
		r.requests++
	}
	switch {
	case q.Verb == "watch" && !slices.Contains(r.watchers[q.Object], q.Process):
		r.watchers[q.Object] = append(r.watchers[q.Object], q.Process)
	case q.Verb == "get", q.Verb == "list" && q.Pass != 0:
		r.look(q.Pass, q.Object, q.Code != 404)
	}
}

// scopes are the object, and the collections that hold it.
func scopes(ref trace.Ref) []trace.Ref {
	namespace, all := ref, ref
	namespace.Name, all.Name, all.Namespace = "", "", ""
	return []trace.Ref{ref, namespace, all}
}

func (r *Recorder) wasRead(ref trace.Ref) bool {
	return slices.ContainsFunc(scopes(ref), func(scope trace.Ref) bool { return r.read[scope] })
}

// watchedByPlainClient gives the benefit of the doubt where neither keys nor cached reads can be seen.
func (r *Recorder) watchedByPlainClient(ref trace.Ref) bool {
	return r.acted && slices.ContainsFunc(scopes(ref), func(scope trace.Ref) bool {
		return slices.ContainsFunc(r.watchers[scope], func(process string) bool { return !r.observed[process] })
	})
}

func (r *Recorder) given(c *trace.Change) {
	if c.Object.Kind == "CustomResourceDefinition" {
		_, group, _ := strings.Cut(c.Object.Name, ".")
		r.customGroups[group] = true
	}
	if c.Type == trace.Added && r.customGroups[c.Object.Group] {
		s, name := &sample{ref: c.Object, restored: r.restoring}, [2]string{c.Object.Namespace, c.Object.Name}
		r.samples[s.ref], r.byUID[c.UID], r.byName[name], r.order = s, s, append(r.byName[name], s), append(r.order, s)
	}
	if s := r.samples[c.Object]; s != nil {
		s.cameWithStatus = s.cameWithStatus || s.restored || touchesStatus(c) || bytes.Contains(c.Content, []byte(`,"status":{"`))
	}
}

func touchesStatus(c *trace.Change) bool {
	return slices.ContainsFunc(c.Fields, func(f trace.Field) bool { return strings.HasPrefix(f.Path, "status.") })
}

func (r *Recorder) changed(c *trace.Change) {
	r.act(c.Pass, c.Object)
	if s := r.samples[c.Object]; s != nil {
		s.actedOn, s.statusWritten = true, s.statusWritten || touchesStatus(c)
	}
	for _, owner := range c.Owners {
		if s := r.byUID[owner.UID]; s != nil {
			s.actedOn, s.madeSomething = true, true
		}
	}
	r.effects[map[trace.ChangeType]string{trace.Added: "creates a ", trace.Modified: Changes, trace.Deleted: "deletes a "}[c.Type]+c.Object.Kind]++
}

func (r *Recorder) event(c *trace.Change) {
	var event struct {
		Type                      string
		InvolvedObject, Regarding struct{ UID string }
	}
	if json.Unmarshal(c.Content, &event) != nil || event.Type != "Normal" {
		return
	}
	if s := r.byUID[event.InvolvedObject.UID+event.Regarding.UID]; s != nil {
		s.announced, r.acted = true, true
	}
}

// act credits a change to an object, or a call, to the samples of the reconcile that made it.
func (r *Recorder) act(id trace.ID, object trace.Ref) {
	if r.acted = true; r.open[id] == nil {
		return
	}
	for _, s := range r.open[id].samples {
		s.actedOn, s.madeSomething = true, s.madeSomething || object != s.ref
	}
}

// effectsWith adds a digest of each service's end to the effects.
func (r *Recorder) effectsWith(end End) map[string]int {
	for name, state := range end.Services {
		// A state that does not encode is reported where ends are compared.
		encoded, _ := json.Marshal(state)
		r.effects[fmt.Sprintf("%s%q", ServiceEnd, name)] = int(crc32.ChecksumIEEE(encoded))
	}
	return r.effects
}

// These begin some of the keys in [Evidence.Effects]. The value of a ServiceEnd is a digest, and no count.
const (
	Calls      = "calls "
	Changes    = "changes a "
	ServiceEnd = "the end of the service "
)
