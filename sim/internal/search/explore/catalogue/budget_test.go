package catalogue_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

var leaking = runner.Subject{Scenario: "leak-after-crash", Variant: "buggy"}

func exploreHere(ctx context.Context, t *testing.T, r runner.Runner, subject runner.Subject, o explore.Options) *explore.Exploration {
	t.Helper()
	s, err := scripts(subject)
	must(t, err)
	x, err := explore.Run(ctx, r, s, subject, o)
	must(t, err)
	return x
}

// A planner plays only the plain run, and notes the plans of the others.
type planner struct {
	runner.Runner
	plans []string
}

func (p *planner) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	if job.Probes == 0 {
		return p.Runner.Do(ctx, job)
	}
	encoded, err := json.Marshal(job.Plan)
	p.plans = append(p.plans, string(encoded))
	return runner.Answer{}, err
}

// systematic gives the plans that an exploration tries, apart from its random mixes.
func systematic(t *testing.T, o explore.Options) (plans []string, count int) {
	p := &planner{Runner: runner.NewLocal(scripts)}
	o.Runs = 300
	for _, f := range exploreHere(t.Context(), t, p, leaking, o).Result.Explored.Families {
		if f.Name != "random mixes" {
			count += f.Runs
		}
	}
	return p.plans, count
}

func TestOneSeedTriesTheSamePlans(t *testing.T) {
	first, _ := systematic(t, explore.Options{Seed: 5})
	again, _ := systematic(t, explore.Options{Seed: 5})
	other, _ := systematic(t, explore.Options{Seed: 6})
	if len(first) != 299 || !slices.Equal(first, again) || slices.Equal(first, other) {
		t.Errorf("got %d, %d and %d plans", len(first), len(again), len(other))
	}
}

func TestShardsShareOutThePlans(t *testing.T) {
	whole, count := systematic(t, explore.Options{})
	missing, total := map[string]bool{}, 0
	// The mixes begin only after these.
	for _, p := range whole[:30] {
		missing[p] = true
	}
	for shard := 1; shard <= 3; shard++ {
		plans, n := systematic(t, explore.Options{Shard: shard, Shards: 3})
		maps.DeleteFunc(missing, func(p string, _ bool) bool { return slices.Contains(plans, p) })
		total += n
	}
	if len(missing) > 0 || total != count {
		t.Errorf("the shards try %d plans of %d, and miss %v", total, count, missing)
	}
}

func TestAnInterruptKeepsWhatWasFound(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	local := runner.NewLocal(scripts)
	x := exploreHere(ctx, t, local, leaking, explore.Options{Runs: 1000, Progress: func(_, findings int, _ string) {
		if findings > 0 {
			interrupt()
		}
	}})
	must(t, x.Save(ctx, local, t.TempDir(), repro.ScenarioOrigin(registry, leaking), report.Options{}, strings.Clone))
	if r := x.Result; r.AsExpected || len(r.Findings) == 0 || r.Explored.Runs > 100 || !strings.Contains(r.Findings[0].Unrepeatable, "interrupted") {
		t.Fatal(verdict.TextInFull(r))
	}

	file, err := repro.Read(x.Result.Findings[0].Reproducer)
	must(t, err)
	for variant, want := range map[string]string{"buggy": "the finding repeats", "fixed": "the bug is gone"} {
		result, err := file.Replay(t.Context(), local, runner.Job{Subject: runner.Subject{Scenario: leaking.Scenario, Variant: variant}}, nil)
		if must(t, err); !strings.Contains(verdict.Text(result), want) {
			t.Errorf("want %q in %s", want, verdict.Text(result))
		}
	}
	file.Faults[0].Nth = 99
	result, err := file.Replay(t.Context(), local, runner.Job{Subject: leaking}, nil)
	if must(t, err); verdict.Of(result) != verdict.Unjudged || !strings.Contains(result.CannotJudge[0], "no longer applies") {
		t.Error(verdict.Text(result))
	}
}
