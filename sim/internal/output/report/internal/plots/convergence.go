package plots

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

func convergence(r Run) chart.Figure {
	c := clock([]Run{r}, fineBins, settling)
	panel := chart.Panel{Height: 170, X: c.Axis(timeLabel)}
	bands := largest(r.Unsettled, func(s *activity.Series) int { return objectTime(s, r.Length) })
	for _, b := range bands {
		panel.Keys = append(panel.Keys, chart.Key{Label: b.name, Colour: b.colour})
	}
	peak := stack(&panel, bands, func(group activity.Group) []chart.Point { return level(r.Length, r.Unsettled, group) })
	panel.Y = chart.Amounts("unsettled objects", peak, true)
	if len(bands) == 0 {
		panel.Empty = "Nothing had to settle"
	}
	// The outline shows what settles too quickly to leave an area.
	outline := level(r.Length, r.Unsettled, r.Unsettled)
	panel.Layers = append(panel.Layers, chart.Line{Colour: chart.Ink, Style: chart.Hair, Points: outline})
	mark(&panel, r)
	variants := Variants(r)
	panel.Layers = append(panel.Layers, variants[0].Mark(outline))
	if len(r.Quantities) > 0 {
		panel.Height = 100
	}
	panels := append(quantities(variants, c, r.Length), panel)
	return chart.Figure{Title: "Convergence", Notes: found(r), Columns: []chart.Column{{Head: []chart.Key{variants[0].Ending(r.Length)}, Panels: panels}}}
}

// quantities gives a panel for each of the scenario's quantities.
func quantities(variants []course.Variant, c *chart.Clock, end time.Duration) (panels []chart.Panel) {
	for _, curve := range course.Quantities(variants) {
		panels = append(panels, course.Panel(curve, variants, c.Axis(""), end))
	}
	return panels
}

// settling keeps a storm in view, though the number of unsettled objects stands still in it.
func settling(r Run) []activity.Group {
	if len(r.Storms) > 0 || !r.AtRest {
		return []activity.Group{r.Unsettled, changes(r), r.Reconciles}
	}
	return []activity.Group{r.Unsettled, changes(r)}
}

// objectTime is the area under a series of rises and falls, in milliseconds.
func objectTime(s *activity.Series, end time.Duration) (area int) {
	s.Each(func(from, _ time.Duration, n int) { area += n * int((end - from).Milliseconds()) })
	return area
}

// level sums a group of rises and falls, as steps at every time when any of all moves.
func level(end time.Duration, all, group activity.Group) []chart.Point {
	times := slices.Compact(append([]time.Duration{0}, slices.Sorted(maps.Keys(moves(all)))...))
	var points []chart.Point
	height, moves := 0, moves(group)
	for i, at := range times {
		until := end
		if i+1 < len(times) {
			until = times[i+1]
		}
		height += moves[at]
		points = append(points, chart.Point{X: at.Seconds(), Y: float64(height)}, chart.Point{X: until.Seconds(), Y: float64(height)})
	}
	return points
}

// found describes the first findings, since a run that came to rest may still have some.
func found(r Run) (notes []string) {
	const told, length = 2, 300
	findings := r.Result.Findings
	for _, f := range findings[:min(len(findings), told)] {
		notes = append(notes, f.Check+": "+phrase.Cut(f.Message, length)+".")
	}
	if len(findings) > told {
		notes = append(notes, "Also found: "+strings.Join(verdict.Checks(findings[told:]), ", ")+".")
	}
	return notes
}
