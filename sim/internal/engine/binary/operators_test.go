package binary_test

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/google/go-cmp/cmp"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/scenario"
	"github.com/reconsim/reconsim/sim/trace"
)

// scene runs a variant of one of the scenarios in testdata.
func scene(t *testing.T, name string, o sim.ScenarioOptions) *played {
	t.Helper()
	needsBuilds(t)
	p := new(played)
	o.Sink = p
	p.Result = sim.RunScenario(t, scenario.Registry{}, "testdata/"+name+".yaml", o).Result
	return p
}

// Each variant of these scenarios says what must come of it.
func TestScenarios(t *testing.T) {
	for name, variants := range map[string][]string{
		"old":     {"sound", "status-loop"},
		"current": {"sound", "status-loop", "panic", "failover"},
		"plain":   {"sound", "loop", "slow-loop", "failure"},
	} {
		for _, variant := range variants {
			t.Run(name+"/"+variant, func(t *testing.T) {
				if p := scene(t, name, sim.ScenarioOptions{Variant: variant}); !p.AsExpected {
					t.Errorf("got %+v and %q, without %q, and the log:\n%.4000s", p.Findings, p.CannotJudge, p.Missing, p.log())
				}
			})
		}
	}
}

func TestOneSeedGivesOneTrace(t *testing.T) {
	repeats, err := strconv.Atoi(os.Getenv("RECONSIM_REPEATS"))
	if err != nil {
		repeats = 5
	}
	whole := func(p *played) string {
		text, err := json.Marshal(p.records)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for _, name := range []string{"old", "current", "plain"} {
		o := sim.ScenarioOptions{Seed: 7, Faults: []fault.Fault{{Type: fault.KillAfter, Verb: fault.Write, Nth: 1}}}
		first := scene(t, name, o)
		for range repeats - 1 {
			if again := scene(t, name, o); whole(again) != whole(first) {
				t.Fatalf("%s: the traces differ:\n%s", name, cmp.Diff(first.records, again.records))
			}
		}
		if o.Seed++; scene(t, name, o).TraceHash == first.TraceHash {
			t.Errorf("%s: another seed gives the same trace", name)
		}
	}
}

func TestReconcilesAreObserved(t *testing.T) {
	for name, want := range map[string]trace.Pass{
		"old":     {Controller: "note", Key: trace.Ref{Kind: "Note", Name: "greeting"}},
		"current": {Controller: "widget", Key: trace.Ref{Kind: "Widget", Name: "sample"}},
		"plain":   {Controller: "main.controller", Key: trace.Ref{Kind: "ConfigMap", Name: "probe"}},
	} {
		p := scene(t, name, sim.ScenarioOptions{Faults: []fault.Fault{{Type: fault.Error, Verb: "update", Nth: 1}}})
		var triggers []trace.Trigger
		failed, read := false, false
		for _, r := range p.records {
			if got := r.Pass; got != nil && got.Role == trace.RoleController && got.Key.Name == want.Key.Name {
				if got.Inferred || got.Controller != want.Controller || got.Key.Kind != want.Key.Kind || (got.Trigger == trace.ByEvent) != (len(got.Causes) > 0) {
					t.Errorf("%s: got %+v", name, got)
				}
				triggers = append(triggers, got.Trigger)
			}
			failed = failed || r.PassEnd != nil && r.PassEnd.Outcome == trace.Error && strings.Contains(r.PassEnd.Error, "etcdserver")
			read = read || r.Read != nil && r.Read.Object.Kind == want.Key.Kind && r.Read.Version != 0
		}
		if !failed || !read || !slices.Contains(triggers, trace.ByEvent) {
			t.Errorf("%s: the error was seen: %v; the cached read: %v; the triggers: %v", name, failed, read, triggers)
		}
	}
}

func TestWorkThatGoesRoundTheQueueIsNotJudged(t *testing.T) {
	p := scene(t, "plain", sim.ScenarioOptions{Set: map[string]string{"flaw": "no-queue"}})
	contains(t, strings.Join(p.CannotJudge, "\n"), "outside any reconcile")
}

// An operator ends itself when it loses its Lease, and that is no finding.
func TestFaultsStrikeABinary(t *testing.T) {
	const from, until = 3 * time.Second, time.Minute
	for _, f := range []fault.Fault{
		{Type: fault.LoseLease, From: from}, {Type: fault.Partition, From: from, Until: until}, {Type: fault.Outage, Until: until},
		{Type: fault.Kill, From: from}, {Type: fault.KillBefore, Verb: "create", Kind: "ConfigMap"}, {Type: fault.LostReply, Verb: "create", Nth: 1},
		{Type: fault.Timeout, Verb: "create", Nth: 1}, {Type: fault.Conflict, Nth: 1}, {Type: fault.Latency, Nth: 1},
		{Type: fault.WatchLag, Nth: 1}, {Type: fault.CutWatch}, {Type: fault.Relist}, {Type: fault.SlowPasses, Until: until},
	} {
		t.Run(string(f.Type), func(t *testing.T) { scene(t, "current", sim.ScenarioOptions{Faults: []fault.Fault{f}}).clean(t) })
	}
}

func TestWebhooksProbesAndMetrics(t *testing.T) {
	needsBuilds(t)
	program := sim.Binary("testdata/current/cmd")
	play(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: program, ServiceAccount: "widgets-system/manager"})
		w.Apply("testdata/current/config/samples")
		plaid := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.reconsim.dev/v1alpha1", "kind": "Widget",
			"metadata": map[string]any{"namespace": "default", "name": "tartan"}, "spec": map[string]any{"paint": "plaid"}}}
		if err := w.Client(nil).Create(context.Background(), plaid); err == nil || !strings.Contains(err.Error(), "plaid is no colour") {
			t.Errorf("the old version is not converted and refused: %v", err)
		}
		w.Settle()
		if code, body := w.Get("operator", 8081, "/readyz"); code != http.StatusOK {
			t.Errorf("the probe gives %d: %s", code, body)
		}
		_, metrics := w.Get("operator", 8080, "/metrics")
		contains(t, metrics, `controller_runtime_reconcile_total{controller="widget",result="success"} 2`)
		if code, _ := w.Get("operator", 1234, "/"); code != 0 {
			t.Errorf("a port that is not open gives %d", code)
		}
	}, sim.Files("testdata/current/config/default")).clean(t)
}

