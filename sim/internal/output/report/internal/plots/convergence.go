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
	panel.Layers = append(panel.Layers, chart.Line{Colour: chart.Ink, Style: chart.Hair, Points: level(r.Length, r.Unsettled, r.Unsettled)})
	mark(&panel, r)
	return chart.Figure{Title: "Convergence: " + verdict.Name(r.Result), Notes: append([]string{ending(r) + "."}, found(r)...), Panels: []chart.Panel{panel}}
}

// settling keeps a storm in view, though the number of unsettled objects stands still in it.
func settling(r Run) []activity.Group {
	if len(r.Storms) > 0 || !r.AtRest {
		return []activity.Group{r.Unsettled, r.Reconciles}
	}
	return []activity.Group{r.Unsettled}
}

// objectTime is the area under a series of rises and falls, in milliseconds.
func objectTime(s *activity.Series, end time.Duration) (area int) {
	s.Each(func(from, _ time.Duration, n int) { area += n * int((end - from).Milliseconds()) })
	return area
}

// level sums a group of rises and falls, as steps at every time when any of all moves.
func level(end time.Duration, all, group activity.Group) []chart.Point {
	times := []time.Duration{0}
	for _, series := range all {
		series.Each(func(from, _ time.Duration, _ int) { times = append(times, from) })
	}
	slices.Sort(times)
	times = slices.Compact(times)
	moves := map[time.Duration]int{}
	for _, series := range group {
		series.Each(func(from, _ time.Duration, n int) { moves[from] += n })
	}
	var points []chart.Point
	height := 0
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

// ending says how a run ended.
func ending(r Run) string {
	var text string
	switch left := r.Unsettled.Total(); {
	case r.Result.Converged:
		text = "Converged after " + verdict.ConvergedAfter(r.Result)
	case left > 0:
		text = fmt.Sprintf("Did not converge: %s still unsettled after %s", phrase.Count(left, "object"), phrase.Duration(r.Length))
	case r.AtRest:
		text = "Came to rest after " + phrase.Duration(r.RestSince) + ", short of its goal"
	default:
		text = "Did not come to rest in " + phrase.Duration(r.Length)
	}
	return text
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
