package sim

import (
	"context"
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
	"github.com/reconsim/reconsim/sim/internal/output/report"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/internal/run/repro"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/scenario"
	"github.com/reconsim/reconsim/sim/trace"
)

// breakVariable holds a time from a finding's story. A replay calls breakpoint before the
// first reconcile that starts then or later.
const breakVariable = "RECONSIM_BREAK"

// Replay runs the reproducer of a scenario in the test's own process, where debuggers and
// coverage see it. It fails the test on a finding that the scenario does not declare, and
// if the script no longer applies. For the reproducer of a [Check], see [Reproducer].
func Replay(t testing.TB, registry scenario.Registry, path string) check.Result {
	t.Helper()
	file, err := repro.Read(path)
	must(t, err)
	if file.Origin.Test != "" {
		t.Fatalf("sim: %s comes from the test %s; give it to Check, with the option Reproducer", path, file.Origin.Test)
	}
	return replay(t, file, runner.Scenarios(registry), runner.Job{Subject: file.Origin.Subject(path), Repeat: repeatCommand(t.Name())}, "", nil)
}

func replay(t testing.TB, file *repro.File, scripts runner.Scripts, job runner.Job, out string, sinks []trace.Sink) check.Result {
	t.Helper()
	st, err := scripts(job.Subject)
	must(t, err)
	if text := os.Getenv(breakVariable); text != "" {
		at, err := time.ParseDuration(text)
		if err != nil {
			t.Fatalf("sim: %s must be a time from the script, such as 1.204s, not %q", breakVariable, text)
		}
		sinks = append(sinks, breakAt(t, at))
	}
	return replayOn(t, watched{runner.NewLocal(scripts), sinks}, file, st, job, out)
}

func replayOn(t testing.TB, on runner.Runner, file *repro.File, st *script.Script, job runner.Job, out string) check.Result {
	t.Helper()
	if out = reportFolder(t, out, false); out != "" {
		// A folder of its own, since a run clears its folder and the reproducer may lie in the other.
		job.Out = report.Dir(out, st.World.Scenario, st.World.Variant+"-replay")
	}
	result, err := file.Replay(t.Context(), on, job, st.Files)
	must(t, err)
	text := "\n" + verdict.TextInFull(result)
	if out != "" {
		text += indexReport(t, out)
	}
	if path := os.Getenv(repro.ResultVariable); path != "" {
		encoded, err := json.Marshal(result)
		must(t, err)
		must(t, os.WriteFile(path, encoded, 0o600))
	}
	if result.AsExpected {
		t.Log(text)
	} else {
		t.Error(text)
	}
	return result
}

// watched does jobs in this process, and shows them to sinks.
type watched struct {
	*runner.Local
	sinks []trace.Sink
}

func (w watched) Do(_ context.Context, job runner.Job) (runner.Answer, error) {
	answer, _, err := w.run(job)
	return answer, err
}

func (w watched) run(job runner.Job) (runner.Answer, world.Outcome, error) {
	return w.Run(job, func(func() *world.World) trace.Sink { return trace.Tee(w.sinks...) })
}

func breakAt(t testing.TB, at time.Duration) trace.Sink {
	reached := false
	return trace.SinkFunc(func(r *trace.Record) {
		// A script gives its times to the millisecond.
		if p := r.Pass; !reached && p != nil && p.Role == trace.RoleController && r.At >= at-time.Millisecond/2 {
			reached = true
			t.Logf("breakpoint: at %s %s/%s is about to reconcile %s", verdict.Moment(r.At.Seconds()), p.Process, p.Controller, p.Key)
			breakpoint()
		}
	})
}

// breakpoint is where a debugger stops. See docs/explore.md.
//
//go:noinline
func breakpoint() {}
