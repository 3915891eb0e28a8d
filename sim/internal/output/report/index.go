package report

import (
	"cmp"
	"io"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/plots"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
)

// Index writes index.html, junit.xml and summary.md for all the runs and sweeps under out, earlier
// ones too. In each scenario's folder it writes the pages of the scenario and its runs, an overlay
// and a slide. A run that is unfinished or unreadable is shown as one that could not be judged.
func Index(out string, o Options) error {
	if err := o.Validate(); err != nil {
		return err
	}
	if _, err := outdir.Open(out); err != nil {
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
	report, err := sweep.Report(out, sweeps)
	if err != nil {
		return err
	}
	for _, dir := range slices.Sorted(maps.Keys(byScenario)) {
		section, err := writeScenario(out, dir, byScenario[dir], o)
		if err != nil {
			return err
		}
		report.Sections, report.Results = append(report.Sections, section), append(report.Results, section.Results...)
	}
	folder, err := outdir.Open(out)
	if err != nil {
		return err
	}
	return report.Save(folder)
}

// writeScenario writes the figures and pages in a scenario's folder, and gives its section of the first page.
func writeScenario(out, dir string, entries []outdir.Entry, o Options) (page.Section, error) {
	section, traced := readScenario(out, dir, entries)
	folder, err := outdir.Open(filepath.Join(out, dir))
	if err != nil {
		return section, err
	}
	// The figures are drawn again in each format that an earlier command asked for.
	formats := append([]string{"svg"}, o.Images...)
	outdated := slices.DeleteFunc(folder.Files(), func(name string) bool {
		stem, format, _ := strings.Cut(name, ".")
		drawn := stem == plots.OverlayName || stem == plots.SlideName
		if drawn && (format == "png" || format == "pdf") {
			formats = append(formats, format)
		}
		return !drawn && (dir == "." || path.Ext(name) != ".html")
	})
	write := func(file string, content func(io.Writer) error) {
		if name := path.Base(file); err == nil {
			outdated, err = slices.DeleteFunc(outdated, func(old string) bool { return old == name }), folder.Write(name, content)
		}
	}
	draw := func(about string, figure chart.Figure) []page.Picture {
		for _, format := range slices.Compact(slices.Sorted(slices.Values(formats))) {
			section.Files = append(section.Files, path.Join(dir, figure.Name+"."+format))
			write(figure.Name+"."+format, func(w io.Writer) error { return figure.Render(w, format) })
		}
		return []page.Picture{page.Draw(about, figure)}
	}
	if len(traced) > 0 {
		// The slide of a lone run says less than its findings do, unless the scenario chose what it shows.
		if slide := draw("The symptom beside the fix", plots.Slide(traced)); len(traced) > 1 || len(traced[0].Quantities) > 0 {
			section.Pictures = slide
		}
	}
	if len(traced) > 1 {
		section.Closing = draw("The variants on shared axes", plots.Overlay(traced))
	}
	for _, run := range section.Runs {
		write(run.Page, func(w io.Writer) error { return section.RunHTML(w, run) })
	}
	write(section.Page, func(w io.Writer) error { return section.HTML(w, false) })
	if err != nil {
		return section, err
	}
	return section, folder.Remove(outdated...)
}

// readScenario gives a scenario's section, without pictures, and those of its runs that have a trace.
func readScenario(out, dir string, entries []outdir.Entry) (section page.Section, traced []plots.Run) {
	// Variants with findings come first, since the others are read against them.
	slices.SortStableFunc(entries, func(a, b outdir.Entry) int {
		return cmp.Compare(min(len(b.Result.Findings), 1), min(len(a.Result.Findings), 1))
	})
	// Where out is itself a scenario's folder, the usual name is that of the first page.
	if section.Page = path.Join(dir, outdir.PageFile); dir == "." {
		section.Page = "scenario.html"
	}
	for _, entry := range entries {
		run, stored, err := readRun(out, entry)
		if err != nil {
			run = page.Run{Result: check.Result{
				Scenario: cmp.Or(entry.Result.Scenario, unescaped(dir)), Variant: cmp.Or(entry.Result.Variant, unescaped(path.Base(entry.Dir))),
				Findings: entry.Result.Findings, CannotJudge: []string{err.Error()},
			}, Dir: entry.Dir}
		} else if stored != nil {
			section.Summary, section.Description = stored.Title, stored.Description
			traced = append(traced, stored.run(run.Result))
		}
		if run.Page = entry.Dir + ".html"; strings.EqualFold(path.Base(run.Page), outdir.PageFile) {
			run.Page = entry.Dir + "%.html"
		}
		section.Title, section.Runs, section.Results = run.Result.Scenario, append(section.Runs, run), append(section.Results, run.Result)
	}
	return section, traced
}

func unescaped(segment string) string {
	name, _ := url.PathUnescape(segment)
	return cmp.Or(name, segment)
}
