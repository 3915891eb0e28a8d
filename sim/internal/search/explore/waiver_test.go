package explore_test

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

func TestAWaiverNamesTheFieldThatDiffersOrTheOneThatWasEdited(t *testing.T) {
	setOnce := shape{check: check.Diverged, program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		config := &corev1.ConfigMap{ObjectMeta: owned(w), Data: map[string]string{"first": w.Spec.Image}}
		return client.IgnoreAlreadyExists(c.Create(ctx, config))
	}), &corev1.ConfigMap{})}
	for _, c := range []struct {
		kind, field string
		waived      bool
	}{{"ConfigMap", "data.first", true}, {"Widget", "spec.image", true}, {"Widget", "spec.replicas", false}} {
		result, told := setOnce.explore(t, sim.Runs(20), sim.Waive(check.Waiver{Check: check.Diverged, Kind: c.kind, Field: c.field, Reason: "By design"}))
		if len(result.Findings)+len(result.Waived) != 1 || len(result.Waived) == 1 != c.waived {
			t.Errorf("with %s of %s waived: %+v\n%s", c.field, c.kind, result.Waived, told)
		}
	}
}
