package judge

import (
	"fmt"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:  check.OverBudget,
		Finds: "more time, reconciles, requests or writes than the script allows",
		Fix:   "wait with a watch or RequeueAfter, not by returning an error, and write only what differs",
		start: func(j *Judge) fold {
			return &budgets{history: j.history, limits: j.options.Budget, totals: &j.result.Totals}
		},
	})
}

// budgets holds the controllers to the script's limits. Each stretch from a disturbance to
// rest is timed, so that a later step does not hide a slow one.
type budgets struct {
	*history
	limits check.Budget
	totals *check.Totals

	// disturbance is the last step or fault that changed the world, which was over at calm.
	disturbance *trace.Record
	calm        time.Duration
	// late is the first write since then that came after the limit, with the reconcile before its own.
	late    *write
	lateFor *reconcile
	// judged is set once the stretch has reached rest: what timers do after that is not part of it.
	judged bool
	slow   *candidate
}

func (c *budgets) observe(e event) {
	if c.limits.ConvergeWithin == 0 || c.slow != nil {
		return
	}
	switch {
	case e.Fault != nil:
		c.disturb(e.Record, e.At+e.Fault.For)
	case e.Step != nil && e.Step.Rested, e.End != nil && e.End.AtRest:
		c.rest(e)
	case e.Step != nil && e.Step.Disturbs():
		c.disturb(e.Record, e.At)
	case e.Process != nil && e.Process.Event == trace.Started, e.write != nil && (e.write.Role == trace.RoleScenario || e.write.Role == trace.RoleFault):
		if c.disturbance == nil || e.At > c.calm {
			c.disturb(e.Record, e.At)
		}
	case e.write != nil && c.late == nil && e.At-c.calm > c.limits.ConvergeWithin && !(c.judged && e.reconcile.paced()):
		if c.late = e.write; e.reconcile != nil {
			c.lateFor = e.reconcile.worker.last
		}
	}
}

func (c *budgets) disturb(r *trace.Record, until time.Duration) {
	c.disturbance, c.calm, c.late, c.lateFor, c.judged = r, max(c.calm, until), nil, nil, false
}

func (c *budgets) rest(e event) {
	if c.judged = true; c.late == nil {
		return
	}
	w := c.late
	f := check.Finding{Check: check.OverBudget, Subject: "time", Process: w.Process, Controller: w.controller(), Object: w.object, Fields: paths(w.fields), AtSeconds: w.at.Seconds()}
	f.Message = fmt.Sprintf("convergence takes too long: %s after the last disturbance, against a limit of %s",
		span(c.lastWrite.at-c.calm), span(c.limits.ConvergeWithin))
	var s explanation
	if r := c.disturbance; r != nil {
		s.add(r.ID, r.At, "the last disturbance: %s", describeDisturbance(r))
	}
	if before := c.lateFor; before != nil && before.failure() != "" {
		f.Message += fmt.Sprintf("; %s waits out a back-off of %s on %s, after: %s",
			who(f.Process, f.Controller), span(w.reconcile.at-before.at), before.Key, brief(before.failure()))
		s.failedReconcile(before)
	} else if before != nil && before.polls() {
		f.Message += fmt.Sprintf("; %s waits %s before it looks at %s again", who(f.Process, f.Controller), span(w.reconcile.at-before.at), before.Key)
		s.reconcile(before)
	}
	s.chain(w, 1)
	s.add(e.ID, e.At, "the world is at rest")
	f.Story = s.inOrder()
	c.slow = &candidate{Finding: f}
}

func describeDisturbance(r *trace.Record) string {
	switch {
	case r.Step != nil:
		return "the step " + r.Step.Action + detail(r.Step.Detail)
	case r.Fault != nil:
		return "the fault " + r.Fault.Type
	case r.Process != nil:
		return r.Process.Process + " starts"
	}
	return "a change to " + r.Change.Object.String()
}

func (c *budgets) candidates() []*candidate {
	var found []*candidate
	if c.slow != nil {
		found = append(found, c.slow)
	}
	for _, spent := range []struct {
		what        string
		used, limit int
	}{
		{"reconciles", c.totals.Reconciles, c.limits.Reconciles},
		{"requests", c.totals.Requests, c.limits.Requests},
		{"writes", c.totals.Writes, c.limits.Writes},
	} {
		if spent.limit > 0 && spent.used > spent.limit {
			found = append(found, &candidate{Finding: check.Finding{
				Check: check.OverBudget, Subject: spent.what, AtSeconds: c.now.Seconds(),
				Message: fmt.Sprintf("too many %s: %d, against a limit of %d", spent.what, spent.used, spent.limit),
			}})
		}
	}
	return found
}
