package world

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http"
	"net/url"
	"runtime"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
	"github.com/reconsim/reconsim/sim/internal/engine/process"
)

// A linked program makes its requests and calls on goroutines of its own, which wait here
// while the kernel carries them.

func (l *link) config(spec Process) *rest.Config {
	return &rest.Config{
		Host: l.cluster.host(), Transport: l, BearerToken: l.replica.token, UserAgent: spec.Name, QPS: spec.QPS, Burst: spec.Burst,
		// Clients that ignore Transport, as exec and port-forward do, still have their own wrapped.
		WrapTransport: func(transport http.RoundTripper) http.RoundTripper { return noUpgrades{transport, l.replica} },
	}
}

// noUpgrades stops the requests for which client-go would dial.
type noUpgrades struct {
	next    http.RoundTripper
	replica *replica
}

func (u noUpgrades) RoundTrip(r *http.Request) (*http.Response, error) {
	_, routed := u.next.(*link)
	if routed || len(r.Header["X-Stream-Protocol-Version"])+len(r.Header["Sec-WebSocket-Protocol"]) == 0 { //nolint:staticcheck // client-go spells it so
		return u.next.RoundTrip(r)
	}
	err := fmt.Errorf("%s%s opened a connection of its own for %s: client-go's exec, attach and port-forward cannot be routed, so put them behind an interface and use sim.Call in its fake",
		u.replica.spec.Name, process.Place(), r.URL.Path)
	u.replica.Post(process.Caller{}, 0, func() { u.replica.GiveUp(err.Error()) })
	return nil, err
}

var errDead = errors.New("the process has ended")

// refuse answers a dead process. One that keeps asking loses the goroutine; a leader
// election must be left to fail, or its manager would wait for ever.
func (p *replica) refuse(request *http.Request) error {
	if !strings.Contains(request.URL.Path, "/leases") && p.Insistent() {
		runtime.Goexit()
	}
	return errDead
}

func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	return l.carry(request, l.userOf(request, true))
}

func (l *link) carry(request *http.Request, user context.Context) (*http.Response, error) {
	body, err := readBody(request)
	ctx := request.Context()
	switch {
	case l.replica.Dead():
		return nil, l.replica.refuse(request)
	case err != nil:
		return nil, err
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	info := l.cluster.server.Describe(request)
	if info.Discovery {
		answer, err := l.discover(request.WithContext(user), body, func(note func()) { l.replica.Post(process.Caller{}, kernel.Key(request.URL.Path), note) })
		if err != nil {
			return nil, err
		}
		return answer.response(request), nil
	}
	x := &exchange{link: l, user: user, request: request, body: body, record: l.cluster.requestRecord(info)}
	waiting := &waiter{exchange: x, done: make(chan struct{})}
	x.to = waiting
	x.caller = l.replica.Caller(ctx, info.Verb, x.record.Object.Chatter())
	order := kernel.Key(l.cluster.name, request.Method, request.URL.Path, selectors(request.URL), request.Header.Get("Accept"))
	l.replica.Post(x.caller, kernel.Mix(order, uint64(crc32.ChecksumIEEE(body))), x.depart)
	select {
	case <-waiting.done:
		return waiting.response, waiting.err
	case <-ctx.Done():
		if l.replica.Dead() {
			return nil, errDead
		}
		l.replica.Post(x.caller, order, x.abandon)
		return nil, ctx.Err()
	case <-l.replica.Done():
		return nil, errDead
	}
}

// A waiter hands an answer to the goroutine that waits for it.
type waiter struct {
	exchange *exchange
	done     chan struct{}
	response *http.Response
	err      error
	body     *streamBody
}

func (w *waiter) Reply(code int, header http.Header, body []byte, streams bool) {
	w.response = (&reply{code: code, header: header, body: body}).response(w.exchange.request)
	if streams {
		w.response.Body, w.response.ContentLength = w.stream(), -1
	}
	close(w.done)
}

func (w *waiter) Fail(err error) {
	w.err = err
	close(w.done)
}

func (w *waiter) Chunk(data []byte) { w.stream().add(data) }
func (w *waiter) End()              { w.stream().end(io.EOF) }

func (w *waiter) stream() *streamBody {
	if x := w.exchange; w.body == nil {
		w.body = newStreamBody(x.request.Context(), func() { x.replica.Post(process.Caller{}, x.draw, x.stream.cut) })
	}
	return w.body
}

// selectors is the part of a query that tells two informers of one kind apart.
func selectors(u *url.URL) string {
	if !strings.Contains(u.RawQuery, "Selector=") {
		return ""
	}
	query := u.Query()
	return query.Get("labelSelector") + "&" + query.Get("fieldSelector")
}

// outbound carries a replica's HTTP to the services. It runs on the replica's goroutines.
type outbound struct{ replica *replica }

func (o outbound) RoundTrip(request *http.Request) (*http.Response, error) {
	// A client made from a kubeconfig with no TLS settings comes this way.
	if l := o.replica.linksByHost["https://"+request.URL.Hostname()]; l != nil {
		return l.carry(request, l.userOf(request, false))
	}
	body, err := readBody(request)
	if o.replica.Dead() {
		return nil, o.replica.refuse(request)
	}
	if err != nil {
		return nil, err
	}
	c := o.replica.httpCall(request)
	err = c.make(request.Context(), func() error {
		o.replica.world.serveCall(c.service, c.answer, request, body)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c.answer.response(request), nil
}

// Call is the way out for a user's own fake. It runs on the replica's goroutines.
func (p *replica) Call(ctx context.Context, service, operation string, mutating bool, do func() error) error {
	if p.Dead() {
		return p.refuse(&http.Request{URL: new(url.URL)})
	}
	c := &call{replica: p}
	c.record.Service, c.record.Operation, c.record.Mutating = service, operation, mutating
	return c.make(ctx, do)
}

// make runs on the caller's goroutine.
func (c *call) make(ctx context.Context, do func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c.caller = c.replica.Caller(ctx, "call", false)
	if err := c.wait(ctx, c.depart); err != nil {
		return err
	}
	if c.reaches {
		c.err = do()
	}
	if err := c.wait(ctx, c.land); err != nil {
		return err
	}
	return c.err
}

// wait has the kernel call leg, and blocks until that says to go on.
func (c *call) wait(ctx context.Context, leg func(resume func())) error {
	turn, order := make(chan struct{}), kernel.Key(c.record.Service, c.record.Operation)
	c.replica.Post(c.caller, order, func() { leg(func() { close(turn) }) })
	select {
	case <-turn:
		return nil
	case <-c.replica.Done():
		return errDead
	case <-ctx.Done():
		c.replica.Post(c.caller, order, func() { c.finish(ctx.Err().Error()) })
		return ctx.Err()
	}
}
