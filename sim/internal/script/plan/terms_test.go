package plan

import (
	"strings"
	"testing"
)

// Shrinking drops edits, and what is left must not be blamed for the lack of them.
func TestLikenessFollowsFromTheEdits(t *testing.T) {
	twin := Edit{Action: Copy, Kind: "App", Namespace: "shop", Name: "a", Value: []byte(`{"metadata":{"name":"b"}}`)}
	node := Edit{Action: Add, Kind: "Node", Name: "n"}
	for _, c := range []struct {
		edits []Edit
		want  Likeness
	}{
		{[]Edit{twin}, Health},
		{[]Edit{twin, {Action: Delete, Kind: "App", Namespace: "shop", Name: "b"}}, Leftovers},
		{[]Edit{node}, Health},
		{[]Edit{node, {Action: Delete, Kind: "Node", Name: "n"}}, Whole},
		{[]Edit{{Action: Remake}}, Leftovers},
		{[]Edit{{Action: Remake, Orphan: true}}, Unowned},
		{[]Edit{{Action: Inject}, {Action: Restore}}, Health},
		{[]Edit{{Action: Refuse}, {Action: Drain}}, Whole},
	} {
		if got := (Plan{Edits: c.edits}).Likeness(); got != c.want {
			t.Errorf("%v: got %d, not %d", c.edits, got, c.want)
		}
	}
}

func TestABadEditIsRefusedWithItsCause(t *testing.T) {
	for want, e := range map[string]Edit{
		`"sidecar"`:          {Action: Inject, Value: []byte(`"sidecars"`)},
		`"quota"`:            {Action: Refuse, Value: []byte(`"quotas"`)},
		"copy needs a map":   {Action: Copy, Value: []byte(`"b"`)},
		"keep needs a field": {Action: Keep},
		"only remake":        {Action: Delete, Orphan: true},
		"takes no value":     {Action: Drain, Value: []byte(`1`)},
	} {
		e.Kind, e.Name = "Pod", "*"
		if err := e.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, which lacks %s", e, err, want)
		}
	}
}
