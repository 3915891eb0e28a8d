package kube

import (
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

const (
	// maxCauses bounds the causes of a reconcile; the latest are kept.
	maxCauses = 16
	// The back-off after a failed reconcile is that of client-go's work queue.
	firstRetry, lastRetry = 5 * time.Millisecond, 1000 * time.Second
	// A key that has failed for this long, with nothing changed from outside, is at rest.
	patience = 10 * time.Second
)

// An actor is a role with its queue and its timers.
type actor struct {
	role
	persona
	cluster *Cluster
	delay   time.Duration

	// queue is in order of due time, and holds each key of queued once.
	queue  []*work
	queued map[Key]*work
	// armed is set while the host holds a call to drain.
	armed bool
	// running is the key that is being reconciled. Its writes can run the host's event loop, which calls drain.
	running *Key

	alarms map[Key]*alarm
	// awaited says what each key waits for, if that wait keeps the cluster from being at rest.
	awaited map[Key]string
	// failed counts the reconciles in a row that failed, and dormant holds those of their
	// keys whose next retry is too far off to keep the cluster from being at rest.
	failed  map[Key]int
	dormant map[Key]bool
}

type work struct {
	key    Key
	due    time.Time
	causes []uint64
	timer  bool
}

type alarm struct {
	at     time.Time
	causes []uint64
	timer  bool
	cancel func()
}

func newActor(c *Cluster, r role) *actor {
	delay, ok := c.options.Delay[r.name]
	if !ok {
		delay = defaultDelay
	}
	return &actor{
		// Time must pass, or two actors that wake each other would stop the clock.
		role: r, persona: personaOf(r.name), cluster: c, delay: max(delay, time.Microsecond),
		queued: map[Key]*work{}, alarms: map[Key]*alarm{}, awaited: map[Key]string{},
		failed: map[Key]int{}, dormant: map[Key]bool{},
	}
}

// A waker queues keys for one actor because of one change.
type waker struct {
	*Cluster
	actor *actor
	cause uint64
}

func (w waker) wake(keys ...Key) {
	for _, key := range keys {
		w.actor.enqueue(key, false, w.cause)
	}
}

// wakeAt queues key at a later time, for a schedule or a deadline.
func (w waker) wakeAt(key Key, at time.Time) {
	w.actor.setAlarm(key, at, []uint64{w.cause}, true)
}

func (a *actor) enqueue(key Key, timer bool, causes ...uint64) {
	w := a.queued[key]
	if w == nil {
		w = &work{key: key, due: time.Now().Add(a.delay), timer: timer}
		a.queued[key] = w
		a.queue = append(a.queue, w)
	}
	w.timer = w.timer && timer
	for _, cause := range causes {
		if !slices.Contains(w.causes, cause) {
			w.causes = append(w.causes, cause)
		}
	}
	w.causes = w.causes[max(0, len(w.causes)-maxCauses):]
	a.arm()
}

func (a *actor) arm() {
	if a.armed || a.running != nil || len(a.queue) == 0 {
		return
	}
	a.armed = true
	a.cluster.host.After(max(0, time.Until(a.queue[0].due)), a.drain)
}

// drain runs the reconciles that are due. It is never armed during a reconcile.
func (a *actor) drain() {
	a.armed = false
	now := time.Now()
	for len(a.queue) > 0 && !a.queue[0].due.After(now) {
		w := a.queue[0]
		a.queue[0], a.queue = nil, a.queue[1:]
		delete(a.queued, w.key)
		a.running = &w.key
		a.run(w)
	}
	a.running = nil
	a.arm()
}

func (a *actor) run(w *work) {
	p := &reconcile{Cluster: a.cluster, actor: a, work: w, manager: a.manager, now: time.Now()}
	err := a.sync(p, w.key)
	if p.end != nil {
		p.end()
	}
	delete(a.dormant, w.key)
	switch {
	case err == nil:
		delete(a.failed, w.key)
	case apierrors.IsConflict(err) && a.queued[w.key] != nil:
		// The write that won has queued the key again.
	default:
		wait := backoff(firstRetry, lastRetry, a.failed[w.key])
		a.failed[w.key]++
		p.schedule(time.Now().Add(wait))
		if wait <= patience {
			p.awaited = "is retried after an error"
		} else if p.awaited == "" {
			a.dormant[w.key] = true
		}
	}
	a.setAlarm(w.key, p.next, w.causes, p.nextIsTimer)
	if p.awaited == "" {
		delete(a.awaited, w.key)
	} else {
		a.awaited[w.key] = p.awaited
	}
}

// setAlarm replaces the alarm of key. The zero time removes it.
func (a *actor) setAlarm(key Key, at time.Time, causes []uint64, timer bool) {
	if old := a.alarms[key]; old != nil {
		if old.at.Equal(at) && old.timer == timer {
			return
		}
		old.cancel()
		delete(a.alarms, key)
	}
	if at.IsZero() {
		return
	}
	al := &alarm{at: at, causes: causes, timer: timer}
	al.cancel = a.cluster.host.After(max(0, time.Until(at)), func() {
		delete(a.alarms, key)
		a.enqueue(key, al.timer, al.causes...)
	})
	a.alarms[key] = al
}

// expectRecovery counts the next retry of each failing key as pending work, since a
// change from outside may have mended it.
func (a *actor) expectRecovery() {
	for key := range a.dormant {
		a.awaited[key] = "is retried after an error"
	}
	clear(a.dormant)
}

func (a *actor) busy() string {
	switch {
	case a.running != nil:
		return fmt.Sprintf("%s is working on %s", a.name, *a.running)
	case len(a.queue) > 0:
		return fmt.Sprintf("%s has %s queued", a.name, a.queue[0].key)
	case len(a.awaited) == 0:
		return ""
	}
	var first Key
	for key := range a.awaited {
		if first.Kind == "" || compareKeys(key, first) < 0 {
			first = key
		}
	}
	return fmt.Sprintf("%s: %s %s", a.name, first, a.awaited[first])
}

// backoff gives first, doubled n times, up to last.
func backoff(first, last time.Duration, n int) time.Duration {
	for ; n > 0 && first < last; n-- {
		first *= 2
	}
	return min(first, last)
}
