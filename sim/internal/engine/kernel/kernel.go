// Package kernel is the discrete-event loop. It runs inside a synctest bubble, whose
// clock moves only while every goroutine is blocked.
//
// One goroutine owns a Kernel: it runs the loop and every event. Others reach it through
// Post. Before each step the loop waits until all of them are blocked, so what they posted
// can be taken in an order that does not depend on Go's scheduler.
package kernel

import (
	"cmp"
	"container/heap"
	"slices"
	"sync"
	"testing/synctest"
	"time"
)

// longestSleep bounds a sleep, so that the watchdog sees progress in a long idle run.
const longestSleep = 10 * time.Minute

// A Kernel orders the events of one run.
type Kernel struct {
	seed   uint64
	origin time.Time
	events eventHeap
	count  uint64            // events ever scheduled
	drawn  map[uint64]uint64 // draws so far for each key
	alarm  *time.Timer
	halted bool
	vitals *vitals

	mu    sync.Mutex
	inbox []posting
	spare []posting
	wake  chan struct{}
}

// Order sorts what is posted in one step. Postings with equal orders keep their sequence.
type Order struct {
	Owner     int
	Lane, Key uint64
}

type posting struct {
	Order
	run func()
}

func newKernel(seed uint64, v *vitals) *Kernel {
	return &Kernel{
		seed:   seed,
		origin: time.Now(),
		drawn:  map[uint64]uint64{},
		alarm:  time.NewTimer(longestSleep),
		vitals: v,
		wake:   make(chan struct{}, 1),
	}
}

// Now is the virtual time since the start. Any goroutine may call it.
func (k *Kernel) Now() time.Duration { return time.Since(k.origin) }

// Post has the loop call run in this instant. Any goroutine may call it.
func (k *Kernel) Post(order Order, run func()) {
	k.mu.Lock()
	k.inbox = append(k.inbox, posting{order, run})
	first := len(k.inbox) == 1
	k.mu.Unlock()
	if first {
		select {
		case k.wake <- struct{}{}:
		default:
		}
	}
}

// After schedules run. Events of one instant go in the order of tie, then of scheduling.
func (k *Kernel) After(delay time.Duration, tie uint64, run func()) *Event {
	k.count++
	e := &Event{at: k.Now() + max(delay, 0), tie: tie, count: k.count, run: run}
	heap.Push(&k.events, e)
	return e
}

// Cancel drops an event. It accepts nil, and one that has run.
func (k *Kernel) Cancel(e *Event) {
	if e != nil && e.index >= 0 {
		heap.Remove(&k.events, e.index)
	}
}

// Halt makes RunUntil return at once, now and from now on.
func (k *Kernel) Halt() { k.halted = true }

// Halted reports whether Halt was called.
func (k *Kernel) Halted() bool { return k.halted }

// Pulse tells the watchdog that work goes on outside the loop.
func (k *Kernel) Pulse() { k.vitals.pulse.Add(1) }

// AwaitProcess calls wait, which blocks until another OS process has answered. If that takes too
// much real time, the watchdog calls interrupt, from outside the bubble, which must make it return.
func (k *Kernel) AwaitProcess(wait, interrupt func()) {
	k.vitals.interrupt.Store(&interrupt)
	wait()
	k.vitals.interrupt.Store(nil)
	k.Pulse()
}

// RunUntil runs events up to and including those at deadline, or until done, which may be
// nil, holds. It reports whether done held. An event may call it, to wait for a goroutine.
func (k *Kernel) RunUntil(deadline time.Duration, done func() bool) bool {
	for !k.halted {
		synctest.Wait()
		k.vitals.pulse.Add(1)
		if k.admit() {
			continue
		}
		if done != nil && done() {
			return true
		}
		now, next := k.Now(), deadline
		if len(k.events) > 0 {
			if k.events[0].at <= now {
				heap.Pop(&k.events).(*Event).run()
				continue
			}
			next = min(next, k.events[0].at)
		}
		if now >= deadline {
			return false
		}
		k.alarm.Reset(min(next-now, longestSleep))
		select {
		case <-k.alarm.C:
		case <-k.wake:
		}
	}
	return false
}

// admit runs what was posted, and reports whether there was any.
func (k *Kernel) admit() bool {
	k.mu.Lock()
	batch := k.inbox
	if len(batch) == 0 {
		k.mu.Unlock()
		return false
	}
	k.inbox, k.spare = k.spare, nil
	k.mu.Unlock()
	select {
	case <-k.wake:
	default:
	}
	slices.SortStableFunc(batch, func(a, b posting) int {
		return cmp.Or(cmp.Compare(a.Owner, b.Owner), cmp.Compare(a.Lane, b.Lane), cmp.Compare(a.Key, b.Key))
	})
	for _, p := range batch {
		p.run()
	}
	clear(batch)
	k.spare = batch[:0]
	return true
}

// An Event is something scheduled.
type Event struct {
	at         time.Duration
	tie, count uint64
	run        func()
	index      int // in the heap; -1 once out of it
}

type eventHeap []*Event

func (h eventHeap) Len() int { return len(h) }

func (h eventHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	if a.at != b.at {
		return a.at < b.at
	}
	return a.tie < b.tie || a.tie == b.tie && a.count < b.count
}

func (h eventHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *eventHeap) Push(x any) {
	e := x.(*Event)
	e.index = len(*h)
	*h = append(*h, e)
}

func (h *eventHeap) Pop() any {
	last := len(*h) - 1
	e := (*h)[last]
	(*h)[last], e.index = nil, -1
	*h = (*h)[:last]
	return e
}
