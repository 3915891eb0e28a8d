// Package verdict words the results of runs: for a terminal, as JUnit and as Markdown.
package verdict

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// A Status is how a run went. The worse, the greater.
type Status int

// The statuses.
const (
	OK Status = iota
	Unjudged
	Failed
)

// Of gives a result's status.
func Of(res check.Result) Status {
	switch {
	case len(Unexpected(res)) > 0:
		return Failed
	case len(res.CannotJudge) > 0:
		return Unjudged
	case !res.AsExpected:
		return Failed
	}
	return OK
}

func (s Status) String() string { return [...]string{"ok", "cannot judge", "FAIL"}[s] }

// Unexpected lists the findings that the scenario does not declare.
func Unexpected(res check.Result) []check.Finding {
	if res.AsExpected {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(res.Findings), func(f check.Finding) bool { return f.Expected })
}

// Name gives "scenario/variant".
func Name(res check.Result) string {
	if res.Variant == "" {
		return res.Scenario
	}
	return res.Scenario + "/" + res.Variant
}

// Parameters gives "a=1 b=2".
func Parameters(parameters map[string]string) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(parameters)) {
		pairs = append(pairs, key+"="+parameters[key])
	}
	return strings.Join(pairs, " ")
}

// Checks names the checks behind the findings, each once.
func Checks(findings []check.Finding) []string {
	var names []string
	for _, f := range findings {
		if !slices.Contains(names, f.Check) {
			names = append(names, f.Check)
		}
	}
	return names
}

// Reason says in a few words why a run has its status.
func Reason(res check.Result) string {
	unexpected := Unexpected(res)
	switch {
	case len(unexpected) > 0:
		return "unexpected " + strings.Join(Checks(unexpected), ", ")
	case len(res.CannotJudge) > 0:
		return res.CannotJudge[0]
	case len(res.Missing) > 0:
		return "did not appear: " + strings.Join(res.Missing, "; ")
	case !res.AsExpected:
		return "not as expected"
	case len(res.Findings) > 0:
		return "as expected: " + strings.Join(Checks(res.Findings), ", ")
	}
	if res.Fuzzed != nil {
		return "no findings in " + fuzzing(res)
	}
	return "no findings"
}

// Convergence gives "converged after 2.1s" or "did not converge in 10m".
func Convergence(res check.Result) string {
	if res.Fuzzed != nil {
		return fuzzing(res)
	}
	if res.Converged && res.ConvergedAfterSeconds != nil {
		return "converged after " + phrase.Seconds(*res.ConvergedAfterSeconds)
	}
	if res.Converged {
		return "converged"
	}
	return "did not converge in " + phrase.Seconds(res.VirtualSeconds)
}

// Load gives the totals that are worth a reader's time.
func Load(t check.Totals) string {
	parts := []string{phrase.Count(t.Reconciles, "reconcile"), phrase.Count(t.Requests, "request"), phrase.Count(t.Writes, "write")}
	for _, extra := range []struct {
		n    int
		noun string
	}{{t.NoopWrites, "no-op write"}, {t.Conflicts, "conflict"}, {t.Panics, "panic"}} {
		if extra.n > 0 {
			parts = append(parts, phrase.Count(extra.n, extra.noun))
		}
	}
	return strings.Join(parts, ", ")
}

// Overall gives the worst status among results, and a sentence that counts them.
// No results at all is no pass.
func Overall(results []check.Result) (Status, string) {
	if len(results) == 0 {
		return Unjudged, "No runs"
	}
	var counts [Failed + 1]int
	worst := OK
	for _, res := range results {
		counts[Of(res)]++
		worst = max(worst, Of(res))
	}
	runs := phrase.Count(len(results), "run")
	switch {
	case worst == OK && len(results) == 1:
		return OK, "The run went as expected"
	case worst == OK:
		return OK, "All " + runs + " went as expected"
	case worst == Unjudged:
		return worst, fmt.Sprintf("%s of %s could not be judged", phrase.Int(counts[Unjudged]), runs)
	}
	sentence := fmt.Sprintf("%s of %s did not go as expected", phrase.Int(counts[Failed]), runs)
	if counts[Unjudged] > 0 {
		sentence += fmt.Sprintf(", and %s could not be judged", phrase.Int(counts[Unjudged]))
	}
	return worst, sentence
}
