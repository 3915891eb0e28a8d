// Package page writes the HTML pages. Each is one file that loads nothing else, so it can be sent alone.
//
// A [Report] has a first page, which stays light, a page for each scenario, and one for each run (report.go).
// Only a run's page has a script: its timeline, which keeps its view in the URL (timeline.js).
// A [Comparison] is one page (comparison.go). The templates that they share are in parts.html.
package page

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/trace"
)

// Light is the most that a first page should weigh, in bytes.
const Light = 500_000

// mostGaps keeps the list of a large operator's unreached code short.
const mostGaps = 300

// A Picture is a plot in a wide and a narrow form, as SVG, and the text that stands in for it. It may lack one form.
type Picture struct {
	About        string
	Wide, Narrow []byte
	// Slide is set if the wide form is one.
	Slide bool
}

// Draw makes a picture of a figure.
func Draw(about string, f chart.Figure) Picture {
	return Picture{About: about, Wide: f.SVG(), Narrow: f.In(chart.Narrow).SVG(), Slide: f.Form == chart.Slide}
}

var (
	//go:embed *.html
	markup embed.FS
	//go:embed page.css
	styles string
	//go:embed timeline.js
	script string
)

var layout = sync.OnceValue(func() *template.Template {
	sum := sha256.Sum256([]byte(script))
	policy := "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
	// Base64 needs no escaping, and it is most of a page.
	attribute := func(name, prefix string) func([]byte) template.HTMLAttr {
		return func(data []byte) template.HTMLAttr {
			return template.HTMLAttr(name + `="` + prefix + base64.StdEncoding.EncodeToString(data) + `"`)
		}
	}
	const svg = "data:image/svg+xml;base64,"
	return template.Must(template.New("").Funcs(template.FuncMap{
		"policy": func() string { return policy },
		"styles": func() template.CSS { return template.CSS(styles) },
		"script": func() template.JS { return template.JS(script) },
		"src":    attribute("src", svg), "srcset": attribute("srcset", svg), "events": attribute("data-events", ""), "omitted": attribute("data-omitted", ""),
		"status": verdict.Of, "name": verdict.Name, "checks": verdict.Checks, "parameters": verdict.Parameters,
		"convergence": verdict.Convergence, "convergedAfter": verdict.ConvergedAfter, "load": verdict.Load, "moment": verdict.Moment,
		"int": phrase.Int, "count": phrase.Count, "cut": phrase.Cut, "base": path.Base,
		"reached": verdict.Reached, "lines": verdict.Lines, "gaps": func(code *check.Code) []check.Gap { return verdict.LargestGaps(code, mostGaps) },
		"check": judge.Lookup, "class": class, "contrast": contrast,
	}).ParseFS(markup, "*.html"))
})

func class(s verdict.Status) string { return [...]string{"ok", "unjudged", "failed"}[s] }

// relative gives the path of a file as seen from a page. Both are relative to the output folder.
func relative(page, file string) string {
	up := ""
	for dir := path.Dir(page); dir != "."; dir = path.Dir(dir) {
		if rest, within := strings.CutPrefix(file, dir+"/"); within {
			return up + rest
		}
		up += "../"
	}
	return up + file
}

// link is [relative] as a URL.
func link(page, file string) string {
	return "./" + (&url.URL{Path: relative(page, file)}).EscapedPath()
}

type values struct{ Old, New string }

func contrast(f trace.Field) values {
	before, after := verdict.Contrast(cmp.Or(f.OldPart, f.Old), cmp.Or(f.NewPart, f.New), 400)
	return values{before, after}
}
