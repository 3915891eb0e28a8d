package explore_test

import (
	"context"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

func TestConditionsHoldUnderEdits(t *testing.T) {
	keeps := operator(wanted(configure), &corev1.ConfigMap{})
	makesOnce := operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		return client.IgnoreAlreadyExists(c.Create(ctx, &corev1.ConfigMap{ObjectMeta: owned(w), Data: map[string]string{"image": w.Spec.Image}}))
	}), &corev1.ConfigMap{})
	const (
		current = `objects("Widget").all(w, objects("ConfigMap").all(c, c.metadata.name != "web" || c.data.image == w.spec.image))`
		first   = `objects("ConfigMap").all(c, c.metadata.name != "web" || c.data.image == "web:1")`
	)
	for _, c := range []struct {
		name, family string
		program      sim.Program
		condition    sim.Option
		want         string
	}{
		{"the controller breaks it after an edit", "spec", keeps, sim.Always("first", first), check.Always},
		{"the edit breaks it for good", "spec", makesOnce, sim.Always("current", current), check.Always},
		{"the edit breaks it for a moment", "spec", keeps, sim.Always("current", current), ""},
		{"an edit of a child breaks it for a moment", "children", keeps, sim.Always("first", first), ""},
		{"a goal is unmet after an edit", "spec", makesOnce, sim.Goal("current", current), check.NoConvergence},
		{"a goal is unmet after an edit of a child", "children", makesOnce, sim.Goal("first", first), check.NoConvergence},
		{"a fresh install does not meet the goal either", "spec", keeps, sim.Goal("first", first), ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, told := shape{program: c.program, check: c.want}.explore(t, c.condition, sim.Families(c.family), sim.Runs(4))
			got := ""
			if len(result.Findings) > 0 {
				got = result.Findings[0].Check
			}
			if got != c.want || len(result.CannotJudge) > 0 {
				t.Errorf("the first finding is %q, not %q\n%s", got, c.want, told)
			}
		})
	}
}
