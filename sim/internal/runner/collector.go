package runner

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it costs no memory itself. It only delays each cycle of the
// collector, and matters less the larger the real heap is.
var ballast []byte

// TuneCollector suits the collector to runs, which make much garbage and keep little. It
// leaves a GOGC of the user's alone.
func TuneCollector() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		debug.SetGCPercent(150)
		ballast = make([]byte, 64<<20)
	}
}
