package world

import (
	"sync/atomic"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// A recorder numbers, stamps, scrubs and hashes records on their way to the sink.
type recorder struct {
	kernel  *kernel.Kernel
	sink    trace.Sink
	last    trace.ID
	hash    *traceHash
	secrets *secrets
	closed  atomic.Bool
}

func newRecorder(sink trace.Sink) *recorder {
	return &recorder{sink: sink, hash: newTraceHash(), secrets: new(secrets)}
}

func (t *recorder) emit(r *trace.Record) trace.ID {
	if t.closed.Load() {
		return 0
	}
	t.kernel.Pulse()
	t.last++
	r.ID, r.At = t.last, t.kernel.Now()
	t.scrub(r)
	t.hash.add(r)
	if t.sink != nil {
		t.sink.Observe(r)
	}
	return r.ID
}

// scrub covers the free text. Fields and contents are scrubbed as they are made.
func (t *recorder) scrub(r *trace.Record) {
	clean := func(texts ...*string) {
		for _, text := range texts {
			*text = t.secrets.scrub(*text)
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
		clean(&r.Process.Detail)
	case r.Condition != nil:
		clean(&r.Condition.Detail)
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
