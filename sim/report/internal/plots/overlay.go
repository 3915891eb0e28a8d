package plots

import (
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/chart"
	"github.com/reconsim/reconsim/sim/internal/phrase"
	"github.com/reconsim/reconsim/sim/internal/verdict"
	"github.com/reconsim/reconsim/sim/report/internal/activity"
)

// OverlayName is the overlay's file name, without its extension.
const OverlayName = "overlay"

// Overlay lays the variants of one scenario on shared axes. Those with findings get warm colours.
func Overlay(runs []Run) chart.Figure {
	c := clock(runs, func(r Run) []activity.Group { return append(work(r), r.Unsettled) })
	bins := c.Bins()
	curves := []struct {
		unit  string
		curve func(Run) []chart.Point
	}{
		{"unsettled objects", func(r Run) []chart.Point { return level(r, r.Unsettled) }},
		{"reconciles so far", func(r Run) []chart.Point { return running(bins, r, r.Reconciles) }},
		{"writes so far", func(r Run) []chart.Point { return running(bins, r, r.Writes) }},
	}
	var flawed []bool
	var endings []string
	for _, r := range runs {
		flawed = append(flawed, len(r.Result.Findings) > 0)
		endings = append(endings, fmt.Sprintf("%s: %s, %s, %s.", r.Result.Variant, outcome(r),
			phrase.Count(r.Reconciles.Total(), "reconcile"), phrase.Count(r.Writes.Total(), "write")))
	}
	colours := chart.Variants(flawed)

	figure := chart.Figure{Name: OverlayName, Title: "Variants compared: " + runs[0].Result.Scenario, Notes: endings}
	for _, quantity := range curves {
		panel := chart.Panel{Height: 92, X: c.Axis("")}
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
	figure.Panels[len(curves)-1].X.Label = timeLabel
	return figure
}

func outcome(r Run) string {
	text := verdict.Convergence(r.Result)
	if len(r.Result.Findings) > 0 {
		text += " (" + strings.Join(verdict.Checks(r.Result.Findings), ", ") + ")"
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
