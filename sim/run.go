package sim

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/trace"
)

// Run plays script in a new world, in the test's own process, and returns the verdict.
// It fails the test on a finding that was not expected, and on a run that cannot be judged.
// A script that ends on an action is followed by [World.Settle].
//
// Within script, package time reads the virtual clock. Runs in one process take turns.
func Run(t testing.TB, script func(*World), options ...Option) check.Result {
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
	s.world.Date = cmp.Or(s.world.Date, given.Date)
	s.world.Scenario, s.world.Variant = t.Name(), "default"
	for _, newCheck := range s.checks {
		s.judge.Extra = append(s.judge.Extra, newCheck())
	}
	verdicts := judge.New(s.judge)
	sinks := append([]trace.Sink{verdicts}, s.sinks...)
	var files *report.Run
	if s.report = cmp.Or(os.Getenv(repro.OutVariable), s.report); s.report != "" {
		files = s.beginReport(t)
		defer files.Abandon()
		sinks = append(sinks, files)
	}
	s.world.Sink = trace.Tee(sinks...)

	began := time.Now()
	outcome, err := world.Run(s.world, func(inner *world.World) error {
		w := &World{t: t, world: inner}
		w.Inject(s.faults...)
		w.startFrom(given)
		script(w)
		return nil
	})
	if err != nil {
		t.Fatalf("sim: %v", err)
	}
	result := verdicts.Result()
	result.TraceHash, result.WallSeconds = outcome.TraceHash, time.Since(began).Seconds()
	s.compare(&result, t.Name())
	if files != nil {
		if err = files.Finish(result, outcome.Objects, outcome.Scrub); err == nil {
			err = report.Index(s.report, report.Options{})
		}
		if err != nil {
			t.Errorf("sim: %v", err)
		}
	}
	if !result.AsExpected {
		t.Errorf("\n%s", outcome.Scrub(verdict.Text(result)))
	}
	return result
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

func (s *settings) beginReport(t testing.TB) *report.Run {
	t.Helper()
	if err := report.Prepare(s.report); err != nil {
		t.Fatalf("sim: %v", err)
	}
	files, err := report.Begin(report.Dir(s.report, s.world.Scenario, s.world.Variant), report.Options{})
	if err != nil {
		t.Fatalf("sim: %v", err)
	}
	return files
}

// compare sets the findings against the expected ones.
func (s *settings) compare(result *check.Result, test string) {
	result.AsExpected = len(result.CannotJudge) == 0
	for n := range result.Findings {
		f := &result.Findings[n]
		f.Expected, f.Repeat = slices.Contains(s.expected, f.Check), repeatCommand(test)
		result.AsExpected = result.AsExpected && f.Expected
	}
	for _, name := range s.expected {
		if !slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Check == name }) {
			result.Missing, result.AsExpected = append(result.Missing, name), false
		}
	}
}

func repeatCommand(test string) string {
	return "go test -run " + phrase.ShellWord(repro.RunPattern(test))
}
