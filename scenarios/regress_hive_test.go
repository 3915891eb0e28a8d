package scenarios_test

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func TestHiveMachineSets(t *testing.T) {
	adopted := []string{"spoke-x7k2p-worker (managed)"}
	doubled := []string{"spoke-x7k2p-worker", "spoke-x7k2p-worker-0 (managed)"}
	for _, c := range []struct {
		scenario, variant string
		replicas, workers int
		sets              []string
	}{
		{duplicateCase, "buggy", 3, 6, doubled},
		{duplicateCase, "buggy", 5, 10, doubled},
		{duplicateCase, "fixed", 3, 3, adopted},
		{duplicateCase, "upgraded", 3, 3, adopted},
		{panicCase, "fixed", 2, 2, adopted},
		{panicCase, "upgraded", 3, 3, adopted},
	} {
		t.Run(fmt.Sprintf("%s/%s/%d", c.scenario, c.variant, c.replicas), func(t *testing.T) {
			p := caseRun{scenario: c.scenario, variant: c.variant, set: map[string]string{"replicas": fmt.Sprint(c.replicas)}}.playAsExpected(t)
			var sets []string
			for _, set := range endState[machinev1.MachineSet](t, p, "spoke", "MachineSet") {
				if set.Labels["hive.openshift.io/managed"] == "true" {
					set.Name += " (managed)"
				}
				sets = append(sets, set.Name)
			}
			if !slices.Equal(sets, c.sets) {
				t.Errorf("the MachineSets are %q, want %q", sets, c.sets)
			}
			const masters = 3
			machines, nodes := endState[machinev1.Machine](t, p, "spoke", "Machine"), endState[corev1.Node](t, p, "spoke", "Node")
			if len(machines) != masters+c.workers || len(nodes) != masters+c.workers {
				t.Errorf("%d Machines and %d Nodes, want %d of each", len(machines), len(nodes), masters+c.workers)
			}
			if p.Converged != (c.variant != "buggy") {
				t.Errorf("converged is %v", p.Converged)
			}
		})
	}
}

func TestHiveNilPanicCrashLoops(t *testing.T) {
	p := caseRun{scenario: panicCase, variant: "buggy"}.playAsExpected(t)
	crashes := p.where(0, func(r *trace.Record) bool { return r.Process != nil && r.Process.Event == trace.Crashed })
	if len(crashes) < 6 || len(crashes) != p.Totals.Panics {
		t.Fatalf("%d crashes and %d panics", len(crashes), p.Totals.Panics)
	}
	last := len(crashes) - 1
	if gap := (crashes[last].At - crashes[last-1].At).Round(time.Minute); gap != 5*time.Minute {
		t.Errorf("the last crashes are %v apart, want the kubelet's longest back-off", gap)
	}

	top := p.finding(t, check.Panic).Stack[0]
	source, err := os.ReadFile(path.Join("../controllers/hive", path.Base(top.File)))
	if err != nil {
		t.Fatalf("the stack starts at %+v: %v", top, err)
	}
	if line := strings.Split(string(source), "\n")[top.Line-1]; !strings.HasSuffix(top.Function, "generateBuggy") || !strings.Contains(line, "size.CPU.Cores") {
		t.Errorf("the stack starts in %s, at %q", top.Function, line)
	}
}
