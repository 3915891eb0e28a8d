package kernel

import (
	"fmt"
	"runtime/debug"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// Epoch is the clock's reading in a new bubble, and so the earliest date of a run.
var Epoch = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// A Stall is a run whose clock stopped. Its goroutines are abandoned where they stand.
type Stall struct{ Report string }

func (s *Stall) Error() string { return s.Report }

// Run calls body in a new bubble, with a kernel whose clock reads date. It returns a
// *Stall if the watchdog gives up on it. A panic in body is raised again in the caller.
func Run(seed uint64, date time.Time, body func(*Kernel)) error {
	var v vitals
	var failure any
	finished := make(chan struct{})
	go func() {
		defer close(finished)
		defer func() {
			// Goroutines that outlive body make the bubble panic, and are harmless.
			if r := recover(); r != nil && !strings.HasPrefix(fmt.Sprint(r), "deadlock:") {
				failure = r
			}
		}()
		// A bare T serves, since nothing reports through it, and lets any binary make a bubble.
		synctest.Test(new(testing.T), func(*testing.T) {
			defer func() {
				if r := recover(); r != nil {
					failure = fmt.Sprintf("%v\n\n%s", r, debug.Stack())
				}
			}()
			v.owner.Store(GoroutineID())
			time.Sleep(time.Until(date))
			body(newKernel(seed, &v))
		})
	}()
	if report := watch(finished, &v); report != "" {
		return &Stall{Report: report}
	}
	if failure != nil {
		panic(failure)
	}
	return nil
}
