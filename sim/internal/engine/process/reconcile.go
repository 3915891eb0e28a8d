package process

import (
	"sync/atomic"
	"time"

	"github.com/reconsim/reconsim/sim/trace"
)

// youngDepth is how many writes can follow from a timer before the chain is taken to
// have a life of its own.
const youngDepth = 50

// Lineage sums up the chain of causes behind a reconcile or a change.
type Lineage struct {
	// Depth counts the writes since the last timer or outside cause.
	Depth int
	// Timed is set when all the chain's roots are timers.
	Timed bool
	// Looping is set when the causes are only laps of a loop that is being slowed down.
	Looping bool
}

// Join is the lineage of something with both causes.
func (l Lineage) Join(other Lineage) Lineage {
	return Lineage{Depth: max(l.Depth, other.Depth), Timed: l.Timed && other.Timed, Looping: l.Looping && other.Looping}
}

// Next is the lineage of a write made under l.
func (l Lineage) Next() Lineage {
	return Lineage{Depth: l.Depth + 1, Timed: l.Timed && l.Depth < youngDepth}
}

// A Reconcile is one reconcile, observed or inferred.
type Reconcile struct {
	ID      trace.ID
	Lineage Lineage
	// Subject is what an inferred reconcile first asked about, which stands in for its key.
	Subject trace.Ref

	// ByScenario is set on a reconcile with no ID if it follows from a change that the script made.
	ByScenario bool
	// Failure is the error of the last request that failed in it.
	Failure string
	// Down is that of its [trace.PassEnd].
	Down string

	foresee  func() // see Controller.Begin
	trigger  trace.Trigger
	began    time.Duration
	shuffle  uint64 // when not 0, the order of this reconcile's cached lists
	returned atomic.Bool
	reads    atomic.Int32
	// reported is set once the reconcile's panic is on record, while it still unwinds.
	reported atomic.Bool
}

// Record is the ID of the reconcile's record, or 0 for no reconcile.
func (p *Reconcile) Record() trace.ID {
	if p == nil {
		return 0
	}
	return p.ID
}

func (p *Reconcile) lane() uint64 { return uint64(p.Record()) }

// A Stimulus is something that reaches an instance and may set it to work.
type Stimulus struct {
	// Trigger is ByEvent for a delivery, ByList for a cache's list, and empty for any other reply.
	Trigger  trace.Trigger
	Delivery trace.ID
	Object   trace.Ref
	Owners   []trace.Owner
	Lineage  Lineage
	// Writer is the Subject of the reconcile that made the delivered change.
	Writer trace.Ref
	// ByScenario is set when the script made that change.
	ByScenario bool

	at          time.Duration
	reconciling *Reconcile // the one that a reply goes to
}

// Stimulate is called just before s reaches the instance.
func (i *Instance) Stimulate(s Stimulus) {
	s.at = i.kernel.Now()
	i.stimulus = s
	i.stimulusAt.Store(int64(s.at))
	if s.Trigger == trace.ByEvent {
		i.lastEvent = s
	}
	i.inference.note(s)
}

// Motion is what an instance still has to do.
type Motion struct {
	// Busy describes work that no timer began, or a failure that awaits its retry.
	Busy string
	// Ticking is set while work that a timer began goes on.
	Ticking bool
	// Timers is set when timers are pending, or may be.
	Timers bool
	// WaitUntil is when the last timer of interest will have fired.
	WaitUntil time.Duration
}

// Motion reports on the instance. A timer is of interest if it is due by limit, and its key
// has had no timed reconcile after since.
func (i *Instance) Motion(since, limit time.Duration) Motion {
	var m Motion
	controllers := i.observed()
	for _, c := range controllers {
		if c.motion(&m, since, limit); m.Busy != "" {
			return m
		}
	}
	if i.driver != nil {
		i.driver.Motion(&m)
		return m
	}
	m.Timers = m.Timers || len(controllers) == 0
	i.inferredMotion(&m)
	return m
}
