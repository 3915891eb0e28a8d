package shape

import (
	"encoding/json"
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

const strict = `
type: object
required: [name, size, ports]
properties:
  name: {type: string, pattern: '^[a-z]{2,5}-(east|west)[0-9]+$', maxLength: 14}
  size: {type: integer, minimum: 10, maximum: 40, exclusiveMinimum: true, multipleOf: 5}
  ratio: {type: number, minimum: 0, maximum: 1}
  mode: {type: string, enum: [fast, slow], default: slow}
  since: {type: string, format: date-time}
  labels: {type: object, maxProperties: 2, additionalProperties: {type: string, minLength: 3}}
  ports:
    type: array
    minItems: 2
    maxItems: 3
    items: {type: object, required: [port], properties: {port: {type: integer, minimum: 1, maximum: 65535}, open: {type: boolean}}}
`

func read[T any](t *testing.T, text string) *T {
	value := new(T)
	if err := yaml.Unmarshal([]byte(text), value); err != nil {
		t.Fatal(err)
	}
	return value
}

// The validator of the real API server is the judge.
func TestDrawnValuesFitTheSchema(t *testing.T) {
	s, schema := FromSchema(read[apiextensionsv1.JSONSchemaProps](t, strict)), read[spec.Schema](t, strict)
	value, seen := Minimal(s), map[string]bool{}
	for seed := range uint64(500) {
		for _, v := range []any{value, Empty(s, value)} {
			if err := validate.AgainstSchema(schema, v, strfmt.Default); err != nil {
				t.Fatalf("seed %d: %s: %v", seed, content.Marshal(v), err)
			}
		}
		before := string(content.Marshal(value))
		changed := NewDrawer(seed, []string{"word"}).Change(s, value)
		if string(content.Marshal(value)) != before || !content.Equal(changed, NewDrawer(seed, []string{"word"}).Change(s, value)) {
			t.Fatalf("seed %d modifies its argument, or gives two values", seed)
		}
		value, seen[before] = changed, true
	}
	if len(seen) < 250 {
		t.Errorf("500 changes gave only %d values", len(seen))
	}
}

func TestMinimalHasOnlyWhatIsRequired(t *testing.T) {
	for want, s := range map[string]*Shape{
		`{"containers":[]}`: FromType(reflect.TypeFor[corev1.PodSpec]()),
		`{"a":"b"}`:         FromSchema(read[apiextensionsv1.JSONSchemaProps](t, "{type: object, required: [a], properties: {a: {type: string, default: b}, c: {type: string}}}")),
		`{}`:                FromExample(map[string]any{"a": "b"}),
	} {
		if got := string(content.Marshal(Minimal(s))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestValuesDrawnForAGoTypeDecodeIntoIt(t *testing.T) {
	s := FromType(reflect.TypeFor[corev1.Pod]())
	for seed := range uint64(200) {
		data := content.Marshal(NewDrawer(seed, nil).Change(s, nil))
		if err := json.Unmarshal(data, new(corev1.Pod)); err != nil {
			t.Fatalf("%s: %v", data, err)
		}
	}
}

func TestASampleStandsInWhereTheSchemaSaysNothing(t *testing.T) {
	s := FromSchema(read[apiextensionsv1.JSONSchemaProps](t, "{type: object, properties: {raw: {type: object, x-kubernetes-preserve-unknown-fields: true}}}"))
	raw := s.Child("raw", map[string]any{"cores": int64(4)})
	if cores := raw.Child("cores", nil); raw.Type != Object || cores.Type != Integer || !cores.Unchecked || Minimal(cores) != int64(4) {
		t.Errorf("got %+v", raw)
	}
}
