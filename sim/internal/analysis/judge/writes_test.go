package judge_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

func (s *script) force(outcome trace.Outcome, object trace.Ref, fields ...trace.Field) {
	s.step("settle")
	s.step("forcePasses")
	p := s.begin(operator, widget, trace.ByForce).read(widget).read(child)
	p.write(object, fields...)
	p.finish(outcome)
}

func TestForcedReconciles(t *testing.T) {
	first := func(s *script, outcome trace.Outcome) {
		s.create(operator, child, "{}")
		s.begin(operator, widget, trace.ByList).read(widget).read(child).finish(outcome)
	}
	stamp := field("status.seen", `"2025-01-01T00:00:00Z"`, `"2025-01-01T00:01:00Z"`)
	drift, repair := field("data.k", `"right"`, `"wrong"`), field("data.k", `"wrong"`, `"right"`)
	tell(t, []tale{
		{name: "a new password", want: []string{"not-idempotent: data.password"}, play: func(s *script) {
			first(s, trace.RequeueAfter)
			s.force(trace.RequeueAfter, child, field("data.password", `"a"`, `"b"`))
			s.rest()
		}},
		{name: "a timestamp", want: []string{"not-idempotent: status.seen"}, play: func(s *script) {
			first(s, trace.Success)
			s.edit(neighbour, child, field("metadata.labels[x]", "", `"y"`))
			s.force(trace.Success, widget, stamp)
			s.rest()
		}},
		{name: "a poll's heartbeat", play: func(s *script) {
			first(s, trace.RequeueAfter)
			s.force(trace.RequeueAfter, widget, stamp)
			s.force(trace.RequeueAfter, widget, stamp)
			s.rest()
		}},
		{name: "a repair", want: []string{"lost-wakeup: someone else changes data.k of ConfigMap ns/a"}, play: func(s *script) {
			first(s, trace.Success)
			s.edit(user, child, drift)
			s.force(trace.Success, child, repair)
			s.rest()
		}},
		{name: "a repair that the next poll would make", play: func(s *script) {
			first(s, trace.RequeueAfter)
			s.edit(user, child, drift)
			s.force(trace.RequeueAfter, child, repair)
			s.rest()
		}},
		{name: "an input that is read but not watched", want: []string{"lost-wakeup: ConfigMap ns/a, and that does not wake"}, play: func(s *script) {
			first(s, trace.Success)
			s.edit(user, child, drift)
			s.force(trace.Success, widget, field("status.hash", `"1f"`, `"e0"`))
			s.rest()
		}},
		{name: "a second round shows that the edit was not the reason", want: []string{"not-idempotent: again"}, play: func(s *script) {
			first(s, trace.Success)
			s.edit(user, child, drift)
			s.force(trace.Success, widget, token(0))
			s.force(trace.Success, widget, token(1))
			s.rest()
		}},
		{name: "its own write is filtered out", want: []string{"lost-wakeup: metadata.finalizers"}, play: func(s *script) {
			s.reconcile(operator, trace.ByList, 0, widget, field("metadata.finalizers", "", `["a/b"]`))
			s.force(trace.Success, widget, field("status.ready", "", "true"))
			s.rest()
		}},
		{name: "a swallowed error", want: []string{"lost-wakeup: does not retry"}, play: func(s *script) {
			s.begin(operator, widget, trace.ByList).ask(trace.Request{Verb: "update", Object: widget, Code: 500, Fault: 1}).finish(trace.Success)
			s.force(trace.Success, widget, field("status.ready", "", "true"))
			s.rest()
		}},
		{name: "the cloud changed", play: func(s *script) {
			first(s, trace.Success)
			s.step("call")
			s.step("settle")
			s.step("forcePasses")
			p := s.begin(operator, widget, trace.ByForce).call(trace.Call{Code: 200})
			p.write(widget, token(0))
			p.finish(trace.Success)
			s.rest()
		}},
		{name: "the world was not at rest", play: func(s *script) {
			first(s, trace.Success)
			s.step("forcePasses")
			s.reconcile(operator, trace.ByForce, 0, widget, token(0))
			s.rest()
		}},
	})
}

func TestWastedWrites(t *testing.T) {
	noops := func(q trace.Request, then func(*script)) func(*script) {
		q.Object, q.Code, q.Noop = child, 200, true
		return func(s *script) {
			for range 5 {
				s.begin(operator, widget, trace.ByResync).ask(q).finish(trace.Success)
			}
			then(s)
		}
	}
	update := trace.Request{Verb: "update", Child: true, Defaulted: []trace.Field{field("spec.type", "", `"A"`)}}
	tell(t, []tale{
		{name: "a child", want: []string{"wasted-writes: leaves out spec.type"}, play: noops(update, (*script).rest)},
		{name: "a status", play: noops(trace.Request{Verb: "update", Subresource: "status", Child: true}, (*script).rest)},
		{name: "server-side apply", play: noops(trace.Request{Verb: "apply", Child: true}, (*script).rest)},
		{name: "no child", play: noops(trace.Request{Verb: "update"}, (*script).rest)},
		{name: "only for a while", play: noops(update, func(s *script) {
			s.begin(operator, widget, trace.ByResync).finish(trace.Success)
			s.rest()
		})},
	})
}

