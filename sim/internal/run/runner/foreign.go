package runner

import (
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script/story"
	"github.com/reconsim/reconsim/sim/trace"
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

// Crash reads the panic or fatal error with which a process ended from its output.
func Crash(output string) (value string, stack []trace.Frame, found bool) {
	start := crashLine.FindStringIndex(output)
	if start == nil {
		return "", nil, false
	}
	crash := output[start[0]:]
	value, _, _ = strings.Cut(strings.TrimPrefix(crash, "panic: "), "\n")
	value, _, _ = strings.Cut(value, " [recovered")
	if head := stackHead.FindStringIndex(crash); head != nil {
		frames, _, _ := strings.Cut(crash[head[1]:], "\n\n")
		stack = parseStack(frames)
	}
	return value, stack, true
}
