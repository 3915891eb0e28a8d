package script

import (
	"slices"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

var loop = check.Finding{Check: check.HotLoop, Message: "it wakes itself", Fields: []string{"status.conditions[Ready].message"},
	Object: trace.Ref{Group: "example.com", Kind: "Lamp", Namespace: "work", Name: "desk"}}

func TestAnExpectationMatchesByEachFieldThatIsSet(t *testing.T) {
	for e, want := range map[Expectation]bool{
		{Check: check.HotLoop}: true,
		{Check: check.HotLoop, Kind: "Lamp", Name: "desk", Field: "status", Contains: "wakes"}: true,
		{Check: check.HotLoop, Kind: "Lamp.example.com", Name: "work/desk"}:                    true,
		{Check: check.Fight}:                           false,
		{Check: check.HotLoop, Kind: "Lamp.other.com"}: false,
		{Check: check.HotLoop, Name: "home/desk"}:      false,
		{Check: check.HotLoop, Field: "spec"}:          false,
		{Check: check.HotLoop, Contains: "sleeps"}:     false,
	} {
		if e.Matches(loop) != want {
			t.Errorf("%v: want %v", e, want)
		}
	}
}

func TestGrade(t *testing.T) {
	loops := []Expectation{{Check: check.HotLoop, Kind: "Lamp"}}
	for name, c := range map[string]struct {
		result            check.Result
		required, allowed []Expectation
		asExpected        bool
		missing           []string
	}{
		"clean":               {asExpected: true},
		"unexpected":          {result: check.Result{Findings: []check.Finding{loop}}},
		"required, and there": {result: check.Result{Findings: []check.Finding{loop}}, required: loops, asExpected: true},
		"required, and not":   {required: loops, missing: []string{"hot-loop on Lamp"}},
		"allowed, and there":  {result: check.Result{Findings: []check.Finding{loop}}, allowed: loops, asExpected: true},
		"allowed, and not":    {allowed: loops, asExpected: true},
		"not judged":          {result: check.Result{CannotJudge: []string{"it dials"}}},
	} {
		if Grade(&c.result, c.required, c.allowed); c.result.AsExpected != c.asExpected || !slices.Equal(c.result.Missing, c.missing) {
			t.Errorf("%s: got %+v", name, c.result)
		}
	}
}