func TestFight(t *testing.T) {
	rounds := func(s *script, rival trace.Source, trigger trace.Trigger, values func(int) (theirs, ours string)) {
		for i := range 6 {
			theirs, ours := values(i)
			s.wait(15 * time.Second)
			s.reconcile(operator, trace.ByEvent, s.reconcile(rival, trigger, 0, child, field("spec.n", ours, theirs)), child, field("spec.n", theirs, ours))
		}
	}
	scale := func(i int) (string, string) { return fmt.Sprint(4 + i), "1" }
	now := func(s *script) { s.emit(trace.Record{End: &trace.End{AtRest: true}}) }
	tell(t, []tale{
		{name: "with a timer between rounds", want: []string{"fight: operator/widgets and neighbour/widgets undo each other on spec.n"}, play: func(s *script) {
			rounds(s, neighbour, trace.ByTimer, scale)
			now(s)
		}},
		{name: "over before the end", play: func(s *script) {
			rounds(s, neighbour, trace.ByTimer, scale)
			s.rest()
		}},
		{name: "correcting drift", play: func(s *script) {
			rounds(s, user, trace.ByTimer, scale)
			now(s)
		}},
		{name: "a request that is cleared once served", play: func(s *script) {
			rounds(s, neighbour, trace.ByTimer, func(i int) (string, string) { return fmt.Sprintf(`"2025-01-01T00:0%d:00Z"`, i), "" })
			now(s)
		}},
		{name: "two keys of one controller, and their loop", want: []string{"fight: (for Widget ns/b)"}, play: func(s *script) {
			last := s.edit(user, child, token(0))
			for range 20 {
				p := s.begin(operator, ref("Widget", "b"), trace.ByEvent, last)
				last = p.write(child, field("spec.n", "1", "2"))
				p.finish(trace.Success)
				last = s.reconcile(operator, trace.ByEvent, last, child, field("spec.n", "2", "1"))
			}
			s.cutOff()
		}},
	})
}

func TestLostUpdate(t *testing.T) {
	const list = "metadata.finalizers"
	race := func(verb string, rival trace.Source, theirs, ours trace.Field, reread bool) func(*script) {
		return func(s *script) {
			p := s.begin(operator, widget, trace.ByList).read(widget)
			s.edit(rival, widget, theirs)
			if reread {
				p.read(widget)
			}
			s.changeBy(verb, operator, p.reconcile, trace.Change{Type: trace.Modified, Object: widget, Fields: []trace.Field{ours}})
			p.finish(trace.Success)
			s.rest()
		}
	}
	added, replaced := field(list, "", `["b"]`), field(list, `["b"]`, `["a"]`)
	tell(t, []tale{
		{name: "an item is dropped", want: []string{`lost-update: drops "b"`}, play: race("patch", other, added, replaced, false)},
		{name: "an item comes back", want: []string{`lost-update: puts "b" back`}, play: race("patch", other, field(list, `["b"]`, ""), field(list, "", `["b","a"]`), false)},
		{name: "a stale copy is written back", want: []string{"lost-update: puts the old value 1 back in spec.n"}, play: race("update", user, field("spec.n", "1", "2"), field("spec.n", "2", "1"), false)},
		{name: "it had seen the change", play: race("patch", other, added, replaced, true)},
		{name: "both items are kept", play: race("patch", other, added, field(list, `["b"]`, `["b","a"]`), false)},
		{name: "it chose another value", play: race("patch", other, field("spec.n", "1", "2"), field("spec.n", "2", "3"), false)},
		{name: "its own change", play: race("patch", operator, added, replaced, false)},
		{name: "server-side apply", play: race("apply", other, added, replaced, false)},
	})
}

func TestStuckDeletion(t *testing.T) {
	guard := func(s *script, by trace.Source, object trace.Ref, finalizer string) {
		p := s.begin(by, widget, trace.ByList)
		c := trace.Change{Type: trace.Modified, Object: object, Finalizers: []string{finalizer}}
		added := c
		added.Fields = []trace.Field{field("metadata.finalizers", "", `["`+finalizer+`"]`)}
		s.change(by, p.reconcile, added)
		p.finish(trace.Success)
		c.Deleting = true
		s.change(user, 0, c)
	}
	tell(t, []tale{
		{name: "no reconcile follows", want: []string{"stuck-deletion: a.io/b: operator/widgets has not reconciled it"}, play: func(s *script) {
			guard(s, operator, widget, "a.io/b")
			s.rest()
		}},
		{name: "takes in its errors", want: []string{"stuck-deletion: fails with: refused"}, play: func(s *script) {
			guard(s, operator, widget, "a.io/b")
			s.retry(operator, widget, 15, func(p scriptReconcile) { p.fail("refused") })
			s.cutOff()
		}},
		{name: "still polling", play: func(s *script) {
			guard(s, operator, widget, "a.io/b")
			s.begin(operator, widget, trace.ByEvent).finish(trace.RequeueAfter)
			s.rest()
		}},
		{name: "polling for an hour", want: []string{"stuck-deletion: goes on waiting"}, play: func(s *script) {
			guard(s, operator, widget, "a.io/b")
			s.wait(time.Hour)
			s.begin(operator, widget, trace.ByTimer).finish(trace.RequeueAfter)
			s.rest()
		}},
		{name: "protected while in use", play: func(s *script) {
			guard(s, operator, child, "a.io/in-use")
			s.rest()
		}},
		{name: "the cluster's own finalizer", play: func(s *script) {
			guard(s, operator, widget, "kubernetes.io/pvc-protection")
			s.rest()
		}},
		{name: "finishes", play: func(s *script) {
			guard(s, operator, widget, "a.io/b")
			s.change(operator, 0, trace.Change{Type: trace.Deleted, Object: widget})
			s.rest()
		}},
	})
}

