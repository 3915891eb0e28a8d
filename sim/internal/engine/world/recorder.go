package world

import (
	"strings"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"

	"github.com/reconsim/reconsim/sim/internal/base/secret"
	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// maxText bounds a record's free text. One line of a log can hold a whole object.
const maxText = 16 << 10

// A recorder numbers, stamps and hashes records on their way to the sink. It hides Secret
// values in them, and only then cuts what is too long.
type recorder struct {
	kernel  *kernel.Kernel
	sink    trace.Sink
	last    trace.ID
	hash    *traceHash
	secrets *secret.Set
	closed  atomic.Bool
}

func newRecorder(sink trace.Sink) *recorder {
	return &recorder{sink: sink, hash: newTraceHash(), secrets: new(secret.Set)}
}

func (t *recorder) emit(r *trace.Record) trace.ID {
	if t.closed.Load() {
		return 0
	}
	t.kernel.Pulse()
	t.last++
	r.ID, r.At = t.last, t.kernel.Now()
	t.clean(r)
	t.hash.add(r)
	if t.sink != nil {
		t.sink.Observe(r)
	}
	return r.ID
}

// clean covers the free text. Fields and contents are cleaned as they are made.
func (t *recorder) clean(r *trace.Record) {
	clean := func(texts ...*string) {
		for _, text := range texts {
			if *text = t.secrets.Hide(*text); len(*text) > maxText {
				*text = strings.ToValidUTF8((*text)[:maxText], "") + "…"
			}
		}
	}
	switch {
	case r.Log != nil:
		clean(&r.Log.Text)
	case r.Request != nil:
		clean(&r.Request.Message)
	case r.PassEnd != nil:
		clean(&r.PassEnd.Error)
	case r.Call != nil:
		clean(&r.Call.Operation, &r.Call.Error)
	case r.Panic != nil:
		clean(&r.Panic.Value)
	case r.Process != nil:
		t.secrets.Publish(r.Process.Process)
		clean(&r.Process.Detail)
	case r.Condition != nil:
		clean(&r.Condition.Detail)
		for i := range r.Condition.Read {
			clean(&r.Condition.Read[i].Namespace, &r.Condition.Read[i].Name)
		}
	case r.Step != nil:
		clean(&r.Step.Detail)
	case r.Fault != nil:
		clean(&r.Fault.Detail)
	case r.Note != nil:
		clean(&r.Note.Text)
	case r.End != nil:
		clean(&r.End.Restless)
	}
}

// publish tells the Secrets what a new object puts in plain view.
func (t *recorder) publish(by trace.Source, o *store.Object) {
	switch {
	case by.Role == trace.RoleScenario || by == bySetUp.Source:
		t.secrets.Given(o.Content)
	case o.Kind != "Event":
		t.secrets.Made(o.Name)
	}
	if pod, ok := o.Typed().(*corev1.Pod); ok {
		for _, c := range pod.Spec.Containers {
			t.secrets.Publish(c.Image)
		}
	}
}

// HideValuesOf keeps a Secret's values out of the output, whether or not the run ever stores it.
func (w *World) HideValuesOf(secret map[string]any) { w.trace.secrets.LearnSecret(secret) }
