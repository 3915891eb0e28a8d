package agent

import (
	"fmt"
	"strings"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// A reconcile lasts from a worker's Get to the queue's Done.
type reconcile struct {
	queue *queue
	key   wire.Key
	turn  chan *wire.Proceed
	given *wire.Proceed
	reads int
	end   wire.Ended
	// reported is set once the host has been told of its end.
	reported bool
}

var (
	waitingToProceed map[uint64]*reconcile
	// finished are done, but their workers may yet hand in an error or queue the key again.
	finished []*reconcile
)

// Getting is called as a worker asks for a key.
func Getting(real any) {
	reportFinished()
	if q := queueOf(real); !q.served && q.into == nil {
		q.served = true
		worker := firstCaller(func(name string) bool {
			// A wrapper of a queue has a Get too.
			return !strings.HasPrefix(name, "reconsim/agent.") && !strings.HasSuffix(name, ".Get") && !strings.HasSuffix(name, ".GetWithPriority")
		})
		if q.hidden = strings.HasPrefix(worker, "k8s.io/apiserver/"); !q.hidden {
			send(&wire.Worker{Queue: q.id, Function: worker})
		}
	}
}

// Got begins a reconcile, and waits until the host lets it run.
func Got(real, item any) {
	q := queueOf(real)
	if q.into != nil || q.hidden {
		return
	}
	reportFinished()
	r := &reconcile{queue: q, key: q.key(item), turn: make(chan *wire.Proceed, 1), end: wire.Ended{Reconcile: newID()}}
	if waitingToProceed == nil {
		waitingToProceed = map[uint64]*reconcile{}
	}
	q.running[item], waitingToProceed[r.end.Reconcile] = r, r
	send(&wire.Began{Reconcile: r.end.Reconcile, Queue: q.id, Key: r.key})
	r.given = <-r.turn
	setTask(task{reconcile: r})
}

func proceed(m *wire.Proceed) {
	waitingToProceed[m.Reconcile].turn <- m
	delete(waitingToProceed, m.Reconcile)
}

// Done ends a reconcile.
func Done(real, item any) {
	q := queueOf(real)
	if r := q.running[item]; r != nil {
		Unwinding()
		delete(q.running, item)
		finished = append(finished, r)
	}
}

func reportFinished() {
	for _, r := range finished {
		r.reported = true
		send(&r.end)
	}
	finished = nil
}

// Returned takes what a reconciler of controller-runtime returned.
func Returned(err error) {
	if r := current(); r != nil {
		r.end.Returned, r.end.Error = true, ""
		if err != nil {
			r.end.Error = fmt.Sprint(err)
		}
	}
}

// Handled takes an error that was given to apimachinery, as plain workers do with theirs.
func Handled(err error) {
	if r := current(); r != nil && err != nil && !r.end.Returned && !r.end.Panicked {
		r.end.Error = fmt.Sprint(err)
	}
}
