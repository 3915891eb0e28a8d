package overlay

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// installed returns the Go in use, unless it is a release that exact mode does not know.
func installed(t *testing.T) Toolchain {
	t.Helper()
	found, err := Find(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	if err := found.supported(); err != nil {
		t.Skip(err)
	}
	return found
}

// copyOf returns a GOROOT with only the files that the edits read.
func copyOf(t *testing.T, given Toolchain) Toolchain {
	t.Helper()
	goroot, copied := given.GOROOT, t.TempDir()
	for _, e := range given.edits() {
		data, err := os.ReadFile(filepath.Join(goroot, "src", e.file))
		if err == nil {
			err = writeFile(filepath.Join(copied, "src", e.file), data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	given.GOROOT = copied
	return given
}

func TestEditsKeepLineNumbers(t *testing.T) {
	for _, e := range slices.Concat(edits, releases["go1.26"], releases["go1.27"]) {
		if strings.Count(e.old, "\n") != strings.Count(e.new, "\n") {
			t.Errorf("%s: %q moves the lines after it", e.file, e.new)
		}
	}
}

func TestEachEditChecksItsSource(t *testing.T) {
	copied := copyOf(t, installed(t))
	goroot := copied.GOROOT
	if _, err := copied.editedSources(); err != nil {
		t.Fatal(err)
	}
	for _, e := range copied.edits() {
		name := filepath.Join(goroot, "src", e.file)
		original, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, changed := range []string{strings.Replace(string(original), e.old, "", 1), string(original) + e.old, string(original)} {
			if err := writeFile(name, []byte(changed)); err != nil {
				t.Fatal(err)
			}
			if changed == string(original) {
				break
			}
			if _, err := copied.editedSources(); err == nil || !strings.Contains(err.Error(), e.file) {
				t.Errorf("%s with another count of %q: got %v", e.file, e.old, err)
			}
		}
	}
	if err := writeFile(filepath.Join(goroot, "src/internal/runtime/maps/new.go"), []byte("hash(key, m.seed)")); err != nil {
		t.Fatal(err)
	}
	if _, err := copied.editedSources(); err == nil || !strings.Contains(err.Error(), "new.go") {
		t.Errorf("an unknown use of a map's seed: got %v", err)
	}
}

func TestUnsupportedToolchains(t *testing.T) {
	for want, given := range map[string]Toolchain{
		"this is go1.28.0":  {GOVERSION: "go1.28.0"},
		"this is go1.260.1": {GOVERSION: "go1.260.1"},
		"this is devel":     {GOVERSION: "devel go1.26-abc"},
		"GOFLAGS":           {GOVERSION: "go1.26.1", GOFLAGS: "-overlay=x"},
		"GOFIPS140":         {GOVERSION: "go1.26.1", GOFIPS140: "v1.0.0"},
	} {
		if err := given.supported(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", given, err, want)
		}
	}
	if err := (Toolchain{GOVERSION: "go1.27.1 X:jsonv2"}).supported(); err != nil {
		t.Error(err)
	}
	if cache := (Toolchain{GOMODCACHE: "/mod"}); cache.InModuleCache("/modern/go") || !cache.InModuleCache("/mod/golang.org/toolchain") {
		t.Error("the module cache is not told from its neighbour")
	}
}

func TestFallsBackToStockGo(t *testing.T) {
	installed(t)
	t.Setenv("GOFLAGS", "-overlay=theirs.json")
	var notices strings.Builder
	build, err := Prepare(t.Context(), "", &notices)
	if err != nil || build.Exact() || !strings.Contains(notices.String(), "uses stock Go: GOFLAGS") {
		t.Fatalf("got %+v, %v, %q", build, err, notices.String())
	}
	if args := strings.Join(build.Command(t.Context(), "test", "./x").Args[1:], " "); args != "test ./x" {
		t.Errorf("got %q", args)
	}
}

func TestWriteRepairsTheCacheAndLeavesGoAlone(t *testing.T) {
	copied := copyOf(t, installed(t))
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	files, err := copied.ExactFiles()
	if err != nil {
		t.Fatal(err)
	}
	whole := files[copied.Source("runtime/proc.go")]
	damaged, err := CachePath("overlay", whole, "proc.go")
	if err == nil {
		err = writeFile(damaged, []byte("package runt"))
	}
	if err == nil {
		_, err = files.Write()
	}
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := os.ReadFile(damaged); string(data) != whole {
		t.Error("the damaged copy was kept")
	}
	if data, _ := os.ReadFile(filepath.Join(copied.GOROOT, "src/runtime/proc.go")); strings.Contains(string(data), "exactAdmit") {
		t.Error("the installation was edited")
	}
}
