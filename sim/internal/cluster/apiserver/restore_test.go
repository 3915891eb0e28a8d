package apiserver

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

func (f fixture) restored(text string) []string {
	f.t.Helper()
	warnings, err := f.Restore(f.ctx, parse(f.t, text))
	if err != nil {
		f.t.Fatal(err)
	}
	return warnings
}

func TestARestoreTellsOfWhatItCannotKeep(t *testing.T) {
	f := newFixture(t, Options{})
	for text, want := range map[string][]string{
		widget("a, namespace: default", "{size: 2}"):   nil,
		widget("b, namespace: default", "{weight: 2}"): {`Widget.example.com: dropped the unknown field "spec.weight"`},
		"{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default}, spec: {containers: [{name: c, future: 1}]}}": {
			`Pod: dropped the unknown field "spec.containers[*].future"`,
		},
		"{apiVersion: policy/v1beta1, kind: PodDisruptionBudget, metadata: {name: a, namespace: default}, spec: {minAvailable: 1}}": {
			"PodDisruptionBudget.policy: v1beta1 is no longer served, so it is read as v1",
		},
		"{apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: a, namespace: default}}": {
			"Route.route.openshift.io has no CustomResourceDefinition: it is served with no schema",
		},
	} {
		if got := f.restored(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if budget := f.Get(budgetKind, "default", "a"); content.Get(budget.Content, "spec", "minAvailable") != int64(1) {
		t.Errorf("the old budget was restored as %s", budget.JSON())
	}
}

func TestARestoredObjectBringsItsNamespace(t *testing.T) {
	f := newFixture(t, Options{})
	f.restored(widget("a, namespace: shop", "{}"))
	if _, err := f.Create(f.ctx, "test", parse(t, widget("b, namespace: shop", "{}"))); err != nil {
		t.Error(err)
	}
}

func TestARestoredWebhookIsPassedOverUntilItIsServed(t *testing.T) {
	const configuration = `{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: a},
 webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://hooks.test"},
  rules: [{operations: [CREATE], apiGroups: [example.com], apiVersions: [v1], resources: [widgets]}]}]}`
	var answer error
	f := newFixture(t, Options{Webhook: func(*http.Request) (*http.Response, error) { return nil, answer }})
	f.restored(configuration)
	for i, step := range []struct {
		answer   error
		admitted bool
	}{{ErrNoEndpoints, true}, {errors.New("served, and broken"), false}, {ErrNoEndpoints, false}} {
		answer = step.answer
		if _, err := f.Create(f.ctx, "test", parse(t, widget(fmt.Sprint("w", i, ", namespace: default"), "{}"))); (err == nil) != step.admitted {
			t.Errorf("step %d: got %v", i, err)
		}
	}
}

func TestWhatIsNotSimulatedIsRefusedByName(t *testing.T) {
	f := newFixture(t, Options{})
	f.restored("{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: default}, spec: {nodeName: node, containers: [{name: c}]}, status: {containerStatuses: [{name: c, state: {running: {}}}]}}")
	f.restored("{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1beta1.metrics.k8s.io}, spec: {service: {name: m}}}")
	for path, want := range map[string]string{
		pods + "/a/log":                     "the subresource pods/log",
		pods + "/a/exec?command=ls":         "the subresource pods/exec",
		"/apis/metrics.k8s.io/v1beta1/pods": "the aggregated API metrics.k8s.io/v1beta1",
		"/metrics":                          "the path /metrics",
	} {
		*f.refused = nil
		reply := httptest.NewRecorder()
		f.ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
		if reply.Code != http.StatusNotImplemented || !slices.Equal(*f.refused, []string{want}) {
			t.Errorf("%s: got %d and %q, want 501 and %q", path, reply.Code, *f.refused, want)
		}
	}
}
