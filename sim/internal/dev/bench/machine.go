package main

import (
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"strings"
)

func describeMachine() string {
	text := fmt.Sprintf("%d cores, %s/%s, %s", runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	processors, _ := os.ReadFile("/proc/cpuinfo") // Only Linux has it.
	for line := range strings.Lines(string(processors)) {
		if key, model, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(model) + ", " + text
		}
	}
	return text
}

// peakMemory is all that the runtime has mapped, which never shrinks. The resident size would add
// the binary's own pages to both sides of a ratio, and so flatter it.
func peakMemory() float64 { return metric("/memory/classes/total:bytes") }

func liveHeap() float64 {
	// The second cycle empties the pools.
	runtime.GC()
	runtime.GC()
	return metric("/gc/heap/live:bytes")
}

func metric(name string) float64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64())
}
