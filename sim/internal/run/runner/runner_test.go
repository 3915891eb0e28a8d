package runner

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/fault"
	"github.com/reconsim/reconsim/sim/internal/analysis/judge"
	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/internal/script/plan"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/trace"
)

// maker makes one ConfigMap under a generated name, and so a second if the reply is lost.
func maker(ctx context.Context, env *program.Env) error {
	maps := kubernetes.NewForConfigOrDie(env.Config).CoreV1().ConfigMaps("default")
	made, err := maps.List(ctx, metav1.ListOptions{LabelSelector: "made"})
	if err != nil {
		return err
	}
	wanted := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "made-", Labels: map[string]string{"made": "yes"}}}
	for ; ctx.Err() == nil && len(made.Items) == 0; time.Sleep(time.Second) {
		if _, err := maps.Create(ctx, wanted, metav1.CreateOptions{}); err == nil {
			break
		}
	}
	<-ctx.Done()
	return nil
}

var lostReply = plan.Plan{Seed: 1, Probes: 1, Faults: []fault.Fault{{Type: fault.LostReply, Verb: "create", Nth: 1}}}

func do(t *testing.T, s script.Script, job Job) Answer {
	t.Helper()
	s.Steps = []script.Step{{Number: 1, Action: script.Start{Name: "maker", Program: maker}}, {Number: 2, Action: script.Settle{}}}
	answer, err := NewLocal(func(Subject) (*script.Script, error) { return &s, nil }).Do(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func TestARunUnderFaultsIsComparedWithOneWithout(t *testing.T) {
	result := do(t, script.Script{}, Job{Plan: lostReply, Explain: true, Repeat: "again"}).Result
	if len(result.Findings) != 1 || result.AsExpected {
		t.Fatalf("got %+v", result)
	}
	f := result.Findings[0]
	if f.Check != check.Diverged || f.Repeat != "again" || !strings.HasPrefix(f.Story[len(f.Story)-1].Text, "without faults") || f.Waiver.Fault != string(fault.LostReply) {
		t.Errorf("got %+v", f)
	}

	narrow, other := f.Waiver, f.Waiver
	narrow.Reason, other.Reason, other.Fault = "Known", "Another", string(fault.Outage)
	result = do(t, script.Script{Waivers: []check.Waiver{other, narrow}}, Job{Plan: lostReply}).Result
	if !result.AsExpected || len(result.Waived) != 1 || !slices.Equal(result.UnusedWaivers, []check.Waiver{other}) {
		t.Errorf("with its own waiver: %+v", result)
	}
}

func TestOnlyAPlainRunMustGiveWhatIsExpected(t *testing.T) {
	s := script.Script{Expect: []script.Expectation{{Check: check.Panic}}}
	if result := do(t, s, Job{Plan: plan.Plan{Seed: 1}}).Result; result.AsExpected || len(result.Missing) != 1 {
		t.Errorf("a plain run: %+v", result)
	}
	if result := do(t, s, Job{Plan: plan.Plan{Seed: 1, Probes: 1}}).Result; !result.AsExpected {
		t.Errorf("a probing run: %+v", result)
	}
}

func TestAReplaySaysWhatBecameOfItsFinding(t *testing.T) {
	absent := plan.Plan{Seed: 1, Probes: 1, Edits: []plan.Edit{{Action: plan.Delete, Kind: "Secret", Namespace: "default", Name: "absent"}}}
	for says, p := range map[string]plan.Plan{"the finding repeats": lostReply, "the bug is gone": lostReply.WithoutFaults(), "no longer applies": absent} {
		result := do(t, script.Script{}, Job{Plan: p, Recorded: &Recorded{Findings: []Sighting{{Check: check.Diverged, Kind: "ConfigMap"}}}}).Result
		if told := strings.Join(slices.Concat(result.Notes, result.CannotJudge), "\n"); !strings.Contains(told, says) {
			t.Errorf("want %q in %q", says, told)
		}
	}
}

func TestAPlanSetsTheTermsOfItsRun(t *testing.T) {
	for want, r := range map[judge.Upset]*run{
		0:                               {},
		judge.Abandoned:                 {inapplicable: "no such object", plan: lostReply},
		judge.Disturbed:                 {plan: plan.Plan{Lasting: []fault.Fault{{Type: fault.WatchLag}}}},
		judge.Disturbed | judge.Blocked: {plan: plan.Plan{Lasting: []fault.Fault{{Type: fault.Error}}}},
		judge.Disturbed | judge.Deposed: {plan: plan.Plan{Restart: "maker"}},
		judge.Disturbed | judge.Edited | judge.CutShort: {cutShort: true, plan: plan.Plan{Edits: []plan.Edit{{Action: plan.Set}}}},
	} {
		if got := r.upsets(); got != want {
			t.Errorf("%+v: got %b, want %b", r.plan, got, want)
		}
	}
}

func TestACrashIsJudgedByItsPanicAlone(t *testing.T) {
	crash := Crash{Scrub: strings.NewReplacer("sesame", "[secret]").Replace, Records: []*trace.Record{
		{ID: 1, Start: &trace.Start{}},
		{ID: 2, Panic: &trace.Panic{Source: trace.Source{Process: "maker", Role: trace.RoleController}, Value: "bad key sesame"}},
		{ID: 3, End: &trace.End{Restless: "the process ended"}},
	}}
	answer, err := crash.Judge(Job{}, &script.Script{})
	if found := answer.Result.Findings; err != nil || !answer.Aborted || len(found) != 1 || !strings.HasSuffix(found[0].Message, "bad key [secret]") {
		t.Errorf("got %+v, %v", answer, err)
	}
	answer, err = crash.Judge(Job{}, &script.Script{Waivers: []check.Waiver{{Check: check.Panic, Reason: "Known"}}})
	if err != nil || answer.Result.AsExpected {
		t.Errorf("a run that a waived panic ended passes: %+v, %v", answer, err)
	}
}
