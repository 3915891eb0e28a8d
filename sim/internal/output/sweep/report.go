package sweep

import (
	"io"
	"path"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// shownRuns is how many of a scenario's failed runs the HTML report tells in full.
const shownRuns = 25

// Current gives the runs of each sweep, less those that a newer sweep made again.
// The sweeps are in the order of [ReadAll].
func Current(all []Stored) [][]Run {
	runs, seen := make([][]Run, len(all)), map[runKey]bool{}
	for i, s := range all {
		for _, run := range s.Runs {
			if !seen[run.key()] {
				runs[i], seen[run.key()] = append(runs[i], run), true
			}
		}
	}
	return runs
}

// Report writes a page for each scenario of the sweeps in out, and gives what its summaries say of them.
func Report(out string, all []Stored) (page.Report, error) {
	report := page.Report{Sweep: len(all) > 0}
	folder, err := outdir.Open(out)
	if err != nil {
		return report, err
	}
	outdated := slices.DeleteFunc(folder.Files(), func(name string) bool {
		return !strings.HasPrefix(name, outdir.SweepPrefix) || path.Ext(name) != ".html"
	})
	for i, runs := range Current(all) {
		s := all[i]
		var results []check.Result
		if why := s.Unfinished(); why != "" {
			first := s.Plan.Subjects[0]
			results = append(results, check.Result{Scenario: first.Scenario, Variant: first.Variant, CannotJudge: []string{why}})
		}
		for _, run := range runs {
			results = append(results, run.Result)
		}
		report.Results = append(report.Results, results...)
		for _, scenario := range s.Plan.Scenarios() {
			own := slices.DeleteFunc(slices.Clone(results), func(res check.Result) bool { return res.Scenario != scenario })
			if len(own) == 0 {
				continue
			}
			section := s.section(scenario, own, folder.Files())
			if err := folder.Write(section.Page, func(w io.Writer) error { return section.HTML(w, true) }); err != nil {
				return report, err
			}
			report.Sections, outdated = append(report.Sections, section), slices.DeleteFunc(outdated, func(name string) bool { return name == section.Page })
		}
	}
	return report, folder.Remove(outdated...)
}

// section links those of the sweep's files that are among the folder's.
func (s Stored) section(scenario string, results []check.Result, files []string) page.Section {
	section := page.Section{Title: scenario, Page: s.prefix + "." + outdir.Segment(scenario) + ".html", Results: results}
	linked := []string{s.prefix + ".csv", s.prefix + ".points.csv"}
	if s.Complete() {
		section.Table = s.Table(scenario)
	}
	for _, p := range s.figures(scenario) {
		if p.about != "" {
			section.Pictures = append(section.Pictures, page.Draw(p.about, p.Figure))
		}
		if s.prefix == outdir.SweepPrefix {
			linked = append(linked, p.Name+".svg", p.Name+".png", p.Name+".pdf")
		}
	}
	if s.prefix != outdir.SweepPrefix {
		section.Summary = "From " + s.prefix + ".json"
	}
	section.Files = slices.DeleteFunc(linked, func(name string) bool { return !slices.Contains(files, name) })
	for _, res := range results {
		if verdict.Of(res) != verdict.OK && len(section.Runs) < shownRuns {
			section.Runs = append(section.Runs, page.Run{Result: res})
		}
	}
	return section
}
