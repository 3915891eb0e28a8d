package shape

import (
	"slices"
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

func TestChangesReachWhatPeopleWrite(t *testing.T) {
	const quantity = `{x-kubernetes-int-or-string: true, pattern: '^[0-9.]+(m|[KMG]i)?$'}`
	// Each wanted change is a path, a value, and the path that undoes it if that is another.
	for name, c := range map[string]struct {
		field, value string
		want, never  []string
	}{
		"a map under absent sections": {`{type: object, properties: {a: {type: object, properties: {b: {type: object, additionalProperties: {type: string}}}}}}`, `null`,
			[]string{`f.a.b {"example":"example","team":"example"} f`, `f.a.b {} f`, `f.a {} f`}, nil},
		"a field beside a required one": {`{type: object, required: [port], properties: {port: {type: integer}, tls: {type: boolean}}}`, `null`,
			[]string{`f {"port":8080}`, `f {"port":8080,"tls":true}`}, []string{`f.tls true f`}},
		"an item of an absent list": {`{type: array, items: {type: object, required: [name], properties: {name: {type: string}, on1: {type: boolean}}}}`, `null`,
			[]string{`f [{"name":"example","on1":true}]`, `f [{"name":"example"},{"name":"example2"}]`, `f []`}, nil},
		"a list":                  {`{type: array, items: {type: string}}`, `["a","b"]`, []string{`f ["a"]`, `f ["b"]`, `f ["b","a"]`, `f ["a","b","b2"]`, `f []`, `f null`}, nil},
		"a map":                   {`{type: object, additionalProperties: {type: string}}`, `{"a":"b"}`, []string{`f.a null`, `f.example "example"`, `f {}`}, nil},
		"bounds":                  {`{type: integer, minimum: 1, maximum: 20}`, `3`, []string{`f 1`, `f 20`, `f 11`}, []string{`f 0`}},
		"a bound of many pods":    {`{type: integer, maximum: 5000}`, `3`, nil, []string{`f 5000`}},
		"the longest text":        {`{type: string, maxLength: 4}`, `"x"`, []string{`f "xaaa"`, `f ""`}, nil},
		"memory":                  {quantity, `"1Gi"`, []string{`f "1024Mi"`}, nil},
		"cores":                   {quantity, `1`, []string{`f "1000m"`}, nil},
		"a part of a core":        {quantity, `"500m"`, []string{`f "0.5"`}, nil},
		"absent resources":        {`{type: object, additionalProperties: ` + quantity + `}`, `null`, []string{`f {"cpu":"0.5","memory":"1Gi"}`, `f {"cpu":"500m","memory":"1024Mi"}`}, nil},
		"a duration":              {`{type: string}`, `"1m"`, []string{`f "60s"`}, nil},
		"a spelling that is none": {`{type: string, pattern: '^[0-9]Gi$'}`, `"1Gi"`, nil, []string{`f "1024Mi"`}},
	} {
		var schema apiextensionsv1.JSONSchemaProps
		if err := yaml.Unmarshal([]byte(`{type: object, properties: {f: `+c.field+`}}`), &schema); err != nil {
			t.Fatal(err)
		}
		value, _ := content.Parse([]byte(c.value))
		var got []string
		for _, change := range Changes(FromSchema(&schema), nil, content.With(nil, value, "f")) {
			text := strings.Join(change.Path, ".") + " " + string(content.Marshal(change.Value))
			if len(change.Undo) != len(change.Path) {
				text += " " + strings.Join(change.Undo, ".")
			}
			got = append(got, text)
		}
		for _, text := range slices.Concat(c.want, c.never) {
			if wanted := slices.Contains(c.want, text); slices.Contains(got, text) != wanted {
				t.Errorf("%s: want %s: %t, in\n%s", name, text, wanted, strings.Join(got, "\n"))
			}
		}
	}
}
