package regress

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/load/revision"
	"github.com/reconsim/reconsim/sim/internal/output/compare"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// An Outcome says whether a revision has what is looked for.
type Outcome struct {
	Verdict revision.Verdict
	// Reason says what is worse, or why the revision is skipped.
	Reason string
	// Run is the one that was judged, and Finding what a bad one showed.
	Run     Run
	Finding *check.Finding
}

// Skip gives the outcome of a revision that cannot be judged.
func Skip(reason string) Outcome { return Outcome{Verdict: revision.Skipped, Reason: reason} }

// A Probe looks for one finding in other revisions.
type Probe struct {
	Finding check.Finding
	Plan    plan.Plan
	// Shown is the result of a run that has the finding. What else that has does not hide it.
	Shown check.Result
}

// NewProbe plays a run, and takes the first of its findings that is wanted. If there is none, it
// gives no probe, and a doubt unless the run shows that the finding is gone.
func NewProbe(ctx context.Context, r runner.Runner, run Run, wanted func(check.Finding) bool) (p *Probe, doubt string, err error) {
	answer, err := r.Do(ctx, run.Job())
	findings := slices.Concat(answer.Result.Findings, answer.Result.Waived)
	if i := slices.IndexFunc(findings, wanted); i >= 0 {
		return &Probe{findings[i], run.Plan, answer.Result}, "", nil
	}
	if len(answer.Unused) > 0 {
		doubt = fmt.Sprintf("the fault %q never fires", answer.Unused[0])
	}
	return nil, cmp.Or(cmp.Or(answer.Result.CannotJudge...), answer.Inapplicable, doubt), err
}

// Judge plays the plan on a revision. A plan's faults are aimed at another revision's requests, so
// it takes an exploration to show that such a finding is absent. explore makes one, and gives its result and plans.
func (p *Probe) Judge(ctx context.Context, r runner.Runner, side Side, explore func(runner.Subject) (check.Result, []plan.Plan, error)) Outcome {
	run := Run{side.Crossed, p.Plan}
	answer, err := play(ctx, r, run, p.Finding)
	if err != nil || answer.Inapplicable != "" && !playable(ctx, r, run) {
		run.Subject = side.Own
		answer, err = play(ctx, r, run, p.Finding)
	}
	result := answer.Result
	if !has(result, p.Finding) && (err != nil || p.Plan.HasFaults() || answer.Inapplicable != "" || run.Scenario != side.Crossed.Scenario) {
		var plans []plan.Plan
		result, plans, err = explore(run.Subject)
		if i := slices.IndexFunc(result.Findings, func(f check.Finding) bool { return has(check.Result{Findings: []check.Finding{f}}, p.Finding) }); i >= 0 {
			run.Plan = plans[i]
		}
	}
	if err != nil {
		return Skip(err.Error())
	}
	if f, shown := find(result, p.Finding); shown {
		return Outcome{Verdict: revision.Bad, Reason: f.Check + ": " + f.Message, Run: run, Finding: &f}
	}
	if len(result.CannotJudge) > 0 {
		return Skip(result.CannotJudge[0])
	}
	if i := slices.IndexFunc(result.Findings, func(f check.Finding) bool { return !has(p.Shown, f) }); i >= 0 && !result.Converged {
		return hiddenBy(result.Findings[i])
	}
	return good(ctx, r, run)
}

// playable reports whether a run's script works with no fault or edit.
func playable(ctx context.Context, r runner.Runner, run Run) bool {
	_, err := r.Do(ctx, runner.Job{Subject: run.Subject, Plan: plan.Plan{Seed: run.Seed}})
	return err == nil
}

// JudgeMeasure looks at whether one measure, named as in a [compare.Change], is worse in a revision than in the base.
func JudgeMeasure(ctx context.Context, r runner.Runner, base, side Side, measure string, o Options) Outcome {
	c, err := Compare(ctx, r, base, side, o)
	if err != nil {
		return Skip(err.Error())
	}
	change := c.Measures[slices.IndexFunc(c.Measures, func(m compare.Change) bool { return m.Measure == measure })]
	restless := slices.ContainsFunc(c.Measures, func(m compare.Change) bool { return m.New == nil })
	switch {
	case len(c.CannotJudge) > 0:
		return Skip(c.CannotJudge[0])
	case restless && len(c.New) > 0:
		return hiddenBy(c.New[0].Finding)
	case change.Worse:
		return Outcome{Verdict: revision.Bad, Reason: Worsening(change), Run: c.Measured.After}
	}
	return good(ctx, r, c.Measured.After)
}

func hiddenBy(f check.Finding) Outcome {
	return Skip("it fails in another way, which may hide this one: " + f.Check + ": " + f.Message)
}

// good calls a revision good, if its operator is seen at work as a check demands.
func good(ctx context.Context, r runner.Runner, run Run) Outcome {
	answer, err := r.Do(ctx, runner.Job{Subject: run.Subject, Plan: plan.Plan{Seed: run.Seed}, Survey: true})
	if err != nil {
		return Skip(err.Error())
	}
	reasons := answer.Result.CannotJudge
	if e := answer.Evidence; e != nil && len(answer.Result.Findings) == 0 {
		if reasons = append(reasons, e.Gaps...); e.Idle != "" && len(run.Edits) == 0 {
			reasons = append(reasons, e.Idle)
		}
	}
	if len(reasons) > 0 {
		return Skip(reasons[0])
	}
	return Outcome{Verdict: revision.Good, Run: run}
}
