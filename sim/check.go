package sim

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// The default budget of a Check, which comes to about ten seconds unless it has to stretch.
const (
	checkRuns       = 500
	checkFewestRuns = 60
	checkTime       = 7 * time.Second
	checkShortTime  = 2 * time.Second
	checkStretch    = 2 * time.Minute
	checkShrinkTime = 3 * time.Second
)

// The variables that override a Check's own budget and seed, and give it a share of the plans, as a nightly job would.
const (
	timeVariable   = "RECONSIM_TIME"
	seedVariable   = "RECONSIM_SEED"
	shardVariable  = "RECONSIM_SHARD"
	afreshVariable = "RECONSIM_AFRESH"
)

// Check looks for bugs in an operator, with no assertion written. It installs the
// manifests in [Files], starts the program, applies the samples, and then tries faults,
// edits and schedules for about ten seconds. It fails the test on a finding, with the
// shortest script that it can find, a reproducer and a report. It also fails
// it unless the operator is seen at work on each sample. See docs/explore.md.
//
//	sim.Check(t, sim.Manager(scheme, setup), sim.Files("config/crd/bases", "config/samples"))
//
// The runs take place in copies of the test binary, one for each core, which run the test
// again as far as this call. So what precedes the call must be safe to repeat, and the
// test's own variables do not see the runs. A t.Error or t.Fatal in a run is a finding. Calls
// in parallel tests take turns. In a loop, give each call a subtest: otherwise, unless the
// loop is plainly over a list or a count, the runs take place in the test's own process.
func Check(t testing.TB, main Program, options ...Option) check.Result {
	t.Helper()
	s, call := settingsOf(options), nextCall(t)
	if !call.concernsUs() {
		return call.earlierResult(t)
	}
	if len(s.check.known) > 0 {
		t.Fatal("sim: KnownCrash is for fuzz targets; give Check a Waive")
	}
	st, err := s.script(t.Name(), call.number, main)
	must(t, err)
	scripts := only(st)
	call.serveIfWorker(t, scripts)

	origin := repro.Origin{Package: packageUnderTest(), Test: t.Name()}
	// It is only a hint.
	origin.Directory, _ = os.Getwd()
	if call.number > 1 {
		origin.Call = call.number
	}
	repeat := func(path string) string {
		return fmt.Sprintf("%s=%s %s %s", repro.ReplayVariable, phrase.ShellWord(path), repeatCommand(t.Name()), origin.Package)
	}
	if path := cmp.Or(os.Getenv(repro.ReplayVariable), s.check.reproducer); path != "" {
		file, err := repro.Read(path)
		must(t, err)
		if asked := path != s.check.reproducer; asked && (file.Origin.Test != t.Name() || max(file.Origin.Call, 1) != call.number) {
			t.Logf("not checked: %s names a reproducer of another test or call", repro.ReplayVariable)
			return check.Result{AsExpected: true}
		}
		job := runner.Job{Repeat: repeat(path), Real: os.Getenv(repro.RealVariable)}
		if job.Real == "" {
			return replay(t, file, scripts, job, s.report, s.sinks)
		}
		// A worker can open no connection.
		workers, done := call.workers(t, scripts, "")
		defer done()
		return replayOn(t, workers, file, st, job, s.report)
	}
	if len(s.sinks) > 0 {
		t.Fatal("sim: Check runs in other processes, so it takes Trace only with Reproducer; use Checks to watch every run")
	}

	budget, err := s.budget()
	must(t, err)
	return call.explore(t, scripts, runner.Subject{}, budget, s.report, origin, repeat).Result
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("sim: %v", err)
	}
}

func (s *settings) budget() (o explore.Options, err error) {
	o = explore.Options{Seed: s.world.Seed, Runs: s.check.runs, Time: s.check.time, Families: s.check.families, Afresh: os.Getenv(afreshVariable) != ""}
	if o.Runs == 0 && o.Time == 0 {
		o.Stretch = checkStretch
		if o.Runs, o.Time, o.ShrinkTime = checkRuns, checkTime, checkShrinkTime; testing.Short() {
			o.Time = checkShortTime
		} else {
			o.FewestRuns = checkFewestRuns
		}
	}
	if text := os.Getenv(timeVariable); text != "" {
		o.Runs, o.FewestRuns, o.ShrinkTime, o.Stretch = 0, 0, 0, 0
		if o.Time, err = time.ParseDuration(text); err != nil || o.Time <= 0 {
			return o, fmt.Errorf("%s must be a duration such as 10m, not %q", timeVariable, text)
		}
	}
	if text := os.Getenv(seedVariable); text != "" {
		if o.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return o, fmt.Errorf("%s must be a whole number, not %q", seedVariable, text)
		}
	}
	if text := os.Getenv(shardVariable); text != "" {
		if _, err := fmt.Sscanf(text+"\n", "%d/%d\n", &o.Shard, &o.Shards); err != nil || o.Shard < 1 || o.Shard > o.Shards {
			return o, fmt.Errorf("%s must be i/n with i from 1 to n, such as 2/4, not %q", shardVariable, text)
		}
	}
	return o, nil
}

// packageUnderTest gives the import path of the package that this test binary was built for.
func packageUnderTest() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "" {
		return strings.TrimSuffix(info.Path, ".test")
	}
	return "."
}
