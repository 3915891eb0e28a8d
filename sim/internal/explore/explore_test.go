package explore_test

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/explore"
	"github.com/reconsim/reconsim/sim/internal/report"
	"github.com/reconsim/reconsim/sim/internal/repro"
	"github.com/reconsim/reconsim/sim/internal/runner"
	"github.com/reconsim/reconsim/sim/internal/verdict"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

var leaking = runner.Subject{Scenario: "leak-after-crash", Variant: "buggy"}

func exploreHere(ctx context.Context, t *testing.T, r runner.Runner, subject runner.Subject, o explore.Options) *explore.Exploration {
	t.Helper()
	s, err := stories(subject)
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
	p := &planner{Runner: runner.NewLocal(stories)}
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
	local := runner.NewLocal(stories)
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

// onNewImage is an operator that does harm when its image is edited.
func onNewImage(harm func()) shape {
	return shape{check: check.Panic, program: operator(wanted(func(_ context.Context, _ client.Client, w *Widget) error {
		if w.Spec.Image != "web:1" {
			harm()
		}
		return nil
	}))}
}

func TestAWorkerThatDiesGivesAFinding(t *testing.T) {
	for says, harm := range map[string]func(){
		"os.Exit(3)":      func() { os.Exit(3) },
		"explore_test.go": func() { go func() { panic("astray") }() },
	} {
		t.Run(says, func(t *testing.T) {
			result, told := onNewImage(harm).explore(t, sim.Runs(6))
			if len(result.Findings) != 1 || result.Findings[0].Check != check.Panic || !strings.Contains(result.Findings[0].Message, says) || result.Explored.Runs != 6 {
				t.Error(told)
			}
		})
	}
}

var tokens chan struct{}

func TestAChannelFromAnEarlierRunCannotBeJudged(t *testing.T) {
	result, told := shape{check: check.Panic, program: operator(wanted(func(context.Context, client.Client, *Widget) error {
		if tokens == nil {
			tokens = make(chan struct{}, 1)
		}
		tokens <- struct{}{}
		<-tokens
		return nil
	}))}.explore(t)
	t.Log(told)
	if len(result.Findings) > 0 || len(result.CannotJudge) != 1 || !strings.Contains(told, "explore_test.go:") || !strings.Contains(told, "set-up function") {
		t.Fail()
	}
}

func TestAFindingThatHangsOnChanceIsLabelled(t *testing.T) {
	result, told := shape{check: check.NotIdempotent, program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Status.ID = strings.Join(slices.Collect(maps.Keys(w.Spec.Env)), ","); w.Status.Revision < 3 {
			w.Status.Revision++
			return c.Status().Update(ctx, w)
		}
		panic("the third revision")
	})), options: []sim.Option{sample("web", "env: {a: a, b: b, c: c, d: d, e: e, f: f, g: g, h: h, i: i, j: j, k: k, l: l}")}}.explore(t)
	if len(result.Findings) != 1 || !strings.Contains(told, "first differ at event") || !strings.Contains(told, "exact mode") {
		t.Error(told)
	}
}
