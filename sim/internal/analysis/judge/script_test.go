package judge_test

import (
	"time"

	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/trace"
)

// A script writes a trace by hand, to reach the edges that real controllers seldom do.
// The scenarios' tests run the same checks on real ones.
type script struct {
	judge   *judge.Judge
	id      trace.ID
	now     time.Duration
	version uint64
	// versions holds each object's latest.
	versions map[trace.Ref]uint64
}

var (
	operator  = trace.Source{Process: "operator", Instance: 1, Role: trace.RoleController}
	standby   = trace.Source{Process: "operator", Instance: 2, Role: trace.RoleController}
	other     = trace.Source{Process: "other", Instance: 1, Role: trace.RoleController}
	neighbour = trace.Source{Process: "neighbour", Instance: 1, Role: trace.RoleNeighbour}
	user      = trace.Source{Process: "scenario", Role: trace.RoleScenario}

	widget = ref("Widget", "a")
	child  = ref("ConfigMap", "a")
)

func ref(kind, name string) trace.Ref { return trace.Ref{Kind: kind, Namespace: "ns", Name: name} }

func field(path, before, after string) trace.Field {
	return trace.Field{Path: path, Old: before, New: after}
}

func newScript(o judge.Options) *script {
	s := &script{judge: judge.New(o), versions: map[trace.Ref]uint64{}}
	s.emit(trace.Record{Start: &trace.Start{Format: trace.Format, Images: map[string][]string{"old": {"amd64"}}}})
	s.change(user, 0, trace.Change{Type: trace.Added, Object: widget})
	return s
}

// emit moves the clock on by a millisecond.
func (s *script) emit(r trace.Record) trace.ID {
	s.id, s.now = s.id+1, s.now+time.Millisecond
	r.ID, r.At = s.id, s.now
	s.judge.Observe(&r)
	return s.id
}

func (s *script) wait(d time.Duration) { s.now += d }

func (s *script) step(action string) {
	s.emit(trace.Record{Step: &trace.Step{Action: action, Rested: action == "settle"}})
}

func (s *script) change(by trace.Source, reconcile trace.ID, c trace.Change) trace.ID {
	verb := map[trace.ChangeType]string{trace.Added: "create", trace.Modified: "update", trace.Deleted: "delete"}[c.Type]
	return s.changeBy(verb, by, reconcile, c)
}

func (s *script) changeBy(verb string, by trace.Source, reconcile trace.ID, c trace.Change) trace.ID {
	s.version++
	s.versions[c.Object] = s.version
	c.Request = s.emit(trace.Record{Request: &trace.Request{Source: by, Pass: reconcile, Verb: verb, Object: c.Object, Code: 200, Version: s.version, Sent: s.now}})
	c.Source, c.Pass, c.Version, c.UID = by, reconcile, s.version, c.Object.String()
	return s.emit(trace.Record{Change: &c})
}

type scriptReconcile struct {
	*script
	source    trace.Source
	reconcile trace.ID
}

// begin starts a reconcile. Its causes are changes, which are delivered first.
func (s *script) begin(by trace.Source, key trace.Ref, trigger trace.Trigger, causes ...trace.ID) scriptReconcile {
	var deliveries []trace.ID
	for _, change := range causes {
		deliveries = append(deliveries, s.emit(trace.Record{Delivery: &trace.Delivery{Source: by, Change: change}}))
	}
	id := s.emit(trace.Record{Pass: &trace.Pass{Source: by, Controller: "widgets", Key: key, Trigger: trigger, Causes: deliveries}})
	return scriptReconcile{s, by, id}
}

func (p scriptReconcile) read(object trace.Ref) scriptReconcile {
	p.emit(trace.Record{Read: &trace.Read{Pass: p.reconcile, Object: object, Version: p.versions[object]}})
	return p
}

func (p scriptReconcile) write(object trace.Ref, fields ...trace.Field) trace.ID {
	return p.change(p.source, p.reconcile, trace.Change{Type: trace.Modified, Object: object, Fields: fields})
}

func (p scriptReconcile) ask(q trace.Request) scriptReconcile {
	q.Source, q.Pass = p.source, p.reconcile
	p.emit(trace.Record{Request: &q})
	return p
}

func (p scriptReconcile) call(c trace.Call) scriptReconcile {
	c.Source, c.Pass, c.Service = p.source, p.reconcile, "cloud"
	p.emit(trace.Record{Call: &c})
	return p
}

func (p scriptReconcile) finish(outcome trace.Outcome) {
	p.emit(trace.Record{PassEnd: &trace.PassEnd{Pass: p.reconcile, Outcome: outcome}})
}

func (p scriptReconcile) fail(text string) {
	p.emit(trace.Record{PassEnd: &trace.PassEnd{Pass: p.reconcile, Outcome: trace.Error, Error: text}})
}

// reconcile is a whole reconcile that makes one write.
func (s *script) reconcile(by trace.Source, trigger trace.Trigger, cause trace.ID, object trace.Ref, fields ...trace.Field) trace.ID {
	var causes []trace.ID
	if cause != 0 {
		causes = append(causes, cause)
	}
	p := s.begin(by, widget, trigger, causes...).read(object)
	defer p.finish(trace.Success)
	return p.write(object, fields...)
}

func (s *script) rest() {
	s.wait(time.Minute)
	s.emit(trace.Record{End: &trace.End{AtRest: true}})
}

func (s *script) cutOff() { s.emit(trace.Record{End: &trace.End{Restless: "a reconcile is running"}}) }
