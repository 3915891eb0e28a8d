package repro

import (
	"bytes"
	"strings"
	"testing"
)

// FuzzReproducer holds that any text is read or refused with the file's name, and that what
// is read can be written and read again.
func FuzzReproducer(f *testing.F) {
	f.Add([]byte(`format: 1
origin: {scenario: widgets, variant: buggy, set: {n: "2"}}
seed: 7
latency: {request: 1ms, reply: 1ms, watch: 5ms, jitter: 0.9}
faults: [{type: error, verb: update, kind: Widget, nth: 2, code: 503}]
lasting: [{type: slow-passes, delay: 1s}]
edits:
  - {action: set, kind: Widget, name: a, field: /spec/size, value: {n: [1, "x"]}, after: 1s}
  - {action: delete, kind: Widget, name: a}
skipSteps: [2]
probes: 2
findings: [{check: panic, process: operator, message: it panics}]
files: [{path: a.yaml, sha256: "00"}]
`))
	f.Add([]byte(`format: 1
origin: {package: example.com/a, test: FuzzA}
seed: 1
objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: "yes", n: "1"}}]
corpus: "go test fuzz v1\n[]byte(\"a\")\n"
`))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Parse("f.yaml", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "f.yaml") {
				t.Fatalf("a refusal with no file: %v", err)
			}
			return
		}
		written, err := file.Bytes()
		if err != nil {
			t.Fatalf("it was read, but cannot be written: %v", err)
		}
		again, err := Parse("f.yaml", written)
		if err != nil {
			t.Fatalf("it cannot be read back: %v\n%s", err, written)
		}
		if twice, _ := again.Bytes(); !bytes.Equal(twice, written) {
			t.Fatalf("it was written as\n%s\nand read back as\n%s", written, twice)
		}
	})
}
