package process

import (
	"context"
	"path"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

// A Caller is what is known of the goroutine that makes a request or an outside call.
type Caller struct {
	// Throttled is how long the request waited in its client's rate limiter.
	Throttled time.Duration
	// Place is " at FILE:LINE" where a driver knows it.
	Place string

	reconciling *Reconcile // if it was observed
	goroutine   uint64
	site        *site // nil when no reconcile is to be inferred
	cache       bool
}

// FillsCache reports whether the caller is an informer.
func (c Caller) FillsCache() bool { return c.cache }

// Caller describes the calling goroutine. Events and Leases are chatter, and start no reconcile.
func (i *Instance) Caller(ctx context.Context, verb string, chatter bool) Caller {
	c := Caller{reconciling: i.runningReconcile(ctx)}
	if i.throttled.Load() > 0 {
		if wait, ok := i.throttledBy.LoadAndDelete(kernel.GoroutineID()); ok {
			c.Throttled = wait.(time.Duration)
			i.throttled.Add(-1)
		}
	}
	reads := verb == "list" || verb == "watch"
	if s := current(); !reads && (c.reconciling != nil || chatter || s != nil && s.serving) {
		return c
	}
	at := callSite()
	if at.inReflector {
		return Caller{Throttled: c.Throttled, cache: true}
	}
	if s := current(); c.reconciling != nil || verb == "watch" || s != nil && s.serving || at.inSetUp || at.inHandler && i.Observed() {
		return c
	}
	c.site, c.goroutine = at, kernel.GoroutineID()
	return c
}

// A site is a call stack, and what can be told from it.
type site struct {
	// controller names the outermost code of the operator's own.
	controller string

	inReflector, inHandler, inRetry, inSetUp bool
}

var sites sync.Map // a digest of a stack to its *site

func callSite() *site {
	var counters [96]uintptr
	stack := counters[:runtime.Callers(2, counters[:])]
	var digest uint64
	for _, counter := range stack {
		digest = kernel.Mix(digest, uint64(counter))
	}
	if known, ok := sites.Load(digest); ok {
		return known.(*site)
	}
	known, _ := sites.LoadOrStore(digest, describe(append([]uintptr(nil), stack...)))
	return known.(*site)
}

func describe(stack []uintptr) *site {
	s := new(site)
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		switch name := frame.Function; {
		case strings.HasPrefix(name, "k8s.io/client-go/tools/cache.(*Reflector)"):
			s.inReflector = true
		case strings.HasPrefix(name, "k8s.io/client-go/tools/cache.(*processorListener)"):
			s.inHandler = true
		case strings.HasPrefix(name, "k8s.io/client-go/util/retry."):
			s.inRetry = true
		case strings.HasSuffix(name, "/sim/internal/engine/process.setUp"):
			s.inSetUp = true
		case !stacks.Library(name):
			s.controller = OwnerOf(name)
		}
	}
	return s
}

// OwnerOf turns "a.io/b/c.(*T).Run.func1" into "c.T", and "a.io/b/c.Run" into "c".
func OwnerOf(function string) string {
	function, _, _ = strings.Cut(function, "[")
	pkg, rest, _ := strings.Cut(path.Base(function), ".")
	if receiver, ok := strings.CutPrefix(rest, "(*"); ok {
		receiver, _, _ = strings.Cut(receiver, ")")
		return pkg + "." + receiver
	}
	return pkg
}

// noteThrottle runs on the goroutine that waited, just before it sends its request.
func (i *Instance) noteThrottle(wait time.Duration) {
	if _, replaced := i.throttledBy.Swap(kernel.GoroutineID(), wait); !replaced {
		i.throttled.Add(1)
	}
}