func TestReplicasElectOneLeader(t *testing.T) {
	p := scene(t, "current", sim.ScenarioOptions{Variant: "failover"})
	var started, worked []int
	for _, r := range p.records {
		if r.Process != nil && r.Process.Event == trace.Started {
			started = append(started, r.Process.Instance)
		}
		if r.Pass != nil && r.Pass.Role == trace.RoleController {
			worked = append(worked, r.Pass.Instance)
		}
	}
	if worked = slices.Compact(worked); len(started) != 3 || len(worked) != 2 {
		t.Errorf("the instances %v started, and %v worked in turn", started, worked)
	}
}

func TestTheImageHoldsItsFiles(t *testing.T) {
	contains(t, scene(t, "image", sim.ScenarioOptions{}).log(), "name: greeting")
}

func TestALockInAConfigMapIsTakenForALease(t *testing.T) {
	// It gives its lock up while its request still hangs.
	cutOff := []fault.Fault{{Type: fault.Partition, From: 10 * time.Second, Until: 30 * time.Second}}
	scene(t, "old", sim.ScenarioOptions{Set: map[string]string{"elect": "yes"}, Faults: cutOff}).clean(t)
	p := scene(t, "old", sim.ScenarioOptions{Set: map[string]string{"elect": "yes"}, Faults: []fault.Fault{{Type: fault.LoseLease, From: 10 * time.Second}}})
	p.clean(t)
	restarted := slices.ContainsFunc(p.records, func(r *trace.Record) bool { return r.Process != nil && r.Process.Restart })
	if end := p.records[len(p.records)-1].End; !restarted || end.Periodic {
		t.Errorf("the leader restarted: %v; its renewals count as changes: %v", restarted, end.Periodic)
	}
}

func TestStubsAnswerGRPC(t *testing.T) {
	contains(t, scene(t, "grpc", sim.ScenarioOptions{}).log(), "orders is SERVING with OK", "bills is UNKNOWN with NotFound")
}
