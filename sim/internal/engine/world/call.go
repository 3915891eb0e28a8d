package world

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/reconsim/reconsim/sim/internal/base/faultdef"
	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/trace"
)

// A call is one call to a service: it waits to arrive, runs on the caller's goroutine while
// all else is still, and waits for its reply.
type call struct {
	replica *replica
	record  trace.Call
	url     *url.URL // for HTTP, as is answer
	answer  *reply
	verb    string

	caller      process.Caller
	reconciling *process.Reconcile
	service     *service
	fate        faultdef.Fate
	sent        time.Duration
	back        time.Duration
	draw        uint64
	reaches     bool
	err         error
	finished    bool
}

func (p *replica) httpCall(request *http.Request) *call {
	c := &call{replica: p, url: request.URL, verb: request.Method, answer: newReply()}
	c.record.Operation = request.Method + " " + cmp.Or(request.URL.Path, "/")
	c.record.Mutating = request.Method != http.MethodGet && request.Method != http.MethodHead
	switch request.URL.Scheme {
	case "tcp":
		// Nothing tells a read from a write.
		c.record.Operation, c.record.Mutating = request.Method+" port "+request.URL.Port(), false
	case "dns":
		c.record.Operation, c.record.Mutating = request.Method+" "+request.URL.Host, false
	}
	return c
}

// callService makes a call for a process that has a driver. The handler runs on the kernel's goroutine.
func (p *replica) callService(request *http.Request, body []byte, caller process.Caller, to process.Receiver) (hangUp func()) {
	c := p.httpCall(request)
	c.caller = caller
	c.depart(func() {
		if p.Dead() || c.finished {
			return
		}
		if c.reaches {
			p.world.serveCall(c.service, c.answer, request, body)
		}
		c.land(func() {
			if c.err != nil {
				to.Fail(c.err)
				return
			}
			to.Reply(c.answer.code, c.answer.header, c.answer.body, false)
		})
	})
	return func() { c.finish(context.DeadlineExceeded.Error()) }
}

func (c *call) depart(resume func()) {
	w := c.replica.world
	c.record.Operation = w.trace.secrets.Hide(c.record.Operation) // Faults are aimed by it, and reproducers hold them.
	if !c.findService() {
		c.replica.GiveUp(fmt.Sprintf("%s%s called %s, which is not simulated: give the run a service for the host %s. In a scenario, add this, with the reply that the real one gives:\n%s",
			c.replica.Source.Process, cmp.Or(c.caller.Place, kernel.Dialler()), c.record.Operation, c.url.Hostname(), w.suggestService(c.verb, c.url)))
		return
	}
	c.record.Service, c.sent = c.service.Name, w.Now()
	c.reconciling = c.replica.Attribute(c.caller, trace.Ref{Name: c.record.Operation})
	if c.service.Down && c.reconciling != nil {
		c.reconciling.Down = c.service.Name
	}
	c.draw = w.kernel.Draw(kernel.Key(c.replica.Source.Process, c.record.Service, c.record.Operation))
	c.back = kernel.Jitter(c.service.Latency, c.service.Jitter, c.draw) / 2
	at := aim{replica: c.replica, service: c.record.Service, verb: c.verb, mutating: c.record.Mutating, object: trace.Ref{Name: c.record.Operation}}
	if c.fate, c.record.Fault = w.strikeRequest(at, nil); c.fate.KillBefore {
		c.replica.End(trace.Killed, "before "+c.record.Operation)
		return
	}
	w.kernel.After(c.back+c.fate.Delay, c.draw, func() {
		c.arrive()
		resume()
	})
}

func (c *call) findService() bool {
	w := c.replica.world
	if c.url != nil {
		c.service = w.serviceAt(c.url)
		return c.service != nil && (c.service.Handler != nil || c.service.Down)
	}
	var err error
	if c.service, err = w.service(c.record.Service); err != nil {
		c.service = &service{Service: Service{Name: c.record.Service, Latency: DefaultServiceLatency, Jitter: w.latency.Jitter}}
		w.services = append(w.services, c.service)
	}
	return true
}

func (c *call) arrive() {
	switch {
	case c.finished || c.replica.Dead():
	case c.service.outages > 0 || c.service.Down:
		c.err = errRefused
	case c.fate.TimeOut:
		c.err = errTimedOut
	case c.fate.Code != 0:
		// Real services put a request's ID in their errors, so no two read the same.
		code := c.fate.Code
		text := fmt.Sprintf("%s (request ID %016x)", http.StatusText(code), c.draw)
		if c.answer == nil {
			c.record.Code, c.err = code, errors.New(strconv.Itoa(code)+" "+text)
			return
		}
		if code == http.StatusTooManyRequests {
			c.answer.header.Set("Retry-After", strconv.Itoa(int(max(c.fate.RetryAfter/time.Second, 1))))
		}
		http.Error(c.answer, text, code)
	default:
		c.reaches = true
	}
}

// land records the call, which has just been served, and sends the reply on its way.
func (c *call) land(resume func()) {
	w, record := c.replica.world, &c.record
	landed := c.reaches && c.err == nil && (c.answer == nil || c.answer.code < 400)
	if c.reaches && c.fate.LoseReply {
		c.err = errReset
	}
	switch {
	case c.err != nil:
		record.Error = c.err.Error()
	case c.answer != nil:
		if record.Code = c.answer.code; record.Code >= 400 {
			record.Error = w.complaint(c.answer)
		}
	}
	if c.answer != nil {
		c.back += c.answer.delay
	}
	by := c.replica.author(c.reconciling)
	record.Source, record.Pass, record.Latency = by.Source, by.reconciling, w.Now()+c.back-c.sent
	failure := record.Error
	if record.Code == http.StatusNotFound {
		failure = ""
	}
	w.emit(&trace.Record{Call: record})
	// Some protocols ask by POST, and a poll that changes nothing keeps nobody from rest.
	if polls := by.lineage.Timed && c.answer != nil && c.answer.unchanged; landed && record.Mutating && !polls {
		w.rest.change(w.Now(), by.lineage.Next())
		w.CheckAlways()
	}
	if c.reaches && c.fate.KillAfter {
		c.replica.End(trace.Killed, "after "+record.Operation)
		return
	}
	w.kernel.After(c.back, c.draw, func() {
		c.finish(failure)
		resume()
	})
}

func (c *call) finish(failure string) {
	if !c.finished && !c.replica.Dead() {
		c.replica.troubled = c.replica.troubled || c.record.Fault != 0 || c.err != nil
		c.replica.Replied(c.caller, c.reconciling, failure)
	}
	c.finished = true
}
