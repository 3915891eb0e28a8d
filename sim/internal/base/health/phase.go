package health

import "regexp"

var (
	badPhase  = regexp.MustCompile(`(?i)fail|error|invalid|pending|wait|block|reject|degraded|unsupported|notready`)
	goodPhase = regexp.MustCompile(`(?i)^(running|active|completed?|bound|established)$`)
)

// BadPhase reports whether a status.phase or status.state says that the work has failed, or waits.
func BadPhase(phase string) bool { return badPhase.MatchString(phase) || BadStatus(phase) == "True" }

// GoodPhase reports whether it says that the work is done.
func GoodPhase(phase string) bool { return goodPhase.MatchString(phase) || BadStatus(phase) == "False" }
