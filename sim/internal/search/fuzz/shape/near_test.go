package shape

import (
	"encoding/json"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/reconsim/reconsim/sim/internal/base/content"
)

func TestExamplesAndNeighboursFitTheSchema(t *testing.T) {
	for _, c := range []struct{ schema, name, example, value, neighbours string }{
		{"{type: integer}", "", `1`, `3`, `[4,2,0]`},
		{"{type: integer, minimum: 2, maximum: 3}", "", `2`, `3`, `[2]`},
		{"{type: boolean}", "", `true`, `true`, `[false]`},
		{"{type: string}", "storage", `"1Gi"`, `"v1.9-a"`, `["v1.10-a"]`},
		{"{type: string, pattern: '^[a-z]+$'}", "storage", `"example"`, `"web"`, `["example"]`},
		{"{type: string, enum: [a, b, c]}", "", `"c"`, `"b"`, `["a","c"]`},
		{"{type: array, items: {type: object, required: [port], properties: {port: {type: integer}}}}", "", `[{"port":8080}]`, `[]`, `null`},
		{"{type: object, additionalProperties: {type: string}}", "", `{"example":"example","team":"example"}`, `{}`, `null`},
	} {
		var schema apiextensionsv1.JSONSchemaProps
		if err := yaml.Unmarshal([]byte(c.schema), &schema); err != nil {
			t.Fatal(err)
		}
		s := FromSchema(&schema)
		value, _ := content.Parse([]byte(c.value))
		example, _ := json.Marshal(Example(s, c.name))
		neighbours, _ := json.Marshal(Neighbours(s, value))
		if string(example) != c.example || string(neighbours) != c.neighbours {
			t.Errorf("%s: got %s and %s", c.schema, example, neighbours)
		}
	}
}
