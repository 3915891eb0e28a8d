package scenariofile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/reconsim/reconsim/sim/internal/script"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/scenario"
)

func releaseScript(t *testing.T, text string) *script.Script {
	t.Helper()
	s, err := parse(scenario.Registry{Programs: map[string]program.Program{"op": nil}}, nil, "test.yaml", []byte("format: 1\nname: op\n"+text))
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := s.Script("", nil)
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestTheStepsOfAnUpgrade(t *testing.T) {
	const release = `steps:
  - apply:
      namespace: ops
      objects:
        - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: %s}, subjects: [{kind: ServiceAccount, name: op}]}
        - {apiVersion: batch/v1, kind: Job, metadata: {name: migrate, annotations: {helm.sh/hook: post-install}}}
        - {apiVersion: apps/v1, kind: Deployment, metadata: {name: op}, spec: {strategy: %s, template: {spec: {serviceAccountName: op}}}}
  - start: {name: %[1]s, program: op, serviceAccount: ops/op, env: {RELEASE: %[1]s}}
  - apply: {objects: [{apiVersion: v1, kind: ConfigMap, metadata: {name: sample-%[1]s}}]}
`
	for strategy, overlap := range map[string]string{"{}": "10s", "{type: Recreate}": "0s", "{rollingUpdate: {maxSurge: 0}}": "0s"} {
		old := releaseScript(t, `clusters: [{name: main, apisOf: "1.15"}]`+"\n"+fmt.Sprintf(release, "old", "{}"))
		next := releaseScript(t, fmt.Sprintf(release, "new", strategy))
		joined := *next
		joined.Steps = old.Steps
		upgrade(&joined, old, next, "v2")
		serveAPIsOf(&joined, old)
		var got []string
		for _, step := range joined.Steps[3:] {
			line := fmt.Sprintf("%d %T", step.Number, step.Action)
			if u, ok := step.Action.(script.Upgrade); ok {
				line += fmt.Sprint(" ", u.Name, " ", u.Version, " ", u.Env, " ", u.Overlap)
				for _, o := range u.Objects {
					line += fmt.Sprintf("; %s %s/%s %v", o.GetKind(), o.GetNamespace(), o.GetName(), o.Object["subjects"] != nil)
				}
			}
			got = append(got, strings.ReplaceAll(line, "script.", ""))
		}
		want := []string{"4 Settle", "5 Upgrade old v2 map[RELEASE:new] " + overlap + "; RoleBinding ops/new true; Deployment ops/op false; RoleBinding ops/old false", "6 Settle"}
		if diff := cmp.Diff(want, got); diff != "" || joined.World.Clusters[0].APIsOf != 15 {
			t.Errorf("%s: %s%+v", strategy, diff, joined.World.Clusters)
		}
		if binding := old.Steps[0].Action.(script.Apply).Objects[0]; binding.Object["subjects"] == nil {
			t.Error("the old release's own manifest has changed")
		}
	}
}
