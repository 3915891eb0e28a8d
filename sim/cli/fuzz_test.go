package cli_test

import (
	"os"
	"path/filepath"
	"testing"
)

// TestFuzzScripts plays those that build and fuzz a module. One that needs exact mode is a proof of its own.
func TestFuzzScripts(t *testing.T) { playFuzz(t, "testdata/fuzz", "RECONSIM_TOOLS") }

func TestFuzzInExactMode(t *testing.T) { playFuzz(t, "testdata/fuzz/exact", "RECONSIM_EXACT") }

func playFuzz(t *testing.T, dir, variable string) {
	if os.Getenv(variable) == "" {
		t.Skipf("set %s=1", variable)
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("CHECKOUT", checkout)
	play(t, dir, "CHECKOUT", "HOME", "GOCACHE", "GOMODCACHE", "GOPATH", "XDG_CACHE_HOME", "GOTOOLCHAIN")
}
