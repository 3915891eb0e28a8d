package api

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/json"
)

var record = flag.Bool("record", false, "write the real server's answers to testdata/answers")

const recordingHeader = "# Format 1. The answers of kube-apiserver 1.34, written by `make conformance-record`."

// transcript is the canonical answers of one rule or sequence, one for each step.
type transcript struct {
	title   string
	answers []string
}

func recordingPath(topic string) string { return "testdata/answers/" + topic + ".txt" }

func writeRecording(t *testing.T, topic string, transcripts []transcript) {
	t.Helper()
	text := recordingHeader + "\n"
	for _, tr := range transcripts {
		text += "\n== " + strings.Join(append([]string{tr.title}, tr.answers...), "\n") + "\n"
	}
	must(t, os.WriteFile(recordingPath(topic), []byte(text), 0o644))
}

// readRecording returns the answers by title.
func readRecording(t *testing.T, topic string) map[string][]string {
	t.Helper()
	data, err := os.ReadFile(recordingPath(topic))
	must(t, err)
	blocks := strings.Split(strings.TrimSpace(string(data)), "\n\n== ")
	if blocks[0] != recordingHeader {
		t.Fatalf("%s is in another format: run `make conformance-record`", recordingPath(topic))
	}
	recorded := map[string][]string{}
	for _, block := range blocks[1:] {
		lines := strings.Split(block, "\n")
		recorded[lines[0]] = lines[1:]
	}
	return recorded
}

// firstDifference returns the index of the first answers that differ and how, or -1.
func firstDifference(real, got []string) (int, string) {
	for i := range min(len(real), len(got)) {
		if real[i] == got[i] {
			continue
		}
		var a, b any
		if json.Unmarshal([]byte(real[i]), &a) != nil || json.Unmarshal([]byte(got[i]), &b) != nil || lookup(a, "code") != lookup(b, "code") {
			return i, fmt.Sprintf("real %.1500s\n got %.1500s", real[i], got[i])
		}
		var r leafReporter
		cmp.Equal(a, b, cmp.Reporter(&r))
		return i, r.text
	}
	if len(real) != len(got) {
		return min(len(real), len(got)), fmt.Sprintf("%d answers, and the real server gave %d", len(got), len(real))
	}
	return -1, ""
}

// leafReporter lists each differing field on two lines, with none of the fields around it.
type leafReporter struct {
	path cmp.Path
	text string
}

func (r *leafReporter) PushStep(s cmp.PathStep) { r.path = append(r.path, s) }
func (r *leafReporter) PopStep()                { r.path = r.path[:len(r.path)-1] }

func (r *leafReporter) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	for _, s := range r.path {
		switch s := s.(type) {
		case cmp.MapIndex:
			r.text += "." + s.Key().String()
		case cmp.SliceIndex:
			r.text += s.String()
		}
	}
	real, got := r.path.Last().Values()
	if real.IsValid() && got.IsValid() {
		a, b := encode(real.Interface()), encode(got.Interface())
		same := 0
		for same < min(len(a), len(b)) && a[same] == b[same] {
			same++
		}
		from := max(0, same-120) // Some messages quote a whole object.
		r.text += fmt.Sprintf("\n  real %.400s\n   got %.400s\n", a[from:], b[from:])
		return
	}
	if real.IsValid() {
		r.text += fmt.Sprintf("\n  real %.1500s", encode(real.Interface()))
	}
	if got.IsValid() {
		r.text += fmt.Sprintf("\n   got %.1500s", encode(got.Interface()))
	}
	r.text += "\n"
}
