package survey

import (
	"hash/crc32"
	"maps"
	"slices"
	"strconv"

	"github.com/reconsim/reconsim/sim/trace"
)

// Behaviours is a [trace.Sink] that notes each kind of step that a reconcile took after
// another. Like a fuzzer's edge coverage, a new one means that new code may have run.
// The zero value is ready.
type Behaviours struct {
	seen map[uint32]bool
	// last is the previous step of each running reconcile.
	last map[trace.ID]uint32
}

// Observe takes the next record.
func (b *Behaviours) Observe(r *trace.Record) {
	if b.seen == nil {
		b.seen, b.last = map[uint32]bool{}, map[trace.ID]uint32{}
	}
	switch {
	case r.Pass != nil && r.Pass.Role == trace.RoleController:
		b.last[r.ID] = crc32.ChecksumIEEE([]byte(r.Pass.Controller))
	case r.Read != nil:
		b.step(r.Read.Pass, r.Read.Object.Kind+strconv.FormatBool(r.Read.Version == 0)+strconv.FormatBool(r.Read.Stale))
	case r.Request != nil && !r.Request.Object.Chatter():
		b.step(r.Request.Pass, r.Request.Verb+r.Request.Object.Kind+r.Request.Subresource+strconv.Itoa(r.Request.Code))
	case r.Change != nil && !r.Change.Object.Chatter() && r.Change.Role == trace.RoleController:
		b.step(r.Change.Pass, fieldClass(r.Change))
	case r.Call != nil:
		b.step(r.Call.Pass, r.Call.Service+withoutDigits(r.Call.Operation)+strconv.Itoa(r.Call.Code))
	case r.PassEnd != nil:
		b.step(r.PassEnd.Pass, string(r.PassEnd.Outcome))
		delete(b.last, r.PassEnd.Pass)
	}
}

func (b *Behaviours) step(reconciling trace.ID, what string) {
	const most = 10_000
	if previous, ours := b.last[reconciling]; ours && len(b.seen) < most {
		b.seen[crc32.Update(previous, crc32.IEEETable, []byte(what))] = true
		b.last[reconciling] = crc32.ChecksumIEEE([]byte(what))
	}
}

// Digests lists the behaviours seen, sorted.
func (b *Behaviours) Digests() []uint32 { return slices.Sorted(maps.Keys(b.seen)) }
