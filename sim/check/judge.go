package check

import (
	"slices"

	"github.com/reconsim/reconsim/sim/trace"
)

// The names of the built-in checks.
const (
	Panic         = "panic"
	HotLoop       = "hot-loop"
	ConflictStorm = "conflict-storm"
	ErrorLoop     = "error-loop"
	NoConvergence = "no-convergence"
	NotIdempotent = "not-idempotent"
	WastedWrites  = "wasted-writes"
	Fight         = "fight"
	Diverged      = "diverged"
	LostUpdate    = "lost-update"
	StuckDeletion = "stuck-deletion"
	LostWakeup    = "lost-wakeup"
	ArchMismatch  = "arch-mismatch"
	SplitBrain    = "split-brain"
	Always        = "always"
	Expect        = "expect"
	OverBudget    = "budget"
)

// Names lists the built-in checks.
func Names() []string {
	return []string{Panic, HotLoop, ConflictStorm, ErrorLoop, NoConvergence, NotIdempotent, WastedWrites, Fight,
		Diverged, LostUpdate, StuckDeletion, LostWakeup, ArchMismatch, SplitBrain, Always, Expect, OverBudget}
}

// Options configure a [Judge]. The zero value runs every built-in check with no limits.
type Options struct {
	Waivers []Waiver
	Budget  Budget
	// Extra are further checks. Each serves one run.
	Extra []Check
}

// A Judge is a [trace.Sink] that runs every check over one run.
type Judge struct {
	options Options
	result  Result
	unmet   bool
	end     *trace.End
}

// NewJudge returns a Judge for one run.
func NewJudge(o Options) *Judge {
	return &Judge{options: o, result: Result{Format: ResultFormat, Findings: []Finding{}}}
}

// Observe takes the next record.
func (j *Judge) Observe(r *trace.Record) {
	j.result.VirtualSeconds = r.At.Seconds()
	j.result.Totals.count(r)
	switch {
	case r.Start != nil:
		j.result.Scenario, j.result.Variant, j.result.Seed, j.result.Exact = r.Start.Scenario, r.Start.Variant, r.Start.Seed, r.Start.Exact
	case r.Condition != nil:
		j.unmet = j.unmet || r.Condition.Kind == "goal" && !r.Condition.Met
	case r.Note != nil && r.Note.CannotJudge:
		j.result.CannotJudge = append(j.result.CannotJudge, r.Note.Text)
	case r.Note != nil:
		j.result.Notes = append(j.result.Notes, r.Note.Text)
	case r.End != nil:
		j.end = r.End
	}
}

// Result gives the verdict after the last record. AsExpected is set when the run could be
// judged and has no finding. TraceHash, WallSeconds and Parameters are left to the caller.
func (j *Judge) Result() Result {
	res := j.result
	res.Findings = slices.Clone(res.Findings)
	if j.end != nil && j.end.AtRest && !j.unmet {
		after := j.end.RestSince.Seconds()
		res.Converged, res.ConvergedAfterSeconds = true, &after
	}
	res.AsExpected = len(res.Findings) == 0 && len(res.CannotJudge) == 0
	return res
}
