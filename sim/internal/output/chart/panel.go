package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes, in points.
const (
	panelGap vg.Length = 6
	keyWidth vg.Length = 260
	// axisRoom is what a horizontal axis takes, without its label.
	axisRoom vg.Length = 16
	// overhang is the room for the label of a tick at the right end.
	overhang vg.Length = 12
)

// A Panel is one pair of axes.
type Panel struct {
	// Heading stands at the start of the legend, and Aside at the end of that line.
	Heading, Aside string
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

func (p Panel) plotHeight() vg.Length {
	h := vg.Length(p.Height) + p.marksHeight()
	if !p.X.bare {
		h += axisRoom
	}
	if p.X.Label != "" {
		h += lineHeight
	}
	return h
}

// drawPanels lays panels out down from a corner, and returns where they end. Their data areas
// line up, whatever the width of their tick labels. With no canvas it only measures.
func drawPanels(c *draw.Canvas, panels []Panel, at vg.Point, width vg.Length) vg.Length {
	plots, areas, lefts := make([]*plot.Plot, len(panels)), make([]draw.Canvas, len(panels)), make([]vg.Length, len(panels))
	var left vg.Length
	for i, p := range panels {
		at.Y -= panelGap
		at.Y -= p.legend(c, at, width)
		if c != nil {
			areas[i] = draw.Canvas{Canvas: c.Canvas, Rectangle: box(at.X, at.Y-p.plotHeight(), at.X+width-overhang, at.Y-p.marksHeight())}
			plots[i] = p.plot(width)
			lefts[i] = plots[i].DataCanvas(areas[i]).Min.X
			left = max(left, lefts[i])
		}
		at.Y -= p.plotHeight()
	}
	for i := 0; c != nil && i < len(panels); i++ {
		// gonum/plot would shrink the data area to make room for a label beyond its right end.
		area, x := draw.Crop(areas[i], left-lefts[i], 0, 0, 0), panels[i].X
		if x.Label != "" {
			label := fit(noteStyle, x.Label, width)
			middle := min((left+area.Max.X)/2, at.X+width-noteStyle.Width(label)/2)
			c.FillText(aligned(noteStyle, draw.XCenter, draw.YBottom), vg.Point{X: middle, Y: area.Min.Y}, label)
			area.Min.Y += lineHeight
		}
		x.across(area.Max.X - left).apply(&plots[i].X)
		plots[i].Draw(area)
	}
	return at.Y
}

// legend lays out the heading and the keys in rows down from a corner, and returns their height.
func (p Panel) legend(c *draw.Canvas, corner vg.Point, width vg.Length) vg.Length {
	if p.Heading == "" && len(p.Keys) == 0 {
		return 0
	}
	at, right := corner, corner.X+width
	if p.Aside != "" {
		aside := fit(boldStyle, p.Aside, width/2)
		right -= overhang + boldStyle.Width(aside)
		paragraph(c, boldStyle, vg.Point{X: right, Y: at.Y}, []string{aside}, lineHeight)
		right -= 6
	}
	if p.Heading != "" {
		style := boldStyle
		if p.Aside != "" {
			style = bodyStyle
		}
		heading := fit(style, p.Heading, right-at.X)
		paragraph(c, style, at, []string{heading}, lineHeight)
		at.X += style.Width(heading) + 14
	}
	for _, key := range p.Keys {
		label := fit(bodyStyle, key.Label, min(keyWidth, width-key.lead()))
		if at.X+key.lead()+bodyStyle.Width(label) > right {
			at = vg.Point{X: corner.X, Y: at.Y - lineHeight}
		}
		key.drawSymbol(c, vg.Point{X: at.X, Y: at.Y - lineHeight/2})
		paragraph(c, bodyStyle, vg.Point{X: at.X + key.lead(), Y: at.Y}, []string{label}, lineHeight)
		at.X += key.lead() + bodyStyle.Width(label) + 12
	}
	return corner.Y - at.Y + lineHeight + 2
}

// plot leaves the horizontal axis without ticks, until its length is known.
func (p Panel) plot(width vg.Length) *plot.Plot {
	out := plot.New()
	out.BackgroundColor, out.TextHandler = nil, &letters
	p.Y = p.Y.upright(vg.Length(p.Height), width)
	p.X.across(0).apply(&out.X)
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
	if p.X.ticksFor != nil {
		s.strokeAll(draw.LineStyle{Color: rule, Width: 0.6}, grid)
	}
	for row, marks := range p.Marks {
		marks.draw(s, c.Max.Y+markRow*(vg.Length(row)+0.7))
	}
	p.X.drawFolds(s)
	for _, layer := range p.Layers {
		layer.draw(s)
	}
	if p.Empty != "" {
		c.FillText(aligned(noteStyle, draw.XCenter, draw.YBottom), c.Center().Add(vg.Point{Y: 6}), fit(noteStyle, p.Empty, c.Size().X))
	}
}
