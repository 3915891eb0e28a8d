package judge

import (
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func init() {
	define(Definition{
		Name:      check.Assertion,
		Finds:     "a call of the Go test's own t.Error or t.Fatal in a run",
		Fix:       "mend what the test reports, or make its assertion allow for faults and retries",
		Momentary: true,
		start:     func(*Judge) fold { return &assertions{} },
		survives:  severe,
	})
}

// assertions reports a test that failed by its own account. It ends the run, as a panic does.
type assertions struct {
	last  *reconcile
	found ledger
}

func (c *assertions) observe(e event) {
	if e.reconcile != nil && e.reconcile.Role != trace.RoleActor {
		c.last = e.reconcile
	}
	if k := e.Condition; k != nil && k.Kind == check.Assertion {
		var s explanation
		s.reconcile(c.last)
		c.found.add(candidate{Finding: check.Finding{
			Check: check.Assertion, Message: "the test fails: " + k.Detail, AtSeconds: e.At.Seconds(), Story: s,
		}}, nil)
	}
}

func (c *assertions) candidates() []*candidate { return c.found.candidates }
