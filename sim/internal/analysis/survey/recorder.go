package survey

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

// The most that a survey lists of one class, and in all.
const (
	sitesOfAClass = 100
	mostSites     = 5000
)

// A Recorder is a [trace.Sink] that makes a [Survey].
type Recorder struct {
	// jobDone is set once a controller's Job has succeeded.
	jobDone bool
	survey  Survey
	// matches counts as a fault with that aim would, and classes the sites of each class.
	matches map[aim]int
	classes map[string]int
	// write is the last write, until its change has shown its class.
	write   *Site
	request trace.ID
	// writer is the reconcile that made the last write, if that is listed.
	writer  trace.ID
	passing passing

	reconciles map[trace.ID]trace.Ref
	origins    map[trace.Ref]trace.Role
	finalizers map[trace.Ref][]string
	// reconciled holds the keys of reconciles, and read what they read besides: objects, and lists.
	reconciled, read map[trace.Ref]bool
	// watchers gives a process that watches each kind. observed holds the processes whose reconciles can be seen.
	watchers map[trace.Ref]string
	observed map[string]bool
	// working is set once a controller has made anything. stirred is when the script last changed something.
	working, upgraded bool
	stirred           time.Duration
}

type aim struct{ process, cluster, service, verb, kind, subresource, namespace, name string }

// NewRecorder returns a Recorder for one run.
func NewRecorder() *Recorder {
	return &Recorder{matches: map[aim]int{}, classes: map[string]int{}, reconciles: map[trace.ID]trace.Ref{},
		origins: map[trace.Ref]trace.Role{}, finalizers: map[trace.Ref][]string{}, reconciled: map[trace.Ref]bool{}, read: map[trace.Ref]bool{},
		watchers: map[trace.Ref]string{}, observed: map[string]bool{}}
}

// Observe takes the next record.
func (r *Recorder) Observe(record *trace.Record) {
	switch {
	case record.Pass != nil && record.Pass.Role == trace.RoleController:
		r.reconciles[record.ID], r.reconciled[record.Pass.Key] = record.Pass.Key, true
		if record.Pass.Trigger == trace.ByTimer {
			r.survey.IdlePolls++
		}
		r.observed[record.Pass.Process] = r.observed[record.Pass.Process] || !record.Pass.Inferred
	case record.PassEnd != nil:
		delete(r.reconciles, record.PassEnd.Pass)
	case record.Read != nil:
		r.saw(record.Read.Pass, record.Read.Object)
	case record.Request != nil && record.Request.Role == trace.RoleController:
		r.requested(record)
	case record.Call != nil && record.Call.Role == trace.RoleController:
		r.called(record)
	case record.Change != nil:
		r.changed(record.Change)
		r.passing.changed(record.ID, record.Change)
		r.timed(record.At, record.Change)
	case record.Step != nil && record.Step.Action == "upgrade":
		r.upgraded = true
	case record.Delivery != nil && record.Delivery.Role == trace.RoleController:
		r.delivered(record)
	case record.End != nil:
		r.flush()
	}
}

func (r *Recorder) saw(reconciling trace.ID, object trace.Ref) {
	if key, ours := r.reconciles[reconciling]; ours && key != object {
		r.read[object] = true
	}
}

// KindOf gives a ref's kind as a fault or an edit names it.
func KindOf(ref trace.Ref) string { return strings.TrimSuffix(ref.Kind+"."+ref.Group, ".") }

func (r *Recorder) site(record *trace.Record, a aim, class ...string) Site {
	r.matches[a]++
	sort := strings.Join(append(class, a.process, a.cluster, a.service, a.verb, a.kind, a.subresource), " ")
	return Site{At: record.At, Class: sort, Sort: sort,
		Aim: fault.Fault{Process: a.process, Cluster: a.cluster, Service: a.service, Verb: a.verb, Kind: a.kind,
			Subresource: a.subresource, Namespace: a.namespace, Name: a.name, Nth: r.matches[a]}}
}

func (r *Recorder) keep(sites *[]Site, s Site) (kept bool) {
	s.Rank = r.classes[s.Class]
	if r.classes[s.Class]++; s.Rank >= sitesOfAClass || len(*sites) >= mostSites {
		return false
	}
	*sites = append(*sites, s)
	return true
}

func (r *Recorder) requested(record *trace.Record) {
	q := record.Request
	a := aim{process: q.Process, cluster: q.Object.Cluster, verb: q.Verb, kind: KindOf(q.Object), subresource: q.Subresource,
		namespace: q.Object.Namespace, name: q.Object.Name}
	if q.Object.Kind == "Lease" && q.Object.Chatter() && q.Mutating() &&
		!slices.ContainsFunc(r.survey.Leaders, func(s Site) bool { return s.Aim.Process == q.Process }) {
		r.survey.Leaders = append(r.survey.Leaders, Site{Aim: fault.Fault{Process: q.Process, Namespace: q.Object.Namespace}, At: record.At})
	}
	r.survey.ReadsNodes = r.survey.ReadsNodes || q.Object.Kind == "Node"
	if q.Verb == "watch" {
		r.watchers[trace.Ref{Cluster: q.Object.Cluster, Group: q.Object.Group, Kind: q.Object.Kind}] = q.Process
	}
	if q.Object.Chatter() || q.Object.Kind == "" || q.Verb == "watch" {
		return
	}
	if q.Verb == "create" {
		// A generated name is not known when the request leaves.
		a.name = ""
	}
	site := r.site(record, a)
	if a.subresource != "" {
		// An aim with no subresource matches those too.
		a.subresource = ""
		r.matches[a]++
	}
	if !q.Mutating() {
		r.saw(q.Pass, q.Object)
		r.keep(&r.survey.Reads, site)
		return
	}
	site.Idle = q.Noop
	r.wrote(site, q.Pass, record.ID)
}

