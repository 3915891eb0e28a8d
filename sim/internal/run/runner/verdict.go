package runner

import (
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/diff"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/script/story"
	"github.com/reconsim/reconsim/sim/trace"
)

// verdict compares a finished run with the runs that it should end like, and drops the
// findings that its plan is bound to cause.
func (l *Local) verdict(job Job, written *story.Story, r *run) (check.Result, error) {
	control := l.control(job, written, r)
	result := r.judge.Result()
	if control != nil && r.inapplicable == "" && (r.atRest || r.periodic) && len(result.CannotJudge) == 0 {
		differences, err := control.compare(r, result)
		if err != nil {
			return result, err
		}
		for _, condition := range differences {
			r.Observe(&trace.Record{ID: r.last.ID + 1, At: r.last.At, Condition: &condition})
		}
		if len(differences) > 0 {
			result = r.judge.Result()
		}
		if control.fresh {
			waiveEdits(&result, job.Edits, written.Waivers)
		}
	}
	if job.Probes == 0 && r.inapplicable == "" {
		return result, nil
	}

	counted := countedChecks(job.Plan, r)
	var err error
	result.Findings = slices.DeleteFunc(result.Findings, func(f check.Finding) bool {
		switch {
		case counted != nil && !slices.Contains(counted, f.Check):
			return true
		case f.Check == check.Expect:
			// A story's timing holds only where nothing upsets it.
			return job.Disturbs()
		case f.Check == check.ArchMismatch:
			// An edit may itself pick the image, or drop the selector.
			return slices.ContainsFunc(job.Edits, func(e plan.Edit) bool { return e.Action == plan.Set })
		case f.Check == check.NoConvergence && r.cutShort:
			return true
		case f.Check != check.ErrorLoop && f.Check != check.NoConvergence || !spoilsInput(job.Plan, written, f):
			return false
		case control == nil:
			return true
		}
		// The controller may be right to refuse what it was given. It is not if the control takes it.
		if err == nil {
			err = control.begin()
		}
		return !control.usable
	})
	return result, err
}

// waiveEdits sets a difference from a fresh install aside if a waiver names the edited field.
// A field that only new children heed may show in any kind, and in any field.
func waiveEdits(result *check.Result, edits []plan.Edit, waivers []check.Waiver) {
	if len(edits) == 0 {
		return
	}
	var path string
	for _, key := range edits[0].Path() {
		path = diff.Child(path, key)
	}
	edited := check.Finding{Check: check.Diverged, Object: edits[0].Object(), Fields: []string{path}}
	w := slices.IndexFunc(waivers, func(w check.Waiver) bool { return w.Field != "" && judge.Covers(w, edited) })
	i := slices.IndexFunc(result.Findings, func(f check.Finding) bool { return f.Check == check.Diverged })
	if w >= 0 && i >= 0 {
		result.Findings[i].Waived = waivers[w].Reason
		result.Waived = append(result.Waived, result.Findings[i])
		result.Findings = slices.Delete(result.Findings, i, i+1)
	}
}

// countedChecks gives the only checks that mean anything under a plan, or nil for all.
func countedChecks(p plan.Plan, r *run) []string {
	switch {
	case r.inapplicable != "":
		return []string{check.Panic}
	case slices.ContainsFunc(p.Lasting, blocks):
		// Failing for ever is right here. Failing with no pause is not.
		return []string{check.Panic, check.HotLoop}
	case slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Type == fault.Conflict && f.Patch != "" }):
		// What the competing write added stays, and may hold up a deletion.
		return []string{check.Panic, check.LostUpdate}
	case p.Restart != "" || slices.ContainsFunc(p.Faults, func(f fault.Fault) bool { return f.Type == fault.LoseLease || f.Type == fault.Delete }):
		// These are planned to show a second leader. A Lease may be no election at all, and no other run has the deletion.
		return []string{check.Panic, check.SplitBrain}
	case slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Reckless }):
		return []string{check.Panic, check.LostWakeup, check.HotLoop}
	case p.Namespace != "":
		// A controller may be tied to the namespace that its objects were moved from.
		return []string{check.Panic, check.StuckDeletion, check.HotLoop}
	}
	return nil
}

// blocks reports whether a fault that never ends keeps a controller from finishing.
func blocks(f fault.Fault) bool {
	return !slices.Contains([]fault.Type{fault.ShuffleLists, fault.SlowPasses, fault.Latency, fault.WatchLag}, f.Type)
}

// spoilsInput reports whether the plan changed or removed one of the story's own objects,
// other than by deleting the very object that f is about.
func spoilsInput(p plan.Plan, s *story.Story, f check.Finding) bool {
	return len(p.Objects) > 0 || slices.ContainsFunc(p.Edits, func(e plan.Edit) bool {
		if e.Action == plan.Delete && e.Kind == "Namespace" {
			return f.Object.Namespace != e.Name
		}
		object := e.Object()
		if e.Action == plan.Create || e.Action == plan.Delete && object.Name == f.Object.Name && object.Kind == f.Object.Kind {
			return false
		}
		return slices.ContainsFunc(s.Steps, func(step story.Step) bool { return plan.Touches(s, step.Action, object) })
	})
}
