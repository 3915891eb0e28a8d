// Package tutorial_test follows docs/tutorial.md in an empty folder, as its reader would.
package tutorial_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	block = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	// The sentence before a file or a change ends with the file's name.
	fileName = regexp.MustCompile("`([\\w/]+\\.\\w+)`:\\s*$")
)

func TestTutorial(t *testing.T) {
	if os.Getenv("RECONSIM_TOOLS") == "" {
		t.Skip("this downloads modules; run make tutorial")
	}
	checkout, err := filepath.Abs("../..")
	must(t, err)
	content, err := os.ReadFile(filepath.Join(checkout, "docs/tutorial.md"))
	must(t, err)
	t.Setenv("RECONSIM", checkout)
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -vet=off") // Vetting the dependencies takes a minute.
	t.Setenv("TMPDIR", t.TempDir())
	programs, operator := t.TempDir(), filepath.Join(t.TempDir(), "widgets")
	t.Setenv("GOBIN", programs)
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	must(t, os.Mkdir(operator, 0o755))
	t.Chdir(operator)

	page := string(content)
	for _, at := range block.FindAllStringSubmatchIndex(page, -1) {
		language, text := page[at[2]:at[3]], page[at[4]:at[5]]
		if language == "console" {
			runAll(t, text)
			continue
		}
		named := fileName.FindStringSubmatch(page[:at[0]])
		if named == nil {
			t.Fatalf("no file is named for:\n%s", text)
		}
		if language == "diff" {
			text = patched(t, named[1], text)
		}
		must(t, os.MkdirAll(filepath.Dir(named[1]), 0o755))
		must(t, os.WriteFile(named[1], []byte(text), 0o644))
	}
	// The README's example is this operator without its fix.
	t.Run("README", func(t *testing.T) {
		const name = "internal/controller/widget.go"
		must(t, os.WriteFile(name, []byte(patched(t, name, "-\t\tOwns(&appsv1.Deployment{}).\n")), 0o644))
		readme, err := os.ReadFile(filepath.Join(checkout, "README.md"))
		must(t, err)
		t.Chdir(checkout)
		runAll(t, strings.ReplaceAll(block.FindStringSubmatch(string(readme))[2], "~/my-operator", operator))
	})
}

func runAll(t *testing.T, console string) {
	t.Helper()
	for _, exchange := range strings.Split("\n"+console, "\n$ ")[1:] {
		command, output, _ := strings.Cut(exchange, "\n")
		run(t, command, output)
	}
}

// run wants each line that the page shows, where "…" stands for anything. The command must
// fail if, and only if, the page shows it failing.
func run(t *testing.T, command, shown string) {
	t.Helper()
	printed, err := exec.Command("bash", "-c", command).CombinedOutput()
	t.Logf("$ %s\n%s", command, printed)
	if fails := strings.Contains(shown, "FAIL"); fails != (err != nil) {
		t.Fatalf("the command ended with %v, and the page shows:\n%s", err, shown)
	}
	for line := range strings.Lines(shown) {
		pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line)), "…", ".*")
		if !regexp.MustCompile(pattern).Match(printed) {
			t.Errorf("the command did not print: %s", line)
		}
	}
}

// patched applies hunks that are parted by "@@".
func patched(t *testing.T, name, diff string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	text := string(content)
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		var before, after strings.Builder
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before.WriteString(line[1:])
			}
			if line[0] != '-' {
				after.WriteString(line[1:])
			}
		}
		if strings.Count(text, before.String()) != 1 {
			t.Fatalf("%s does not hold this once:\n%s", name, &before)
		}
		text = strings.Replace(text, before.String(), after.String(), 1)
	}
	return text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
