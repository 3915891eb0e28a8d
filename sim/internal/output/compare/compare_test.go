package compare

import (
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/trace"
)

// seeds gives a converged run for each number of writes.
func seeds(writes ...int) (results []check.Result) {
	for _, n := range writes {
		results = append(results, check.Result{Scenario: "widgets", Converged: true, ConvergedAfterSeconds: new(1.0), Totals: check.Totals{Writes: n}})
	}
	return results
}

func with(results []check.Result, edit func(*check.Result)) []check.Result {
	edit(&results[len(results)-1])
	return results
}

func TestWhatIsARegression(t *testing.T) {
	panics := func(function string, line int) func(*check.Result) {
		return func(r *check.Result) {
			r.Converged = false
			r.Findings = []check.Finding{{Check: check.Panic, Message: "in " + function, Stack: []trace.Frame{{Function: "example.io/op." + function, Line: line}}}}
		}
	}
	other := with(seeds(1), func(r *check.Result) { r.Scenario = "gadgets" })
	for name, c := range map[string]struct {
		base, next []check.Result
		status     verdict.Status
		says       string
	}{
		"the same":                     {seeds(100), seeds(100), verdict.OK, "No regression"},
		"less load":                    {seeds(100), seeds(10), verdict.OK, "100 → 10"},
		"within the tolerance":         {seeds(100), seeds(120), verdict.OK, ""},
		"beyond the tolerance":         {seeds(100), seeds(121), verdict.Failed, "writes rose from 100 to 121, beyond the limit of 120"},
		"small numbers":                {seeds(1), seeds(3), verdict.OK, ""},
		"within the spread":            {seeds(70, 100, 130), seeds(150, 160, 170), verdict.OK, ""},
		"beyond the spread":            {seeds(70, 100, 130), seeds(150, 161, 170), verdict.Failed, "limit of 160"},
		"one unlucky seed":             {seeds(100, 100, 100), seeds(100, 100, 900), verdict.OK, ""},
		"slower":                       {seeds(1), with(seeds(1), func(r *check.Result) { r.ConvergedAfterSeconds = new(2.0) }), verdict.Failed, "time to converge rose from 1s to 2s"},
		"one seed never converges":     {seeds(1, 1, 1), with(seeds(1, 1, 1), func(r *check.Result) { r.Converged = false }), verdict.Failed, "no longer converges with every seed"},
		"a new finding":                {seeds(1), with(seeds(1), panics("a", 1)), verdict.Failed, "new panic: in a"},
		"a finding whose line moved":   {with(seeds(1), panics("a", 1)), with(seeds(1), panics("a", 9)), verdict.OK, ""},
		"another finding of one check": {with(seeds(1), panics("a", 1)), with(seeds(1), panics("b", 1)), verdict.Failed, "new panic: in b"},
		"a fix that lets work be done": {with(seeds(1), panics("a", 1)), seeds(50), verdict.OK, "resolved panic"},
		"a run that is gone":           {append(seeds(1), other...), seeds(1), verdict.Failed, "no longer run"},
		"a run that is new":            {seeds(1), append(seeds(1), other...), verdict.OK, "not in the base"},
		"a run that was not judged":    {seeds(1), with(seeds(1), func(r *check.Result) { r.CannotJudge = []string{"stalled"} }), verdict.Unjudged, "cannot judge: stalled"},
	} {
		rows, err := Sides(Side{Results: c.base}, Side{Results: c.next}, 0.2)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if status, _ := Overall(rows); status != c.status || !strings.Contains(Text(rows), c.says) {
			t.Errorf("%s: %v, want %v and %q in\n%s", name, status, c.status, c.says, Text(rows))
		}
	}
	if _, err := Sides(Side{Results: seeds(1)}, Side{Results: other}, 0.2); err == nil {
		t.Error("folders with nothing in common were compared")
	}
}
