package judge_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/trace"
)

func token(i int) trace.Field {
	return field("status.token", fmt.Sprintf(`"t%d"`, i), fmt.Sprintf(`"t%d"`, i+1))
}

func count(i int) trace.Field { return field("status.step", strconv.Itoa(i), strconv.Itoa(i+1)) }

// spin makes a chain of writes, each of which wakes the reconcile that makes the next.
func (s *script) spin(by trace.Source, laps int, change func(int) trace.Field) {
	var last trace.ID
	for i := range laps {
		last = s.reconcile(by, trace.ByEvent, last, widget, change(i))
	}
}

// retry runs reconciles as far apart as the default back-off makes them.
func (s *script) retry(by trace.Source, key trace.Ref, times int, reconcile func(scriptReconcile)) {
	for i := range times {
		s.wait(min(5*time.Millisecond<<i, 1000*time.Second))
		reconcile(s.begin(by, key, trace.ByRetry))
	}
}

func TestHotLoop(t *testing.T) {
	tell(t, []tale{
		{name: "lasts to the end", want: []string{"hot-loop: status.token of Widget ns/a"}, play: func(s *script) {
			s.spin(operator, 20, token)
			s.cutOff()
		}},
		{name: "longer than links are remembered", want: []string{"hot-loop: 19999 laps"}, play: func(s *script) {
			s.spin(operator, 20000, token)
			s.cutOff()
		}},
		{name: "stops by itself", play: func(s *script) {
			s.spin(operator, 2000, token)
			s.rest()
		}},
		{name: "stopped long before an unrelated restlessness", want: []string{"no-convergence"}, play: func(s *script) {
			s.spin(operator, 50, token)
			s.wait(time.Minute)
			s.cutOff()
		}},
		{name: "progress that the end cuts short", want: []string{"no-convergence"}, play: func(s *script) {
			s.spin(operator, 200, count)
			s.cutOff()
		}},
		{name: "a counter with no end", want: []string{"hot-loop: status.step"}, play: func(s *script) {
			s.spin(operator, 1200, count)
			s.cutOff()
		}},
		{name: "a neighbour's is not ours", want: []string{"no-convergence"}, play: func(s *script) {
			s.spin(neighbour, 20, token)
			s.cutOff()
		}},
		{name: "a fast timer", play: func(s *script) {
			for i := range 100 {
				write := s.reconcile(operator, trace.ByTimer, 0, widget, token(i))
				s.begin(operator, widget, trace.ByEvent, write).finish(trace.RequeueAfter)
			}
			s.cutOff()
		}},
		{name: "fed from outside on every lap", want: []string{"no-convergence"}, play: func(s *script) {
			last := s.edit(user, child, token(0))
			for i := range 100 {
				p := s.begin(operator, widget, trace.ByEvent, last, s.edit(user, child, token(i)))
				last = p.write(widget, token(i))
				p.finish(trace.Success)
			}
			s.cutOff()
		}},
		{name: "a conflict on every lap does not hide it", want: []string{"hot-loop"}, play: func(s *script) {
			last := s.edit(user, widget, token(0))
			for i := range 20 {
				s.begin(operator, widget, trace.ByEvent, last).ask(conflict).fail("conflict")
				last = s.reconcile(operator, trace.ByRetry, 0, widget, token(i))
			}
			s.cutOff()
		}},
		{name: "two processes in one cycle", want: []string{"hot-loop"}, play: func(s *script) {
			var last trace.ID
			for i := range 20 {
				last = s.reconcile(other, trace.ByEvent, s.reconcile(operator, trace.ByEvent, last, child, token(i)), widget, token(i))
			}
			s.cutOff()
		}},
	})
}

