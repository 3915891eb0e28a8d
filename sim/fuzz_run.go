package sim

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/phrase"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/pool"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz"
	"github.com/reconsim/reconsim/sim/internal/search/fuzz/session"
)

// fuzzing is one fuzz target, in one of the several processes that can run it.
type fuzzing struct {
	f        *testing.F
	settings *settings
	target   *fuzz.Target
	call     call
}

// run does what this process was started for. serve makes it a worker of a pool.
func (z fuzzing) run(serve func()) {
	f, target := z.f, z.target
	f.Helper()
	target.Space.Base.Seed, target.Known, target.Code = z.settings.world.Seed, z.settings.check.known, session.CodeFromEnvironment()
	switch sighting, reproducer := os.Getenv(session.SightingVariable), cmp.Or(os.Getenv(repro.ReplayVariable), z.settings.check.reproducer); {
	case pool.Role() == z.call.role():
		serve()
	case sighting != "":
		z.triageFile(sighting)
	case reproducer != "":
		z.replay(reproducer)
	default:
		z.fuzz()
		return
	}
	if !f.Failed() {
		// It is the one way to pass without fuzzing.
		f.SkipNow()
	}
}

func (z fuzzing) fuzz() {
	f, target := z.f, z.target
	f.Helper()
	must(f, target.Survey(f.Context(), target.Runner))
	var journal *fuzz.Journal
	if folder := os.Getenv(session.FolderVariable); folder != "" {
		journal = fuzz.NewJournal(folder, target.Code)
		defer func() { must(f, journal.Flush()) }()
	}
	worker := flag.Lookup("test.fuzzworker").Value.String() == "true"
	if worker {
		// There is a worker for each core, and an input's goroutines only take turns.
		runtime.GOMAXPROCS(1)
		runner.TuneCollector()
	}
	f.Add([]byte{})
	f.Fuzz(func(t *testing.T, data []byte) {
		outcome, err := target.Try(t.Context(), data)
		must(t, err)
		switch failures := outcome.Failures(); {
		case journal != nil:
			must(t, journal.Add(outcome))
		case len(failures) > 0 && worker:
			t.Fatalf("%s: %s\nwith: %s\nRe-run this input, as below, to have it shrunk.",
				failures[0].Check, failures[0].Message, strings.Join(outcome.Plan.Describe(), "; "))
		case len(failures) > 0:
			z.fail(t, session.Sighting{Plan: &outcome.Plan, Finding: &failures[0]})
		case len(outcome.CannotJudge) > 0:
			t.Fatalf("cannot judge: %s\nwith: %s", strings.Join(outcome.CannotJudge, "\n"), cmp.Or(strings.Join(outcome.Plan.Describe(), "; "), "the samples as they are"))
		case len(data) == 0 && len(outcome.Notes) > 0:
			t.Log(strings.Join(outcome.Notes, "\n"))
		}
	})
}

func (z fuzzing) origin() repro.Origin {
	// It is only a hint.
	directory, _ := os.Getwd()
	return repro.Origin{Package: packageUnderTest(), Test: z.call.test, Directory: directory}
}

func (z fuzzing) pool() *pool.Pool {
	return pool.New(pool.Options{Scripts: z.target.Scripts, Role: z.call.role(), Args: z.call.args()})
}

func (z fuzzing) triage(t testing.TB, s session.Sighting) session.Triage {
	t.Helper()
	pool := z.pool()
	defer pool.Close()
	triage, err := z.target.Triage(t.Context(), pool, s, z.origin())
	must(t, err)
	return triage
}

// triageFile answers "reconsim fuzz".
func (z fuzzing) triageFile(path string) {
	var s session.Sighting
	must(z.f, outdir.ReadJSON(path, session.Format, &s))
	must(z.f, session.Write(path+session.TriageSuffix, z.triage(z.f, s)))
}

// fail shrinks a sighting, and fails the test with its reproducer.
func (z fuzzing) fail(t *testing.T, s session.Sighting) {
	t.Helper()
	triage := z.triage(t, s)
	out, finding := reportFolder(t, z.settings.report, true), *triage.Finding
	dir, name := report.Dir(out, z.call.test, filepath.Base(t.Name())), repro.Name(1, finding)
	finding.Reproducer = filepath.Join(dir, name)
	finding.Repeat = z.repeat(finding.Reproducer)
	result := check.Result{Scenario: z.call.test, Variant: filepath.Base(t.Name()), Seed: s.Plan.Seed, Findings: []check.Finding{finding},
		Fuzzed: &check.Fuzzing{Inputs: 1}}
	must(t, report.Save(dir, result, map[string][]byte{name: []byte(triage.Reproducer)}))
	indexReport(t, out)
	t.Errorf("\n%s\n%s", verdict.Text(result), triage.Reproducer)
}

func (z fuzzing) repeat(path string) string {
	return fmt.Sprintf("%s=%s %s %s", repro.ReplayVariable, phrase.ShellWord(path), repeatCommand(z.call.test), packageUnderTest())
}

// replay runs a reproducer here, for debuggers. For "reconsim replay", which needs an answer
// even if the process ends, it uses a worker.
func (z fuzzing) replay(path string) {
	f := z.f
	f.Helper()
	file, err := repro.Read(path)
	must(f, err)
	if path != z.settings.check.reproducer && file.Origin.Test != z.call.test {
		f.Skipf("not fuzzed: %s names a reproducer of another test", repro.ReplayVariable)
	}
	r, job, resultFile := z.target.Runner, runner.Job{Repeat: z.repeat(path)}, os.Getenv(repro.ResultVariable)
	if resultFile != "" {
		pool := z.pool()
		defer pool.Close()
		r = pool
	} else if !z.target.Space.Direct {
		replay(f, file, z.target.Scripts, job, z.settings.report, nil)
		return
	}
	if out := reportFolder(f, z.settings.report, false); out != "" {
		job.Out = report.Dir(out, z.call.test, "replay")
	}
	result, err := file.Replay(f.Context(), r, job, z.target.Script.Files)
	must(f, err)
	if resultFile != "" {
		encoded, err := json.Marshal(result)
		must(f, err)
		must(f, os.WriteFile(resultFile, encoded, 0o600))
	}
	if f.Log("\n" + verdict.TextInFull(result)); !result.AsExpected {
		f.Fail()
	}
}
