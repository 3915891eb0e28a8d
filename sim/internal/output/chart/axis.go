package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// An Axis is a range with its ticks. Its Label names the unit.
type Axis struct {
	Label    string
	min, max float64
	scale    plot.Normalizer
	ticks    []plot.Tick
	// ticksFor, on a horizontal axis, offers ticks for its length, those that matter most first.
	ticksFor func(length vg.Length) []plot.Tick
	folds    []Interval
	// rows is set if each tick names a row. A bare axis has no ticks.
	rows, bare bool
}

// Bare gives a horizontal axis without ticks, for a panel above another that has them.
func (a Axis) Bare() Axis {
	a.Label, a.bare = "", true
	return a
}

func (a Axis) apply(to *plot.Axis) {
	to.Min, to.Max, to.Padding = a.min, a.max, 0
	if a.scale != nil {
		to.Scale = a.scale
	}
	to.Tick.Marker = plot.ConstantTicks(a.ticks)
	to.LineStyle = draw.LineStyle{Color: Faint, Width: 0.6}
	if a.max == a.min {
		to.Max, to.Width = a.min+1, 0
	}
	to.Tick.LineStyle, to.Tick.Length = to.LineStyle, 3
}

// across gives a horizontal axis those of its ticks whose labels do not touch at that length.
func (a Axis) across(length vg.Length) Axis {
	if a.bare || a.ticksFor == nil || length == 0 {
		return a
	}
	at := func(t plot.Tick) vg.Length { return vg.Length(a.scale.Normalize(a.min, a.max, t.Value)) * length }
	for _, tick := range a.ticksFor(length) {
		if !slices.ContainsFunc(a.ticks, func(other plot.Tick) bool {
			return max(at(tick)-at(other), at(other)-at(tick)) < (tickStyle.Width(tick.Label)+tickStyle.Width(other.Label))/2+5
		}) {
			a.ticks = append(a.ticks, tick)
		}
	}
	return a
}

// upright fits a vertical axis to its panel: the names of rows are cut, and numbers thinned out.
func (a Axis) upright(height, width vg.Length) Axis {
	all, every := a.ticks, 1
	if !a.rows {
		every = int(math.Ceil(float64(11 * vg.Length(len(all)-1) / max(height, 11))))
	}
	a.Label, a.ticks = fit(noteStyle, a.Label, height+axisRoom), nil
	for i := 0; i < len(all); i += max(every, 1) {
		a.ticks = append(a.ticks, plot.Tick{Value: all[i].Value, Label: fit(tickStyle, all[i].Label, min(235, width*0.55))})
	}
	return a
}

// Amounts is an axis from zero to a round number above peak. With whole, ticks are integers.
func Amounts(label string, peak float64, whole bool) Axis { return Span(label, 0, peak, whole) }

// Span is [Amounts] for values that may fall below zero, as far as low.
func Span(label string, low, peak float64, whole bool) Axis {
	low, peak = min(low, 0), max(peak, 0)
	if peak == low {
		peak, whole = 1, true
	}
	step := roundUp((peak - low) / 4.5)
	if whole {
		step = max(step, 1)
	}
	first, last := math.Floor(low/step), math.Ceil(peak/step)
	a := Axis{Label: label, min: first * step, max: last * step}
	for i := first; i <= last; i++ {
		a.ticks = append(a.ticks, plot.Tick{Value: i * step, Label: phrase.Number(i * step)})
	}
	return a
}

// roundUp gives the least of 1, 2 and 5 times a power of ten that is not below v.
func roundUp(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= v {
			return m * power
		}
	}
	return 10 * power
}

// Magnitudes is a logarithmic axis of whole decades around two positive values.
func Magnitudes(label string, low, high float64) Axis {
	first, last := math.Floor(math.Log10(low)), math.Floor(math.Log10(high))+1
	a := Axis{Label: label, min: math.Pow(10, first), max: math.Pow(10, last), scale: plot.LogScale{}}
	for decade := first; decade <= last; decade += math.Ceil((last - first) / 7) {
		a.ticks = append(a.ticks, plot.Tick{Value: math.Pow(10, decade), Label: phrase.Number(math.Pow(10, decade))})
	}
	return a
}

// Rows is a vertical axis with a named row at 0, 1, 2 and so on, from the top.
func Rows(names []string) Axis {
	spare := float64(max(4-len(names), 0)) / 2 // so that a lone row is not drawn huge
	a := Axis{rows: true, min: -0.5 - spare, max: float64(len(names)) - 0.5 + spare, scale: plot.InvertedScale{Normalizer: plot.LinearScale{}}}
	for i, name := range names {
		a.ticks = append(a.ticks, plot.Tick{Value: float64(i), Label: name})
	}
	return a
}

// Values is a horizontal axis with a tick at each of the values, which rise. It is
// logarithmic when they are positive and far apart.
func Values(label string, values []float64, names []string) Axis {
	low, high := slices.Min(values), slices.Max(values)
	pad := (high - low) * 0.04
	if pad == 0 {
		pad = 1
	}
	a := Axis{Label: label, min: low - pad, max: high + pad, scale: plot.LinearScale{}}
	if len(values) > 2 && low > 0 && high/low >= 30 && values[len(values)/2] < high/4 {
		ratio := math.Pow(high/low, 0.04)
		a = Axis{Label: label + " (log scale)", min: low / ratio, max: high * ratio, scale: plot.LogScale{}}
	}
	a.ticksFor = func(vg.Length) (ticks []plot.Tick) {
		for i, value := range values {
			ticks = append(ticks, plot.Tick{Value: value, Label: fit(tickStyle, names[i], 50)})
		}
		return ticks
	}
	return a
}
