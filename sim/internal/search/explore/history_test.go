package explore

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
)

// release mocks an operator whose function retry runs only after a lost reply to its seventh Secret.
func release(t *testing.T, retryVersion uint32, faulty bool) *mock {
	executable := filepath.Join(t.TempDir(), "operator")
	points := cover.Map{{Name: "main.go", Points: []cover.Point{{ID: 1, Statements: 1, Function: "reconcile", Version: 1}, {ID: 2, Statements: 1, Function: "retry", Version: retryVersion}}}}
	if err := points.Save(executable); err != nil {
		t.Fatal(err)
	}
	return &mock{executables: []string{executable}, reached: []cover.ID{1}, answer: func(p plan.Plan, a *runner.Answer) {
		if len(p.Faults) == 1 && p.Faults[0].Type == fault.LostReply && p.Faults[0].Kind == "Secret" && p.Faults[0].Nth == 7 {
			if a.Reached = append(a.Reached, 2); faulty {
				a.Result.Findings = []check.Finding{{Check: check.Panic}}
			}
		}
	}}
}

func TestAHistoryPutsChangedCodeAndPastFindingsFirst(t *testing.T) {
	history := filepath.Join(t.TempDir(), "history.json")
	firstFinding := func(m *mock, o Options) int { return m.explore(t, o).Explored.FirstFinding }
	if run := firstFinding(release(t, 2, true), Options{Runs: 600}); run < 100 {
		t.Fatalf("it needs no history, and is found in run %d", run)
	}
	release(t, 1, false).explore(t, Options{Runs: 600, History: history})
	unchanged := release(t, 1, false)
	if unchanged.explore(t, Options{Runs: 10, History: history}); unchanged.tried("lost-reply", "Secret") {
		t.Errorf("with no change, it tried %q", unchanged.plans)
	}
	for _, why := range []string{"the function has changed", "the plan failed last time"} {
		if run := firstFinding(release(t, 2, true), Options{Runs: 10, History: history}); run != 2 {
			t.Errorf("%s, and yet it is found in run %d", why, run)
		}
	}
	if err := os.WriteFile(history, []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	if run := firstFinding(release(t, 2, true), Options{Runs: 10, History: history}); run != 0 {
		t.Errorf("a broken history gives a finding in run %d", run)
	}
}

func TestPlansThatMustEndAsOthersDoAreDropped(t *testing.T) {
	try := func(unmoved, afresh bool) (m *mock, dropped int) {
		m = nested(false)
		m.oneReconcile, m.answer = true, func(_ plan.Plan, a *runner.Answer) { a.Unmoved = unmoved }
		return m, m.explore(t, Options{Runs: 1000, Families: []string{kills, specEdits}, Afresh: afresh}).Explored.Dropped
	}
	count := func(m *mock, part string) int {
		return len(slices.DeleteFunc(slices.Clone(m.plans), func(p string) bool { return !strings.Contains(p, part) }))
	}
	all, none := try(true, true)
	if none != 0 || count(all, "kill-before") != 40 {
		t.Errorf("afresh, it drops %d plans and has %d kills before a write", none, count(all, "kill-before"))
	}
	heeded, kills := try(false, false)
	if kills != 39 || count(heeded, "kill-before") != 1 || count(heeded, "spec.f") != count(all, "spec.f") {
		t.Errorf("it drops %d plans, and leaves %q", kills, heeded.plans)
	}
	if ignored, more := try(true, false); more <= kills || count(ignored, "spec.f") == 0 || count(ignored, "spec.f") >= count(all, "spec.f") {
		t.Errorf("for fields that make no difference it drops %d plans, and leaves %q", more-kills, ignored.plans)
	}
}
