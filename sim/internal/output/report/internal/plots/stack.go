package plots

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/report/internal/activity"
)

// A band is one colour of a stack: the sum of some series.
type band struct {
	name   string
	colour color.NRGBA
	series activity.Group
}

var bandColours = []color.NRGBA{chart.Blue, chart.Sky, chart.Green, chart.Purple, chart.Yellow}

// largest gives a band to each of the weightiest series, and one to all the others.
func largest(group activity.Group, weight func(*activity.Series) int) []band {
	group = slices.Clone(group)
	slices.SortStableFunc(group, func(a, b *activity.Series) int { return weight(b) - weight(a) })
	var bands []band
	rest := band{name: activity.Other, colour: chart.Grey}
	for _, series := range group {
		if len(bands) < len(bandColours) && series.Name != activity.Other {
			bands = append(bands, band{series.Name, bandColours[len(bands)], activity.Group{series}})
		} else {
			rest.series = append(rest.series, series)
		}
	}
	if len(rest.series) == 1 {
		rest.name = rest.series[0].Name
	}
	if len(rest.series) > 0 {
		bands = append(bands, rest)
	}
	return bands
}

// counts shares a group's events among bins.
func counts(bins []chart.Interval, group activity.Group) []float64 {
	out := make([]float64, len(bins))
	for _, series := range group {
		series.Each(func(from, to time.Duration, n int) {
			chart.Spread(bins, out, chart.Interval{From: from, To: to}, float64(n))
		})
	}
	return out
}

// rate gives a group's events a second as steps, which are zero across a fold.
func rate(c *chart.Clock, group activity.Group) []chart.Point {
	bins := c.Bins()
	var points []chart.Point
	for i, n := range counts(bins, group) {
		from, to := bins[i].From.Seconds(), bins[i].To.Seconds()
		if i == 0 || bins[i-1].To != bins[i].From {
			points = append(points, chart.Point{X: from})
		}
		// A run of no length still has a bin.
		perSecond := n / max(to-from, c.Bin.Seconds()/2)
		points = append(points, chart.Point{X: from, Y: perSecond}, chart.Point{X: to, Y: perSecond})
		if i+1 < len(bins) && bins[i+1].From != bins[i].To {
			points = append(points, chart.Point{X: to})
		}
	}
	return points
}

// stack piles the bands' curves, which must share their X values, and returns the peak.
func stack(panel *chart.Panel, bands []band, curve func(activity.Group) []chart.Point) (peak float64) {
	var low []chart.Point
	var areas []chart.Layer
	for _, b := range bands {
		high := curve(b.series)
		if low == nil {
			low = []chart.Point{{X: high[0].X}, {X: high[len(high)-1].X}}
		} else {
			for i := range high {
				high[i].Y += low[i].Y
			}
		}
		areas = append(areas, chart.Area{Colour: b.colour, Low: low, High: high})
		low = high
	}
	panel.Layers = append(panel.Layers, areas...)
	return peakOf(low)
}

func peakOf(points []chart.Point) (peak float64) {
	for _, p := range points {
		peak = max(peak, p.Y)
	}
	return peak
}

// ratePanel stacks the rates of bands. Its legend has their totals.
func ratePanel(c *chart.Clock, heading, unit string, bands []band) chart.Panel {
	panel := chart.Panel{Heading: heading, Height: 120, X: c.Axis("")}
	for _, b := range bands {
		panel.Keys = append(panel.Keys, chart.Key{Label: fmt.Sprintf("%s (%s)", b.name, phrase.Int(b.series.Total())), Colour: b.colour})
	}
	peak := stack(&panel, bands, func(group activity.Group) []chart.Point { return rate(c, group) })
	panel.Y = chart.Amounts(unit+" / s", peak, false)
	if len(bands) == 0 {
		panel.Empty = "No " + unit
	}
	return panel
}

func binnedLabel(c *chart.Clock) string { return timeLabel + ", in bins of " + phrase.Instant(c.Bin) }
