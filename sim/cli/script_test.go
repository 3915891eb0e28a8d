package cli_test

import (
	"errors"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/reconsim/reconsim/sim/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reconsim": func() { cli.Main(registry()) }})
}

// TestScripts plays testdata/*.txtar. Their reconsim has the programs of registry_test.go,
// and bundles testdata/scenarios.
func TestScripts(t *testing.T) { play(t, "testdata") }

// TestToolsScripts plays those that compile Go's runtime anew.
func TestToolsScripts(t *testing.T) {
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("set RECONSIM_TOOLS=1")
	}
	play(t, "testdata/tools", "HOME", "GOCACHE", "XDG_CACHE_HOME", "GOTOOLCHAIN")
}

func play(t *testing.T, dir string, inherited ...string) {
	commands := maps.Clone(gitCommands)
	commands["exit"], commands["await"] = exit, await
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireExplicitExec: true,
		Cmds: commands,
		// [proof] marks the lines that take too long for CI.
		Condition: func(name string) (bool, error) { return name == "proof" && os.Getenv("RECONSIM_PROOF") != "", nil },
		Setup: func(env *testscript.Env) error {
			for _, name := range inherited {
				env.Setenv(name, os.Getenv(name))
			}
			return nil
		},
	})
}

// "exit N COMMAND..." is exec, for a command that must end with that code.
func exit(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = failure.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}

// "await FILE [TEXT]" waits for a command in the background to write the file, with the text in it.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if data, err := os.ReadFile(ts.MkAbs(args[0])); err == nil && strings.Contains(string(data), strings.Join(args[1:], " ")) {
			return
		}
	}
	ts.Fatalf("%s did not appear", args[0])
}
