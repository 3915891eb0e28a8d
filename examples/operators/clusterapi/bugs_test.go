package clusterapi

import (
	"context"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	clusterv1 "sigs.k8s.io/cluster-api/api/core/v1beta2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
)

// knownBugs are what exploring finds in Cluster API. A test below tells each one's story.
var knownBugs = []check.Waiver{
	{Check: check.LostUpdate, Field: "metadata.finalizers", Reason: "finalizers are merge-patched with no version"},
	{Check: check.ErrorLoop, Kind: "MachineSet", Reason: "a Machine that has lost its bootstrap config fails every pass of its MachineSet"},
}

func TestAddingAFinalizerErasesAnother(t *testing.T) {
	sim.Run(t, func(w *sim.World) {
		w.Inject(fault.Fault{Type: fault.Conflict, Verb: "patch", Kind: "Cluster", Nth: 1, Patch: `{"metadata":{"finalizers":["example.com/backup"]}}`})
		start(w)
		w.Settle()
		var cluster clusterv1.Cluster
		if err := w.Client(Scheme).Get(context.Background(), client.ObjectKey{Namespace: "default", Name: "demo"}, &cluster); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(cluster.Finalizers, []string{clusterv1.ClusterFinalizer}) {
			t.Errorf("the finalizers are %q", cluster.Finalizers)
		}
	}, management, workload, install(t), sim.Expect(check.LostUpdate))
}

func TestALostBootstrapConfigFailsItsMachineSetForEver(t *testing.T) {
	result := sim.Run(t, func(w *sim.World) {
		ctx, hub := context.Background(), w.Client(Scheme)
		start(w)
		w.Settle()
		configs := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "bootstrap.cluster.x-k8s.io/v1", "kind": "BootConfig"}}
		if err := hub.DeleteAllOf(ctx, configs, client.InNamespace("default")); err != nil {
			t.Fatal(err)
		}
		w.Run(time.Hour)
		var machines clusterv1.MachineList
		if err := hub.List(ctx, &machines); err != nil || len(machines.Items) != 1 || machines.Items[0].Status.Phase != "Running" {
			t.Errorf("the Machines are %+v (%v)", machines.Items, err)
		}
	}, management, workload, install(t), sim.Expect(check.ErrorLoop))
	for _, f := range result.Findings {
		if f.Object.Kind != "MachineSet" {
			t.Errorf("unexpected: %s", f.Message)
		}
	}
}
