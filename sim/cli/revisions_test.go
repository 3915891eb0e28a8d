package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// TestRevisionScripts plays those that build a real operator at many commits.
func TestRevisionScripts(t *testing.T) {
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("`make revisions` runs this")
	}
	module, err := filepath.Abs("../internal/engine/binary/testdata/old")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("MODULE", module)
	play(t, "testdata/revisions", "MODULE", "HOME", "GOCACHE", "GOPATH", "GOMODCACHE", "GOPROXY", "GOFLAGS", "XDG_CACHE_HOME", "GOTOOLCHAIN")
}

// gitCommands are for scripts that make a repository.
var gitCommands = map[string]func(*testscript.TestScript, bool, []string){
	// "edit FILE OLD NEW" replaces text.
	"edit": func(ts *testscript.TestScript, _ bool, args []string) {
		text := ts.ReadFile(args[0])
		if !strings.Contains(text, args[1]) {
			ts.Fatalf("%s has no %q", args[0], args[1])
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
	},
	// "commit NAME" commits everything, tags that as NAME, and puts the hash in $NAME.
	"commit": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
		for _, command := range [][]string{{"add", "--all"}, {"commit", "--allow-empty", "-m", args[0]}, {"tag", "-a", args[0], "-m", args[0]}, {"rev-parse", "HEAD"}} {
			ts.Check(ts.Exec("git", append([]string{"-c", "user.name=T", "-c", "user.email=t@example.com"}, command...)...))
		}
		ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
	},
	// "field KEY" puts a text of the JSON that was last printed in $KEY.
	"field": func(ts *testscript.TestScript, _ bool, args []string) {
		var fields map[string]any
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &fields))
		ts.Setenv(args[0], fmt.Sprint(fields[args[0]]))
	},
	// "seeds N COMMAND..." runs a command with each --seed from 1 to N.
	"seeds": func(ts *testscript.TestScript, _ bool, args []string) {
		count, err := strconv.Atoi(args[0])
		ts.Check(err)
		for seed := range count {
			ts.Check(ts.Exec(args[1], slices.Concat(args[2:], []string{fmt.Sprint("--seed=", seed+1)})...))
		}
	},
	"job": job,
}

// "job FILE NAME" runs the commands of a workflow's job as GitHub would, but for the one that installs
// reconsim. A variable that the script has set wins over the workflow's. With "!", a step must fail.
func job(ts *testscript.TestScript, mustFail bool, args []string) {
	var workflow struct {
		Env  map[string]string
		Jobs map[string]struct{ Steps []struct{ If, Run string } }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(args[0])), &workflow))
	for _, name := range slices.Sorted(maps.Keys(workflow.Env)) {
		if ts.Getenv(name) == "" {
			ts.Setenv(name, workflow.Env[name])
		}
	}
	failed, ran := false, false
	for _, step := range workflow.Jobs[args[1]].Steps {
		if step.Run != "" && !strings.HasPrefix(step.Run, "go install ") && (!failed || strings.Contains(step.If, "!cancelled()")) {
			failed, ran = ts.Exec("bash", "-e", "-c", step.Run) != nil || failed, true
		}
	}
	if !ran || failed != mustFail {
		ts.Fatalf("the job ran: %v; it failed: %v", ran, failed)
	}
}
