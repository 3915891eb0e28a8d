package binary

import (
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/cover"
	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/program"
	"github.com/reconsim/reconsim/sim/trace"
)

// A driver runs one start of a binary. All of it belongs to the kernel's goroutine.
type driver struct {
	instance *process.Instance
	kernel   *kernel.Kernel
	host     process.Host
	session  *session
	began    time.Duration
	// pending are the messages for the guest's next turn.
	pending []byte

	// stepDue is set while a step has been posted or the guest has yet to start, and alarm is the step for the guest's next timer.
	stepDue  bool
	alarm    *kernel.Event
	stopping bool

	queues     []*queue
	reconciles map[uint64]*reconcile
	// ticks is set once something other than an event or a reconcile has queued a key.
	ticks bool
	// resumed is the reconcile that the guest was last given something for.
	resumed *reconcile
	// lastError is the last line that was logged as an error, and lastLine the last of any kind.
	lastError, lastLine string

	requests map[uint64]*request
	// served are the host's own requests that the guest has yet to answer.
	served map[uint64]process.Receiver
	lastID uint64
	// ports says of each that the guest listens on whether it uses TLS.
	ports map[int]bool

	reached []cover.ID
}

func start(s Spec, i *process.Instance, env *program.Env) (*driver, error) {
	d := &driver{instance: i, kernel: i.Kernel(), host: i.Host(), began: i.Kernel().Now(), stepDue: true,
		reconciles: map[uint64]*reconcile{}, requests: map[uint64]*request{}, served: map[uint64]process.Receiver{}, ports: map[int]bool{}}
	c, err := newContainer(s, d.host, env)
	if err != nil {
		return nil, err
	}
	im, err := newImage(c, s.Files, s.Lacks)
	if err != nil {
		return nil, err
	}
	if d.session, err = newSession(s.Executable, im, d.kernel, d.host.Shares()); err != nil {
		return nil, err
	}
	// No two processes start in one instant, since some seed their random numbers from the clock.
	key := kernel.Mix(kernel.Key(i.Source.Process), uint64(i.Source.Instance))
	d.alarm = d.kernel.After(time.Duration(i.Source.Instance)*time.Microsecond, key, func() {
		did, alive := d.turn(input{messages: wire.Append(nil, &wire.Start{Now: time.Now().UnixNano(), Seed: d.kernel.Seeded(key)})})
		if d.stepDue = len(d.pending) > 0; d.stepDue {
			i.Later(d.step)
		}
		d.report(did, alive)
	})
	return d, nil
}

// send gives the guest an input in this instant.
func (d *driver) send(m wire.Message) {
	if d.instance.Dead() {
		return
	}
	d.pending = wire.Append(d.pending, m)
	if !d.stepDue {
		d.stepDue = true
		d.instance.Later(d.step)
	}
}

func (d *driver) step() {
	d.stepDue = false
	d.report(d.advance())
}

// advance brings the guest to the present.
func (d *driver) advance() (did []wire.Message, alive bool) {
	changed, err := d.session.image.refresh()
	if err != nil {
		d.giveUp("", "cannot be given its mounted files: "+err.Error())
	}
	messages := wire.Append(d.pending, &wire.Step{Now: time.Now().UnixNano()})
	d.pending = messages[:0]
	return d.turn(input{messages, changed})
}

func (d *driver) turn(in input) (did []wire.Message, alive bool) {
	a, err := d.session.turn(in)
	if d.kernel.Cancel(d.alarm); err != nil {
		d.giveUp("", "cannot go on: "+err.Error())
		return nil, true
	}
	if a.idle != nil && a.idle.Timer != 0 {
		d.alarm = d.kernel.After(time.Until(time.Unix(0, a.idle.Timer)), kernel.Key(d.instance.Env.Identity), d.step)
	}
	return a.did, a.idle != nil
}

// report passes on what the guest did, up to any fault that kills it.
func (d *driver) report(did []wire.Message, alive bool) {
	var end ending
	for _, m := range did {
		if d.instance.Dead() || d.kernel.Halted() {
			return
		}
		switch m := m.(type) {
		case *wire.Request:
			d.request(m)
		case *wire.HangUp:
			d.hangUp(m.ID)
		case *wire.Response:
			d.answered(m)
		case *wire.Listening:
			d.ports[m.Port] = m.TLS
		case *wire.NewQueue:
			d.newQueue(m)
		case *wire.Worker:
			d.worker(m)
		case *wire.Queued:
			d.queued(m)
		case *wire.Closed:
			d.queues[m.Queue].Close()
		case *wire.Began:
			d.begin(m)
		case *wire.Ended:
			d.end(m)
		case *wire.Read:
			d.read(m)
		case *wire.Reached:
			d.reached = append(d.reached, cover.ID(m.Point))
		case *wire.Log:
			d.log(m)
		case *wire.Refused:
			d.refused(m)
		case *wire.Panic:
			// One panic passes several hooks on its way up.
			if end.panic == nil || end.panic.Value != m.Value {
				end.panic = m
				if alive {
					d.recovered(m)
				}
			}
		case *wire.Exit:
			end.exit = m
		}
	}
	if !alive && !d.instance.Dead() {
		d.ended(end)
	}
	d.resumed = nil
}

func (d *driver) emit(r trace.Record) { d.host.Emit(&r) }

func (d *driver) giveUp(place, what string) {
	d.host.GiveUp(d.instance.Source.Process + place + " " + what)
}

func (d *driver) LastError() string { return d.lastError }

func (d *driver) Reached() (string, []cover.ID) { return d.session.executable, d.reached }

func (d *driver) SpareRenewals(spare bool) { d.send(&wire.Spare{Renewals: spare}) }

func (d *driver) Stop() {
	d.stopping = true
	d.send(&wire.Terminate{})
}

func (d *driver) Kill() {
	d.kernel.Cancel(d.alarm)
	d.session.kill()
}
