package process

import (
	"context"
	"crypto/tls"
	"fmt"
	"net"
	"net/http"

	"github.com/reconsim/reconsim/sim/internal/kernel"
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
			if s := current(); s != nil {
				return nil, s.instance.refuseNetwork(address)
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
	return t.real.RoundTrip(r)
}

func (i *Instance) refuseNetwork(address string) error {
	err := fmt.Errorf("%s%s dialled %s through a transport of its own, and the real network is not simulated: use Env.HTTP or Go's default transport, and give the run a service for that host",
		i.Source.Process, Place(), address)
	i.post(laneBackground, func() { i.host.GiveUp(err.Error()) })
	return err
}

// Place is " at FILE:LINE" for the innermost code of the operator's own on the calling
// goroutine's stack, or empty.
func Place() string {
	for _, frame := range frames() {
		if !kernel.Library(frame.Function) {
			return fmt.Sprintf(" at %s:%d", frame.File, frame.Line)
		}
	}
	return ""
}
