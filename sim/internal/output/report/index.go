package report

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/plots"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/timeline"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
)

// Index writes index.html, junit.xml and summary.md for all the runs and sweeps under out, earlier
// ones too, and an overlay of each scenario's variants. A run that is unfinished or unreadable
// is shown as one that could not be judged.
func Index(out string, o Options) error {
	if err := o.Validate(); err != nil {
		return err
	}
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	entries, err := outdir.Results(out)
	if err != nil {
		return err
	}
	byScenario := map[string][]outdir.Entry{}
	for _, entry := range entries {
		if entry.Ours {
			byScenario[path.Dir(entry.Dir)] = append(byScenario[path.Dir(entry.Dir)], entry)
		}
	}
	sweeps, err := sweep.ReadAll(out)
	if err != nil {
		return err
	}
	report := sweep.Report(sweeps)
	for _, dir := range slices.Sorted(maps.Keys(byScenario)) {
		section, err := scenarioSection(out, dir, byScenario[dir], o)
		if err != nil {
			return err
		}
		report.Sections = append(report.Sections, section)
		for _, run := range section.Runs {
			report.Results = append(report.Results, run.Result)
		}
	}
	return report.Save(folder)
}

func scenarioSection(out, dir string, entries []outdir.Entry, o Options) (page.Section, error) {
	// Variants with findings come first, since the others are read against them.
	slices.SortStableFunc(entries, func(a, b outdir.Entry) int {
		return cmp.Compare(min(len(b.Result.Findings), 1), min(len(a.Result.Findings), 1))
	})
	var section page.Section
	var traced []plots.Run
	for _, entry := range entries {
		run, stored, err := readRun(out, entry)
		if err != nil {
			run = page.Run{Result: check.Result{
				Scenario: cmp.Or(entry.Result.Scenario, unescaped(dir)), Variant: cmp.Or(entry.Result.Variant, unescaped(path.Base(entry.Dir))),
				Findings: entry.Result.Findings, CannotJudge: []string{err.Error()},
			}}
		} else if stored != nil {
			section.Summary, section.Description = stored.Title, stored.Description
			traced = append(traced, plots.Run{Result: run.Result, Activity: stored.Activity})
		}
		section.Title, section.Runs = run.Result.Scenario, append(section.Runs, run)
	}

	folder, err := outdir.Open(filepath.Join(out, dir))
	if err != nil {
		return section, err
	}
	// The overlay is drawn again in each format that an earlier command asked for.
	drawn := slices.DeleteFunc(folder.Files(), func(name string) bool { return !strings.HasPrefix(name, plots.OverlayName+".") })
	if len(traced) < 2 {
		return section, folder.Remove(drawn...)
	}
	formats := slices.Clone(o.Images)
	for _, name := range drawn {
		if format := path.Ext(name)[1:]; format != "svg" && !slices.Contains(formats, format) {
			formats = append(formats, format)
		}
	}
	if err := plots.Overlay(traced).Save(folder, formats); err != nil {
		return section, err
	}
	svg, err := os.ReadFile(filepath.Join(out, dir, plots.OverlayName+".svg"))
	section.Pictures = []page.Picture{{About: "The variants on shared axes: unsettled objects, reconciles and writes", SVG: svg}}
	return section, err
}

func unescaped(segment string) string {
	name, _ := url.PathUnescape(segment)
	return cmp.Or(name, segment)
}

// readRun gives no outline for a result that was saved without a trace.
func readRun(out string, entry outdir.Entry) (page.Run, *outline, error) {
	run := page.Run{Result: entry.Result, Dir: entry.Dir}
	if entry.Earlier {
		run.Result.CannotJudge = append(run.Result.CannotJudge, entry.Err.Error())
	} else if entry.Err != nil {
		return run, nil, entry.Err
	}
	dir := filepath.Join(out, entry.Dir)
	folder, err := outdir.Open(dir)
	if err != nil {
		return run, nil, err
	}
	run.Files = slices.DeleteFunc(folder.Files(), func(name string) bool { return name == timeline.File || path.Ext(name) == ".svg" })
	if !slices.Contains(run.Files, activity.File) {
		return run, nil, nil
	}
	var stored outline
	if err := outdir.ReadJSON(filepath.Join(dir, activity.File), activity.Format, &stored); err != nil {
		return run, nil, err
	}
	run.Logs = stored.Logs
	for _, storm := range stored.Storms {
		run.Storms = append(run.Storms, stormRow(storm))
	}
	for _, kind := range plots.Kinds {
		svg, err := os.ReadFile(filepath.Join(dir, kind.Name+".svg"))
		if err != nil {
			return run, nil, err
		}
		run.Pictures = append(run.Pictures, page.Picture{About: kind.About, SVG: svg})
	}
	run.Timeline, err = os.ReadFile(filepath.Join(dir, timeline.File))
	return run, &stored, err
}

func stormRow(s activity.Storm) page.Storm {
	const namedObjects = 3
	tallies := func(all []activity.Tally) (texts []string) {
		for _, tally := range all {
			texts = append(texts, fmt.Sprintf("%s ×%s", tally.Name, phrase.Int(tally.Count)))
		}
		return texts
	}
	row := page.Storm{
		Controller: s.Controller, Start: phrase.Duration(s.Start), Length: phrase.Duration(s.Length),
		Rate:    fmt.Sprintf("mean %s, peak %s", phrase.Number(s.MeanRate()), phrase.Int(s.PeakRate)),
		Work:    phrase.Count(s.Reconciles, "reconcile") + ", " + phrase.Count(s.Writes, "write") + ", " + phrase.Count(s.Conflicts, "conflict"),
		Objects: tallies(s.Objects[:min(len(s.Objects), namedObjects)]), Fields: tallies(s.Fields),
	}
	if s.Unending {
		row.Length += ", and still going"
	}
	if more := s.ObjectCount - len(row.Objects); more > 0 {
		row.Objects = append(row.Objects, "and "+phrase.Int(more)+" more")
	}
	return row
}
