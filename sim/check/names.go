package check

// The names of the built-in checks.
const (
	Panic         = "panic"
	HotLoop       = "hot-loop"
	ConflictStorm = "conflict-storm"
	ErrorLoop     = "error-loop"
	NoConvergence = "no-convergence"
	NotIdempotent = "not-idempotent"
	WastedWrites  = "wasted-writes"
	Fight         = "fight"
	Diverged      = "diverged"
	LostUpdate    = "lost-update"
	StuckDeletion = "stuck-deletion"
	LostWakeup    = "lost-wakeup"
	ArchMismatch  = "arch-mismatch"
	SplitBrain    = "split-brain"
	Always        = "always"
	Expect        = "expect"
	OverBudget    = "budget"
)

// Names lists the built-in checks.
func Names() []string {
	return []string{Panic, HotLoop, ConflictStorm, ErrorLoop, NoConvergence, NotIdempotent, WastedWrites, Fight,
		Diverged, LostUpdate, StuckDeletion, LostWakeup, ArchMismatch, SplitBrain, Always, Expect, OverBudget}
}
