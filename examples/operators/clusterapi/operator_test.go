package clusterapi

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/examples/operators/internal/module"
	"github.com/reconsim/reconsim/sim"
)

var (
	management = sim.Cluster{Name: "management"}
	workload   = sim.Cluster{Name: "workload", Nodes: []sim.Node{}}
	neighbour  = sim.Process{Name: "providers", Program: Providers(), Neighbour: true}
)

// core is Cluster API's own main, which go.mod requires as a tool.
func core() sim.Process {
	return sim.Process{Name: "cluster-api", Program: sim.Binary("sigs.k8s.io/cluster-api/core"), ServiceAccount: "capi-system/capi-manager"}
}

func install(t *testing.T) sim.Option {
	return sim.Files(module.File(t, "sigs.k8s.io/cluster-api", "core/config/default"), "testdata/providers.yaml")
}

func start(w *sim.World) {
	w.Start(core())
	w.Start(neighbour)
	w.Apply("testdata/cluster.yaml")
}

func change(t *testing.T, w *sim.World, patch client.Patch) {
	t.Helper()
	workers := &clusterv1.MachineDeployment{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "workers"}}
	if err := w.Client(Scheme).Patch(context.Background(), workers, patch); err != nil {
		t.Fatal(err)
	}
}

func TestAMachineDeploymentScalesAndRolls(t *testing.T) {
	result := sim.Run(t, func(w *sim.World) {
		ctx, hub, spoke := context.Background(), w.Client(Scheme), w.Cluster("workload").Client(nil)
		runs := func(count int, zone string) func() bool {
			return func() bool {
				var machines clusterv1.MachineList
				var nodes corev1.NodeList
				return hub.List(ctx, &machines) == nil && spoke.List(ctx, &nodes) == nil &&
					len(machines.Items) == count && len(nodes.Items) == count &&
					!slices.ContainsFunc(machines.Items, func(m clusterv1.Machine) bool { return m.Spec.FailureDomain != zone || m.Status.Phase != "Running" })
			}
		}
		start(w)
		w.WaitFor("one worker runs", 5*time.Minute, runs(1, "a"))
		change(t, w, merge(`{"spec":{"replicas":3}}`))
		w.WaitFor("three workers run", 5*time.Minute, runs(3, "a"))
		change(t, w, merge(`{"spec":{"template":{"spec":{"failureDomain":"b"}}}}`))
		w.Goal("three new workers run", runs(3, "b"))
	}, management, workload, install(t))
	t.Logf("%.0f virtual seconds in %.1f s: %+v", result.VirtualSeconds, result.WallSeconds, result.Totals)
}

// RECONSIM_TIME=10m explores further.
func TestExplore(t *testing.T) {
	sim.Check(t, core().Program, sim.As(core()), sim.Beside(neighbour), management, workload,
		install(t), sim.Files("testdata/cluster.yaml"), sim.Waive(knownBugs...), sim.Runs(12))
}

// The benchmark times this for a share of the plans, which RECONSIM_SHARD and RECONSIM_FAMILIES pick.
func TestSystematicPlans(t *testing.T) {
	families := os.Getenv("RECONSIM_FAMILIES")
	if families == "" {
		t.Skip("`make bench` runs this")
	}
	sim.Check(t, core().Program, sim.As(core()), sim.Beside(neighbour), management, workload, install(t), sim.Files("testdata/cluster.yaml"),
		sim.Waive(knownBugs...), sim.Runs(1_000_000), sim.Families(strings.Split(families, ",")...))
}
