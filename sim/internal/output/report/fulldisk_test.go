//go:build linux || darwin

package report_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/output/report"
)

// A limit on the size of files fails a write halfway, as a full disk does. It binds the
// whole process, so the test runs in one of its own.
func TestAFullDiskLeavesTheEarlierResult(t *testing.T) {
	if os.Getenv("REPORT_TEST_FULL_DISK") == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "REPORT_TEST_FULL_DISK=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	var room syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &room); err != nil {
		t.Fatal(err)
	}
	limit := func(bytes uint64) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: bytes, Max: room.Max}); err != nil {
			t.Fatal(err)
		}
	}
	for _, bytes := range []uint64{0, 500, 10_000} {
		out := t.TempDir()
		quiet(t, out, "one")
		result := filepath.Join(out, "widgets", "one", "result.json")
		earlier := readFile(t, result)
		s := begin(t, out, "widgets", "one")
		s.loop(widgets(2), 2)
		limit(bytes)
		finishErr, indexErr := s.run.Finish(s.end(true), nil, nil), report.Index(out, report.Options{})
		limit(room.Cur)
		if !errors.Is(finishErr, syscall.EFBIG) || !errors.Is(indexErr, syscall.EFBIG) {
			t.Errorf("with %d bytes: errors %v and %v", bytes, finishErr, indexErr)
		}
		if readFile(t, result) != earlier {
			t.Errorf("with %d bytes: the earlier result has changed", bytes)
		}
		for _, pattern := range []string{"*/*/*.partial", "*.partial", "index.html", "junit.xml"} {
			if left, _ := filepath.Glob(filepath.Join(out, pattern)); len(left) > 0 {
				t.Errorf("with %d bytes: %v is left", bytes, left)
			}
		}
	}
}
