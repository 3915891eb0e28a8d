package sweep

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// A curve is one variant along one axis.
type curve struct {
	variant string
	colour  color.NRGBA
	// results are those at each of the axis's values.
	results [][]check.Result
}

// figure plots a scenario against one axis, with the other axes at their first values.
func (s *Sweep) figure(scenario string, along int) chart.Figure {
	axis := s.Plan.Axes[along]
	places, values := place(axis.Values)
	var curves []curve
	var flawed []bool
	for _, p := range s.points() {
		held := true
		for i, other := range s.Plan.Axes {
			held = held && (i == along || p.values[i] == other.Values[0])
		}
		if p.Scenario != scenario || !held {
			continue
		}
		if len(curves) == 0 || curves[len(curves)-1].variant != p.Variant {
			curves, flawed = append(curves, curve{variant: p.Variant, results: make([][]check.Result, len(values))}), append(flawed, false)
		}
		last := len(curves) - 1
		curves[last].results[slices.Index(values, p.values[along])] = p.results
		flawed[last] = flawed[last] || p.count(func(r check.Result) bool { return len(r.Findings) > 0 }) > 0
	}
	for i, colour := range chart.Variants(flawed) {
		curves[i].colour = colour
	}

	note := fmt.Sprintf("Lines are medians (p50) of %s at each point, and bands reach up to p95.", phrase.Count(s.Plan.Seeds, "seed"))
	for i, other := range s.Plan.Axes {
		if i != along {
			note += fmt.Sprintf(" %s is %s.", other.Name, other.Values[0])
		}
	}
	figure := chart.Figure{
		Name:  outdir.SweepPrefix + "." + outdir.Segment(scenario) + "." + outdir.Segment(axis.Name),
		Title: fmt.Sprintf("Sweep of %s: %s", axis.Name, scenario), Notes: []string{note},
	}
	x := chart.Values(axis.label(), places, values)
	unlabelled := x
	unlabelled.Label = ""
	for _, m := range []Measure{Measures[0], Measures[2], Measures[3]} {
		figure.Panels = append(figure.Panels, panel(m, unlabelled, places, curves))
	}
	figure.Panels[len(figure.Panels)-1].X = x
	var keys []chart.Key
	for i, c := range curves {
		keys = append(keys, chart.Key{Label: c.variant, Colour: c.colour, Shape: chart.Stroke, Style: chart.LineStyle(i)})
	}
	figure.Panels[0].Keys = append(keys, figure.Panels[0].Keys...)
	return figure
}

// place puts numbers and durations in order at their values, and anything else side by side.
func place(given []string) (places []float64, values []string) {
	at := map[string]float64{}
	for _, text := range given {
		value, err := strconv.ParseFloat(text, 64)
		if d, notDuration := time.ParseDuration(text); notDuration == nil {
			value, err = d.Seconds(), nil
		}
		if err == nil && math.Abs(value) < 1e18 {
			at[text] = value
		}
	}
	if len(at) < len(given) {
		for i, text := range given {
			at[text] = float64(i)
		}
	}
	values = slices.SortedStableFunc(slices.Values(given), func(a, b string) int { return cmp.Compare(at[a], at[b]) })
	for _, text := range values {
		places = append(places, at[text])
	}
	return places, values
}

func panel(m Measure, x chart.Axis, places []float64, curves []curve) chart.Panel {
	p := chart.Panel{Height: 105, X: x}
	var lines []chart.Layer
	low, high := math.Inf(1), 0.0
	for i, c := range curves {
		var median, upper []chart.Point
		flush := func() {
			if len(median) > 0 {
				p.Layers = append(p.Layers, chart.Area{Colour: chart.Fade(c.colour, 0.18), Low: median, High: upper})
				lines = append(lines, chart.Line{Colour: c.colour, Style: chart.LineStyle(i), Points: median},
					chart.Glyphs{Colour: c.colour, Shape: chart.Dot, Points: median})
			}
			median, upper = nil, nil
		}
		unfinished := chart.Marks{Colour: c.colour, Shape: chart.Cross}
		for j, results := range c.results {
			if math.IsInf(m.Quantile(results, 1), 1) {
				unfinished.At = append(unfinished.At, places[j])
			}
			p50, p95 := m.Quantile(results, 0.5), m.Quantile(results, 0.95)
			if math.IsInf(p50, 1) {
				flush()
				continue
			}
			if math.IsInf(p95, 1) {
				// The cross says that some never did. The band reaches the slowest that did.
				p95 = m.Quantile(slices.DeleteFunc(slices.Clone(results), func(r check.Result) bool { return math.IsInf(m.Of(r), 1) }), 1)
			}
			median, upper = append(median, chart.Point{X: places[j], Y: p50}), append(upper, chart.Point{X: places[j], Y: p95})
			low, high = min(low, p50), max(high, p95)
		}
		flush()
		if len(unfinished.At) > 0 {
			p.Marks = append(p.Marks, unfinished)
			p.Keys = append(p.Keys, chart.Key{Label: c.variant + ": runs that never converged", Colour: c.colour, Shape: chart.Cross})
		}
	}
	p.Layers = append(p.Layers, lines...)
	units := slices.DeleteFunc([]string{m.Unit, "log"}, func(unit string) bool { return unit == "" })
	switch label := m.Label; {
	case low > 0 && high/low > 50:
		p.Y = chart.Magnitudes(label+" ("+strings.Join(units, ", ")+")", low, high)
	case m.Unit != "":
		p.Y = chart.Amounts(label+" ("+m.Unit+")", high, false)
	default:
		p.Y = chart.Amounts(label, high, true)
	}
	if len(lines) == 0 {
		p.Empty = "The median run never converged"
	}
	return p
}
