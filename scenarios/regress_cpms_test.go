package scenarios_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	machinev1 "github.com/openshift/api/machine/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/trace"
)

func TestControlPlaneZones(t *testing.T) {
	for _, c := range []struct {
		variant, armZone string
		// listed and masters give zones by their last letter, the masters in index order.
		listed, masters string
		armNodes        int
	}{
		{"buggy", "a", "acab", "aba", 2},
		{"buggy", "b", "acbb", "abb", 2},
		{"buggy", "c", "accb", "abc", 2},
		{"fixed", "a", "abc", "abc", 2},
		{"fixed", "b", "abc", "abc", 2},
		{"homogeneous", "a", "acb", "abc", 0},
		{"fresh-install", "a", "abc", "abc", 2},
	} {
		t.Run(c.variant+"/2"+c.armZone, func(t *testing.T) {
			p := caseRun{scenario: cpmsCase, variant: c.variant, set: map[string]string{"armZone": "us-east-2" + c.armZone}}.play(t)
			harmed := c.masters != "abc"
			if p.Converged == harmed || len(p.Findings) > 0 != harmed || p.AsExpected != (harmed == (c.variant == "buggy")) {
				t.Errorf("converged is %v and asExpected %v, with %d findings\n%s", p.Converged, p.AsExpected, len(p.Findings), p.surprises())
			}
			if got := listedZones(t, p); got != c.listed {
				t.Errorf("the failure domains are %s, want %s", got, c.listed)
			}

			masters, armNodes := make([]string, 3), 0
			for _, node := range endState[corev1.Node](t, p, "main", "Node") {
				zone := strings.TrimPrefix(node.Labels[corev1.LabelTopologyZone], "us-east-2")
				if strings.Contains(node.Name, "-master-") {
					masters[node.Name[len(node.Name)-1]-'0'] += zone
				}
				if node.Labels[corev1.LabelArchStable] == "arm64" && node.Status.NodeInfo.Architecture == "arm64" && zone == c.armZone {
					armNodes++
				}
			}
			if got := strings.Join(masters, ""); got != c.masters || armNodes != c.armNodes {
				t.Errorf("masters in %s and %d arm64 Nodes, want %s and %d", got, armNodes, c.masters, c.armNodes)
			}

			writes := p.where(0, func(r *trace.Record) bool {
				return r.Request != nil && r.Request.Role == trace.RoleController && r.Request.Mutating() && r.Request.Object.Kind == "Machine"
			})
			if harmed {
				wantMaster2Replaced(t, p, writes)
			} else if len(writes) > 0 {
				t.Errorf("the operator touched %s", writes[0].Request.Object)
			}
		})
	}
}

func listedZones(t *testing.T, p *played) (zones string) {
	set := endState[machinev1.ControlPlaneMachineSet](t, p, "main", "ControlPlaneMachineSet")[0]
	for _, domain := range *set.Spec.Template.OpenShiftMachineV1Beta1Machine.FailureDomains.AWS {
		zones += strings.TrimPrefix(domain.Placement.AvailabilityZone, "us-east-2")
	}
	return zones
}

func wantMaster2Replaced(t *testing.T, p *played, writes []*trace.Record) {
	t.Helper()
	// A pass that reads a stale cache may send the delete again.
	writes = slices.CompactFunc(writes, func(a, b *trace.Record) bool {
		return a.Request.Verb == b.Request.Verb && a.Request.Object == b.Request.Object
	})
	if len(writes) != 2 {
		t.Fatalf("%d writes to Machines, want a create and a delete", len(writes))
	}
	created, deleted := writes[0].Request, writes[1].Request
	if created.Verb != "create" || !regexp.MustCompile(`-master-\w{5}-2$`).MatchString(created.Object.Name) ||
		deleted.Verb != "delete" || !strings.HasSuffix(deleted.Object.Name, "-master-2") {
		t.Errorf("got %s %s, then %s %s", created.Verb, created.Object, deleted.Verb, deleted.Object)
	}
	joined := slices.IndexFunc(p.records, func(r *trace.Record) bool {
		return r.Change != nil && r.Change.Object.Kind == "Node" && r.Change.Object.Name == created.Object.Name
	})
	if joined < 0 || p.records[joined].ID > writes[1].ID {
		t.Error("the old master was deleted before the new one joined")
	}

	status := map[string]string{}
	for _, r := range p.where(0, func(r *trace.Record) bool {
		return r.ID < writes[0].ID && r.Change != nil && r.Change.Object.Kind == "ControlPlaneMachineSet"
	}) {
		for _, field := range r.Change.Fields {
			status[field.Path] = field.New
		}
	}
	if got := status["status.replicas"] + status["status.readyReplicas"] + status["status.updatedReplicas"]; got != "332" {
		t.Errorf("before the roll, want CURRENT 3, READY 3, UPDATED 2; got %v", status)
	}
}
