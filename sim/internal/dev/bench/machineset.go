package main

import (
	"fmt"
	"image/color"
	"math"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
)

// machineSet plots where the CPU goes as the reference work grows. It gives no figure.
func (b *bench) machineSet() ([]figure, error) {
	var machineCounts []float64
	for _, part := range []int{8, 4, 2, 1} {
		machineCounts = append(machineCounts, float64(max(b.machines/part, 1)))
	}
	var shares []share
	var names []string
	var most float64
	for _, count := range machineCounts {
		r, err := profiled("machines", int(count))()
		if err != nil {
			return nil, err
		}
		shares, names = append(shares, r.Share), append(names, phrase.Int(int(count)))
		most = max(most, r.Share.MachineSet, r.Share.Controllers-r.Share.MachineSet, r.Share.Simulator, r.Share.Runtime)
	}
	panel := chart.Panel{Height: 260, X: chart.Values("Machines", machineCounts, names), Y: chart.Amounts("CPU seconds", most, false)}
	for style, part := range []struct {
		name   string
		colour color.Color
		of     func(share) float64
	}{
		{"MachineSet controller", chart.Vermillion, func(s share) float64 { return s.MachineSet }},
		{"other controllers, and informers", chart.Orange, func(s share) float64 { return s.Controllers - s.MachineSet }},
		{"simulator", chart.Blue, func(s share) float64 { return s.Simulator }},
		{"Go's collector and scheduler", chart.Grey, func(s share) float64 { return s.Runtime }},
	} {
		var points []chart.Point
		for i, s := range shares {
			points = append(points, chart.Point{X: machineCounts[i], Y: part.of(s)})
		}
		label := fmt.Sprintf("%s: n^%.1f", part.name, exponent(points))
		panel.Keys = append(panel.Keys, chart.Key{Label: label, Colour: part.colour, Shape: chart.Stroke, Style: chart.LineStyle(style)})
		panel.Layers = append(panel.Layers,
			chart.Line{Colour: part.colour, Style: chart.LineStyle(style), Points: points},
			chart.Glyphs{Colour: part.colour, Shape: chart.Dot, Points: points})
	}
	return nil, chart.Figure{
		Name: "machineset", Title: "What it costs to bring one MachineSet's Machines to Running",
		Notes:   []string{"One profiled run for each size. Each exponent is the least-squares slope on logarithmic axes."},
		Columns: chart.Stacked(panel),
	}.Save(b.folder, []string{"svg"})
}

// exponent fits y = c·xᵏ to the points above zero, and gives k.
func exponent(points []chart.Point) float64 {
	var n, x, y, xx, xy float64
	for _, p := range points {
		if p.Y > 0 {
			u, v := math.Log(p.X), math.Log(p.Y)
			n, x, y, xx, xy = n+1, x+u, y+v, xx+u*u, xy+u*v
		}
	}
	return (n*xy - x*y) / (n*xx - x*x)
}
