package process

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/reconsim/reconsim/sim/internal/engine/kernel"
)

// hookNetwork sends what simulated goroutines give to Go's default transport to the run's
// services. The transport keeps its type, since programs assert it in order to clone it.
func hookNetwork() {
	real := http.DefaultTransport
	var dialer net.Dialer
	routed := &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		// HTTP/2 would claim the scheme "https" for itself.
		TLSNextProto: map[string]func(string, *tls.Conn) http.RoundTripper{},
		// Only clones dial.
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			if err := refuseDial(address); err != nil {
				return nil, err
			}
			return dialer.DialContext(ctx, network, address)
		},
	}
	routed.RegisterProtocol("http", scopedTransport{real})
	routed.RegisterProtocol("https", scopedTransport{real})
	http.DefaultTransport = routed
}

type scopedTransport struct{ real http.RoundTripper }

func (t scopedTransport) RoundTrip(r *http.Request) (*http.Response, error) {
	if s := current(); s != nil {
		return s.instance.Env.HTTP.Transport.RoundTrip(r)
	}
	if s, ok := r.Context().Value(reconcileKey{}).(*scope); ok {
		return s.instance.Env.HTTP.Transport.RoundTrip(r)
	}
	if err := refuseStray(r.URL.Host); err != nil {
		return nil, err
	}
	return t.real.RoundTrip(r)
}

// latest is the last instance to have started in the current run, or nil between runs.
var latest atomic.Pointer[Instance]

// refuseStray stops a goroutine of the run that belongs to no process, as after pprof.Do has
// replaced its labels.
func refuseStray(host string) error {
	i := latest.Load()
	if i == nil || !inBubble() {
		return nil
	}
	err := fmt.Errorf("a goroutine%s calls %s, and cannot be told to be any process's: pprof.Do takes that mark away, unless it is given the process's context. Pass that on, or send the call through Env.HTTP", Place(), host)
	i.kernel.Post(kernel.Order{}, func() { i.host.GiveUp(err.Error()) })
	return err
}

// inBubble reports whether the caller is in virtual time, whose clock alone has no monotonic reading.
func inBubble() bool {
	now := time.Now()
	return now == now.Round(0)
}
