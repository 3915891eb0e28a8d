// Package chart draws figures with gonum/plot: one look, and a layout in which no text is
// clipped or lies over other text. It knows nothing of traces.
package chart

import (
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes, in points.
const (
	width      vg.Length = 720
	margin     vg.Length = 14
	inner                = width - 2*margin
	lineHeight vg.Length = 13.5
	panelGap   vg.Length = 8
	swatch     vg.Length = 20
	keyWidth   vg.Length = 260
	// axisRoom is what a horizontal axis takes, without its label.
	axisRoom vg.Length = 18
)

// A Figure is a title over a column of panels. Any of its text may be a user's.
type Figure struct {
	// Name is the file's name without its extension.
	Name  string
	Title string
	// Notes stand under the title, and say what the figure shows.
	Notes  []string
	Panels []Panel
}

// A Panel is one pair of axes.
type Panel struct {
	// Heading stands at the start of the legend.
	Heading string
	// Height is that of the area within the axes, in points.
	Height float64
	X, Y   Axis
	Keys   []Key
	// Layers are drawn in order, over the grid.
	Layers []Layer
	Marks  []Marks
	// Empty is written across a panel that has nothing to show.
	Empty string
}

// A Key is an entry of a legend.
type Key struct {
	Label  string
	Colour color.Color
	Shape  Shape
	// Style is for the shape Stroke.
	Style LineStyle
}

func (f Figure) height() vg.Length {
	h := 2*margin + 18 + lineHeight*vg.Length(len(wrap(noteStyle, f.Notes, inner)))
	for _, p := range f.Panels {
		h += panelGap + p.legend(nil, 0) + p.plotHeight()
	}
	return h
}

func (p Panel) plotHeight() vg.Length {
	h := vg.Length(p.Height) + axisRoom + p.marksHeight()
	if p.X.Label != "" {
		h += lineHeight
	}
	return h
}

func (f Figure) draw(c draw.Canvas) {
	c.SetColor(paper)
	c.Fill(c.Path())
	y := c.Max.Y - margin
	c.FillText(aligned(titleStyle, draw.XLeft, draw.YTop), vg.Point{X: margin, Y: y}, fit(titleStyle, f.Title, inner))
	y -= 18
	for _, line := range wrap(noteStyle, f.Notes, inner) {
		c.FillText(aligned(noteStyle, draw.XLeft, draw.YTop), vg.Point{X: margin, Y: y}, line)
		y -= lineHeight
	}

	// The panels' data areas line up, whatever the width of their tick labels.
	plots, areas, lefts := make([]*plot.Plot, len(f.Panels)), make([]draw.Canvas, len(f.Panels)), make([]vg.Length, len(f.Panels))
	var left vg.Length
	for i, p := range f.Panels {
		y -= panelGap
		y -= p.legend(&c, y)
		areas[i] = draw.Canvas{Canvas: c.Canvas, Rectangle: vg.Rectangle{
			Min: vg.Point{X: margin, Y: y - p.plotHeight()},
			Max: vg.Point{X: width - margin - 12, Y: y - p.marksHeight()},
		}}
		y -= p.plotHeight()
		plots[i] = p.plot()
		lefts[i] = plots[i].DataCanvas(areas[i]).Min.X
		left = max(left, lefts[i])
	}
	for i, p := range plots {
		// gonum/plot would shrink the data area to make room for a label beyond its right end.
		area := draw.Crop(areas[i], left-lefts[i], 0, 0, 0)
		if label := f.Panels[i].X.Label; label != "" {
			c.FillText(aligned(noteStyle, draw.XCenter, draw.YBottom), vg.Point{X: (left + area.Max.X) / 2, Y: area.Min.Y}, fit(noteStyle, label, narrowest))
			area.Min.Y += lineHeight
		}
		p.Draw(area)
	}
}

// legend lays out the heading and the keys in rows down from top, and returns their height.
// It draws them unless c is nil.
func (p Panel) legend(c *draw.Canvas, top vg.Length) vg.Length {
	if p.Heading == "" && len(p.Keys) == 0 {
		return 0
	}
	at := vg.Point{X: margin, Y: top - lineHeight/2}
	if p.Heading != "" {
		style := aligned(bodyStyle, draw.XLeft, draw.YCenter)
		style.Font.Weight = titleStyle.Font.Weight
		heading := fit(style, p.Heading, inner)
		if c != nil {
			c.FillText(style, at, heading)
		}
		at.X += style.Width(heading) + 14
	}
	for _, key := range p.Keys {
		label, lead := fit(bodyStyle, key.Label, keyWidth), vg.Length(12)
		if key.Shape == Stroke {
			lead = swatch + 4
		}
		if at.X+lead+bodyStyle.Width(label) > width-margin {
			at = vg.Point{X: margin, Y: at.Y - lineHeight}
		}
		if c != nil {
			if key.Shape == Stroke {
				c.StrokeLine2(key.Style.with(key.Colour), at.X, at.Y-1, at.X+swatch, at.Y-1)
			} else {
				key.Shape.draw(*c, key.Colour, vg.Point{X: at.X + 4, Y: at.Y - 1}, 4)
			}
			c.FillText(aligned(bodyStyle, draw.XLeft, draw.YCenter), vg.Point{X: at.X + lead, Y: at.Y}, label)
		}
		at.X += lead + bodyStyle.Width(label) + 12
	}
	return top - at.Y + lineHeight/2 + 6
}

func (p Panel) plot() *plot.Plot {
	out := plot.New()
	out.BackgroundColor, out.TextHandler = nil, &letters
	p.X.apply(&out.X)
	p.Y.apply(&out.Y)
	out.X.Tick.Label = aligned(tickStyle, draw.XCenter, draw.YTop)
	out.Y.Tick.Label = aligned(tickStyle, draw.XRight, draw.YCenter)
	out.Y.Width, out.Y.Tick.Length, out.Y.Padding = 0, 0, 2
	out.Y.Label.Text, out.Y.Label.Padding = p.Y.Label, 6
	out.Y.Label.TextStyle = aligned(noteStyle, draw.XCenter, draw.YBottom)
	out.Add(p)
	return out
}

// Plot draws the panel's content. It is for gonum/plot to call.
func (p Panel) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	s := surface{Canvas: c, x: x, y: y}
	var grid [][]vg.Point
	for _, tick := range p.Y.ticks {
		grid = append(grid, []vg.Point{{X: c.Min.X, Y: y(tick.Value)}, {X: c.Max.X, Y: y(tick.Value)}})
	}
	s.strokeAll(draw.LineStyle{Color: rule, Width: 0.6}, grid)
	for row, marks := range p.Marks {
		marks.draw(s, c.Max.Y+markRow*(vg.Length(row)+0.7))
	}
	for _, layer := range p.Layers {
		layer.draw(s)
	}
	p.X.drawFolds(s)
	if p.Empty != "" {
		c.FillText(aligned(noteStyle, draw.XCenter, draw.YBottom), c.Center().Add(vg.Point{Y: 6}), p.Empty)
	}
}
