package sim

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// Run plays steps in a new world, in the test's own process, and returns the verdict.
// It fails the test on a finding that was not expected, and on a run that cannot be judged.
// A script that ends on an action is followed by [World.Settle].
//
// Within steps, package time reads the virtual clock. Runs in one process take turns.
func Run(t testing.TB, steps func(*World), options ...Option) check.Result {
	t.Helper()
	s := settingsOf(options)
	if err := s.validate(); err != nil {
		t.Fatalf("sim: %v", err)
	}
	if s.check.named != "" {
		t.Fatalf("sim: the option %s is for Check; in Run, the script does that", s.check.named)
	}
	given, err := manifest.Load(manifest.Options{}, s.files...)
	if err != nil {
		t.Fatalf("sim: %v", err)
	}
	st := s.bareScript(t.Name())
	st.World.Date, st.Expect = cmp.Or(st.World.Date, given.Date), s.expectations()
	st.Steps = []script.Step{{Number: 1, Action: action(func(inner *world.World) {
		w := &World{t: t, world: inner}
		w.startFrom(given)
		steps(w)
	})}}
	job := runner.Job{Plan: plan.Plan{Seed: s.world.Seed}, Repeat: repeatCommand(t.Name())}
	out := reportFolder(t, s.report, false)
	if out != "" {
		job.Out = report.Dir(out, st.World.Scenario, st.World.Variant)
	}
	answer, _, err := watched{runner.NewLocal(only(st)), s.sinks}.run(job)
	must(t, err)
	if out != "" {
		indexReport(t, out)
	}
	if !answer.Result.AsExpected {
		t.Errorf("\n%s", verdict.Text(answer.Result))
	}
	return answer.Result
}

// An action is a Go function as a step of a script.
type action func(*world.World)

func (a action) Do(w *world.World) error { a(w); return nil }

func only(st *script.Script) runner.Scripts {
	return func(runner.Subject) (*script.Script, error) { return st, nil }
}

// bareScript has all that the options say, but no step.
func (s *settings) bareScript(test string) *script.Script {
	st := &script.Script{World: s.world, Faults: s.faults, Budget: s.judge.Budget, Waivers: s.judge.Waivers, Checks: s.checks}
	st.World.Scenario, st.World.Variant = test, "default"
	return st
}

func (s *settings) expectations() (all []script.Expectation) {
	for _, name := range s.expected {
		all = append(all, script.Expectation{Check: name})
	}
	return all
}

func (s *settings) validate() error {
	for _, name := range s.expected {
		if !slices.Contains(check.Names(), name) && len(s.checks) == 0 {
			return fmt.Errorf("unknown check %q: the checks are %v", name, check.Names())
		}
	}
	for _, waiver := range s.judge.Waivers {
		if err := waiver.Validate(); err != nil {
			return err
		}
	}
	return nil
}

func repeatCommand(test string) string {
	return "go test -run " + phrase.ShellWord(repro.RunPattern(test))
}
