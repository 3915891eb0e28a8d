package scenarios_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

var caseSeeds = flag.Uint64("seeds", 0, "how many seeds each regression's fixed variant gets under each fault; with 0, the first two get one")

var fixedCases = []caseRun{
	{scenario: kubeletCase, variant: "fixed"},
	{scenario: ovirtCase, variant: "fixed", set: map[string]string{"idle": "2m"}},
	{scenario: duplicateCase, variant: "fixed"},
	{scenario: panicCase, variant: "fixed"},
	{scenario: cpmsCase, variant: "fixed"},
	{scenario: gcpCase, variant: "fixed", set: map[string]string{"wait": "10m"}},
}

func eachFixedCase(t *testing.T, test func(*testing.T, caseRun)) {
	cases := fixedCases
	if *caseSeeds == 0 {
		cases = cases[:2]
	}
	for _, c := range cases {
		t.Run(c.scenario, func(t *testing.T) { test(t, c) })
	}
}

// survives requires convergence for seed after seed, until the fault has struck in enough of them.
// Some cases write so little that a seed may spare them.
func (c caseRun) survives(t *testing.T, faultFor func(seed uint64) fault.Fault, struck func(*played) bool) {
	t.Helper()
	seeds := max(*caseSeeds, 1)
	for count := uint64(0); count < seeds; {
		if c.seed++; c.seed > 20*seeds {
			t.Fatalf("the fault struck in only %d of %d seeds", count, c.seed)
		}
		f := faultFor(c.seed)
		f.Verb, f.Optional = fault.Write, true
		c.faults = []fault.Fault{f}
		p := c.play(t)
		if !p.AsExpected || !p.Converged {
			t.Errorf("seed %d, with %v: converged is %v\n%s", c.seed, f, p.Converged, p.surprises())
		}
		if struck(p) {
			count++
		}
	}
	t.Logf("the fault struck in %d of %d seeds", seeds, c.seed)
}

func TestFixedSurviveConflicts(t *testing.T) {
	eachFixedCase(t, func(t *testing.T, c caseRun) {
		c.survives(t, func(uint64) fault.Fault { return fault.Fault{Type: fault.Conflict, Probability: 0.3} }, func(p *played) bool {
			if errors := p.where(0, isLoggedError); c.scenario == kubeletCase && len(errors) > 0 {
				t.Errorf("seed %d logged %s", p.Seed, errors[0].Log.Text)
			}
			return len(p.where(0, func(r *trace.Record) bool { return isConflict(r) && r.Request.Fault != 0 })) > 0
		})
	})
}

func TestFixedSurviveAKill(t *testing.T) {
	eachFixedCase(t, func(t *testing.T, c caseRun) {
		writes := c.playAsExpected(t).Totals.Writes
		c.survives(t, func(seed uint64) fault.Fault {
			return fault.Fault{Type: []fault.Type{fault.KillBefore, fault.KillAfter}[seed%2], Nth: 1 + rand.New(rand.NewPCG(seed, 0)).IntN(writes)}
		}, func(p *played) bool {
			return len(p.where(0, func(r *trace.Record) bool { return r.Process != nil && r.Process.Restart })) == 1
		})
	})
}
