// Package page writes the HTML report: one file that needs no network.
package page

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Report is the content of an output folder's summaries.
type Report struct {
	// Results are all that the verdict covers. Sections may show only some of them.
	Results []check.Result
	// Sweep is set when a variant has many results, told apart by parameters and seed.
	Sweep    bool
	Sections []Section
}

// A Section is one scenario.
type Section struct {
	Title string
	// Summary and Description are the scenario's own words.
	Summary, Description string
	Pictures             []Picture
	// Table has its headings in the first row.
	Table [][]string
	Runs  []Run
}

// A Picture is a plot, and the text that stands in for it.
type Picture struct {
	About string
	SVG   []byte
}

// A Run is a result, with what else is known of it.
type Run struct {
	Result check.Result
	// Files lie in Dir, which is relative to the page.
	Dir   string
	Files []string
	// Logs holds the log lines of each finding.
	Logs     [][]string
	Storms   []Storm
	Pictures []Picture
	// Timeline is gzipped lines of a trace.
	Timeline []byte
}

// A Storm is a row of a run's table of storms.
type Storm struct {
	Controller, Start, Length, Rate, Work string
	Objects, Fields                       []string
}

// Save writes the report as HTML, Markdown and JUnit.
func (r Report) Save(folder *outdir.Folder) error {
	if err := folder.Write(outdir.PageFile, r.HTML); err != nil {
		return err
	}
	if err := folder.Write(outdir.MarkdownFile, func(w io.Writer) error { return verdict.Markdown(w, r.Results) }); err != nil {
		return err
	}
	return folder.Write(outdir.JUnitFile, func(w io.Writer) error { return verdict.JUnit(w, r.Results, r.Sweep) })
}

var (
	//go:embed page.html
	markup string
	//go:embed page.css
	styles string
	//go:embed page.js
	script string
)

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"status": verdict.Of, "class": class, "name": verdict.Name, "reason": verdict.Reason, "parameters": verdict.Parameters,
		"convergence": verdict.Convergence, "convergedAfter": verdict.ConvergedAfter, "load": verdict.Load, "moment": verdict.Moment,
		"int": phrase.Int, "cut": phrase.Cut, "contrast": contrast, "link": link,
		// Base64 needs no escaping, and it is most of the page.
		"source": func(svg []byte) template.HTMLAttr {
			return template.HTMLAttr(`src="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString(svg) + `"`)
		},
		"packed": func(data []byte) template.HTMLAttr {
			return template.HTMLAttr(`data-trace="` + base64.StdEncoding.EncodeToString(data) + `"`)
		},
	}).Parse(markup))
})

// HTML writes the page.
func (r Report) HTML(w io.Writer) error {
	status, sentence := verdict.Overall(r.Results)
	sum := sha256.Sum256([]byte(script))
	view := struct {
		Status   verdict.Status
		Sentence string
		Declared string
		Styles   template.CSS
		Script   template.JS
		Policy   string
		Sweep    bool
		Overview []numbered
		Sections []numberedSection
	}{
		Status: status, Sentence: sentence, Declared: verdict.Declared(r.Results), Styles: template.CSS(styles), Script: template.JS(script), Sweep: r.Sweep,
		Policy: "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'",
	}
	sections := slices.Clone(r.Sections)
	slices.SortStableFunc(sections, func(a, b Section) int { return int(b.status() - a.status()) })
	for _, section := range sections {
		s := numberedSection{Section: section}
		for _, run := range section.Runs {
			n := numbered{Run: run, Number: len(view.Overview) + 1, Open: verdict.Of(run.Result) != verdict.OK || len(r.Results) <= 4}
			s.Numbered, view.Overview = append(s.Numbered, n), append(view.Overview, n)
		}
		view.Sections = append(view.Sections, s)
	}
	slices.SortStableFunc(view.Overview, func(a, b numbered) int { return int(verdict.Of(b.Result) - verdict.Of(a.Result)) })
	return layout().Execute(w, view)
}

func (s Section) status() (worst verdict.Status) {
	for _, run := range s.Runs {
		worst = max(worst, verdict.Of(run.Result))
	}
	return worst
}

type numberedSection struct {
	Section
	Numbered []numbered
}

// numbered is a run with the number that its anchor has.
type numbered struct {
	Run
	Number int
	Open   bool
}

type finding struct {
	check.Finding
	Logs   []string
	Traced bool
}

// Findings pairs each finding with its log lines, the unexpected first.
func (r Run) Findings() []finding {
	var expected, others []finding
	for i, f := range r.Result.Findings {
		view := finding{Finding: f, Traced: len(r.Timeline) > 0}
		if i < len(r.Logs) {
			view.Logs = r.Logs[i]
		}
		if f.Expected {
			expected = append(expected, view)
		} else {
			others = append(others, view)
		}
	}
	return append(others, expected...)
}

func class(s verdict.Status) string { return [...]string{"ok", "unjudged", "failed"}[s] }

func link(dir, file string) string {
	parts := strings.Split(path.Join(dir, file), "/")
	for i, part := range parts {
		parts[i] = url.PathEscape(part)
	}
	return "./" + strings.Join(parts, "/")
}

type values struct{ Old, New string }

func contrast(f trace.Field) values {
	before, after := verdict.Contrast(cmp.Or(f.OldPart, f.Old), cmp.Or(f.NewPart, f.New), 400)
	return values{before, after}
}
