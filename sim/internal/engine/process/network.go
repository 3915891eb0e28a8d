package process

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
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
				return nil, s.instance.refuseNetwork("dials " + address + " through a transport of its own")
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
