package world_test

import (
	"context"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
)

func TestIdlePollsAreLeftOutUntilSomethingHappens(t *testing.T) {
	polls := func(spare bool) (idle map[string]int, afterChange int) {
		count := map[string]int{}
		poller := sim.Manager(scheme.Scheme, func(mgr manager.Manager) error {
			return builder.ControllerManagedBy(mgr).For(&corev1.Node{}).Complete(reconcile.Func(func(_ context.Context, r reconcile.Request) (reconcile.Result, error) {
				count[r.Name]++
				return reconcile.Result{RequeueAfter: time.Second}, nil
			}))
		})
		play(t, world.Config{SparePolls: spare}, func(w *world.World) error {
			err := w.Start(world.Process{Name: "poller", Program: poller})
			if w.Run(10 * time.Minute); err != nil {
				return err
			}
			idle, count = count, map[string]int{}
			err = w.Start(writer)
			w.Run(5 * time.Second)
			afterChange = count["node-1"]
			w.CutShort()
			return err
		})
		return idle, afterChange
	}
	if idle, _ := polls(false); idle["node-1"] < 590 {
		t.Errorf("as asked, it polls %v", idle)
	}
	// The three keys share one worker, and none may be starved.
	idle, afterChange := polls(true)
	if len(idle) != 3 || afterChange < 5 {
		t.Errorf("it polls %v, and %d times after a change", idle, afterChange)
	}
	for name, count := range idle {
		if count < 15 || count > 30 {
			t.Errorf("%s is polled %d times", name, count)
		}
	}
}
