package compare

import (
	"fmt"
	"math"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/sweep"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// Overall gives the worst status among rows, and a sentence that says so.
func Overall(rows []Row) (verdict.Status, string) {
	counts := map[verdict.Status]int{}
	worst := verdict.OK
	for _, row := range rows {
		counts[row.Status()]++
		worst = max(worst, row.Status())
	}
	all := phrase.Count(len(rows), "comparison")
	switch worst {
	case verdict.Failed:
		return worst, fmt.Sprintf("Regressions in %s of %s", phrase.Int(counts[worst]), all)
	case verdict.Unjudged:
		return worst, fmt.Sprintf("%s of %s could not be judged", phrase.Int(counts[worst]), all)
	}
	return worst, "No regression in " + all
}

// table has headings first. A measure that differs reads "base → new".
func table(rows []Row) [][]string {
	headings := []string{"run", "verdict"}
	for _, m := range sweep.Measures {
		headings = append(headings, m.Label)
	}
	cells := [][]string{headings}
	for _, row := range rows {
		line := make([]string, len(headings))
		line[0], line[1] = row.Name, row.Status().String()
		for i, change := range row.Measures {
			before, after := text(sweep.Measures[i], change.Base), text(sweep.Measures[i], change.New)
			if line[2+i] = before; after != before {
				line[2+i] += " → " + after
			}
		}
		cells = append(cells, line)
	}
	return cells
}

func text(m sweep.Measure, value *float64) string {
	if value == nil {
		return m.Text(math.Inf(1))
	}
	return m.Text(*value)
}

func (r Row) remarks() (all []string) {
	for _, group := range []struct {
		label string
		texts []string
	}{{"regression: ", r.Regressions}, {"cannot judge: ", r.CannotJudge}, {"resolved ", r.Resolved}} {
		for _, text := range group.texts {
			all = append(all, group.label+text)
		}
	}
	if r.BaseRuns == 0 {
		all = append(all, "not in the base")
	}
	return all
}

// Text gives a comparison for a terminal.
func Text(rows []Row) string {
	var b strings.Builder
	b.WriteString(phrase.Table(table(rows)))
	for _, row := range rows {
		if remarks := row.remarks(); len(remarks) > 0 {
			b.WriteString("\n" + phrase.Line(row.Name) + "\n")
			for _, remark := range remarks {
				b.WriteString("  " + phrase.Line(remark) + "\n")
			}
		}
	}
	_, sentence := Overall(rows)
	return b.String() + "\n" + sentence + ".\n"
}

// Markdown gives a comparison for a CI job's summary.
func Markdown(rows []Row) string {
	var b strings.Builder
	_, sentence := Overall(rows)
	b.WriteString("## reconsim: " + sentence + "\n\n" + phrase.MarkdownTable(table(rows)) + "\n")
	for _, row := range rows {
		for _, remark := range row.remarks() {
			b.WriteString("- **" + phrase.Markdown(row.Name) + "** " + phrase.Markdown(remark) + "\n")
		}
	}
	return b.String()
}
