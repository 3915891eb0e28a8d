package explore_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// looping wakes itself for ever, since each reconcile first says that it is at work. Unless it is careful, it also makes its ConfigMap only once.
func looping(careful bool) sim.Program {
	return sim.Manager(scheme, func(mgr ctrl.Manager) error {
		return controller(mgr, &corev1.ConfigMap{}).Complete(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
			say := func(state string) error {
				before := clone(w)
				w.Status.ID = state
				return c.Status().Patch(ctx, w, client.MergeFrom(before))
			}
			first := w.Status.ID == ""
			if err := say("working"); err != nil {
				return err
			}
			var err error
			if config := (&corev1.ConfigMap{ObjectMeta: named(w)}); first || careful {
				err = own(ctx, c, w, config, func() {})
			}
			return errors.Join(err, say("done"))
		}).in(mgr))
	})
}

func TestAHotLoopHidesNoOtherBug(t *testing.T) {
	for careful, want := range map[bool][]string{true: {check.HotLoop}, false: {check.HotLoop, check.Diverged}} {
		result, told := shape{program: looping(careful), check: check.HotLoop, options: only(12, "forced kills errors spec", "")}.explore(t)
		var got []string
		for _, f := range result.Findings {
			got = append(got, f.Check)
		}
		if !slices.Equal(slices.Compact(got), want) || result.Explored.Stopped != "" {
			t.Errorf("careful=%v: got %v, want %v\n%s", careful, got, want, told)
		}
	}
}
