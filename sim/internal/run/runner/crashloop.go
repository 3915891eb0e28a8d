package runner

import "github.com/reconsim/reconsim/sim/trace"

// untilCrashLoop cuts a run short once a panic has come again. A binary that keeps crashing is
// started dozens of times before a run gives up, which is most of what that run costs.
func (r *run) untilCrashLoop() trace.Sink {
	seen := map[string]bool{}
	return trace.SinkFunc(func(record *trace.Record) {
		if p := record.Panic; p != nil && seen[p.Value] {
			r.cutShort = true
			r.world.CutShort()
		} else if p != nil {
			seen[p.Value] = true
		}
	})
}
