package scenarios_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func isMachinePass(r *trace.Record) bool {
	return r.Pass != nil && r.Pass.Controller == "machine-controller"
}

// wantRotation checks that the passes visit each Machine in turn, always in one order.
func wantRotation(t *testing.T, passes []*trace.Record, machines int) {
	t.Helper()
	seen := map[string]bool{}
	for i, r := range passes {
		seen[r.Pass.Key.Name] = true
		if i >= machines && r.Pass.Key != passes[i-machines].Pass.Key {
			t.Fatalf("at %v, %s took the turn of %s", r.At, r.Pass.Key, passes[i-machines].Pass.Key)
		}
	}
	if len(seen) != machines {
		t.Errorf("%d Machines are in the rotation, want %d", len(seen), machines)
	}
}

func TestOvirtBuggyNeverSettles(t *testing.T) {
	p := caseRun{scenario: ovirtCase, variant: "buggy"}.playAsExpected(t)
	if p.Converged || p.VirtualSeconds < 120 {
		t.Errorf("converged is %v after %.0f s", p.Converged, p.VirtualSeconds)
	}
	passes := p.where(p.end()-100*time.Second, isMachinePass)
	wantNear(t, "reconciles a second", 1/meanGap(t, passes), 6.5)
	wantRotation(t, passes, 7)
	if loop := p.finding(t, check.HotLoop); !slices.Contains(loop.Fields, "metadata.annotations[instance-status]") {
		t.Errorf("the loop is blamed on %v", loop.Fields)
	}
	changes := p.where(time.Minute, func(r *trace.Record) bool {
		return r.Change != nil && len(r.Change.Fields) == 1 && r.Change.Fields[0].Path == "metadata.annotations[instance-status]"
	})
	if f := changes[0].Change.Fields[0]; !strings.Contains(f.NewPart, "resourceVersion") || f.NewPart == f.OldPart {
		t.Errorf("the annotation's diff does not show what differs: %+v", f)
	}
}

func TestOvirtPeriodIsTheSumOfLatencies(t *testing.T) {
	const apiCalls = 4 * 4 * time.Millisecond
	for _, c := range []struct {
		machines    int
		engine, dns time.Duration
	}{
		{1, 200 * time.Millisecond, 54 * time.Millisecond},
		{10, 200 * time.Millisecond, 54 * time.Millisecond},
		{3, 150 * time.Millisecond, 5 * time.Millisecond},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			p := caseRun{scenario: ovirtCase, variant: "buggy", set: map[string]string{
				"machines": fmt.Sprint(c.machines), "engineLatency": c.engine.String(), "dnsLatency": c.dns.String(), "idle": "20s",
			}}.playAsExpected(t)
			passes := p.where(p.end()-20*time.Second, isMachinePass)
			wantNear(t, "seconds a pass", meanGap(t, passes), (2*c.engine + c.dns + apiCalls).Seconds())
			wantRotation(t, passes, c.machines)
		})
	}
}

func TestOvirtFixedIsSilentForADay(t *testing.T) {
	p := caseRun{scenario: ovirtCase, variant: "fixed"}.playAsExpected(t)
	if !p.Converged {
		t.Fatal("it did not converge")
	}
	if arrived := p.end() - 24*time.Hour; arrived < 9*time.Minute {
		t.Errorf("the new address arrived at %v, before any resync", arrived)
	}
	// The day starts as the new address is being written.
	day := p.end() - 24*time.Hour + time.Second
	if changes := p.where(day, func(r *trace.Record) bool { return r.Change != nil }); len(changes) > 0 {
		t.Errorf("%d changes in the idle day, the first to %s", len(changes), changes[0].Change.Object)
	}
	passes := p.where(day+time.Minute, isMachinePass)
	for _, r := range passes {
		if r.Pass.Trigger != trace.ByResync {
			t.Fatalf("at %v, %s was reconciled because of %q", r.At, r.Pass.Key, r.Pass.Trigger)
		}
	}
	if each := len(passes) / 7; each < 24*60/11 || each > 24*60/9 {
		t.Errorf("each Machine had %d passes, want one every 9 to 11 minutes", each)
	}
}

func TestOvirtUpstreamFixMissesTheNewAddress(t *testing.T) {
	p := caseRun{scenario: ovirtCase, variant: "upstream-fix"}.playAsExpected(t)
	p.finding(t, check.Expect)
	if changes := p.where(time.Minute, func(r *trace.Record) bool { return r.Change != nil }); !p.Converged || len(changes) > 0 {
		t.Errorf("converged is %v, with %d changes after the first minute", p.Converged, len(changes))
	}
	if m := endState[machinev1.Machine](t, p, "main", "Machine")[0]; m.Name != "ocp-master-0" || m.Status.Addresses[0].Address == "10.1.0.99" {
		t.Errorf("%s has the addresses %v", m.Name, m.Status.Addresses)
	}
}
