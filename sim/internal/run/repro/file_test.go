package repro

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

func TestAReproducerIsReadAsItWasWritten(t *testing.T) {
	p := plan.Plan{Seed: 1 << 63, Probes: 2, Restart: "operator", SkipSteps: []int{2}, SkipObjects: []string{"Widget a: b"},
		Latency: &plan.Latency{Request: time.Millisecond, Jitter: 0.5},
		Faults:  []fault.Fault{{Type: fault.Relist, Kind: "Pod", Nth: 2, Delay: 1500 * time.Millisecond}},
		Edits:   []plan.Edit{{Action: plan.Set, Kind: "Widget", Name: "a", Field: "/spec/x", Value: json.RawMessage(`{"a":["no","007",1]}`), Reckless: true}}}
	finding := check.Finding{Check: check.Panic, Message: "one\ntwo", Story: []check.Beat{{Text: "a line\nseed: 9"}}}
	stored, err := New(Origin{Package: "example.com/a", Test: "TestA/b c"}, p, nil, check.Result{}, finding).Bytes()
	if err != nil {
		t.Fatal(err)
	}
	if file, err := Parse("r.yaml", stored); err != nil || !reflect.DeepEqual(file.Plan, p) || file.Findings[0].Message != finding.Message {
		t.Errorf("got %+v, %v from\n%s", file, err, stored)
	}
}

func TestABadReproducerNamesTheLineAndTheCause(t *testing.T) {
	const head = "format: 1\norigin: {scenario: a}\n"
	for text, want := range map[string][2]string{
		"format: 2\n":                                        {"r.yaml:1", "format"},
		"format: 1\norigin: {package: a}\n":                  {"r.yaml:2", "a package and a test"},
		"format: 1\norigin: {package: -x, test: T}\n":        {"r.yaml:2", "not an import path"},
		head + "fauls: []\n":                                 {"r.yaml:3", "faults"},
		head + "faults:\n- type: kill\n- type: kil\n":        {"r.yaml:5", "kil"},
		head + "edits:\n- {action: set, kind: A, name: b}\n": {"r.yaml:4", "needs a field"},
		head + "probes: 5000\n":                              {"r.yaml:", "0 to 1000"},
		head + "probes: -1\n":                                {"r.yaml:", "probes"},
		head + "steps: []\n":                                 {"r.yaml:1", "is a scenario"},
	} {
		if _, err := Parse("r.yaml", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want[0]) || !strings.Contains(err.Error(), want[1]) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
