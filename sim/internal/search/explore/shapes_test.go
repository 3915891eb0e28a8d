package explore_test

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

var (
	everything = flag.Bool("all", false, "take every operator, not only a few")
	runs       = flag.Int("runs", 40, "the runs of each exploration; 0 is the default budget")
	seed       = flag.Uint64("seed", 1, "the seed of each exploration")
)

// A shape is an operator to give to Check.
type shape struct {
	name    string
	program sim.Program
	// options default to one sample, and scope to Namespaced.
	options []sim.Option
	scope   string
	// A finding of one of the checks in check must have says in its message.
	check, says string
	quick       bool
}

// tolerant keeps what would fail a test.
type tolerant struct {
	testing.TB
	text strings.Builder
}

func (t *tolerant) Error(args ...any) { fmt.Fprintln(&t.text, args...) }

// explore gives the result, and what a user would be told.
func (s shape) explore(t *testing.T, further ...sim.Option) (check.Result, string) {
	t.Helper()
	if s.options == nil {
		s.options = []sim.Option{sample("web", "")}
	}
	options := []sim.Option{definition(cmp.Or(s.scope, "Namespaced")), sim.Runs(*runs), sim.Seed(*seed)}
	if s.check != "" {
		options = append(options, sim.Report(t.TempDir()))
	}
	told := &tolerant{TB: t}
	return sim.Check(told, s.program, slices.Concat(options, s.options, further)...), told.text.String()
}

func eachShape(t *testing.T, shapes []shape, test func(*testing.T, shape)) {
	for _, s := range shapes {
		if s.quick || *everything {
			t.Run(s.name, func(t *testing.T) { test(t, s) })
		}
	}
}

func (s shape) mustBeCaught(t *testing.T) {
	result, told := s.explore(t)
	t.Log(told)
	if !slices.ContainsFunc(result.Findings, func(f check.Finding) bool {
		return slices.Contains(strings.Fields(s.check), f.Check) && strings.Contains(f.Message, s.says)
	}) {
		t.Errorf("no %s finding says %q", s.check, s.says)
	}
}

func (s shape) mustPass(t *testing.T) {
	if result, told := s.explore(t); !result.AsExpected || result.Totals.Writes == 0 || result.Explored.Stopped != "" {
		t.Errorf("%+v\n%s", result.Totals, told)
	}
}

func TestFaultyOperatorsAreCaught(t *testing.T) {
	eachShape(t, faulty, func(t *testing.T, s shape) { s.mustBeCaught(t) })
}

func TestHealthyOperatorsPass(t *testing.T) {
	eachShape(t, healthy, func(t *testing.T, s shape) { s.mustPass(t) })
}
