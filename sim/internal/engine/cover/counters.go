package cover

import (
	"iter"
	"sync/atomic"
	"unsafe"
)

// A section holds the counters of a build with -cover. It is the runtime's CovCounterBlob.
type section struct {
	start  *atomic.Uint32
	length uint64
}

// counters gives those of the functions that have been entered, each with its place in the executable.
// On entry a function writes how many it has, and two more words, ahead of them.
func counters() iter.Seq2[ID, *atomic.Uint32] {
	const header = 3
	return func(yield func(ID, *atomic.Uint32) bool) {
		for _, s := range sections() {
			words := unsafe.Slice(s.start, s.length)
			for i := 0; i < len(words); {
				n := int(words[i].Load())
				if n == 0 {
					i++
					continue
				}
				for j := i + header; j < min(i+header+n, len(words)); j++ {
					if !yield(ID(j), &words[j]) {
						return
					}
				}
				i += header + n
			}
		}
	}
}

// Watch begins to note which of Go's own counters move in this process, and stop gives them. There
// are none without -cover. What they held is put back, so the test's own profile loses nothing.
func Watch() (stop func() []ID) {
	held := map[ID]uint32{}
	for id, counter := range counters() {
		held[id] = counter.Swap(0)
	}
	return func() (moved []ID) {
		for id, counter := range counters() {
			if counter.Add(held[id]) != held[id] {
				moved = append(moved, id)
			}
		}
		return moved
	}
}
