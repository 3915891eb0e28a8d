package chart

import (
	"bytes"
	"fmt"
	"html"
	"io"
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
	height := f.height()
	switch format {
	case "svg":
		_, err = w.Write(f.SVG())
	case "png":
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(144))
		f.draw(draw.New(canvas))
		_, err = vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	case "pdf":
		canvas := vgpdf.New(width, height)
		f.draw(draw.New(pdfCanvas{canvas}))
		_, err = canvas.WriteTo(w)
	default:
		err = fmt.Errorf("cannot draw %q", format)
	}
	return err
}

// svgStyle names fonts with the same widths as the one that text was measured in, and
// swaps ink and paper on a dark page.
const svgStyle = `<style>
text{font-family:"Liberation Sans",Arial,Helvetica,sans-serif!important}
@media screen and (prefers-color-scheme:dark){
[style*="fill:#FFFFFF"]{fill:#0D1117!important}
[style*="fill:#1F2328"]{fill:#E6EDF3!important}
[style*="stroke:#1F2328"]{stroke:#E6EDF3!important}
[style*="fill:#59636E"]{fill:#9DA7B3!important}
[style*="stroke:#59636E"]{stroke:#9DA7B3!important}
[style*="stroke:#E4E7EB"]{stroke:#2A313C!important}
[style*="fill:#F1F3F5"]{fill:#1C222B!important}
}
</style>
`

// SVG gives the figure as an SVG document.
func (f Figure) SVG() []byte {
	canvas := vgsvg.New(width, f.height())
	f.draw(draw.New(canvas))
	var b bytes.Buffer
	_, _ = canvas.WriteTo(&b) // a Buffer takes everything
	head, body, _ := bytes.Cut(b.Bytes(), []byte("<g "))
	about := fmt.Sprintf("<title>%s</title>\n<desc>%s</desc>\n%s<g ",
		html.EscapeString(phrase.Line(f.Title)), html.EscapeString(phrase.Line(strings.Join(f.Notes, " "))), svgStyle)
	return slices.Concat(head, []byte(about), body)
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
