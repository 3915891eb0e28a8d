//go:build !go1.28

package cover

import _ "unsafe" // for linkname

// Package runtime/coverage cannot read counters in a test.
//
//go:linkname sections internal/coverage/cfile.getCovCounterList
func sections() []section
