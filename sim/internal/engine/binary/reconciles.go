package binary

import (
	"cmp"
	"net/url"
	"path"
	"strconv"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

type queue struct {
	*process.Controller
	name   string
	hasRun bool
}

type reconcile struct {
	*process.Reconcile
	id    uint64
	queue *queue
	key   process.Key

	lastError, lastLine string
}

// record is the ID of its record, or 0 for no reconcile.
func (r *reconcile) record() trace.ID {
	if r == nil {
		return 0
	}
	return r.ID
}

func (d *driver) newQueue(m *wire.NewQueue) {
	requeue := func(key process.Key) { d.send(&wire.Requeue{Queue: m.Queue, Item: key.Item}) }
	d.queues = append(d.queues, &queue{name: m.Name, Controller: d.instance.NewController(m.Name, m.OneEntry, requeue)})
}

func (d *driver) worker(m *wire.Worker) {
	q := d.queues[m.Queue]
	q.Listen(cmp.Or(q.name, process.OwnerOf(m.Function)))
}

func (d *driver) Standby() bool {
	// A neighbour may be there only for its webhooks.
	if d.instance.Source.Role == trace.RoleNeighbour && d.servesTLS() {
		return false
	}
	return d.kernel.Now()-d.began < process.LongestStandby && !d.instance.HasWorkers()
}

func (d *driver) queued(m *wire.Queued) {
	// A ticker of the program's own cannot be seen, but its first add can.
	d.ticks = d.ticks || !m.ByHandler && len(d.reconciles) == 0
	d.queues[m.Queue].Queued(process.Key(m.Key), process.Add{After: m.After, Backoff: m.Backoff, ByHandler: m.ByHandler})
}

func (d *driver) begin(m *wire.Began) {
	q := d.queues[m.Queue]
	r := &reconcile{id: m.Reconcile, queue: q, key: process.Key(m.Key)}
	d.reconciles[r.id] = r
	proceed := func() *wire.Proceed {
		d.resumed = r
		return &wire.Proceed{Reconcile: r.id, Shuffle: r.Shuffle(), Break: d.pauseForDebugger()}
	}
	if q.hasRun {
		r.Reconcile = q.Begin(r.key, nil, func() { d.send(proceed()) })
		return
	}
	// A queue does not say what its keys name. What its first reconcile looks up does.
	q.hasRun = true
	var did []wire.Message
	var alive bool
	r.Reconcile = q.Begin(r.key, func() {
		d.pending = wire.Append(d.pending, proceed())
		did, alive = d.advance()
		d.learnKind(r, did)
	}, func() { d.report(did, alive) })
}

// learnKind takes the kind of a queue's keys from the first lookup of that name.
func (d *driver) learnKind(r *reconcile, did []wire.Message) {
	for _, m := range did {
		name := ""
		switch m := m.(type) {
		case *wire.Read:
			if m.Reconcile == r.id && m.Name == r.key.Name && m.Namespace == r.key.Namespace {
				name = m.Kind
			}
		case *wire.Request:
			if u, err := url.Parse(m.URL); err == nil && m.Reconcile == r.id && path.Base(u.Path) == r.key.Name {
				name = path.Base(path.Dir(u.Path))
			}
		}
		if kind, watched := d.host.WatchedKind(name); watched {
			r.queue.LearnKind(kind)
			return
		}
	}
}

func (d *driver) end(m *wire.Ended) {
	r := d.reconciles[m.Reconcile]
	delete(d.reconciles, m.Reconcile)
	end := &trace.PassEnd{Outcome: trace.Success}
	switch {
	case m.Panicked:
		end.Outcome, end.Error, end.Terminal = trace.Panicked, m.Error, !m.Backoff
	case m.Returned && m.Error != "":
		end.Outcome, end.Error, end.Terminal = trace.Error, m.Error, !m.Backoff
	case m.Backoff && m.Returned:
		end.Outcome = trace.Requeue
	case m.Backoff:
		// A plain worker backs off after a failure, and tells of its error in one of these ways.
		end.Outcome, end.Error = trace.Error, cmp.Or(m.Error, r.Failure, r.lastError, r.lastLine, "the key was queued again with a back-off")
	case m.After > 0:
		end.Outcome, end.After = trace.RequeueAfter, m.After
	}
	r.queue.End(r.key, end)
}

func (d *driver) read(m *wire.Read) {
	r := d.reconciles[m.Reconcile]
	kind, watched := d.host.WatchedKind(m.Kind)
	if r == nil || !watched {
		return
	}
	read := &trace.Read{Pass: r.ID, Items: m.Items,
		Object: trace.Ref{Cluster: d.instance.Cluster, Group: kind.Group, Kind: kind.Kind, Namespace: m.Namespace, Name: m.Name}}
	read.Version, _ = strconv.ParseUint(m.Version, 10, 64)
	d.host.Date(read, m.Name == "")
	d.emit(trace.Record{Read: read})
}
