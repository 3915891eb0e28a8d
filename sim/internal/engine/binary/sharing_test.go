package binary_test

import (
	"encoding/json"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/reconsim/reconsim/sim"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/engine/binary"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/scenario"
	"github.com/reconsim/reconsim/sim/trace"
)

func answerTo(t *testing.T, r runner.Runner, job runner.Job) runner.Answer {
	t.Helper()
	answer, err := r.Do(t.Context(), job)
	if err != nil || len(answer.Result.CannotJudge) > 0 {
		t.Fatal(err, answer.Result.CannotJudge)
	}
	return answer
}

func TestARunFromACheckpointIsTheSameRun(t *testing.T) {
	needsBuilds(t)
	set := func(kind, name, field, value string) plan.Edit {
		return plan.Edit{Action: plan.Set, Kind: kind, Namespace: "default", Name: name, Field: field, Value: json.RawMessage(value)}
	}
	// The operator reads this file for each Widget that has no colour.
	remount := set("ConfigMap", "settings", "/data/colour", `"teal"`)
	remount.Namespace = "widgets-system"
	plans := []plan.Plan{
		{},
		{Edits: []plan.Edit{set("Widget", "sample", "/spec/colour", `"red"`)}},
		{Edits: []plan.Edit{set("Widget", "sample", "/spec/colour", `"green"`)}},
		{Edits: []plan.Edit{remount, set("Widget", "sample", "/spec/colour", `""`)}},
		{Edits: []plan.Edit{remount, set("Widget", "old", "/spec/colour", `""`)}},
		{Faults: []fault.Fault{{Type: fault.KillAfter, Verb: "create", Kind: "ConfigMap"}}},
		{Faults: []fault.Fault{{Type: fault.Error, Verb: "create", Kind: "ConfigMap", Nth: 1}}},
		{Faults: []fault.Fault{{Type: fault.LostReply, Verb: "create", Kind: "ConfigMap", Nth: 1}}},
		{Faults: []fault.Fault{{Type: fault.LoseLease, From: 20 * time.Second}}},
	}
	scripts := runner.Scenarios(scenario.Registry{})
	afresh, sharing, before := runner.NewLocal(scripts), runner.NewLocal(scripts), binary.Forks()
	for _, variant := range []string{"sound", "failover"} {
		for _, p := range plans {
			p.Seed, p.Probes = 1, 1
			job := runner.Job{Subject: runner.Subject{Scenario: "testdata/current.yaml", Variant: variant}, Plan: p, Events: true}
			want := answerTo(t, afresh, job)
			job.Share = true
			got := answerTo(t, sharing, job)
			if diff := cmp.Diff(want.Events, got.Events); diff != "" || got.Result.TraceHash != want.Result.TraceHash || !slices.Equal(got.Reached, want.Reached) || got.Inapplicable != "" {
				t.Errorf("%s, %q: %s%s", variant, p.Describe(), got.Inapplicable, diff)
			}
		}
	}
	if runtime.GOOS == "linux" && binary.Forks() <= before {
		t.Error("no checkpoint was used")
	}
}

func TestACopyThatCrashesSaysWhere(t *testing.T) {
	needsBuilds(t)
	r := runner.NewLocal(runner.Scenarios(scenario.Registry{}))
	for _, value := range []string{"a", "b", "c", "crash"} {
		edit := plan.Edit{Action: plan.Set, Kind: "ConfigMap", Namespace: "default", Name: "probe", Field: "/metadata/labels/say", Value: json.RawMessage(`"` + value + `"`)}
		job := runner.Job{Subject: runner.Subject{Scenario: "testdata/plain.yaml", Variant: "sound"}, Plan: plan.Plan{Seed: 1, Edits: []plan.Edit{edit}}, Share: true}
		findings := answerTo(t, r, job).Result.Findings
		if crashed := len(findings) > 0; crashed != (value == "crash") {
			t.Fatalf("%s: got %+v", value, findings)
		} else if crashed {
			contains(t, findings[0].Message, "told to crash")
		}
	}
}

// The flaw writes the real time of one of its files, which no two starts have alike.
func TestABinaryThatDoesNotRepeatStartsAfresh(t *testing.T) {
	needsBuilds(t)
	r := runner.NewLocal(runner.Scenarios(scenario.Registry{}))
	hash := func(value string) string {
		edit := plan.Edit{Action: plan.Set, Kind: "ConfigMap", Namespace: "default", Name: "probe", Field: "/metadata/labels/say", Value: json.RawMessage(value)}
		subject := runner.Subject{Scenario: "testdata/plain.yaml", Variant: "sound", Set: map[string]string{"flaw": "real-time"}}
		return answerTo(t, r, runner.Job{Subject: subject, Plan: plan.Plan{Seed: 1, Edits: []plan.Edit{edit}}, Share: true}).Result.TraceHash
	}
	// The second run finds it out, and is played again. The third would otherwise come from memory.
	if first, _, third := hash(`"a"`), hash(`"b"`), hash(`"a"`); first == third {
		t.Error("its answers are still taken from memory")
	}
}

func TestALeaderWithNoRivalLeavesOutItsRenewals(t *testing.T) {
	renewals := func(p *played, from time.Duration) (count int) {
		for _, r := range p.records {
			if r.Change != nil && r.Change.Object.Kind == "Lease" && r.At >= from {
				count++
			}
		}
		return count
	}
	if alone := scene(t, "current", sim.ScenarioOptions{}); renewals(alone, 5*time.Second) != 0 {
		t.Errorf("alone, it renews %d times", renewals(alone, 0))
	}
	if pair := scene(t, "current", sim.ScenarioOptions{Variant: "failover"}); renewals(pair, 5*time.Second) < 10 {
		t.Errorf("beside a rival, it renews %d times", renewals(pair, 0))
	}

	// It still finds out when it may no longer renew.
	p := play(t, func(w *sim.World) {
		w.Start(sim.Process{Name: "operator", Program: sim.Binary("testdata/current/cmd", "--leader-elect"), ServiceAccount: "widgets-system/manager"})
		w.Run(time.Hour)
		w.ApplyYAML(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: widgets}, rules: []}`)
		w.Run(15 * time.Second)
	}, sim.Files("testdata/current/config/default"))
	if !slices.ContainsFunc(p.records, func(r *trace.Record) bool { return r.Process != nil && r.Process.Event == trace.Exited }) {
		t.Errorf("it kept a Lease that it may not renew:\n%s", p.log())
	}
}
