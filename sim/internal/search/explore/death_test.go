package explore_test

import (
	"context"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/check"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// onNewImage is an operator that does harm when its image is edited.
func onNewImage(harm func()) shape {
	return shape{check: check.Panic, program: operator(wanted(func(_ context.Context, _ client.Client, w *Widget) error {
		if w.Spec.Image != "web:1" {
			harm()
		}
		return nil
	}))}
}

func TestAWorkerThatDiesGivesAFinding(t *testing.T) {
	for says, harm := range map[string]func(){
		"os.Exit(3)":    func() { os.Exit(3) },
		"death_test.go": func() { go func() { panic("astray") }() },
	} {
		t.Run(says, func(t *testing.T) {
			result, told := onNewImage(harm).explore(t, sim.Runs(6), sim.Families("spec"))
			if len(result.Findings) != 1 || result.Findings[0].Check != check.Panic || !strings.Contains(result.Findings[0].Message, says) || result.Explored.Runs != 6 {
				t.Error(told)
			}
		})
	}
}

var tokens chan struct{}

func TestAChannelFromAnEarlierRunCannotBeJudged(t *testing.T) {
	result, told := shape{check: check.Panic, program: operator(wanted(func(context.Context, client.Client, *Widget) error {
		if tokens == nil {
			tokens = make(chan struct{}, 1)
		}
		tokens <- struct{}{}
		<-tokens
		return nil
	}))}.explore(t)
	t.Log(told)
	if len(result.Findings) > 0 || len(result.CannotJudge) != 1 || !strings.Contains(told, "death_test.go:") || !strings.Contains(told, "set-up function") {
		t.Fail()
	}
}

func TestAFindingThatHangsOnChanceIsLabelled(t *testing.T) {
	result, told := shape{check: check.NotIdempotent, program: operator(wanted(func(ctx context.Context, c client.Client, w *Widget) error {
		if w.Status.ID = strings.Join(slices.Collect(maps.Keys(w.Spec.Env)), ","); w.Status.Revision < 3 {
			w.Status.Revision++
			return c.Status().Update(ctx, w)
		}
		panic("the third revision")
	})), options: []sim.Option{sample("web", "env: {a: a, b: b, c: c, d: d, e: e, f: f, g: g, h: h, i: i, j: j, k: k, l: l}")}}.explore(t)
	if len(result.Findings) != 1 || !strings.Contains(told, "first differ at event") || !strings.Contains(told, "exact mode") {
		t.Error(told)
	}
}
