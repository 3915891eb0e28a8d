package judge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.Panic,
		Finds:     "a panic or fatal exit",
		Fix:       "check optional fields for nil or default them in the CRD, and unwrap DeletedFinalStateUnknown",
		start:     func(j *Judge) fold { return &panics{history: j.history} },
		identity:  byProcess,
		Momentary: true,
		survives:  severe,
	})
}

// panics finds panics and fatal exits, recovered or not.
type panics struct {
	*history
	found   ledger
	repeats map[*candidate]*pulse
}

func (c *panics) observe(e event) {
	p := e.Panic
	if p == nil || p.Role != trace.RoleController || abdicates(p) {
		return
	}
	f := check.Finding{Check: check.Panic, Process: p.Process, AtSeconds: e.At.Seconds(), Stack: p.Stack}
	if e.reconcile != nil {
		f.Controller, f.Object = e.reconcile.Controller, e.reconcile.Key
	}
	first := c.found.add(candidate{Finding: f}, func(f *candidate) { c.tell(f, e) })
	if c.repeats[first] == nil && slices.Contains(c.found.candidates, first) {
		if c.repeats == nil {
			c.repeats = map[*candidate]*pulse{}
		}
		c.repeats[first] = &pulse{}
	}
	if repeats := c.repeats[first]; repeats != nil {
		repeats.beat(e.At)
	}
}

// abdicates reports whether p is the exit that leader election asks of a process which lost its Lease.
func abdicates(p *trace.Panic) bool {
	return !strings.Contains(p.Value, "runtime error") && slices.ContainsFunc(p.Stack, func(f trace.Frame) bool {
		return strings.HasSuffix(f.Function, "leaderelection.(*LeaderElector).Run")
	})
}

func (c *panics) tell(f *candidate, e event) {
	var s explanation
	s.faults(c.history)
	doing := ""
	if e.reconcile != nil {
		doing = " while reconciling " + e.reconcile.Key.String()
		s.chain(e.reconcile.cause, 1)
		s.reconcile(e.reconcile)
		if e.reconcile.failed != nil && e.reconcile.failed == e.reconcile.lastAsked {
			s.asked(e.reconcile.failed)
		}
	} else if o := c.unheardDeletion(e.Panic); o != nil {
		doing = " on the tombstone of " + o.ref.String()
		f.Object, f.objects[o.ref] = o.ref, true
		s.add(o.latest().id, o.latest().at, "%s, and no watch tells %s", o.latest(), e.Panic.Process)
	}
	at := ""
	if frame := culprit(e.Panic.Stack); frame.File != "" {
		at = fmt.Sprintf(" at %s:%d", path.Base(frame.File), frame.Line)
	}
	fate := "the process dies"
	if e.Panic.Recovered {
		fate = "the panic is recovered"
	}
	f.Message = fmt.Sprintf("%s panics%s%s: %s", who(f.Process, f.Controller), at, doing, brief(e.Panic.Value))
	s.add(e.ID, e.At, "it panics%s, and %s", at, fate)
	f.Story = s.inOrder()
}

// unheardDeletion finds the object behind a tombstone: one whose deletion a relist found out.
func (c *panics) unheardDeletion(p *trace.Panic) *object {
	if !strings.Contains(p.Value, "DeletedFinalStateUnknown") {
		return nil
	}
	var found *object
	for _, o := range c.deleted {
		// What came in a list has had no delivery.
		missed := o.lagsAt(p.Source) || slices.ContainsFunc(c.faults.items, func(r *trace.Record) bool { return r.Fault.Object == o.ref })
		if o.gone && missed && (found == nil || strings.HasSuffix(p.Value, "."+o.ref.Kind)) {
			found = o
		}
	}
	return found
}

// culprit is the first frame of a stack that is not in the runtime or a logger.
func culprit(stack []trace.Frame) trace.Frame {
	for _, f := range stack {
		if !strings.HasPrefix(f.Function, "runtime.") && !strings.HasPrefix(f.Function, "k8s.io/klog/") &&
			!strings.HasPrefix(f.Function, "k8s.io/apimachinery/pkg/util/runtime.") {
			return f
		}
	}
	return trace.Frame{}
}

func (c *panics) candidates() []*candidate {
	var found []*candidate
	for _, first := range c.found.candidates {
		f, repeats := *first, c.repeats[first]
		if repeats.count > 1 {
			f.Message += fmt.Sprintf("; %d times in %s", repeats.count, span(repeats.last-repeats.first))
		}
		f.lasting = repeats.lasts(c.now)
		found = append(found, &f)
	}
	return found
}
