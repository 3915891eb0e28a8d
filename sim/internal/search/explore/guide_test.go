package explore

import (
	"encoding/json"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

// nested mocks an operator that looks at the field b only once a is unset, at c only
// once b is too, and then panics.
func nested(measured bool) *mock {
	const sample = `{"apiVersion": "example.com/v1", "kind": "Cache", "metadata": {"name": "hot", "namespace": "shop"},
		"spec": {"a": true, "b": true, "c": true, "d": true, "e": true, "f": true}}`
	object := new(unstructured.Unstructured)
	_ = object.UnmarshalJSON([]byte(sample))
	m := &mock{others: []survey.Object{{Ref: trace.Ref{Kind: "Cache", Namespace: "shop", Name: "hot"}, Role: survey.Root, Content: json.RawMessage(sample)}}}
	m.script.Steps = []script.Step{{Number: 1, Action: script.Apply{Objects: []manifest.Object{{Unstructured: object}}}}}
	if measured {
		m.reached = []cover.ID{0}
	}
	m.answer = func(p plan.Plan, a *runner.Answer) {
		for depth, field := range []string{"/spec/a", "/spec/b", "/spec/c"} {
			if !slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Field == field && e.Value == nil }) {
				return
			}
			if measured {
				a.Reached = append(a.Reached, cover.ID(1+depth))
			}
		}
		a.Result.Findings = []check.Finding{{Check: check.Panic, Message: "three fields together"}}
	}
	return m
}

func TestPlansThatReachNewCodeAreBuiltOn(t *testing.T) {
	budget := Options{Runs: 400}
	guided, again := nested(true), nested(true)
	if result := guided.explore(t, budget); len(result.Findings) != 1 {
		t.Errorf("with coverage it found %+v", result.Findings)
	}
	if again.explore(t, budget); !slices.Equal(guided.plans, again.plans) {
		t.Error("one seed tried other plans")
	}
	if result := nested(false).explore(t, budget); len(result.Findings) != 0 {
		t.Errorf("the bug needs no guide: %+v", result.Findings)
	}
}

func TestAShardBuildsOnTheValuesOfAllShards(t *testing.T) {
	found := 0
	for shard := 1; shard <= 4; shard++ {
		found += len(nested(true).explore(t, Options{Runs: 400, Shard: shard, Shards: 4}).Findings)
	}
	if found == 0 {
		t.Error("no shard found it")
	}
}

func TestAValueThatPausesIsNotBlamedForADeletion(t *testing.T) {
	m := nested(true)
	m.answer = func(p plan.Plan, a *runner.Answer) {
		paused := slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Field == "/spec/a" })
		if paused {
			a.Reached, a.Result.Excused = append(a.Reached, 1), []check.Excuse{{Reason: "the edit pauses the resource"}}
		}
		if slices.ContainsFunc(p.Edits, func(e plan.Edit) bool { return e.Action == plan.Delete && e.Kind == "Cache" }) {
			if a.Reached = append(a.Reached, 2); paused {
				a.Result.Findings = []check.Finding{{Check: check.StuckDeletion}}
			}
		}
	}
	if result := m.explore(t, Options{Runs: 400, Families: []string{specEdits, deletions, guided}}); len(result.Findings) > 0 {
		t.Errorf("got %+v", result.Findings)
	}
}
