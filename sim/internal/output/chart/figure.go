// Package chart draws figures with gonum/plot: one look, and a layout in which no text is
// clipped or lies over other text. It knows nothing of traces.
//
// A [Figure] is columns of panels (figure.go, panel.go), each with two axes (axis.go, clock.go) and
// layers of data (layers.go). It is laid out only when it is rendered (render.go), in one of three forms.
package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Form is the sheet that a figure is laid out on.
type Form int

// The forms. A slide is 16:9, and has type of 15 points and more. Narrow suits a phone.
const (
	Wide Form = iota
	Narrow
	Slide
)

// Sizes, in points.
const (
	margin     vg.Length = 14
	titleLine  vg.Length = 17
	lineHeight vg.Length = 13
	columnGap  vg.Length = 14
	swatch     vg.Length = 20
	// A slide is laid out small, with the type of the other forms, and then enlarged.
	slideWidth, slideHeight vg.Length = 544, 306
	slideScale                        = 960 / slideWidth
)

func (f Form) width() vg.Length { return [...]vg.Length{720, 300, slideWidth}[f] }

// A Figure is a title over panels. Any of its text may be a user's.
type Figure struct {
	// Name is the file's name without its extension.
	Name  string
	Form  Form
	Title string
	// Notes stand under the title, and say what the figure shows.
	Notes []string
	// Keys are the legend of what all the columns have in common.
	Keys []Key
	// Columns stand side by side, or in the narrow form, one below the other.
	Columns []Column
}

// A Column is panels, one below the other.
type Column struct {
	// Head has a paragraph for each key. One with no colour is a remark.
	Head   []Key
	Panels []Panel
}

// Stacked gives the columns of a figure that has one, with no head.
func Stacked(panels ...Panel) []Column { return []Column{{Panels: panels}} }

// A Key is an entry of a legend.
type Key struct {
	Label  string
	Colour color.Color
	Shape  Shape
	// Style is for the shape Stroke.
	Style LineStyle
	Bold  bool
}

// lead is the room that the key's symbol takes before its label.
func (k Key) lead() vg.Length {
	switch {
	case k.Colour == nil:
		return 0
	case k.Shape == Stroke:
		return swatch + 4
	}
	return 12
}

// drawSymbol takes the left end of the key's middle line.
func (k Key) drawSymbol(c *draw.Canvas, at vg.Point) {
	switch {
	case c == nil || k.Colour == nil:
	case k.Shape == Stroke:
		c.StrokeLine2(k.Style.with(k.Colour), at.X, at.Y-1, at.X+swatch, at.Y-1)
	default:
		k.Shape.draw(*c, k.Colour, vg.Point{X: at.X + 4, Y: at.Y - 1}, 4)
	}
}

// In gives the figure in another form.
func (f Figure) In(form Form) Figure {
	f.Form = form
	return f
}

// sized gives the figure with its height. On a slide, the panels take what room the text leaves.
func (f Figure) sized() (Figure, vg.Length) {
	height := -f.draw(nil, 0)
	if f.Form != Slide {
		return f, height
	}
	f.Columns = slices.Clone(f.Columns)
	for i, column := range f.Columns {
		f.Columns[i].Panels = slices.Clone(column.Panels)
		for j := range column.Panels {
			f.Columns[i].Panels[j].Height += float64(slideHeight-height) / float64(len(column.Panels))
		}
	}
	return f, slideHeight
}

// draw lays the figure out down from top, and returns where it ends. With no canvas it only measures.
func (f Figure) draw(c *draw.Canvas, top vg.Length) vg.Length {
	inner, y := f.Form.width()-2*margin, top-margin
	// A slide cannot grow, so its text is cut.
	lines := 8
	if f.Form == Slide {
		lines = 2
	}
	y -= paragraph(c, titleStyle, vg.Point{X: margin, Y: y}, wrap(titleStyle, f.Title, inner, lines), titleLine)
	for _, note := range f.Notes {
		y -= paragraph(c, noteStyle, vg.Point{X: margin, Y: y}, wrap(noteStyle, note, inner, lines), lineHeight)
	}
	y -= Panel{Keys: f.Keys}.legend(c, vg.Point{X: margin, Y: y - 2}, inner)
	abreast := max(len(f.Columns), 1)
	if f.Form == Narrow {
		abreast = 1
	}
	width := (inner+columnGap)/vg.Length(abreast) - columnGap
	left := func(i int) vg.Length { return margin + vg.Length(i)*(width+columnGap) }
	for row := range slices.Chunk(f.Columns, abreast) {
		below := y
		for i, column := range row {
			below = min(below, column.drawHead(c, vg.Point{X: left(i), Y: y}, width, lines))
		}
		for i, column := range row {
			y = min(y, drawPanels(c, column.Panels, vg.Point{X: left(i), Y: below}, width))
		}
	}
	return y - margin/2
}

// drawHead returns where the head ends.
func (col Column) drawHead(c *draw.Canvas, at vg.Point, width vg.Length, lines int) vg.Length {
	if len(col.Head) > 0 {
		at.Y -= 6
	}
	for _, key := range col.Head {
		style := bodyStyle
		if key.Bold {
			style = boldStyle
		} else if key.Colour == nil {
			style = noteStyle
		}
		key.drawSymbol(c, vg.Point{X: at.X, Y: at.Y - lineHeight/2})
		at.Y -= paragraph(c, style, vg.Point{X: at.X + key.lead(), Y: at.Y}, wrap(style, key.Label, width-key.lead(), lines), lineHeight)
	}
	return at.Y
}
