// These tests stand apart because "go mod tidy" follows the tests of all that package sim
// imports, and would bring the bundled controllers' dependencies to its users.
package catalogue_test

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

var (
	everything = flag.Bool("all", false, "take every scenario, not only a few")
	runs       = flag.Int("runs", 40, "the runs of each exploration; 0 is the default budget")
	seed       = flag.Uint64("seed", 1, "the seed of each exploration")
	replays    = flag.Int("replays", 3, "how often to replay each reproducer")
)

var (
	flaws = []string{"leak-after-crash", "deaf-predicate", "stale-surplus", "namespace-stuck", "tombstone-panic", "optional-nil", "two-leaders",
		"default-noop", "autoscaler-fight", "lost-finalizer", "slow-recovery", "selector-upgrade", "wrong-arch", "default-recreate", "map-order", "status-timestamp"}
	patterns = []string{"healthy-conflict", "healthy-resync", "healthy-events", "healthy-polling", "healthy-cron", "healthy-leases", "healthy-rollout", "healthy-steps"}

	registry = scenarios.Registry()
	scripts  = runner.Scenarios(registry)
)

// eachScenario takes only the first few names, unless -all is given.
func eachScenario(t *testing.T, names []string, few int, test func(t *testing.T, name string)) {
	if !*everything {
		names = names[:few]
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
}

// exploreScenario fails the test unless the findings are those that the variant declares, down to the kind and field.
func exploreScenario(t *testing.T, name, variant string) check.Result {
	t.Helper()
	return sim.ExploreScenario(t, registry, name, sim.ScenarioOptions{Variant: variant, Seed: *seed, Runs: *runs})
}

func TestEachFlawIsFound(t *testing.T) {
	eachScenario(t, flaws, 1, func(t *testing.T, name string) {
		if len(exploreScenario(t, name, "buggy").Findings) == 0 {
			t.Error("nothing was found")
		}
	})
}

func TestTwinsAndPatternsAreClean(t *testing.T) {
	clean := func(variant string) func(*testing.T, string) {
		return func(t *testing.T, name string) {
			if r := exploreScenario(t, name, variant); len(r.Findings)+len(r.Waived) > 0 || r.Explored.Runs < *runs {
				t.Errorf("want %d runs with no finding, got %s", *runs, verdict.TextInFull(r))
			}
		}
	}
	eachScenario(t, flaws, 1, clean("fixed"))
	eachScenario(t, patterns, 1, clean(""))
}

func TestGeneralChecksAloneFlagTheRegressions(t *testing.T) {
	if !*everything {
		t.Skip("needs -all")
	}
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../../../../scenarios/data")))
	for name, want := range map[string]string{"ovirt-status-loop": check.HotLoop, "kubeletconfig-conflict": check.ConflictStorm, "hive-nil-panic": check.Panic} {
		path := filepath.Join(dir, name+".yaml")
		withoutExpectations(t, path)
		result := sim.RunScenario(t, registry, path, sim.ScenarioOptions{Variant: "buggy"}).Result
		if !slices.Contains(verdict.Checks(verdict.Unexpected(result)), want) {
			t.Errorf("no %s in %s", want, verdict.Text(result))
		}
	}
}

func TestTheRegressionsFixesSurvive(t *testing.T) {
	eachScenario(t, []string{"kubeletconfig-conflict", "ovirt-status-loop", "hive-duplicate-machineset", "gcp-missing-credentials", "hive-nil-panic", "cpms-failure-domains"}, 0,
		func(t *testing.T, name string) {
			o := sim.ScenarioOptions{Variant: "fixed", Seed: *seed, Runs: *runs}
			// Long waits and more of the same objects would only take time.
			o.Set = map[string]map[string]string{"ovirt-status-loop": {"idle": "1m", "machines": "2"}, "gcp-missing-credentials": {"wait": "10m"}}[name]
			sim.ExploreScenario(t, registry, name, o)
		})
}

func withoutExpectations(t *testing.T, path string) {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	var scenario map[string]any
	must(t, yaml.Unmarshal(text, &scenario))
	for _, part := range []map[string]any{scenario, scenario["variants"].(map[string]any)["buggy"].(map[string]any)} {
		for _, key := range []string{"goal", "always", "budget", "expect", "explore", "waive"} {
			delete(part, key)
		}
	}
	scenario["steps"] = slices.DeleteFunc(scenario["steps"].([]any), func(step any) bool { return step.(map[string]any)["expect"] != nil })
	text, err = yaml.Marshal(scenario)
	must(t, err)
	must(t, os.WriteFile(path, text, 0o600))
}

func TestAMixOfThirtyShrinksAndRepeats(t *testing.T) {
	eachScenario(t, flaws, 1, func(t *testing.T, name string) {
		local, subject := runner.NewLocal(scripts), runner.Subject{Scenario: name, Variant: "buggy"}
		s, err := scripts(subject)
		must(t, err)
		x, err := explore.Run(t.Context(), local, s, subject, explore.Options{Runs: 40})
		must(t, err)
		if len(x.Found) == 0 {
			t.Fatal("nothing was found")
		}
		shrunk, err := explore.Shrink(t.Context(), local, s, subject, bury(t, local, subject, x.Found[0], x.Survey), 0)
		must(t, err)
		t.Logf("%s: %s", shrunk.Finding.Check, cmp.Or(strings.Join(shrunk.Plan.Describe(), "; "), "no fault"))
		if n := len(shrunk.Plan.Faults) + len(shrunk.Plan.Lasting); n > 3 {
			t.Errorf("%d faults are left", n)
		}

		stored, err := repro.New(repro.ScenarioOrigin(registry, subject), shrunk.Plan, s.Files, shrunk.Result, shrunk.Finding).Bytes()
		must(t, err)
		file, err := repro.Parse("repro.yaml", stored)
		must(t, err)
		for range *replays {
			result, err := file.Replay(t.Context(), local, runner.Job{Subject: subject}, s.Files)
			must(t, err)
			// Only exact mode repeats the order of a map, or in which two replicas draw their jitter.
			byChance := name == "map-order" || name == "two-leaders"
			if note := result.Notes[0]; note != "the finding repeats, with the same trace" && (!byChance || !strings.HasPrefix(note, "the finding repeats")) {
				t.Fatalf("%s\n%s", verdict.TextInFull(result), stored)
			}
		}
	})
}

// bury gives a run that shows the finding among 30 faults, drawn at random.
func bury(t *testing.T, local runner.Runner, subject runner.Subject, found explore.Found, s *survey.Survey) explore.Found {
	t.Helper()
	if found.Finding.Check == check.OverBudget {
		// A budget is timed from the last fault, so a mix would end the finding and not hide it.
		return found
	}
	random, sites := rand.New(rand.NewPCG(*seed, 0)), slices.Concat(s.Writes, s.Deliveries)
	for range 50 {
		mix := found.Plan.Clone()
		mix.WriteLimit = 0 // Faults break a loop off, so it needs longer to show.
		for len(mix.Faults) < 30 {
			i := random.IntN(len(sites))
			f := sites[i].Aim
			f.Type = []fault.Type{fault.Error, fault.LostReply, fault.Latency}[random.IntN(3)]
			if i >= len(s.Writes) {
				f.Type = fault.WatchLag
			}
			if f.Nth, f.Optional = f.Nth+random.IntN(4), true; f.Type == fault.Latency || f.Type == fault.WatchLag {
				f.Delay = time.Duration(1+random.IntN(50)) * time.Millisecond
			}
			mix.Faults = slices.Insert(mix.Faults, random.IntN(len(mix.Faults)+1), f)
		}
		answer, err := local.Do(t.Context(), runner.Job{Subject: subject, Plan: mix})
		must(t, err)
		for _, f := range answer.Result.Findings {
			if f.Check == found.Finding.Check && f.Expected {
				return explore.Found{Finding: f, Plan: mix, Result: answer.Result}
			}
		}
	}
	t.Fatalf("no mix shows %s", found.Finding.Message)
	return found
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
