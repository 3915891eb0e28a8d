package report_test

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/output/verdict"
	"github.com/reconsim/reconsim/sim/trace"
)

// awkward is text that would be markup, a formula or a terminal command if it were not escaped.
const awkward = "=1+1 </script><img src=x onerror=alert(1)> \"q\" 'a' `b` | ]]> \\ &amp;\n# heading\x1b[31m\x00\xff"

// saying runs a hot loop that has text in every place where a user's text can stand.
func saying(t *testing.T, out, variant, text string, scrub func(string) string) (*story, check.Result) {
	s := begin(t, out, "widgets", variant)
	s.scrub = scrub
	key := widget(text)
	s.create(key)
	quoted, _ := json.Marshal(text)
	for i := range 60 {
		s.reconcile(reconcile{controller: text, key: key, code: 200, log: fmt.Sprintf(" %s quoted=%q", text, text), fields: []trace.Field{
			{Path: "metadata.annotations[" + text + "]", Old: strconv.Itoa(i), New: string(quoted)},
		}})
	}
	s.run.Gauge("copies", nil).Read(s.now, map[string]float64{text: 1}, errors.New(text))
	s.emit(trace.Record{Note: &trace.Note{Text: text}})
	s.objects = map[string][]map[string]any{"main": {
		{"apiVersion": "v1", "kind": "ConfigMap", "metadata": map[string]any{"name": "copy"}, "data": map[string]any{"copied": text}},
	}}
	res := s.end(false)
	if len(res.Findings) == 0 {
		t.Fatal("the loop was not found")
	}
	res.Findings[0].Message += " " + text
	res.Findings[0].Repeat += " --set " + text
	return s, s.finish(res)
}

func TestUsersTextStaysText(t *testing.T) {
	out := t.TempDir()
	s, res := saying(t, out, "a<b>/..", awkward, nil)
	index(t, out)

	if filepath.Dir(filepath.Dir(s.dir)) != out {
		t.Errorf("the variant's name took its folder to %s", s.dir)
	}
	for _, file := range []string{"convergence.svg", "rates.svg", "requests.svg", "lanes.svg", "map.svg", "../slide.svg", "../../junit.xml"} {
		texts, elements := xmlTexts(t, s.read(file))
		if slices.Contains(elements, "img") || slices.Contains(elements, "b") || !strings.Contains(strings.Join(texts, ""), "a<b>") {
			t.Errorf("%s took text for markup", file)
		}
	}
	for file, scripts := range map[string]int{filepath.Join(out, "index.html"): 0, filepath.Join(out, "widgets", "index.html"): 0, s.dir + ".html": 1} {
		if html := readFile(t, file); strings.Contains(html, "<img src=x") || strings.Count(html, "</script>") != scripts || !strings.Contains(html, "&lt;img src=x") {
			t.Errorf("%s took text for markup", file)
		}
	}
	for line := range strings.Lines(readFile(t, filepath.Join(out, "summary.md"))) {
		if code := strings.HasPrefix(line, "    "); !code && strings.Contains(line, "<") || strings.HasPrefix(line, "# heading") {
			t.Errorf("summary.md took text for markup: %q", line)
		}
	}
	if got := finalSums(t, s.read("metrics.om"))["controller_runtime_reconcile_total"]; got != 60 {
		t.Errorf("metrics.om counts %d reconciles, want 60", got)
	}
	log := s.read("controllers.log")
	if lines := strings.Count(log, "\n"); lines != 60 {
		t.Errorf("controllers.log has %d lines for 60 entries", lines)
	}
	for name, text := range map[string]string{"the terminal text": verdict.Text(res), "controllers.log": log} {
		if strings.ContainsAny(text, "\x1b\x00") || strings.Contains(text, "\n# heading") || !strings.Contains(text, `\n# heading\x1b[31m`) {
			t.Errorf("%s lets control characters through:\n%.300s", name, text)
		}
	}
}

var embedded = regexp.MustCompile(`(?:base64,|data-\w+=")([\w+/=]+)`)

