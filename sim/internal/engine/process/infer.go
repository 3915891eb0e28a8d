package process

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/trace"
)

// Plain client-go shows no reconciles, so they are inferred from its requests. Computing takes
// no virtual time, so the instant at which a goroutine set out to make a request tells what
// woke it: a delivery, a list, the reply that ended another reconcile, or failing those a timer.
const (
	// pause is the longest sleep that is taken to lie within a reconcile.
	pause = time.Second
	// linger is how long a silent reconcile stays open, in case its client is throttled.
	linger = 5 * time.Second
	// longestBackoff is client-go's default limit.
	longestBackoff = 1000 * time.Second
	// memory bounds the stimuli and the unclaimed deliveries that are kept.
	memory = 4096
)

type inference struct {
	recent   []Stimulus // by time
	waiting  []Stimulus // deliveries that no reconcile has claimed
	workers  []*worker  // those with an open reconcile, oldest first
	failures map[trace.Ref]failure
	known    map[string]bool // controllers that have had a reconcile
	delays   delays
}

type failure struct {
	at      time.Duration
	count   int
	text    string
	lineage Lineage
}

// A worker is a goroutine with an open reconcile.
type worker struct {
	goroutine   uint64
	reconciling *Reconcile
	controller  string
	steps       []step
	inFlight    bool
	repliedAt   time.Duration
	failure     string
	expiry      *kernel.Event
}

type step struct {
	site   *site
	object trace.Ref
}

func (n *inference) note(s Stimulus) {
	n.recent = remember(n.recent, s)
	if s.Trigger == trace.ByEvent && len(n.workers) > 0 {
		n.waiting = remember(n.waiting, s)
	}
}

func remember(list []Stimulus, s Stimulus) []Stimulus {
	if len(list) == memory {
		list = slices.Delete(list, 0, memory/2)
	}
	return append(list, s)
}

// stimulusAt returns what reached the instance at that instant, if anything did.
func (n *inference) stimulusAt(at time.Duration) (Stimulus, bool) {
	index, found := slices.BinarySearchFunc(n.recent, at, func(s Stimulus, at time.Duration) int { return cmp.Compare(s.at, at) })
	if !found {
		return Stimulus{}, false
	}
	return n.recent[index], true
}

func (n *inference) worker(goroutine uint64) *worker {
	for _, w := range n.workers {
		if w.goroutine == goroutine {
			return w
		}
	}
	return nil
}

// Attribute returns the reconcile of a request that leaves now, or nil. Replied must follow.
func (i *Instance) Attribute(c Caller, object trace.Ref) *Reconcile {
	if c.site == nil {
		return c.reconciling
	}
	began := i.kernel.Now() - c.Throttled
	this := step{c.site, object}
	w := i.inference.worker(c.goroutine)
	if w != nil && i.inference.beginsReconcile(w, this, began) {
		i.endInferred(w)
		w = nil
	}
	if w == nil {
		w = i.beginInferred(c, object, began)
	}
	if len(w.steps) < maxReads {
		w.steps = append(w.steps, this)
	}
	w.inFlight = true
	i.kernel.Cancel(w.expiry)
	return w.reconciling
}

func (n *inference) beginsReconcile(w *worker, this step, began time.Duration) bool {
	if this.site.inRetry && w.failure != "" && began-w.repliedAt < pause {
		w.steps = slices.DeleteFunc(w.steps, func(s step) bool { return s.site.inRetry })
		return false
	}
	if len(w.steps) > 0 && this.site == w.steps[0].site || slices.Contains(w.steps, this) {
		return true
	}
	_, woken := n.stimulusAt(began)
	return began > w.repliedAt && (woken || began-w.repliedAt >= pause)
}

func (i *Instance) beginInferred(c Caller, subject trace.Ref, began time.Duration) *worker {
	n := &i.inference
	w := &worker{goroutine: c.goroutine, controller: cmp.Or(c.site.controller, i.Source.Process)}
	why := n.explain(w.controller, subject, began)
	last, seen := n.delays.begin(c.goroutine, subject, began)
	if _, woken := n.stimulusAt(began); seen && why.Trigger == trace.ByTimer && !woken {
		if s, found := n.delayedEvent(subject, last, began); found {
			why = s
		}
	}
	if why.Trigger == trace.ByList && i.Forced {
		why.Trigger = trace.ByForce
	}
	record := &trace.Pass{Source: i.Source, Controller: w.controller, Key: subject, Trigger: why.Trigger, Inferred: true}
	if why.Delivery != 0 {
		record.Key, record.Causes, record.Waited = why.Object, []trace.ID{why.Delivery}, began-why.at
		n.waiting = slices.DeleteFunc(n.waiting, func(s Stimulus) bool {
			claimed := s.Object == why.Object && s.at <= began
			if claimed && s.Delivery != why.Delivery && len(record.Causes) < maxCauses {
				record.Causes = append(record.Causes, s.Delivery)
				why.Lineage = why.Lineage.Join(s.Lineage)
			}
			return claimed
		})
		slices.Sort(record.Causes)
	}
	w.reconciling = &Reconcile{Lineage: why.Lineage, Subject: subject, trigger: why.Trigger, began: began}
	w.reconciling.ID = i.host.Emit(&trace.Record{Pass: record})
	n.workers = append(n.workers, w)
	return w
}

