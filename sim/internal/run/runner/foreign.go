package runner

import (
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script/story"
)

// Conclude does for the answer of a [Runner] that leaves no trace what [Local] does for its
// own: it names, waives, grades and scrubs the result, and compares it with a recorded one.
func Conclude(job Job, s *story.Story, a *Answer, scrub func(string) string) error {
	result := &a.Result
	result.Format, result.Scenario, result.Variant, result.Seed = check.ResultFormat, s.World.Scenario, s.World.Variant, job.Seed
	findings := result.Findings
	result.Findings = []check.Finding{}
	for _, f := range findings {
		if i := slices.IndexFunc(s.Waivers, func(w check.Waiver) bool { return judge.Covers(w, f) }); i >= 0 {
			f.Waived = s.Waivers[i].Reason
			result.Waived = append(result.Waived, f)
		} else {
			result.Findings = append(result.Findings, f)
		}
	}
	scrubResult(result, scrub)
	grade(result, s, job)
	story.Grade(result, nil, slices.Concat(s.Expect, s.Explore))
	job.Recorded.compare(a)
	if job.Out == "" {
		return nil
	}
	return report.Save(job.Out, *result, nil)
}
