package report

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/plots"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/timeline"
)

// readOutline gives none for a result that was saved without a trace.
func readOutline(dir string) (files []string, stored *outline, err error) {
	if files, err = outdir.Listed(dir); err != nil || !slices.Contains(files, activity.File) {
		return files, nil, err
	}
	stored = new(outline)
	if err := outdir.ReadJSON(filepath.Join(dir, activity.File), activity.Format, stored); err != nil {
		return files, nil, err
	}
	return files, stored, nil
}

// Plots reads a stored run, and gives its course and the plots that suit a comparison. Both are nil if it has no trace.
func Plots(out string, entry outdir.Entry) (*course.Course, []chart.Figure, error) {
	_, stored, err := readOutline(filepath.Join(out, entry.Dir))
	if stored == nil {
		return nil, nil, err
	}
	run := stored.run(entry.Result)
	var figures []chart.Figure
	for _, kind := range plots.Kinds {
		if kind.Compared {
			figures = append(figures, kind.Figure(run))
		}
	}
	return new(run.Course()), figures, nil
}

// readRun gives all that the pages show of a stored run, and its outline if it has one.
func readRun(out string, entry outdir.Entry) (page.Run, *outline, error) {
	run := page.Run{Result: entry.Result, Dir: entry.Dir}
	if entry.Earlier {
		run.Result.CannotJudge = append(run.Result.CannotJudge, entry.Err.Error())
	} else if entry.Err != nil {
		return run, nil, entry.Err
	}
	dir := filepath.Join(out, entry.Dir)
	files, stored, err := readOutline(dir)
	run.Files = slices.DeleteFunc(slices.Clone(files), func(name string) bool { return name == timeline.File || name == timeline.OmittedFile })
	if stored == nil {
		return run, nil, err
	}
	run.Logs, run.Traced, run.Of = stored.Logs, stored.Traced, cmp.Or(stored.Of, whichRun(run.Result))
	for _, storm := range stored.Storms {
		run.Storms = append(run.Storms, stormRow(storm))
	}
	plotted := stored.run(run.Result)
	for _, kind := range plots.Kinds {
		if !slices.Contains(files, kind.Name+".svg") {
			continue
		}
		picture := page.Picture{About: kind.About, Narrow: kind.Figure(plotted).In(chart.Narrow).SVG()}
		if picture.Wide, err = os.ReadFile(filepath.Join(dir, kind.Name+".svg")); err != nil {
			return run, nil, err
		}
		if kind.Name == plots.Map.Name && plots.Large(plotted) {
			run.Map = &picture
		} else {
			run.Pictures = append(run.Pictures, picture)
		}
	}
	if run.Timeline, err = os.ReadFile(filepath.Join(dir, timeline.File)); err == nil && slices.Contains(files, timeline.OmittedFile) {
		run.Omitted, err = os.ReadFile(filepath.Join(dir, timeline.OmittedFile))
	}
	return run, stored, err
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
