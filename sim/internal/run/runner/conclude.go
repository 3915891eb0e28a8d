package runner

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/script"
)

// conclude is the last stage of every run, however it ended: it removes Secret values from the
// result, holds it to what the script expects, and compares it with a recorded one.
func conclude(job Job, s *script.Script, a *Answer, traced bool, scrub func(string) string) {
	result := &a.Result
	result.Format, result.Scenario, result.Variant = check.ResultFormat, s.World.Scenario, s.World.Variant
	result.Seed, result.Parameters = job.Seed, s.Parameters
	result.UnusedWaivers = judge.Unused(s.Waivers, result.Waived)
	scrubResult(result, scrub)
	for i := range result.Findings {
		result.Findings[i].Repeat = job.Repeat
	}
	// A plain run must give the script's "expect". A probing run may give any of the declared
	// findings, and need give none: an exploration as a whole answers for them.
	if job.Probes > 0 || !traced {
		script.Grade(result, nil, slices.Concat(s.Expect, s.Explore))
	} else {
		script.Grade(result, s.Expect, nil)
	}
	job.Recorded.compare(a)
}

// Conclude waives, concludes and saves the answer for a run that left no trace.
func Conclude(job Job, s *script.Script, a *Answer, scrub func(string) string) error {
	findings := a.Result.Findings
	a.Result.Findings = []check.Finding{}
	waivers := judge.Waivers{All: s.Waivers, Edits: editNames(job.Plan)}
	for _, f := range job.Faults {
		waivers.Faults = append(waivers.Faults, string(f.Type))
	}
	waivers.File(&a.Result, findings...)
	if conclude(job, s, a, false, scrub); job.Out == "" {
		return nil
	}
	return report.Save(job.Out, *cmp.Or(job.Verdict, &a.Result), job.Report.Files)
}

// scrubResult removes the Secret values that a run met only after their text was traced.
func scrubResult(result *check.Result, scrub func(string) string) {
	for _, texts := range [][]string{result.CannotJudge, result.Notes} {
		for i := range texts {
			texts[i] = scrub(texts[i])
		}
	}
	for _, findings := range [][]check.Finding{result.Findings, result.Waived} {
		for i := range findings {
			f := &findings[i]
			f.Message, f.Subject, f.Story = scrub(f.Message), scrub(f.Subject), slices.Clone(f.Story)
			for j := range f.Story {
				beat := &f.Story[j]
				beat.Text, beat.Fields = scrub(beat.Text), slices.Clone(beat.Fields)
				for k, field := range beat.Fields {
					beat.Fields[k].Old, beat.Fields[k].New = scrub(field.Old), scrub(field.New)
					beat.Fields[k].OldPart, beat.Fields[k].NewPart = scrub(field.OldPart), scrub(field.NewPart)
				}
			}
		}
	}
}
