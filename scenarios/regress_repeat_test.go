package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/fault"
)

var caseRepeats = flag.Int("repeats", 0, "how often each regression is repeated from one seed, half of that in each of two other processes; with 0, the first two twice")

// repeatedCases cover both kinds of controller, a crash loop, upgrades, conflicts and a kill.
var repeatedCases = []caseRun{
	{scenario: ovirtCase, variant: "buggy", set: map[string]string{"idle": "0s", "machines": "3", "engineLatency": "300ms"}},
	{scenario: kubeletCase, variant: "buggy", set: map[string]string{"idle": "30s"}},
	{scenario: duplicateCase, variant: "upgraded"},
	{scenario: panicCase, variant: "buggy"},
	{scenario: cpmsCase, variant: "buggy"},
	{scenario: gcpCase, variant: "fixed", set: map[string]string{"wait": "10m"}, faults: []fault.Fault{
		{Type: fault.Conflict, Verb: fault.Write, Probability: 0.3},
		{Type: fault.KillAfter, Verb: fault.Write, Nth: 20},
	}},
}

// printHashes, in the environment, makes the test a child that only reports what it sees.
const printHashes = "RECONSIM_TEST_PRINT_HASHES"

func TestOneSeedOneTrace(t *testing.T) {
	cases := repeatedCases
	if *caseRepeats == 0 {
		cases = cases[:2]
	}
	for _, c := range cases {
		t.Run(c.scenario, c.repeats)
	}
}

func (c caseRun) repeats(t *testing.T) {
	c.seed = 7
	each := max(1, *caseRepeats/2)
	if os.Getenv(printHashes) != "" {
		for range each {
			fmt.Println("hash", c.play(t).TraceHash)
		}
		return
	}
	want := c.play(t).TraceHash
	for _, procs := range []string{"1", "2"} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", fmt.Sprintf("-repeats=%d", *caseRepeats))
		child.Env = append(os.Environ(), printHashes+"=1", "GOMAXPROCS="+procs)
		out, err := child.CombinedOutput()
		if same := strings.Count(string(out), "hash "+want); err != nil || same != each {
			t.Errorf("with GOMAXPROCS=%s, %d of %d runs gave %s (%v):\n%s", procs, same, each, want, err, out)
		}
	}
	if c.seed++; c.play(t).TraceHash == want {
		t.Error("another seed gave the same hash")
	}
}
