package apiserver

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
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
