package sim_test

import (
	"context"
	"fmt"
	"os"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
)

// annotate makes the set-up function of a controller that annotates each ConfigMap.
func annotate(value func(*corev1.ConfigMap) string) func(ctrl.Manager) error {
	return func(mgr ctrl.Manager) error {
		c := mgr.GetClient()
		return ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).
			Complete(reconcile.AsReconciler(c, annotator{c, value}))
	}
}

type annotator struct {
	client client.Client
	value  func(*corev1.ConfigMap) string
}

func (a annotator) Reconcile(ctx context.Context, cm *corev1.ConfigMap) (ctrl.Result, error) {
	value := a.value(cm)
	if cm.Name != "settings" || cm.Annotations["seen"] == value {
		return ctrl.Result{}, nil
	}
	cm.Annotations = map[string]string{"seen": value}
	return ctrl.Result{}, a.client.Update(ctx, cm)
}

const settings = "{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: red}}"

func colour(cm *corev1.ConfigMap) string { return cm.Data["colour"] }

// This controller records the version that it saw, and so makes the next one.
func ExampleRun() {
	t := exampleT{name: "ExampleRun"} // In a test, this is its *testing.T.
	setup := annotate(func(cm *corev1.ConfigMap) string { return cm.ResourceVersion })

	result := sim.Run(t, func(w *sim.World) {
		w.ApplyYAML(settings)
		w.Start(sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, setup)})
	}, sim.Expect("hot-loop"))

	fmt.Println(result.Findings[0].Check, result.Findings[0].Fields)
	// Output: hot-loop [metadata.annotations[seen]]
}

func ExampleWorld_Inject() {
	t := exampleT{name: "ExampleWorld_Inject"} // In a test, this is its *testing.T.

	result := sim.Run(t, func(w *sim.World) {
		w.Inject(fault.Fault{Type: fault.Conflict, Kind: "ConfigMap", Nth: 1})
		w.ApplyYAML(settings)
		w.Start(sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, annotate(colour))})
		w.Run(24 * time.Hour)
	})

	fmt.Println(result.Converged, result.Totals.Conflicts > 0)
	// Output: true true
}

// This controller panics, but only once the key is gone.
func ExampleCheck() {
	t := exampleT{name: "ExampleCheck"} // In a test, this is its *testing.T.
	setup := annotate(func(cm *corev1.ConfigMap) string {
		if cm.Name != "settings" {
			return ""
		}
		return cm.Data["colour"][:1]
	})

	result := sim.Check(t, sim.Manager(scheme.Scheme, setup), sim.YAML(settings), sim.Runs(40), sim.Expect("panic"))

	fmt.Println(result.Findings[0].Check)
	// Output: panic
}

// A goal says where a run must end. This one is never met, and the finding says so.
func ExampleWorld_Goal() {
	t := exampleT{name: "ExampleWorld_Goal"} // In a test, this is its *testing.T.

	result := sim.Run(t, func(w *sim.World) {
		w.ApplyYAML(settings)
		w.Start(sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, annotate(colour))})
		w.Goal("blue is seen", func() bool {
			var cm corev1.ConfigMap
			err := w.Client(nil).Get(context.Background(), client.ObjectKey{Namespace: "default", Name: "settings"}, &cm)
			return err == nil && cm.Annotations["seen"] == "blue"
		})
	}, sim.Expect("no-convergence"))

	fmt.Println(result.Converged, result.Findings[0].Subject)
	// Output: false "blue is seen"
}

// This controller stamps the time, so a forced reconcile changes a world that was at rest.
func ExampleWaive() {
	t := exampleT{name: "ExampleWaive"} // In a test, this is its *testing.T.
	setup := annotate(func(*corev1.ConfigMap) string { return time.Now().Format(time.RFC3339) })

	result := sim.Run(t, func(w *sim.World) {
		w.ApplyYAML(settings)
		w.Start(sim.Process{Name: "operator", Program: sim.Manager(scheme.Scheme, setup)})
		w.Settle()
		w.ForcePasses()
	}, sim.Waive(check.Waiver{Check: check.NotIdempotent, Field: "metadata.annotations[seen]", Reason: "It shows that the operator is alive"}))

	fmt.Println(len(result.Findings), result.Waived[0].Waived)
	// Output: 0 It shows that the operator is alive
}

// exampleT stands in for a test, and prints what would fail it.
type exampleT struct {
	testing.TB
	name string
}

func (t exampleT) Name() string                    { return t.name }
func (exampleT) Context() context.Context          { return context.Background() }
func (exampleT) Fail()                             {}
func (exampleT) Helper()                           {}
func (exampleT) Cleanup(func())                    {}
func (exampleT) Failed() bool                      { return false }
func (exampleT) Log(...any)                        {}
func (exampleT) Logf(string, ...any)               {}
func (exampleT) Error(args ...any)                 { fmt.Println(args...) }
func (exampleT) Errorf(format string, args ...any) { fmt.Printf(format, args...) }
func (exampleT) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }
func (exampleT) SkipNow()                          { os.Exit(0) }
