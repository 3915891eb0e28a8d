package binary

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"syscall"

	"github.com/reconsim/reconsim/sim/internal/base/stacks"
	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
)

// A request is one of the guest's that has yet to be answered in full.
type request struct {
	driver    *driver
	id        uint64
	reconcile *reconcile
	// outside carries the cause of one that belongs to no reconcile and no informer, until its reply.
	outside *process.Reconcile
	hangUp  func()
}

// bookkeeping matches the paths of Events, Leases and reviews, whose writes change nothing that is judged.
var bookkeeping = regexp.MustCompile(`/(events|leases)(/[^/]+)?$|reviews$`)

func (d *driver) request(m *wire.Request) {
	x := &request{driver: d, id: m.ID, reconcile: d.reconciles[m.Reconcile]}
	u, err := url.Parse(m.URL)
	if err != nil {
		x.Fail(err)
		return
	}
	if host := u.Hostname(); host == "kubernetes.default" || strings.HasPrefix(host, "kubernetes.default.svc") {
		u.Host = apiHost(d.instance.Env.Config)
	}
	var caller process.Caller
	switch {
	case m.ByInformer:
		caller = process.Informer()
	case x.reconcile != nil:
		caller = process.CallerIn(x.reconcile.Reconcile)
	default:
		cause := d.instance.Cause()
		x.outside = &process.Reconcile{Lineage: cause.Lineage, ByScenario: cause.ByScenario}
		caller = process.CallerIn(x.outside)
		if cause.ByScenario && m.Method != http.MethodGet && strings.HasPrefix(u.Scheme, "http") && len(d.reconciles) == 0 && !bookkeeping.MatchString(u.Path) {
			d.giveUp("", "answers a change with "+m.Method+" "+u.Path+" outside any reconcile. "+process.QueueAdvice)
			return
		}
	}
	caller.Throttled = m.Throttled
	if m.Stack != "" {
		caller.Place = stacks.Place(stacks.Parse(m.Stack))
	}
	d.requests[m.ID] = x
	x.hangUp = d.host.Send(&http.Request{Method: cmp.Or(m.Method, http.MethodGet), URL: u, Host: u.Host, Header: wire.Header(m.Header)}, m.Body, caller, x)
}

func (d *driver) hangUp(id uint64) {
	if x := d.requests[id]; x != nil {
		delete(d.requests, id)
		x.hangUp()
	}
}

func (x *request) respond(m *wire.Response) {
	d := x.driver
	if m.ID, x.outside, d.resumed = x.id, nil, x.reconcile; !m.Streams {
		delete(d.requests, x.id)
	}
	d.send(m)
}

func (x *request) Reply(code int, header http.Header, body []byte, streams bool) {
	x.respond(&wire.Response{Code: code, Header: wire.Fields(header), Body: body, Streams: streams})
}

func (x *request) Fail(err error) {
	failure := err.Error()
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		failure = wire.ConnectionRefused
	case errors.Is(err, syscall.ECONNRESET):
		failure = wire.ConnectionReset
	case errors.Is(err, os.ErrDeadlineExceeded):
		failure = wire.TimedOut
	}
	x.respond(&wire.Response{Failure: failure})
}

func (x *request) Chunk(data []byte) { x.driver.send(&wire.Chunk{ID: x.id, Data: data}) }

func (x *request) End() {
	delete(x.driver.requests, x.id)
	x.driver.send(&wire.Chunk{ID: x.id, Last: true})
}

func (d *driver) Motion(m *process.Motion) {
	m.Timers = m.Timers || d.ticks
	for _, x := range d.requests {
		switch {
		case x.outside == nil:
		case x.outside.Lineage.Timed:
			m.Ticking = true
		default:
			m.Busy = d.instance.Source.Process + " is making requests outside any reconcile"
		}
	}
}

func (d *driver) servesTLS() bool {
	for _, tls := range d.ports {
		if tls {
			return true
		}
	}
	return false
}

func (d *driver) Serve(port int, r *http.Request, body []byte, to process.Receiver) bool {
	if _, listens := d.ports[port]; !listens && (port != 0 || !d.servesTLS()) {
		return false
	}
	d.lastID++
	d.served[d.lastID] = to
	d.send(&wire.Serve{Port: port, Request: wire.Request{ID: d.lastID, Method: r.Method, URL: r.URL.String(), Header: wire.Fields(r.Header), Body: body}})
	return true
}

func (d *driver) answered(m *wire.Response) {
	to := d.served[m.ID]
	delete(d.served, m.ID)
	switch m.Failure {
	case "":
		to.Reply(m.Code, wire.Header(m.Header), m.Body, false)
	case wire.ConnectionRefused:
		// It is shutting down.
		to.Reply(http.StatusNotFound, nil, nil, false)
	default:
		to.Fail(&net.OpError{Op: "read", Net: "tcp", Err: errors.New(m.Failure)})
	}
}

func (d *driver) refused(m *wire.Refused) {
	advice := "Of the world outside, only HTTP and TCP can be stubbed: turn this off with one of the operator's own flags"
	switch verb, _, _ := strings.Cut(m.What, " "); verb {
	case "starts":
		advice = "No other program runs in a simulation: turn this off with one of the operator's own flags"
	case "reads":
		advice = `Its image gets that from a build. In the scenario that "reconsim init" writes, move it from "lacks" to "files"`
	}
	d.giveUp(stacks.Place(stacks.Parse(m.Stack)), m.What+", which was refused. "+advice)
}
