package report_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/output/report"
)

func quiet(t *testing.T, out, variant string, images ...string) *story {
	s := begin(t, out, "widgets", variant, images...)
	s.create(widgets(2)...)
	s.loop(widgets(2), 2)
	s.objects = map[string][]map[string]any{"main": {{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": "default"}}}}
	s.finish(s.end(true))
	return s
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestTheOutputFolder(t *testing.T) {
	out := t.TempDir()
	quiet(t, out, "one", "png", "pdf")
	quiet(t, out, "two")
	index(t, out)
	for file, start := range map[string]string{
		"index.html": "<!doctype html>", "junit.xml": "<?xml", "summary.md": "## reconsim: All 2 runs went as expected",
		"widgets/overlay.svg": "<?xml", "widgets/slide.svg": "<?xml", "widgets/index.html": "<!doctype html>", "widgets/one.html": "<!doctype html>",
		"widgets/one/result.json": "{\n  \"format\": 1", "widgets/one/trace.jsonl": `{"id":1,`, "widgets/one/metrics.om": "# HELP",
		"widgets/one/controllers.log":   "     0.050s INFO  operator#1: syncing widget-0\n",
		"widgets/one/objects/main.yaml": "# reconsim end state",
		"widgets/one/convergence.svg":   "<?xml", "widgets/one/rates.png": "\x89PNG", "widgets/one/lanes.pdf": "%PDF",
	} {
		if content := readFile(t, filepath.Join(out, file)); !strings.HasPrefix(content, start) {
			t.Errorf("%s starts %.60q, want %q", file, content, start)
		}
	}
}

func TestOnlyOurOwnFilesAreReplaced(t *testing.T) {
	out := t.TempDir()
	s := quiet(t, out, "one", "png")
	theirs := []string{filepath.Join(s.dir, "notes.svg"), filepath.Join(s.dir, "objects", "mine.yaml"), filepath.Join(out, "other", "result.json")}
	for _, path := range theirs {
		writeFile(t, path, "theirs")
	}
	if err := report.Prepare(out); err != nil {
		t.Fatal(err)
	}
	quiet(t, out, "one")
	index(t, out)
	for _, path := range theirs {
		if readFile(t, path) != "theirs" {
			t.Errorf("%s was replaced", path)
		}
	}
	if exists(filepath.Join(s.dir, "rates.png")) {
		t.Error("a plot of the earlier run is left")
	}
	if summary := readFile(t, filepath.Join(out, "summary.md")); !strings.Contains(summary, "The run went as expected") {
		t.Errorf("someone else's result.json was taken for a run:\n%s", summary)
	}
}

func TestSomeoneElsesFileInTheWayIsRefused(t *testing.T) {
	begin := func(out string) error { _, err := report.Begin(out, report.Options{}); return err }
	for file, write := range map[string]func(out string) error{
		"index.html":  report.Prepare,
		"junit.xml":   func(out string) error { return report.Index(out, report.Options{}) },
		"result.json": begin, "rates.svg": begin, "trace.jsonl.partial": begin,
		"repro.yaml": func(out string) error { return report.Save(out, check.Result{}, map[string][]byte{"repro.yaml": nil}) },
	} {
		path := filepath.Join(t.TempDir(), file)
		writeFile(t, path, "theirs")
		if err := write(filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: error %v, want one that names it", file, err)
		}
		if readFile(t, path) != "theirs" {
			t.Errorf("%s was replaced", file)
		}
	}
}

func TestAnInterruptedRunKeepsTheEarlierOneAndIsNotJudged(t *testing.T) {
	out := t.TempDir()
	quiet(t, out, "one")
	index(t, out)

	if err := report.Prepare(out); err != nil {
		t.Fatal(err)
	}
	s := begin(t, out, "widgets", "one")
	s.run.Abandon()
	for _, file := range []string{"index.html", "junit.xml", "summary.md", "widgets/one/result.json", "widgets/one/trace.jsonl"} {
		if !exists(filepath.Join(out, file)) {
			t.Errorf("%s of the earlier run is lost", file)
		}
	}
	index(t, out)
	if junit := readFile(t, filepath.Join(out, "junit.xml")); !strings.Contains(junit, `errors="1"`) || !strings.Contains(junit, "did not finish") {
		t.Errorf("junit.xml:\n%s", junit)
	}
}

func TestTheSummariesTellVerdictsApart(t *testing.T) {
	out := t.TempDir()
	loop := check.Finding{Check: "hot-loop", Message: "it loops"}
	declared := loop
	declared.Expected = true
	for _, res := range []check.Result{
		{Variant: "clean", AsExpected: true},
		{Variant: "declared", AsExpected: true, Findings: []check.Finding{declared}},
		{Variant: "surprise", Findings: []check.Finding{loop}},
		{Variant: "absent", Missing: []string{"panic"}},
		{Variant: "unknown", CannotJudge: []string{"exec is not simulated"}},
	} {
		res.Scenario = "widgets"
		if err := report.Save(report.Dir(out, res.Scenario, res.Variant), res, nil); err != nil {
			t.Fatal(err)
		}
	}
	index(t, out)
	for file, wants := range map[string][]string{
		"junit.xml": {`<testsuites name="reconsim" tests="5" failures="2" errors="1">`, `<failure message="unexpected hot-loop" type="hot-loop">`,
			`<failure message="did not appear: panic" type="missing">`, `<error message="exec is not simulated"`},
		"summary.md": {"2 of 5 runs did not go as expected, and 1 could not be judged", "| ok | widgets/declared | 0 | as expected: hot-loop |"},
		"index.html": {"<h1>Found hot-loop in 2 of 5 runs</h1>", "<p>2 of 5 runs did not go as expected, and 1 could not be judged. 1 shows"},
	} {
		for _, want := range wants {
			if content := readFile(t, filepath.Join(out, file)); !strings.Contains(content, want) {
				t.Errorf("%s lacks %s", file, want)
			}
		}
	}
}
