//go:build unix

package cli_test

import (
	"encoding/json"
	"errors"
	"flag"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/outdir"
)

var kills = flag.Int("kills", 0, "how often to kill each command that writes; 0 kills the first three twice")

// Each of these replaces some of what the others, or it itself with another seed, left in the folder.
var writingCommands = []string{
	"run notes --variant fixed",
	"explore children --runs 6",
	"sweep notes --variant fixed --vary count=1,2 --seeds 1",
	"replay ../repro.yaml",
	"merge ../explored",
	"merge ../swept",
	"compare ../swept ../swept",
	"check ../project --runs 6",
}

func TestAKilledCommandLosesNoResult(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	command := func(dir, line string) *exec.Cmd {
		cmd := exec.Command("reconsim", strings.Fields(line)...)
		cmd.Dir, cmd.Env = filepath.Join(home, dir), append(os.Environ(), "GOMAXPROCS=1")
		succeed(t, os.MkdirAll(cmd.Dir, 0o755))
		return cmd
	}
	finish := func(dir, line string) time.Duration {
		cmd, began := command(dir, line), time.Now()
		if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() > 1 || cmd.ProcessState.ExitCode() < 0 {
			t.Fatalf("reconsim %s: %s", line, output)
		}
		return time.Since(began)
	}
	commands, rounds := writingCommands[:3], 2
	if *kills > 0 {
		commands, rounds = writingCommands, *kills
		finish(".", "explore children --runs 6 --shard 1/1 --out explored")
		finish(".", "sweep notes --variant fixed --seeds 1 --seed 9 --shard 1/1 --out swept")
		succeed(t, os.Mkdir(filepath.Join(home, "project"), 0o755))
		succeed(t, os.WriteFile(filepath.Join(home, "project", "reconsim.yaml"), []byte(filesIn(t, "testdata/scenarios")["children.yaml"]), 0o644))
		finish(".", "run children --out ran")
		succeed(t, os.Rename(filepath.Join(home, "ran/children/buggy/repro.yaml"), filepath.Join(home, "repro.yaml")))
	}
	var took []time.Duration
	for _, line := range commands {
		took = append(took, finish("earlier", line+" --out ."))
	}
	earlier := filesIn(t, filepath.Join(home, "earlier"))

	random := rand.New(rand.NewPCG(1, 1))
	for i, line := range commands {
		for range rounds {
			out := filepath.Join(home, "killed")
			succeed(t, os.RemoveAll(out))
			succeed(t, os.CopyFS(out, os.DirFS(filepath.Join(home, "earlier"))))
			cmd, share := command("killed", line+" --seed 2 --out ."), random.Float64()
			// A command writes little while it starts, so the later instants are the likelier.
			killAfter(t, cmd, time.Duration((1-share*share)*float64(took[i])))
			if wantNothingLost(t, earlier, out); t.Failed() {
				t.Fatalf("after a kill of reconsim %s", line)
			}
		}
		if i == 0 || *kills > 0 { // what a kill left is in no later command's way
			finish("killed", line+" --out .")
		}
	}
}

// killAfter starts a command, kills it, and waits until its workers have gone too.
func killAfter(t *testing.T, cmd *exec.Cmd, delay time.Duration) {
	t.Helper()
	// The workers inherit this pipe, above the descriptors that they use, so it ends when the last of them does.
	gone, held, err := os.Pipe()
	succeed(t, err)
	defer gone.Close()
	cmd.ExtraFiles = append(make([]*os.File, 10), held)
	succeed(t, errors.Join(cmd.Start(), held.Close()))
	time.Sleep(delay)
	_ = cmd.Process.Kill() // it may have ended
	_ = cmd.Wait()
	_, err = io.ReadAll(gone)
	succeed(t, err)
}

// wantNothingLost holds each earlier result to be as it was, or to have a whole one in its place.
func wantNothingLost(t *testing.T, earlier map[string]string, out string) {
	t.Helper()
	entries, err := outdir.Results(out)
	succeed(t, err)
	now := filesIn(t, out)
	var replaced []string
	for _, entry := range entries {
		var result check.Result
		name := filepath.Join(entry.Dir, outdir.ResultFile)
		if json.Unmarshal([]byte(now[name]), &result) != nil || now[name] == earlier[name] {
			continue
		}
		replaced = append(replaced, entry.Dir)
		if trace := filepath.Join(entry.Dir, "trace.jsonl"); now[trace] != "" && now[trace] == earlier[trace] && result.Seed == 2 {
			t.Errorf("%s is new, and its trace is not", name)
		}
		for _, f := range result.Findings {
			if f.Reproducer != "" && now[filepath.Clean(f.Reproducer)] == "" {
				t.Errorf("%s names %s, which is not there", name, f.Reproducer)
			}
		}
	}
	for name, text := range earlier {
		got, there := now[name]
		inRun := func(dir string) bool { return strings.HasPrefix(name, dir+"/") }
		switch base := filepath.Base(name); {
		case there && got == text:
		case name == "sweep.json" || name == "sweep.csv":
			if !slices.Contains(slices.Collect(maps.Values(now)), text) && !strings.Contains(got, `"seed":9`) && !strings.Contains(got, ",9,") {
				t.Errorf("the runs of %s are lost", name)
			}
		case !there && (strings.HasPrefix(base, "repro") || !slices.ContainsFunc(replaced, inRun)):
			t.Errorf("%s is lost", name)
		case there && strings.Count(name, "/") > 1 && base != outdir.Ledger && !slices.ContainsFunc(replaced, inRun):
			t.Errorf("%s has changed, and its result has not", name)
		case there && !isWhole(name, got):
			t.Errorf("%s is cut off", name)
		}
	}
}

func isWhole(name, text string) bool {
	end, known := map[string]string{".html": "</html>", ".svg": "</svg>", ".xml": "</testsuites>", ".om": "# EOF", ".json": "}", ".jsonl": "}"}[filepath.Ext(name)]
	return known && strings.HasSuffix(strings.TrimSpace(text), end) || !known && (strings.HasSuffix(text, "\n") || filepath.Ext(name) == ".gz")
}

func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	succeed(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err != nil || e.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(data)
		return err
	}))
	return files
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
