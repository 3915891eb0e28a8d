// Package process runs one start of a program, and sees what it does inside: its reconciles,
// cache reads, logs and panics. What it does over the wire is the host's business.
//
// A linked program runs on goroutines of this OS process, and most of the package watches those.
// A program that is an OS process of its own has a [Driver], which reports the same things.
//
// Unless a comment says otherwise, methods belong to the kernel's goroutine.
package process

import (
	"context"
	"math"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/trace"
)

// A Host is the world around an instance.
type Host interface {
	Surroundings
	Emit(*trace.Record) trace.ID
	// Ended is called once, after the instance's last record.
	Ended(how trace.ProcessEvent, detail string)
	// Date fills in how fresh a cached read was.
	Date(read *trace.Read, list bool)
	// Hindrances are the lasting faults that apply to a reconcile which starts now.
	Hindrances() (slower time.Duration, shuffleLists bool)
	// StillSince gives the last time that anything happened, and whether idle polls may be left out.
	StillSince() (at time.Duration, spare bool)
	// GiveUp ends the run as one that cannot be judged.
	GiveUp(why string)
	// Call makes do a call to an outside service. It runs on the caller's goroutine.
	Call(ctx context.Context, service, operation string, mutating bool, do func() error) error
}

// Lanes order what an instance posts in one step. A reconcile's lane is the ID of its record.
const (
	laneBackground = 0
	laneGate       = math.MaxUint64 - 2
	laneQueue      = math.MaxUint64 - 1
	laneEnd        = math.MaxUint64
)

// An Instance is one start of a program.
type Instance struct {
	Source trace.Source
	// Cluster is the one that its manager talks to.
	Cluster string
	Env     *program.Env
	// Forced is set when the instance was started to make a plain client-go program
	// go over everything again.
	Forced bool

	serial int
	kernel *kernel.Kernel
	host   Host
	// running ends when the program is asked to stop, or has been ended.
	running context.Context
	cancel  context.CancelFunc
	dead    chan struct{}
	random  *randomStream
	// driver is nil for a linked program.
	driver Driver
	// held are the polls that are kept back, until heldUntil at the latest.
	held      []heldPoll
	heldUntil time.Duration

	returned    atomic.Bool
	refused     atomic.Int32
	stimulusAt  atomic.Int64
	lastLine    atomic.Pointer[string]
	stimulus    Stimulus
	lastEvent   Stimulus
	inference   inference
	throttledBy sync.Map     // goroutine ID to its last wait in a client's rate limiter
	throttled   atomic.Int32 // the size of throttledBy

	mu          sync.Mutex // guards what the program's goroutines register
	controllers []*Controller
	webhooks    *webhookServer
}

// New makes an instance. serial is its place among all the starts of the run.
func New(k *kernel.Kernel, host Host, source trace.Source, serial int) *Instance {
	i := &Instance{Source: source, serial: serial, kernel: k, host: host, dead: make(chan struct{})}
	i.random = newRandomStream(k.Seeded(kernel.Mix(kernel.Key(source.Process), uint64(source.Instance))))
	i.stimulusAt.Store(-1)
	return i
}

// Start calls run on a goroutine of the instance's own.
func (i *Instance) Start(run program.Program, env *program.Env) {
	ctx, cancel := context.WithCancel(i.label(context.Background()))
	i.Env, i.running, i.cancel = env, ctx, cancel
	latest.Store(i)
	starts.Add(1)
	env.Log = logr.New(&logSink{instance: i})
	i.Go(func() {
		defer i.returned.Store(true)
		detail := ""
		if err := run(logr.NewContext(ctx, env.Log), env); err != nil {
			detail = err.Error()
			i.noticeRestart(detail, Place)
		}
		i.post(laneEnd, func() { i.End(trace.Exited, detail) })
	})
}

// Go runs f as part of the instance. A panic in it crashes the instance.
func (i *Instance) Go(f func()) {
	go func() {
		enter(&scope{instance: i})
		defer func() {
			if r := recover(); r != nil {
				i.panicked(nil, r, false)
			}
		}()
		f()
	}()
}

