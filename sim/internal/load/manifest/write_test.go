package manifest

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"pgregory.net/rapid"
)

type failer interface{ Fatalf(string, ...any) }

func checkRoundTrip(t failer, objects []map[string]any) {
	var written bytes.Buffer
	if err := Write(&written, objects); err != nil {
		t.Fatalf("%v", err)
	}
	back, err := Parse("written", written.Bytes())
	if err != nil && strings.Contains(err.Error(), "nested deeper") {
		return // the list adds two levels
	}
	if err != nil || len(back) != len(objects) {
		t.Fatalf("got %d objects, %v from\n%s", len(back), err, &written)
	}
	for i, o := range back {
		if want := Redact(objects[i]); !reflect.DeepEqual(o.Object, want) {
			t.Fatalf("got %#v\nwant %#v\nfrom\n%s", o.Object, want, &written)
		}
	}
}

func TestWriteReadsBack(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[a-z :#/@.-]{0,6}`),
		rapid.SampledFrom([]string{"<<", "yes", "n", "~", "1e3", "\u0085", "\uFEFF", "a\n---\n", "items", strings.Repeat("k", 1100)}))
	var value *rapid.Generator[any]
	inner := rapid.Deferred(func() *rapid.Generator[any] { return value })
	value = rapid.OneOf(text.AsAny(), rapid.Int64().AsAny(), rapid.Bool().AsAny(), rapid.SampledFrom([]any{nil, 0.5, 1e-9, -1.5e300}),
		rapid.SliceOfN(inner, 0, 2).AsAny(), rapid.MapOfN(text, inner, 0, 2).AsAny())
	for seed := range 500 {
		checkRoundTrip(t, []map[string]any{{
			"apiVersion": "x.io/v1", "kind": "Widget", "metadata": map[string]any{"name": "a"}, "spec": value.Example(seed),
		}})
	}
	checkRoundTrip(t, nil)
}

func TestSecretValuesAreRedacted(t *testing.T) {
	objects := mustParse(t, `
apiVersion: v1
kind: Secret
metadata:
  name: a
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: '{"kind":"Secret","metadata":{"name":"kept-name"},"stringData":{"old":"hunter1"}}'
    tool.example/original: '{"data":{"older":"hunter0"}}'
    copy: the password is hunter2
    openshift.io/token-secret.value: hunter5
    owner: kept-owner
data: {kept-key: aHVudGVyMg==}
stringData: {number: 31337, other: hunter3}
---
apiVersion: v1
kind: Secret
metadata:
  name: damaged
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"stringData":{"a":"hunter6'}
data: hunter7
---
apiVersion: hive.openshift.io/v1
kind: SyncSet
metadata:
  name: embeds
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"resources":[{"kind":"Secret","stringData":{"a":"hunter8"}}]}}'}
spec:
  resources:
  - {apiVersion: v1, kind: Secret, stringData: {a: hunter9}}
  - {apiVersion: v1, kind: ConfigMap, data: {a: kept-config}}
`)
	var output []byte
	for _, o := range objects {
		before := runtime.DeepCopyJSON(o.Object)
		encoded, _ := json.Marshal(Redact(o.Object))
		output = append(output, encoded...)
		if !reflect.DeepEqual(o.Object, before) {
			t.Errorf("%s was modified", o.Title())
		}
	}
	for _, secret := range []string{"hunter", "aHVudGVy", "31337"} {
		if bytes.Contains(output, []byte(secret)) {
			t.Errorf("%q is in %s", secret, output)
		}
	}
	if got := bytes.Count(output, []byte("kept-")); got != 4 {
		t.Errorf("%d of 4 harmless values are in %s", got, output)
	}
}