func (r *Recorder) wrote(site Site, reconciling, request trace.ID) {
	r.flush()
	site.Follows = reconciling != 0 && reconciling == r.writer
	r.write, r.writer, r.request = &site, reconciling, request
}

func (r *Recorder) flush() {
	if r.write != nil && !r.keep(&r.survey.Writes, *r.write) {
		r.survey.Omitted++
		r.writer = 0
	}
	r.write = nil
}

func (r *Recorder) called(record *trace.Record) {
	c := record.Call
	site := r.site(record, aim{process: c.Process, service: c.Service, name: c.Operation}, withoutDigits(c.Operation))
	if !c.Mutating {
		r.keep(&r.survey.Reads, site)
		return
	}
	r.wrote(site, c.Pass, 0)
}

func (r *Recorder) changed(c *trace.Change) {
	if c.Object.Chatter() {
		return
	}
	r.survey.IdlePolls = 0
	if r.write != nil && c.Request == r.request && r.request != 0 {
		r.write.Class += " " + fieldClass(c) + " " + r.purpose(c)
		if slices.ContainsFunc(c.Fields, scalesDown) {
			// To take a member out is other code than to add one.
			r.write.Sort, r.write.Class = r.write.Sort+" fewer", r.write.Class+" fewer"
		}
		if before := r.finalizers[c.Object]; c.Type == trace.Modified && !c.Deleting && !slices.Equal(before, c.Finalizers) {
			r.write.Finalizers = append([]string{}, before...)
		}
		r.flush()
	}
	for _, f := range c.Fields {
		r.survey.FollowsJobs = r.survey.FollowsJobs || r.jobDone && c.Role == trace.RoleController && strings.HasPrefix(f.Path, "status")
		r.jobDone = r.jobDone || c.Object.Kind == "Job" && f.Path == "status.completionTime" && r.origins[c.Object] == trace.RoleController
	}
	switch r.finalizers[c.Object] = c.Finalizers; c.Type {
	case trace.Added:
		r.origins[c.Object], r.working = c.Role, r.working || c.Role == trace.RoleController
		if r.working && r.survey.Pod == nil && c.Object.Kind == "Pod" && c.Role != trace.RoleScenario {
			r.survey.Pod = new(c.Object)
		}
	case trace.Deleted:
		delete(r.origins, c.Object)
		delete(r.finalizers, c.Object)
	}
}

// timed keeps [Survey.BeforeUpgrade].
func (r *Recorder) timed(at time.Duration, c *trace.Change) {
	switch {
	case r.upgraded || c.Object.Chatter():
	case c.Role == trace.RoleScenario:
		r.stirred, r.survey.BeforeUpgrade = at, nil
	case c.Role == trace.RoleController && len(r.survey.BeforeUpgrade) < sitesOfAClass:
		r.survey.BeforeUpgrade = append(r.survey.BeforeUpgrade, at-r.stirred)
	}
}

func scalesDown(f trace.Field) bool {
	before, _ := strconv.Atoi(f.Old)
	after, err := strconv.Atoi(f.New)
	return f.Path == "spec.replicas" && err == nil && after < before
}

// purpose tells the children of one kind apart by what their names add to their resource's, as "tls" does in "shop-tls".
// A name that is generated or numbered adds nothing.
func (r *Recorder) purpose(c *trace.Change) string {
	key := r.reconciles[c.Pass]
	added, derived := strings.CutPrefix(c.Object.Name, key.Name)
	if !derived || key.Name == "" || c.Object.Kind == "Pod" || bytes.Contains(c.Content, []byte(`"generateName"`)) {
		return ""
	}
	return withoutDigits(added)
}

// fieldClass tells writes of one kind apart by what they change.
func fieldClass(c *trace.Change) string {
	class := string(c.Type)
	for _, f := range c.Fields[:min(len(c.Fields), 3)] {
		class += " " + withoutDigits(f.Path)
	}
	return class
}

func (r *Recorder) delivered(record *trace.Record) {
	d := record.Delivery
	if d.Change == 0 || d.Object.Chatter() {
		return
	}
	a := aim{process: d.Process, cluster: d.Object.Cluster, verb: string(d.Type), kind: KindOf(d.Object)}
	site := r.site(record, a)
	if r.pass(d, site); !r.keep(&r.survey.Deliveries, site) {
		r.survey.Omitted++
	}
}

// withoutDigits drops the words that hold a digit, which are mostly IDs and ordinals.
func withoutDigits(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/-.[]=?& ", r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return strings.ContainsAny(word, "0123456789") }), " ")
}
