package verdict

import "github.com/reconsim/reconsim/sim/check"

// usualFixes are for a reader who has not seen docs/checks.md.
var usualFixes = map[string]string{
	check.HotLoop:       "write only what differs, and make what you write the same on every pass",
	check.ConflictStorm: "go on from the reply to your last write, or read again inside retry.RetryOnConflict",
	check.NotIdempotent: "make times and random values once, and sort what comes from a map or a cache",
	check.WastedWrites:  "set only your own fields, and write only when one of them differs",
	check.Fight:         "leave the fields that you do not own as you find them",
	check.LostUpdate:    "send the version that you read (client.MergeFromWithOptimisticLock), or use server-side apply",
	check.StuckDeletion: `treat "already gone" and "the namespace is being deleted" as done`,
	check.LostWakeup:    "watch what you read and write, and put each predicate only on the watch that it is meant for",
	check.ArchMismatch:  "build the image for every architecture, or require kubernetes.io/arch",
	check.SplitBrain:    "end all work with the term of the Lease",
}
