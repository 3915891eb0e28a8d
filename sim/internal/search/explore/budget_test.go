package explore

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/run/runner"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/trace"
)

var childKinds = []string{"ConfigMap", "Service", "Deployment", "Secret"}

// A mock answers for an operator that makes ten children of each of childKinds. Its runs take
// the time of a synctest bubble.
type mock struct {
	script script.Script
	// others are further objects in the survey.
	others []survey.Object
	cost   func(plan.Plan) time.Duration
	answer func(plan.Plan, *runner.Answer)
	// reached is the code that every run reaches.
	reached     []cover.ID
	executables []string
	// oneReconcile has one reconcile make all the writes.
	oneReconcile bool
	plans        []string
}

func (m *mock) Size() int { return 1 }

func (m *mock) Do(ctx context.Context, job runner.Job) (runner.Answer, error) {
	m.plans = append(m.plans, strings.Join(job.Describe(), "; "))
	cost := 2 * time.Second
	if m.cost != nil {
		cost = m.cost(job.Plan)
	}
	select {
	case <-time.After(cost):
	case <-ctx.Done():
		return runner.Answer{}, ctx.Err()
	}
	answer := runner.Answer{AtRest: true, Executables: m.executables, Reached: slices.Clone(m.reached), Result: check.Result{Converged: true, WallSeconds: cost.Seconds(), Totals: check.Totals{Reconciles: 1, Writes: 40}}}
	if job.Probes == 0 {
		answer.Survey = m.survey()
	} else if m.answer != nil {
		m.answer(job.Plan, &answer)
	}
	return answer, nil
}

func (m *mock) survey() *survey.Survey {
	s := &survey.Survey{Objects: append(m.others, survey.Object{Ref: trace.Ref{Kind: "Widget", Namespace: "shop", Name: "web"},
		Role: survey.Root, Content: json.RawMessage(`{"spec": {"image": "web:1"}}`)})}
	for _, kind := range childKinds {
		for i := range 10 {
			s.Objects = append(s.Objects, survey.Object{Ref: trace.Ref{Kind: kind, Namespace: "shop", Name: fmt.Sprint(i)},
				Role: survey.Child, Content: json.RawMessage(`{"data": {"a": "x", "b": "y"}}`)})
			s.Writes = append(s.Writes, survey.Site{Class: fmt.Sprint(kind, i), Sort: kind, Follows: m.oneReconcile && len(s.Writes) > 0,
				Aim: fault.Fault{Process: "operator", Verb: "create", Kind: kind, Nth: i + 1}})
		}
	}
	return s
}

func (m *mock) explore(t *testing.T, o Options) (result check.Result) {
	t.Helper()
	m.script.Steps = append(m.script.Steps, script.Step{Action: script.Settle{}})
	synctest.Test(t, func(t *testing.T) {
		x, err := Run(t.Context(), m, &m.script, runner.Subject{}, o)
		if err != nil {
			t.Fatal(err)
		}
		result = x.Result
	})
	return result
}

// tried reports whether one plan's description has all the parts.
func (m *mock) tried(parts ...string) bool {
	return slices.ContainsFunc(m.plans, func(p string) bool {
		return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(p, part) })
	})
}

func TestTheDefaultBudgetStretchesToTheEssentialPlans(t *testing.T) {
	m := &mock{answer: func(p plan.Plan, answer *runner.Answer) {
		if len(p.Edits) == 1 && p.Edits[0].Kind == "Service" && p.Edits[0].Field == "/data/a" {
			answer.Inapplicable = "it is immutable"
		}
	}}
	result := m.explore(t, Options{})
	wanted := [][]string{{"kill operator at rest; delete Widget"}, {"kill operator at rest; set spec.image"}, {"set data.b of Service"}}
	for _, kind := range childKinds {
		wanted = append(wanted, []string{"delete " + kind}, []string{"set data.a of " + kind}, []string{"kill-after", kind})
	}
	for _, parts := range wanted {
		if !m.tried(parts...) {
			t.Errorf("no plan has %q", parts)
		}
	}
	if c := result.Explored; c.EssentialTried != c.Essential || c.Tried > c.Essential+20 || c.Planned < 5*c.Tried || !result.AsExpected {
		t.Errorf("%+v %q", c, result.CannotJudge)
	}
}

