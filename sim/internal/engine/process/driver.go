package process

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/reconsim/reconsim/sim/internal/cluster/store"
	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/trace"
)

// LongestStandby is how long a binary may take to begin its work: time to win a Lease.
const LongestStandby = 5 * time.Minute

// A Driver runs a program that is an OS process of its own. The kernel calls it, and it
// reports back through the methods in this file.
type Driver interface {
	// Stop asks the process to end, and Kill ends it.
	Stop()
	Kill()
	// Standby reports whether the process has yet to begin its work, as while it waits to lead.
	Standby() bool
	// Motion adds the work that belongs to no reconcile.
	Motion(*Motion)
	// Serve sends a request to one of the process's ports, or with 0, to whichever of its TLS
	// ports knows the path. It reports whether there is such a port.
	Serve(port int, request *http.Request, body []byte, to Receiver) bool
	// SpareRenewals has a leader leave out the renewals of its Lease, or take them up again.
	SpareRenewals(bool)
	// LastError is the last line that the process logged as an error.
	LastError() string
	// Reached gives the points of its own code that the process has run.
	Reached() (executable string, points []cover.ID)
}

// A Receiver takes the answer to a request, on the kernel's goroutine.
type Receiver interface {
	// Reply gives the answer. If it streams, Chunk and End give its body.
	Reply(code int, header http.Header, body []byte, streams bool)
	// Fail takes the place of Reply.
	Fail(error)
	Chunk([]byte)
	End()
}

// Surroundings are what a driver needs of the world.
type Surroundings interface {
	// Send makes a request to a cluster or a service. hangUp gives it up.
	Send(request *http.Request, body []byte, caller Caller, to Receiver) (hangUp func())
	// Settings are the environment variables that the script gave the process.
	Settings() map[string]string
	// Account gives the name and the token of its service account.
	Account() (name, token string)
	// PlacePod names a Pod for the process, and puts it on a node. With create, it is stored too.
	PlacePod(pod *corev1.Pod, create bool) error
	// Stored finds an object of its own cluster, or gives nil.
	Stored(kind schema.GroupKind, namespace, name string) *store.Object
	// WatchedKind finds a kind that the process watches, by its name or that of its resource.
	WatchedKind(name string) (schema.GroupKind, bool)
	// Troubled reports whether it has lost a Lease, or had a request fail through no fault of its own.
	Troubled() bool
	// Shares reports whether the process may be taken from where one of an earlier run stood.
	Shares() bool
}

// Driven makes a program of a function that starts an OS process. An error from start makes
// the run one that cannot be judged.
func Driven(start func(*Instance, *program.Env) (Driver, error)) program.Program {
	return func(_ context.Context, env *program.Env) error {
		s := current()
		if s == nil {
			return errors.New("this program runs only in a simulation")
		}
		i := s.instance
		i.post(laneBackground, func() {
			var err error
			if i.driver, err = start(i, env); err != nil {
				i.host.GiveUp(i.Source.Process + " cannot be started: " + err.Error())
			}
		})
		<-i.dead
		return nil
	}
}

// Driver is nil for a linked program.
func (i *Instance) Driver() Driver { return i.driver }

// QueueAdvice ends the message for work that cannot be observed.
const QueueAdvice = "Reconciles are observed at the work queues of client-go and controller-runtime, and work that goes round them cannot be judged"

// HasWorkers reports whether any of the instance's queues has been served.
func (i *Instance) HasWorkers() bool {
	return slices.ContainsFunc(i.observed(), func(c *Controller) bool { return c.listening.Load() })
}

// Kernel and Host are the instance's own.
func (i *Instance) Kernel() *kernel.Kernel { return i.kernel }
func (i *Instance) Host() Host             { return i.host }

// Later has the kernel call run in this instant, unless the instance is dead by then.
func (i *Instance) Later(run func()) { i.post(laneBackground, run) }

// Cause is what reached the instance in this instant. If nothing did, it is a timer.
func (i *Instance) Cause() Stimulus {
	switch s := i.stimulus; {
	case i.stimulusAt.Load() != int64(i.kernel.Now()):
		return Stimulus{Lineage: Lineage{Timed: true}}
	case s.reconciling != nil:
		return Stimulus{Lineage: s.reconciling.Lineage, ByScenario: s.reconciling.ByScenario}
	default:
		return s
	}
}

// CallerIn describes a request of a reconcile. A reconcile with no ID only carries a lineage.
func CallerIn(reconciling *Reconcile) Caller { return Caller{reconciling: reconciling} }

// Informer describes a request that fills a cache.
func Informer() Caller { return Caller{cache: true} }

// NewController accounts for a queue of the process. oneEntry says that the queue forgets a
// key's timers when it hands the key out. requeue adds a key to it.
func (i *Instance) NewController(name string, oneEntry bool, requeue func(Key)) *Controller {
	c := i.addController(name)
	c.oneEntry, c.requeue = oneEntry, requeue
	c.spinPlaces = func() (string, string) { return "", "the process itself, with no delay" }
	return c
}

// Listen notes that a worker serves the queue, and names the controller after it.
func (c *Controller) Listen(name string) {
	c.name = name
	c.listening.Store(true)
}

// Close notes that the queue has been shut down, and so has no more work.
func (c *Controller) Close() { c.closed = true }

// LearnKind sets the kind of the controller's keys, unless that is known.
func (c *Controller) LearnKind(kind schema.GroupKind) { c.kind.CompareAndSwap(nil, &kind) }

// An Add is one way to queue a key.
type Add struct {
	After   time.Duration
	Backoff bool
	// ByHandler is set when an informer's handler made it.
	ByHandler bool
}

// Queued notes an add.
func (c *Controller) Queued(key Key, add Add) {
	state, why := c.state(key), c.reason(add.ByHandler)
	if add.After <= 0 && !add.Backoff {
		c.markDue(state, why)
		return
	}
	c.markDelayed(state, add.After, add.Backoff)
	if add.ByHandler && why.Trigger == trace.ByEvent && state.deferred == nil {
		state.deferred = &why
	}
}

// Begin starts a reconcile, and calls proceed when its turn has come. foresee, if not nil, is
// called just before the record is made, to run the reconcile ahead and learn the key's kind.
// Faults then cannot hinder it.
func (c *Controller) Begin(key Key, foresee, proceed func()) *Reconcile {
	reconciling := &Reconcile{foresee: foresee}
	c.begin(key, reconciling, proceed)
	return reconciling
}

// End ends the reconcile of key.
func (c *Controller) End(key Key, end *trace.PassEnd) { c.end(c.state(key), end) }

// Shuffle is the order of the reconcile's cached lists, or 0 to leave them.
func (p *Reconcile) Shuffle() uint64 { return p.shuffle }
