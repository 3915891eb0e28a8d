package binary_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/cli"
	"github.com/reconsim/reconsim/sim/scenario"
)

// asCommand makes a copy of the test binary the reconsim command.
const asCommand = "TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		cli.Main(scenario.Registry{})
	}
	m.Run()
}

func reconsim(t *testing.T, wantExit int, args ...string) (result check.Result, stderr string) {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(os.Args[0], append(args, "--format=json", "--out="+t.TempDir())...)
	cmd.Env, cmd.Stderr = append(os.Environ(), asCommand+"=1"), &complaints
	out, _ := cmd.Output()
	if err := json.Unmarshal(out, &result); err != nil || cmd.ProcessState.ExitCode() != wantExit {
		t.Fatalf("%v: %v, %v\n%s\n%s", args, cmd.ProcessState, err, &complaints, out)
	}
	return result, complaints.String()
}

func TestCheckPassesSoundOperators(t *testing.T) {
	needsBuilds(t)
	// Its own Deployment never gets its certificate, which must keep no end from being compared.
	result, _ := reconsim(t, 0, "check", "testdata/current", "--runs=30")
	if slices.ContainsFunc(result.Excused, func(e check.Excuse) bool { return strings.Contains(e.Reason, "not compared") }) {
		t.Errorf("got %+v", result.Excused)
	}
	reconsim(t, 0, "check", "testdata/old", "--runs=30")
}

func TestCheckFindsPlantedBugsAndReplaysThem(t *testing.T) {
	needsBuilds(t)
	for flaw, want := range map[string]string{"status-loop": check.HotLoop, "no-owns": check.LostWakeup, "memory": check.Diverged} {
		t.Run(flaw, func(t *testing.T) {
			result, _ := reconsim(t, 1, "check", "testdata/current", "--env=FLAW="+flaw, "--runs=20")
			n := slices.IndexFunc(result.Findings, func(f check.Finding) bool { return f.Check == want })
			if n < 0 {
				t.Fatalf("no %s among %+v", want, result.Findings)
			}
			reproducer := strings.Trim(strings.Fields(result.Findings[n].Repeat)[2], "'")
			replayed, printed := reconsim(t, 1, "replay", reproducer, "--break=0s")
			contains(t, strings.Join(replayed.Notes, "\n"), "the finding repeats, with the same trace")
			contains(t, printed, "dlv attach")
		})
	}
}
