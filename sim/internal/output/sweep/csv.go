package sweep

import (
	"encoding/csv"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

func (s *Sweep) csvHeadings(rest ...string) []string {
	headings := []string{"scenario", "variant"}
	for _, axis := range s.Plan.Axes {
		name := axis.Name
		for slices.Contains(headings, name) || slices.Contains(rest, name) {
			name = "set." + name
		}
		headings = append(headings, name)
	}
	return append(headings, rest...)
}

// runsCSV has a row for each run.
func (s *Sweep) runsCSV(w io.Writer) error {
	rows := [][]string{s.csvHeadings("seed", "asExpected", "converged", "convergedAfterSeconds", "virtualSeconds",
		"reconciles", "requests", "writes", "noopWrites", "conflicts", "panics", "findings", "traceHash")}
	for _, run := range s.Runs {
		t := run.Totals
		row := slices.Concat([]string{run.Scenario, run.Variant}, s.Plan.Job(run.Job).Values, []string{
			strconv.FormatUint(run.Seed, 10), strconv.FormatBool(run.AsExpected), strconv.FormatBool(run.Converged),
			decimal(Measures[0].Of(run.Result)), decimal(run.VirtualSeconds),
		})
		for _, n := range []int{t.Reconciles, t.Requests, t.Writes, t.NoopWrites, t.Conflicts, t.Panics} {
			row = append(row, strconv.Itoa(n))
		}
		rows = append(rows, append(row, strings.Join(verdict.Checks(run.Findings), " "), run.TraceHash))
	}
	return writeCSV(w, rows)
}

// pointsCSV has a row for each point of the grid.
func (s *Sweep) pointsCSV(w io.Writer) error {
	headings := []string{"runs", "asExpected", "converged"}
	for _, m := range Measures {
		headings = append(headings, m.Name+"P50", m.Name+"P95")
	}
	rows := [][]string{s.csvHeadings(headings...)}
	for _, p := range s.points() {
		row := slices.Concat([]string{p.Scenario, p.Variant}, p.values,
			[]string{strconv.Itoa(len(p.results)), strconv.Itoa(p.count(asExpected)), strconv.Itoa(p.count(converged))})
		for _, m := range Measures {
			row = append(row, decimal(m.Quantile(p.results, 0.5)), decimal(m.Quantile(p.results, 0.95)))
		}
		rows = append(rows, row)
	}
	return writeCSV(w, rows)
}

func decimal(v float64) string {
	if math.IsInf(v, 0) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

var (
	formula = regexp.MustCompile(`^(\s*[=+\-@]|[\t\r])`)
	number  = regexp.MustCompile(`^[+-]?\d+(\.\d+)?([eE][+-]?\d+)?$`)
)

// writeCSV puts an apostrophe before a cell that a spreadsheet would run as a formula.
func writeCSV(w io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			if formula.MatchString(cell) && !number.MatchString(cell) {
				row[i] = "'" + cell
			}
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
