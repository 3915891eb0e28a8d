package judge_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/trace"
)

func token(i int) trace.Field {
	return field("status.token", fmt.Sprintf(`"t%d"`, i), fmt.Sprintf(`"t%d"`, i+1))
}

var (
	conflict = trace.Request{Verb: "update", Object: widget, Subresource: "status", Code: 409, Reason: "Conflict"}
	invalid  = trace.Request{Verb: "update", Object: child, Code: 422, Reason: "Invalid", Message: `ConfigMap "a" is invalid: data: Forbidden: field is immutable`}
)

func TestWhenTwoFindingsAreTheSame(t *testing.T) {
	loop := check.Finding{Check: check.HotLoop, Process: "p", Controller: "c", Object: widget, Fields: []string{"status.a"}, Message: "one"}
	for name, c := range map[string]struct {
		change func(*check.Finding)
		same   bool
	}{
		"another object, field and message": {func(f *check.Finding) { f.Object.Name, f.Fields, f.Message = "b", []string{"status.b"}, "two" }, true},
		"an unknown controller":             {func(f *check.Finding) { f.Controller = "" }, true},
		"another controller":                {func(f *check.Finding) { f.Controller = "d" }, false},
		"another kind":                      {func(f *check.Finding) { f.Object = child }, false},
		"another check":                     {func(f *check.Finding) { f.Check = check.Fight }, false},
	} {
		changed := loop
		if c.change(&changed); judge.Same(loop, changed) != c.same || judge.Same(changed, loop) != c.same {
			t.Errorf("%s: want %v", name, c.same)
		}
	}
	if judge.Same(check.Finding{Check: check.Always, Subject: "a"}, check.Finding{Check: check.Always, Subject: "b"}) {
		t.Error("two conditions are the same")
	}
}

func TestWaivers(t *testing.T) {
	finding := check.Finding{Check: check.Fight, Process: "p", Controller: "c", Object: trace.Ref{Group: "apps", Kind: "Deployment"}, Fields: []string{"spec.a[name=x].b", "spec.c"}}
	for waiver, covers := range map[check.Waiver]bool{
		{Check: "fight", Reason: "r"}:                          true,
		{Check: "fight"}:                                       false,
		{Check: "panic", Reason: "r"}:                          false,
		{Check: "fight", Reason: "r", Controller: "c"}:         true,
		{Check: "fight", Reason: "r", Controller: "p"}:         true,
		{Check: "fight", Reason: "r", Controller: "d"}:         false,
		{Check: "fight", Reason: "r", Kind: "Deployment.apps"}: true,
		{Check: "fight", Reason: "r", Kind: "Pod"}:             false,
		{Check: "fight", Reason: "r", Field: "spec"}:           true,
		{Check: "fight", Reason: "r", Field: "spe"}:            false,
		{Check: "fight", Reason: "r", Field: "spec.a"}:         false,
	} {
		if judge.Covers(waiver, finding) != covers {
			t.Errorf("%+v: want %v", waiver, covers)
		}
	}
}

type noDeletes struct{ found []check.Finding }

func (c *noDeletes) Observe(r *trace.Record) {
	if r.Change != nil && r.Change.Type == trace.Deleted {
		c.found = append(c.found, check.Finding{Check: "no-deletes", Object: r.Change.Object})
	}
}

func (c *noDeletes) Findings() []check.Finding { return c.found }

func TestAUsersCheckCanBeAddedAndWaived(t *testing.T) {
	s := newScript(judge.Options{Extra: []check.Check{&noDeletes{}}, Waivers: []check.Waiver{{Check: "no-deletes", Kind: "Widget", Reason: "r"}}})
	s.change(operator, 0, trace.Change{Type: trace.Deleted, Object: widget})
	s.change(operator, 0, trace.Change{Type: trace.Deleted, Object: child})
	s.rest()
	if r := s.judge.Result(); len(r.Findings) != 1 || r.Findings[0].Object != child || len(r.Waived) != 1 || r.AsExpected {
		t.Errorf("got %+v", r)
	}
}

func TestTotals(t *testing.T) {
	s := newScript(judge.Options{})
	s.begin(operator, widget, trace.ByList).ask(conflict).
		ask(trace.Request{Verb: "get", Object: widget, Code: 200}).
		ask(trace.Request{Verb: "patch", Object: widget, Code: 200, Noop: true}).
		ask(trace.Request{Verb: "create", Object: ref("Event", "e"), Code: 201}).finish(trace.Success)
	s.begin(neighbour, widget, trace.ByList).ask(conflict).finish(trace.Success)
	if r := s.judge.Result(); len(r.CannotJudge) != 1 || r.AsExpected || r.Converged {
		t.Errorf("a trace with no end passes: %+v", r)
	}
	s.rest()
	want := check.Totals{Reconciles: 1, Requests: 4, Writes: 2, NoopWrites: 1, Conflicts: 1}
	if r := s.judge.Result(); r.Totals != want || !r.Converged || !r.AsExpected {
		t.Errorf("got %+v", r)
	}
}

