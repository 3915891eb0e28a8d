package course

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/output/chart"
)

// A Variant is the runs that one line of a plot stands for: one, or one for each seed.
type Variant struct {
	Name string
	Runs []Course
	Look Look
}

// A Look tells a variant's lines from those of others, with colour and without.
type Look struct {
	Colour color.NRGBA
	Style  chart.LineStyle
}

// Key gives the look's entry in a legend.
func (l Look) Key(label string) chart.Key {
	return chart.Key{Label: label, Colour: l.Colour, Shape: chart.Stroke, Style: l.Style}
}

// looks are by [Billing.Rank]: warm for the flawed, and cool for the others.
var looks = map[int]Look{
	-1: {chart.Vermillion, 0}, -2: {chart.Orange, 3}, -3: {chart.Purple, 5},
	1: {chart.Blue, 1}, 2: {chart.Green, 2}, 3: {chart.Sky, 4},
}

// Dress gives each variant the look of its rank, so that it is the same in every plot. One that has no
// rank, or shares it as two revisions do, gets the first that is free: a warm one if it has findings.
func Dress(variants []Variant) {
	ranks := make([]int, len(variants))
	for i, v := range variants {
		shares := func(other Variant) bool { return other.Runs[0].Rank == v.Runs[0].Rank }
		if !slices.ContainsFunc(variants[:i], shares) && !slices.ContainsFunc(variants[i+1:], shares) {
			ranks[i] = v.Runs[0].Rank
		}
	}
	for i, v := range variants {
		step := 1
		if v.Flawed() {
			step = -1
		}
		for rank := step; ranks[i] == 0; rank += step {
			if !slices.Contains(ranks, rank) {
				ranks[i] = rank
			}
		}
		variants[i].Look = cmp.Or(looks[ranks[i]], Look{chart.Grey, chart.LineStyle(2*max(ranks[i], -ranks[i]) + max(step, 0))})
	}
}

// Flawed reports whether a run has a finding.
func (v Variant) Flawed() bool {
	return slices.ContainsFunc(v.Runs, func(c Course) bool { return len(c.Found) > 0 })
}

// Pair picks the variants that show a symptom and its fix: the first with findings, and the first
// without. If there is no such pair, it gives the first two.
func Pair(variants []Variant) []Variant {
	place := func(v Variant) int { return max(v.Runs[0].Rank, -v.Runs[0].Rank) }
	// A variant that is declared to be sound is a better fix than one whose flaw did not show.
	latent := func(v Variant) int { return -min(cmp.Compare(v.Runs[0].Rank, 0), 0) }
	variants = slices.Clone(variants)
	slices.SortStableFunc(variants, func(a, b Variant) int { return place(a) - place(b) })
	flawed := slices.IndexFunc(variants, Variant.Flawed)
	sound := slices.DeleteFunc(slices.Clone(variants), Variant.Flawed)
	if flawed < 0 || len(sound) == 0 {
		return variants[:min(len(variants), 2)]
	}
	return []Variant{variants[flawed], slices.MinFunc(sound, func(a, b Variant) int { return latent(a) - latent(b) })}
}

// typical is the run whose time to converge is the median.
func (v Variant) typical() Course {
	took := func(c Course) time.Duration {
		if c.Converged {
			return c.RestSince
		}
		return math.MaxInt64
	}
	return slices.SortedStableFunc(slices.Values(v.Runs), func(a, b Course) int { return cmp.Compare(took(a), took(b)) })[(len(v.Runs)-1)/2]
}

// Ending is the entry of a legend that says how the variant ends, with the mark that its lines have there,
// in a plot that reaches to end.
func (v Variant) Ending(end time.Duration) chart.Key {
	typical, alike := v.typical(), 0
	for _, run := range v.Runs {
		if run.Shape() == typical.Shape() {
			alike++
		}
	}
	text := typical.ending(end)
	if len(v.Runs) > 1 {
		text += fmt.Sprintf(" (%d of %d seeds end so)", alike, len(v.Runs))
	}
	return chart.Key{Label: text, Colour: v.Look.Colour, Shape: typical.Shape()}
}

// Mark puts that mark on a line of the variant's: where it comes to rest, or if it never does, at its end.
func (v Variant) Mark(line []chart.Point) chart.Layer {
	typical, at := v.typical(), line[len(line)-1]
	mark := chart.Glyphs{Colour: v.Look.Colour, Shape: typical.Shape()}
	if typical.AtRest {
		if typical.RestSince.Seconds() > at.X {
			return mark
		}
		var curve Curve
		for _, p := range line {
			curve.Points = append(curve.Points, [2]float64{p.X, p.Y})
		}
		at = chart.Point{X: typical.RestSince.Seconds(), Y: curve.At(typical.RestSince.Seconds())}
	}
	mark.Points = []chart.Point{at}
	return mark
}

// lines gives the median of one curve over the runs, and its 5th and 95th percentiles, up to end.
// A run that has ended counts with its last value.
func (v Variant) lines(of Curve, end time.Duration) (median, low, high []chart.Point) {
	var curves []Curve
	var longest time.Duration
	for _, run := range v.Runs {
		curves, longest = append(curves, run.find(of)), max(longest, run.Length)
	}
	last := min(end, longest).Seconds()
	if len(curves) == 1 {
		return curves[0].Until(last), nil, nil
	}
	const samples = 400
	values := make([]float64, len(curves))
	for i := range samples + 1 {
		t := last * float64(i) / samples
		for j, curve := range curves {
			values[j] = curve.At(t)
		}
		slices.Sort(values)
		rank := func(percent int) chart.Point { return chart.Point{X: t, Y: values[(percent*len(values)+99)/100-1]} }
		median, low, high = append(median, rank(50)), append(low, rank(5)), append(high, rank(95))
	}
	return median, low, high
}

// named gives the curves of that name in all the runs, whatever their keys.
func (v Variant) named(name string) (curves []Curve) {
	for _, run := range v.Runs {
		curves = append(curves, slices.DeleteFunc(slices.Concat(run.Quantities, run.Totals), func(c Curve) bool { return c.Name != name })...)
	}
	return curves
}

// find gives the run's curve that has the same name and key. A key that the run never had is 0 throughout.
func (c Course) find(like Curve) (found Curve) {
	for _, curve := range slices.Concat(c.Quantities, c.Totals) {
		if curve.Name == like.Name && curve.Key == like.Key {
			return curve
		} else if curve.Name == like.Name {
			found.Goal = curve.Goal
		}
	}
	return found
}
