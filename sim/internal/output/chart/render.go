package chart

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"

	xfont "golang.org/x/image/font"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

// Save writes the figure to a folder as SVG, and in each of the other formats.
func (f Figure) Save(folder *outdir.Folder, formats []string) error {
	for _, format := range slices.Compact(append([]string{"svg"}, formats...)) {
		if err := folder.Write(f.Name+"."+format, func(w io.Writer) error { return f.Render(w, format) }); err != nil {
			return err
		}
	}
	return nil
}

// Render writes the figure as "svg", "png" or "pdf".
func (f Figure) Render(w io.Writer, format string) (err error) {
	if format == "svg" {
		_, err = w.Write(f.SVG())
		return err
	}
	f, height := f.sized()
	switch width, scale := f.Form.width(), f.Form.scale(); format {
	case "png":
		// vgimg's lines would not follow a change of scale, but they do one of resolution.
		dpi := math.Round(float64(144 * scale))
		size := scale * 144 / vg.Length(dpi)
		canvas := vgimg.NewWith(vgimg.UseWH(width*size, height*size), vgimg.UseDPI(int(dpi)))
		f.paint(canvas, height)
		_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	case "pdf":
		canvas := vgpdf.New(width*scale, height*scale)
		canvas.Scale(float64(scale), float64(scale))
		f.paint(pdfCanvas{canvas}, height)
		_, err = canvas.WriteTo(w)
	default:
		err = fmt.Errorf("cannot draw %q", format)
	}
	return err
}

func (f Form) scale() vg.Length {
	if f == Slide {
		return slideScale
	}
	return 1
}

func (f Figure) paint(canvas vg.Canvas, height vg.Length) {
	c := draw.NewCanvas(canvas, f.Form.width(), height)
	c.SetColor(paper)
	c.Fill(c.Path())
	f.draw(&c, height)
}

// svgFonts have the same widths as the one that text was measured in.
const svgFonts = "Liberation Sans,Arial,Helvetica,sans-serif"

// terse drops what vgsvg says again of every text.
var terse = strings.NewReplacer("font-family:Liberation Sans;font-variant:normal;", "", "font-weight:normal;", "", "font-style:normal;", "")

// svgStyle swaps ink and paper on a dark page, and lightens the darkest colour.
const svgStyle = `<style>
@media screen and (prefers-color-scheme:dark){
[style*="fill:#FFFFFF"]{fill:#0D1117!important}
[style*="fill:#1F2328"]{fill:#E6EDF3!important}
[style*="stroke:#1F2328"]{stroke:#E6EDF3!important}
[style*="fill:#59636E"]{fill:#9DA7B3!important}
[style*="stroke:#59636E"]{stroke:#9DA7B3!important}
[style*="stroke:#E4E7EB"]{stroke:#2A313C!important}
[style*="stroke:#0072B2"]{stroke:#2E96DC!important}
[style*="fill:#0072B2"]{fill:#1F86CC!important}
[style*="fill:#F1F3F5"]{fill:#1C222B!important}
}
</style>
`

// SVG gives the figure as an SVG document.
func (f Figure) SVG() []byte {
	f, height := f.sized()
	width, scale := f.Form.width(), f.Form.scale()
	canvas := &svgCanvas{Canvas: vgsvg.New(width, height)}
	f.paint(canvas, height)
	var drawn, b bytes.Buffer
	_, _ = canvas.WriteTo(&drawn) // a Buffer takes everything
	_, body, _ := strings.Cut(drawn.String(), "<g ")
	fmt.Fprintf(&b, `<?xml version="1.0"?>`+"\n"+`<svg width="%.5gpt" height="%.5gpt" viewBox="0 0 %.5g %.5g" font-family="%s" xmlns="http://www.w3.org/2000/svg">`+"\n",
		width*scale, height*scale, width, height, svgFonts)
	fmt.Fprintf(&b, "<title>%s</title>\n<desc>%s</desc>\n%s<g ",
		html.EscapeString(phrase.Line(f.Title)), html.EscapeString(phrase.Line(strings.Join(f.Notes, " "))), svgStyle)
	// Each text is held to the width that it was laid out for, whatever font the reader has.
	for i, part := range strings.Split(body, "<text ") {
		if i > 0 {
			fmt.Fprintf(&b, `<text textLength="%.4g" lengthAdjust="spacingAndGlyphs" `, canvas.widths[i-1])
			attributes, rest, _ := strings.Cut(part, ">")
			part = terse.Replace(attributes) + ">" + rest
		}
		b.WriteString(part)
	}
	return b.Bytes()
}

// svgCanvas notes the width of each text, which vgsvg cannot write.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	width, _, _ := letters.Box(text, face.Font)
	c.widths = append(c.widths, width)
	c.Canvas.FillString(face, at, text)
}

// pdfCanvas works round two limits of vgpdf: it reads text as Windows-1252, and it loses
// track of a font that says it is bold.
type pdfCanvas struct{ *vgpdf.Canvas }

func (c pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if face.Font.Weight == xfont.WeightBold {
		face.Font.Weight, face.Font.Variant = xfont.WeightNormal, "SansHeavy"
	}
	var encoded []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		encoded = append(encoded, b)
	}
	c.Canvas.FillString(face, at, string(encoded))
}
