package process

import (
	"cmp"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type workQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// A queue is the controller's own, with its adds passed on by the kernel within the same
// instant. That shows what caused each, and fixes their order whichever goroutine came first.
type queue struct {
	workQueue
	priority   priorityqueue.PriorityQueue[reconcile.Request] // the same queue, if it is one
	controller *reconciler
	suspicious atomic.Bool
	spinner    atomic.Pointer[string]
}

type queueOp struct {
	request reconcile.Request
	options priorityqueue.AddOpts
	forget  bool
	// resync is set for an add by an informer's handler that nothing was delivered to.
	resync bool
	// byHandler is set for a handler's add with a delay.
	byHandler bool
	state     *keyState
}

func (op queueOp) immediate() bool {
	return !op.forget && !op.options.RateLimited && op.options.After <= 0
}

func (q *queue) Add(request reconcile.Request) { q.hold(queueOp{request: request}) }

func (q *queue) AddAfter(request reconcile.Request, delay time.Duration) {
	q.hold(queueOp{request: request, options: priorityqueue.AddOpts{After: delay}})
}

func (q *queue) AddRateLimited(request reconcile.Request) {
	q.hold(queueOp{request: request, options: priorityqueue.AddOpts{RateLimited: true}})
}

func (q *queue) AddWithOpts(options priorityqueue.AddOpts, requests ...reconcile.Request) {
	for _, request := range requests {
		q.hold(queueOp{request: request, options: options})
	}
}

func (q *queue) Forget(request reconcile.Request) {
	// With no failure to forget, the order does not matter, and a step is saved.
	c := q.controller
	c.mu.Lock()
	idle := len(c.ops) == 0
	c.mu.Unlock()
	if idle {
		q.workQueue.Forget(request)
		return
	}
	q.hold(queueOp{request: request, forget: true})
}

func (q *queue) GetWithPriority() (reconcile.Request, int, bool) {
	if c := q.controller; !c.listening.Load() {
		// Handlers are still being told of what the caches hold.
		c.instance.takeTurn(c.nameKey)
		c.listening.Store(true)
	}
	if q.priority != nil {
		return q.priority.GetWithPriority()
	}
	request, shutdown := q.Get()
	return request, 0, shutdown
}

// hold runs on any of the instance's goroutines.
func (q *queue) hold(op queueOp) {
	c, i := q.controller, q.controller.instance
	if i.Dead() {
		return
	}
	if op.immediate() && c.listening.Load() && i.stimulusAt.Load() != int64(i.kernel.Now()) {
		op.resync = callSite().inHandler
	}
	op.byHandler = !op.immediate() && !op.forget && callSite().inHandler
	if q.suspicious.Load() {
		q.spinner.Store(stackText())
	}
	c.mu.Lock()
	c.ops = append(c.ops, op)
	first := len(c.ops) == 1
	c.mu.Unlock()
	if first {
		i.postKeyed(laneQueue, c.nameKey, q.release)
	}
}

// release passes on what was held: first the delayed adds, then each due key once.
func (q *queue) release() {
	c, k := q.controller, q.controller.instance.kernel
	c.mu.Lock()
	ops := c.ops
	c.ops = nil
	c.mu.Unlock()
	// Each namespace has kube-root-ca.crt. The cache holds it, but until someone changes it, it starts no reconcile.
	ops = slices.DeleteFunc(ops, func(op queueOp) bool {
		o := c.instance.host.Stored(schema.GroupKind{Kind: "ConfigMap"}, op.request.Namespace, op.request.Name)
		return o != nil && o.Standard
	})
	slices.SortStableFunc(ops, func(a, b queueOp) int {
		return cmp.Compare(k.Seeded(c.hash(keyOf(a.request))), k.Seeded(c.hash(keyOf(b.request))))
	})
	var due []queueOp
	for _, op := range ops {
		op.state = c.state(keyOf(op.request))
		q.suspicious.Store(c.nearSpin(op.state))
		switch last := len(due) - 1; {
		case !op.immediate():
			q.delay(op)
		case last < 0 || due[last].state != op.state:
			due = append(due, op)
		case priorityOf(op) > priorityOf(due[last]):
			due[last] = op
		}
	}
	slices.SortStableFunc(due, func(a, b queueOp) int { return cmp.Compare(priorityOf(b), priorityOf(a)) })
	for _, op := range due {
		c.markDue(op.state, c.reason(op.resync))
		q.reconciling(op)
	}
}

func priorityOf(op queueOp) int { return ptr.Deref(op.options.Priority, 0) }

func (q *queue) delay(op queueOp) {
	if op.forget {
		q.workQueue.Forget(op.request)
		return
	}
	q.controller.Queued(op.state.key, Add{After: op.options.After, Backoff: op.options.RateLimited, ByHandler: op.byHandler})
	q.reconciling(op)
}

func (q *queue) reconciling(op queueOp) {
	switch {
	case q.priority != nil:
		q.priority.AddWithOpts(op.options, op.request)
	case op.options.RateLimited:
		q.workQueue.AddRateLimited(op.request)
	case op.options.After > 0:
		q.workQueue.AddAfter(op.request, op.options.After)
	default:
		q.workQueue.Add(op.request)
	}
}
