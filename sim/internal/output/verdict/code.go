package verdict

import (
	"fmt"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
)

// Reached says how much of the operator's code ran.
func Reached(c *check.Code) string {
	return fmt.Sprintf("the runs reached %s of the operator's %s (%d%%)", phrase.Int(c.Covered), phrase.Count(c.Statements, "statement"), 100*c.Covered/max(c.Statements, 1))
}

// Lines gives the place of a gap, as "file:3-9".
func Lines(g check.Gap) string {
	if g.EndLine == g.Line {
		return fmt.Sprintf("%s:%d", g.File, g.Line)
	}
	return fmt.Sprintf("%s:%d-%d", g.File, g.Line, g.EndLine)
}

// LargestGaps gives at most n gaps, the largest first.
func LargestGaps(c *check.Code, n int) []check.Gap {
	gaps := slices.SortedStableFunc(slices.Values(c.Unreached), func(a, b check.Gap) int { return b.Statements - a.Statements })
	return gaps[:min(len(gaps), n)]
}

// code tells what a result without findings is worth.
func (l *lines) code(res check.Result) {
	const shown = 3
	if res.Code == nil || Of(res) == Failed {
		return
	}
	if res.Fuzzed == nil {
		l.add(5, "%s", Reached(res.Code))
	}
	for _, g := range LargestGaps(res.Code, shown) {
		l.add(5, "never reached: %s in %s: %s", Lines(g), g.Function, g.Start)
	}
	if more := len(res.Code.Unreached) - shown; more > 0 {
		l.add(5, "never reached: %s, which the report lists", phrase.Count(more, "more place"))
	}
}
