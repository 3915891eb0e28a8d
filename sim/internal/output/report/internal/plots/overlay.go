package plots

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// OverlayName is the overlay's file name, without its extension.
const OverlayName = "overlay"

// Overlay lays the variants of one scenario on shared axes. Those with findings get warm colours.
func Overlay(runs []Run) chart.Figure {
	var flawed []bool
	var endings []string
	for _, r := range runs {
		flawed = append(flawed, len(r.Result.Findings) > 0)
		endings = append(endings, fmt.Sprintf("%s: %s; %s and %s in %s.", r.Result.Variant, outcome(r),
			phrase.Count(r.Reconciles.Total(), "reconcile"), phrase.Count(r.Writes.Total(), "write"), phrase.Duration(r.Length)))
	}
	colours := chart.Variants(flawed)
	label := timeLabel
	if end, cut := horizon(runs); cut {
		runs, label = until(runs, end), label+", until the longer runs are at rest for good"
	}

	kind := mostUnlike(runs)
	c := clock(runs, fineBins, func(r Run) []activity.Group { return append(work(r), r.Unsettled, ofKind(r, kind)) })
	bins := c.Bins()
	type quantity struct {
		unit  string
		curve func(Run) []chart.Point
	}
	curves := []quantity{
		{"unsettled objects", func(r Run) []chart.Point { return level(r.Length, r.Unsettled, r.Unsettled) }},
		{"reconciles so far", func(r Run) []chart.Point { return running(bins, r, r.Reconciles) }},
		{"writes so far", func(r Run) []chart.Point { return running(bins, r, r.Writes) }},
	}
	if kind != "" {
		curves = slices.Insert(curves, 1, quantity{phrase.Cut(kind, 12) + " count", func(r Run) []chart.Point {
			return level(r.Length, ofKind(r, kind), ofKind(r, kind))
		}})
	}
	figure := chart.Figure{Name: OverlayName, Title: "Variants compared: " + runs[0].Result.Scenario, Notes: endings}
	for _, quantity := range curves {
		panel := chart.Panel{Height: 84, X: c.Axis("")}
		peak := 0.0
		for i, r := range runs {
			points := quantity.curve(r)
			peak = max(peak, peakOf(points))
			panel.Layers = append(panel.Layers, chart.Line{Colour: colours[i], Style: chart.LineStyle(i), Points: points})
		}
		panel.Y = chart.Amounts(quantity.unit, peak, true)
		figure.Panels = append(figure.Panels, panel)
	}
	for i, r := range runs {
		figure.Panels[0].Keys = append(figure.Panels[0].Keys, chart.Key{Label: r.Result.Variant, Colour: colours[i], Shape: chart.Stroke, Style: chart.LineStyle(i)})
	}
	mark(&figure.Panels[0], runs...)
	figure.Panels[len(curves)-1].X.Label = label
	return figure
}

// mostUnlike gives the kind whose greatest number differs most between runs, if any differs.
func mostUnlike(runs []Run) (kind string) {
	widest := 0.0
	for _, owner := range runs {
		for _, series := range owner.Objects {
			var peaks []float64
			for _, r := range runs {
				peaks = append(peaks, peakOf(level(r.Length, ofKind(r, series.Name), ofKind(r, series.Name))))
			}
			if spread := slices.Max(peaks) - slices.Min(peaks); spread > widest {
				kind, widest = series.Name, spread
			}
		}
	}
	return kind
}

func ofKind(r Run, kind string) activity.Group {
	if series := r.Objects.Find(kind); series != nil {
		return activity.Group{series}
	}
	return nil
}

// horizon gives the time by which every run is over or at rest for good, and whether some
// run goes on so far beyond it that the others would be lost from sight.
func horizon(runs []Run) (end time.Duration, cut bool) {
	var longest time.Duration
	for _, r := range runs {
		longest = max(longest, r.Length)
		if r.AtRest && r.Unsettled.Total() == 0 {
			end = max(end, min(r.RestSince*5/4+time.Second, r.Length))
		} else {
			end = max(end, r.Length)
		}
	}
	return end, longest > 3*end
}

func until(runs []Run, end time.Duration) (cut []Run) {
	for _, r := range runs {
		r.Length, r.Marks = min(r.Length, end), slices.Clone(r.Marks)
		for _, group := range []*activity.Group{&r.Reconciles, &r.Writes, &r.Unsettled, &r.Objects} {
			*group = slices.Clone(*group)
			for i, series := range *group {
				(*group)[i] = series.Until(end)
			}
		}
		for i := range r.Marks {
			r.Marks[i].Series = *r.Marks[i].Until(end)
		}
		cut = append(cut, r)
	}
	return cut
}

func outcome(r Run) string {
	text := "did not converge"
	if r.Result.Converged {
		text = verdict.Convergence(r.Result)
	}
	if len(r.Result.Findings) > 0 {
		text += " (found: " + strings.Join(verdict.Checks(r.Result.Findings), ", ") + ")"
	}
	return text
}

// running gives a group's total so far, up to the end of the run.
func running(bins []chart.Interval, r Run, group activity.Group) []chart.Point {
	var points []chart.Point
	total := 0.0
	for i, n := range counts(bins, group) {
		if bins[i].From <= r.Length {
			points = append(points, chart.Point{X: bins[i].From.Seconds(), Y: total}, chart.Point{X: min(bins[i].To, r.Length).Seconds(), Y: total + n})
		}
		total += n
	}
	return append(points, chart.Point{X: r.Length.Seconds(), Y: total})
}
