package health

import (
	"strings"
	"testing"
)

func TestWhichStatusMeansTrouble(t *testing.T) {
	for want, types := range map[string]string{
		"True":  "Degraded Unhealthy NotAvailable NotReady Unavailable Unready InvalidSpec ValidationFailed ReplicaFailure ReadyCheckFailed notReady PodsNotScheduled",
		"False": "Ready DNSReady Healthy FailoverReady NoErrors NotDegraded ErrorFree ErrorBudgetAvailable errors.example.com/ready Unblocked",
		"":      "Progressing Validating Failover Paused Initialized AlreadyExists",
	} {
		for condition := range strings.FieldsSeq(types) {
			if got := BadStatus(condition); got != want {
				t.Errorf("%s: got %q, want %q", condition, got, want)
			}
		}
	}
}
