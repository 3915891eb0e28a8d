package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Layer is something drawn within a panel's axes. Times are in seconds.
type Layer interface{ draw(surface) }

type surface struct {
	draw.Canvas
	x, y func(float64) vg.Length
}

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: vg.Point{X: x0, Y: y0}, Max: vg.Point{X: x1, Y: y1}}
}

// fillAll and strokeAll draw many shapes as one path, which keeps files small.
func (s surface) fillAll(fill color.Color, boxes []vg.Rectangle) {
	var path vg.Path
	for _, b := range boxes {
		path = append(path, b.Path()...)
	}
	if len(path) > 0 {
		s.SetColor(fill)
		s.Fill(path)
	}
}

func (s surface) strokeAll(style draw.LineStyle, lines [][]vg.Point) {
	var path vg.Path
	for _, line := range lines {
		path.Move(line[0])
		for _, point := range line[1:] {
			path.Line(point)
		}
	}
	if len(path) > 0 {
		s.SetLineStyle(style)
		s.Stroke(path)
	}
}

// Lifted draws a layer some points above its place, so that lines which coincide can all be seen.
type Lifted struct {
	Layer
	By float64
}

func (l Lifted) draw(s surface) {
	y := s.y
	s.y = func(value float64) vg.Length { return y(value) + vg.Length(l.By) }
	l.Layer.draw(s)
}

// An Arc is an arrow from one of a panel's rows to another, or back to the same, that leaves and arrives at the left.
type Arc struct {
	Colour   color.Color
	From, To int
	// Width is in points, and Reach, from 0 to 1, is how far across the panel it swings.
	Width, Reach float64
}

func (a Arc) draw(s surface) {
	const head = 6
	// It leaves below the middle of a row, and arrives above it.
	from, to := tenth(s.y(float64(a.From)+0.2)), tenth(s.y(float64(a.To)-0.2))
	left := s.Min.X + 2 + head
	// A curve reaches three quarters of the way to its control points.
	pull := tenth(left + (14+vg.Length(a.Reach)*(s.Max.X-left-16))*4/3)
	var path vg.Path
	path.Move(vg.Point{X: left - head, Y: from})
	path.CubeTo(vg.Point{X: pull, Y: from}, vg.Point{X: pull, Y: to}, vg.Point{X: left, Y: to})
	s.SetLineStyle(draw.LineStyle{Color: a.Colour, Width: vg.Length(a.Width)})
	s.Stroke(path)
	half := 2 + vg.Length(a.Width)/2
	s.FillPolygon(a.Colour, []vg.Point{{X: left - head, Y: to}, {X: left, Y: to + half}, {X: left, Y: to - half}})
}

// A Point is a place in the axes' units.
type Point struct{ X, Y float64 }

// project leaves out the points that lie on a level or upright line between their neighbours.
func (s surface) project(points []Point) []vg.Point {
	var out []vg.Point
	for _, p := range points {
		next := vg.Point{X: tenth(s.x(p.X)), Y: tenth(s.y(p.Y))}
		if n := len(out); n >= 2 && out[n-2].Y == next.Y && out[n-1].Y == next.Y || n >= 1 && out[n-1] == next {
			out = out[:n-1]
		}
		out = append(out, next)
	}
	return out
}

func tenth(l vg.Length) vg.Length { return vg.Length(math.Round(float64(l)*10) / 10) }

// An Area fills the space between two lines that run from left to right.
type Area struct {
	Colour    color.Color
	Low, High []Point
}

func (a Area) draw(s surface) {
	low := s.project(a.Low)
	slices.Reverse(low)
	s.FillPolygon(a.Colour, append(s.project(a.High), low...))
}

// A LineStyle numbers a width and a dash pattern. Lines in different styles can be told
// apart without colour, and where they coincide.
type LineStyle int

// Band is the style in which lasting marks are drawn, Hair that of an outline, and Guide that of a goal or a moment.
const (
	Band  LineStyle = -1
	Hair  LineStyle = -2
	Guide LineStyle = -3
)

