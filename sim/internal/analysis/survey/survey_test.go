package survey

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reconsim/reconsim/sim/trace"
)

var (
	operator = trace.Source{Process: "operator", Role: trace.RoleController}
	widget   = trace.Ref{Group: "a.io", Kind: "Widget", Namespace: "shop", Name: "web"}
)

func core(kind, name string) trace.Ref { return trace.Ref{Kind: kind, Namespace: "shop", Name: name} }

// A run feeds a Recorder, and keeps the objects that are made.
type run struct {
	*Recorder
	last    trace.ID
	objects []map[string]any
}

func (r *run) emit(record trace.Record) trace.ID {
	r.last++
	record.ID = r.last
	r.Observe(&record)
	return r.last
}

func (r *run) create(by trace.Source, ref trace.Ref) {
	request := r.emit(trace.Record{Request: &trace.Request{Source: by, Verb: "create", Object: ref}})
	r.emit(trace.Record{Change: &trace.Change{Source: by, Request: request, Type: trace.Added, Object: ref}})
	r.objects = append(r.objects, map[string]any{"apiVersion": strings.TrimPrefix(ref.Group+"/v1", "/"), "kind": ref.Kind,
		"metadata": map[string]any{"namespace": ref.Namespace, "name": ref.Name}, "data": map[string]any{"key": "sesame-open"}})
}

func (r *run) update(ref trace.Ref, subresource, path string) {
	request := r.emit(trace.Record{Request: &trace.Request{Source: operator, Verb: "update", Object: ref, Subresource: subresource}})
	r.emit(trace.Record{Change: &trace.Change{Source: operator, Request: request, Type: trace.Modified, Object: ref, Fields: []trace.Field{{Path: path}}}})
}

func (r *run) survey() *Survey {
	r.emit(trace.Record{End: &trace.End{}})
	return r.Survey(map[string][]map[string]any{"": r.objects}, strings.NewReplacer("sesame-open", "[secret]").Replace)
}

func TestObjectsGetTheirRoles(t *testing.T) {
	for inferred, want := range map[bool]string{false: "web root, login dependency, child child", true: "web root, login dependency, unread dependency, child child"} {
		r := &run{Recorder: NewRecorder()}
		for _, ref := range []trace.Ref{widget, core("Secret", "login"), core("Secret", "unread"), core("Service", "unwatched")} {
			r.create(trace.Source{Role: trace.RoleScenario}, ref)
			if ref.Kind != "Service" {
				r.emit(trace.Record{Request: &trace.Request{Source: operator, Verb: "watch", Object: ref}})
			}
		}
		reconcile := r.emit(trace.Record{Pass: &trace.Pass{Source: operator, Key: widget, Inferred: inferred}})
		r.emit(trace.Record{Read: &trace.Read{Pass: reconcile, Object: core("Secret", "login")}})
		r.create(operator, core("ConfigMap", "child"))
		var roles []string
		for _, o := range r.survey().Objects {
			if roles = append(roles, o.Ref.Name+" "+string(o.Role)); strings.Contains(string(o.Content), "sesame") {
				t.Errorf("%s shows a Secret: %s", o.Ref, o.Content)
			}
		}
		if got := strings.Join(roles, ", "); got != want {
			t.Errorf("with inferred reconciles %v: got %s", inferred, got)
		}
	}
}

func TestWritesAreCountedAsFaultsCountThem(t *testing.T) {
	r := &run{Recorder: NewRecorder()}
	r.update(widget, "status", "status.phase")
	r.update(widget, "status", "status.replicas")
	r.update(widget, "status", "status.phase")
	r.update(widget, "", "metadata.finalizers")
	writes := r.survey().Writes
	var got []string
	for _, site := range writes {
		got = append(got, fmt.Sprintf("nth %d rank %d", site.Aim.Nth, site.Rank))
	}
	// An aim with no subresource matches the writes of the status too.
	if want := []string{"nth 1 rank 0", "nth 2 rank 0", "nth 3 rank 1", "nth 4 rank 0"}; !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	if writes[0].Sort != writes[1].Sort || writes[0].Sort == writes[3].Sort {
		t.Errorf("got %+v", writes)
	}
}

func TestWhatRepeatsIsOnlyCounted(t *testing.T) {
	r := &run{Recorder: NewRecorder()}
	for i := range sitesOfAClass + 1 {
		r.create(operator, core("Pod", fmt.Sprint("web-", i)))
	}
	if s := r.survey(); len(s.Writes) != sitesOfAClass || len(s.Objects) != objectsOfAClass || s.Omitted != 2+sitesOfAClass-objectsOfAClass {
		t.Errorf("%d writes, %d objects, %d omitted", len(s.Writes), len(s.Objects), s.Omitted)
	}
}

func TestAnotherOrderOfStepsIsAnotherBehaviour(t *testing.T) {
	digests := func(verbs ...string) []uint32 {
		var b Behaviours
		b.Observe(&trace.Record{ID: 1, Pass: &trace.Pass{Source: operator}})
		for _, verb := range verbs {
			b.Observe(&trace.Record{Request: &trace.Request{Pass: 1, Verb: verb, Object: widget}})
		}
		return b.Digests()
	}
	if first := digests("get", "update", "update"); !slices.Equal(first, digests("get", "update", "update", "update")) || slices.Equal(first, digests("update", "get")) {
		t.Error("a repeat counts as new, or another order does not")
	}
}
