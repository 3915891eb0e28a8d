package direct

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"

	"github.com/go-logr/logr"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/klog/v2"

	"github.com/reconsim/reconsim/sim/internal/engine/process"
	"github.com/reconsim/reconsim/sim/internal/engine/stub"
	"github.com/reconsim/reconsim/sim/internal/engine/world"
)

const clusterHost = "main.cluster.invalid"

// RoundTrip serves a request from the run's objects or its services. It opens no socket.
func (r *Runner) RoundTrip(request *http.Request) (*http.Response, error) {
	// A handler may count on a body and a host, as a server's request has them.
	received := request.Clone(request.Context())
	received.Host = cmp.Or(request.Host, request.URL.Host)
	if received.Body == nil {
		received.Body = http.NoBody
	}
	defer received.Body.Close()
	serve := r.serveOutside
	if request.URL.Hostname() == clusterHost {
		serve = r.serveCluster
	}
	response, err := serve(received)
	if err != nil {
		return nil, err
	}
	response.Request = request
	return response, nil
}

func (r *Runner) serveOutside(request *http.Request) (*http.Response, error) {
	hosts := func(s world.Service) []string { return append([]string{s.Name}, s.Hosts...) }
	service, _ := stub.Route(r.run.services, hosts, request.URL)
	if service.Handler == nil {
		return nil, r.refuseHost(request.URL.Host)
	}
	r.run.outsideCalls.Add(1)
	reply := httptest.NewRecorder()
	service.Handler.ServeHTTP(reply, request)
	return reply.Result(), nil
}

func (r *Runner) refuseHost(host string) error {
	return r.refuse("the code under test calls " + host + ", which is not simulated: give the target a service for that host, with Serving")
}

// refuse fails a call, and keeps the run from being judged: what follows the call was not reached.
func (r *Runner) refuse(why string) error {
	r.refused.Store(&why)
	return errors.New(why)
}

// takeOverGlobals keeps the code under test from the network and from any real cluster, silences its
// logs, and catches its fatal exits. It gives the function that undoes this.
func (r *Runner) takeOverGlobals() (restore func()) {
	globals := process.Claim(1)
	globals.RefuseDials(r.refuseHost)
	transport, exit := http.DefaultTransport, klog.OsExit
	onError, onPanic := utilruntime.ErrorHandlers, utilruntime.PanicHandlers

	routed := &http.Transport{
		TLSNextProto: map[string]func(string, *tls.Conn) http.RoundTripper{},
		DialContext:  func(_ context.Context, _, address string) (net.Conn, error) { return nil, r.refuseHost(address) },
	}
	routed.RegisterProtocol("http", r)
	routed.RegisterProtocol("https", r)
	http.DefaultTransport = routed
	klog.SetLogger(logr.New(silence{}))
	klog.OsExit = func(code int) { panic(fmt.Sprint("fatal exit with status ", code)) }
	// The standard handlers remember real time, and would sleep for years.
	utilruntime.ErrorHandlers = nil
	utilruntime.PanicHandlers = []func(context.Context, any){func(_ context.Context, value any) { r.run.panicked(value) }}
	return func() {
		http.DefaultTransport, klog.OsExit = transport, exit
		utilruntime.ErrorHandlers, utilruntime.PanicHandlers = onError, onPanic
		globals.Restore()
	}
}

// silence is a sink that drops all. klog takes logr.Discard for no logger at all.
type silence struct{}

func (silence) Init(logr.RuntimeInfo)            {}
func (silence) Enabled(int) bool                 { return false }
func (silence) Info(int, string, ...any)         {}
func (silence) Error(error, string, ...any)      {}
func (s silence) WithValues(...any) logr.LogSink { return s }
func (s silence) WithName(string) logr.LogSink   { return s }
