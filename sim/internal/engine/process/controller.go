package process

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// spinPasses of one key within a virtual second are more than any latency or back-off allows.
const spinPasses = 5000

// A controller stands between one of controller-runtime's controllers and its reconciler.
// Passes start one at a time, in the kernel's order, so that workers never race.
type controller struct {
	instance  *Instance
	name      string
	nameKey   uint64
	inner     reconcile.Reconciler
	recovers  bool
	queue     atomic.Pointer[queue]
	kind      atomic.Pointer[schema.GroupKind] // of its keys, once known
	listening atomic.Bool                      // set once a worker asks for a key

	mu  sync.Mutex
	ops []queueOp

	keys  map[reconcile.Request]*keyState
	order []*keyState // as first seen
	due   int
}

// keyState is why a key is queued, and what it waits for.
type keyState struct {
	request reconcile.Request
	hash    uint64

	due     bool
	dueAt   time.Duration
	trigger trace.Trigger
	causes  []trace.ID
	lineage Lineage

	running  *Pass
	failure  string        // of the last pass, if that will be retried
	failed   Lineage       // of the last pass that failed
	retrying bool          // a back-off is pending
	timerAt  time.Duration // when the earliest delayed add is due
	tickedAt time.Duration // when its last timed pass began

	burstAt time.Duration
	burst   int
}

func (c *controller) hash(request reconcile.Request) uint64 {
	return kernel.Mix(c.nameKey, kernel.Key(request.Namespace, request.Name))
}

func (c *controller) key(request reconcile.Request) *keyState {
	state := c.keys[request]
	if state == nil {
		state = &keyState{request: request, hash: c.hash(request), tickedAt: -1}
		c.keys[request] = state
		c.order = append(c.order, state)
	}
	return state
}

func (c *controller) ref(request reconcile.Request) trace.Ref {
	ref := trace.Ref{Cluster: c.instance.Cluster, Namespace: request.Namespace, Name: request.Name}
	if kind := c.kind.Load(); kind != nil {
		ref.Group, ref.Kind = kind.Group, kind.Kind
	}
	return ref
}

// Reconcile runs on a worker's goroutine.
func (c *controller) Reconcile(ctx context.Context, request reconcile.Request) (result reconcile.Result, err error) {
	i := c.instance
	pass, turn := new(Pass), make(chan struct{})
	i.postKeyed(laneGate, c.hash(request), func() { c.begin(request, pass, turn) })
	select {
	case <-turn:
	case <-i.dead:
		return result, nil
	}
	// The scope outlasts the pass, so that controller-runtime's report of its error is linked to it.
	s := &scope{instance: i, pass: pass}
	enter(s)
	defer func() {
		r := recover()
		pass.returned.Store(true)
		i.noticeDial(err, func() string { return placeOf(c.inner) })
		end := passEnd(result, err)
		if r != nil {
			i.panicked(pass, r, c.recovers)
			end = &trace.PassEnd{Outcome: trace.Panicked, Error: fmt.Sprint("panic: ", r)}
		}
		i.post(pass.lane(), func() { c.end(c.key(request), end) })
		if r != nil && c.recovers {
			pass.reported.Store(true)
			panic(r)
		}
	}()
	return c.inner.Reconcile(context.WithValue(ctx, passKey{}, s), request)
}

func passEnd(result reconcile.Result, err error) *trace.PassEnd {
	switch {
	case err != nil:
		return &trace.PassEnd{Outcome: trace.Error, Error: err.Error(), Terminal: errors.Is(err, reconcile.TerminalError(nil))}
	case result.RequeueAfter > 0:
		return &trace.PassEnd{Outcome: trace.RequeueAfter, After: result.RequeueAfter}
	case result.Requeue: //nolint:staticcheck // Controllers still use it.
		return &trace.PassEnd{Outcome: trace.Requeue}
	}
	return &trace.PassEnd{Outcome: trace.Success}
}

