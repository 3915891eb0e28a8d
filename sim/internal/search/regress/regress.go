// Package regress finds what is new or worse in one revision of an operator, by setting its runs
// beside those of another.
//
// [Compare] takes the explorations of two sides. It plays each finding that only one has on the
// other, since a budget may end before a plan that both would fail. It then measures both over
// several seeds (measure.go). A [Probe] looks for one such difference in a third revision (probe.go).
package regress

import (
	"cmp"
	"context"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/compare"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// A Side is one revision.
type Side struct {
	// Own is its own script. Crossed is its operator and install in the other side's script.
	Own, Crossed runner.Subject
	// Explored is the result of exploring Own, if that was done. Plans has one for each of its findings.
	Explored check.Result
	Plans    []plan.Plan
}

// A Run is a plan, and the script that it is for.
type Run struct {
	runner.Subject
	plan.Plan
}

// Job allows for faults that never strike, since the plan may have been made for another revision.
func (r Run) Job() runner.Job {
	job := runner.Job{Subject: r.Subject, Plan: r.Clone(), Explain: true}
	for i := range job.Faults {
		job.Faults[i].Optional = true
	}
	for i := range job.Lasting {
		job.Lasting[i].Optional = true
	}
	return job
}

// A Pair is the same run on both sides.
type Pair struct{ Before, After Run }

// Found is a finding that only the later side has, and the runs that show so.
type Found struct {
	check.Finding
	Pair
}

// Options say how two sides are measured.
type Options struct {
	// Seed is the first of the seeds.
	Seed uint64
	// Tolerance is the share by which a measure may grow, whatever its spread.
	Tolerance float64
}

// A Comparison is what came of [Compare].
type Comparison struct {
	compare.Row
	// New are the findings that only the later side has, and Known those that both have.
	New   []Found
	Known []check.Finding
	// Measured is the run that was measured, with the first seed. It may be unset if there are new findings.
	Measured Pair
}

// Compare gives an error only for the later side's own script, or the end of ctx.
func Compare(ctx context.Context, r runner.Runner, before, after Side, o Options) (*Comparison, error) {
	c := new(Comparison)
	doubts := slices.Clone(after.Explored.CannotJudge)
	for i, f := range after.Explored.Findings {
		if has(before.Explored, f) {
			c.Known = append(c.Known, f)
			continue
		}
		run := Run{before.Crossed, after.Plans[i]}
		answer, err := play(ctx, r, run, f)
		if err != nil {
			// It lacks what the later script needs, such as a kind. Its own exploration must do.
			run, answer.Result.CannotJudge = Run{before.Own, plan.Plan{Seed: o.Seed}}, before.Explored.CannotJudge
		}
		switch result := answer.Result; {
		case has(result, f):
			c.Known = append(c.Known, f)
		case len(result.CannotJudge) > 0:
			doubts = append(doubts, "it is unknown whether this "+f.Check+" is new: "+f.Message+"; before, "+result.CannotJudge[0])
		default:
			c.New = append(c.New, Found{f, Pair{run, Run{after.Own, after.Plans[i]}}})
		}
	}
	var resolved []check.Finding
	for i, f := range before.Explored.Findings {
		if has(after.Explored, f) {
			continue
		}
		if answer, err := play(ctx, r, Run{after.Crossed, before.Plans[i]}, f); err == nil && !has(answer.Result, f) && len(answer.Result.CannotJudge) == 0 {
			resolved = append(resolved, f)
		}
	}
	if err := c.measure(ctx, r, before, after, resolved, o); err != nil || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	c.CannotJudge = slices.Compact(slices.Sorted(slices.Values(append(c.CannotJudge, doubts...))))
	return c, nil
}

// play does a run that may show the finding.
func play(ctx context.Context, r runner.Runner, run Run, f check.Finding) (runner.Answer, error) {
	job := run.Job()
	answer, err := r.Do(ctx, job)
	if err == nil && answer.CutShort && !has(answer.Result, f) {
		// The limit was chosen to show a loop. Code without the loop may need more.
		job.WriteLimit = 0
		return r.Do(ctx, job)
	}
	return answer, err
}

// find gives the result's finding with f's cause, even if that is waived.
func find(result check.Result, f check.Finding) (check.Finding, bool) {
	id := judge.Identify(f)
	// A panic's line moves when the code above it is edited.
	id.Line = 0
	for _, other := range slices.Concat(result.Findings, result.Waived) {
		if id.Matches(judge.Identify(other)) {
			return other, true
		}
	}
	return check.Finding{}, false
}

func has(result check.Result, f check.Finding) bool {
	_, found := find(result, f)
	return found
}
