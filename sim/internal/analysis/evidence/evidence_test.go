package evidence

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/trace"
)

func keep(text string) string { return text }

func TestWhatAStatusSays(t *testing.T) {
	for text, want := range map[string]string{
		`{"conditions":[{"type":"Ready","status":"True"},{"type":"Degraded","status":"True"}]}`:         "ready",
		`{"conditions":[{"type":"Ready","status":"Unknown"},{"type":"Synced","status":"True"}]}`:        "unready",
		`{"conditions":[{"type":"Available","status":"True"},{"type":"BackupReady","status":"False"}]}`: "",
		`{"conditions":[{"type":"Degraded","status":"False"}]}`:                                         "",
		`{"ready":false,"phase":"Running"}`:                                                             "unready",
		`{"stage":"error"}`:                                                                             "unready",
		`{"applicationState":{"state":"FAILED"}}`:                                                       "unready",
		`{"phase":"Running"}`:                                                                           "ready",
		`{"state":"Unavailable"}`:                                                                       "unready",
		`{"ready":"1/3","conditions":"none"}`:                                                           "",
	} {
		var fields map[string]any
		if err := json.Unmarshal([]byte(text), &fields); err != nil {
			t.Fatal(err)
		}
		if got := readStatus(fields, keep); got.ready != (want == "ready") || got.unready != (want == "unready") {
			t.Errorf("%s: got %+v, want %q", text, got, want)
		}
	}
}

func TestWhatIsAskedOfASample(t *testing.T) {
	var (
		operator = trace.Source{Process: "operator", Role: trace.RoleController}
		lamp     = trace.Ref{Group: "example.com", Kind: "Lamp", Name: "desk"}
		bulb     = trace.Ref{Group: "example.com", Kind: "Bulb", Name: "spare"}
		// Every record has this ID, so each belongs to the one reconcile.
		id trace.ID = 1

		begins    = trace.Record{Pass: &trace.Pass{Source: operator, Key: lamp}}
		readsBulb = trace.Record{Read: &trace.Read{Pass: id, Object: bulb, Version: 1}}
		misses    = trace.Record{Read: &trace.Read{Pass: id, Object: trace.Ref{Kind: "Secret", Name: "key"}}}
		labels    = trace.Record{Change: &trace.Change{Source: operator, Pass: id, Type: trace.Modified, Object: lamp}}
		calls     = trace.Record{Call: &trace.Call{Source: operator, Pass: id, Mutating: true}}
		announces = trace.Record{Change: &trace.Change{Source: operator, Object: trace.Ref{Kind: "Event"}, Content: []byte(`{"type":"Normal","regarding":{"uid":"desk"}}`)}}
		polls     = trace.Record{PassEnd: &trace.PassEnd{Pass: id, Outcome: trace.RequeueAfter}}
		fails     = trace.Record{PassEnd: &trace.PassEnd{Pass: id, Outcome: trace.Error, Error: "no fuse"}}
	)
	for _, c := range []struct {
		gap     string
		records []trace.Record
	}{
		{"", []trace.Record{begins, readsBulb, labels, polls}},
		{"", []trace.Record{begins, readsBulb, calls, misses, polls}},
		{"", []trace.Record{begins, readsBulb, announces, polls}},
		{"no fuse", []trace.Record{begins, readsBulb, announces, fails}},
		{"Bulb spare is never reconciled", []trace.Record{begins, labels, polls}},
		{"Lamp desk is reconciled, but nothing is ever done for it: no fuse", []trace.Record{begins, readsBulb, fails}},
		{"Lamp desk gets no further than a look for Secret key", []trace.Record{begins, readsBulb, labels, misses, polls}},
	} {
		r, end := NewRecorder(), End{Scrub: keep, Objects: map[string][]map[string]any{}}
		for _, ref := range []trace.Ref{{Kind: "CustomResourceDefinition", Name: "lamps.example.com"}, lamp, bulb} {
			r.Observe(&trace.Record{Change: &trace.Change{Source: trace.Source{Role: trace.RoleScenario}, Type: trace.Added, Object: ref, UID: ref.Name}})
			end.Objects[""] = append(end.Objects[""], map[string]any{"apiVersion": ref.Group + "/v1", "kind": ref.Kind, "metadata": map[string]any{"name": ref.Name}})
		}
		for _, record := range c.records {
			record.ID = id
			r.Observe(&record)
		}
		if gaps := r.Evidence(end).Gaps; len(gaps) != min(len(c.gap), 1) || !strings.Contains(strings.Join(gaps, ""), c.gap) {
			t.Errorf("got %q, want %q", gaps, c.gap)
		}
	}
}

func TestAClaimWaitsForAClassThatDoesNotExist(t *testing.T) {
	claim := func(class, volume string) map[string]any {
		return map[string]any{"kind": "PersistentVolumeClaim", "spec": map[string]any{"storageClassName": class, "volumeName": volume}}
	}
	objects := []map[string]any{claim("fast", ""), claim("fast", ""), claim("manual", "disk-1"), claim("", ""), claim("late", ""),
		{"kind": "StorageClass", "metadata": map[string]any{"name": "late"}}}
	got := NewRecorder().Evidence(End{Objects: map[string][]map[string]any{"main": objects}, Scrub: keep}).StorageClasses
	if len(got) != 1 || got[0] != "fast" {
		t.Errorf("got %q", got)
	}
}
