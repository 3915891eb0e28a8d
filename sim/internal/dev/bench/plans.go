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

// planShards says what share of an operator's plans one run takes. All of them would take hours afresh.
const planShards = 40

// plans gives the least gain among the operators. Each run takes another shard.
func (b *bench) plans() ([]figure, error) {
	least := figure{key: "planSpeedup", value: math.Inf(1), target: atLeast(4)}
	var parts []string
	for _, operator := range b.operators {
		sides, err := inTurn(b.settling(operator, true), b.settling(operator, false))
		if err != nil {
			return nil, err
		}
		afresh, shared, name := sides[0], sides[1], "Cluster API"
		if arguments := strings.Fields(operator); len(arguments) > 0 {
			name = filepath.Base(arguments[0])
		}
		least.value = min(least.value, afresh.Seconds/shared.Seconds)
		parts = append(parts, fmt.Sprintf("%s: %s for %.0f plans over %s for %.0f", name, span(afresh.Seconds), afresh.Requests, span(shared.Seconds), shared.Requests))
	}
	least.basis = strings.Join(parts, "; ")
	return []figure{least}, nil
}

// settling explores a shard to its end: of the operator that the arguments of check name, or with none, of Cluster API.
func (b *bench) settling(operator string, afresh bool) side {
	families := strings.Join(slices.DeleteFunc(explore.Families(), func(name string) bool { return name == "mixes" || name == "guided" }), ",")
	shard, test := fmt.Sprint(b.run, "/", planShards), filepath.Join(b.scratch, "clusterapi.test")
	return func() (reading, error) {
		if operator == "" {
			if _, err := output(exec.Command("go", "test", "-C", clusterAPI, "-c", "-vet=off", "-o", test)); err != nil {
				return reading{}, err
			}
		}
		results, err := resultsOf(func(out string) *exec.Cmd {
			if operator != "" {
				return ownCommand(slices.Concat([]string{"check"}, strings.Fields(operator),
					[]string{"--shard", shard, "--families", families, "--runs=1000000", "--shrink-time=1ms", "--afresh=" + strconv.FormatBool(afresh), "--out", out})...)
			}
			cmd := exec.Command(test, "-test.run=SystematicPlans")
			if cmd.Dir, cmd.Env = clusterAPI, append(os.Environ(), "RECONSIM_SHARD="+shard, "RECONSIM_FAMILIES="+families); afresh {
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

const clusterAPI = "examples/operators/clusterapi"

// runsToFind is the same on any machine, since a budget in runs always tries the same plans.
func (b *bench) runsToFind() ([]figure, error) {
	// A median below this does not hang on how much later the others are found.
	const budget = 30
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
	return []figure{{"runsToFind", median(runs), atMost(15), fmt.Sprintf("%d flaws of the catalogue and %d reported bugs", len(flaws), len(results))}}, nil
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
