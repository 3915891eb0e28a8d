// Package fuzz runs a fuzz target's inputs, and shrinks those that fail. See docs/fuzzing.md.
//
// Below it, shape draws values, input turns bytes into a plan, direct is the tier with no API
// server, campaign is "reconsim fuzz", and session is how that talks to a test binary. A target is made
// of a test's script (simulated.go), or of the scenario of an operator's binary (operator.go).
package fuzz

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/input"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

// A Target is one of either tier.
type Target struct {
	Space  *input.Space
	Script *script.Script
	// Runner does jobs in this process, where the fuzzer sees their coverage.
	Runner runner.Runner
	Code   session.Code
	Known  []Known
	// Executables are the binaries under test, once there has been a survey.
	Executables []string
	// shrinkTime, if not 0, replaces the usual time for each crash.
	shrinkTime time.Duration
	// unproven says why the samples show too little of the code for a search to mean much.
	unproven []string
	// unwoken names the controllers that the samples give no work.
	unwoken []string
}

// Known is a panic that has been reported already.
type Known struct{ Function, Reason string }

// An Outcome is what came of one input.
type Outcome struct {
	Plan plan.Plan
	// Valid is set when the server refused no part of the input.
	Valid bool
	// Findings leave out the expected ones. Those that are waived or known say why.
	Findings           []check.Finding
	CannotJudge, Notes []string
	Reached            []cover.ID
}

// Failures gives the findings that nothing sets aside.
func (o Outcome) Failures() []check.Finding {
	return slices.DeleteFunc(slices.Clone(o.Findings), func(f check.Finding) bool { return f.Waived != "" })
}

// Try runs an input. The empty one, which every search begins with, also answers for the survey.
func (t *Target) Try(ctx context.Context, data []byte) (Outcome, error) {
	p, valid := t.Space.Plan(data)
	o, err := t.Run(ctx, p, valid)
	if len(data) == 0 && len(o.Findings) == 0 && len(o.CannotJudge) == 0 {
		o.CannotJudge = t.unproven
	}
	return o, err
}

// Run runs the plan of an input. Unlike the making of that plan, it is as safe for concurrent use as the runner is.
func (t *Target) Run(ctx context.Context, p plan.Plan, valid bool) (Outcome, error) {
	answer, err := t.Runner.Do(ctx, runner.Job{Plan: p, Share: true})
	o := Outcome{p, valid && answer.Inapplicable == "", t.findings(p, answer), answer.Result.CannotJudge, answer.Result.Notes, answer.Reached}
	if len(t.unwoken) > 0 {
		o.Notes = append(o.Notes, "no sample wakes "+strings.Join(t.unwoken, ", "))
	}
	return o, err
}

func (t *Target) findings(p plan.Plan, answer runner.Answer) (findings []check.Finding) {
	// A controller may trust the status that it wrote, so a forged one excuses all but a crash or a spin.
	forged := slices.ContainsFunc(p.Edits, plan.Edit.OnStatus)
	// An input that sets dozens of fields is likely to pause its resource, and with that its deletion.
	paused := t.Space.Records > 0 && (len(p.Objects) > 0 || p.Has(plan.Set))
	for _, f := range slices.Concat(answer.Result.Findings, answer.Result.Waived) {
		if paused && f.Check == check.StuckDeletion {
			continue
		}
		if f.Expected || f.Check != check.Panic && (f.Waived != "" || forged && f.Check != check.HotLoop) {
			continue
		}
		for _, known := range t.Known {
			if f.Check == check.Panic && strings.HasSuffix(t.Code.Top(f.Stack).Function, known.Function) {
				f.Waived = known.Reason
			}
		}
		findings = append(findings, f)
	}
	return findings
}
