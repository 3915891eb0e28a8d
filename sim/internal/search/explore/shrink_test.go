package explore_test

import (
	"context"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
)

// Without the Secret the deletion sticks too, but then the operator never worked.
func TestShrinkingKeepsWhatTheScriptNeedsToComeToRest(t *testing.T) {
	needsLogin := shape{check: check.StuckDeletion, program: operator(func(ctx context.Context, c client.Client, w *Widget) (ctrl.Result, error) {
		login := c.Get(ctx, client.ObjectKey{Namespace: w.Namespace, Name: "login"}, &corev1.Secret{})
		if _, err := guard(ctx, c, w, func() (bool, error) { return true, login }); err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{}, login
	}), options: []sim.Option{credentials, sample("web", "")}}
	result, told := needsLogin.explore(t, sim.Runs(16))
	if len(result.Findings) != 1 || !strings.Contains(told, "delete Namespace") || result.Findings[0].AtSeconds > 600 {
		t.Error(told)
	}
}
