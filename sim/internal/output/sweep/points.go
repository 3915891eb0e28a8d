package sweep

import (
	"fmt"
	"math"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
)

// A Measure is a number that every run has.
type Measure struct {
	// Name is as in result.json.
	Name string
	// Label names it for people, and Unit is what it counts, if the label does not say.
	Label, Unit string
	Of          func(check.Result) float64
}

// Measures are those by which runs are compared. A run that did not converge took for ever.
var Measures = []Measure{
	{"convergedAfterSeconds", "time to converge", "s", func(r check.Result) float64 {
		if !r.Converged || r.ConvergedAfterSeconds == nil {
			return math.Inf(1)
		}
		return *r.ConvergedAfterSeconds
	}},
	{"reconciles", "reconciles", "", func(r check.Result) float64 { return float64(r.Totals.Reconciles) }},
	{"requests", "requests", "", func(r check.Result) float64 { return float64(r.Totals.Requests) }},
	{"writes", "writes", "", func(r check.Result) float64 { return float64(r.Totals.Writes) }},
}

// Quantile gives the least value that the share q of the results do not exceed.
func (m Measure) Quantile(results []check.Result, q float64) float64 {
	values := make([]float64, len(results))
	for i, res := range results {
		values[i] = m.Of(res)
	}
	slices.Sort(values)
	return values[max(int(math.Ceil(q*float64(len(values))-1e-9))-1, 0)]
}

// Text words a value of the measure.
func (m Measure) Text(value float64) string {
	switch {
	case math.IsInf(value, 1):
		return "never"
	case m.Unit == "s":
		return phrase.Seconds(value)
	}
	return phrase.Int(int(value))
}

// A point is one place in the grid, with the results of all its seeds.
type point struct {
	Subject
	values  []string
	results []check.Result
}

// points needs a complete sweep.
func (s *Sweep) points() []point {
	var points []point
	for results := range slices.Chunk(s.Results(), s.Plan.Seeds) {
		job := s.Plan.Job(len(points) * s.Plan.Seeds)
		points = append(points, point{s.Plan.Subjects[job.Subject], job.Values, results})
	}
	return points
}

func (p point) count(holds func(check.Result) bool) (n int) {
	for _, res := range p.results {
		if holds(res) {
			n++
		}
	}
	return n
}

func converged(res check.Result) bool  { return res.Converged }
func asExpected(res check.Result) bool { return verdict.Of(res) == verdict.OK }

// Scenarios names the scenarios, each once.
func (p Plan) Scenarios() (names []string) {
	for _, subject := range p.Subjects {
		if !slices.Contains(names, subject.Scenario) {
			names = append(names, subject.Scenario)
		}
	}
	return names
}

// Table gives headings, then a row for each of a scenario's points. The sweep must be complete.
func (s *Sweep) Table(scenario string) [][]string {
	headings := []string{"variant"}
	for _, axis := range s.Plan.Axes {
		headings = append(headings, axis.Name)
	}
	headings = append(headings, "as expected")
	for _, m := range Measures {
		headings = append(headings, m.Label+" p50", "p95")
	}
	rows := [][]string{headings}
	for _, p := range s.points() {
		if p.Scenario != scenario {
			continue
		}
		row := slices.Concat([]string{p.Variant}, p.values, []string{fmt.Sprintf("%d/%d", p.count(asExpected), len(p.results))})
		for _, m := range Measures {
			row = append(row, m.Text(m.Quantile(p.results, 0.5)), m.Text(m.Quantile(p.results, 0.95)))
		}
		rows = append(rows, row)
	}
	return rows
}