func TestHotLoopNamesOnlyTheFieldsOfEveryLap(t *testing.T) {
	s := newScript(judge.Options{})
	var last trace.ID
	for i := range 30 {
		fields := []trace.Field{token(i)}
		if i%5 == 4 {
			fields = append(fields, field("status.seen", `"a"`, `"b"`))
		}
		last = s.reconcile(operator, trace.ByEvent, last, widget, fields...)
	}
	s.cutOff()
	if got := s.judge.Result().Findings; len(got) != 1 || !slices.Equal(got[0].Fields, []string{"status.token"}) || len(got[0].Story) != 3 {
		t.Errorf("got %+v", got)
	}
}

var (
	conflict = trace.Request{Verb: "update", Object: widget, Subresource: "status", Code: 409, Reason: "Conflict"}
	invalid  = trace.Request{Verb: "update", Object: child, Code: 422, Reason: "Invalid", Message: `ConfigMap "a" is invalid: data: Forbidden: field is immutable`}
)

func TestConflictStorm(t *testing.T) {
	storm := func(s *script, q trace.Request) {
		var last trace.ID
		for i := range 20 {
			p := s.begin(operator, widget, trace.ByEvent, last)
			last = p.write(widget, token(i))
			p.ask(q).fail("conflict")
		}
	}
	tell(t, []tale{
		{name: "takes in its loop", want: []string{"conflict-storm: its own write to status.token"}, play: func(s *script) {
			storm(s, conflict)
			s.cutOff()
		}},
		{name: "the write lands", play: func(s *script) {
			storm(s, conflict)
			s.begin(operator, widget, trace.ByRetry).ask(trace.Request{Verb: "patch", Object: widget, Subresource: "status", Code: 200}).finish(trace.Success)
			s.emit(trace.Record{End: &trace.End{AtRest: true}})
		}},
		{name: "the cache catches up and no write is needed", play: func(s *script) {
			s.retry(operator, widget, 15, func(p scriptReconcile) { p.ask(conflict).fail("conflict") })
			s.begin(operator, widget, trace.ByRetry).finish(trace.Success)
			s.rest()
		}},
		{name: "injected", want: []string{"no-convergence"}, play: func(s *script) {
			injected := conflict
			injected.Fault = 1
			s.retry(operator, widget, 15, func(p scriptReconcile) { p.ask(injected).fail("conflict") })
			s.cutOff()
		}},
	})
}

func TestErrorLoop(t *testing.T) {
	failing := func(text string) func(scriptReconcile) { return func(p scriptReconcile) { p.fail(text) } }
	tell(t, []tale{
		{name: "takes in the unmet goal", want: []string{"error-loop: no quota"}, play: func(s *script) {
			s.retry(operator, widget, 16, failing("no quota"))
			s.unmetGoal()
			s.cutOff()
		}},
		{name: "a request ID does not make it another error", want: []string{"error-loop"}, play: func(s *script) {
			s.retry(operator, widget, 16, func(p scriptReconcile) { p.fail(fmt.Sprintf("no quota (request %x0)", p.reconcile)) })
			s.cutOff()
		}},
		{name: "many keys, one finding", want: []string{"error-loop: likewise 2 more objects"}, play: func(s *script) {
			for _, name := range []string{"red", "green", "blue"} {
				s.retry(operator, ref("Widget", name), 16, failing("no quota for "+name))
			}
			s.cutOff()
		}},
		{name: "one error, met by two keys of different kinds", want: []string{"error-loop: no valid key"}, play: func(s *script) {
			s.retry(operator, widget, 16, failing("no valid key"))
			s.retry(operator, ref("Gadget", "b"), 16, failing("no valid key"))
			s.cutOff()
		}},
		{name: "two errors", want: []string{"error-loop: no valid key", "error-loop: no quota"}, play: func(s *script) {
			s.retry(operator, widget, 16, failing("no valid key"))
			s.retry(operator, ref("Gadget", "b"), 16, failing("no quota"))
			s.cutOff()
		}},
		{name: "recovers", play: func(s *script) {
			s.retry(operator, widget, 20, failing("no quota"))
			s.begin(operator, widget, trace.ByRetry).finish(trace.Success)
			s.rest()
		}},
		{name: "too young to tell", want: []string{"no-convergence"}, play: func(s *script) {
			s.retry(operator, widget, 9, failing("not ready"))
			s.cutOff()
		}},
		{name: "injected", want: []string{"no-convergence"}, play: func(s *script) {
			s.retry(operator, widget, 16, func(p scriptReconcile) { p.call(trace.Call{Code: 503, Fault: 1}).fail("unavailable") })
			s.cutOff()
		}},
		{name: "swallowed and polled", want: []string{"error-loop: field is immutable"}, play: func(s *script) {
			s.retry(operator, widget, 16, func(p scriptReconcile) { p.ask(invalid).finish(trace.RequeueAfter) })
			s.rest()
		}},
		{name: "given up, and tried again only when forced", play: func(s *script) {
			for range 16 {
				s.wait(10 * time.Second)
				s.begin(operator, widget, trace.ByForce).ask(invalid).finish(trace.Success)
			}
			s.rest()
		}},
		{name: "creating what exists is routine", play: func(s *script) {
			s.retry(operator, widget, 16, func(p scriptReconcile) {
				p.ask(trace.Request{Verb: "create", Object: child, Code: 409, Reason: "AlreadyExists"}).finish(trace.RequeueAfter)
			})
			s.rest()
		}},
		{name: "a process that keeps exiting", want: []string{"error-loop: exits and is restarted"}, play: func(s *script) {
			for range 6 {
				s.wait(time.Minute)
				s.emit(trace.Record{Process: &trace.Process{Source: operator, Event: trace.Exited, Detail: "no such kind"}})
			}
			s.cutOff()
		}},
	})
}

