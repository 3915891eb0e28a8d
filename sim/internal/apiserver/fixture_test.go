package apiserver

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/content"
)

const widgetDefinition = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
  versions:
  - name: v1
    served: true
    storage: true
    selectableFields: [{jsonPath: .spec.colour}]
    additionalPrinterColumns: [{name: Size, type: integer, jsonPath: .spec.size}]
    subresources:
      status: {}
      scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              size: {type: integer, minimum: 0, default: 1}
              colour: {type: string, enum: [red, blue]}
              serial: {type: string, x-kubernetes-validations: [{rule: self == oldSelf, message: is immutable}]}
              settings: {type: object, x-kubernetes-preserve-unknown-fields: true}
          status:
            type: object
            properties:
              size: {type: integer}
              conditions:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [type]
                items:
                  type: object
                  required: [type]
                  properties:
                    type: {type: string, pattern: '^[A-Z]\w*$'}
                    status: {type: string, enum: ["True", "False"]}
                    message: {type: string, maxLength: 100}
                    lastTransitionTime: {type: string, format: date-time}
`

const (
	definitionsPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
	widgets         = "/apis/example.com/v1/namespaces/default/widgets"
	configMaps      = "/api/v1/namespaces/default/configmaps"
	pods            = "/api/v1/namespaces/default/pods"
)

func parse(t testing.TB, text string) *unstructured.Unstructured {
	t.Helper()
	data, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	object, _ := content.ParseMap(data)
	return &unstructured.Unstructured{Object: object}
}

func widget(name, spec string) string {
	return "{apiVersion: example.com/v1, kind: Widget, metadata: {name: " + name + "}, spec: " + spec + "}"
}

// A fixture is a server with Widgets, and short ways to talk to it.
type fixture struct {
	*Server
	t       testing.TB
	ctx     context.Context
	accept  string
	refused *[]string
}

func newFixture(t testing.TB, options Options) fixture {
	t.Helper()
	refused := &[]string{}
	options.Unsupported = func(what string) { *refused = append(*refused, what) }
	f := fixture{Server: New(options), t: t, ctx: context.Background(), refused: refused}
	if _, err := f.Create(f.ctx, "test", parse(t, widgetDefinition)); err != nil {
		t.Fatal(err)
	}
	return f
}

func (f fixture) as(ctx context.Context) fixture {
	f.ctx = ctx
	return f
}

type answer struct {
	*httptest.ResponseRecorder
	t    testing.TB
	body map[string]any
}

// do sends a request whose body is given as YAML. MERGE, STRATEGIC, JSONPATCH and APPLY are the kinds of PATCH.
func (f fixture) do(method, path, body string) answer {
	f.t.Helper()
	data, err := yaml.YAMLToJSON([]byte(body))
	if err != nil {
		f.t.Fatal(err)
	}
	if body == "" {
		data = nil
	}
	return f.raw(method, path, string(data))
}

func (f fixture) raw(method, path, body string) answer {
	contentType := jsonType
	if name, ok := map[string]string{"MERGE": "merge-patch+json", "STRATEGIC": "strategic-merge-patch+json", "JSONPATCH": "json-patch+json", "APPLY": "apply-patch+yaml"}[method]; ok {
		method, contentType = http.MethodPatch, "application/"+name
	}
	r := httptest.NewRequestWithContext(f.ctx, method, path, strings.NewReader(body))
	r.Header = http.Header{"Content-Type": {contentType}, "User-Agent": {"test/1"}, "Accept": {f.accept}}
	a := answer{ResponseRecorder: httptest.NewRecorder(), t: f.t}
	f.ServeHTTP(a.ResponseRecorder, r)
	a.body, _ = content.ParseMap(a.Body.Bytes())
	return a
}

// is fails the test unless the answer has the code, and its message holds each text.
func (a answer) is(code int, texts ...string) answer {
	a.t.Helper()
	if a.Code != code {
		a.t.Fatalf("got %d, want %d: %.600s", a.Code, code, a.Body)
	}
	for _, text := range texts {
		if message := a.text("message"); !strings.Contains(message, text) {
			a.t.Fatalf("the message %q lacks %q", message, text)
		}
	}
	return a
}

func (a answer) at(path string) any {
	var v any = a.body
	for name := range strings.SplitSeq(path, ".") {
		if items, ok := v.([]any); ok && int(name[0]-'0') < len(items) {
			v = items[name[0]-'0']
		} else {
			m, _ := v.(map[string]any)
			v = m[name]
		}
	}
	return v
}

func (a answer) text(path string) string {
	s, _ := a.at(path).(string)
	return s
}

// has fails the test unless the value at a dotted path is the one given as YAML.
func (a answer) has(path, want string) answer {
	a.t.Helper()
	if got := a.at(path); !content.Equal(got, parse(a.t, "value: "+want).Object["value"]) {
		a.t.Fatalf("%s is %s, want %s", path, content.Marshal(got), want)
	}
	return a
}

func (a answer) version() string { return a.text("metadata.resourceVersion") }

func (a answer) names() string {
	var names []string
	for _, item := range content.List(a.body, "items") {
		names = append(names, content.String(item.(map[string]any), "metadata", "name"))
	}
	return strings.Join(names, " ")
}

// RoundTrip serves a real client in memory.
func (f fixture) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	if f.Describe(r).Verb != "watch" {
		f.ServeHTTP(w, r)
		return w.Result(), nil
	}
	frames := make(chan Frame, 1000)
	watch := f.OpenWatch(w, r, func(frame Frame) { frames <- frame })
	response := w.Result()
	if watch != nil {
		reader, writer := io.Pipe()
		response.Body = reader
		go func() {
			defer watch.Stop()
			defer writer.Close()
			for {
				select {
				case frame := <-frames:
					if _, err := writer.Write(frame.Data); err != nil || frame.Last {
						return
					}
				case <-r.Context().Done():
					return
				}
			}
		}()
	}
	return response, nil
}

func (f fixture) config() *rest.Config {
	return &rest.Config{Host: "http://cluster", Transport: f, QPS: -1, UserAgent: "test/1"}
}
