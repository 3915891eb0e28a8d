package explore

import (
	"testing"

	"github.com/reconsim/reconsim/sim/internal/analysis/survey"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
	"github.com/reconsim/reconsim/sim/internal/script"
)

func TestAnInstallHoldsWhatItsPodNames(t *testing.T) {
	objects, err := manifest.Parse("install.yaml", []byte(`
apiVersion: apps/v1
kind: Deployment
metadata: {name: manager}
spec:
  template:
    spec: {serviceAccountName: manager, volumes: [{secret: {secretName: serving}}], containers: [{args: [--config=settings]}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: serving}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}
---
{apiVersion: v1, kind: Secret, metadata: {name: serv}}
`))
	if err != nil {
		t.Fatal(err)
	}
	in := installOf(&script.Script{Steps: []script.Step{{Action: script.Apply{Objects: objects}}, {Action: script.Start{ServiceAccount: "manager"}}}})
	if !in.has("Secret", "default", "serving") || !in.has("ConfigMap", "default", "settings") || in.has("Secret", "default", "serv") {
		t.Errorf("it holds %v", in)
	}
}

func TestOnlyReplicasThatElectALeaderStandBy(t *testing.T) {
	s := &script.Script{Steps: []script.Step{{Action: script.Start{Name: "operator", Replicas: 2}}}}
	electing := &survey.Survey{Leaders: make([]survey.Site, 1)}
	electing.Leaders[0].Aim.Process = "operator"
	if !hasStandby(s, electing) || hasStandby(s, &survey.Survey{}) {
		t.Error("a standby is not told by its Lease")
	}
}
