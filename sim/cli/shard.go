package cli

import "github.com/reconsim/reconsim/sim/internal/output/outdir"

// has reports whether the shard takes the job with that number, counted from 0.
func (s shard) has(job int) bool { return s.count == 0 || job%s.count == s.index-1 }

// mark declares the shard in out finished, for merge. Call it last, and only if the work was
// not interrupted. The plan is any text that all the shards of one job share.
func (s shard) mark(out, command, plan string) error {
	return outdir.Shard{Index: s.index, Count: s.count}.Mark(out, command, plan)
}
