package scenarios_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	configv1 "github.com/openshift/api/config/v1"
	machinev1 "github.com/openshift/api/machine/v1beta1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/reconsim/reconsim/sim/check"
	"github.com/reconsim/reconsim/sim/trace"
)

func TestGCPBuggyHasNoWorkers(t *testing.T) {
	p := caseRun{scenario: gcpCase, variant: "buggy"}.playAsExpected(t)
	if nodes := endState[corev1.Node](t, p, "main", "Node"); p.Converged || p.end() < time.Hour || len(nodes) != 3 {
		t.Errorf("converged is %v after %v, with %d Nodes", p.Converged, p.end(), len(nodes))
	}
	machines := endState[machinev1.Machine](t, p, "main", "Machine")
	for _, m := range machines {
		if phase := ptr.Deref(m.Status.Phase, ""); phase != "" || len(machines) != 6 {
			t.Errorf("%s, one of %d Machines, has the phase %q", m.Name, len(machines), phase)
		}
	}
	routers := endState[corev1.Pod](t, p, "main", "Pod")
	if len(routers) != 2 {
		t.Errorf("%d router pods, want 2", len(routers))
	}
	for _, pod := range routers {
		if pod.Status.Phase != corev1.PodPending || !strings.Contains(pod.Status.Conditions[0].Message, "0/3 nodes") {
			t.Errorf("%s has the status %+v", pod.Name, pod.Status)
		}
	}
	wantOperators(t, p, "authentication: ClusterOperator ingress is not available.",
		"cloud-credential: 1 of 3 credentials requests are failing to sync.",
		"console: ClusterOperator authentication is not available.",
		"ingress: Deployment openshift-ingress/router-default has no available pod.")
	if len(p.logs(`"gcp-cloud-credentials" not found`)) == 0 {
		t.Error("nothing logged that the Secret is missing")
	}

	unmet := p.finding(t, check.NoConvergence)
	first := p.where(0, func(r *trace.Record) bool { return r.Call != nil && r.Call.Code == 403 })[0]
	if first.Call.Operation != "GET /services/networksecurity.googleapis.com" {
		t.Errorf("the first call to be refused is %s", first.Call.Operation)
	}
	if told := slices.IndexFunc(unmet.Story, func(b check.Beat) bool { return b.Record == first.ID }); told < 1 || told < len(unmet.Story)-2 {
		t.Errorf("the story of the unmet goal does not end at the first failing call, record %d: %+v", first.ID, unmet.Story)
	}
}

// wantOperators compares the complaints of the ClusterOperators.
func wantOperators(t *testing.T, p *played, want ...string) {
	t.Helper()
	var complaints []string
	for _, operator := range endState[configv1.ClusterOperator](t, p, "main", "ClusterOperator") {
		for _, condition := range operator.Status.Conditions {
			if condition.Message != "" {
				complaints = append(complaints, operator.Name+": "+condition.Message)
			}
		}
	}
	if got := strings.Join(complaints, "\n"); got != strings.Join(want, "\n") {
		t.Errorf("the ClusterOperators say:\n%s", got)
	}
}

func TestGCPConverges(t *testing.T) {
	for _, variant := range []string{"fixed", "before-change"} {
		p := caseRun{scenario: gcpCase, variant: variant}.playAsExpected(t)
		wantOperators(t, p)
		if !p.Converged || *p.ConvergedAfterSeconds > 300 {
			t.Errorf("%s: converged is %v, after %v s", variant, p.Converged, ptr.Deref(p.ConvergedAfterSeconds, 0))
		}
	}
}

func TestGCPHealsAfterTwoBackOffs(t *testing.T) {
	const longestBackOff = 1000*time.Second + 5*time.Second // and the pass itself
	p := caseRun{scenario: gcpCase, variant: "api-enabled-late"}.playAsExpected(t)
	wantOperators(t, p)
	if restarts := p.where(0, func(r *trace.Record) bool { return r.Process != nil && r.Process.Restart }); !p.Converged || len(restarts) > 0 {
		t.Fatalf("converged is %v, with %d restarts", p.Converged, len(restarts))
	}
	enabled := p.where(0, func(r *trace.Record) bool { return r.Step != nil && r.Step.Action == "call" && r.At > time.Hour })[0].At
	secret := p.where(0, func(r *trace.Record) bool { return r.Change != nil && r.Change.Object.Name == "gcp-cloud-credentials" })[0]
	lookUp := p.where(0, func(r *trace.Record) bool {
		return r.Call != nil && r.Call.Process == "gcp-provider" && strings.HasPrefix(r.Call.Operation, "GET /instances")
	})[0]
	// No event tells either controller. How much of its back-off is left is chance.
	wantUnprompted := func(what string, since time.Duration, pass trace.ID, triggers ...trace.Trigger) {
		began := p.where(since, func(r *trace.Record) bool { return r.ID == pass })[0]
		t.Logf("%s waited %v, woken by: %s", what, began.At-since, began.Pass.Trigger)
		if began.At-since > longestBackOff || !slices.Contains(triggers, began.Pass.Trigger) {
			t.Errorf("%s: want the rest of a back-off", what)
		}
	}
	wantUnprompted("the Secret", enabled, secret.Change.Pass, trace.ByRetry)
	wantUnprompted("the first Machine", secret.At, lookUp.Call.Pass, trace.ByRetry, trace.ByResync)
}
