package source

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/base/content"
	"github.com/reconsim/reconsim/sim/internal/load/manifest"
)

const (
	settings = `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: NS}, data: {x: "${A:=1} ${B:-2} ${C} NS_2"}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
---
{apiVersion: v1, kind: Secret, metadata: {name: a}}`
	old = `{apiVersion: extensions/v1beta1, kind: Deployment, metadata: {name: d}, spec: {template: {metadata: {labels: {app: d}}}}}
---
{apiVersion: admissionregistration.k8s.io/v1beta1, kind: MutatingWebhookConfiguration, metadata: {name: m}, webhooks: [{name: h, clientConfig: {caBundle: Cg==}}]}
---
{apiVersion: apiextensions.k8s.io/v1beta1, kind: CustomResourceDefinition, metadata: {name: ws.x.io}, spec: {group: x.io, version: v1, names: {kind: W, plural: ws}}}`
	bundle = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: ws.x.io}, spec: {group: x.io, names: {kind: W}}}
---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {name: op, annotations: {alm-examples: '[{"apiVersion": "x.io/v1", "kind": "W", "metadata": {"name": "w"}}]'}}
spec:
  installModes: [{type: AllNamespaces, supported: true}]
  webhookdefinitions:
  - {type: ConversionWebhook, deploymentName: d, conversionCRDs: [ws.x.io], webhookPath: /convert, targetPort: 9443}
  - {type: MutatingAdmissionWebhook, deploymentName: d, generateName: m.x.io, targetPort: 9443}
  install:
    spec:
      permissions: [{serviceAccountName: sa}]
      deployments: [{name: d, spec: {selector: {matchLabels: {app: d}}, template: {spec: {containers: [{name: c}]}}}}]`
)

func TestChanges(t *testing.T) {
	for name, c := range map[string]struct {
		input   string
		changes Changes
		titles  string
		holds   []string
	}{
		"none":      {settings, Changes{}, "ConfigMap NS/a, ConfigMap b, Secret a", []string{"${A:=1}"}},
		"variables": {settings, Changes{Variables: map[string]string{"A": "7"}, Only: []string{"ConfigMap a"}}, "ConfigMap NS/a", []string{`"7 2 ${C} NS_2"`}},
		"replace":   {settings, Changes{Replace: map[string]string{"NS": "one", "NS_2": "two"}, Only: []string{"ConfigMap one/a"}}, "ConfigMap one/a", []string{` two"`}},
		"except":    {settings, Changes{Except: []string{"Secret"}, MoveTo: "there"}, "ConfigMap there/a, ConfigMap b", nil},
		"typo":      {settings, Changes{Except: []string{"Secret b"}}, `error: unknown object "Secret b"`, nil},
		"convert": {old, Changes{Convert: true}, "Deployment d, MutatingWebhookConfiguration m, CustomResourceDefinition ws.x.io", []string{
			`"selector":{"matchLabels":{"app":"d"}}`, `"admissionReviewVersions":["v1beta1"],"clientConfig":{},"failurePolicy":"Ignore"`,
			`"openAPIV3Schema":{"type":"object","x-kubernetes-preserve-unknown-fields":true}`}},
		"examples": {bundle, Changes{OLM: OLMExamples}, "W w", nil},
		"install": {bundle, Changes{OLM: OLMInstall}, "CustomResourceDefinition ws.x.io, ServiceAccount ns/sa, Role ns/op-0, RoleBinding ns/op-0, ClusterRole op-0, " +
			"ClusterRoleBinding op-0, MutatingWebhookConfiguration m.x.io, Service ns/d-service, Deployment ns/d", []string{
			`"service":{"name":"d-service","namespace":"ns","path":"/convert","port":443}`, `"ports":[{"name":"443","port":443,"targetPort":9443}]`,
			`"olm.targetNamespaces":""`, `"mountPath":"/tmp/k8s-webhook-server/serving-certs"`}},
		"no bundle": {settings, Changes{OLM: OLMInstall}, "error: olm needs a ClusterServiceVersion", nil},
	} {
		t.Run(name, func(t *testing.T) {
			input, err := manifest.Parse("input", []byte(c.input))
			if err != nil {
				t.Fatal(err)
			}
			_, before := describe(input)
			changed, err := c.changes.Apply(input, "ns")
			titles, text := describe(changed)
			if err != nil && !strings.HasPrefix("error: "+err.Error(), c.titles) || err == nil && titles != c.titles {
				t.Errorf("got %s, %v\nwant %s", titles, err, c.titles)
			}
			for _, part := range c.holds {
				if !strings.Contains(text, part) {
					t.Errorf("no %s in\n%s", part, text)
				}
			}
			if _, after := describe(input); after != before {
				t.Errorf("the input has changed to\n%s", after)
			}
		})
	}
}

func describe(objects []manifest.Object) (titles, text string) {
	for _, o := range objects {
		titles, text = titles+", "+o.Title(), text+string(content.Marshal(o.Object))+"\n"
	}
	return strings.TrimPrefix(titles, ", "), text
}

func TestAllWhoAskAtOnceGetOneRenderingAndNoFileShowsIt(t *testing.T) {
	cache := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", cache)
	t.Setenv("HOME", cache)
	if _, err := once([]byte("chart"), func() ([]byte, error) { return nil, errors.New("broken") }); err == nil {
		t.Fatal("a failure was not reported")
	}
	outputs := make([][]byte, 8)
	var group sync.WaitGroup
	for i := range outputs {
		group.Go(func() {
			var err error
			if outputs[i], err = once([]byte("chart"), func() ([]byte, error) { return fmt.Append(nil, "password-", i), nil }); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for _, output := range outputs {
		if !bytes.HasPrefix(output, []byte("password-")) || !bytes.Equal(output, outputs[0]) {
			t.Fatalf("got %q", outputs)
		}
	}
	if other, _ := once([]byte("edited chart"), func() ([]byte, error) { return []byte("new"), nil }); string(other) != "new" {
		t.Errorf("other inputs gave %q", other)
	}
	if stored, err := contentOf(filepath.Clean(cache)); err != nil || bytes.Contains(stored, []byte("password")) {
		t.Errorf("the cache holds %q, %v", stored, err)
	}
}

func TestRenderSaysWhatIsMissing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", dir)
	t.Setenv("HOME", dir)
	t.Setenv("PATH", os.DevNull)
	for path, want := range map[string]string{dir: "there is none on the PATH", "oci://example/chart": "only local charts"} {
		if _, err := (Chart{Path: path}).Render(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
}
