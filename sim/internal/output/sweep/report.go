package sweep

import (
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// shownRuns is how many of a scenario's failed runs the HTML report tells in full.
const shownRuns = 25

// Current gives the results of each sweep, less those of runs that a newer sweep made again.
// The sweeps are in the order of [ReadAll].
func Current(all []Stored) [][]check.Result {
	results, seen := make([][]check.Result, len(all)), map[runKey]bool{}
	for i, s := range all {
		for _, run := range s.Runs {
			if !seen[run.key()] {
				results[i], seen[run.key()] = append(results[i], run.Result), true
			}
		}
	}
	return results
}

// Report gives what an output folder's summaries say of its sweeps.
func Report(all []Stored) page.Report {
	report := page.Report{Sweep: len(all) > 0}
	for i, results := range Current(all) {
		s := all[i]
		if why := s.Unfinished(); why != "" {
			first := s.Plan.Subjects[0]
			results = slices.Insert(results, 0, check.Result{Scenario: first.Scenario, Variant: first.Variant, CannotJudge: []string{why}})
		}
		report.Results = append(report.Results, results...)
		for _, scenario := range s.Plan.Scenarios() {
			if slices.ContainsFunc(results, func(res check.Result) bool { return res.Scenario == scenario }) {
				report.Sections = append(report.Sections, s.section(scenario, results))
			}
		}
	}
	return report
}

func (s Stored) section(scenario string, results []check.Result) page.Section {
	section := page.Section{Title: scenario}
	if s.prefix+".json" != File {
		section.Summary = "From " + s.prefix + ".json"
	}
	if s.Complete() {
		section.Table = s.Table(scenario)
	}
	for _, axis := range s.plotted() {
		about := "Time to converge and API load against " + s.Plan.Axes[axis].Name
		section.Pictures = append(section.Pictures, page.Picture{About: about, SVG: s.figure(scenario, axis).SVG()})
	}
	for _, res := range results {
		if res.Scenario == scenario && verdict.Of(res) != verdict.OK && len(section.Runs) < shownRuns {
			section.Runs = append(section.Runs, page.Run{Result: res})
		}
	}
	return section
}
