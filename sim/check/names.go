package check

// The names of the built-in checks.
const (
	Panic             = "panic"
	Assertion         = "assertion"
	SplitBrain        = "split-brain"
	ArchMismatch      = "arch-mismatch"
	Fight             = "fight"
	StuckDeletion     = "stuck-deletion"
	ConflictStorm     = "conflict-storm"
	HotLoop           = "hot-loop"
	ErrorLoop         = "error-loop"
	DroppedWrite      = "dropped-write"
	LostUpdate        = "lost-update"
	LostWakeup        = "lost-wakeup"
	NotIdempotent     = "not-idempotent"
	WastedWrites      = "wasted-writes"
	NeverRuns         = "never-runs"
	EarlyReady        = "early-ready"
	FalseAlarm        = "false-alarm"
	ErasedField       = "erased-field"
	Disruption        = "disruption"
	StaleConfig       = "stale-config"
	LostChild         = "lost-child"
	LateChild         = "late-child"
	UnreportedFailure = "unreported-failure"
	NoConvergence     = "no-convergence"
	Diverged          = "diverged"
	Always            = "always"
	Expect            = "expect"
	OverBudget        = "budget"
)

// Names lists the built-in checks, with causes ahead of their effects. A result has its
// findings in this order.
func Names() []string {
	return []string{Panic, Assertion, SplitBrain, ArchMismatch, Fight, StuckDeletion, ConflictStorm, HotLoop, ErrorLoop,
		DroppedWrite, LostUpdate, LostWakeup, NotIdempotent, WastedWrites, NeverRuns, EarlyReady, FalseAlarm, ErasedField, Disruption,
		StaleConfig, LostChild, LateChild, UnreportedFailure, NoConvergence, Diverged, Always, Expect, OverBudget}
}
