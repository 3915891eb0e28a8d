package runner

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// verdict compares a finished run with the runs that it should end like, and has it judged
// on the terms that its plan sets.
func (l *Local) verdict(job Job, written *script.Script, r *run) (result check.Result, err error) {
	control, alone := l.control(job, written, r), r.judge.Result()
	var terms judge.Terms
	var excused []check.Excuse
	// Stubs need not know of any resource or namespace but the script's own.
	unstubbed := (job.Recasts() || job.Namespace != "") && len(alone.CannotJudge) > 0
	if unstubbed {
		r.inapplicable = alone.CannotJudge[0]
	}
	// Without probes the faults are the user's own choice, and the script is held to its word under them.
	if job.Probes > 0 || r.inapplicable != "" {
		terms.Upsets = r.upsets()
	}
	if terms.Unreachable, err = r.unreachableGoals(control); err != nil {
		return result, err
	} else if len(terms.Unreachable) > 0 {
		alone = r.judge.Verdict(judge.Terms{Unreachable: terms.Unreachable})
	}
	if control != nil && (r.atRest || r.periodic) && len(alone.CannotJudge) == 0 {
		terms.Differences, excused, err = control.compare(r, alone)
		if err == nil {
			err = control.compareWays(r, &terms)
		}
	} else if control != nil && job.Probes > 0 && len(alone.Findings) > 0 && len(job.Objects)+len(job.Edits) > 0 {
		err = control.begin()
	}
	// A controller may be right to refuse what it was given. It is not if the control takes it.
	if job.Probes > 0 && (control == nil || !control.usable) {
		terms.MayRefuse = func(object trace.Ref) bool { return changesInput(job.Plan, written, object) }
	}
	if job.Probes > 0 && job.Obstructs() {
		inherited := r.obstacle.inherited(job.Plan)
		terms.MayRefuse = func(trace.Ref) bool { return !r.obstacle.silent() || inherited != nil }
		excused = append(excused, inherited...)
	}
	if r.atRest {
		terms.Differences = append(terms.Differences, r.crossedSelectors()...)
	}
	if r.atRest && !r.rekeying.outside {
		terms.Differences = append(terms.Differences, r.rekeying.found...)
	}
	result = r.judge.Verdict(terms)
	if result.Excused = excused; unstubbed {
		result.CannotJudge = nil
	}
	if control != nil && control.fresh {
		waiveEdits(&result, job.Edits, r.judge.Waivers())
	}
	// What goes on with no fault or edit goes on in every other run too, and none of them can be compared.
	if (job.Probes > 0 || job.Survey) && !job.Disturbs() && r.hiddenByWaiver(result) && len(result.Findings) == 0 {
		result.CannotJudge = append(result.CannotJudge, fmt.Sprintf("a waiver sets aside a %s that needs no fault or edit. "+
			"The world never comes to rest, so nothing else can be checked until that is mended", result.Waived[0].Check))
	}
	return result, err
}

// waiveEdits sets a difference from a fresh install aside if a waiver names the edited field.
// A field that only new children heed may show in any kind, and in any field.
func waiveEdits(result *check.Result, edits []plan.Edit, waivers []check.Waiver) {
	if len(edits) == 0 {
		return
	}
	edited := check.Finding{Check: check.Diverged, Object: edits[0].Object(), Fields: []string{editedPath(edits[0])}}
	w := slices.IndexFunc(waivers, func(w check.Waiver) bool { return w.Field != "" && judge.Covers(w, edited) })
	for w >= 0 {
		i := slices.IndexFunc(result.Findings, func(f check.Finding) bool { return f.Check == check.Diverged })
		if i < 0 {
			return
		}
		result.Findings[i].Waived, result.Findings[i].Waiver = waivers[w].Reason, check.Waiver{}
		result.Waived = append(result.Waived, result.Findings[i])
		result.Findings = slices.Delete(result.Findings, i, i+1)
	}
}

// upsets says what the plan did to the run that a controller cannot be blamed for.
func (r *run) upsets() (u judge.Upset) {
	p := r.plan
	switch {
	case r.inapplicable != "":
		return judge.Abandoned
	case slices.ContainsFunc(p.Lasting, blocks):
		u = judge.Blocked
	case slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Type.Definition().Races && f.Patch != "" }):
		u = judge.Raced
	case p.Restart != "" || slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Type.Definition().Deposes }):
		u = judge.Deposed
	case slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Type.Definition().Tears }):
		u = judge.Torn
	case p.Sabotages():
		u = judge.Sabotaged
	case p.Intrudes():
		u = judge.Intruded
	case slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Reckless }):
		u = judge.Vandalised
	case p.Namespace != "":
		u = judge.Moved
	}
	if p.Disturbs() {
		u |= judge.Disturbed
	}
	if slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Action == plan.Set }) {
		u |= judge.Edited
	}
	if slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Held }) {
		u |= judge.HeldUp
	}
	if r.cutShort {
		u |= judge.CutShort
	}
	return u
}

// blocks reports whether a fault that never ends keeps a controller from finishing.
func blocks(f fault.Fault) bool {
	return !f.Type.Definition().Slows
}

// changesInput reports whether the plan changed or removed one of the script's own objects,
// other than by deleting the very object that a finding is about.
func changesInput(p plan.Plan, s *script.Script, about trace.Ref) bool {
	return len(p.Objects) > 0 || slices.ContainsFunc(p.Edits, func(e plan.Edit) bool {
		if e.Action == plan.Delete && e.Kind == "Namespace" {
			return about.Namespace != e.Name
		}
		object := e.Object()
		if e.Action == plan.Create || e.Action == plan.Delete && object.Name == about.Name && object.Kind == about.Kind {
			return false
		}
		return e.OnInput(s)
	})
}
