package judge

import (
	"fmt"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:  check.Always,
		Finds: "a condition of the script's that stops holding",
		start: func(j *Judge) fold { return &conditions{history: j.history} },
	})
	define(Definition{
		Name:  check.Expect,
		Finds: "a condition of the script's that does not hold when it should",
		// A script's timing holds only where nothing upsets it.
		voidedBy: Disturbed,
	})
}

// conditions reports the script's own conditions that failed. The verdicts are in the trace;
// this finds the writes behind them.
type conditions struct {
	*history
	found ledger
	// refused is the script's last request, if it failed.
	refused *trace.Record
}

func (c *conditions) observe(e event) {
	switch {
	case e.Request != nil && e.Request.Role == trace.RoleScenario:
		if c.refused = nil; !succeeded(e.Request) {
			c.refused = e.Record
		}
	case e.Step != nil && e.Step.Action != "upgrade":
		c.refused = nil
	case e.Condition != nil && !e.Condition.Met && (e.Condition.Kind == check.Always || e.Condition.Kind == check.Expect):
		c.fail(e)
	}
}

func (c *conditions) fail(e event) {
	k := e.Condition
	f := check.Finding{Check: k.Kind, Subject: k.Name, AtSeconds: e.At.Seconds()}
	var s explanation
	if k.Kind == check.Always {
		f.Message = fmt.Sprintf("%q stops holding%s", k.Name, detail(k.Detail))
		if w := c.lastWrite; w != nil {
			f.Message += "; just before, " + w.String()
			f.Process, f.Controller, f.Object, f.Fields = w.Process, w.controller(), w.object, paths(w.fields)
			s.chain(w, 2)
		}
	} else {
		f.Message = fmt.Sprintf("%q does not hold%s", k.Name, detail(k.Detail))
		if c.refused != nil {
			f.Object, f.Fields = c.refused.Request.Object, invalidFields(c.refused.Request)
			s.asked(c.refused)
		} else if failing := c.failingWorkers(); len(failing) > 0 {
			s.failedReconcile(failing[0].last)
		} else {
			s.chain(c.lastWrite, 1)
		}
	}
	s.faults(c.history)
	f.Story = s.inOrder()
	c.found.add(candidate{Finding: f}, nil)
}

func (c *conditions) candidates() []*candidate { return c.found.candidates }
