package merge

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reconsim/reconsim/sim/check"
)

func TestOnlyWhatNoShardReachedStaysUnreached(t *testing.T) {
	gap := func(line, end int) check.Gap {
		return check.Gap{File: "a.go", Line: line, EndLine: end, Statements: 1 + end - line}
	}
	shard := func(covered int, gaps ...check.Gap) check.Result {
		return check.Result{Code: &check.Code{Statements: 50, Covered: covered, Unreached: gaps}}
	}
	got := combine([]check.Result{shard(37, gap(1, 10), gap(20, 20), gap(30, 30), gap(42, 42)), {}, shard(41, gap(4, 6), gap(20, 20), gap(40, 44))})
	if diff := cmp.Diff(shard(45, gap(4, 6), gap(20, 20), gap(42, 42)).Code, got.Code); diff != "" {
		t.Error(diff)
	}
}
