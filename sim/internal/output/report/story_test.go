package report_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/trace"
)

var (
	operator = trace.Source{Process: "operator", Instance: 1, Role: trace.RoleController}
	scenario = trace.Source{Process: "scenario", Role: trace.RoleScenario}
	date     = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
)

// A story writes a trace by hand, into a judge and a report.
type story struct {
	tb      testing.TB
	dir     string
	run     *report.Run
	judge   *judge.Judge
	id      trace.ID
	now     time.Duration
	rest    time.Duration
	version uint64
	// causes holds the delivery that will start each object's next reconcile.
	causes  map[trace.Ref]trace.ID
	objects map[string][]map[string]any
	scrub   func(string) string
}

func begin(tb testing.TB, out, name, variant string, images ...string) *story {
	tb.Helper()
	s := &story{tb: tb, dir: report.Dir(out, name, variant), judge: judge.New(judge.Options{}), causes: map[trace.Ref]trace.ID{}}
	var err error
	if s.run, err = report.Begin(s.dir, report.Options{Images: images}); err != nil {
		tb.Fatal(err)
	}
	s.emit(trace.Record{Start: &trace.Start{Format: trace.Format, Scenario: name, Variant: variant, Seed: 1, Date: date}})
	s.emit(trace.Record{Process: &trace.Process{Source: operator, Event: trace.Started}})
	return s
}

func (s *story) emit(r trace.Record) trace.ID {
	s.id++
	r.ID, r.At = s.id, s.now
	s.judge.Observe(&r)
	s.run.Observe(&r)
	return r.ID
}

func widget(name string) trace.Ref {
	return trace.Ref{Cluster: "main", Group: "example.io", Kind: "Widget", Namespace: "default", Name: name}
}

func (s *story) change(c trace.Change) {
	s.version++
	c.Version, c.UID, s.rest = s.version, c.Object.Name, s.now
	id := s.emit(trace.Record{Change: &c})
	s.causes[c.Object] = s.emit(trace.Record{Delivery: &trace.Delivery{Source: operator, Change: id, Type: c.Type, Object: c.Object, Version: c.Version}})
}

func (s *story) create(objects ...trace.Ref) {
	s.emit(trace.Record{Step: &trace.Step{Action: "apply"}})
	for _, object := range objects {
		s.change(trace.Change{Source: scenario, Type: trace.Added, Object: object, Content: json.RawMessage(`{"kind":"Widget"}`)})
	}
}

// A reconcile is one reconcile of 100 ms: a read, a log line, and at most one write.
type reconcile struct {
	controller string
	key        trace.Ref
	trigger    trace.Trigger
	log        string
	// code is that of the write, and 0 for none. With 200 and no fields, the write changes nothing.
	code   int
	fields []trace.Field
	// calls is set if it calls a service too.
	calls bool
}

func (s *story) reconcile(p reconcile) {
	start := &trace.Pass{Source: operator, Controller: p.controller, Key: p.key, Trigger: p.trigger, Waited: time.Millisecond}
	if start.Controller == "" {
		start.Controller = "widget"
	}
	if p.trigger == "" {
		start.Trigger, start.Causes = trace.ByEvent, []trace.ID{s.causes[p.key]}
	}
	id := s.emit(trace.Record{Pass: start})
	s.now += 50 * time.Millisecond
	s.emit(trace.Record{Request: &trace.Request{Source: operator, Pass: id, Verb: "get", Object: p.key, Code: 200}})
	s.emit(trace.Record{Log: &trace.Log{Source: operator, Pass: id, Text: "syncing " + p.key.Name + p.log}})
	if p.calls {
		s.emit(trace.Record{Call: &trace.Call{Source: operator, Pass: id, Service: "cloud", Operation: "GET /vms", Code: 200}})
	}
	end := &trace.PassEnd{Pass: id, Outcome: trace.Success, Took: 100 * time.Millisecond}
	if p.code != 0 {
		write := &trace.Request{Source: operator, Pass: id, Verb: "update", Object: p.key, Code: p.code, Noop: p.code == 200 && p.fields == nil}
		if p.code == 409 {
			write.Reason = "Conflict"
		}
		request := s.emit(trace.Record{Request: write})
		if p.code != 200 {
			end.Outcome, end.Error = trace.Error, "the server said "+strconv.Itoa(p.code)
		} else if p.fields != nil {
			s.change(trace.Change{Source: operator, Pass: id, Request: request, Type: trace.Modified, Object: p.key, Fields: p.fields})
		}
	}
	s.now += 50 * time.Millisecond
	s.emit(trace.Record{PassEnd: end})
}

func stamp(n int) []trace.Field {
	return []trace.Field{{Path: "status.lastSeen", Old: strconv.Itoa(n), New: strconv.Itoa(n + 1)}}
}

func widgets(n int) (all []trace.Ref) {
	for i := range n {
		all = append(all, widget(fmt.Sprintf("widget-%d", i)))
	}
	return all
}

// loop stamps the objects in turn, ten a second.
func (s *story) loop(objects []trace.Ref, reconciles int) {
	for i := range reconciles {
		s.reconcile(reconcile{key: objects[i%len(objects)], code: 200, fields: stamp(i / len(objects))})
	}
}

// troubles has one of every outcome and mark, around a long wait.
func (s *story) troubles() {
	all := widgets(3)
	s.create(all...)
	s.loop(all, 6)
	s.reconcile(reconcile{key: all[0], code: 200})
	s.now += 30 * time.Minute
	s.emit(trace.Record{Step: &trace.Step{Action: "upgrade"}})
	s.emit(trace.Record{Fault: &trace.Fault{Type: "outage", For: 200 * time.Millisecond}})
	s.reconcile(reconcile{key: all[1], code: 500, trigger: trace.ByList})
	s.reconcile(reconcile{key: all[1], code: 409, trigger: trace.ByRetry})
	s.reconcile(reconcile{key: all[1], code: 403, trigger: trace.ByRetry})
	s.emit(trace.Record{Process: &trace.Process{Source: operator, Event: trace.Started, Restart: true}})
	s.reconcile(reconcile{key: all[1], code: 200, fields: stamp(2), trigger: trace.ByRetry})
	s.reconcile(reconcile{controller: "auditor", key: all[2], trigger: trace.ByTimer})
	s.emit(trace.Record{Request: &trace.Request{Source: operator, Verb: "create", Object: trace.Ref{Kind: "Event"}, Code: 201}})
	s.emit(trace.Record{Request: &trace.Request{Source: scenario, Verb: "get", Object: all[0], Code: 200}})
	s.now += time.Hour
}

func (s *story) end(atRest bool) check.Result {
	s.emit(trace.Record{End: &trace.End{AtRest: atRest, RestSince: s.rest}})
	res := s.judge.Result()
	for i := range res.Findings {
		res.Findings[i].Repeat = "reconsim run " + res.Scenario
	}
	return res
}

func (s *story) finish(res check.Result) check.Result {
	s.tb.Helper()
	if err := s.run.Finish(res, s.objects, s.scrub); err != nil {
		s.tb.Fatal(err)
	}
	return res
}

func (s *story) read(name string) string {
	s.tb.Helper()
	return readFile(s.tb, filepath.Join(s.dir, name))
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func index(tb testing.TB, out string, images ...string) {
	tb.Helper()
	if err := report.Index(out, report.Options{Images: images}); err != nil {
		tb.Fatal(err)
	}
}
