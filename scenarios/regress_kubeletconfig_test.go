package scenarios_test

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	mcfgv1 "github.com/openshift/api/machineconfiguration/v1"

	"github.com/reconsim/reconsim/sim/trace"
)

// burstSpent is a time by which the client's burst of 10 requests is long gone.
const burstSpent = 10 * time.Second

func isConflict(r *trace.Record) bool { return r.Request != nil && r.Request.Conflict() }

func isLoggedError(r *trace.Record) bool {
	return r.Log != nil && r.Log.IsError && r.Log.Role == trace.RoleController
}

func wantMaxPods(t *testing.T, p *played) {
	t.Helper()
	configs := endState[mcfgv1.MachineConfig](t, p, "main", "MachineConfig")
	if len(configs) != 1 || !strings.Contains(string(configs[0].Spec.Config.Raw), base64.StdEncoding.EncodeToString([]byte(`{"maxPods":249}`))) {
		t.Errorf("want one MachineConfig that sets maxPods, got %+v", configs)
	}
}

func TestKubeletConfigBuggyConflictsForEver(t *testing.T) {
	p := caseRun{scenario: kubeletCase, variant: "buggy"}.playAsExpected(t)
	if p.Converged || p.VirtualSeconds < 120 {
		t.Errorf("converged is %v after %.0f s", p.Converged, p.VirtualSeconds)
	}
	wantMaxPods(t, p)
	wantNear(t, "seconds between conflicts", meanGap(t, p.where(burstSpent, isConflict)), 0.8)

	applied, failures := p.logs("Applied KubeletConfig"), p.where(0, isLoggedError)
	for i, r := range failures {
		if !strings.Contains(r.Log.Text, "the object has been modified") || strings.Contains(r.Log.Text, "Dropping") != ((i+1)%16 == 0) {
			t.Fatalf("failure %d: want a conflict, and a drop on each 16th; got %s", i+1, r.Log.Text)
		}
	}
	last := len(failures) - 1
	wantNear(t, "seconds from Applied to the error", (failures[last].At - applied[last].At).Seconds(), 0.2)
	if got := len(endState[mcfgv1.KubeletConfig](t, p, "main", "KubeletConfig")[0].Finalizers); got < len(failures)-1 {
		t.Errorf("%d finalizers after %d syncs", got, len(failures))
	}
}

func TestKubeletConfigPeriodFollowsTheRateLimit(t *testing.T) {
	const requestsInASync = 4
	for _, qps := range []float64{2, 10} {
		p := caseRun{scenario: kubeletCase, variant: "buggy", set: map[string]string{"qps": fmt.Sprint(qps), "idle": "40s"}}.playAsExpected(t)
		wantNear(t, fmt.Sprintf("seconds between conflicts at %v QPS", qps), meanGap(t, p.where(burstSpent, isConflict)), requestsInASync/qps)
	}
}

func TestKubeletConfigFixedSettles(t *testing.T) {
	p := caseRun{scenario: kubeletCase, variant: "fixed"}.playAsExpected(t)
	wantMaxPods(t, p)
	if errors := p.where(0, isLoggedError); !p.Converged || len(errors) > 0 || p.Totals.Conflicts > 0 || p.Totals.Writes != 3 {
		t.Errorf("converged is %v, with %d errors logged and the totals %+v", p.Converged, len(errors), p.Totals)
	}
}
