package chart

import (
	"bytes"
	"image/png"
	"regexp"
	"strings"
	"testing"
)

func TestASlideIsSixteenByNineWhateverItHolds(t *testing.T) {
	long := strings.Repeat("many <text words ", 80)
	panel := Panel{Heading: long, Aside: long, Height: 500, X: Values("x", []float64{1, 2}, []string{"a", "b"}), Y: Amounts("", 3, true)}
	column := Column{Head: []Key{{Label: long}}, Panels: []Panel{panel, panel}}
	figure := Figure{Form: Slide, Title: long, Notes: []string{long}, Columns: []Column{column, column}}
	render := func(format string) *bytes.Buffer {
		var b bytes.Buffer
		if err := figure.Render(&b, format); err != nil {
			t.Fatal(err)
		}
		return &b
	}
	svg := render("svg").String()
	if size, err := png.DecodeConfig(render("png")); err != nil || size.Width != 1920 || size.Height != 1080 {
		t.Errorf("PNG: %+v, %v", size, err)
	}
	if !strings.Contains(svg, `width="960pt" height="540pt"`) || !strings.Contains(render("pdf").String(), "/MediaBox [0 0 960.00 540.00]") {
		t.Error("the SVG or the PDF is not 960 by 540 points")
	}
	if texts, held := strings.Count(svg, "</text>"), len(regexp.MustCompile(`<text textLength="[1-9]`).FindAllString(svg, -1)); texts < 20 || held != texts {
		t.Errorf("%d of %d texts are held to their width", held, texts)
	}
}
