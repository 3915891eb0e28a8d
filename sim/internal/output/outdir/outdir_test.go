package outdir

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path ...string) *Folder {
	t.Helper()
	folder, err := Open(filepath.Join(path...))
	must(t, err)
	return folder
}

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	folder := open(t, dir)
	must(t, folder.WriteBytes("a", []byte("old")))
	failure := errors.New("no room")
	err := folder.Write("a", func(w io.Writer) error { _, _ = w.Write(make([]byte, 1<<20)); return failure })
	data, _ := os.ReadFile(filepath.Join(dir, "a"))
	if files, _ := os.ReadDir(dir); !errors.Is(err, failure) || string(data) != "old" || len(files) != 2 {
		t.Errorf("error %v, content %.10q, files %v", err, data, files)
	}
}

func TestNothingOutsideTheFolderIsTouched(t *testing.T) {
	outside := t.TempDir()
	must(t, os.WriteFile(filepath.Join(outside, "main.yaml"), []byte("theirs"), 0o644))

	edited := t.TempDir()
	must(t, os.WriteFile(filepath.Join(edited, Ledger), []byte(ledgerHeader+"\n../main.yaml\n"), 0o644))
	if _, err := Open(edited); err == nil || !strings.Contains(err.Error(), Ledger+":2:") {
		t.Errorf("a ledger that points outside: %v", err)
	}

	linked := t.TempDir()
	must(t, open(t, linked).Claim("objects/main.yaml"))
	must(t, os.Symlink(outside, filepath.Join(linked, "objects")))
	draft, err := open(t, linked).Draft()
	must(t, err)
	must(t, draft.WriteBytes("a", nil))
	if err := draft.Commit(GoesWithResult); err == nil {
		t.Error("a link out of the folder was followed")
	}
	_, err = os.Stat(filepath.Join(outside, "main.yaml"))
	must(t, err)
}

// The moves of a commit take microseconds, which a kill at a random instant would seldom meet.
func TestACommitThatIsCutShortIsFinishedByTheNextToLook(t *testing.T) {
	names := []string{"objects/main.yaml", ResultFile}
	for moved := range len(names) + 1 {
		dir := t.TempDir()
		old, ready := open(t, dir), open(t, dir, readyDir)
		for _, name := range append(names, "stale.png") {
			must(t, old.WriteBytes(name, []byte("old")))
		}
		for i, name := range names {
			if must(t, ready.WriteBytes(name, []byte("new"))); i < moved {
				must(t, os.Rename(filepath.Join(dir, readyDir, name), filepath.Join(dir, name)))
			}
		}
		if files := open(t, dir).Files(); !slices.Equal(files, names) {
			t.Errorf("after %d moves: the ledger lists %v", moved, files)
		}
		for _, name := range names {
			if data, _ := os.ReadFile(filepath.Join(dir, name)); string(data) != "new" {
				t.Errorf("after %d moves: %s holds %q", moved, name, data)
			}
		}
		if left, _ := os.ReadDir(dir); len(left) != 3 {
			t.Errorf("after %d moves: the folder holds %v", moved, left)
		}
	}
}

func TestSegment(t *testing.T) {
	for name, want := range map[string]string{"v1.2_a-b": "v1.2_a-b", "..": "%2E.", "a/b c": "a%2Fb%20c", "%2F": "%252F", "": "%"} {
		if got := Segment(name); got != want {
			t.Errorf("Segment(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestADamagedResultIsNamed(t *testing.T) {
	for content, want := range map[string]string{
		"{\n\"format\": 1,\n\"seed":         "result.json:3: cut off",
		"":                                  "result.json:1: cut off",
		"{\"format\": 1,\n\"seed\": \"x\"}": "result.json:2:",
		`{"format": 2}`:                     "has format 2",
	} {
		dir := t.TempDir()
		must(t, open(t, dir, "a", "b").WriteBytes(ResultFile, []byte(content)))
		entries, err := Results(dir)
		if err != nil || len(entries) != 1 || entries[0].Err == nil || !strings.Contains(entries[0].Err.Error(), want) {
			t.Errorf("%q: %+v, %v; want %q", content, entries, err, want)
		}
	}
}

func TestShardsMustBeAllThereAndWhole(t *testing.T) {
	shard := func(index int, plan string) string {
		dir := t.TempDir()
		run := open(t, dir, "widgets", "default")
		must(t, run.WriteBytes("repro.yaml", []byte("steps")))
		must(t, run.WriteJSON(ResultFile, check.Result{Format: check.ResultFormat}))
		must(t, Shard{index, 2}.Mark(dir, "fuzz", plan))
		return dir
	}
	one, two, short, lacking := shard(1, "a"), shard(2, "a"), shard(2, "a"), shard(2, "a")
	must(t, os.Truncate(filepath.Join(short, "widgets/default/repro.yaml"), 2))
	must(t, os.Remove(filepath.Join(lacking, "widgets/default", ResultFile)))

	if dirs, _, err := ReadShards([]string{two, one}); err != nil || dirs[0] != one {
		t.Errorf("two good shards: %v, %v", dirs, err)
	}
	for want, dirs := range map[string][]string{
		"shard 2/2 is missing":            {one},
		"are both shard 1/2":              {one, one, two},
		"of another job":                  {one, shard(2, "b")},
		"has no shard.json":               {one, t.TempDir()},
		"shard 2/2 is cut off or altered": {one, short},
		"shard 2/2 is cut off: open":      {one, lacking},
	} {
		if _, _, err := ReadShards(dirs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}
