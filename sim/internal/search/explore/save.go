package explore

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Save writes the result to dir, with a reproducer for each finding, and enters those in
// the findings. repeat gives the command that runs the reproducer at a path.
//
// A folder holds one trace, with its plots and log. It is that of the first finding, or with none of
// the plain run. There is no trace if that run stalled, or once ctx has ended; a replay makes one.
func (x *Exploration) Save(ctx context.Context, r runner.Runner, dir string, origin repro.Origin, o report.Options, repeat func(path string) string) error {
	files := map[string][]byte{}
	for i, found := range x.Found {
		name := repro.Name(i+1, found.Finding)
		finding := &x.Result.Findings[i]
		finding.Reproducer = filepath.Join(dir, name)
		finding.Repeat = repeat(finding.Reproducer)
		var err error
		if files[name], err = repro.New(origin, found.Plan, x.script.Files, found.Result, found.Finding).Bytes(); err != nil {
			return err
		}
	}
	if o.Files = files; x.Profile != nil {
		files[cover.ProfileFile] = x.Profile
	}
	if len(x.Found) == 0 && len(x.Result.CannotJudge) > 0 && (x.Survey == nil || x.slow) {
		return report.Save(dir, x.Result, files)
	}
	traced := runner.Job{Subject: x.subject, Plan: plan.Plan{Seed: x.Result.Seed}, Out: dir, Report: o, Verdict: x.tracedVerdict()}
	if len(x.Found) > 0 {
		traced.Plan = x.Found[0].Plan
	}
	_, err := r.Do(ctx, traced)
	if ctx.Err() != nil {
		return report.Save(dir, x.Result, files)
	}
	return err
}

// tracedVerdict is the result, with no line of a script pointing into the trace of another run.
func (x *Exploration) tracedVerdict() *check.Result {
	result := x.Result
	result.Findings = slices.Clone(result.Findings)
	for i := range result.Findings {
		f := &result.Findings[i]
		if f.Unrepeatable != "" || x.Found[i].Result.TraceHash != x.Found[0].Result.TraceHash {
			f.Story = slices.Clone(f.Story)
			for j := range f.Story {
				f.Story[j].Record = 0
			}
		}
	}
	return &result
}
