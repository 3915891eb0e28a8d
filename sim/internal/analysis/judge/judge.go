// Package judge runs the built-in checks, each a fold over one run's trace.
package judge

import (
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

// Options configure a [Judge]. The zero value runs every built-in check with no limits.
type Options struct {
	Waivers []check.Waiver
	Budget  check.Budget
	// Extra are further checks. Each serves one run.
	Extra []check.Check
}

// A Judge is a [trace.Sink] that runs every check over one run.
type Judge struct {
	options Options
	history *history
	checks  []builtin
	result  check.Result
	unmet   bool
	// extra are the findings of Options.Extra, which can be asked only once.
	extra []check.Finding
	asked bool
}

// A builtin is a check that leans on the shared history, which has already taken each event.
type builtin interface {
	observe(event)
	// candidates changes nothing, and is called only once the run has ended, or has been cut short.
	candidates() []*candidate
}

// New returns a Judge for one run.
func New(o Options) *Judge {
	h := newHistory()
	j := &Judge{options: o, history: h, result: check.Result{Format: check.ResultFormat}}
	refused := newRefusals(h)
	j.checks = []builtin{
		&panics{history: h},
		&hotLoops{history: h},
		refused,
		&conflictStorms{refusals: refused},
		&errorLoops{refusals: refused},
		&convergence{refusals: refused},
		&forcedPasses{history: h},
		&wastedWrites{history: h},
		&fights{history: h},
		&lostUpdates{history: h},
		&stuckDeletions{history: h},
		&archMismatches{history: h},
		&splitBrains{history: h},
		&conditions{history: h},
		&budgets{history: h, limits: o.Budget, totals: &j.result.Totals},
	}
	return j
}

// Observe takes the next record. A [trace.Condition] may follow the End: whether a run
// diverged is known only then.
func (j *Judge) Observe(r *trace.Record) {
	e := j.history.observe(r)
	for _, c := range j.checks {
		c.observe(e)
	}
	for _, c := range j.options.Extra {
		c.Observe(r)
	}
	count(&j.result.Totals, r)
	switch {
	case r.Start != nil:
		j.result.Scenario, j.result.Variant = r.Start.Scenario, r.Start.Variant
		j.result.Seed, j.result.Exact = r.Start.Seed, r.Start.Exact
	case r.Condition != nil:
		j.unmet = j.unmet || r.Condition.Kind == "goal" && !r.Condition.Met
	case r.Note != nil && r.Note.CannotJudge:
		j.result.CannotJudge = appendNote(j.result.CannotJudge, r.Note.Text)
	case r.Note != nil:
		j.result.Notes = appendNote(j.result.Notes, r.Note.Text)
	}
}

func appendNote(notes []string, text string) []string {
	const limit = 100
	if len(notes) == limit || slices.Contains(notes, text) {
		return notes
	}
	return append(notes, text)
}

// Result gives the verdict after the last record. AsExpected is set when the run could be
// judged and has no finding. TraceHash, WallSeconds and Parameters are left to the caller.
func (j *Judge) Result() check.Result {
	res, end := j.result, j.history.end
	res.VirtualSeconds = j.history.now.Seconds()
	if end == nil && len(res.CannotJudge) == 0 {
		res.CannotJudge = []string{"the trace stops before the end of the run"}
	}

	var candidates []*candidate
	for _, b := range j.checks {
		for _, c := range b.candidates() {
			own := *c
			candidates = append(candidates, &own)
		}
	}
	findings, waived := decide(candidates, j.options.Waivers)
	res.Findings, res.Waived = append([]check.Finding{}, findings...), waived
	for _, f := range j.extraFindings() {
		if f.Waived, _ = waive(j.options.Waivers, f); f.Waived != "" {
			res.Waived = append(res.Waived, f)
		} else {
			res.Findings = append(res.Findings, f)
		}
	}
	// A fight on a timer looks like rest between its rounds.
	fights := slices.ContainsFunc(findings, func(f check.Finding) bool { return f.Check == check.Fight })
	if end != nil && end.AtRest && !j.unmet && !fights {
		after := end.RestSince.Seconds()
		res.Converged, res.ConvergedAfterSeconds = true, &after
	}
	res.AsExpected = len(res.Findings) == 0 && len(res.CannotJudge) == 0
	return res
}

func (j *Judge) extraFindings() []check.Finding {
	if !j.asked {
		j.asked = true
		for _, c := range j.options.Extra {
			j.extra = append(j.extra, c.Findings()...)
		}
	}
	return j.extra
}
