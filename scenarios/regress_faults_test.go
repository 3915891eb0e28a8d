package scenarios_test

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

var caseSeeds = flag.Uint64("seeds", 1, "how many seeds each regression's fixed variant gets under each fault")

var fixedCases = []caseRun{
	{scenario: ovirtCase, variant: "fixed", set: map[string]string{"idle": "2m"}},
	{scenario: kubeletCase, variant: "fixed"},
	{scenario: duplicateCase, variant: "fixed"},
	{scenario: panicCase, variant: "fixed"},
	{scenario: cpmsCase, variant: "fixed"},
	{scenario: gcpCase, variant: "fixed", set: map[string]string{"wait": "10m"}},
}

func wantConverged(t *testing.T, c caseRun) *played {
	t.Helper()
	p := c.playAsExpected(t)
	if !p.Converged {
		t.Errorf("%+v did not converge", c)
	}
	return p
}

func TestFixedSurviveConflicts(t *testing.T) {
	for _, c := range fixedCases {
		t.Run(c.scenario, func(t *testing.T) {
			// Some cases write so little that a seed may spare them all. Those seeds do not count.
			c.faults = []fault.Fault{{Type: fault.Conflict, Verb: fault.Write, Probability: 0.3, Optional: true}}
			for struck := uint64(0); struck < *caseSeeds; {
				if c.seed++; c.seed > 20**caseSeeds {
					t.Fatalf("only %d of %d seeds gave a conflict", struck, c.seed)
				}
				p := wantConverged(t, c)
				if len(p.where(0, func(r *trace.Record) bool { return isConflict(r) && r.Request.Fault != 0 })) > 0 {
					struck++
				}
				if errors := p.where(0, isLoggedError); c.scenario == kubeletCase && len(errors) > 0 {
					t.Errorf("seed %d logged %s", c.seed, errors[0].Log.Text)
				}
			}
		})
	}
}

func TestFixedSurviveAKill(t *testing.T) {
	for _, c := range fixedCases {
		t.Run(c.scenario, func(t *testing.T) {
			for c.seed = 1; c.seed <= *caseSeeds; c.seed++ {
				c.faults = nil
				writes := wantConverged(t, c).Totals.Writes
				draw := rand.New(rand.NewPCG(c.seed, 0))
				kill := []fault.Type{fault.KillBefore, fault.KillAfter}[c.seed%2]
				c.faults = []fault.Fault{{Type: kill, Verb: fault.Write, Nth: 1 + draw.IntN(writes)}}
				if len(wantConverged(t, c).where(0, func(r *trace.Record) bool { return r.Process != nil && r.Process.Restart })) != 1 {
					t.Errorf("%+v did not restart one process", c)
				}
			}
		})
	}
}
