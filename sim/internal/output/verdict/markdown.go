package verdict

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// These keep a summary within the megabyte that a CI job's summary may hold.
const (
	markdownRows     = 200
	markdownFailures = 20
	markdownText     = 20_000
)

// Markdown writes the verdict, a table of the runs with the worst first, and what went wrong.
func Markdown(w io.Writer, results []check.Result) error {
	var b strings.Builder
	_, sentence := Overall(results)
	fmt.Fprintf(&b, "## reconsim: %s\n\n", sentence)
	results = slices.Clone(results)
	slices.SortStableFunc(results, func(a, b check.Result) int { return cmp.Compare(Of(b), Of(a)) })

	b.WriteString("| | Run | Seed | Findings | Converged after | Reconciles | Requests | Writes | Conflicts |\n")
	b.WriteString("| --- | --- | ---: | --- | ---: | ---: | ---: | ---: | ---: |\n")
	for _, res := range results[:min(len(results), markdownRows)] {
		t := res.Totals
		fmt.Fprintf(&b, "| %s | %s | %d | %s | %s | %s | %s | %s | %s |\n", Of(res),
			phrase.Markdown(strings.TrimSpace(Name(res)+" "+Parameters(res.Parameters))), res.Seed,
			phrase.Markdown(phrase.Cut(Reason(res), 200)), ConvergedAfter(res),
			phrase.Int(t.Reconciles), phrase.Int(t.Requests), phrase.Int(t.Writes), phrase.Int(t.Conflicts))
	}
	if more := len(results) - markdownRows; more > 0 {
		fmt.Fprintf(&b, "\njunit.xml has %s.\n", phrase.Count(more, "more run"))
	}
	for _, res := range results[:min(len(results), markdownFailures)] {
		if Of(res) == OK {
			break
		}
		// An indented block has no closing fence for users' text to forge.
		fmt.Fprintf(&b, "\n### %s\n\n", phrase.Markdown(Name(res)))
		for line := range strings.Lines(phrase.Cut(Text(res), markdownText)) {
			b.WriteString("    " + line)
		}
	}
	_, err := io.WriteString(w, b.String())
	return err
}

// ConvergedAfter gives the time to converge for a table, or "never".
func ConvergedAfter(res check.Result) string {
	if res.Fuzzed != nil {
		return "–"
	}
	if !res.Converged || res.ConvergedAfterSeconds == nil {
		return "never"
	}
	return phrase.Seconds(*res.ConvergedAfterSeconds)
}
