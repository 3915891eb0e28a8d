package runner

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Crash is what is left of a run that ended the process which played it.
type Crash struct {
	// Records end with the panic, or with the reason why the run cannot be judged.
	Records []*trace.Record
	Scrub   func(string) string
	// Began is the real time at which the run did.
	Began time.Time
	// Unrepeatable, if set, labels its findings.
	Unrepeatable string
}

// Judge gives the answer for the job that crashed, and writes its report.
func (c Crash) Judge(job Job, s *script.Script) (Answer, error) {
	j := judge.New(judge.Options{Waivers: s.Waivers, Edits: editNames(job.Plan)})
	for _, r := range c.Records {
		j.Observe(r)
	}
	answer := Answer{Aborted: true, Result: j.Verdict(judge.Terms{Upsets: judge.Abandoned})}
	result := &answer.Result
	if answer.HiddenByWaiver = len(result.Waived) > 0; len(result.Findings)+len(result.CannotJudge) == 0 {
		result.CannotJudge = []string{"a waived finding ended the run"}
	}
	for i := range result.Findings {
		f := &result.Findings[i]
		f.Story, f.Unrepeatable = slices.Concat(c.edits(job), f.Story), c.Unrepeatable
		slices.SortStableFunc(f.Story, func(a, b check.Beat) int { return cmp.Compare(a.AtSeconds, b.AtSeconds) })
	}
	result.WallSeconds = time.Since(c.Began).Seconds()
	if conclude(job, s, &answer, true, c.Scrub); job.Out == "" {
		return answer, nil
	}
	files, err := report.Begin(job.Out, job.Report)
	if err != nil {
		return answer, err
	}
	defer files.Abandon()
	for _, r := range c.Records {
		files.Observe(r)
	}
	files.Verdict = job.Verdict
	return answer, files.Finish(answer.Result, nil, c.Scrub)
}

// edits tells those of the plan's edits that were made, each at the last outside write to its object.
func (c Crash) edits(job Job) []check.Beat {
	var told account
	for _, e := range job.Edits {
		for _, r := range slices.Backward(c.Records) {
			if w := r.Change; w != nil && w.Role == trace.RoleScenario && w.Object.Kind == e.Object().Kind && strings.HasPrefix(w.Object.Name, strings.TrimSuffix(e.Name, "*")) {
				if e.Initial || e.Action == plan.Create || w.Type != trace.Added {
					told.tell(r.At, e.String())
				}
				break
			}
		}
	}
	return told.beats
}