func TestATimeBudgetHolds(t *testing.T) {
	for name, c := range map[string]struct {
		options      Options
		plain, other time.Duration
		within       float64
		says         string
	}{
		"too short for the essential plans": {Options{Time: 5 * time.Second}, time.Second, time.Second, 7, "essential plans"},
		"the plain run never ends":          {Options{Time: 5 * time.Second}, time.Hour, time.Hour, 30, "had not ended after 30s"},
		"another run never ends":            {Options{Time: 5 * time.Second}, time.Second, time.Hour, 33, "had not ended after 30s"},
		"the stretch would not be enough":   {Options{Time: 5 * time.Second, Stretch: 2 * time.Minute}, 20 * time.Second, 20 * time.Second, 20, "essential plans"},
	} {
		m := &mock{cost: func(p plan.Plan) time.Duration {
			if p.Probes == 0 {
				return c.plain
			}
			return c.other
		}}
		if r := m.explore(t, c.options); r.WallSeconds > c.within || r.AsExpected || !strings.Contains(strings.Join(r.CannotJudge, "\n"), c.says) {
			t.Errorf("%s: after %.0fs: %q", name, r.WallSeconds, r.CannotJudge)
		}
	}
}

func TestAFindingIsAnnouncedAtOnceAndShrinkingIsBounded(t *testing.T) {
	m := &mock{
		cost: func(p plan.Plan) time.Duration { return time.Duration(1+25*min(p.Probes, 1)) * time.Second },
		answer: func(_ plan.Plan, answer *runner.Answer) {
			answer.Result.Findings = []check.Finding{{Check: check.Panic, Message: "it spins"}}
		},
	}
	announced := 0
	r := m.explore(t, Options{Announce: func(check.Finding) { announced = len(m.plans) }})
	if announced == 0 || announced > 3 || r.WallSeconds > 70 || len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Unrepeatable, "ran out") {
		t.Errorf("announced after %d runs, and ended after %.0fs with %+v", announced, r.WallSeconds, r.Findings)
	}
}

func TestFamiliesArePicked(t *testing.T) {
	m := &mock{}
	if r := m.explore(t, Options{Runs: 1000, Families: []string{childEdits}}); r.Explored.Tried != 120 || m.tried("kill") || !r.AsExpected {
		t.Errorf("%+v", r.Explored)
	}
	if r := m.explore(t, Options{Families: []string{upgrades}}); len(r.CannotJudge) == 0 {
		t.Error("a family with no plan gives a pass")
	}
	if err := CheckFamilies([]string{"kill"}); err == nil || !strings.Contains(err.Error(), "kills") {
		t.Error(err)
	}
}

func TestTheOperatorsOwnInstallIsLeftAlone(t *testing.T) {
	objects, err := manifest.Parse("install", []byte(`
{apiVersion: v1, kind: ServiceAccount, metadata: {name: own-account}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: own-role}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: own-manager}, spec: {template: {metadata: {labels: {app: manager}}, spec: {serviceAccountName: own-account}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: own-webhook}, spec: {selector: {app: manager}}}
---
{apiVersion: v1, kind: Service, metadata: {name: database}, spec: {selector: {app: database}}}
`))
	if err != nil {
		t.Fatal(err)
	}
	m := &mock{script: script.Script{Steps: []script.Step{
		{Action: script.Apply{Namespace: "shop", Objects: objects}}, {Action: script.Start{Name: "operator", ServiceAccount: "shop/own-account"}}}}}
	for _, o := range objects {
		m.others = append(m.others, survey.Object{Ref: trace.Ref{Kind: o.GetKind(), Namespace: "shop", Name: o.GetName()}, Role: survey.Dependency, Content: json.RawMessage("{}")})
	}
	m.explore(t, Options{Runs: 1000, Families: []string{dependencies, deletions}})
	if m.tried("own-") || m.tried("delete Namespace") || !m.tried("delete Service shop/database") {
		t.Error(strings.Join(m.plans, "\n"))
	}
}
