package process

import (
	"fmt"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// spinReconciles of one key within a virtual second are more than any latency or back-off allows.
const spinReconciles = 5000

// A Key is what a work queue holds.
type Key struct {
	Namespace, Name string
	// Item tells apart the items of a queue that have one name.
	Item uint64
	// Once is set for an item that stands for an event, which forcing must not repeat.
	Once bool
}

// A Controller is the kernel's account of one work queue: why each key is due, what it waits
// for, and which reconciles are running. They start one at a time, in the kernel's order.
type Controller struct {
	instance *Instance
	name     string
	nameKey  uint64
	// requeue adds a key to the real queue, and spinPlaces says where a spin comes from.
	requeue    func(Key)
	spinPlaces func() (reconciler, lastAdd string)

	kind      atomic.Pointer[schema.GroupKind] // of its keys, once known
	started   atomic.Bool                      // set once it has a queue that a worker is meant to serve
	listening atomic.Bool                      // set once a worker asks for a key
	// oneEntry is set for a queue that forgets a key's timers when it hands the key out.
	oneEntry bool
	closed   bool

	keys  map[Key]*keyState
	order []*keyState // as first seen
	due   int
}

// addController may be called on any goroutine.
func (i *Instance) addController(name string) *Controller {
	c := &Controller{instance: i, name: name, keys: map[Key]*keyState{}}
	i.mu.Lock()
	defer i.mu.Unlock()
	c.nameKey = kernel.Mix(kernel.Key(i.Source.Process, name), uint64(len(i.controllers)))
	i.controllers = append(i.controllers, c)
	return c
}

// Controllers names those that the instance has set up.
func (i *Instance) Controllers() (names []string) {
	for _, c := range i.observed() {
		names = append(names, c.name)
	}
	return names
}

// keyState is why a key is queued, and what it waits for.
type keyState struct {
	key  Key
	hash uint64

	due     bool
	dueAt   time.Duration
	trigger trace.Trigger
	causes  []trace.ID
	lineage Lineage

	// deferred is the event whose handler queued the key with a delay.
	deferred *Stimulus

	running  *Reconcile
	failure  string        // of the last reconcile, if that will be retried
	failed   Lineage       // of the last reconcile that failed
	retrying bool          // a back-off is pending
	timerAt  time.Duration // when the earliest delayed add is due
	tickedAt time.Duration // when its last timed reconcile began
	beganAt  time.Duration // when its last reconcile of any sort did

	burstAt time.Duration
	burst   int
}

func (c *Controller) hash(key Key) uint64 {
	return kernel.Mix(c.nameKey, kernel.Key(key.Namespace, key.Name))
}

func (c *Controller) state(key Key) *keyState {
	state := c.keys[key]
	if state == nil {
		state = &keyState{key: key, hash: c.hash(key), tickedAt: -1}
		c.keys[key] = state
		c.order = append(c.order, state)
	}
	return state
}

func (c *Controller) ref(key Key) trace.Ref {
	ref := trace.Ref{Cluster: c.instance.Cluster, Namespace: key.Namespace, Name: key.Name}
	if kind := c.kind.Load(); kind != nil {
		ref.Group, ref.Kind = kind.Group, kind.Kind
	}
	return ref
}

func (c *Controller) begin(key Key, reconciling *Reconcile, proceed func()) {
	if now := func() { c.beginNow(key, reconciling, proceed) }; !c.holds(c.state(key), now) {
		now()
	}
}

// beginNow takes the key's reasons at once, since a later add makes another reconcile.
func (c *Controller) beginNow(key Key, reconciling *Reconcile, proceed func()) {
	i, state := c.instance, c.state(key)
	now := i.kernel.Now()
	record := &trace.Pass{Source: i.Source, Controller: c.name, Key: c.ref(key), Trigger: trace.ByTimer}
	reconciling.Lineage = Lineage{Timed: true}
	switch {
	case state.due:
		record.Trigger, record.Causes, record.Waited = state.trigger, state.causes, now-state.dueAt
		reconciling.Lineage = state.lineage
		state.due, state.causes = false, nil
		c.due--
	case state.deferred != nil:
		record.Trigger, record.Causes, record.Waited = trace.ByEvent, []trace.ID{state.deferred.Delivery}, now-state.deferred.at
		reconciling.Lineage, state.deferred, state.retrying = state.deferred.Lineage, nil, false
	case state.retrying:
		record.Trigger, state.retrying = trace.ByRetry, false
		if state.failure != "" {
			reconciling.Lineage = state.failed
		}
	case state.timerAt != 0 && state.timerAt <= now:
		record.Waited = now - state.timerAt
	}
	// A real timer is never on the dot, and programs rely on that: they wait until a deadline, and then ask whether it is past.
	var late time.Duration
	if state.timerAt != 0 && state.timerAt == now {
		late = time.Nanosecond
	}
	if state.timerAt != 0 && state.timerAt <= now {
		state.timerAt, state.tickedAt = 0, now
	}
	if c.oneEntry {
		state.timerAt, state.retrying, state.deferred = 0, false, nil
	}
	record.QueueDepth, state.beganAt = c.due, now
	c.watchForSpin(state, now)
	i.kernel.After(0, i.kernel.Seeded(state.hash), func() {
		if i.Dead() {
			return
		}
		if reconciling.foresee != nil {
			reconciling.foresee()
			record.Key = c.ref(key)
		}
		reconciling.ID, reconciling.began, state.running = i.host.Emit(&trace.Record{Pass: record}), now, reconciling
		if reconciling.foresee != nil {
			proceed()
			return
		}
		slower, shuffle := i.host.Hindrances()
		if shuffle {
			reconciling.shuffle = i.kernel.Draw(state.hash) | 1
		}
		if slower = max(slower, late); slower == 0 {
			proceed()
			return
		}
		i.kernel.After(slower, state.hash, proceed)
	})
}

func (c *Controller) end(state *keyState, end *trace.PassEnd) {
	reconciling := state.running
	end.Pass, end.Took = reconciling.ID, c.instance.kernel.Now()-reconciling.began
	state.running, state.failure = nil, ""
	// A retry that waits for a service which is down is only a poll.
	if end.Down = reconciling.Down; end.Error != "" && !end.Terminal && end.Down == "" {
		state.failure, state.failed = end.Error, reconciling.Lineage
	}
	c.instance.host.Emit(&trace.Record{PassEnd: end})
}

func (c *Controller) interrupt() {
	for _, state := range c.order {
		if state.running != nil {
			c.end(state, &trace.PassEnd{Outcome: trace.Interrupted})
		}
	}
}

func (c *Controller) watchForSpin(state *keyState, now time.Duration) {
	if now-state.burstAt >= time.Second {
		state.burstAt, state.burst = now, 0
	}
	if state.burst++; state.burst != spinReconciles {
		return
	}
	reconciler, lastAdd := c.spinPlaces()
	c.instance.host.GiveUp(fmt.Sprintf("the run spins: controller %s of %s%s reconciled %s %d times in %v of virtual time. It was last queued by\n\n%s",
		c.name, c.instance.Source.Process, reconciler, c.ref(state.key), spinReconciles, now-state.burstAt, lastAdd))
}

func (c *Controller) motion(m *Motion, since, limit time.Duration) {
	name := c.instance.Source.Process + "/" + c.name
	if c.closed || !c.listening.Load() {
		if c.started.Load() {
			m.Busy = name + " waits for its caches to fill"
		}
		return
	}
	now := c.instance.kernel.Now()
	for _, state := range c.order {
		switch {
		case state.failure != "":
			m.Busy = fmt.Sprintf("%s retries %s after: %s", name, c.ref(state.key), state.failure)
			return
		case state.running != nil && !state.running.Lineage.Timed, state.due && !state.lineage.Timed,
			// One delay may be a timer. A long chain of them, each set off by the write before, is work.
			state.deferred != nil && state.deferred.Lineage.Depth > youngDepth:
			m.Busy = fmt.Sprintf("%s is reconciling %s", name, c.ref(state.key))
			return
		case state.running == nil && state.looping() && len(c.instance.held) > 0:
			m.Timers = true
		case state.running != nil || state.due:
			m.Ticking = true
		}
		// A timer that has fired may be kept back, or wait for a worker that is.
		late := len(c.instance.held) > 0 && state.timerAt != 0 && state.timerAt <= now
		if late && state.tickedAt <= since {
			m.WaitUntil = max(m.WaitUntil, c.instance.heldUntil)
		}
		m.Timers = m.Timers || state.retrying || state.timerAt > now || late
		if state.timerAt > now && state.timerAt <= limit && state.tickedAt <= since {
			m.WaitUntil = max(m.WaitUntil, state.timerAt)
		}
	}
}
