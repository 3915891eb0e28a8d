package process

import (
	"time"
	_ "unsafe" // for linkname

	_ "k8s.io/client-go/tools/cache" // initialised first
)

// An informer with no resync period selects on this package-level channel, which is never
// ready. A wait on a channel from outside the bubble stops the clock; a nil one is just as
// silent, and does not.
//
//go:linkname neverExitWatch k8s.io/client-go/tools/cache.neverExitWatch
var neverExitWatch <-chan time.Time

func init() { neverExitWatch = nil }
