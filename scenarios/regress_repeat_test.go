package scenarios_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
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
	const seed = 7
	hash := func(c caseRun, seed uint64) string {
		c.seed = seed
		return c.play(t).TraceHash
	}
	cases := repeatedCases
	if *caseRepeats == 0 {
		cases = cases[:2]
	}
	each := max(1, *caseRepeats/2)
	if os.Getenv(printHashes) != "" {
		for range each {
			for _, c := range cases {
				fmt.Printf("hash of %s is %s\n", c.scenario, hash(c, seed))
			}
		}
		return
	}

	want := map[string]string{}
	for _, c := range cases {
		want[c.scenario] = hash(c, seed)
	}
	if c := repeatedCases[1]; hash(c, seed+1) == want[c.scenario] {
		t.Errorf("%s has one hash for two seeds", c.scenario)
	}
	for _, procs := range []string{"1", "2"} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestOneSeedOneTrace$", fmt.Sprintf("-repeats=%d", *caseRepeats))
		child.Env = append(os.Environ(), printHashes+"=1", "GOMAXPROCS="+procs)
		out, err := child.CombinedOutput()
		lines := regexp.MustCompile(`hash of (\S+) is (\S+)`).FindAllStringSubmatch(string(out), -1)
		if err != nil || len(lines) != each*len(cases) {
			t.Fatalf("the child gave %d hashes, and %v:\n%s", len(lines), err, out)
		}
		differing := map[string]int{}
		for _, line := range lines {
			if line[2] != want[line[1]] {
				differing[line[1]]++
			}
		}
		if len(differing) > 0 {
			t.Errorf("with GOMAXPROCS=%s, these had another trace in so many of %d runs: %v", procs, each, differing)
		}
	}
}
