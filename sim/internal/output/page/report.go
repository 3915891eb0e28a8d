package page

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// A Report is the content of an output folder's summaries. Its paths are relative to that folder.
type Report struct {
	// Results are all that the verdict covers. Sections may show only some of them.
	Results []check.Result
	// Sweep is set when a variant has many results, told apart by parameters and seed.
	Sweep    bool
	Sections []Section
}

// A Section is one scenario.
type Section struct {
	// Page is the path of the section's own page.
	Page  string
	Title string
	// Summary and Description are the scenario's own words.
	Summary, Description string
	// Results are all that the section covers, and Runs those that it tells.
	Results []check.Result
	Runs    []Run
	// Pictures stand before the runs, and on the section's own page, Closing after them.
	Pictures, Closing []Picture
	// Table has its headings in the first row.
	Table [][]string
	Files []string
}

// A Run is a result, with what else is known of it.
type Run struct {
	Result check.Result
	// Page is the path of the run's own page, if it has one. Files lie in Dir.
	Page, Dir string
	Files     []string
	// Logs holds the log lines of each finding.
	Logs [][]string

	// Of says which run the rest is of, if Result is that of an exploration. Traced is that run's own result, if it is known.
	Of       string
	Traced   *check.Result
	Storms   []Storm
	Pictures []Picture
	// Map is set for a large operator.
	Map *Picture
	// Timeline is gzipped lines of a trace, and Omitted says what they leave out.
	Timeline, Omitted []byte
}

// A Storm is a row of a run's table of storms.
type Storm struct {
	Controller, Start, Length, Rate, Work string
	Objects, Fields                       []string
}

// Save writes the first page, and the report as Markdown and JUnit.
func (r Report) Save(folder *outdir.Folder) error {
	if err := folder.Write(outdir.PageFile, r.firstPage); err != nil {
		return err
	}
	if err := folder.Write(outdir.MarkdownFile, func(w io.Writer) error { return verdict.Markdown(w, r.Results) }); err != nil {
		return err
	}
	return folder.Write(outdir.JUnitFile, func(w io.Writer) error { return verdict.JUnit(w, r.Results, r.Sweep) })
}

// firstPage has every section whole if it is light so. Otherwise it has as many as fit of those that
// went wrong, and links to the others.
func (r Report) firstPage(w io.Writer) error {
	r.Sections = slices.Clone(r.Sections)
	slices.SortStableFunc(r.Sections, func(a, b Section) int { return cmp.Compare(b.status(), a.status()) })
	wrong := slices.IndexFunc(append(r.Sections, Section{}), func(s Section) bool { return len(s.Results) == 0 || s.status() == verdict.OK })
	for whole := len(r.Sections); ; whole = min(wrong, whole*3/4) {
		var b bytes.Buffer
		if err := layout().ExecuteTemplate(&b, "report.html", r.view(outdir.PageFile, whole)); err != nil {
			return err
		}
		if b.Len() < Light || whole == 0 {
			_, err := b.WriteTo(w)
			return err
		}
	}
}

// HTML writes the section's own page.
func (s Section) HTML(w io.Writer, sweep bool) error {
	return layout().ExecuteTemplate(w, "report.html", Report{Results: s.Results, Sweep: sweep, Sections: []Section{s}}.view(s.Page, 1))
}

// RunHTML writes the page of one of the section's runs.
func (s Section) RunHTML(w io.Writer, run Run) error {
	return layout().ExecuteTemplate(w, "run.html", struct {
		Banner  banner
		Section sectionView
		Run     runView
	}{bannerOf(run.Page, []check.Result{run.Result}), sectionView{Section: s, on: run.Page}, runView{Run: run, on: run.Page}})
}

func (s Section) status() verdict.Status {
	status, _ := verdict.Overall(s.Results)
	return status
}

// A banner says what was found, and apart from that, whether it was expected.
type banner struct {
	Class, Found, Expected string
	// Home links to the first page, from any other.
	Home string
}

func bannerOf(page string, results []check.Result) banner {
	status, sentence := verdict.Overall(results)
	b := banner{Class: class(status), Found: "Nothing was found", Expected: sentence}
	if page != outdir.PageFile {
		b.Home = link(page, outdir.PageFile)
	}
	var findings []check.Finding
	flawed := 0
	for _, res := range results {
		findings, flawed = append(findings, res.Findings...), flawed+min(len(res.Findings), 1)
	}
	switch checks := verdict.Checks(findings); {
	case flawed == 0 && status != verdict.OK:
		b.Found, b.Expected = sentence, ""
	case flawed == 0:
	case len(checks) > 3:
		b.Found = phrase.Count(len(checks), "kind") + " of finding"
	default:
		b.Found = "Found " + checks[0]
		for _, name := range checks[1:] {
			b.Found += ", " + name
		}
	}
	if flawed > 0 && len(results) > 1 {
		b.Found += fmt.Sprintf(" in %s of %s", phrase.Int(flawed), phrase.Count(len(results), "run"))
	}
	if declared := verdict.Declared(results); declared != "" {
		if b.Expected += ". " + declared; status == verdict.OK {
			b.Class = "declared"
		}
	}
	return b
}

type reportView struct {
	Banner   banner
	Sweep    bool
	Explored bool
	// Map is that of the worst run of a large operator, if the page is of one scenario.
	Map      *Picture
	Overview []runView
	// Sections are whole, and Others only linked.
	Sections, Others []sectionView
}

// view lays out the page at a path, with the first sections whole.
func (r Report) view(page string, whole int) reportView {
	v := reportView{Banner: bannerOf(page, r.Results), Sweep: r.Sweep}
	for i, section := range r.Sections {
		s := sectionView{Section: section, on: page}
		for _, run := range section.Runs {
			view := runView{Run: run, on: page, sweep: run.Dir == "" && r.Sweep}
			if view.Link = "#" + view.ID(); i >= whole {
				view.Link = link(page, section.Page) + view.Link
			}
			s.Views, v.Overview = append(s.Views, view), append(v.Overview, view)
			v.Explored = v.Explored || run.Result.Explored != nil
		}
		if i < whole {
			v.Sections = append(v.Sections, s)
		} else {
			v.Others = append(v.Others, s)
		}
	}
	slices.SortStableFunc(v.Overview, func(a, b runView) int { return cmp.Compare(verdict.Of(b.Result), verdict.Of(a.Result)) })
	if i := slices.IndexFunc(v.Overview, func(run runView) bool { return run.Map != nil }); i >= 0 && len(r.Sections) == 1 {
		v.Map = v.Overview[i].Map
	}
	return v
}

// A sectionView is a section as it is seen on the page at a path.
type sectionView struct {
	Section
	on    string
	Views []runView
}

// ID is the section's anchor.
func (s sectionView) ID() string { return outdir.Segment(s.Title) }

// Href gives the URL of a path.
func (s sectionView) Href(file string) string { return link(s.on, file) }