// churn plays a loop that makes and deletes objects under names that never recur, and gives the memory in use.
func churn(s *script, from, to int) uint64 {
	var last trace.ID
	for i := from; i < to; i++ {
		pod := ref("Pod", strconv.Itoa(i))
		p := s.begin(operator, pod, trace.ByEvent, last).read(pod)
		s.change(operator, p.reconcile, trace.Change{Type: trace.Added, Object: pod, Finalizers: []string{"a/b"}})
		p.write(pod, token(i))
		last = s.change(operator, p.reconcile, trace.Change{Type: trace.Deleted, Object: pod})
		p.ask(trace.Request{Verb: "update", Object: pod, Code: 409, Reason: "Conflict"}).finish(trace.Success)
		delete(s.versions, pod)
	}
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapObjects
}

func TestStateDoesNotGrowWithTheRun(t *testing.T) {
	s := newScript(judge.Options{})
	const laps = 8000
	early, late := churn(s, 0, laps), churn(s, laps, 4*laps)
	if late > early*3/2 {
		t.Errorf("%d objects on the heap after %d laps, and %d after four times as many", early, laps, late)
	}
	runtime.KeepAlive(s)
}

// A stored trace can be any sequence of records, so none may crash the Judge or make it vary.
func TestAnyTraceGivesOneResult(t *testing.T) {
	for seed := range uint64(200) {
		var results [2]check.Result
		for i := range results {
			s := newScript(judge.Options{Budget: check.Budget{ConvergeWithin: time.Second}})
			improvise(s, rand.New(rand.NewPCG(seed, 0)))
			terms := judge.Terms{Differences: []trace.Condition{{Object: widget}, {Object: child, Service: "cloud"}}}
			results[i] = s.judge.Verdict(terms)
			if !reflect.DeepEqual(results[i], s.judge.Verdict(terms)) {
				t.Fatalf("seed %d: asking again changes the result", seed)
			}
		}
		if !reflect.DeepEqual(results[0], results[1]) {
			t.Fatalf("seed %d: two results:\n%+v\n%+v", seed, results[0], results[1])
		}
		for _, f := range results[0].Findings {
			if !slices.Contains(check.Names(), f.Check) || f.Message == "" {
				t.Fatalf("seed %d: %+v", seed, f)
			}
		}
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func improvise(s *script, r *rand.Rand) {
	p := s.begin(operator, widget, trace.ByList)
	var last trace.ID
	for range 400 {
		by, object := pick(r, operator, operator, other, neighbour, user), pick(r, widget, child)
		switch r.IntN(12) {
		case 0, 1, 2:
			p.finish(pick(r, trace.Success, trace.Error, trace.RequeueAfter, trace.Interrupted))
			p = s.begin(by, object, pick(r, trace.ByEvent, trace.ByEvent, trace.ByForce, trace.ByTimer), last).read(object)
		case 3, 4, 5:
			last = s.change(p.source, pick(r, p.reconcile, p.reconcile, 0), trace.Change{
				Type: pick(r, trace.Modified, trace.Modified, trace.Added, trace.Deleted), Object: object, Deleting: r.IntN(4) == 0, Finalizers: []string{"a/b"},
				Fields: []trace.Field{field(pick(r, "spec.n", "metadata.finalizers"), pick(r, "", "1", `["a"]`), pick(r, "", "1", `["a"]`))},
			})
		case 6:
			p.ask(pick(r, conflict, invalid, trace.Request{Verb: "update", Object: child, Code: 200, Noop: true, Child: true}))
		case 7:
			p.call(trace.Call{Code: pick(r, 200, 500), Mutating: true})
		case 8:
			s.step("settle")
			s.step("forcePasses")
		case 9:
			s.wait(pick(r, time.Second, time.Minute))
		case 10:
			s.emit(trace.Record{Condition: &trace.Condition{Kind: pick(r, "goal", "always", "expect", "assertion"), Object: object, Service: "cloud"}})
		case 11:
			s.emit(pick(r, trace.Record{Fault: &trace.Fault{Type: "error"}}, trace.Record{Panic: &trace.Panic{Source: by, Pass: p.reconcile}}))
		}
	}
	pick(r, s.rest, s.cutOff)()
}

func BenchmarkJudge(b *testing.B) {
	s := newScript(judge.Options{})
	fields := []trace.Field{token(0)}
	var last trace.ID
	for b.Loop() {
		last = s.reconcile(operator, trace.ByEvent, last, widget, fields...)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(s.id), "ns/record")
}
