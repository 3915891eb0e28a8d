package runner

import (
	"slices"

	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// underEdits gives an Always as it is held under the plan's edits. No controller can keep an edit
// itself from breaking it, so it then has until the end of the run to hold again.
func (r *run) underEdits(c world.Condition) world.Condition {
	excused := false
	return world.Condition{Name: c.Name, Holds: func() (bool, string) {
		holds, why := c.Holds()
		excused = !holds && (excused || r.edited && r.lastWriter != trace.RoleController)
		if excused && r.ending {
			return false, judge.BrokenByEdit
		}
		return holds || excused, why
	}}
}

// unreachableGoals gives the unmet goals that an edit has ruled out: the control, which has the
// same edit, does not meet them either, or the controllers are right not to carry the edit out.
func (r *run) unreachableGoals(control *reference) ([]string, error) {
	unmet := r.judge.Unmet()
	if len(unmet) == 0 || control == nil || r.plan.Probes == 0 || !slices.ContainsFunc(r.plan.Edits, func(e plan.Edit) bool { return e.Action != plan.Create }) {
		return nil, nil
	}
	if err := control.begin(); err != nil {
		return nil, err
	}
	if !control.usable || control.fresh && control.ends.WhyUnlikeFresh(r.state()) != "" {
		return unmet, nil
	}
	return control.unmet, nil
}
