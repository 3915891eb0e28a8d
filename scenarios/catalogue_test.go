package scenarios_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
)

// A flaw is an entry of the catalogue, with the one finding that its buggy variant must give.
type flaw struct {
	scenario string
	check    string
	object   string // the start of it
	field    string
	says     string
	// explored is set when a plain run is clean. If one fault shows the flaw, it is in faults.
	explored bool
	faults   []fault.Fault
}

var flaws = []flaw{
	{scenario: "status-timestamp", check: check.HotLoop, object: "Queue shop/queue-", field: "status.conditions[type=Ready].lastTransitionTime"},
	{scenario: "map-order", check: check.HotLoop, object: "Deployment shop/web", field: "spec.template.spec.containers[name=server].env", says: "reordered"},
	{scenario: "default-recreate", check: check.HotLoop, object: "StatefulSet shop/web", field: "spec.podManagementPolicy", says: "spec.podManagementPolicy"},
	{scenario: "default-noop", check: check.WastedWrites, object: "Deployment shop/web", field: "spec.template.spec.dnsPolicy"},
	{scenario: "autoscaler-fight", check: check.Fight, object: "Deployment shop/web", field: "spec.replicas", says: "operator/app and autoscaler"},
	{scenario: "stale-surplus", check: check.Diverged, object: "Pod", explored: true},
	{scenario: "lost-finalizer", check: check.LostUpdate, object: "App shop/web", field: "metadata.finalizers"},
	{scenario: "namespace-stuck", check: check.StuckDeletion, object: "App shop/web", field: "metadata.finalizers", says: "Namespace shop", explored: true,
		faults: []fault.Fault{{Type: fault.Delete, Kind: "Namespace", Name: "shop", From: 5 * time.Second}}},
	{scenario: "leak-after-crash", check: check.Diverged, object: "Disk shop/data", says: "cloud", explored: true},
	{scenario: "deaf-predicate", check: check.LostWakeup, object: "Secret shop/web", field: "data.endpoint", explored: true},
	{scenario: "tombstone-panic", check: check.Panic, object: "ConfigMap shop/settings-", says: "mirror.go", explored: true,
		faults: []fault.Fault{{Type: fault.Relist, Kind: "ConfigMap", Verb: "DELETED"}}},
	{scenario: "slow-recovery", check: check.OverBudget, object: "Disk shop/data", field: "status.cloudState", says: "back-off of 16m40s"},
	{scenario: "selector-upgrade", check: check.ErrorLoop, object: "Deployment shop/web", field: "spec.selector", says: "immutable"},
	{scenario: "wrong-arch", check: check.ArchMismatch, object: "Deployment shop/web", field: "spec.template.spec.initContainers[name=bootstrap].image", says: "arm-1"},
	{scenario: "optional-nil", check: check.Panic, object: "Database shop/orders", says: "optionalnil.go", explored: true},
	{scenario: "two-leaders", check: check.SplitBrain, object: "Lease default/router", field: "spec.holderIdentity", explored: true,
		faults: []fault.Fault{{Type: fault.Partition, Process: "operator", From: 10 * time.Second, Until: 50 * time.Second}}},
	{scenario: "client-go-loop", check: check.HotLoop, object: "ConfigMap shop/settings-", field: "metadata.annotations[synced-at]"},
}

var healthyPatterns = []string{"healthy-resync", "healthy-leases", "healthy-events", "healthy-cron",
	"healthy-polling", "healthy-conflict", "healthy-rollout", "healthy-steps"}

func (f flaw) shownBy(found check.Finding) bool {
	return found.Check == f.check && strings.HasPrefix(found.Object.String(), f.object) && strings.Contains(found.Message, f.says) &&
		(f.field == "" || slices.Contains(found.Fields, f.field)) && len(found.Story) > 0
}

func runEntry(t *testing.T, name string, o sim.ScenarioOptions) check.Result {
	t.Helper()
	return sim.RunScenario(t, scenarios.Registry(), name, o).Result
}

func wantClean(t *testing.T, result check.Result) {
	t.Helper()
	if len(result.Findings) > 0 || !result.Converged || len(result.CannotJudge) > 0 {
		t.Errorf("%s is not clean: %+v", result.Variant, result)
	}
}

func TestEachFlawIsFoundAndItsTwinIsClean(t *testing.T) {
	for _, f := range flaws {
		t.Run(f.scenario, func(t *testing.T) {
			wantClean(t, runEntry(t, f.scenario, sim.ScenarioOptions{Variant: "fixed", Faults: f.faults}))
			if f.explored {
				wantClean(t, runEntry(t, f.scenario, sim.ScenarioOptions{Variant: "buggy"}))
			}
			if f.explored && f.faults == nil {
				return
			}
			result := runEntry(t, f.scenario, sim.ScenarioOptions{Variant: "buggy", Faults: f.faults})
			if len(result.Findings) != 1 || !f.shownBy(result.Findings[0]) || !f.explored && !result.AsExpected {
				t.Errorf("want only %+v, got %+v", f, result)
			}
		})
	}
}

// Each pattern must really happen, or its silence would prove nothing.
func TestHealthyPatternsGiveNoFinding(t *testing.T) {
	happens := map[string]func(check.Totals) bool{
		"healthy-resync":   func(n check.Totals) bool { return n.NoopWrites >= 24 },
		"healthy-leases":   func(n check.Totals) bool { return n.Requests >= 60 && n.Writes < 10 },
		"healthy-events":   func(n check.Totals) bool { return n.Requests >= 30 && n.Writes == 0 },
		"healthy-cron":     func(n check.Totals) bool { return n.Writes >= 30 },
		"healthy-polling":  func(n check.Totals) bool { return n.Writes >= 12 && n.NoopWrites == 0 },
		"healthy-conflict": func(n check.Totals) bool { return n.Conflicts > 0 },
		"healthy-rollout":  func(n check.Totals) bool { return n.Writes >= 50 },
		"healthy-steps":    func(n check.Totals) bool { return n.Writes >= 500 },
	}
	for _, name := range healthyPatterns {
		t.Run(name, func(t *testing.T) {
			result := runEntry(t, name, sim.ScenarioOptions{})
			if wantClean(t, result); !happens[name](result.Totals) {
				t.Errorf("the pattern does not show in %+v", result.Totals)
			}
		})
	}
}

func TestATimestampLoopsOnlyWhenALapTakesOverASecond(t *testing.T) {
	wantClean(t, runEntry(t, "status-timestamp", sim.ScenarioOptions{Variant: "buggy", Set: map[string]string{"queues": "20"}}))
}