func TestSplitBrain(t *testing.T) {
	hold := func(s *script, by trace.Source, reconcile trace.ID, holder string) {
		s.change(by, reconcile, trace.Change{Type: trace.Modified, Object: trace.Ref{Group: "coordination.k8s.io", Kind: "Lease", Name: "l"},
			Content: json.RawMessage(`{"spec":{"holderIdentity":"` + holder + `","leaseDurationSeconds":15}}`)})
	}
	play := func(between func(*script)) func(*script) {
		return func(s *script) {
			hold(s, operator, 0, "one")
			between(s)
			s.wait(time.Second)
			s.edit(operator, widget, token(0))
			s.rest()
		}
	}
	tell(t, []tale{
		{name: "after its term ran out", want: []string{"split-brain: after two took Lease l"}, play: play(func(s *script) {
			s.wait(16 * time.Second)
			hold(s, standby, 0, "two")
		})},
		{name: "after giving it up", want: []string{"split-brain"}, play: play(func(s *script) {
			hold(s, operator, 0, "")
			hold(s, standby, 0, "two")
		})},
		{name: "taken by force within its term", play: play(func(s *script) { hold(s, user, 0, "two") })},
		{name: "nobody took over", play: play(func(s *script) { s.wait(time.Minute) })},
		{name: "elected again", play: play(func(s *script) {
			s.wait(16 * time.Second)
			hold(s, standby, 0, "two")
			hold(s, operator, 0, "one")
		})},
		{name: "a write that was on its way", play: func(s *script) {
			hold(s, operator, 0, "one")
			sent := s.now
			s.wait(16 * time.Second)
			hold(s, standby, 0, "two")
			s.emit(trace.Record{Request: &trace.Request{Source: operator, Verb: "update", Object: widget, Code: 200, Sent: sent}})
			s.rest()
		}},
		{name: "a lock taken in a reconcile", play: func(s *script) {
			p := s.begin(operator, widget, trace.ByList)
			hold(s, operator, p.reconcile, "one")
			hold(s, operator, p.reconcile, "")
			hold(s, other, 0, "two")
			s.wait(time.Second)
			p.write(widget, token(0))
			p.finish(trace.Success)
			s.rest()
		}},
	})
}

func TestArchMismatch(t *testing.T) {
	play := func(taints, podSpec string) func(*script) {
		return func(s *script) {
			s.create(operator, trace.Ref{Group: "apps", Kind: "Deployment", Name: "d"}, `{"spec":{"template":{"spec":{`+podSpec+`}}}}`)
			s.create(user, trace.Ref{Kind: "Node", Name: "n"}, `{"metadata":{"name":"n","labels":{"kubernetes.io/arch":"arm64"}},"spec":{"taints":[`+taints+`]}}`)
			s.rest()
		}
	}
	const old, taint = `"containers":[{"name":"c","image":"old:1"}]`, `{"key":"arm","effect":"NoSchedule"}`
	const amd64 = `{"matchExpressions":[{"key":"kubernetes.io/arch","operator":"In","values":["amd64"]}]}`
	found := []string{"arch-mismatch: containers[name=c].image"}
	tell(t, []tale{
		{name: "a node that joins later", want: found, play: play("", old)},
		{name: "an image for all", play: play("", `"containers":[{"name":"c","image":"new"}]`)},
		{name: "a selector", play: play("", old+`,"nodeSelector":{"kubernetes.io/arch":"amd64"}`)},
		{name: "a required affinity", play: play("", old+`,"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[`+amd64+`]}}}`)},
		{name: "a preference", want: found, play: play("", old+`,"affinity":{"nodeAffinity":{"preferredDuringSchedulingIgnoredDuringExecution":[{"weight":1,"preference":`+amd64+`}]}}`)},
		{name: "a taint", play: play(taint, old)},
		{name: "a tolerated taint", want: found, play: play(taint, old+`,"tolerations":[{"operator":"Exists"}]`)},
	})
}
