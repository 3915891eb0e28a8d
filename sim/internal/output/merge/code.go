package merge

import (
	"cmp"
	"slices"

	"github.com/reconsim/reconsim/sim/check"
)

// combineCode keeps the gaps that both shards have. A gap ends with the block that it starts in,
// so two are either apart, or one lies within the other.
func combineCode(a, b *check.Code) *check.Code {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	sum := &check.Code{Statements: a.Statements, Covered: a.Statements}
	keep := func(gaps, others []check.Gap) {
		for _, g := range gaps {
			holds := func(o check.Gap) bool {
				return o.File == g.File && o.Line <= g.Line && g.EndLine <= o.EndLine && g.Statements <= o.Statements
			}
			if slices.ContainsFunc(others, holds) && !slices.Contains(sum.Unreached, g) {
				sum.Unreached, sum.Covered = append(sum.Unreached, g), sum.Covered-g.Statements
			}
		}
	}
	keep(a.Unreached, b.Unreached)
	keep(b.Unreached, a.Unreached)
	slices.SortStableFunc(sum.Unreached, func(g, h check.Gap) int { return cmp.Or(cmp.Compare(g.File, h.File), g.Line-h.Line) })
	return sum
}
