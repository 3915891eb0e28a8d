package cover

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/engine/overlay"
)

// ran is what testdata/program leaves unreached.
var ran = &check.Code{Statements: 28, Covered: 18, Unreached: []check.Gap{
	{File: "main.go", Function: "spec.size", Line: 19, EndLine: 22, Statements: 3, Start: `if s.tls && s.password == "…"`},
	{File: "main.go", Function: "spec.size", Line: 27, EndLine: 27, Statements: 1, Start: `else, after if s.password != "" || !s.tls`},
	{File: "main.go", Function: "spec.size", Line: 29, EndLine: 29, Statements: 1, Start: "return 3"},
	{File: "main.go", Function: "loops", Line: 45, EndLine: 45, Statements: 1, Start: "case n > 100 && !never"},
	{File: "main.go", Function: "unused", Line: 64, EndLine: 67, Statements: 4, Start: "func unused(values ...int) int"},
}}

func goCommand(t *testing.T, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir = "testdata/program"
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestAnInstrumentedProgramActsAsBeforeAndTellsWhatItReached(t *testing.T) {
	dir, err := filepath.Abs("testdata/program")
	if err != nil {
		t.Fatal(err)
	}
	files, pkg := overlay.Files{}, Package{ImportPath: "example.com/program", Name: "main", Dir: dir, GoFiles: []string{"main.go", "report.go"}}
	pkg.Module.Path = pkg.ImportPath
	m, err := Instrument(files, pkg, "example.com/program/report.Point")
	if err != nil {
		t.Fatal(err)
	}
	file, err := files.Write()
	if err != nil {
		t.Fatal(err)
	}
	var printed string
	reached := Set{}
	for line := range strings.Lines(goCommand(t, "run", "-overlay="+file, ".")) {
		var id ID
		if _, err := fmt.Sscanf(line, "point %d", &id); err != nil {
			printed += line
		} else if !reached.Add([]ID{id}) {
			t.Errorf("%d is reported twice", id)
		}
	}
	if want := goCommand(t, "run", "."); printed != want {
		t.Errorf("it printed %q, and without points %q", printed, want)
	}

	executable := filepath.Join(t.TempDir(), "program")
	if err := m.Save(executable); err != nil {
		t.Fatal(err)
	}
	if m, err = Load([]string{executable, executable}); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(ran, m.Code(reached)); diff != "" {
		t.Error(diff)
	}
	operands := map[bool]int{}
	for _, p := range m[0].Points {
		if p.Statements == 0 {
			operands[reached[p.ID]]++
		}
	}
	if operands[true] != 1 || operands[false] != 2 {
		t.Errorf("of the right sides of && and ||, one runs and two do not; got %v", operands)
	}

	// A package in which nothing ran is left out.
	again, err := Read(t.Context(), dir, append(m.Profile(reached), "example.com/program/report/report.go:3.23,3.45 1 0\n"...))
	if diff := cmp.Diff(ran, again); err != nil || diff != "" {
		t.Error("its own profile reads otherwise:", err, diff)
	}
}

func TestAMistakeIsToldAtItsOwnFileAndLine(t *testing.T) {
	dir, err := filepath.Abs("testdata/program/report")
	if err != nil {
		t.Fatal(err)
	}
	files := overlay.Files{filepath.Join(dir, "report.go"): "\ufeff//go:build !never\r\n\r\npackage report\r\nfunc F() int {\r\n\treturn missing\r\n}\r\n"}
	if _, err := Instrument(files, Package{Name: "report", Dir: dir, GoFiles: []string{"report.go"}}, "a.B"); err != nil {
		t.Fatal(err)
	}
	file, err := files.Write()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("go", "build", "-overlay="+file)
	cmd.Dir = dir
	if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), "\n./report.go:5:") {
		t.Errorf("got %s", out)
	}
}

func TestGosOwnProfileGivesTheSameGaps(t *testing.T) {
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("`make binaries` runs this")
	}
	path := filepath.Join(t.TempDir(), ProfileFile)
	goCommand(t, "test", "-vet=off", "-coverprofile="+path)
	profile, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	code, err := Read(t.Context(), "testdata/program", profile)
	if diff := cmp.Diff(ran, code); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestNoStringOrCommentIsQuoted(t *testing.T) {
	for _, code := range []string{
		`if a == "" && b == "hunter2" { f() }`, `if c == '"' /* hunter2 */ && b == "x\"hunter2" { f() }`,
		"if b == `a\nhunter2` { f() }", "if a { f() }\nuse(x) // hunter2", `if b == "` + strings.Repeat("hunter2 ", 200) + `" { f() }`,
	} {
		places := scan("package p\nfunc f() {\n" + code + "\n}")
		if text := fmt.Sprint(places); len(places) < 2 || strings.Contains(text, "hunter2") {
			t.Errorf("%s gives %s", code, text)
		}
	}
}