// explain says what woke a goroutine at began to ask about subject.
func (n *inference) explain(controller string, subject trace.Ref, began time.Duration) Stimulus {
	first := !n.known[controller]
	if n.known == nil {
		n.known, n.failures = map[string]bool{}, map[trace.Ref]failure{}
	}
	n.known[controller] = true
	s, woken := n.stimulusAt(began)
	if woken && s.Trigger == "" && s.reconciling != nil {
		return n.nextInLine(s.reconciling, subject, began)
	}
	if !slices.ContainsFunc(n.workers, func(w *worker) bool { return w.inFlight || w.repliedAt > began-pause }) {
		// A worker was free, so what came earlier was never queued.
		n.waiting = slices.DeleteFunc(n.waiting, func(s Stimulus) bool { return s.at < began })
	}
	failed, retried := n.failures[subject]
	switch {
	case woken && s.Trigger != "":
		return s
	case retried:
		return Stimulus{Trigger: trace.ByRetry, Lineage: failed.lineage}
	case first, n.listedWithin(began, 100*time.Millisecond):
		// Workers start once a poll sees that the caches are full.
		return Stimulus{Trigger: trace.ByList}
	}
	return Stimulus{Trigger: trace.ByTimer, Lineage: Lineage{Timed: true}}
}

func (n *inference) listedWithin(at, span time.Duration) bool {
	for _, s := range slices.Backward(n.recent) {
		if s.at < at-span {
			break
		}
		if s.Trigger == trace.ByList && s.at <= at {
			return true
		}
	}
	return false
}

// nextInLine explains a reconcile that began as another ended: its key was waiting in the queue.
func (n *inference) nextInLine(previous *Reconcile, subject trace.Ref, began time.Duration) Stimulus {
	for _, s := range n.waiting {
		if s.at <= began && s.concerns(subject) {
			return s
		}
	}
	if previous.trigger == trace.ByEvent && len(n.waiting) > 0 && n.waiting[0].at <= began {
		return n.waiting[0]
	}
	return Stimulus{Trigger: cmp.Or(previous.trigger, trace.ByTimer), Lineage: previous.Lineage}
}

func (s Stimulus) concerns(subject trace.Ref) bool {
	return s.Writer == subject || s.Object.Name == subject.Name && s.Object.Namespace == subject.Namespace ||
		slices.ContainsFunc(s.Owners, func(o trace.Owner) bool { return o.Name == subject.Name && o.Kind == subject.Kind })
}

// Replied is called just before a reply reaches the caller. failure is empty unless the
// reply would fail an ordinary reconcile.
func (i *Instance) Replied(c Caller, reconciling *Reconcile, failure string) {
	if c.cache {
		i.Stimulate(Stimulus{Trigger: trace.ByList})
		return
	}
	if reconciling != nil && failure != "" {
		reconciling.Failure = failure
	}
	i.Stimulate(Stimulus{reconciling: reconciling})
	w := i.inference.worker(c.goroutine)
	if w == nil || w.reconciling != reconciling {
		return
	}
	w.inFlight, w.repliedAt, w.failure = false, i.kernel.Now(), failure
	i.inference.delays.idle[c.goroutine] = lastReply{w.repliedAt, reconciling.Subject}
	w.expiry = i.kernel.After(linger, 0, func() { i.endInferred(w) })
}

func (i *Instance) endInferred(w *worker) {
	n := &i.inference
	i.kernel.Cancel(w.expiry)
	n.workers = slices.DeleteFunc(n.workers, func(other *worker) bool { return other == w })
	end := &trace.PassEnd{Pass: w.reconciling.ID, Outcome: trace.Success, Took: w.repliedAt - w.reconciling.began}
	switch subject := w.reconciling.Subject; {
	case w.inFlight:
		end.Outcome, end.Took = trace.Interrupted, i.kernel.Now()-w.reconciling.began
	case w.failure != "":
		end.Outcome, end.Error = trace.Error, w.failure
		n.failures[subject] = failure{w.repliedAt, n.failures[subject].count + 1, w.failure, w.reconciling.Lineage}
	default:
		delete(n.failures, subject)
	}
	i.host.Emit(&trace.Record{PassEnd: end})
}

func (i *Instance) endInferredReconciles() {
	for len(i.inference.workers) > 0 {
		i.endInferred(i.inference.workers[0])
	}
}

func (i *Instance) inferredMotion(m *Motion) {
	n, now := &i.inference, i.kernel.Now()
	m.Timers = m.Timers || len(n.known) > 0
	for _, w := range n.workers {
		switch {
		case !w.inFlight && now-w.repliedAt >= pause:
		case w.reconciling.Lineage.Timed:
			m.Ticking = true
		default:
			m.Busy = fmt.Sprintf("%s/%s is working on %s", i.Source.Process, w.controller, w.reconciling.Subject)
			return
		}
	}
	if now < n.delays.awaitedUntil {
		m.Busy = fmt.Sprintf("%s takes up each event for %s after a delay", i.Source.Process, n.delays.awaited)
		return
	}
	// Whether a failure will be retried cannot be seen, so it is waited out.
	var latest failure
	for subject, f := range n.failures {
		until := f.at + longestBackoff + pause
		if until < now {
			delete(n.failures, subject)
			continue
		}
		m.WaitUntil = max(m.WaitUntil, until)
		if f.count >= 3 && f.at > latest.at {
			latest = f
			m.Busy = fmt.Sprintf("%s retries %s after: %s", i.Source.Process, subject, f.text)
		}
	}
}
