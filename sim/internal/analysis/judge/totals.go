package judge

import (
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func count(t *check.Totals, r *trace.Record) {
	switch {
	case r.Pass != nil && r.Pass.Role == trace.RoleController:
		t.Reconciles++
	case r.Panic != nil && r.Panic.Role == trace.RoleController:
		t.Panics++
	case r.Request != nil && r.Request.Role == trace.RoleController:
		t.Requests++
		if !r.Request.Mutating() || r.Request.Object.Chatter() {
			return
		}
		t.Writes++
		if r.Request.Noop {
			t.NoopWrites++
		}
		if r.Request.Conflict() {
			t.Conflicts++
		}
	}
}
