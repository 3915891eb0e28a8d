package scenarios_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/trace"
)

const (
	ovirtCase     = "ovirt-status-loop"
	kubeletCase   = "kubeletconfig-conflict"
	duplicateCase = "hive-duplicate-machineset"
	panicCase     = "hive-nil-panic"
	cpmsCase      = "cpms-failure-domains"
	gcpCase       = "gcp-missing-credentials"
)

// A caseRun says how to run one of the regressions.
type caseRun struct {
	scenario, variant string
	seed              uint64
	set               map[string]string
	faults            []fault.Fault
}

// A played run has its verdict, its whole trace and its end state.
type played struct {
	check.Result
	records []*trace.Record
	objects map[string][]map[string]any
}

func (c caseRun) play(t *testing.T) *played {
	t.Helper()
	p := &played{}
	run := sim.RunScenario(t, scenarios.Registry(), c.scenario, sim.ScenarioOptions{
		Variant: c.variant, Seed: c.seed, Set: c.set, Faults: c.faults,
		Sink: trace.SinkFunc(func(r *trace.Record) { p.records = append(p.records, r) }),
	})
	p.Result, p.objects = run.Result, run.Objects
	return p
}

// playAsExpected also requires the findings that the variant declares, and no others.
func (c caseRun) playAsExpected(t *testing.T) *played {
	t.Helper()
	p := c.play(t)
	if !p.AsExpected {
		t.Fatalf("%+v did not go as expected:\n%s", c, p.surprises())
	}
	return p
}

func (p *played) surprises() string {
	var lines []string
	for _, f := range p.Findings {
		if !f.Expected {
			lines = append(lines, "unexpected "+f.Check+": "+f.Message)
		}
	}
	for _, missing := range p.Missing {
		lines = append(lines, "missing "+missing)
	}
	return strings.Join(append(lines, p.CannotJudge...), "\n")
}

func (p *played) finding(t *testing.T, name string) check.Finding {
	t.Helper()
	for _, f := range p.Findings {
		if f.Check == name {
			return f
		}
	}
	t.Fatalf("no %s finding among %v", name, p.Findings)
	return check.Finding{}
}

// where returns the records from a time on that match.
func (p *played) where(from time.Duration, match func(*trace.Record) bool) []*trace.Record {
	var matching []*trace.Record
	for _, r := range p.records {
		if r.At >= from && match(r) {
			matching = append(matching, r)
		}
	}
	return matching
}

func (p *played) logs(text string) []*trace.Record {
	return p.where(0, func(r *trace.Record) bool { return r.Log != nil && strings.Contains(r.Log.Text, text) })
}

func (p *played) end() time.Duration { return p.records[len(p.records)-1].At }

// endState returns a cluster's final objects of one kind, by namespace and name.
func endState[T any](t *testing.T, p *played, cluster, kind string) []T {
	t.Helper()
	var objects []T
	for _, content := range p.objects[cluster] {
		if content["kind"] != kind {
			continue
		}
		var object T
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(content, &object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
	return objects
}

// meanGap is the mean time between records, in seconds.
func meanGap(t *testing.T, records []*trace.Record) float64 {
	t.Helper()
	if len(records) < 10 {
		t.Fatalf("only %d records to take a mean of", len(records))
	}
	return (records[len(records)-1].At - records[0].At).Seconds() / float64(len(records)-1)
}

// wantNear allows 3%, which covers the jitter of the latencies.
func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	t.Logf("%s: %.3f", what, got)
	if math.Abs(got-want) > 0.03*want {
		t.Errorf("%s: got %.3f, want %.3f", what, got, want)
	}
}
