package chart

import (
	"image/color"
	"strings"
	"sync"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// The Okabe-Ito colours, which readers with any common colour blindness tell apart.
var (
	Blue       = rgb(0x0072B2)
	Sky        = rgb(0x56B4E9)
	Green      = rgb(0x009E73)
	Yellow     = rgb(0xF0E442)
	Orange     = rgb(0xE69F00)
	Vermillion = rgb(0xD55E00)
	Purple     = rgb(0xCC79A7)
	Grey       = rgb(0xA0A6AD)
)

// Ink and Faint are for text and marks. An SVG swaps them, and the paper, in dark mode.
var (
	Ink   = rgb(0x1F2328)
	Faint = rgb(0x59636E)
	paper = rgb(0xFFFFFF)
	rule  = rgb(0xE4E7EB)
	shade = rgb(0xF1F3F5)
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

// Fade gives a colour with an opacity from 0 to 1.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(255 * opacity)
	return c
}

var (
	titleStyle = textStyle(13, xfont.WeightBold, Ink)
	bodyStyle  = textStyle(9.5, xfont.WeightNormal, Ink)
	boldStyle  = textStyle(9.5, xfont.WeightBold, Ink)
	noteStyle  = textStyle(9.5, xfont.WeightNormal, Faint)
	tickStyle  = textStyle(8.5, xfont.WeightNormal, Faint)
)

func textStyle(size vg.Length, weight xfont.Weight, c color.Color) text.Style {
	return text.Style{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size},
		Handler: &letters,
	}
}

func aligned(style text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	style.XAlign, style.YAlign = x, y
	return style
}

// letters remembers the size of each text, since laying out a plot asks for it many times.
var letters = measured{Plain: text.Plain{Fonts: font.DefaultCache}}

type measured struct {
	text.Plain
	boxes sync.Map // boxKey to [3]vg.Length
}

type boxKey struct {
	text string
	font font.Font
}

func (m *measured) Box(txt string, fnt font.Font) (width, height, depth vg.Length) {
	if known, ok := m.boxes.Load(boxKey{txt, fnt}); ok {
		box := known.([3]vg.Length)
		return box[0], box[1], box[2]
	}
	width, height, depth = m.Plain.Box(txt, fnt)
	m.boxes.Store(boxKey{txt, fnt}, [3]vg.Length{width, height, depth})
	return width, height, depth
}

// fit makes any text one line no wider than width.
func fit(style text.Style, txt string, width vg.Length) string {
	line := phrase.Line(txt)
	for limit := min(len(line), 300); ; limit -= max(1, limit/16) {
		if cut := phrase.Cut(line, max(limit, 2)); style.Width(cut) <= width || limit <= 2 {
			return cut
		}
	}
}

// wrap breaks text into lines no wider than width. The last of the most that it may have takes what is left, cut to fit.
func wrap(style text.Style, txt string, width vg.Length, most int) (lines []string) {
	space, used := style.Width("n n")-style.Width("nn"), width
	for _, word := range strings.Fields(phrase.Line(txt)) {
		word = fit(style, word, width)
		if used += space + style.Width(word); used <= width || len(lines) == most {
			lines[len(lines)-1] += " " + word
		} else {
			lines, used = append(lines, word), style.Width(word)
		}
	}
	if len(lines) == most {
		lines[most-1] = fit(style, lines[most-1], width)
	}
	return lines
}

// paragraph writes lines down from a corner, unless c is nil, and returns their height.
func paragraph(c *draw.Canvas, style text.Style, at vg.Point, lines []string, pitch vg.Length) vg.Length {
	for i := 0; c != nil && i < len(lines); i++ {
		c.FillText(aligned(style, draw.XLeft, draw.YCenter), vg.Point{X: at.X, Y: at.Y - pitch*(vg.Length(i)+0.5)}, lines[i])
	}
	return pitch * vg.Length(len(lines))
}

// A Shape is how a thing is drawn, in a plot and in its legend.
type Shape int

// The shapes. Marks differ in shape as well as in colour.
const (
	Box Shape = iota
	Stroke
	Dot
	Triangle
	Diamond
	Cross
	Ring
	Arrow
)

func (s Shape) draw(c draw.Canvas, fill color.Color, at vg.Point, r vg.Length) {
	corners := func(offsets ...vg.Length) (points []vg.Point) {
		for i := 0; i < len(offsets); i += 2 {
			points = append(points, vg.Point{X: at.X + offsets[i]*r, Y: at.Y + offsets[i+1]*r})
		}
		return points
	}
	switch s {
	case Box, Stroke:
		c.FillPolygon(fill, corners(-1, -1, 1, -1, 1, 1, -1, 1))
	case Dot:
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: fill, Radius: r * 0.8, Shape: draw.CircleGlyph{}}, at)
	case Triangle:
		c.FillPolygon(fill, corners(-1, 0.9, 1, 0.9, 0, -1))
	case Diamond:
		c.FillPolygon(fill, corners(-1, 0, 0, 1.15, 1, 0, 0, -1.15))
	case Ring:
		Dot.draw(c, fill, at, r*1.4)
		Dot.draw(c, paper, at, r*0.75)
	case Arrow:
		c.FillPolygon(fill, corners(-1, 1.2, 1.3, 0, -1, -1.2))
	case Cross:
		c.StrokeLines(draw.LineStyle{Color: fill, Width: 1.3}, corners(-0.8, -0.8, 0.8, 0.8), corners(-0.8, 0.8, 0.8, -0.8))
	}
}
