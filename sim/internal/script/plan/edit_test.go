package plan

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestAnEditPatchesOnlyItsField(t *testing.T) {
	for _, c := range []struct{ field, value, want string }{
		{"/spec/size", "3", `{"spec":{"size":3}}`},
		{"/spec/size", "", `{"spec":{"size":null}}`},
		{"/spec/tls/issuer", `"a"`, `{"spec":{"tls":{"issuer":"a"}}}`},
		{"/spec/ports/1/port", "82", `{"spec":{"ports":[{"port":80},{"port":82}]}}`},
		{Pointer("metadata", "labels", "a.io/b~c"), `"d"`, `{"metadata":{"labels":{"a.io/b~c":"d"}}}`},
		{"/spec/ports/2/port", "82", "no list item"},
		{"/spec/size/unit", "1", "no map or list"},
	} {
		var object map[string]any
		if err := json.Unmarshal([]byte(`{"spec": {"size": 1, "name": "a", "ports": [{"port": 80}, {"port": 81}]}}`), &object); err != nil {
			t.Fatal(err)
		}
		patch, err := Edit{Action: Set, Field: c.field, Value: json.RawMessage(c.value)}.mergePatch(object)
		if string(patch) != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s = %s: got %s, %v; want %s", c.field, c.value, patch, err, c.want)
		}
	}
}
