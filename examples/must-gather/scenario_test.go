// Package mustgather holds the example of docs/must-gather.md to what that page says.
package mustgather

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/reconsim/reconsim/scenarios"
	"github.com/reconsim/reconsim/sim"
)

func TestRegressionFromMustGather(t *testing.T) {
	for variant, want := range map[string]struct{ domains, masters string }{
		"buggy": {domains: "2a 2c 2a 2b", masters: "2a 2a 2b"},
		"fixed": {domains: "2a 2b 2c", masters: "2a 2b 2c"},
	} {
		t.Run(variant, func(t *testing.T) {
			run := sim.RunScenario(t, scenarios.Registry(), "scenario.yaml", sim.ScenarioOptions{Variant: variant})
			if !run.Result.AsExpected {
				t.Fatalf("%+v", run.Result)
			}
			var domains, masters []string
			for _, content := range run.Objects["main"] {
				o := unstructured.Unstructured{Object: content}
				if _, master := o.GetLabels()["node-role.kubernetes.io/master"]; master {
					masters = append(masters, o.GetLabels()["topology.kubernetes.io/zone"])
				}
				listed, _, _ := unstructured.NestedSlice(content, "spec", "template", "machines_v1beta1_machine_openshift_io", "failureDomains", "aws")
				for _, domain := range listed {
					zone, _, _ := unstructured.NestedString(domain.(map[string]any), "placement", "availabilityZone")
					domains = append(domains, zone)
				}
				if o.GetKind() == "ControlPlaneMachineSet" && o.GetCreationTimestamp().UTC().Format("2006-01-02 15") != "2022-10-12 09" {
					t.Errorf("the run did not start at the dump's date: %v", o.GetCreationTimestamp())
				}
			}
			slices.Sort(masters)
			short := func(zones []string) string { return strings.ReplaceAll(strings.Join(zones, " "), "us-east-", "") }
			if short(domains) != want.domains || short(masters) != want.masters {
				t.Errorf("got the domains %v and masters in %v, want %+v", domains, masters, want)
			}
		})
	}
}
