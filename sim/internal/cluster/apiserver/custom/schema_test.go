package custom

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structuralschema "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

const widgetSchema = `
type: object
properties:
  apiVersion: {type: string}
  kind: {type: string}
  spec:
    type: object
    required: [size]
    properties:
      size: {type: integer, format: int32, minimum: 1, maximum: 3, exclusiveMaximum: true, default: 1}
      ratio: {type: number, maximum: 2}
      name: {type: string, pattern: '^[ab]+$', maxLength: 2, x-kubernetes-validations: [{rule: self == oldSelf}]}
      mode: {type: string, enum: [a, b], default: a, nullable: true}
      since: {type: string, format: date-time}
      ready: {type: boolean}
      port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
      epoch: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf}]}
      tags: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}
      env: {type: object, maxProperties: 1, additionalProperties: {type: string, default: a}}
      raw: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {known: {type: object, properties: {a: {type: string}}}}}
      range:
        type: object
        properties: {low: {type: integer, default: 1}, high: {type: integer, default: 2}}
        x-kubernetes-validations: [{rule: self.low <= self.high}]
      ports:
        type: array
        x-kubernetes-list-type: map
        x-kubernetes-list-map-keys: [name]
        items: {type: object, required: [name], properties: {name: {type: string}, weight: {type: integer, default: 2}}}
`

// valueFor draws a value that mostly has the schema's shape.
func valueFor(random *rand.Rand, s *structuralschema.Structural) any {
	oneOf := func(values ...any) any { return values[random.IntN(len(values))] }
	if s == nil || random.IntN(25) == 0 {
		return oneOf(nil, nil, "a", int64(1), 1.5, true, []any{nil}, map[string]any{"a": nil})
	}
	switch s.Type {
	case "object":
		object := map[string]any{}
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			if random.IntN(3) == 0 {
				object[name] = valueFor(random, new(s.Properties[name]))
			}
		}
		for random.IntN(8) == 0 || s.AdditionalProperties != nil && random.IntN(2) == 0 {
			object[oneOf("x", "y").(string)] = valueFor(random, &structuralschema.Structural{Generic: structuralschema.Generic{Type: "string"}})
		}
		return object
	case "array":
		items := []any{}
		for range random.IntN(4) {
			items = append(items, valueFor(random, s.Items))
		}
		return items
	case "string":
		return oneOf("a", "a", "b", "b", "abb", "2025-01-01T00:00:00Z")
	case "boolean":
		return oneOf(true, false)
	case "number":
		return oneOf(int64(2), 0.5, 2.5)
	}
	return oneOf(int64(0), int64(1), int64(1), int64(2), int64(2), int64(3), int64(1)<<40)
}

func TestTheShortWaysGiveWhatTheLibraryDoes(t *testing.T) {
	var props apiextensionsv1.JSONSchemaProps
	if err := yaml.UnmarshalStrict([]byte(widgetSchema), &props); err != nil {
		t.Fatal(err)
	}
	s, err := Compile(&props)
	if err != nil {
		t.Fatal(err)
	}
	random, kept, valid := rand.New(rand.NewPCG(1, 1)), 0, 0
	var stored map[string]any
	for range 5000 {
		sent := map[string]any{"apiVersion": "example.io/v1", "kind": "Widget", "spec": valueFor(random, new(s.structural.Properties["spec"]))}
		want := content.CloneMap(sent)
		defaulting.PruneNonNullableNullsWithoutDefaults(want, s.structural)
		unknown, err := s.PruneUnknown(want)
		if s.root.keepsAll(sent, true) {
			if kept++; err != nil || len(unknown) > 0 || !content.Equal(sent, want) {
				t.Fatalf("%s was kept, but prunes to %s", content.Marshal(sent), content.Marshal(want))
			}
		}

		got := content.CloneMap(want)
		s.Default(got)
		if defaulting.Default(want, s.structural); !content.Equal(got, content.Clone(want)) {
			t.Fatalf("%s defaults to %s, want %s", content.Marshal(sent), content.Marshal(got), content.Marshal(want))
		}

		if random.IntN(10) == 0 {
			stored = nil
		}
		content.Share(got, stored)
		if s.root.surelyValid(got, stored) {
			if errs, _ := s.validateByLibrary(Write{New: got, Old: stored}); len(errs) > 0 {
				t.Fatalf("%s over %s passed, but: %v", content.Marshal(got), content.Marshal(stored), errs)
			}
			valid, stored = valid+1, got
		}
	}
	if kept < 1000 || valid < 500 {
		t.Errorf("the short ways are seldom taken: %d kept and %d valid", kept, valid)
	}
}
