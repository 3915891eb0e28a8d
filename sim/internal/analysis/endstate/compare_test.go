package endstate

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/trace"
)

// end gives the state of a world with one Widget and one service, from their members in JSON.
func end(t *testing.T, widget, service string) *State {
	t.Helper()
	var object map[string]any
	if err := json.Unmarshal([]byte(`{"apiVersion": "a.io/v1", "kind": "Widget", "metadata": {"name": "w"}, "status": {`+widget+`}}`), &object); err != nil {
		t.Fatal(err)
	}
	return NewRecorder().State(map[string][]map[string]any{"main": {object}}, map[string]any{"cloud": json.RawMessage("{" + service + "}")}, nil)
}

func TestWhatCountsAsAnotherEnd(t *testing.T) {
	for name, c := range map[string]struct {
		// Each has two reference runs, then the run that is judged.
		widgets, services [3]string
		want              string
	}{
		"a value":         {widgets: [3]string{`"size": 1`, `"size": 1`, `"size": 2`}, want: "status.size = 2"},
		"a password":      {widgets: [3]string{`"key": "a"`, `"key": "b"`, `"key": "c"`}},
		"a time":          {widgets: [3]string{``, ``, `"since": "2025-01-01T00:00:00Z"`}},
		"a zero":          {widgets: [3]string{``, ``, `"replicas": 0`}},
		"down to zero":    {widgets: [3]string{`"replicas": 1`, `"replicas": 1`, `"replicas": 0`}, want: "status.replicas = 0"},
		"attempts":        {widgets: [3]string{``, ``, `"retryCount": 2, "lastError": "500"`}},
		"a recovery":      {widgets: [3]string{``, ``, `"conditions": [{"type": "Degraded", "status": "False"}]`}},
		"no recovery":     {widgets: [3]string{``, ``, `"conditions": [{"type": "Degraded", "status": "True"}]`}, want: "Degraded"},
		"another ID":      {widgets: [3]string{`"id": "vm-1"`, `"id": "vm-1"`, `"id": "vm-2"`}, services: [3]string{`"vms": {"vm-1": "w"}, "next": 1`, `"vms": {"vm-1": "w"}, "next": 1`, `"vms": {"vm-2": "w"}, "next": 2`}},
		"a leak":          {services: [3]string{`"vms": {"vm-1": "w"}`, `"vms": {"vm-1": "w"}`, `"vms": {"vm-1": "w", "vm-2": "w"}`}, want: "vms = 2 entries"},
		"a leak by names": {services: [3]string{`"vms": {"ab": 1}`, `"vms": {"cd": 1}`, `"vms": {"ef": 1, "gh": 1}`}, want: "vms = 2 entries"},
	} {
		var reference Reference
		reference.Learn(end(t, c.widgets[0], c.services[0]))
		reference.Learn(end(t, c.widgets[1], c.services[1]))
		found := reference.Compare(end(t, c.widgets[2], c.services[2]), Options{With: "the other"})
		if (len(found) == 0) != (c.want == "") || len(found) > 0 && !strings.Contains(found[0].Detail, c.want) {
			t.Errorf("%s: got %+v, want %q", name, found, c.want)
		}
	}
}

func TestAZeroThatAPersonWroteMayBeDropped(t *testing.T) {
	with := func(maker trace.Role, spec map[string]any) *State {
		r := NewRecorder()
		r.Observe(added(0, maker, "Widget"))
		return r.State(map[string][]map[string]any{"": {{"apiVersion": "v1", "kind": "Widget", "spec": spec}}}, nil, nil)
	}
	for name, c := range map[string]struct {
		maker   trace.Role
		spec    map[string]any
		differs bool
	}{
		"zeros":             {trace.RoleScenario, map[string]any{"size": 0, "paused": false, "name": ""}, false},
		"a value":           {trace.RoleScenario, map[string]any{"size": 1}, true},
		"a zero in a child": {trace.RoleController, map[string]any{"runAsUser": 0}, true},
	} {
		var reference Reference
		reference.Learn(with(c.maker, nil))
		if found := reference.Compare(with(c.maker, c.spec), Options{}); len(found) > 0 != c.differs {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}
