package runner

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// ballast is never touched, so it costs no memory itself. It only delays each cycle of the
// collector, and matters less the larger the real heap is.
var ballast []byte

// TuneCollector suits the collector to runs, which make much garbage and keep little. It
// leaves a GOGC of the user's alone.
func TuneCollector() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		debug.SetGCPercent(150)
		ballast = make([]byte, 96<<20)
	}
}

// collectIfDue collects between runs, once a cycle would soon begin within one. Here almost
// nothing is live, and no run pays for write barriers or keeps its garbage through the cycle.
func collectIfDue() {
	if ballast == nil {
		return
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(heap)
	if heap[0].Value.Uint64() > heap[1].Value.Uint64()+uint64(len(ballast)) {
		runtime.GC()
	}
}
