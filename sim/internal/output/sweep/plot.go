package sweep

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

const slidePrefix = outdir.SweepPrefix + "-slide."

// A plot is a figure of a sweep's. The page leaves out one that has nothing about it.
type plot struct {
	chart.Figure
	about string
}

// figures gives a scenario's slide over time, and for each axis that varies, a plot and its slide. Only a whole sweep has any.
func (s *Sweep) figures(scenario string) (all []plot) {
	if !s.Complete() {
		return nil
	}
	variants := s.variants(scenario)
	if !slices.ContainsFunc(variants, func(v course.Variant) bool { return v.Runs[0].Totals == nil }) {
		slide := course.SideBySide(scenario, course.Pair(variants))
		slide.Name = slidePrefix + outdir.Segment(scenario)
		if held := s.held(-1); held != "" {
			slide.Notes = []string{strings.Join(slide.Notes, " ") + held}
		}
		all = append(all, plot{slide, "The variants over time, with the median and a band"})
	}
	for i, axis := range s.Plan.Axes {
		if len(axis.Values) > 1 {
			wide, slide := s.against(scenario, variants, i)
			all = append(all, plot{wide, "Time to converge and API load against " + axis.Name}, plot{Figure: slide})
		}
	}
	return all
}

// variants gives each of a scenario's variants in its look, with the courses that were kept.
func (s *Sweep) variants(scenario string) (variants []course.Variant) {
	for runs := range slices.Chunk(s.Runs, len(s.Runs)/len(s.Plan.Subjects)) {
		subject := s.Plan.Subjects[s.Plan.Job(runs[0].Job).Subject]
		if subject.Scenario != scenario {
			continue
		}
		v := course.Variant{Name: subject.Variant}
		for _, run := range runs {
			if run.Course != nil {
				v.Runs = append(v.Runs, *run.Course)
			}
		}
		if v.Runs == nil {
			v.Runs = []course.Course{{Found: verdict.Checks(runs[0].Findings)}}
		}
		variants = append(variants, v)
	}
	course.Dress(variants)
	return variants
}

// held says at which values the axes but one stand.
func (s *Sweep) held(along int) (text string) {
	for i, axis := range s.Plan.Axes {
		if i != along {
			text += fmt.Sprintf(" %s is %s.", axis.Name, axis.Values[0])
		}
	}
	return text
}

// A curve is one variant along one axis.
type curve struct {
	course.Variant
	// results are those at each of the axis's values.
	results [][]check.Result
}

// against plots a scenario against one axis, with the other axes at their first values.
func (s *Sweep) against(scenario string, variants []course.Variant, along int) (wide, slide chart.Figure) {
	axis := s.Plan.Axes[along]
	places, values := place(axis.Values)
	var curves []curve
	var keys []chart.Key
	for _, v := range variants {
		curves, keys = append(curves, curve{v, make([][]check.Result, len(values))}), append(keys, v.Look.Key(v.Name))
	}
	for _, p := range s.points() {
		held := p.Scenario == scenario
		for i, other := range s.Plan.Axes {
			held = held && (i == along || p.values[i] == other.Values[0])
		}
		if held {
			curves[slices.IndexFunc(curves, func(c curve) bool { return c.Name == p.Variant })].results[slices.Index(values, p.values[along])] = p.results
		}
	}

	name := outdir.Segment(scenario) + "." + outdir.Segment(axis.Name)
	wide = chart.Figure{
		Name:  outdir.SweepPrefix + "." + name,
		Title: fmt.Sprintf("%s: time to converge and load against %s", scenario, axis.label()),
		Notes: []string{fmt.Sprintf("Lines are medians of %s at each point. Bands reach from p5 to p95.", phrase.Count(s.Plan.Seeds, "seed")) + s.held(along)},
	}
	slide = wide.In(chart.Slide)
	slide.Name, wide.Keys = slidePrefix+name, keys
	var panels []chart.Panel
	for _, m := range []Measure{Measures[0], Measures[2], Measures[3]} {
		p, crosses := panel(m, chart.Values(axis.label(), places, values), places, curves)
		if len(slide.Columns) < 2 {
			slide.Columns = append(slide.Columns, chart.Column{Panels: []chart.Panel{p}})
		}
		if len(panels) == 2 {
			panels[0].X.Label, panels[1].X.Label = "", ""
		}
		panels, wide.Keys = append(panels, p), slices.Concat(wide.Keys, crosses)
	}
	wide.Columns, slide.Keys = chart.Stacked(panels...), wide.Keys
	return wide, slide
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

// panel draws one measure, and gives the keys of any crosses on it.
func panel(m Measure, x chart.Axis, places []float64, curves []curve) (p chart.Panel, crosses []chart.Key) {
	p = chart.Panel{Height: 95, X: x}
	var lines []chart.Layer
	low, high := math.Inf(1), 0.0
	for i, c := range curves {
		var lower, median, upper []chart.Point
		flush := func() {
			if len(median) > 0 {
				p.Layers = append(p.Layers, chart.Area{Colour: chart.Fade(c.Look.Colour, 0.2), Low: lower, High: upper})
				lines = append(lines, course.Apart(i, len(curves), chart.Line{Colour: c.Look.Colour, Style: c.Look.Style, Points: median},
					chart.Glyphs{Colour: c.Look.Colour, Shape: chart.Dot, Points: median})...)
			}
			lower, median, upper = nil, nil, nil
		}
		unfinished := chart.Marks{Colour: c.Look.Colour, Shape: chart.Cross}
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
			lower = append(lower, chart.Point{X: places[j], Y: m.Quantile(results, 0.05)})
			low, high = min(low, m.Quantile(results, 0.05)), max(high, p95)
		}
		flush()
		if len(unfinished.At) > 0 {
			p.Marks = append(p.Marks, unfinished)
			crosses = append(crosses, chart.Key{Label: c.Name + ": runs that never converged", Colour: c.Look.Colour, Shape: chart.Cross})
		}
	}
	p.Layers = append(p.Layers, lines...)
	if p.Heading = m.Label; m.Unit != "" {
		p.Heading += " (" + m.Unit + ")"
	}
	if p.Y = chart.Amounts("", high, m.Unit == ""); low > 0 && high/low > 50 {
		p.Heading, p.Y = p.Heading+", log scale", chart.Magnitudes("", low, high)
	}
	if len(lines) == 0 {
		p.Empty = "The median run never converged"
	}
	return p, crosses
}
