package course

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
)

// TimeLabel names a time axis.
const TimeLabel = "virtual time"

// How many rows a slide has, of a scenario's quantities, or without any, of totals.
const (
	slideQuantities = 3
	slideTotals     = 2
)

// SideBySide makes a slide with a column for each variant, on the same axes. Its rows are the
// scenario's quantities, or if it names none, the totals in which the variants differ most.
// The scenario's own title, if it has one, takes the place of title.
func SideBySide(title string, variants []Variant) chart.Figure {
	end := horizon(variants)
	clock := chart.NewClock(chart.Interval{To: end}, []chart.Interval{{To: end}}, 400)
	figure := chart.Figure{Form: chart.Slide, Title: cmp.Or(variants[0].Runs[0].Title, title)}
	rows := Quantities(variants)
	if len(rows) == 0 {
		rows = unlike(variants, variants[0].Runs[0].Totals, end, slideTotals)
	} else if len(rows) > slideQuantities {
		figure.Notes = append(figure.Notes, fmt.Sprintf("These are the %d of %d quantities that differ most.", slideQuantities, len(rows)))
		rows = unlike(variants, rows, end, slideQuantities)
	}
	if slices.ContainsFunc(variants, func(v Variant) bool { return len(v.Runs) > 1 }) {
		figure.Notes = append(figure.Notes, "Lines and times are medians over the seeds. Bands reach from p5 to p95.")
	}
	for _, v := range variants {
		typical := v.typical()
		name := v.Look.Key(v.Name + ": " + typical.Findings())
		name.Bold = true
		column := chart.Column{Head: []chart.Key{name, {Label: typical.About}, v.Ending(end)}}
		for _, row := range rows {
			panel := Panel(row, []Variant{v}, clock.Axis("").Bare(), end)
			panel.Y = scale(row, variants, end)
			column.Panels = append(column.Panels, panel)
		}
		if len(rows) > 0 {
			column.Panels[len(rows)-1].X = clock.Axis(TimeLabel)
		}
		figure.Columns = append(figure.Columns, column)
	}
	return figure
}

// horizon is where a figure's time ends: with the runs that do not converge, since they are the
// point, or if all do, soon after the last.
func horizon(variants []Variant) time.Duration {
	var troubled, converged time.Duration
	for _, v := range variants {
		for _, run := range v.Runs {
			if !run.Converged {
				troubled = max(troubled, run.Length)
			} else {
				converged = max(converged, min(run.Length, run.RestSince*3/2+time.Second))
			}
		}
	}
	// A sound run that is slower is shown whole, unless that would lose the others from sight.
	if troubled > 0 && converged > 3*troubled {
		return troubled
	}
	return max(troubled, converged)
}

// Quantities gives one curve for each quantity and key that any of the runs has.
func Quantities(variants []Variant) (all []Curve) {
	for _, v := range variants {
		for _, run := range v.Runs {
			for _, c := range run.Quantities {
				after := len(all)
				for i, other := range all {
					if other.Name == c.Name && other.Key < c.Key {
						after = i + 1
					} else if other.Name == c.Name {
						after = i
						break
					}
				}
				if after == len(all) || all[after].Label() != c.Label() {
					all = slices.Insert(all, after, c)
				}
			}
		}
	}
	return all
}

// unlike picks the n curves whose last values are furthest apart, as a ratio, and leaves them in order.
// Those that are 0 in every variant come last.
func unlike(variants []Variant, curves []Curve, end time.Duration, n int) []Curve {
	ratios := map[string]float64{}
	for _, c := range curves {
		var values []float64
		for _, v := range variants {
			values = append(values, math.Abs(v.typical().find(c).At(end.Seconds())))
		}
		if most := slices.Max(values); most > 0 {
			ratios[c.Label()] = (most + 1) / (slices.Min(values) + 1)
		}
	}
	best := slices.SortedStableFunc(slices.Values(curves), func(a, b Curve) int { return cmp.Compare(ratios[b.Label()], ratios[a.Label()]) })
	return slices.DeleteFunc(slices.Clone(curves), func(c Curve) bool {
		return !slices.ContainsFunc(best[:min(n, len(best))], func(b Curve) bool { return b.Label() == c.Label() })
	})
}

// scale is a vertical axis that holds every curve of one name, in every variant, and its goal.
func scale(of Curve, variants []Variant, end time.Duration) chart.Axis {
	var low, high float64
	whole := true
	take := func(value float64) { low, high = min(low, value), max(high, value) }
	for _, v := range variants {
		for _, curve := range v.named(of.Name) {
			for _, p := range curve.Until(end.Seconds()) {
				take(p.Y)
			}
			whole = whole && !slices.ContainsFunc(curve.Points, func(p [2]float64) bool { return p[1] != math.Trunc(p[1]) })
			if curve.Goal != nil {
				take(*curve.Goal)
			}
		}
	}
	return chart.Span("", low, high, whole)
}

// Panel draws one curve of each variant up to end, with its goal, and marks how the variant ends.
func Panel(of Curve, variants []Variant, x chart.Axis, end time.Duration) chart.Panel {
	panel := chart.Panel{Heading: of.Label(), Height: 56, X: x, Y: scale(of, variants, end)}
	for i, v := range variants {
		line, low, high := v.lines(of, end)
		last, own := line[len(line)-1], v.typical().find(of)
		if low != nil {
			panel.Layers = append(panel.Layers, chart.Area{Colour: chart.Fade(v.Look.Colour, 0.25), Low: low, High: high})
		}
		if len(variants) == 1 {
			panel.Aside = phrase.Number(last.Y)
			if v.typical().AtRest {
				// A run that ended at rest would stay as it is.
				panel.Layers = append(panel.Layers, chart.Line{Colour: v.Look.Colour, Style: chart.Hair, Points: []chart.Point{last, {X: end.Seconds(), Y: last.Y}}})
			}
		}
		if goal := own.Goal; goal != nil && (i == 0 || of.Goal == nil || *goal != *of.Goal) {
			panel.Layers = append(panel.Layers, chart.Line{Colour: chart.Ink, Style: chart.Guide, Points: []chart.Point{{Y: *goal}, {X: end.Seconds(), Y: *goal}}})
			switch {
			case len(variants) > 1:
				panel.Heading += " (dotted: the goal, " + phrase.Number(*goal) + ")"
			case last.Y == *goal:
				panel.Aside += ", the goal"
			default:
				panel.Aside += ", should be " + phrase.Number(*goal)
			}
		}
		if own.Error != "" {
			panel.Empty = own.Error
		}
		panel.Layers = append(panel.Layers, Apart(i, len(variants), chart.Line{Colour: v.Look.Colour, Style: v.Look.Style, Points: line}, v.Mark(line))...)
	}
	return panel
}

// Apart sets the layers of the ith of n variants a little above or below their place, so that none is hidden where they coincide.
func Apart(i, n int, layers ...chart.Layer) (lifted []chart.Layer) {
	for _, layer := range layers {
		lifted = append(lifted, chart.Lifted{Layer: layer, By: (float64(n-1)/2 - float64(i)) * min(2.4, 7.5/float64(n))})
	}
	return lifted
}
