package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// planShards says what share of an operator's plans one sample takes. All of them would take hours afresh.
const planShards = 40

// plans gives the least gain among the operators. Each sample takes another shard.
func (b *bench) plans() ([]figure, error) {
	families := strings.Join(slices.DeleteFunc(explore.Families(), func(name string) bool { return name == "mixes" || name == "guided" }), ",")
	least := figure{key: "planSpeedup", target: atLeast(4)}
	operators := b.operators
	if len(operators) == 0 {
		operators = []string{""}
	}
	for _, operator := range operators {
		sides, err := interleave(b.samples, settling(operator, families, true), settling(operator, families, false))
		if err != nil {
			return nil, err
		}
		if gain := ratios(sides[0], seconds, sides[1], seconds); least.samples == nil || median(gain) < median(least.samples) {
			least.samples, least.basis = gain, fmt.Sprintf("%s for %.0f runs over %s for %.0f",
				span(sides[0].median(seconds)), sides[0].median(requests), span(sides[1].median(seconds)), sides[1].median(requests))
		}
	}
	return []figure{least}, nil
}

// settling explores one shard after another to its end: of the operator that the arguments of check name, or with none, of Cluster API.
func settling(operator, families string, afresh bool) side {
	sample := 0
	return func() (reading, error) {
		sample++
		shard := fmt.Sprint(sample, "/", planShards)
		results, err := resultsOf(func(out string) *exec.Cmd {
			if operator != "" {
				return ownCommand(slices.Concat([]string{"check"}, strings.Fields(operator),
					[]string{"--shard", shard, "--families", families, "--runs=1000000", "--shrink-time=1ms", "--afresh=" + strconv.FormatBool(afresh), "--out", out})...)
			}
			cmd := goTest("-C", "examples/operators", "./clusterapi", "-run", "SystematicPlans")
			if cmd.Env = append(cmd.Env, "RECONSIM_SHARD="+shard, "RECONSIM_FAMILIES="+families); afresh {
				cmd.Env = append(cmd.Env, "RECONSIM_AFRESH=1")
			}
			return cmd
		})
		if err != nil {
			return reading{}, err
		}
		if c := results[0].Explored; c.Stopped != "" || c.Runs < 2 {
			return reading{}, fmt.Errorf("the shard %s was not explored: %s %q", shard, c.Stopped, results[0].CannotJudge)
		}
		return reading{Seconds: results[0].Explored.SearchSeconds, Requests: float64(results[0].Explored.Runs)}, nil
	}
}

// runsToFind needs one sample, since a budget in runs always tries the same plans.
func (b *bench) runsToFind() ([]figure, error) {
	// A median below this does not hang on how much later the others are found.
	const budget = 60
	results, err := resultsOf(func(string) *exec.Cmd {
		return goTest("./controllers/reported", "-run", "TestBugIsFound", "-all", "-runs", strconv.Itoa(budget))
	})
	if err != nil {
		return nil, err
	}
	flaws, err := resultsOf(func(out string) *exec.Cmd {
		return ownCommand(slices.Concat([]string{"explore", "--variant=buggy", "--runs", strconv.Itoa(budget), "--shrink-time=1ms", "--out", out}, catalogue)...)
	})
	if err != nil {
		return nil, err
	}
	var runs []float64
	for _, r := range slices.Concat(results, flaws) {
		if runs = append(runs, float64(r.Explored.FirstFinding)); r.Explored.FirstFinding == 0 {
			runs[len(runs)-1] = math.Inf(1)
		}
	}
	if math.IsInf(median(runs), 1) {
		return nil, fmt.Errorf("most of the bugs need over %d runs", budget)
	}
	return []figure{{"runsToFind", []float64{median(runs)}, atMost(15), fmt.Sprintf("%d flaws of the catalogue and %d reported bugs", len(flaws), len(results))}}, nil
}

var catalogue = []string{"leak-after-crash", "deaf-predicate", "stale-surplus", "namespace-stuck", "tombstone-panic", "optional-nil", "two-leaders",
	"default-noop", "autoscaler-fight", "lost-finalizer", "slow-recovery", "selector-upgrade", "wrong-arch", "default-recreate", "map-order", "status-timestamp"}

func goTest(args ...string) *exec.Cmd {
	cmd := exec.Command("go", slices.Concat([]string{"test"}, args, []string{"-vet=off", "-count=1", "-timeout=2h"})...)
	cmd.Env = os.Environ()
	return cmd
}

func ownCommand(args ...string) *exec.Cmd {
	self, _ := os.Executable() // With none, the command fails to start.
	cmd := exec.Command(self, args...)
	cmd.Env = append(os.Environ(), cliVariable+"=1")
	return cmd
}

// resultsOf gives the explorations that a command leaves in a new folder. It may fail, as it does when it finds something.
func resultsOf(command func(out string) *exec.Cmd) (results []check.Result, err error) {
	out, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(out)
	cmd := command(out)
	cmd.Env = append(cmd.Env, repro.OutVariable+"="+out)
	_, failure := output(cmd)
	err = filepath.WalkDir(out, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "result.json" {
			return err
		}
		var r check.Result
		text, err := os.ReadFile(path)
		if err = errors.Join(err, json.Unmarshal(text, &r)); r.Explored != nil {
			results = append(results, r)
		}
		return err
	})
	if len(results) == 0 {
		return nil, errors.Join(fmt.Errorf("%s left no result", cmd), failure, err)
	}
	return results, err
}
