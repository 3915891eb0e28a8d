package agent

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/guest/wire"
)

// An exchange is a request that the host has yet to answer in full. It is the body of a stream.
type exchange struct {
	id       uint64
	response *wire.Response
	unread   bytes.Buffer
	// err is what a read gives once all has been read.
	err     error
	changed chan struct{}
	unwatch func() bool
}

var (
	exchanges map[uint64]*exchange
	// throttled is how long the last request waited in its client's rate limiter.
	throttled time.Duration
)

// Throttling is called before a wait in a rate limiter, and done after it.
func Throttling() (done func()) {
	began := time.Now()
	return func() { throttled = time.Since(began) }
}

// RoundTrip sends a request to the host, unless it is for one of the process's own ports.
func RoundTrip(request *http.Request) (response *http.Response, taken bool, err error) {
	u := request.URL
	if u == nil || u.Scheme != "http" && u.Scheme != "https" || ownListener(u.Host) != nil {
		return nil, false, nil
	}
	m := &wire.Request{ID: newID(), Reconcile: currentID(), Method: request.Method, URL: u.String(), Header: wire.Fields(request.Header), Throttled: throttled}
	throttled = 0
	if request.Body != nil {
		m.Body, err = io.ReadAll(request.Body)
		_ = request.Body.Close()
	}
	if err == nil {
		err = request.Context().Err()
	}
	if err != nil {
		return nil, true, err
	}
	reads := m.Method == http.MethodGet || m.Method == ""
	m.ByInformer = reads && calledBy("k8s.io/client-go/tools/cache.(*Reflector)")
	if !strings.HasSuffix(u.Hostname(), ".cluster.invalid") {
		m.Stack = firstStackTo(u.Host)
	}
	if r := current(); r != nil && r.given.Break && !reads {
		Breakpoint()
	}
	response, err = await(request, m)
	return response, true, err
}

func await(request *http.Request, m *wire.Request) (*http.Response, error) {
	if exchanges == nil {
		exchanges = map[uint64]*exchange{}
	}
	ctx, x := request.Context(), &exchange{id: m.ID, changed: make(chan struct{}, 1)}
	exchanges[x.id] = x
	x.unwatch = context.AfterFunc(ctx, func() { x.hangUp(ctx.Err()) })
	send(m)
	for x.response == nil && (x.err == nil || x.err == io.EOF) {
		<-x.changed
	}
	r := x.response
	switch {
	case r == nil:
		return nil, x.err
	case r.Failure != "":
		return nil, failure(r.Failure)
	}
	response := &http.Response{
		Status: strconv.Itoa(r.Code) + " " + http.StatusText(r.Code), StatusCode: r.Code, Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1,
		Header: wire.Header(r.Header), Request: request, Body: io.NopCloser(bytes.NewReader(r.Body)), ContentLength: int64(len(r.Body)),
	}
	if r.Streams {
		response.Body, response.ContentLength = x, -1
	}
	return response, nil
}

func failure(text string) error {
	switch text {
	case wire.ConnectionRefused:
		return &net.OpError{Op: "dial", Net: "tcp", Err: os.NewSyscallError("connect", syscall.ECONNREFUSED)}
	case wire.ConnectionReset:
		return &net.OpError{Op: "read", Net: "tcp", Err: os.NewSyscallError("read", syscall.ECONNRESET)}
	case wire.TimedOut:
		return &net.OpError{Op: "dial", Net: "tcp", Err: os.ErrDeadlineExceeded}
	}
	return errors.New(text)
}

func answered(m *wire.Response) {
	if x := exchanges[m.ID]; x != nil {
		if x.response = m; !m.Streams {
			x.err = io.EOF
		}
		x.update()
	}
}

// streamed may come before answered, if the stream is cut while the reply is on its way.
func streamed(m *wire.Chunk) {
	if x := exchanges[m.ID]; x != nil {
		if x.unread.Write(m.Data); m.Last {
			x.err = io.EOF
		}
		x.update()
	}
}

// update wakes the reader, and forgets an exchange that is over.
func (x *exchange) update() {
	if x.err != nil && (x.response != nil || x.err != io.EOF) {
		delete(exchanges, x.id)
		x.unwatch()
	}
	select {
	case x.changed <- struct{}{}:
	default:
	}
}

func (x *exchange) hangUp(why error) {
	if exchanges[x.id] != nil {
		send(&wire.HangUp{ID: x.id})
		x.err = why
		x.update()
	}
}

func (x *exchange) Read(p []byte) (int, error) {
	for x.unread.Len() == 0 && x.err == nil {
		<-x.changed
	}
	if x.unread.Len() == 0 {
		return 0, x.err
	}
	return x.unread.Read(p)
}

func (x *exchange) Close() error {
	x.hangUp(io.EOF)
	return nil
}

// called holds the hosts that have been sent a stack.
var called map[string]bool

// firstStackTo gives the caller's stack for the first call to a host, since only that can turn out to have no service.
func firstStackTo(host string) string {
	if called[host] {
		return ""
	}
	if called == nil {
		called = map[string]bool{}
	}
	called[host] = true
	return string(debug.Stack())
}
