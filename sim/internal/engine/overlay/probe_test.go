package overlay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// TestExactRuntime compiles the standard library again, so `make exact` runs it and `make test` does not.
func TestExactRuntime(t *testing.T) {
	if os.Getenv("RECONSIM_EXACT") == "" {
		t.Skip("set RECONSIM_EXACT=1 to build in exact mode")
	}
	build, err := Prepare(t.Context(), "", t.Output())
	if err != nil || !build.Exact() {
		t.Fatal(err, build.Fallback)
	}
	probe := filepath.Join(t.TempDir(), "probe")
	if _, err := Output(build.Command(t.Context(), "build", "-o", probe, "./testdata/probe")); err != nil {
		t.Fatal(err)
	}

	const seeds, runsInAProcess = 4, 40
	type run struct {
		Seed int
		Seen map[string][]string
	}
	first, count := map[int]run{}, 0
	// Each process starts at another seed, so each seed is once a first run.
	for i, setting := range []string{"GOGC=100", "GOGC=1", "GOMAXPROCS=8", "GODEBUG=gcstoptheworld=1"} {
		cmd := exec.CommandContext(t.Context(), probe, fmt.Sprint("-first=", i), fmt.Sprint("-seeds=", seeds),
			fmt.Sprint("-runs=", runsInAProcess), fmt.Sprint("-noise=", i == 1 || i == 2))
		cmd.Env = append(os.Environ(), setting)
		out, err := Output(cmd)
		if err != nil {
			t.Fatalf("%s: %v", setting, err)
		}
		for line := range bytes.Lines(out) {
			var r run
			if err := json.Unmarshal(line, &r); err != nil {
				t.Fatal(err)
			}
			if count++; first[r.Seed].Seen == nil {
				first[r.Seed] = r
			}
			for story, want := range first[r.Seed].Seen {
				if got := r.Seen[story]; len(got) == 0 || !slices.Equal(got, want) {
					t.Fatalf("%s, seed %d, %s:\n got %v\nwant %v", setting, r.Seed, story, got, want)
				}
			}
		}
	}
	if count != 4*runsInAProcess {
		t.Fatalf("got %d runs", count)
	}
	for _, story := range []string{"maps", "select", "timers", "random", "mutex", "pointers"} {
		for seed := 1; seed < seeds; seed++ {
			if slices.Equal(first[0].Seen[story], first[seed].Seen[story]) {
				t.Errorf("%s: seeds 0 and %d agree", story, seed)
			}
		}
	}
	draws := first[0].Seen["random"]
	if distinct := slices.Compact(slices.Sorted(slices.Values(draws))); len(distinct) != len(draws) {
		t.Errorf("draws in one instant repeat: %v", draws)
	}
}