// unpacked gives data with all that is compressed or encoded within it.
func unpacked(t *testing.T, data []byte) []byte {
	if zip, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		if data, err = io.ReadAll(zip); err != nil {
			t.Fatal(err)
		}
	}
	for _, match := range embedded.FindAllSubmatch(data, -1) {
		inner, err := base64.StdEncoding.DecodeString(string(match[1]))
		if err != nil {
			t.Fatal(err)
		}
		data = append(data[:len(data):len(data)], unpacked(t, inner)...)
	}
	return data
}

// filesWith lists the files under dir that hold text in any form.
func filesWith(t *testing.T, dir, text string) (files []string) {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && bytes.Contains(unpacked(t, []byte(readFile(t, path))), []byte(text)) {
			files = append(files, entry.Name())
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestASecretThatIsLoggedBeforeItIsKnownReachesNoFile(t *testing.T) {
	for _, value := range []string{"hunter2-plain", "hunter2\"<with>\\escapes\n"} {
		out := t.TempDir()
		saying(t, out, "a", value, nil)
		index(t, out)
		leaky := filesWith(t, out, "hunter2")
		for _, file := range []string{"a.html", "slide.svg", "map.svg", "timeline-omitted.json.gz"} {
			if len(leaky) < 17 || !slices.Contains(leaky, file) {
				t.Fatalf("without scrubbing the value is only in %v, so this test would miss a leak", leaky)
			}
		}

		var gate secret.Set
		gate.Learn([]byte(value))
		s, _ := saying(t, out, "a", value, gate.Hide)
		index(t, out)
		if files := filesWith(t, out, "hunter2"); len(files) > 0 {
			t.Errorf("%q is in %v", value, files)
		}
		if err := trace.Scan(strings.NewReader(s.read("trace.jsonl")), trace.Tee()); err != nil {
			t.Errorf("scrubbing broke the trace: %v", err)
		}
	}
}

func TestATraceIsNotOnDiskBeforeItIsScrubbed(t *testing.T) {
	s := begin(t, t.TempDir(), "widgets", "default")
	defer s.run.Abandon()
	for range 20 { // more than is held in memory
		s.emit(trace.Record{Log: &trace.Log{Source: operator, Text: strings.Repeat("hunter2 ", 1<<17)}})
	}
	if files := filesWith(t, s.dir, "hunter2"); len(files) > 0 {
		t.Errorf("a killed process would leave the value in %v", files)
	}
	s.finish(s.end(true))
	if info, err := os.Stat(filepath.Join(s.dir, "trace.jsonl")); err != nil || info.Size() < 20<<20 {
		t.Errorf("the trace lost its end: %v, %v", info, err)
	}
}

func Example() {
	fmt.Print(verdict.Text(check.Result{
		Scenario: "widgets", Variant: "buggy", Seed: 1, VirtualSeconds: 60,
		Totals: check.Totals{Reconciles: 1200, Requests: 1204, Writes: 1200},
		Findings: []check.Finding{{
			Check: "hot-loop", Message: "widget rewrites status.lastSeen of Widget a", AtSeconds: 0.1,
			Story: []check.Beat{
				{AtSeconds: 59.9, Text: "widget updates Widget a", Fields: []trace.Field{{Path: "status.lastSeen", Old: "1", New: "2"}}},
				{AtSeconds: 59.95, Text: "that change wakes widget"},
			},
			Repeat: "reconsim run widgets --variant buggy --seed 1",
		}},
	}))
	// Output:
	// FAIL widgets/buggy (seed 1): did not converge in 1m; 1,200 reconciles, 1,204 requests, 1,200 writes
	//      hot-loop at 0.100s: widget rewrites status.lastSeen of Widget a
	//        59.900s  widget updates Widget a
	//                   status.lastSeen: 1 → 2
	//        59.950s  that change wakes widget
	//        usual fix: write only what differs, and make what you write the same in every reconcile
	//        repeat: reconsim run widgets --variant buggy --seed 1
}
