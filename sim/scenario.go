package sim

import (
	"cmp"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
	"github.com/reconsim/reconsim/sim/scenario"
	"github.com/reconsim/reconsim/sim/trace"
)

// ScenarioOptions choose one run of a scenario.
type ScenarioOptions struct {
	// Variant defaults to the first.
	Variant string
	// Seed defaults to 1.
	Seed uint64
	// Set overrides parameters, as --set does.
	Set map[string]string
	// Faults are injected at the start, after the scenario's own.
	Faults []fault.Fault
	// Sink, if set, gets each record as it is made. Only [RunScenario] takes one.
	Sink trace.Sink
	// Report, if set, is the folder for the report and the reproducers. Only [ExploreScenario] takes one.
	Report string
	// Runs and Time are the budget of [ExploreScenario], as the options of those names are for [Check].
	Runs int
	Time time.Duration
}

// A ScenarioRun is what came of [RunScenario].
type ScenarioRun struct {
	Result check.Result
	// Objects is the end state by cluster, Secret values included. Never modify it.
	Objects map[string][]map[string]any
}

// RunScenario runs a bundled scenario or a file in the test's own process. It fails the
// test only on bad input: the verdict is in Result.AsExpected.
func RunScenario(t testing.TB, registry scenario.Registry, nameOrFile string, o ScenarioOptions) ScenarioRun {
	t.Helper()
	if o.Report != "" {
		t.Fatal("sim: RunScenario writes no report; use \"reconsim run\"")
	}
	local := watched{Local: runner.NewLocal(runner.Scenarios(registry))}
	if o.Sink != nil {
		local.sinks = []trace.Sink{o.Sink}
	}
	answer, outcome, err := local.run(runner.Job{Subject: runner.Subject{Scenario: nameOrFile, Variant: o.Variant, Set: o.Set},
		Plan: plan.Plan{Seed: cmp.Or(o.Seed, 1), Faults: o.Faults}, Repeat: repeatCommand(t.Name())})
	must(t, err)
	return ScenarioRun{answer.Result, outcome.Objects}
}

// ExploreScenario is "reconsim explore" for one variant. It runs in copies of the test
// binary as [Check] does, and fails the test unless the findings are the declared ones.
func ExploreScenario(t testing.TB, registry scenario.Registry, nameOrFile string, o ScenarioOptions) check.Result {
	t.Helper()
	call := nextCall(t)
	if !call.concernsUs() {
		return call.earlierResult(t)
	}
	if o.Sink != nil || len(o.Faults) > 0 {
		t.Fatal("sim: ExploreScenario runs in other processes and chooses its own faults, so it takes no Sink or Faults")
	}
	scripts := runner.Scenarios(registry)
	call.serveIfWorker(t, scripts)
	subject := runner.Subject{Scenario: nameOrFile, Variant: o.Variant, Set: o.Set}
	budget := explore.Options{Seed: o.Seed, Runs: o.Runs, Time: o.Time}
	return call.explore(t, scripts, subject, budget, o.Report, repro.ScenarioOrigin(registry, subject),
		func(path string) string { return "reconsim replay " + phrase.ShellWord(path) }).Result
}