func (l LineStyle) with(c color.Color) draw.LineStyle {
	switch l {
	case Band:
		return draw.LineStyle{Color: c, Width: 4}
	case Hair:
		return draw.LineStyle{Color: c, Width: 0.7}
	case Guide:
		return draw.LineStyle{Color: c, Width: 0.8, Dashes: []vg.Length{1, 2}}
	}
	dashes := [][]vg.Length{nil, {6, 2.5}, {1.8, 2}, {8, 2, 1.8, 2}, {3.5, 3.5}, {12, 3}}
	style := draw.LineStyle{Color: c, Width: 1.7, Dashes: dashes[int(l)%len(dashes)]}
	if l == 0 {
		style.Width = 2
	}
	return style
}

// A Line joins points.
type Line struct {
	Colour color.Color
	Style  LineStyle
	Points []Point
}

func (l Line) draw(s surface) {
	if len(l.Points) > 1 {
		s.strokeAll(l.Style.with(l.Colour), [][]vg.Point{s.project(l.Points)})
	}
}

// Glyphs put a shape at each point.
type Glyphs struct {
	Colour color.Color
	Shape  Shape
	Points []Point
}

func (g Glyphs) draw(s surface) {
	for _, p := range g.Points {
		g.Shape.draw(s.Canvas, g.Colour, vg.Point{X: s.x(p.X), Y: s.y(p.Y)}, 3.4)
	}
}

// Bars fill stretches of time in one of a panel's rows. Stretches must be in order.
type Bars struct {
	Colour color.Color
	// From and To bound the bars across the row.
	From, To  float64
	Stretches []Interval
}

func (b Bars) draw(s surface) {
	s.fillAll(b.Colour, s.boxes(b.Stretches, s.y(b.From), s.y(b.To)))
}

// boxes gives each stretch a width that can be seen, and joins those that then touch.
func (s surface) boxes(stretches []Interval, y0, y1 vg.Length) []vg.Rectangle {
	var boxes []vg.Rectangle
	for _, stretch := range stretches {
		from := tenth(s.x(stretch.From.Seconds()))
		to := max(tenth(s.x(stretch.To.Seconds())), from+1.2)
		if last := len(boxes) - 1; last >= 0 && from <= boxes[last].Max.X+0.6 {
			boxes[last].Max.X = max(boxes[last].Max.X, to)
		} else {
			boxes = append(boxes, box(from, tenth(y0), to, tenth(y1)))
		}
	}
	return boxes
}

const markRow vg.Length = 8

// Marks point out moments of one kind, in a row of their own above a panel.
type Marks struct {
	Colour color.NRGBA
	Shape  Shape
	// At must be in order.
	At []float64
	// Lasting are drawn as bars, and with Shade also behind the data.
	Lasting []Interval
	Shade   bool
}

func (p Panel) marksHeight() vg.Length {
	if len(p.Marks) == 0 {
		return 0
	}
	return markRow*vg.Length(len(p.Marks)) + 2
}

func (m Marks) draw(s surface, y vg.Length) {
	s.fillAll(Fade(m.Colour, 0.55), s.boxes(m.Lasting, y-2, y+2))
	if m.Shade {
		s.fillAll(Fade(m.Colour, 0.07), s.boxes(m.Lasting, s.Min.Y, s.Max.Y))
	}
	var lines [][]vg.Point
	last := vg.Length(math.Inf(-1))
	for _, at := range m.At {
		if x := tenth(s.x(at)); x-last >= 4 {
			m.Shape.draw(s.Canvas, m.Colour, vg.Point{X: x, Y: y}, 3)
			lines, last = append(lines, []vg.Point{{X: x, Y: s.Min.Y}, {X: x, Y: y - 3}}), x
		}
	}
	// Many lines would hide the data.
	if len(lines) <= 16 {
		s.strokeAll(draw.LineStyle{Color: Fade(m.Colour, 0.6), Width: 0.6, Dashes: []vg.Length{2, 2}}, lines)
	}
}
