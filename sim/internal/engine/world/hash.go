package world

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"

	"github.com/reconsim/reconsim/sim/trace"
)

// A traceHash covers what happened and when. It leaves out what only describes that:
// logs, cached reads, notes, the wording of errors, and record numbers, which those shift.
type traceHash struct {
	digest hash.Hash
	buffer []byte
}

func newTraceHash() *traceHash { return &traceHash{digest: sha256.New()} }

func (h *traceHash) add(r *trace.Record) {
	switch {
	case r.Step != nil:
		h.put(r, 0, "step", r.Step.Action)
	case r.Process != nil:
		h.put(r, r.Process.Instance, "process", r.Process.Process, string(r.Process.Event))
	case r.Pass != nil:
		h.put(r, r.Pass.Instance, "pass", r.Pass.Process, r.Pass.Key.Namespace, r.Pass.Key.Name, string(r.Pass.Trigger))
	case r.PassEnd != nil:
		h.put(r, 0, "passEnd", string(r.PassEnd.Outcome))
	case r.Request != nil:
		h.put(r, r.Request.Code, "request", r.Request.Process, r.Request.Verb, r.Request.Subresource)
		h.ref(r.Request.Object)
	case r.Change != nil:
		h.change(r)
	case r.Delivery != nil:
		h.put(r, int(r.Delivery.Version), "delivery", r.Delivery.Process, string(r.Delivery.Type))
	case r.Call != nil:
		h.put(r, r.Call.Code, "call", r.Call.Process, r.Call.Service, r.Call.Operation)
	case r.Panic != nil:
		h.put(r, r.Panic.Instance, "panic", r.Panic.Process)
	case r.Fault != nil:
		h.put(r, 0, "fault", r.Fault.Type, r.Fault.Process)
	case r.End != nil:
		h.put(r, 0, "end")
	}
	if len(h.buffer) > 4096 {
		h.flush()
	}
}

func (h *traceHash) change(r *trace.Record) {
	c := r.Change
	h.put(r, int(c.Version), "change", string(c.Type))
	h.ref(c.Object)
	if c.Object.Chatter() {
		return // These hold host names.
	}
	for _, f := range c.Fields {
		h.texts(f.Path, f.New)
	}
	if c.Type == trace.Added {
		h.buffer = append(h.buffer, c.Content...)
	}
}

func (h *traceHash) put(r *trace.Record, number int, texts ...string) {
	h.buffer = binary.AppendVarint(binary.AppendVarint(h.buffer, int64(r.At)), int64(number))
	h.texts(texts...)
}

func (h *traceHash) ref(r trace.Ref) { h.texts(r.Cluster, r.Kind, r.Namespace, r.Name) }

func (h *traceHash) texts(texts ...string) {
	for _, text := range texts {
		h.buffer = append(append(h.buffer, text...), 0)
	}
}

func (h *traceHash) flush() {
	h.digest.Write(h.buffer)
	h.buffer = h.buffer[:0]
}

func (h *traceHash) sum() string {
	h.flush()
	return hex.EncodeToString(h.digest.Sum(nil)[:16])
}
