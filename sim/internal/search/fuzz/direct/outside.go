package direct

import (
	"context"
	"crypto/tls"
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

// RoundTrip serves a request from the run's services. It opens no socket.
func (r *Runner) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Body != nil {
		defer request.Body.Close()
	}
	hosts := func(s world.Service) []string { return append([]string{s.Name}, s.Hosts...) }
	service, _ := stub.Route(r.run.services, hosts, request.URL)
	if service.Handler == nil {
		return nil, r.refuse(request.URL.Host)
	}
	reply := httptest.NewRecorder()
	service.Handler.ServeHTTP(reply, request)
	response := reply.Result()
	response.Request = request
	return response, nil
}

func (r *Runner) refuse(host string) error {
	r.refused.Store(&host)
	return fmt.Errorf("a direct fuzz target cannot reach %s", host)
}

// claim keeps the code under test from the network and from any real cluster, silences its
// logs, and catches its fatal exits. It gives the function that undoes this.
func (r *Runner) claim() (restore func()) {
	globals := process.Claim(1)
	transport, exit := http.DefaultTransport, klog.OsExit
	onError, onPanic := utilruntime.ErrorHandlers, utilruntime.PanicHandlers

	routed := &http.Transport{
		TLSNextProto: map[string]func(string, *tls.Conn) http.RoundTripper{},
		DialContext:  func(_ context.Context, _, address string) (net.Conn, error) { return nil, r.refuse(address) },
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
