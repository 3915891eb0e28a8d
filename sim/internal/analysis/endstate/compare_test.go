package endstate

import (
	"encoding/json"
	"fmt"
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
		"a value":            {widgets: [3]string{`"size": 1`, `"size": 1`, `"size": 2`}, want: "status.size = 2"},
		"a password":         {widgets: [3]string{`"key": "a"`, `"key": "b"`, `"key": "c"`}},
		"a time":             {widgets: [3]string{``, ``, `"since": "2025-01-01T00:00:00Z"`}},
		"a zero":             {widgets: [3]string{``, ``, `"replicas": 0`}},
		"down to zero":       {widgets: [3]string{`"replicas": 1`, `"replicas": 1`, `"replicas": 0`}, want: "status.replicas = 0"},
		"attempts":           {widgets: [3]string{``, ``, `"retryCount": 2, "lastError": "500"`}},
		"a last image":       {widgets: [3]string{`"lastImage": "a"`, `"lastImage": "a"`, ``}, want: "status.lastImage"},
		"hiccups":            {widgets: [3]string{``, ``, `"hiccups": 2`}},
		"an error":           {widgets: [3]string{``, ``, `"error": "500"`}, want: "status.error"},
		"a key's generation": {widgets: [3]string{`"keyGeneration": 1`, `"keyGeneration": 1`, `"keyGeneration": 2`}, want: "keyGeneration"},
		"unhealthy":          {widgets: [3]string{``, ``, `"conditions": [{"type": "Unhealthy", "status": "True"}]`}, want: "Unhealthy"},
		"available":          {widgets: [3]string{``, ``, `"conditions": [{"type": "NotAvailable", "status": "False"}]`}},
		"a line by chance":   {widgets: [3]string{`"file": "a\nkey=1"`, `"file": "a\nkey=2"`, `"file": "a\nkey=3"`}},
		"another line":       {widgets: [3]string{`"file": "a\nkey=1"`, `"file": "a\nkey=2"`, `"file": "b\nkey=3"`}, want: "status.file"},
		"a zone":             {services: [3]string{`"zones": ["us-east-1a"]`, `"zones": ["us-east-1a"]`, `"zones": ["us-east-1b"]`}, want: "zones"},
		"a next hop":         {services: [3]string{`"nextHop": "a"`, `"nextHop": "a"`, `"nextHop": "b"`}, want: "nextHop"},
		"a log of calls":     {services: [3]string{`"calls": ["a"]`, `"calls": ["a"]`, `"calls": ["a", "b"]`}},
		"a recovery":         {widgets: [3]string{``, ``, `"conditions": [{"type": "Degraded", "status": "False"}]`}},
		"no recovery":        {widgets: [3]string{``, ``, `"conditions": [{"type": "Degraded", "status": "True"}]`}, want: "Degraded"},
		"another ID":         {widgets: [3]string{`"id": "vm-1"`, `"id": "vm-1"`, `"id": "vm-2"`}, services: [3]string{`"vms": {"vm-1": "w"}, "next": 1`, `"vms": {"vm-1": "w"}, "next": 1`, `"vms": {"vm-2": "w"}, "next": 2`}},
		"a leak":             {services: [3]string{`"vms": {"vm-1": "w"}`, `"vms": {"vm-1": "w"}`, `"vms": {"vm-1": "w", "vm-2": "w"}`}, want: "vms = 2 entries"},
		"a leak by names":    {services: [3]string{`"vms": {"ab": 1}`, `"vms": {"cd": 1}`, `"vms": {"ef": 1, "gh": 1}`}, want: "vms = 2 entries"},
	} {
		var reference Reference
		reference.Learn(end(t, c.widgets[0], c.services[0]))
		reference.Learn(end(t, c.widgets[1], c.services[1]))
		found, _ := reference.Compare(end(t, c.widgets[2], c.services[2]), Options{With: "the other"})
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
		if found, _ := reference.Compare(with(c.maker, c.spec), Options{}); len(found) > 0 != c.differs {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestOnlyANewObjectMayGetADefault(t *testing.T) {
	with := func(spec map[string]any) *State {
		return NewRecorder().State(map[string][]map[string]any{"": {{"apiVersion": "v1", "kind": "Widget", "spec": spec}}}, nil, nil)
	}
	for unset, differs := range map[string]bool{"spec.policy": false, "spec.size": true} {
		var reference Reference
		reference.Learn(with(map[string]any{"policy": map[string]any{"order": "Any"}}))
		run := with(nil)
		run.edited, run.edit = trace.Ref{Kind: "Widget"}, []trace.Field{{Path: unset, Old: "1"}}
		if found, _ := reference.Compare(run, Options{Fresh: true}); len(found) > 0 != differs {
			t.Errorf("with %s unset: got %+v", unset, found)
		}
	}
}

func TestAStatusMayTellOfEditsButNotKeepAnEarlierSpec(t *testing.T) {
	for status, differs := range map[string]bool{`"image": "a", "action": "Updated"`: false, `"image": "b", "action": "Created"`: true} {
		var fresh, earlier Reference
		fresh.Learn(end(t, `"image": "a", "action": "Created"`, ""))
		earlier.Learn(end(t, `"image": "b", "action": "Created"`, ""))
		if found, _ := fresh.Compare(end(t, status, ""), Options{Fresh: true, Earlier: &earlier}); len(found) > 0 != differs {
			t.Errorf("with %s: got %+v", status, found)
		}
	}
}

func TestWhatAControllerDoesToTheEditedField(t *testing.T) {
	for name, c := range map[string]struct {
		// written is the size that a controller gives the resource after the edit from 1 to 2, if any.
		written, size, fresh string
		differs              bool
	}{
		"it respells only a new one": {size: "2", fresh: "2.0"},
		"it puts the old one back":   {written: "1", size: "1", fresh: "2"},
		"it makes up another":        {written: "3", size: "3", fresh: "2", differs: true},
	} {
		with := func(r *Recorder, size string) *State {
			return r.State(map[string][]map[string]any{"": {{"apiVersion": "v1", "kind": "Widget", "spec": map[string]any{"size": size}}}}, nil, nil)
		}
		run := NewRecorder()
		write := func(by trace.Role, old, size string) {
			run.Observe(&trace.Record{Change: &trace.Change{Source: trace.Source{Role: by}, Type: trace.Modified, Object: trace.Ref{Kind: "Widget"},
				Fields: []trace.Field{{Path: "spec.size", Old: old, New: size}}}})
		}
		if write(trace.RoleScenario, "1", "2"); c.written != "" {
			write(trace.RoleController, "2", c.written)
		}
		var reference Reference
		reference.Learn(with(NewRecorder(), c.fresh))
		if found, _ := reference.Compare(with(run, c.size), Options{Fresh: true}); len(found) > 0 != c.differs {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestAClaimThatTheControllerMeansToDeleteIsNotLeftByChance(t *testing.T) {
	with := func(r *Recorder, names ...string) *State {
		var claims []map[string]any
		for _, name := range names {
			claims = append(claims, map[string]any{"apiVersion": "v1", "kind": "PersistentVolumeClaim", "metadata": map[string]any{"name": name}})
		}
		return r.State(map[string][]map[string]any{"": claims}, nil, nil)
	}
	for _, deletes := range []bool{false, true} {
		first := NewRecorder()
		if deletes {
			first.Observe(&trace.Record{Change: &trace.Change{Source: trace.Source{Role: trace.RoleController}, Type: trace.Modified,
				Object: trace.Ref{Kind: "PersistentVolumeClaim"}, Fields: []trace.Field{{Path: "metadata.deletionTimestamp", New: `"now"`}}}})
		}
		var reference Reference
		reference.Learn(with(first, "a"))
		reference.Learn(with(NewRecorder(), "a", "b"))
		if found, _ := reference.Compare(with(NewRecorder(), "a", "b"), Options{}); len(found) > 0 != deletes {
			t.Errorf("with a deletion %v: got %+v", deletes, found)
		}
	}
}

func TestWhatTheScriptWroteIsNoID(t *testing.T) {
	in := func(region string) *State {
		r, sample := NewRecorder(), added(0, trace.RoleScenario, "Widget")
		sample.Change.Content = json.RawMessage(`{"regions": ["us-east-1", "us-east-2"]}`)
		r.Observe(sample)
		return r.State(nil, map[string]any{"cloud": []string{region}}, nil)
	}
	var reference Reference
	reference.Learn(in("us-east-1"))
	if found, _ := reference.Compare(in("us-east-2"), Options{}); len(found) != 1 {
		t.Errorf("got %+v", found)
	}
}

func TestEachWayIsReportedOrExcused(t *testing.T) {
	with := func(fields ...string) *State {
		var objects []map[string]any
		for i, field := range fields {
			objects = append(objects, map[string]any{"apiVersion": "v1", "kind": "Widget", "metadata": map[string]any{"name": string(rune('a' + i))},
				"status": map[string]any{field: "x"}})
		}
		return NewRecorder().State(map[string][]map[string]any{"": objects}, nil, nil)
	}
	var reference Reference
	reference.Learn(with("a", "b"))
	found, excused := reference.Compare(with("lastError", "c", "d"), Options{})
	if len(found) != 3 || !strings.Contains(found[0].Detail, "extra: c") || found[1].Object.Name != "a" || found[2].Object.Name != "b" {
		t.Errorf("got %+v", found)
	}
	if len(excused) != 1 || excused[0].Field != "status.lastError" || excused[0].Reason == "" {
		t.Errorf("excused %+v", excused)
	}
}

func TestWhatAnEarlierResourceLeftMaySpareWork(t *testing.T) {
	object := func(version, kind, name, rest string) (o map[string]any) {
		if err := json.Unmarshal(fmt.Appendf(nil, `{"apiVersion": %q, "kind": %q, "metadata": {"name": %q%s}`, version, kind, name, rest), &o); err != nil {
			t.Fatal(err)
		}
		return o
	}
	widget := func(ready, more string) map[string]any {
		return object("v1", "Widget", "w", `}, "status": {"conditions": [{"type": "Ready", "status": "`+ready+`"}]`+more+`}`)
	}
	state := func(objects ...map[string]any) *State {
		r := NewRecorder()
		r.Observe(added(0, trace.RoleScenario, "Widget"))
		return r.State(map[string][]map[string]any{"": objects}, nil, nil)
	}
	order, settings := object("a.io/v1", "Order", "w", "}"), object("v1", "ConfigMap", "w", "}")
	var fresh Reference
	fresh.Learn(state(widget("True", `, "revision": 1`), order, settings))
	for name, c := range map[string]struct {
		end                *State
		inherited, differs bool
	}{
		"no order and no revision": {state(widget("True", ""), settings), true, false},
		"the same with no past":    {state(widget("True", ""), settings), false, true},
		"not ready":                {state(widget("False", `, "revision": 1`), order, settings), true, true},
		"no settings":              {state(widget("True", `, "revision": 1`), order), true, true},
		"a Secret with no owner":   {state(widget("True", `, "revision": 1`), order, settings, object("v1", "Secret", "old", "}")), false, false},
		"a Secret with an owner":   {state(widget("True", `, "revision": 1`), order, settings, object("v1", "Secret", "old", `, "ownerReferences": [{"name": "w"}]}`)), false, true},
	} {
		if found, _ := fresh.Compare(c.end, Options{Fresh: true, Inherited: c.inherited}); (len(found) > 0) != c.differs {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}
