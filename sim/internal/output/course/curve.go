package course

import (
	"maps"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/reconsim/reconsim/sim/internal/output/chart"
)

// These bound what is kept of one quantity.
const (
	mostPoints = 1024
	mostKeys   = 12
)

// A Curve is a number over time.
type Curve struct {
	Name string `json:"name"`
	// Key tells apart the curves of a quantity that is a map.
	Key  string   `json:"key,omitempty"`
	Goal *float64 `json:"goal,omitempty"`
	// Points are pairs of seconds and a value, joined by straight lines. A step is two at one time.
	// The curve is 0 before the first, and level after the last.
	Points [][2]float64 `json:"points"`
	// Error says why the quantity had no value at the end.
	Error string `json:"error,omitempty"`
}

// Label names the curve.
func (c Curve) Label() string {
	if c.Key == "" {
		return c.Name
	}
	return c.Name + ": " + c.Key
}

// At gives the value at a time in seconds, after any step at that time.
func (c Curve) At(t float64) float64 {
	i := sort.Search(len(c.Points), func(i int) bool { return c.Points[i][0] > t })
	switch i {
	case 0:
		return 0
	case len(c.Points):
		return c.Points[i-1][1]
	}
	from, to := c.Points[i-1], c.Points[i]
	return from[1] + (to[1]-from[1])*(t-from[0])/(to[0]-from[0])
}

// Until gives the line from the start to a time in seconds.
func (c Curve) Until(end float64) []chart.Point {
	points := []chart.Point{{Y: c.At(0)}}
	for _, p := range c.Points {
		if p[0] > 0 && p[0] <= end {
			points = append(points, chart.Point{X: p[0], Y: p[1]})
		}
	}
	return append(points, chart.Point{X: end, Y: c.At(end)})
}

// Step takes the curve to a value, no earlier than its last step. Of the values at one time, the last counts.
func (c *Curve) Step(at time.Duration, value float64) {
	t := at.Seconds()
	switch last, before := len(c.Points)-1, c.At(t); {
	case value == before:
	case last >= 0 && c.Points[last][0] == t:
		c.Points[last][1] = value
	default:
		c.Points = append(c.Points, [2]float64{t, before}, [2]float64{t, value})
	}
}

// halve keeps the lowest and the highest of each four points, so that no spike is lost, and both ends.
func (c *Curve) halve() {
	kept := [][2]float64{c.Points[0]}
	for four := range slices.Chunk(c.Points[1:len(c.Points)-1], 4) {
		low, high := 0, 0
		for i, p := range four {
			if p[1] < four[low][1] {
				low = i
			} else if p[1] >= four[high][1] {
				high = i
			}
		}
		kept = append(kept, four[min(low, high)], four[max(low, high)])
	}
	c.Points = append(kept, c.Points[len(c.Points)-1])
}

// Smooth drops the points of a running total that lie within a hundredth of a line between their neighbours.
func (c *Curve) Smooth() {
	if len(c.Points) < 3 {
		return
	}
	kept := [][2]float64{c.Points[0]}
	// A line from the last point kept is near all that were dropped since, if its slope is between these.
	least, most := math.Inf(-1), math.Inf(1)
	for i, p := range c.Points[1:] {
		from := kept[len(kept)-1]
		slope := func(value float64) float64 { return (value - from[1]) / max(p[0]-from[0], 1e-9) }
		if slope(p[1]) < least || slope(p[1]) > most {
			from, least, most = c.Points[i], math.Inf(-1), math.Inf(1)
			kept = append(kept, from)
		}
		slack := max(p[1]/100, 0.1)
		least, most = max(least, slope(p[1]-slack)), min(most, slope(p[1]+slack))
	}
	c.Points = append(kept, c.Points[len(c.Points)-1])
}

// A Gauge follows one of a scenario's quantities through a run, in bounded space.
type Gauge struct {
	Name   string
	Goal   *float64
	curves map[string]*Curve
	err    error
}

// Read takes the quantity's values by key, or why it has none. A key that has no value counts as 0.
func (g *Gauge) Read(at time.Duration, values map[string]float64, err error) {
	if g.err = err; g.curves == nil {
		g.curves = map[string]*Curve{}
	}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if g.curves[key] == nil && len(g.curves) < mostKeys {
			g.curves[key] = &Curve{Name: g.Name, Key: key, Goal: g.Goal}
		}
	}
	for key, curve := range g.curves {
		if curve.Step(at, values[key]); len(curve.Points) > mostPoints {
			curve.halve()
		}
	}
}

// Curves gives a curve for each key, and at least one.
func (g *Gauge) Curves() (curves []Curve) {
	for _, key := range slices.Sorted(maps.Keys(g.curves)) {
		curves = append(curves, *g.curves[key])
	}
	if len(curves) == 0 {
		curves = []Curve{{Name: g.Name, Goal: g.Goal}}
	}
	if g.err != nil {
		curves[0].Error = g.err.Error()
	}
	return curves
}