func TestNoConvergence(t *testing.T) {
	tell(t, []tale{
		{name: "rests short of the goal", want: []string{`no-convergence: "all is ready" is not met`}, play: func(s *script) {
			s.unmetGoal()
			s.rest()
		}},
		{name: "ends in the middle of a tick", play: func(s *script) {
			s.reconcile(operator, trace.ByEvent, s.reconcile(operator, trace.ByTimer, 0, child, token(0)), widget, token(0))
			s.cutOff()
		}},
		{name: "a reconcile that never returns", want: []string{"no-convergence"}, play: func(s *script) {
			p := s.begin(operator, widget, trace.ByTimer)
			s.wait(time.Hour)
			s.emit(trace.Record{PassEnd: &trace.PassEnd{Pass: p.reconcile, Outcome: trace.Interrupted, Took: time.Hour}})
			s.cutOff()
		}},
	})
}

func TestNoConvergenceLeadsFromTheGoalToTheFirstFailingCall(t *testing.T) {
	s := newScript(judge.Options{})
	grant, pod := ref("Grant", "machines"), ref("Pod", "router")
	s.create(user, grant, `{"spec":{"secret":"cloud-key"}}`)
	s.edit(user, pod, field("status.conditions[type=PodScheduled]", "", `{"message":"0/3 nodes match","status":"False","type":"PodScheduled"}`))
	// The one that waits begins to fail first.
	s.retry(operator, widget, 16, func(p scriptReconcile) { p.read(ref("Secret", "cloud-key")).fail(`Secret "cloud-key" not found`) })
	s.retry(other, grant, 16, func(p scriptReconcile) {
		p.call(trace.Call{Operation: "GET /services", Code: 403}).fail("service is disabled")
	})
	s.unmetGoal()
	s.cutOff()

	findings := s.judge.Result().Findings
	if len(findings) != 1 || findings[0].Check != check.NoConvergence || findings[0].Object != grant {
		t.Fatalf("got %+v", findings)
	}
	want := []string{"all is ready", "0/3 nodes match", `"cloud-key" not found`, "Grant ns/machines names it", "GET /services: 403"}
	for _, beat := range findings[0].Story {
		if len(want) > 0 && strings.Contains(beat.Text, want[0]) {
			want = want[1:]
		}
	}
	if len(want) > 0 {
		t.Errorf("the story does not reach %q: %+v", want[0], findings[0].Story)
	}
}
