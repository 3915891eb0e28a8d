package sim

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/search/explore"
)

// counterFolder is where the workers of one exploration leave Go's coverage counters as they end.
// It is empty without "go test -cover".
type counterFolder string

const counterFlag = "test.gocoverdir"

func newCounterFolder(t testing.TB) counterFolder {
	if testing.CoverMode() == "" {
		return ""
	}
	return counterFolder(t.TempDir())
}

func (c counterFolder) args() []string {
	if c == "" {
		return nil
	}
	return []string{"-" + counterFlag + "=" + string(c)}
}

// report enters in x what its workers reached, once they have ended, and adds that to the test's own coverage.
func (c counterFolder) report(t testing.TB, x *explore.Exploration) {
	t.Helper()
	left, _ := os.ReadDir(string(c))
	if len(left) == 0 {
		return
	}
	if own := flag.Lookup(counterFlag).Value.String(); own != "" {
		for _, file := range left {
			counts, err := os.ReadFile(filepath.Join(string(c), file.Name()))
			must(t, err)
			must(t, os.WriteFile(filepath.Join(own, file.Name()), counts, 0o600))
		}
	}
	if x.Result.Code != nil {
		return
	}
	// A test binary that runs no test still sums up the counters in its folder.
	executable, err := os.Executable()
	must(t, err)
	path := filepath.Join(t.TempDir(), cover.ProfileFile)
	if err = exec.CommandContext(t.Context(), executable, append(c.args(), "-test.run=^$", "-test.coverprofile="+path)...).Run(); err == nil {
		x.Profile, err = os.ReadFile(path)
	}
	if err == nil {
		x.Result.Code, err = cover.Read(t.Context(), "", x.Profile)
	}
	if err != nil {
		x.Result.Notes = append(x.Result.Notes, "the lines that no run reached are not known: "+err.Error())
	}
}
