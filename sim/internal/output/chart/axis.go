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
	folds    []Interval
}

func (a Axis) apply(to *plot.Axis) {
	to.Min, to.Max, to.Padding = a.min, a.max, 0
	if a.scale != nil {
		to.Scale = a.scale
	}
	to.Tick.Marker = plot.ConstantTicks(a.ticks)
	to.LineStyle = draw.LineStyle{Color: Faint, Width: 0.6}
	to.Tick.LineStyle, to.Tick.Length = to.LineStyle, 3
}

// Amounts is an axis from zero to a round number above peak. With whole, ticks are integers.
func Amounts(label string, peak float64, whole bool) Axis {
	if peak <= 0 {
		peak, whole = 1, true
	}
	step := roundUp(peak / 4.5)
	if whole {
		step = max(step, 1)
	}
	steps := math.Ceil(peak * 1.02 / step)
	a := Axis{Label: label, max: steps * step}
	for i := 0.0; i <= steps; i++ {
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
	a := Axis{min: -0.5 - spare, max: float64(len(names)) - 0.5 + spare, scale: plot.InvertedScale{Normalizer: plot.LinearScale{}}}
	for i, name := range names {
		a.ticks = append(a.ticks, plot.Tick{Value: float64(i), Label: fit(tickStyle, name, 235)})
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
	for i, value := range values {
		a.offer(plot.Tick{Value: value, Label: fit(tickStyle, names[i], 90)})
	}
	return a
}

// narrowest is the least width of a panel's data area: that beside the longest row names.
const narrowest = inner - 260

// offer adds a tick to a horizontal axis unless its label would touch another.
func (a *Axis) offer(tick plot.Tick) {
	at := func(t plot.Tick) vg.Length { return vg.Length(a.scale.Normalize(a.min, a.max, t.Value)) * narrowest }
	for _, other := range a.ticks {
		distance := max(at(tick)-at(other), at(other)-at(tick))
		if distance < (tickStyle.Width(tick.Label)+tickStyle.Width(other.Label))/2+5 {
			return
		}
	}
	a.ticks = append(a.ticks, tick)
}