// begin takes the key's reasons at once, since a later add makes another pass.
func (c *controller) begin(request reconcile.Request, pass *Pass, turn chan struct{}) {
	i, state := c.instance, c.key(request)
	now := i.kernel.Now()
	record := &trace.Pass{Source: i.Source, Controller: c.name, Key: c.ref(request), Trigger: trace.ByTimer}
	pass.Lineage = Lineage{Timed: true}
	switch {
	case state.due:
		record.Trigger, record.Causes, record.Waited = state.trigger, state.causes, now-state.dueAt
		pass.Lineage = state.lineage
		state.due, state.causes = false, nil
		c.due--
	case state.retrying:
		record.Trigger, state.retrying = trace.ByRetry, false
		if state.failure != "" {
			pass.Lineage = state.failed
		}
	case state.timerAt != 0 && state.timerAt <= now:
		record.Waited = now - state.timerAt
	}
	if state.timerAt != 0 && state.timerAt <= now {
		state.timerAt, state.tickedAt = 0, now
	}
	record.QueueDepth = c.due
	c.watchForSpin(state, now)
	i.kernel.After(0, i.kernel.Seeded(state.hash), func() {
		if i.Dead() {
			return
		}
		pass.ID, pass.began, state.running = i.host.Emit(&trace.Record{Pass: record}), now, pass
		slower, shuffle := i.host.Hindrances()
		if shuffle {
			pass.shuffle = i.kernel.Draw(state.hash) | 1
		}
		if slower == 0 {
			close(turn)
			return
		}
		i.kernel.After(slower, state.hash, func() { close(turn) })
	})
}

func (c *controller) end(state *keyState, end *trace.PassEnd) {
	pass := state.running
	end.Pass, end.Took = pass.ID, c.instance.kernel.Now()-pass.began
	state.running, state.failure = nil, ""
	if end.Error != "" && !end.Terminal {
		state.failure, state.failed = end.Error, pass.Lineage
	}
	c.instance.host.Emit(&trace.Record{PassEnd: end})
}

func (c *controller) interrupt() {
	for _, state := range c.order {
		if state.running != nil {
			c.end(state, &trace.PassEnd{Outcome: trace.Interrupted})
		}
	}
}

func (c *controller) watchForSpin(state *keyState, now time.Duration) {
	if now-state.burstAt >= time.Second {
		state.burstAt, state.burst = now, 0
	}
	if state.burst++; state.burst != spinPasses {
		return
	}
	stack := "(no stack: the pass had returned)"
	if q := c.queue.Load(); q != nil && q.spinner.Load() != nil {
		stack = *q.spinner.Load()
	}
	c.instance.host.GiveUp(fmt.Sprintf("the run spins: controller %s of %s%s reconciled %s %d times in %v of virtual time. It was last queued by\n\n%s",
		c.name, c.instance.Source.Process, placeOf(c.inner), c.ref(state.request), spinPasses, now-state.burstAt, stack))
}

// nearSpin asks the queue to keep the stack of the next add, for the report.
func (c *controller) nearSpin(state *keyState) bool { return state.burst > spinPasses-10 }

func stackText() *string {
	text := string(debug.Stack())
	return &text
}

func runtimeName(function any) string {
	return runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
}

// placeOf says where a reconciler's code is.
func placeOf(r reconcile.Reconciler) string {
	code := reflect.ValueOf(r)
	if method, ok := code.Type().MethodByName("Reconcile"); ok && code.Kind() != reflect.Func {
		code = method.Func
	}
	function := runtime.FuncForPC(code.Pointer())
	if function == nil {
		return ""
	}
	file, line := function.FileLine(function.Entry())
	return fmt.Sprintf(" (%s at %s:%d)", function.Name(), file, line)
}

func (c *controller) motion(m *Motion, since, limit time.Duration) {
	name := c.instance.Source.Process + "/" + c.name
	if c.queue.Load() != nil && !c.listening.Load() {
		m.Busy = name + " waits for its caches to fill"
		return
	}
	now := c.instance.kernel.Now()
	for _, state := range c.order {
		switch {
		case state.failure != "":
			m.Busy = fmt.Sprintf("%s retries %s after: %s", name, c.ref(state.request), state.failure)
			return
		case state.running != nil && !state.running.Lineage.Timed, state.due && !state.lineage.Timed:
			m.Busy = fmt.Sprintf("%s is reconciling %s", name, c.ref(state.request))
			return
		case state.running != nil || state.due:
			m.Ticking = true
		}
		m.Timers = m.Timers || state.retrying || state.timerAt > now
		if state.timerAt > now && state.timerAt <= limit && state.tickedAt <= since {
			m.WaitUntil = max(m.WaitUntil, state.timerAt)
		}
	}
}
