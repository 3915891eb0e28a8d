// Package confirm plays "reconsim confirm" on the real control plane, with the bundled scenarios.
package confirm

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim/cli"
	"github.com/reconsim/reconsim/sim/internal/dev/conformance/realcluster"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reconsim": func() { cli.Main(scenarios.Registry()) }})
}

func TestConfirm(t *testing.T) { play(t, "testdata") }

// TestAll has those that take minutes.
func TestAll(t *testing.T) {
	if os.Getenv("RECONSIM_CONFIRM_ALL") == "" {
		t.Skip("run `make confirm-all`")
	}
	play(t, "testdata/all")
}

func play(t *testing.T, dir string) {
	assets := filepath.Dir(realcluster.Program(t, "etcd"))
	binaries, err := filepath.Abs("../../../engine/binary/testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"programs": programs},
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"HOME", "GOCACHE", "GOFLAGS", "XDG_CACHE_HOME", "GOTOOLCHAIN"} {
				env.Setenv(name, os.Getenv(name))
			}
			// The path of a Unix socket must be short.
			scratch, err := os.MkdirTemp("", "")
			env.Defer(func() { _ = os.RemoveAll(scratch) })
			env.Vars = append(env.Vars, "KUBEBUILDER_ASSETS="+assets, "BINARIES="+binaries, "TMPDIR="+scratch)
			return err
		},
	})
}

// "programs N" waits until just that many real programs of this script run. With 0, it does not wait, and their files must have gone.
func programs(ts *testscript.TestScript, _ bool, args []string) {
	ours := filepath.Join(ts.Getenv("TMPDIR"), "reconsim-confirm-")
	for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
		running := 0
		commands, _ := filepath.Glob("/proc/*/cmdline")
		for _, path := range commands {
			if command, _ := os.ReadFile(path); strings.Contains(string(command), ours) {
				running++
			}
		}
		files, _ := filepath.Glob(ours + "*")
		if fmt.Sprint(running) == args[0] && (running > 0 || len(files) == 0) {
			return
		} else if args[0] == "0" || time.Now().After(deadline) {
			ts.Fatalf("%d programs run, with the files %v", running, files)
		}
	}
}
