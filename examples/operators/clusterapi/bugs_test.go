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
	{Check: check.ErrorLoop, Kind: "Machine", Reason: "a Machine that has lost its infrastructure fails until someone deletes it"},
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

func TestALostProviderObjectFailsForEver(t *testing.T) {
	for failing, lost := range map[string]map[string]any{
		"MachineSet": {"apiVersion": "bootstrap.cluster.x-k8s.io/v1", "kind": "BootConfig"},
		"Machine":    {"apiVersion": "infrastructure.cluster.x-k8s.io/v1", "kind": "BoxMachine"},
	} {
		result := sim.Run(t, func(w *sim.World) {
			start(w)
			w.Settle()
			if err := w.Client(Scheme).DeleteAllOf(context.Background(), &unstructured.Unstructured{Object: lost}, client.InNamespace("default")); err != nil {
				t.Fatal(err)
			}
			w.Run(time.Hour)
		}, management, workload, install(t), sim.Expect(check.ErrorLoop))
		if !slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Object.Kind == failing }) {
			t.Errorf("no finding is about a %s: %+v", failing, result.Findings)
		}
	}
}
