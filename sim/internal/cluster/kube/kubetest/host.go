// Package kubetest runs a cluster's actors with no processes beside them, for their tests.
package kubetest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/cluster/kube"
)

// A Host is a [kube.Host] that runs its events when asked to. It sleeps to let time pass,
// so it belongs in a synctest bubble.
type Host struct {
	// Writes are the requests that the actors have made.
	Writes []Write
	// Events counts the callbacks that have run.
	Events int
	// During, if set, is called at the start of each write.
	During func(Write)

	// pending is latest first.
	pending []*event
	issued  int
}

// A Write is a request of an actor.
type Write struct {
	At                       time.Time
	Actor, Verb, Subresource string
	Key                      kube.Key
	Causes                   []uint64
	Timer                    bool
	Err                      error
}

type event struct {
	at     time.Time
	number int
	run    func()
}

func laterFirst(a, b *event) int { return cmp.Or(b.at.Compare(a.at), cmp.Compare(b.number, a.number)) }

// After implements [kube.Host].
func (h *Host) After(d time.Duration, fn func()) (cancel func()) {
	h.issued++
	e := &event{time.Now().Add(d), h.issued, fn}
	i, _ := slices.BinarySearchFunc(h.pending, e, laterFirst)
	h.pending = slices.Insert(h.pending, i, e)
	return func() {
		if i, found := slices.BinarySearchFunc(h.pending, e, laterFirst); found {
			h.pending = slices.Delete(h.pending, i, i+1)
		}
	}
}

type reconcileKey struct{}

// Begin implements [kube.Host].
func (h *Host) Begin(actor string, _ kube.Key, causes []uint64, timer bool) (context.Context, func()) {
	return context.WithValue(context.Background(), reconcileKey{}, Write{Actor: actor, Causes: causes, Timer: timer}), func() {}
}

// Write implements [kube.Host].
func (h *Host) Write(ctx context.Context, verb string, key kube.Key, subresource string, do func(context.Context) error) error {
	w := ctx.Value(reconcileKey{}).(Write)
	w.At, w.Verb, w.Key, w.Subresource = time.Now(), verb, key, subresource
	if h.During != nil {
		h.During(w)
	}
	w.Err = do(ctx)
	h.Writes = append(h.Writes, w)
	return w.Err
}

// Pending counts the events that are scheduled.
func (h *Host) Pending() int { return len(h.pending) }

// Run lets d pass.
func (h *Host) Run(d time.Duration) {
	end := time.Now().Add(d)
	for h.step(end) {
	}
	time.Sleep(time.Until(end))
}

// Settle runs until c is at rest, or a day has passed. It returns the work that is still pending.
func (h *Host) Settle(c *kube.Cluster) string {
	end := time.Now().Add(24 * time.Hour)
	for c.Busy() != "" && h.step(end) {
	}
	return c.Busy()
}

func (h *Host) step(end time.Time) bool {
	last := len(h.pending) - 1
	if last < 0 || h.pending[last].at.After(end) {
		return false
	}
	e := h.pending[last]
	h.pending = h.pending[:last]
	time.Sleep(time.Until(e.at))
	h.Events++
	e.run()
	return true
}