// Stop asks the program to return.
func (i *Instance) Stop() {
	if i.driver != nil {
		i.driver.Stop()
		return
	}
	i.cancel()
	i.reseedAfterShutdown()
}

// End fences the instance off: nothing that it does from now on has any effect.
func (i *Instance) End(how trace.ProcessEvent, detail string) {
	if i.Dead() {
		return
	}
	i.Fence()
	i.reseedAfterShutdown()
	i.host.Ended(how, detail)
}

// Fence is End with no word to the host, for the end of the run.
func (i *Instance) Fence() {
	if i.Dead() {
		return
	}
	for _, c := range i.observed() {
		c.interrupt()
	}
	i.endInferredReconciles()
	if i.driver != nil {
		i.driver.Kill()
	}
	close(i.dead)
	i.cancel()
}

// Dead reports whether the instance has ended. Any goroutine may call it.
func (i *Instance) Dead() bool {
	select {
	case <-i.dead:
		return true
	default:
		return false
	}
}

// Done is closed when the instance ends.
func (i *Instance) Done() <-chan struct{} { return i.dead }

// Returned reports whether the program's function has returned.
func (i *Instance) Returned() bool { return i.returned.Load() }

// Insistent counts a request from a dead instance, and reports whether there have been so
// many that the caller is retrying for ever. Any goroutine may call it.
func (i *Instance) Insistent() bool { return i.refused.Add(1) > 20 }

// Observed reports whether the instance has controllers whose reconciles are seen directly.
func (i *Instance) Observed() bool { return i.driver != nil || len(i.observed()) > 0 }

// Standby reports whether it has such controllers and has started none, as while it waits to lead.
func (i *Instance) Standby() bool {
	if i.driver != nil {
		return i.driver.Standby()
	}
	controllers := i.observed()
	return len(controllers) > 0 && !slices.ContainsFunc(controllers, func(c *Controller) bool { return c.started.Load() })
}

// ForcePasses queues every key that the instance's controllers have seen.
func (i *Instance) ForcePasses() {
	for _, c := range i.observed() {
		c.force()
	}
}

func (i *Instance) observed() []*Controller {
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.controllers
}

// post has the kernel call run, unless the instance is dead by then. Any goroutine may call it.
func (i *Instance) post(lane uint64, run func()) { i.postKeyed(lane, 0, run) }

func (i *Instance) postKeyed(lane, key uint64, run func()) {
	if i.Dead() {
		return
	}
	i.kernel.Post(kernel.Order{Owner: i.serial, Lane: lane, Key: key}, func() {
		if !i.Dead() {
			run()
		}
	})
}

// Post is for the host's own work on behalf of a caller. key orders it among the others.
// Any goroutine may call it.
func (i *Instance) Post(c Caller, key uint64, run func()) {
	i.postKeyed(c.reconciling.lane(), key|1, run)
}

// takeTurn blocks until the kernel lets this goroutine go on alone.
func (i *Instance) takeTurn(key uint64) {
	turn := make(chan struct{})
	i.postKeyed(laneGate, key, func() { i.kernel.After(0, i.kernel.Seeded(key), func() { close(turn) }) })
	select {
	case <-turn:
	case <-i.dead:
	}
}

// Call makes do a call to an outside service, if the calling goroutine is part of a
// simulated process. Otherwise it only calls do.
func Call(ctx context.Context, service, operation string, mutating bool, do func() error) error {
	if s := current(); s != nil {
		return s.instance.host.Call(ctx, service, operation, mutating, do)
	}
	return do()
}

// Webhook returns the handler that the instance serves at path, or nil.
func (i *Instance) Webhook(path string) http.Handler {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.webhooks == nil {
		return nil
	}
	return i.webhooks.handler(path)
}

// WebhookPaths lists the paths at which the instance has registered webhooks.
func (i *Instance) WebhookPaths() []string {
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.webhooks == nil {
		return nil
	}
	return i.webhooks.registered()
}
