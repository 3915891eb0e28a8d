package compare

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/chart"
	"github.com/reconsim/reconsim/sim/internal/output/course"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/page"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// The files that [Save] writes.
const (
	PageFile     = "compare.html"
	MarkdownFile = "compare.md"
)

// Save writes the rows that [Sides] gave for base and next to out, as a page and as Markdown.
func Save(out string, base, next Side, rows []Row) error {
	folder, err := outdir.Open(out)
	if err == nil {
		err = folder.Free(PageFile, MarkdownFile)
	}
	if err != nil {
		return err
	}
	html, err := pageOf(base, next, rows)
	if err == nil {
		err = folder.WriteBytes(PageFile, html)
	}
	if err != nil {
		return err
	}
	return folder.WriteBytes(MarkdownFile, []byte(Markdown(rows)))
}

// pageOf puts the worst first, and gives the pairs their plots and stories for as long as the page stays light.
func pageOf(base, next Side, rows []Row) ([]byte, error) {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(cmp.Compare(b.Status(), a.Status()), cmp.Compare(len(b.appeared), len(a.appeared)), cmp.Compare(len(b.remarks()), len(a.remarks())))
	})
	c := page.Comparison{Base: base.dir, New: next.dir}
	c.Status, c.Sentence = Overall(rows)
	cells := table(rows)
	c.Measures = cells[0][2:]
	for i, row := range rows {
		pair := page.Pair{Name: row.Name, Status: row.Status(), Worse: row.Regressions, Remarks: row.remarks()[len(row.Regressions):],
			Verdict: map[verdict.Status]string{verdict.OK: "no worse", verdict.Unjudged: "cannot judge", verdict.Failed: "worse"}[row.Status()]}
		for j, text := range cells[i+1][2:] {
			pair.Changes = append(pair.Changes, page.Change{Text: text, Worse: j < len(row.Measures) && row.Measures[j].Worse})
		}
		c.Pairs = append(c.Pairs, pair)
	}
	var light, fuller bytes.Buffer
	if err := c.HTML(&light); err != nil {
		return nil, err
	}
	for i, row := range rows {
		plain := c.Pairs[i]
		if err := illustrate(&c.Pairs[i], row, [2]Side{base, next}); err != nil {
			return nil, err
		}
		if err := c.HTML(&fuller); err != nil {
			return nil, err
		}
		if i > 0 && fuller.Len() > page.Light*9/10 {
			c.Pairs[i] = plain
			c.Pairs[i].Remarks = append(plain.Remarks, "From here on there are no plots, to keep the page light. To see those of one variant, compare its own two folders.")
			fuller.Reset()
			err := c.HTML(&fuller)
			return fuller.Bytes(), err
		}
		light, fuller = fuller, bytes.Buffer{}
	}
	return light.Bytes(), nil
}

func illustrate(pair *page.Pair, row Row, sides [2]Side) error {
	pair.Findings = row.appeared
	var variants []course.Variant
	var figures [2][]chart.Figure
	for i, label := range []string{"base", "new"} {
		v := []course.Variant{{}}
		var err error
		if v[0].Runs, figures[i], err = sides[i].plots(row.results[i]); err != nil {
			return err
		}
		if len(v[0].Runs) > 0 {
			res := row.results[i][0]
			v[0].Name = label + ", " + strings.TrimSpace(cmp.Or(res.Variant, "default")+" "+verdict.Parameters(res.Parameters))
			course.Dress(v)
			variants = append(variants, v[0])
		}
	}
	if len(variants) > 0 {
		pair.Shared = new(page.Draw("The base beside the new side, on the same axes", course.SideBySide(row.Name, variants)))
	}
	for i := range min(len(figures[0]), len(figures[1])) {
		half := func(f chart.Figure) page.Picture {
			return page.Picture{About: f.Title, Narrow: f.In(chart.Narrow).SVG()}
		}
		pair.Abreast = append(pair.Abreast, [2]page.Picture{half(figures[0][i]), half(figures[1][i])})
	}
	return nil
}

// plots gives the courses of those of the side's runs that go by the name of results, and the plots of one that has a trace.
func (s Side) plots(results []check.Result) (courses []course.Course, figures []chart.Figure, err error) {
	if len(results) == 0 {
		return nil, nil, nil
	}
	for _, run := range slices.Concat(sweep.Current(s.sweeps)...) {
		if run.Course != nil && name(run.Result) == name(results[0]) {
			courses = append(courses, *run.Course)
		}
	}
	for _, entry := range s.entries {
		if name(entry.Result) != name(results[0]) {
			continue
		}
		var own *course.Course
		if own, figures, err = report.Plots(s.dir, entry); own != nil && len(courses) == 0 {
			courses = append(courses, *own)
		}
	}
	return courses, figures, err
}
