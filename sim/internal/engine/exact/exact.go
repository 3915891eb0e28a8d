// Package exact reaches the hooks that exact mode adds to the Go runtime. On stock Go it does nothing.
package exact

// seed is set by a file that package overlay adds to this package in an exact build.
var seed func(uint64)

// Enabled reports whether this binary was built in exact mode.
func Enabled() bool { return seed != nil }

// Seed makes map order, select, timer ties and random numbers in the calling goroutine's
// synctest bubble follow s. Call it first thing in the bubble.
func Seed(s uint64) {
	if seed != nil {
		seed(s)
	}
}
