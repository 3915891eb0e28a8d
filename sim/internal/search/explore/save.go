package explore

import (
	"context"
	"path/filepath"

	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Save writes the result to dir, with a reproducer for each finding, and enters those in
// the findings. repeat gives the command that runs the reproducer at a path.
//
// A folder holds one trace. It is that of the finding, or with none of the plain run. With
// several findings, or once ctx has ended, there is no trace; a replay makes one.
func (x *Exploration) Save(ctx context.Context, r runner.Runner, dir string, origin repro.Origin, o report.Options, repeat func(path string) string) error {
	files := map[string][]byte{}
	for i, found := range x.Found {
		name := repro.Name(i+1, found.Finding)
		finding := &x.Result.Findings[i]
		finding.Reproducer = filepath.Join(dir, name)
		finding.Repeat = repeat(finding.Reproducer)
		var err error
		if files[name], err = repro.New(origin, found.Plan, x.story.Files, found.Result, found.Finding).Bytes(); err != nil {
			return err
		}
	}
	o.Files = files
	traced := runner.Job{Subject: x.subject, Plan: plan.Plan{Seed: x.Result.Seed}, Out: dir, Report: o, Verdict: &x.Result}
	if len(x.Found) == 1 {
		traced.Plan = x.Found[0].Plan
	}
	if len(x.Found) > 1 || len(x.Result.CannotJudge) > 0 || len(x.Found) == 1 && x.Found[0].Finding.Unrepeatable != "" {
		return report.Save(dir, x.Result, files)
	}
	_, err := r.Do(ctx, traced)
	if ctx.Err() != nil {
		return report.Save(dir, x.Result, files)
	}
	return err
}
